// Groups indent, counters count, and Node 8 has no table.
// on: node
console.group('outer');
console.log({ a: 1 }, 'two\nlines');
console.group();
console.info('inner');
console.groupEnd();
console.groupEnd();
console.groupEnd();
console.debug('debug');
console.count();
console.count('a');
console.count();
console.countReset();
console.count();
console.assert(true, 'quiet');
console.table([{ name: 'first', ms: 10 }, { name: '第二', extra: [1, 2] }, 3]);
console.table({ a: { x: 1, y: 2 } }, ['y']);
console.table([[1, 2], [3, 4]]);
console.table(new Map([['k', 1]]));
console.table('plain');
