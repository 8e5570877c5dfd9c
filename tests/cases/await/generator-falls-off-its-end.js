// Up to Node 11 an async generator that reaches its end awaits undefined; a bare return never does.
// on: node10 node11 node24 node26 browser
(async function* () {})().next().then(() => console.log('fell off'));
(async function* () { return; })().next().then(() => console.log('returned'));
let ruler = Promise.resolve();
for (let i = 1; i <= 3; i++) ruler = ruler.then(() => console.log('t' + i));
