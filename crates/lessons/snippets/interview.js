async function cook() {
  console.log('chop')
  await 'water'
  console.log('boil')
  setTimeout(() => console.log('serve'))
}

setTimeout(() => console.log('lay table'))
cook().then(() => console.log('taste'))

new Promise((resolve) => {
  console.log('shop')
  resolve()
}).then(() => console.log('unpack'))

console.log('wait')
