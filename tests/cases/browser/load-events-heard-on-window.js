// The window hears the document's load events, though the script never touches the document.
// on: browser
addEventListener('readystatechange', (event) => console.log('captured', event.type), true)
addEventListener('readystatechange', () => console.log('never: it does not bubble'))
addEventListener('DOMContentLoaded', (event) => console.log('bubbled', event.type))
addEventListener('load', (event) => console.log(event.type))
console.log('script')
