function schedule() {
  setTimeout(() => console.log('timers'))
  setImmediate(() => console.log('check'))
}

setImmediate(schedule)
