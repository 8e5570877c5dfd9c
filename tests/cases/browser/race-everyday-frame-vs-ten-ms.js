// A frame and an idle callback against timers of 10 and 100 ms.
// on: browser
setTimeout(() => console.log('100'), 100);
setTimeout(() => console.log('10'), 10);
requestAnimationFrame(() => console.log('frame'));
