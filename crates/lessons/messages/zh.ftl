group-basics = 基础
group-node-11 = Node 的版本差异
group-promises = Promise 与面试题
group-node = Node 的各个阶段
group-browser = 浏览器
group-myths = 常见误区

## 基础

call-stack = 单线程与调用栈
call-stack-text = JavaScript 在一个线程上运行，每个同步调用都留在调用栈里，直到返回。异步回调要等调用栈清空才能开始，所以定时器虽然最先设置，却最后输出。
microtasks-first = 宏任务与微任务
microtasks-first-text = 脚本本身就是第一个宏任务。它结束后，要先执行完所有微任务，才轮到下一个宏任务，所以 Promise 回调比没有延时的定时器更早。
timers-wait = 定时器在哪里等待
timers-wait-text = 定时器到期之前不在任务队列里，而是由运行时另外保管，并记下到期时间。因此定时器按到期先后执行，与书写顺序无关；`setInterval` 每执行一次，就重新回去等待。
blocking = 阻塞会让定时器迟到
blocking-text = 延时只表示回调最早何时可以执行。这个定时器 100 毫秒就到期了，但循环占住调用栈 300 毫秒，谁也打断不了。在浏览器里，渲染和点击也得一起等。
starvation = 微任务会“饿死”事件循环
starvation-text = 微任务队列要一直执行到清空为止，中途新加入的也算。如果每个微任务都再添加一个，定时器就永远轮不到，页面也会卡死。Tickline 会提前中止，真实的运行时则永远不会结束。

## Node 的版本差异

timers-and-promises = 两个定时器，两个 Promise
timers-and-promises-text = 浏览器每执行完一个定时器就清空微任务，Node 从 11 起也是如此。Node 10 则先执行完延时相同且已到期的所有定时器，所以两个 Promise 通常排在最后。如果两次 `setTimeout` 之间恰好跨过一毫秒，它也可能输出和浏览器一样的顺序。
immediates-and-ticks = setImmediate 之间的 nextTick
immediates-and-ticks-text = Node 11 的改动同样适用于 `setImmediate` 和 `process.nextTick`。Node 10 先执行完整批 immediate，再处理 nextTick；之后的版本每执行一个，就清空一次 nextTick 队列和微任务队列。
await-steps = await 要等几步？
await-steps-text = 如今 await 一个已完成的 Promise 只需一个微任务。Node 10 和 11 会先用新的 Promise 把它包一层，于是变成三个。同一道面试题的新旧答案不一致，原因就在这里，与 Node 11 对定时器的改动无关。

## Promise 与面试题

chains-take-turns = Promise 链交替执行
chains-take-turns-text = 传给 `new Promise` 的函数会立即执行。链上的每一环要等前一环有了结果才入队，所以两条链交替前进。因拒绝而被跳过的 `then` 也要占一步，把错误传给 `catch`。
returned-promise = 返回 Promise 要多等两步
returned-promise-text = `then` 的回调返回 Promise 时，会有一个隐藏的微任务去订阅它，再有一个微任务取回结果。因此下一环比返回普通值时晚两步。Node 8 走了捷径，没有这两步。
interview = 经典面试题
interview-text = 分三遍来排。先是所有同步代码，包括 Promise 的执行器，以及 async 函数中第一个 `await` 之前的部分。然后按入队顺序执行微任务，最后才是定时器。
loop-variable = 循环里的定时器：var 与 let
loop-variable-text = 两个循环都结束后，定时器才开始执行。`var` 的回调共用一个变量，此时它已经是 2；`let` 则让每一轮都有自己的变量。
unhandled-rejection = 没人处理的 Promise 拒绝
unhandled-rejection-text = 微任务都执行完仍然没人捕获，才算未处理的拒绝。浏览器报告错误后继续运行，Node 10 只打印警告。从 Node 15 起进程会直接退出，定时器不再执行。

## Node 的各个阶段

phases = Node 事件循环的一轮
phases-text = Node 的事件循环来自 libuv，依次经过六个阶段：timers、pending callbacks、idle/prepare、poll、check、close callbacks。文件操作的结果在 poll 阶段返回，无事可做时循环也在这里等待；`setImmediate` 在 check 阶段执行。idle/prepare 仅供内部使用，不执行你的代码。
tick-queue = nextTick 有自己的队列
tick-queue-text = `process.nextTick` 不属于任何阶段，也不在微任务队列里。脚本结束后，Node 先清空 nextTick 队列（包括新加入的），再执行 Promise 回调。两个队列都空了，事件循环才继续。
race-from-main = setTimeout 和 setImmediate 谁先？
race-from-main-text = Node 会把 0 延时改成 1 毫秒。事件循环第一次检查定时器时，如果这 1 毫秒已经过去，`setTimeout` 先执行，否则 `setImmediate` 先执行。两种顺序都真实存在，哪一种都不能依赖。
race-from-io = 在 I/O 回调里，setImmediate 先执行
race-from-io-text = I/O 回调在 poll 阶段执行，紧接着就是 check 阶段。所以 `setImmediate` 总是先执行，`setTimeout` 要等下一个 timers 阶段。nextTick 比两者都早，回调一返回就执行。
race-from-timer = 在定时器里，setImmediate 先执行
race-from-timer-text = 这个回调在 timers 阶段执行，事件循环会先到 check 阶段，之后才再次检查定时器。新的定时器还要 1 毫秒才到期，只能等下一轮。只有旧版 Node 遇到卡顿时，才可能在同一个阶段里就执行它。
race-from-immediate = 在 setImmediate 里，先后又不确定了
race-from-immediate-text = check 阶段里新加入的 immediate 要等下一轮的 check，而在那之前会先经过 timers 阶段。那时通常还不到 1 毫秒，所以 `setImmediate` 先执行，但 `setTimeout` 也可能抢先。
pending-phase = pending 阶段
pending-phase-text = 有些 I/O 结果 libuv 已经拿到，但为了不在你的代码中途回调，会推迟到 pending 阶段。在如今的 Node 里，`socket.end` 的回调就是一例。Node 10 的输出相同，但这个回调是在 poll 阶段执行的。
close-phase = close 阶段
close-phase-text = 被销毁的 socket 在一轮循环的最后一个阶段触发 `close` 事件。所以虽然先调用了 `destroy`，它仍然排在 `setImmediate` 之后。
loop-exit = Node 什么时候退出？
loop-exit-text = 每轮循环结束后，Node 都会检查是否还有定时器、请求或 socket 需要等待。它在 poll 阶段休眠，直到第一个定时器到期。`unref` 让第二个定时器不再算数，进程不等它就退出了。

