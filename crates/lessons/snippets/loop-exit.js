setTimeout(() => console.log('awaited'), 50)

setTimeout(() => {
  console.log('never')
}, 5000).unref()

process.on('exit', () => console.log('exit'))
