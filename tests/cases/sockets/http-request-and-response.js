// A request to the snippet's own server, with a body each way.
// on: node
const http = require('http');
const watch = (name, emitter, events) => events.split(' ').forEach((event) => emitter.on(event, (value) => console.log(name, event, value instanceof Buffer ? String(value) : '')));
const server = http.createServer((request, response) => {
  console.log(request.method, request.url, request.headers['x-name'], request.headers['content-length']);
  watch('request', request, 'data end');
  watch('response', response, 'finish close');
  request.on('end', () => {
    response.writeHead(201, { 'Content-Type': 'text/plain' });
    response.end('made', () => console.log('end callback'));
    process.nextTick(() => console.log('tick'));
    setImmediate(() => console.log('immediate'));
  });
});
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, method: 'post', path: '/a?b', headers: { 'X-Name': 'x' } };
  const request = http.request(options, (reply) => {
    console.log(reply.statusCode, reply.statusMessage, reply.headers['content-type']);
    watch('reply', reply, 'data end');
    request.on('close', () => server.close(() => console.log('server closed')));
  });
  watch('client', request, 'socket finish close');
  request.end('body');
});
