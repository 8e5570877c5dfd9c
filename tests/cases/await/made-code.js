// Code from eval and the Function constructors runs as ever beside async code, as long as it does not await.
const AsyncFunction = Object.getPrototypeOf(async function () {}).constructor;
function plain() {}
class Callable extends Function {}
(async () => {
  const local = 'local';
  await null;
  console.log(eval('local'), (0, eval)('typeof local'), eval(7));
  console.log(new Function('a', 'b', 'return a + b')(1, 2), Function('return 4')(), plain.constructor('return 5').call());
  console.log(plain instanceof Function, plain.constructor === Function, new Callable('') instanceof Callable);
  console.log(Function.name, Function.length, AsyncFunction.name, Object.getPrototypeOf(AsyncFunction) === Function);
})();
