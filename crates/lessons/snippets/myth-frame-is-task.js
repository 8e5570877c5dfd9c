requestAnimationFrame(() => {
  console.log('frame callback 1')
  setTimeout(() => console.log('task'))
  queueMicrotask(() => {
    console.log('microtask')
  })
})

requestAnimationFrame(() => {
  console.log('frame callback 2')
})
