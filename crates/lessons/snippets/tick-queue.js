setImmediate(() => console.log('check'))

Promise.resolve().then(() => {
  console.log('microtask')
})

process.nextTick(() => {
  console.log('tick 1')
  process.nextTick(() => {
    console.log('tick 2')
  })
})
