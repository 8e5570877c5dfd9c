// Node checks a timer's callback at once.
// on: node
for (const callback of [undefined, 'code', 5, Promise.resolve()]) {
  try {
    setTimeout(callback, 0);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
