// Only a socket with a handle closes in the close phase. One that never connected closes from a tick, or not at all.
// on: node
const net = require('net');
new net.Socket().on('close', () => console.log('never connected')).destroy();
const server = net.createServer().listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').on('close', () => console.log('was connecting')).destroy();
  server.close();
});
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
