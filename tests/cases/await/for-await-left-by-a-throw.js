// A throw in the body awaits the iterator's return(); a failed next() does not call it at all.
// on: node10 node11 node24 node26 browser
async function* items() { try { yield 1; } finally { console.log('closed'); } }
(async () => { outer: for await (const x of items()) throw 'body'; })().catch((e) => console.log('caught', e));
const failing = {
  [Symbol.asyncIterator]() { return this; },
  next: () => Promise.reject('next'),
  return() { console.log('never'); return {}; },
};
(async () => { for await (const x of failing); })().catch((e) => console.log('caught', e));
let ruler = Promise.resolve();
for (let i = 1; i <= 8; i++) ruler = ruler.then(() => console.log('t' + i));
