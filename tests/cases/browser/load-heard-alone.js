// Only the last of the load events has a listener, and a microtask follows it before the next listener.
// on: browser
addEventListener('pageshow', () => Promise.resolve().then(() => console.log('microtask')))
addEventListener('pageshow', () => console.log('second listener'))
console.log('script')
