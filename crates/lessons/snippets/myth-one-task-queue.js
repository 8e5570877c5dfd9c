for (const priority of [
  'background',
  'user-visible',
  'user-blocking',
]) {
  scheduler.postTask(
    () => console.log(priority),
    { priority },
  )
}
