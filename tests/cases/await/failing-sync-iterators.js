// Which failures of a plain iterator make for await close it, and when.
// on: node10 node11 node24 node26 browser
const failures = {
  'rejected value': () => ({ value: Promise.reject('no'), done: false }),
  'rejected last value': () => ({ value: Promise.reject('no'), done: true }),
  throws() { throw 'no'; },
  'no object': () => 7,
  'done throws': () => ({ get done() { throw 'no'; } }),
  'value throws': () => ({ done: false, get value() { throw 'no'; } }),
};
for (const name of Object.keys(failures)) {
  const iterator = { next: failures[name], return: () => (console.log(name, 'closed'), {}) };
  (async () => { for await (const item of { [Symbol.iterator]: () => iterator }); })().catch(() => console.log(name, 'failed'));
}
let ruler = Promise.resolve();
for (let i = 1; i <= 16; i++) ruler = ruler.then(() => console.log('t' + i));
