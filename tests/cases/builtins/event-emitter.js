// Listeners run at once and in order, on a copy of the list; both ways of inheriting work.
// on: node
const EventEmitter = require('events');
class Modern extends EventEmitter {}
function Old() { EventEmitter.call(this); }
require('util').inherits(Old, EventEmitter);
function Careless() {}
Careless.prototype = Object.create(EventEmitter.prototype);
for (const emitter of [new Modern(), new Old(), new Careless()]) {
  const second = () => console.log('second');
  emitter.on('newListener', (name) => console.log('new', name));
  emitter.on('go', function (a, b) { console.log('first', a, b, this === emitter); emitter.removeListener('go', second); });
  emitter.on('go', second).once('go', () => console.log('once')).prependListener('go', () => console.log('front'));
  console.log(emitter.emit('go', 1, 2), emitter.emit('go'), emitter.emit('other'), emitter.listenerCount('go'), emitter.eventNames());
  try { emitter.emit('error', 'text'); } catch (error) { console.log(error.message); }
}
console.log(new Modern().on('a', function listener() {}));
