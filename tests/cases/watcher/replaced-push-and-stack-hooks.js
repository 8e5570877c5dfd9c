// Timers, promises and the console do not go through methods that a snippet can replace.
// on: node24 node26 browser
console.log('start');
const push = Array.prototype.push;
Array.prototype.push = function (...items) { return items[0] === 'mine' ? console.log('pushed') : push.apply(this, items); };
Error.stackTraceLimit = 0;
Error.prepareStackTrace = () => { console.log('stack read'); return ''; };
[].push('mine');
setTimeout((word) => console.log('timeout', word), 0, 'argument');
queueMicrotask(() => console.log('microtask'));
(async () => { await null; console.log('await'); })();
