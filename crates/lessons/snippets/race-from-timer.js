function schedule() {
  setTimeout(() => console.log('timers'))
  setImmediate(() => console.log('check'))
}

setTimeout(schedule, 20)
