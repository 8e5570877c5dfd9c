addEventListener('message', () => {
  console.log('message')
  fetch('/menu.json').then(() => {
    console.log('response')
  })
  queueMicrotask(() => {
    console.log('request sent')
  })
})

postMessage('hello', '*')
queueMicrotask(() => console.log('microtask'))
