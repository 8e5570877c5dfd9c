// Write callbacks, drain, final and finish, with a hook that answers at once and one that answers later.
// on: node
const { Writable } = require('stream');
const ruler = (n) => n <= 6 && process.nextTick(() => { console.log('tick', n); ruler(n + 1); });
const watch = (name, stream, events) => events.split(' ').forEach((event) => stream.on(event, (value) => console.log(name, event, String(value && (value.message || value)))));
function run(name, answer) {
  const stream = new Writable({
    highWaterMark: 3,
    write(chunk, encoding, done) { console.log(name, 'write', chunk, encoding); answer(done); },
    final(done) { console.log(name, 'final'); answer(done); },
  });
  watch(name, stream, 'drain finish close');
  console.log(stream.write('ab', () => console.log(name, 'first written')), stream.write('cd'));
  setImmediate(() => { stream.end('e', () => console.log(name, 'ended')); ruler(3); });
}
run('at once', (done) => done());
run('later', setImmediate);
ruler(4);
