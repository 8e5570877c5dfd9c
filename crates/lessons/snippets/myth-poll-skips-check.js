require('fs').stat(__filename, () => {
  setTimeout(() => console.log('overdue'))
  setImmediate(() => console.log('check'))

  const until = Date.now() + 20
  while (Date.now() < until);
})
