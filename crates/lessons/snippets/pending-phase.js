const net = require('net')

const server = net.createServer((peer) => {
  peer.resume()
  server.close()
})

server.listen(0, '127.0.0.1', () => {
  const { port } = server.address()
  const socket = net.connect(port, '127.0.0.1')
  setTimeout(() => {
    setImmediate(() => console.log('check'))
    socket.end(() => console.log('ended'))
  }, 100)
})
