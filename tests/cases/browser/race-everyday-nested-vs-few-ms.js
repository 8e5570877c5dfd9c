// A chain of zero timers against a timer of 4 ms.
// on: browser
setTimeout(() => console.log('4'), 4);
setTimeout(() => {
  console.log('a');
  setTimeout(() => console.log('b'));
});
