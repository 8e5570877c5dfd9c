for (const delay of [10, 30]) {
  setTimeout(() => {
    console.log('timer', delay)
    Promise.resolve().then(() => {
      console.log('promise', delay)
    })
  }, delay)
}

const until = Date.now() + 60
while (Date.now() < until);
