const server = require('net').createServer()

server.listen(0, '127.0.0.1', () => {
  setImmediate(() => console.log('check'))
  server.close(() => {
    console.log('server closed')
  })
})
