// A returned promise is looked at once the finally blocks have run. Node 8 then copies its state, if it has one by then.
function gate() {
  const made = {};
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
}
const functions = {
  async fulfilled(it) { try { return it.promise; } finally { it.resolve('value'); } },
  async rejected(it) { try { return it.promise; } finally { it.reject('reason'); } },
  async nested(it) { try { try { return it.promise; } finally { await null; } } finally { it.resolve('value'); } },
  async closed(it) { for (const item of (function* () { try { yield; } finally { it.resolve('value'); } })()) return it.promise; },
  async replaced(it) { try { return it.promise; } finally { return 'other'; } },
  async emptied(it) { try { return it.promise; } finally { return; } },
  async cancelled(it) { do { try { return it.promise; } finally { break; } } while (true); return 'after'; },
  async branching(it) { try { if (!it) return await it.promise
    else return () => {} } finally {} },
};
for (const name of Object.keys(functions)) {
  functions[name](gate()).then(
    (value) => console.log(name, typeof value === 'function' ? `'${value.name}'` : value),
    (reason) => console.log(name, 'failed', reason));
}
let ruler = Promise.resolve();
for (let i = 1; i <= 6; i++) ruler = ruler.then(() => console.log('t' + i));
