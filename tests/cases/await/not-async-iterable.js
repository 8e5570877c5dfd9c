// for await names what it cannot go through.
// on: node10 node11 node24 node26 browser
const promise = Promise.resolve([1]);
(async () => { for await (const item of promise) console.log(item); })().catch((error) => console.log(error.message));
