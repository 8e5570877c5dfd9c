setTimeout(() => console.log('1 ms'), 1)
setTimeout(() => console.log('no delay'))
