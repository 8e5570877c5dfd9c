async function load() {
  console.log('load')
}

async function show() {
  await load()
  console.log('show')
}

show()

Promise.resolve()
  .then(() => console.log('step 1'))
  .then(() => console.log('step 2'))
  .then(() => console.log('step 3'))
