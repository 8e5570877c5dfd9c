// When pipeline and finished call back, after success and after a failure.
// on: node10 node11 node24 node26
const { Readable, Transform, Writable, pipeline, finished } = require('stream');
const ruler = (n) => n <= 6 && process.nextTick(() => { console.log('tick', n); ruler(n + 1); });
function run(name, error) {
  const words = ['a', 'b'];
  const source = new Readable({ read() { this.push(words.shift() || null); } });
  const upper = new Transform({ transform(chunk, _, done) { done(error, String(chunk).toUpperCase()); } });
  const sink = new Writable({ write(chunk, _, done) { console.log(name, String(chunk)); done(); } });
  sink.on('finish', () => console.log(name, 'finish')).on('close', () => console.log(name, 'close'));
  pipeline(source, upper, sink, (error) => console.log(name, 'pipeline', error && error.message));
  finished(sink, (error) => console.log(name, 'finished', Boolean(error)));
  Promise.resolve().then(() => console.log(name, 'promise'));
  ruler(1);
}
run('good');
setImmediate(run, 'bad', new Error('broken'));
