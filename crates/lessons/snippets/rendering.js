requestAnimationFrame(() => {
  console.log('frame 1')
  requestAnimationFrame(() => {
    console.log('frame 2')
  })
  queueMicrotask(() => {
    console.log('microtask')
  })
})

console.log('script')
