setTimeout(() => console.log('timers'))
setImmediate(() => console.log('check'))
