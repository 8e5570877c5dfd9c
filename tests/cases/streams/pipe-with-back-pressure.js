// A slow destination pauses a source that is piped to it through a transform.
// on: node
const { Readable, Transform, Writable, PassThrough } = require('stream');
const watch = (name, stream, events) => events.split(' ').forEach((event) => stream.on(event, (value) => console.log(name, event, String(value && (value.message || value)))));
let next = 0;
const source = new Readable({ objectMode: true, highWaterMark: 2, read() { console.log('read', next); this.push(next < 6 ? next++ : null); } });
class Double extends Transform {
  _transform(n, _, done) { console.log('transform', n); done(null, 2 * n); }
  _flush(done) { console.log('flush'); done(null, 99); }
}
const double = new Double({ objectMode: true, highWaterMark: 1 });
const sink = new Writable({ objectMode: true, highWaterMark: 1, write(n, _, done) { console.log('write', n); setImmediate(done); } });
watch('source', source, 'end close');
watch('double', double, 'finish end close');
watch('sink', sink, 'finish close');
source.pipe(double).pipe(sink);
const through = new PassThrough();
through.pipe(process.stdout);
through.write('half a ');
through.end('line\n');
