async function greet() {
  console.log('before await')
  await null
  console.log('after await')
}

greet()
console.log('after the call')
