// Objects break into lines, and stop at a depth, differently before Node 12.
// on: node
class Point { constructor() { this.x = 1; this.y = 2; } }
class Spot extends Point {}
console.log({}, [], { a: 1, 'b-c': "it's", 1: null, [Symbol('s')]: undefined }, new Spot(), Object.create(null));
console.log({ a: { b: { c: { d: 1 }, e: [1], f: new Point(), g: {} } } }, [[[[1]]]]);
console.log({ status: 'fulfilled', value: { id: 1, name: 'a rather long name', tags: ['one', 'two', 'three'], done: false } });
console.log([{ status: 'fulfilled', value: 1 }, { status: 'rejected', reason: 'nope' }]);
console.log([{ status: 'fulfilled', value: 33 }, { status: 'fulfilled', value: 66 }, { status: 'fulfilled', value: 99 }]);
console.log({ get a() { return 1; }, set b(v) {}, get c() { return 1; }, set c(v) {} });
console.log([Point, Spot, class {}, function () {}, async function f() {}, function* g() {}, Math.max, Point.bind()]);
console.log(Object.assign(function named() {}, { calls: 2 }), Point.prototype);
console.log(new Map([['a', { b: 1 }], [{}, new Set([1, 'x'])]]), new Set(), new WeakMap());
console.log(new Map([['first', { text: 'long enough to need a line of its own', and: 'some more to go with it' }]]));
console.log(new Number(-0), new String('ab'), new Boolean(false), Symbol(), /a+/gi, new Date(0), new Date(NaN));
console.log(Promise.resolve({ text: 'long enough to need a line of its own', and: 'some more to go with it' }));
console.log((function () { return arguments; })(1, 'a'), (function* () {})(), new Proxy({ a: 1 }, {}));
const loop = { name: 'loop', list: [] };
loop.list.push(loop, { loop });
console.log(loop);
console.log(['tab\t', 'a"b\'c', '\\', '\x01', '中文'], { text: 'a line that is rather long\n'.repeat(4) });
console.dir({ a: { b: { c: { d: { e: 1 } } } } }, { depth: null });
console.dir('text');
console.log('%s|%s|%d|%f|%O|%o|%c|%x', Symbol('s'), [1, [2]], '0x10', '2.5px', { a: 1 }, [1], 'css', 'rest');
console.log('%s %s', { toString: () => 'mine' }, -0, () => 1);
