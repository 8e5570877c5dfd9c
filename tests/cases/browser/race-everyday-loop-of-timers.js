// Timers in a loop, an interval and a second timer chain that all fall on the same instants.
// on: browser
for (let step = 0; step < 3; step++) setTimeout(() => console.log('loop', step), step * 100);
let ticks = 0;
const id = setInterval(() => {
  console.log('tick', ++ticks);
  if (ticks === 2) clearInterval(id);
}, 100);
setTimeout(() => setTimeout(() => console.log('nested'), 100), 100);
