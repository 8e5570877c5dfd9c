// html: <p id="note"></p>
const note = document.querySelector('#note')

new MutationObserver((changes) => {
  console.log('changes:', changes.length)
}).observe(note, { attributes: true })

setTimeout(() => console.log('task'))
note.setAttribute('lang', 'en')
queueMicrotask(() => console.log('microtask'))
note.setAttribute('lang', 'zh')
