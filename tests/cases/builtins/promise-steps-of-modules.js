// The microtask in which import(), events.once, events.on and a sleep with a signal go on.
// on: node24 node26
const events = require('node:events');
const timers = require('node:timers/promises');
let step = 0;
const count = () => { step = 0; (function next() { if (step < 20) Promise.resolve().then(() => { step++; next(); }); })(); };
const say = (name) => (value) => console.log(name, step, value && value.code);
const emitter = new events();
const controller = new AbortController();
const parts = [
  () => import('node:os').then(say('first import')),
  () => import('node:os').then(say('second import')),
  () => import('not-installed').catch(say('missing')),
  () => [events.once(emitter, 'a').then(say('once')), emitter.emit('a')][0],
  () => [events.on(emitter, 'b').next().then(say('on')), emitter.emit('b')][0],
  () => [timers.setTimeout(500, 0, { signal: controller.signal }).catch(say('aborted')), controller.abort()][0],
  async () => { let n = 0; for await (const value of timers.setInterval(20, 'beat')) if (console.log(value) || ++n === 2) break; },
];
(function next() { if (parts.length) setImmediate(() => { count(); parts.shift()().then(next); }); })();
