// A clone keeps cycles and built-in kinds, drops classes and refuses functions.
// on: browser node24 node26
class Point { x = 1; }
const original = { map: new Map([[1, new Set([2])]]), date: new Date(5), list: [new Point(), /a/g], error: new TypeError('t') };
original.self = original;
const copy = structuredClone(original);
console.log(copy.self === copy, copy.map.get(1).has(2), +copy.date, copy.list[0] instanceof Point, String(copy.list[1]), String(copy.error));
try { structuredClone({ f() {} }); } catch (error) { console.log(error.name); }
