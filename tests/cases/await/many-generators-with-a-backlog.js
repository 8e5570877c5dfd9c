// Thousands of generators, each with a request waiting behind the one under way.
// on: node26
async function* pair() { yield 1; yield 2; }
let answered = 0;
for (let i = 0; i < 6000; i++) {
  const it = pair();
  it.next();
  it.next().then((step) => { if (++answered === 6000) console.log(i, step.value); });
}
