// A snippet's own setTimeout and console.log are the ones that it calls.
// on: node browser
const realTimeout = setTimeout, realLog = console.log;
setTimeout = (callback) => { realLog('own setTimeout'); callback(); };
console.log = (text) => realLog('[' + text + ']');
realTimeout(() => console.log('real timer'), 0);
setTimeout(() => console.log('at once'), 1000);
Promise.resolve().then(() => console.log('then'));
