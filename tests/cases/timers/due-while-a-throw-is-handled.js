// After a timer throws, Node looks at the clock again before it goes on with that timer's list.
// on: node10 node11 node26
function block(ms) {
  const start = Date.now();
  while (Date.now() - start < ms);
}
process.on('uncaughtException', () => {
  console.log('handled');
  setImmediate(() => console.log('immediate'));
  block(60);
});
setTimeout(() => { throw new Error('first'); }, 60);
block(30);
setTimeout(() => console.log('second'), 60);
