function grind() {
  console.log('grind')
}

function brew() {
  grind()
  console.log('brew')
}

setTimeout(() => console.log('drink'))
brew()
console.log('pour')
