// A return() that the inner generator answers by yielding leaves both generators running.
// on: node10 node11 node24 node26 browser
async function* inner() { try { yield 1; } finally { console.log('sent', yield 'not yet'); } }
function* plain() { try { yield 1; } finally { console.log('sent', yield 'not yet'); } }
for (const [name, source] of [['async', inner()], ['sync', plain()]]) {
  const it = (async function* () { console.log(name, 'got', yield* source); yield 'after'; })();
  for (const ask of [it.next(), it.return('end'), it.next('on'), it.next()]) {
    ask.then((step) => console.log(name, step.value, step.done));
  }
}
let ruler = Promise.resolve();
for (let i = 1; i <= 16; i++) ruler = ruler.then(() => console.log('t' + i));
