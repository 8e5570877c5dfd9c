// A stream made from a generator, read with for await and with events.
// on: node10 node24 node26
const { Readable } = require('stream');
async function* letters() { yield 'a'; yield 'b'; }
(async () => {
  for await (const letter of Readable.from(letters())) console.log(letter);
  console.log('done');
  Readable.from([1, 2]).on('data', console.log).on('end', () => console.log('end')).on('close', () => console.log('close'));
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
})();
setImmediate(() => console.log('immediate'));
