Promise.reject(new Error('nobody listens'))

Promise.resolve().then(() => {
  console.log('microtask')
})

setTimeout(() => {
  console.log('still alive')
}, 50)
