// On Node 10 the request that finds a generator's end is answered a step later.
// on: node10
console.log('start');
{ const it = (async function* () { yield 2; })(); for (const ask of [it.next(), it.next(), it.next()]) ask.then((r) => console.log('next 1 ' + r.value + ' ' + r.done), (e) => console.log('next 1 ' + e)); }
for (let i = 1, p = Promise.resolve(); i <= 12; i++) p = p.then(() => console.log('step ' + i));
