// Since Node 12, long lists of short items are set in columns.
// on: node
const count = (n, item = (i) => i) => Array.from({ length: n }, (_, i) => item(i));
for (const n of [6, 7, 17, 30, 102]) console.log(count(n));
console.log(count(26, (i) => 'item' + i), count(8, (i) => '任务' + i), count(9, (i) => i ** 7));
console.log({ rows: count(7, (i) => [i, i]) }, count(7, (id) => ({ id })));
console.log([1, , , 4, , ], new Array(5), Object.assign([1], { extra: true }), 'abc'.match(/b/).slice());
const sparse = [];
sparse[4e9] = 1;
console.log(sparse, new Uint8Array(3), new Float64Array([0.5]), new (class List extends Array {})(2).fill(0));