## 浏览器

rendering = 渲染与 requestAnimationFrame
rendering-text = 浏览器在宏任务之间渲染，大约每 16 毫秒一次，并在绘制之前执行帧回调。在帧回调里再次请求，要等到下一帧，而其中的微任务会马上执行。动画正是这样每绘制一次前进一步。
mutation-observer = MutationObserver 是微任务
mutation-observer-text = 第一次修改 DOM 时，会为观察者添加一个微任务，之后的修改都并入其中。所以观察者一次收到两处修改，早于两次修改之间加入的微任务，更早于定时器。
clicks = 真实点击与 el.click()
clicks-text = `go.click()` 调用监听器时，脚本还在调用栈上，微任务要等脚本结束才执行。用户点击时，每个监听器返回后调用栈都是空的，微任务就穿插在中间。注释 `// click:` 用来模拟用户点击。
messages-and-requests = 消息和网络响应是宏任务
messages-and-requests-text = `postMessage` 的消息在之后的宏任务里送达，晚于脚本的微任务。网络请求在主线程之外处理，要等带回响应的宏任务执行，它的 Promise 才有结果。这里的响应由 Tickline 模拟，不会真的访问网络。

## 常见误区

myth-default-delay = “默认延时是 4 毫秒”
myth-default-delay-text = 在浏览器里，不写延时就是 0，所以它抢在了 1 毫秒的定时器前面；4 毫秒只是多层嵌套定时器的下限。Node 会把 0 改成 1 毫秒，两个定时器便按设置顺序执行。
myth-async-is-microtask = “async 函数是微任务”
myth-async-is-microtask-text = async 函数和普通函数一样，一调用就在当前调用栈上执行。只有 `await` 之后的部分才是微任务。
myth-tick-first = “nextTick 立即执行，总比 Promise 早”
myth-tick-first-text = nextTick 从不打断正在执行的代码，在这里甚至不是最先执行的。Node 一旦开始处理微任务队列就会把它清空，所以在 Promise 回调里添加的 nextTick 要等其他 Promise 回调执行完。
myth-tick-in-module = “在顶层，nextTick 总是最先执行”
myth-tick-in-module-text = 这只在 CommonJS 里成立。ES 模块的代码本身就在微任务里执行，所以 Promise 回调先于 nextTick。Node 10 不支持 ES 模块，显示的是 CommonJS 的顺序。
myth-once-per-phase = “旧版 Node 每个阶段只清空一次微任务”
myth-once-per-phase-text = Node 10 为每种延时各建一个定时器列表，每执行完一个列表就清空微任务。这里的两个定时器在同一个 timers 阶段都已到期，中间却仍然执行了 Promise 回调，和 Node 26 一样。
myth-poll-skips-check = “poll 可以跳过 check，直接回到 timers”
myth-poll-skips-check-text = poll 之后一定是 check，只不过它经常是空的。I/O 回调返回时，这个定时器早已到期，`setImmediate` 却仍然先执行。
myth-server-close = “close 事件都在 close 阶段触发”
myth-server-close-text = 没有连接的 server 通过 nextTick 队列触发 `close` 事件。所以它比 `setImmediate` 更早；如果真在 close 阶段，就只能排在后面。
myth-one-task-queue = “宏任务队列只有一个”
myth-one-task-queue-text = 浏览器有多个任务队列，并自行决定先处理哪个，先进先出只在同一个队列里成立。用 `scheduler.postTask` 可以指定优先级，这三个任务的执行顺序就与提交顺序正好相反。
myth-frame-is-task = “每个帧回调都是一个宏任务”
myth-frame-is-task-text = 一次渲染会连续执行所有帧回调，其他宏任务插不进来。微任务却可以：只要回调返回后调用栈为空，它们就会执行，不必等到宏任务结束。
myth-node-apis = “浏览器也有 setImmediate 和 nextTick”
myth-node-apis-text = 宏任务和微任务的清单常把两种环境混在一起。`setImmediate` 和 `process` 只有 Node 才有，在浏览器里使用会抛出 `ReferenceError`。
