// The steps of Array.fromAsync, and when it closes what it reads.
// on: node24 node26 browser
const own = (name, next) => ({ [Symbol.asyncIterator]: () => ({ next, return() { console.log(name, 'closed'); return {}; } }) });
const calls = {
  array: [[Promise.resolve(1), 2]],
  'array-like': [{ length: 1, 0: Promise.resolve(1) }],
  mapped: [(async function* () { yield 1; yield 2; })(), async (item, index) => item * 10 + index],
  ended: [own('ended', () => ({ done: true }))],
  'next throws': [own('next throws', () => { throw 'no'; })],
  'next rejects': [own('next rejects', () => Promise.reject('no'))],
  'mapper throws': [own('mapper throws', () => ({ value: 1 })), () => { throw 'no'; }],
  'mapper rejects': [[1], () => Promise.reject('no')],
  'rejected item': [(function* () { try { yield Promise.reject('no'); } finally { console.log('plain closed'); } })()],
};
for (const name of Object.keys(calls)) {
  Array.fromAsync(...calls[name]).then((items) => console.log(name, items.join()), (reason) => console.log(name, reason));
}
let ruler = Promise.resolve();
for (let i = 1; i <= 10; i++) ruler = ruler.then(() => console.log('t' + i));
