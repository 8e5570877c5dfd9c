// yield* over iterators with and without return and throw, whose results are no promises or hold promises.
// on: node10 node11 node24 node26 browser
const next = () => ({ value: Promise.resolve('item'), done: false });
const kinds = {
  bare: { next },
  closable: { next, return: () => (console.log('closed'), { value: 'own', done: true }) },
  catching: { next, throw: (reason) => Promise.resolve({ value: 'caught ' + reason, done: true }) },
};
for (const key of ['asyncIterator', 'iterator']) for (const kind of Object.keys(kinds)) for (const method of ['return', 'throw']) {
  const name = [key, kind, method].join(' ');
  const it = (async function* () { return yield* { [Symbol[key]]: () => kinds[kind] }; })();
  it.next().then((step) => console.log(name, String(step.value)));
  it[method]('x').then((step) => console.log(name, step.value), (error) => console.log(name, error instanceof TypeError));
}
let ruler = Promise.resolve();
for (let i = 1; i <= 16; i++) ruler = ruler.then(() => console.log('t' + i));
