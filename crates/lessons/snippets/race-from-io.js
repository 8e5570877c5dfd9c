const { readFile } = require('fs')

readFile(__filename, function done() {
  console.log('poll')
  setTimeout(console.log, 0, 'timers')
  setImmediate(console.log, 'check')
  process.nextTick(console.log, 'tick')
})
