// A replaced then is called by resolve and by the combinators, and by await only where await wraps its operand.
// on: node10 node11 node24 node26 browser
const original = Promise.prototype.then, marked = Promise.resolve('marked');
Promise.prototype.then = function (...args) {
  if (this === marked) console.log('then', args.length);
  return original.apply(this, args);
};
(async () => console.log('await', await marked))();
new Promise((resolve) => resolve(marked)).then((v) => console.log('resolved with', v));
Promise.all([marked]).then((v) => console.log('all', v[0]));
console.log(original.name, original.length);
