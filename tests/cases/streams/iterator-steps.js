// A stream's async iterator takes other steps in each generation of Node.
// on: node10 node11 node24 node26
const { Readable } = require('stream');
function ruler(name) {
  let step = Promise.resolve();
  for (let i = 1; i <= 5; i++) step = step.then(() => console.log(name, i));
}
function streamOf(name, ...items) {
  const stream = new Readable({ objectMode: true, read() {} });
  items.forEach(item => stream.push(item));
  return stream.on('close', () => console.log(name, 'closed'));
}
async function read(name, stream, last) {
  try {
    for await (const item of stream) {
      console.log(name, 'got', item);
      if (item === last) break;
    }
  } catch (error) {
    console.log(name, 'caught', error.message);
  }
  console.log(name, 'done');
}
const steps = [
  () => read('whole', streamOf('whole', 'a', 'b', null)),
  () => read('left', streamOf('left', 'a', 'b', 'c'), 'b'),
  () => {
    const stream = streamOf('failed');
    read('failed', stream);
    stream.destroy(new Error('broken'));
  },
  () => {
    const iterator = streamOf('asked', 'a', 'b', null)[Symbol.asyncIterator]();
    for (let i = 0; i < 4; i++) iterator.next().then(({ done }) => console.log('asked', i, done));
  },
];
steps.forEach((step, index) => setTimeout(() => { step(); ruler(`ruler ${index}:`); }, 40 * index));
