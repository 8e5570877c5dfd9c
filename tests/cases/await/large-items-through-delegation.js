// More passes through yield* than the heap could hold at once.
// on: node10 node26
async function* chunks() { for (let i = 0; i < 200; i++) yield new ArrayBuffer(1024 * 1024); }
(async () => {
  let bytes = 0;
  for await (const chunk of (async function* () { yield* chunks(); })()) bytes += chunk.byteLength;
  console.log(bytes);
})();
