const net = require('net')

const server = net.createServer((peer) => {
  peer.on('close', () => {
    console.log('socket closed')
    server.close()
  })
  peer.destroy()
  setImmediate(() => console.log('check'))
})

server.listen(0, '127.0.0.1', () => {
  const { port } = server.address()
  net.connect(port, '127.0.0.1').resume()
})
