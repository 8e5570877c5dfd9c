// The reason of a rejected return() goes to the inner generator: as a throw, but in today's V8 as the value of next().
// on: node10 node11 node24 node26 browser
async function* inner(name) {
  try { console.log(name, 'sent', yield 1); } catch (reason) { console.log(name, 'caught', reason); }
  yield 2;
}
const later = Promise.resolve().then().then().then().then().then(() => { throw 'late'; });
for (const [name, promise] of [['at once', Promise.reject('early')], ['later', later]]) {
  const it = (async function* () { yield* inner(name); })();
  promise.catch(() => {});
  for (const ask of [it.next(), it.return(promise), it.next()]) {
    ask.then((step) => console.log(name, step.value, step.done), (reason) => console.log(name, 'failed', reason));
  }
}
let ruler = Promise.resolve();
for (let i = 1; i <= 16; i++) ruler = ruler.then(() => console.log('t' + i));
