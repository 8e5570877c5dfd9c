// The shapes of interview questions. A line of dashes begins another snippet.
const pending = new Promise((resolve, reject) => {
	setTimeout(() => { resolve('done'); reject('ignored'); console.log('里面', pending) }, 1000)
})
const derived = pending.then(() => { throw new Error('broken!!!') })
console.log('states', pending, derived, Promise.reject(1).catch(() => {}), Promise.resolve({ id: 1 }))
setTimeout(() => console.log(pending, derived), 2000)
derived.catch(error => console.log('caught: ', error)).finally(() => console.log('finally')).then(1).then(null)
// ----
const loop = Promise.resolve().then(() => loop)
loop.catch(console.error)
Promise.resolve().then(() => new Error('returned')).then(console.log, console.warn)
Promise.resolve(1).finally(() => { throw 'thrown' }).catch(console.info)
Promise.resolve({ then(resolve) { resolve('thenable') } }).then(function (value) { console.log(value, this === undefined) })
Promise.reject(new Error('nobody'))
// ----
const after = (ms, value) => new Promise(resolve => setTimeout(resolve, ms, value))
const fail = (ms) => new Promise((_, reject) => setTimeout(() => reject(`Error: ${ms}`), 100 * ms))
Promise.all([after(300, 1), 2, after(100, 'three')]).then(all => console.log(all))
Promise.all([after(500, 1), fail(2), fail(4)]).catch(reason => console.log(reason))
Promise.race([after(500, 'slow'), after(100, 'quick')]).then(first => console.log('first:', first))
Promise.allSettled([after(1, 1), fail(1)]).then(results => console.log(results))
Promise.any([fail(1), after(200, true)]).then(console.log)
// ----
async function outer() {
  try {
    const [one, two] = await Promise.all([inner(1), inner(2)]);
    console.log(await 1, one + two, await new Promise(resolve => resolve({ ok: true })));
    await Promise.reject('refused');
  } catch (error) {
    console.log(error);
  } finally {
    console.log('end');
  }
  return Promise.resolve('result');
}
const inner = async number => { return number * 2 };
(async function () { console.log(outer(), await outer()); await new Promise(() => {}) })();
(async () => { throw new TypeError('inside') })();
// ----
for (var i = 0; i < 5; i++) {
  setTimeout(function () { console.log(new Date, i) }, 1000);
  (function (j) { setTimeout(() => console.log(j), j * 100) })(i);
}
for (let k = 1; k <= 3; ++k) setTimeout(console.log, 0, k);
let left = 3;
const interval = setInterval(() => { console.log(left--); if (!left) clearInterval(interval) }, 500);
clearTimeout(setTimeout(() => {}, 10));
console.log(interval !== null, 0.1 + 0.2, 7 / 2, -1, NaN, '1' + 1, '3' * 2, 1 == '1', 2 ** 3, void 0);
// ----
setInterval(() => console.log('again'), 1000)
// ----
var name = 'global';
const person = {
  name: '小明',
  hobbies: ['a', 'b'],
  get size() { return this.hobbies.length },
  say: function () { setTimeout(function () { console.log(this.name) }); setTimeout(() => console.log(this.name)) },
  async load(...rest) { return { ...rest[0], name } },
};
person.say();
person.load({ deep: { er: [1] } }).then(value => console.log(JSON.stringify(value), value, person.size, person.none?.x ?? 0));
console.log(JSON.parse('{"a": [1, "b", true]}'), Object.keys(person), person instanceof Object, 'name' in person, person.say);
for (const key in person) switch (key) { case 'name': continue; default: break }
// ----
function debounce(action, wait = 10) {
  let timer = null;
  return function () {
    const args = arguments;
    timer && clearTimeout(timer);
    timer = setTimeout(() => action.apply(this, args), wait);
  };
}
debounce(text => console.log(text))('once');
function Queue() { this.tasks = [] }
Queue.prototype.add = function (task) { this.tasks.push(task); return this };
class Runner extends Queue {
  static limit = 2;
  running = 0;
  constructor() { super() }
  next() { while (this.tasks.length > 0 && this.running < Runner.limit) { this.running += 1; this.tasks.shift()() } }
}
new Runner().add(() => console.log([3, 4].slice(1).concat(5).indexOf(5), Array.isArray([]), Array.from([1]).pop())).next();
[1, 2].reduce((chain, n) => chain.then(() => console.log(n)), Promise.resolve());
// ----
function* steps() { const got = yield 1; yield Promise.resolve(got); return 3 }
const iterator = steps();
console.log(iterator.next(), iterator.next(2).value, ...steps());
// ----
console.log('start')
process.nextTick(() => { console.log('tick'); process.nextTick(function () { console.log('inner tick') }) })
setImmediate(() => { console.log('immediate'); Promise.resolve().then(() => console.log('then')) })
setTimeout(() => { console.log('timeout'); setImmediate(() => console.log('later')) }, 0)
queueMicrotask(() => console.log('microtask'))
// ----
const value = await Promise.resolve(1);
export const twice = value * 2;
console.log(twice);
// ----
fetch('/user.json').then(response => response.json()).then(user => console.log(user)).catch(error => console.error(error));
alert('hello');
// ----
const path = require('path'), fs = require('fs');
fs.readFile(__filename, 'utf8', (error) => { if (error) throw error; setImmediate(() => console.log('read')) });
// ----
async function* count() { yield 1; yield await 2 }
(async () => { for await (const n of count()) console.log(n) })();
// ----
let total = 0, unset;
function add(a, { b = 1 } = {}, ...more) {
  'a directive';
  var first = a, list = [];
  if (a > 1) { let inner = a; var shared = inner; return } else if (!a) return null; else { total += b }
  for (const n of [1, 2]) { const twice = n * 2; list[n] = () => () => twice + first }
  try { throw a } catch (e) { return list[1]()() } ;
}
const tag = `${add(1)} and ${`nested ${total}`}\t`, text = 'it\'s 文\n' + "a \"word\"";
do { total++ } while (total < 2);
console.log(tag, text, unset, add(2), typeof add === 'function', window === this);
// ----
var i = 0;
(function next() { if (i++ < 2) setTimeout(next, 1) })();
console.log("end")
// ----
function start(_, unused) {
  var task = new Promise(function (resolve) { resolve(absent + 1) });
  var other = new Promise(function () { throw new RangeError(`out of range`) });
  var hasOwn = Boolean(task && typeof task.then === 'function');
  return Promise.race([task, other, hasOwn]);
}
var run = function named() { return start() }, limit = 2;
run().catch(function (error) { console.log(error.message, error.name, `${error}`) });
for (var n = 0; n <= limit; n++) setTimeout(() => console.log(n));
for (let n = limit; n > 0; n -= 1) { const at = n; setTimeout(async function () { console.log(`at ${at}`) }, at) }
// true
// ----
function counter() {
  let count = 0;
  return { next: function () { return { value: new Promise(done => setTimeout(() => done(count++), 5)), done: false } } };
}
const made = counter();
for (const each of [made, made, made]) each.next().value.then(({ length }) => console.log(length, [{}, []], () => {}));
async function unused(url, { retries }) {
  let [items, seen] = [await fetch(url, { method: 'GET' }), {}];
  for (let i = 0; i < items.length; i++) { seen[i] = await items[i] }
  while (true) { try { await items; break } catch { continue } }
}
async function main() { return { ['key']: 1, 'quoted': 2, 3: unused } }
main().then(console.log);
// ----
const seen = new Map([['a', 1]]), ids = new Set();
ids.add(seen.set('b', 2).get('a'));
console.log(ids.has(1), seen.size, 'a-b'.split('-'), 'Ab'.length, [1].includes(1), Number('1'), (1).toString(), performance.now() > 0);
// ----
/**
 * Says a thing later.
 * @param {number} wait
 */
function later(wait, action, ...values) {
  /* Both are
     the same call. */
  const copy = Array.prototype.slice.call(arguments), half = wait / 2;
  return setTimeout(() => action(...values, copy.length), Math.random() * half);
}
function later(wait, action, ...values) { return setTimeout(() => action(...values), wait) }
leaked = later(300, (...all) => console.log(all), '中文' === '中文', 2);
window.onclick = null;
// ----
var one = Promise.resolve(1), two = Promise.resolve(one), three = Promise.resolve({ then: (yes, no) => yes(1) });
var first = function (text) { var a = text, b = a, c = b; return function () { return [a, b, c, one === two] } };
three.then(first).then(next => console.log(next()));
console.log(`id ${setTimeout(function* () { var a = yield 1; var b = yield a })}`, '' + {});
// ----
const request = new XMLHttpRequest();
request.open('GET', '/data.json');
request.onreadystatechange = function () { if (request.readyState === 4) console.log(request.status, request.responseText) };
request.send();
