// An idle callback against a zero timer and a later one.
// on: browser
requestIdleCallback(() => console.log('idle'));
setTimeout(() => console.log('0'));
setTimeout(() => console.log('200'), 200);
