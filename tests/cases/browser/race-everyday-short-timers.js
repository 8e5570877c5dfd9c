// Timers of a few milliseconds, set out of order, with a nested zero timer.
// on: browser
setTimeout(() => console.log('10'), 10);
setTimeout(() => console.log('1'), 1);
setTimeout(() => {
  console.log('0');
  setTimeout(() => console.log('nested 0'));
});
