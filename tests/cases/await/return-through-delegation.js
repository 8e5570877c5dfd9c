// return() passes through yield* at the cost of awaiting its argument and the inner answer, and nothing more.
// on: node10 node11 node24 node26 browser
async function* inner() { try { yield 1; } finally { console.log('inner closed'); } }
function* plain() { try { yield 1; } finally { console.log('plain closed'); } }
for (const [name, source] of [['async', inner()], ['sync', plain()], ['array', [1, 2]]]) {
  const it = (async function* () { try { yield* source; } finally { console.log(name, 'outer closed'); } })();
  it.next();
  it.return('end').then((step) => console.log(name, step.value, step.done));
}
let ruler = Promise.resolve();
for (let i = 1; i <= 10; i++) ruler = ruler.then(() => console.log('t' + i));
