// Buffers in each encoding, paths, and output that is written a part of a line at a time.
// on: node
const path = require('path');
const buffer = Buffer.from('héllo 世界');
for (const encoding of ['hex', 'base64', 'latin1']) console.log(Buffer.from(buffer.toString(encoding), encoding).equals(buffer));
console.log(buffer, buffer.length, buffer.slice(1, 3), `${buffer}`, JSON.stringify(Buffer.from([1, 257])), Buffer.from('YQ', 'base64'));
console.log(Buffer.concat([Buffer.alloc(2, 'ab'), Buffer.alloc(1)]), buffer.indexOf('llo'), Buffer.isBuffer(buffer), buffer instanceof Uint8Array);
console.log(Buffer.alloc(52));
console.log(path.join('a', '../..', 'b/'), path.resolve('/a', 'b', '/c', '..', 'd'), path.relative('/a/b', '/a/c/d'), path.join(''));
console.log(path.basename('/a/b.txt', '.txt'), path.dirname('/a'), path.dirname('a'), path.extname('.rc'), path.parse('/a/b.c.d'));
process.stdout.write('one ');
process.stdout.write('two\nthree ', () => process.stdout.write('no line break'));
console.log('four');
