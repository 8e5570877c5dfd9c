// Node reads a data: URL and a body in microtasks alone.
// on: node24 node26
fetch('data:application/json,7').then((response) => {
  console.log(response.ok, response.headers.get('Content-Type'));
  response.json().then((value) => console.log('json', value));
});
process.nextTick(() => console.log('tick'));
(async () => {
  for (let step = 0; step < 9; step++) console.log(await step);
})();
