// Aborting is synchronous, reaches dependent signals afterwards, and rejects a fetch.
// on: browser node24 node26
const controller = new AbortController(), any = AbortSignal.any([controller.signal]);
any.onabort = () => console.log('any', any.reason);
controller.signal.addEventListener('abort', (event) => console.log(event.type, any.aborted));
controller.abort('why');
controller.abort('again');
try { controller.signal.throwIfAborted(); } catch (reason) { console.log('thrown', reason); }
fetch('data:,a', { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3));
