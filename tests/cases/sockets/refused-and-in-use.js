// A port that is taken fails from a tick. A refused connection fails in poll and closes in the close phase.
// on: node
const net = require('net');
const first = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = first.address();
  net.createServer().listen(port, '127.0.0.1').on('error', (error) => {
    console.log(error.code, error.syscall);
    first.close();
    net.connect(port, '127.0.0.1').on('close', (failed) => console.log('close', failed)).on('error', (error) => {
      console.log(error.code, error.syscall);
      setImmediate(() => console.log('immediate'));
    });
  });
});
