// An error prints as its stack, and then its own properties.
// on: node
const show = (...values) => console.log(...values);
const fixed = (error) => Object.defineProperty(error, 'stack', { value: error.stack.split('\n')[0] + '\n    at somewhere (a/path/that/is/long/enough/to/fill/a/line/all/alone.js:1:1)' });
class Unnamed extends Error {}
class Named extends Error { constructor(message) { super(message); this.name = 'Named'; } }
class HttpError extends Error { constructor(message) { super(message); this.name = 'HttpError'; this.status = 404; } }
show(fixed(new TypeError('plain')), fixed(new Error()));
show(fixed(new Unnamed('a')), fixed(new Named('b')), fixed(new HttpError('c')));
show([{ status: 'rejected', reason: fixed(new Error('nested')) }]);
show(fixed(new Error('outer', { cause: 'inner' })));
show(Object.defineProperty(new Error('no frames'), 'stack', { value: 'Error: no frames' }));
const failed = Promise.reject(fixed(new Error('in a promise')));
failed.catch(() => {});
show(failed, String(new RangeError('r')));
