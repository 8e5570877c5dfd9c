export const SHORT = `setTimeout(() => console.log('timeout'))
Promise.resolve().then(() => console.log('then'))
console.log('同步 🎉')
`;
export const SHORT_OUTPUT = ["同步 🎉", "then", "timeout"];

export const RACE = `setTimeout(() => console.log('timeout'))
setImmediate(() => console.log('immediate'))
`;

/** Needs more than the engine's starter. */
export const RARE = "console.log(new DataView(new Uint8Array([1, 2]).buffer).getUint16(0))";
export const RARE_OUTPUT = ["258"];

export const BROWSER_ORDER = ["timer 1", "promise 1", "timer 2", "promise 2"];
export const OLD_NODE_ORDER = ["timer 1", "timer 2", "promise 1", "promise 2"];

const round = (n) => `async function load${n}() {
  console.log('load ${n} starts')
  await Promise.resolve()
  console.log('load ${n} resumes')
}
setTimeout(() => {
  console.log('timer ${n}')
  Promise.resolve().then(() => console.log('microtask ${n}'))
}, ${n > 2 ? 20 : 0})
load${n}().then(() => {
  return Promise.resolve('result ${n}')
}).then(console.log)
`;
/** Sixty lines that fill every queue. */
export const LONG = [1, 2, 3, 4, 5].map(round).join("");
