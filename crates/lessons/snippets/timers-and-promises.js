const ready = Promise.resolve()

setTimeout(() => {
  console.log('timer 1')
  ready.then(() => {
    console.log('promise 1')
  })
})

setTimeout(() => {
  console.log('timer 2')
  ready.then(() => {
    console.log('promise 2')
  })
})
