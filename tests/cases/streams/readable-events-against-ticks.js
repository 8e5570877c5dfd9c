// The tick in which a readable stream emits each event, flowing and paused.
// on: node
const { Readable } = require('stream');
const ruler = (n) => n <= 6 && process.nextTick(() => { console.log('tick', n); ruler(n + 1); });
const watch = (name, stream, events) => events.split(' ').forEach((event) => stream.on(event, (value) => console.log(name, event, String(value && (value.message || value)))));
const letters = ['a', 'b', 'c'];
watch('flowing', new Readable({ read() { this.push(letters.shift() || null); } }), 'data resume end close');
const paused = new Readable({ read() {} });
paused.push('one');
paused.push('two');
paused.on('readable', () => { for (let chunk; (chunk = paused.read(4)); ) console.log('read', chunk); });
watch('paused', paused, 'end close');
setImmediate(() => { paused.push('three'); console.log('pushed'); paused.push(null); console.log('ended'); ruler(4); });
ruler(1);
