setTimeout(() => console.log('timer'))

function again() {
  Promise.resolve().then(again)
}

again()
console.log('script ends')
