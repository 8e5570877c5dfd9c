console.log(typeof setImmediate)
console.log(typeof process)

setImmediate(() => console.log('check'))
