// The callback of a datagram's send comes in the pending phase up to Node 11, and from a tick since.
// on: node
const socket = require('dgram').createSocket('udp4');
function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
socket.on('message', (message) => { console.log('message', String(message)); socket.close(() => console.log('closed')); });
socket.bind(0, '127.0.0.1', () => setImmediate(() => {
  socket.send('hello', socket.address().port, '127.0.0.1', (error, size) => console.log('sent', error, size));
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  spin(35);
}));
