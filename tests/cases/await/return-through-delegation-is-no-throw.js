// A return() through yield* runs no catch, closes the loops around it, and gives way to an error or a return there.
// on: node10 node11 node24 node26 browser
function* stubborn() { try { yield 1; } finally { throw 'from closing'; } }
const generators = {
  async *caught() {
    try { try { yield* [1]; } catch ({ message }) { console.log('pattern'); } } catch (error) { console.log('name'); }
  },
  async *closing() { for (const item of stubborn()) yield* [item]; },
  async *closingAsync() { for await (const item of stubborn()) yield* [item]; },
  async *overridden() { try { yield* [1]; } finally { return 'other'; } },
  async *cancelled() { do { try { yield* [1]; } finally { break; } } while (true); yield 'still here'; },
};
for (const name of Object.keys(generators)) {
  const it = generators[name]();
  it.next();
  it.return('end').then((step) => console.log(name, step.value, step.done), (reason) => console.log(name, reason));
}
let ruler = Promise.resolve();
for (let i = 1; i <= 16; i++) ruler = ruler.then(() => console.log('t' + i));
