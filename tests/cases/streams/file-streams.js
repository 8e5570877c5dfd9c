// The events of a file that is written, copied through a pipe and read in small chunks, and of a missing one.
// on: node
const fs = require('fs');
const watch = (name, stream, events) => events.split(' ').forEach((event) => stream.on(event, (value) => console.log(name, event, String(value && (value.message || value)))));
const out = fs.createWriteStream('a.txt');
out.on('open', () => console.log('open'));
watch('out', out, 'ready finish close');
out.write('héllo ', () => console.log('written'));
out.end('wörld', () => console.log('ended'));
out.on('close', () => fs.createReadStream('a.txt').pipe(fs.createWriteStream('b.txt')).on('close', () => {
  const small = fs.createReadStream('b.txt', { encoding: 'utf8', highWaterMark: 3, start: 0, end: 8 });
  watch('small', small, 'data end close');
  small.on('close', () => watch('missing', fs.createReadStream('none.txt'), 'data error close'));
}));
