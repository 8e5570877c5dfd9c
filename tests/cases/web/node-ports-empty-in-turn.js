// Node empties one port after the other in the poll phase, with ticks between messages, and closes them afterwards.
// on: node24 node26
const a = new MessageChannel(), b = new MessageChannel();
a.port1.on('message', (data) => {
  console.log(data);
  process.nextTick(() => console.log('tick'));
  if (data === 'a1') a.port2.postMessage('a3');
});
b.port1.onmessage = ({ data }) => console.log(data);
a.port1.on('close', () => console.log('closed'));
b.port2.postMessage('b1');
a.port2.postMessage('a1');
a.port2.postMessage('a2');
setImmediate(() => {
  console.log('immediate');
  a.port1.close();
  b.port1.close();
});
