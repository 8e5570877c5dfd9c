Promise.resolve()
  .then(() => Promise.resolve())
  .then(() => console.log('returned'))

Promise.resolve()
  .then(() => console.log('step 1'))
  .then(() => console.log('step 2'))
  .then(() => console.log('step 3'))
  .then(() => console.log('step 4'))
