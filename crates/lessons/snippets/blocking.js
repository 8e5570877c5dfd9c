const start = Date.now()
const passed = () => Date.now() - start

setTimeout(() => {
  console.log('late:', passed() >= 300)
}, 100)

console.log('blocking')
while (passed() < 300);
console.log('free again')
