// return() through yield* over an array awaits twice.
// on: node26
console.log('start');
{ const it = (async function* () {
  yield* [2, 3];
})(); for (const ask of [it.next(), it.return(4), it.next()]) ask.then((r) => console.log('return 1 ' + r.value + ' ' + r.done), (e) => console.log('return 1 ' + e)); }
for (let i = 1, p = Promise.resolve(); i <= 12; i++) p = p.then(() => console.log('step ' + i));
