// When errors are emitted, and what is closed after them.
// on: node
const { Readable, Writable } = require('stream');
const ruler = (n) => n <= 6 && process.nextTick(() => { console.log('tick', n); ruler(n + 1); });
const watch = (name, stream, events) => events.split(' ').forEach((event) => stream.on(event, (value) => console.log(name, event, String(value && (value.message || value)))));
const destroyed = new Readable({ read() {} });
watch('destroyed', destroyed, 'error close');
destroyed.destroy(new Error('stop'));
const failing = new Writable({ write(chunk, _, done) { done(new Error('full')); } });
watch('failing', failing, 'error close finish');
failing.write('a', (error) => console.log('callback', error.message));
const ended = new Writable({ write(chunk, _, done) { done(); } });
watch('ended', ended, 'error close finish');
ended.end();
console.log(ended.write('late'));
ruler(4);
