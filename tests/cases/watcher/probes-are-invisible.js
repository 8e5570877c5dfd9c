// A function's text is as it was written, and no name that the watcher might use is taken or to be found.
// on: node10 node11 node24 node26 browser
const probes = 1, $ = 2, $tickline = 3, error = 4;
async function* numbers() { yield await error; for (;;) return probes + $ + $tickline; }
async function main() { for await (const n of numbers()) console.log(n, error); return (() => 1)(); }
console.log(String(numbers));
console.log(String(main));
console.log(Object.getOwnPropertyNames(Function('return this')()).filter((name) => /^\$|probe/.test(name)).length);
main();
