const fs = require('fs')

setTimeout(() => {
  console.log('timers')
  fs.stat(__filename, () => {
    console.log('poll')
    setImmediate(() => {
      console.log('check')
      setTimeout(() => {
        console.log('timers again')
      })
    })
  })
})
