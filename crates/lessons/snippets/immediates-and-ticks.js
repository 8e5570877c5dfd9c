for (const name of ['A', 'B']) {
  setImmediate(() => {
    console.log('immediate', name)
    process.nextTick(() => {
      console.log('tick', name)
    })
  })
}
