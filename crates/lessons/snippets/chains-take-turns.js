new Promise((resolve) => {
  console.log('executor')
  resolve()
})
  .then(() => console.log('A1'))
  .then(() => console.log('A2'))

Promise.reject(new Error('no'))
  .then(() => console.log('skipped'))
  .catch(() => console.log('B2'))

console.log('script ends')
