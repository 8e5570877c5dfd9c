// Node 8 copies a settled promise that a thenable resolves with, wherever the thenable is met. Every then is read once.
const thenable = (name) => ({ then(resolve) { resolve(Promise.resolve(name)); } });
(async () => thenable('returned'))().then(console.log);
(async () => console.log(await thenable('awaited')))();
Promise.resolve(thenable('resolved')).then(console.log);
const spy = new Proxy({}, { get(target, key) { console.log('read', key); } });
Promise.resolve(spy);
(async () => { await spy; return spy; })();
let ruler = Promise.resolve();
for (let i = 1; i <= 10; i++) ruler = ruler.then(() => console.log('t' + i));
