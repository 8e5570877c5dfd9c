// promisify settles inside the callback, and callbackify calls back from a tick.
// on: node
const { promisify, callbackify } = require('util');
promisify((value, done) => done(null, value))('at once').then(console.log);
promisify(() => { throw new Error('thrown'); })().catch((error) => console.log(error.message));
callbackify(async (value) => value)('called back', console.log);
Promise.resolve().then(() => {}).then(() => console.log('promise'));
process.on('warning', (warning) => console.log(warning.name, warning.message, warning.code));
process.emitWarning('careful', 'Custom', 'C1');
promisify(setTimeout)(40, 'slept').then(console.log);
try { require('./none'); } catch (error) { console.log(error.code, error.message.split('\n')[0]); }
