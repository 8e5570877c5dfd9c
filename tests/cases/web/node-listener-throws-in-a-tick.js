// On Node a listener's throw comes back in a tick, and a timeout signal does not keep the process alive.
// on: node24 node26
process.on('uncaughtException', (error) => console.log('uncaught', error));
class Bus extends EventTarget {}
const bus = new Bus();
bus.addEventListener('ping', () => { throw 'boom'; });
bus.addEventListener('ping', (event) => console.log('second', event.detail), true);
process.nextTick(() => console.log('tick before'));
bus.dispatchEvent(new CustomEvent('ping', { detail: 1 }));
process.nextTick(() => console.log('tick after'));
AbortSignal.timeout(5000).onabort = () => console.log('never');
