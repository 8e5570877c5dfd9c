// On Node 11 an empty generator awaits at its end, before a queued return() looks at its thenable.
// on: node11
console.log('start');
{ const it = (async function* () { })(); for (const ask of [it.next(), it.return(({ then(resolve) { console.log('thenable 2'); resolve(2); } })), it.next()]) ask.then((r) => console.log('return 1 ' + r.value + ' ' + r.done), (e) => console.log('return 1 ' + e)); }
