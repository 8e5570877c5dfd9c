// Pasted fragments often lack a name from an earlier paragraph, or do not parse.
setTimeout(() => console.log('still runs'))
getUser().then(user => console.log(user))
// ----
async function show() { console.log(await load(url)) }
show()
Promise.resolve().then(() => missing).catch(error => console.log(error))
setTimeout(() => { undefined.size }, 0)
// ----
const options = {}
console.log(options.inner.size)
// ----
const options = {}
setTimeout(() => { throw new Error('later') })
options.run()
// ----
const twice = Promise.resolve(1)
const twice = Promise.resolve(2)
// ----
setTimeout(() => {
  console.log('never closed')
// ----
Promise.resolve().then(() => { ... })
// ----
const helper = require('./helper')
// ----
import { helper } from './helper.js'
// ----
const { connect } = require('a-package');
// ----
Promise.reject('a reason')
setTimeout(() => { throw 'a string' })
// ----
const promise = new Promise(resolve => resolve())
promise().then(() => {})
// ----
async function () {}
// ----
const image = new Image()
// ----
fs.readFile('missing.txt', (error, text) => console.log(text))
// ----
this.state = 1
await this.$nextTick()
// ----
async function each(items) { items.forEach(item => { await send(item) }) }
// ----
const wait = (ms: number) => <b>{ms}</b>
