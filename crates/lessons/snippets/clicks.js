// html: <button id="go">Go</button>
// click: #go
const go = document.querySelector('#go')
let by = 'script'

for (const name of ['A', 'B']) {
  go.addEventListener('click', () => {
    const label = `${by} ${name}`
    console.log(label)
    queueMicrotask(() => {
      console.log(label, 'microtask')
    })
  })
}

go.click()
by = 'user'
