// A promise's own functions are anonymous, and an object that only inherits from Error prints as one.
// on: node
new Promise((resolve, reject) => console.log([resolve, reject], String(Math.max)));
function OldError(message) { this.message = message; }
OldError.prototype = Object.create(Error.prototype);
OldError.prototype.name = 'Old';
console.log(new OldError('no stack'));
const attempt = (action) => { try { action(); } catch (error) { console.log(error.message); } };
attempt(() => { const five = 5; five.then((value) => value); });
attempt(() => new Date(NaN).toISOString());
