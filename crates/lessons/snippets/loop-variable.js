for (var i = 0; i < 2; i++) {
  setTimeout(() => console.log('var', i))
}

for (let j = 0; j < 2; j++) {
  setTimeout(() => console.log('let', j))
}
