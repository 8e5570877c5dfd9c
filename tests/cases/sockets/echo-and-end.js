// A client writes, gets an answer and ends. The server closes once the connection has.
// on: node
const net = require('net');
const watch = (name, emitter, events) => events.split(' ').forEach((event) => emitter.on(event, (value) => console.log(name, event, value instanceof Buffer ? String(value) : '')));
const server = net.createServer((socket) => {
  watch('accepted', socket, 'data end close');
  socket.on('data', (data) => socket.write('echo ' + data, () => console.log('answer written')));
});
watch('server', server, 'listening connection close');
server.listen(0, () => {
  const client = net.connect({ port: server.address().port, host: '127.0.0.1' });
  watch('client', client, 'connect data finish end close');
  client.write('one ');
  client.write('two');
  client.on('data', () => { client.end(); server.close(); });
});
process.nextTick(() => console.log('tick'));
