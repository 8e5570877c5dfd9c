// Replacing Promise changes nothing for async functions, or for promises that already exist.
// on: node browser
const real = Promise.resolve('real');
Promise = function Fake() { console.log('fake made'); };
(async () => { console.log(await real); console.log(await 1); })().then(() => console.log('done'));
real.then(() => console.log('t1')).then(() => console.log('t2')).then(() => console.log('t3')).then(() => console.log('t4'));
new Promise();
