// A timeout stops an interval at the moment of one of its ticks.
// on: browser
const id = setInterval(() => console.log('tick'), 100);
setTimeout(() => {
  clearInterval(id);
  console.log('stop');
}, 300);
