setTimeout(() => {
  console.log('250 ms')
  clearInterval(beat)
}, 250)

const beat = setInterval(() => {
  console.log('every 100 ms')
}, 100)

setTimeout(() => console.log('50 ms'), 50)
