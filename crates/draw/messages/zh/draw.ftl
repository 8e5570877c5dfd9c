## A lane

lane-browser = 浏览器
lane-the-browser = 浏览器
orders-count = { $count } 种顺序
orders-at-least = 至少 { $count } 种顺序
orders-usual = 通常
orders-race = 竞态
orders-race-number = 竞态 { $number }
phase-task = 宏任务
phase-microtasks = 微任务
phase-render = 渲染
phase-idle = 空闲
phase-timers = timers
phase-pending = pending
phase-prepare = idle
phase-poll = poll
phase-check = check
phase-close = close
queue-stack = 调用栈
queue-script = 脚本
queue-ticks = nextTick
queue-microtasks = 微任务
queue-tasks = 宏任务
queue-frames = 动画帧
queue-idle = 空闲回调
queue-timers = 到期定时器
queue-pending = 待定回调
queue-poll = I/O 就绪
queue-immediates = Immediate
queue-close = 关闭回调
queue-waiting = 等待中

## The timeline

column-script = 脚本
column-ticks = tick
column-microtasks = 微任务
column-tasks = 宏任务
column-frames = 帧
column-idle = 空闲
column-timers = 定时器
column-pending = 待定
column-poll = poll
column-immediates = check
column-close = close
column-output = 回调及其输出
job-script = 主脚本
job-hidden-step = { $name }（隐藏）· 第 { $line } 行
job-at-line = { $name } · 第 { $line } 行
row-finished = 结束
row-crashed = 进程崩溃
row-stopped = 被 Tickline 中止

## What runs

step-not-started = 还没有开始执行，调用栈和所有队列都是空的。
step-script-task = 整段脚本**本身就是一个宏任务**，执行完之后才轮到它排入的回调。
step-script-node = 主脚本先同步执行完，**之后事件循环才开始**。
step-script-module = ES 模块的代码**在微任务中执行**，所以它的 Promise 回调先于 nextTick。
step-timer-task = { $delay } ms 已到，`{ $job }` 作为一个**宏任务**执行。
step-timer-node = { $delay } ms 已到，**timers 阶段**执行 `{ $job }`。
step-timer-late = `{ $job }` 本应在 { $due } ms 到期，却**推迟**到 { $now } ms 才执行。
step-immediate = poll 之后的 **check 阶段**执行 `{ $job }`。
step-tick = `{ $job }` 从 Node 独有的 **nextTick 队列**中取出执行。
step-microtask = 执行 `{ $job }`。
step-reaction = Promise 已敲定，执行 `{ $job }`。
step-await = async 函数从 `{ $job }` 处恢复执行。
step-pass-through = 这里没有对应的处理函数，结果**沿着链向后传递**，这同样要占用一个微任务。
step-call-then = **额外的第 1 步（共 2 步）。**用 Promise 或 thenable 去 resolve（比如在 `then` 里返回它），要先花一个微任务调用它的 `then`。
step-wrap-await = **额外的一步。**{ $runtime } 会把 await 的对象再包一层 Promise，这个微任务只用来调用它的 `then`。
step-adopt = **额外的第 2 步（共 2 步）。**外层 Promise 接收内层的结果，它自己的回调到这时才能入队。
step-combinator = `{ $job }` 接收**其中一个输入**的结果，每个输入都占用一个微任务。
step-promise = 一个**隐藏的 Promise 步骤**，异步生成器、`for await`、`finally` 等都会产生。它和普通微任务一样要排队。
step-mutation = DOM 的变化在**同一个微任务**里一起通知观察者，这个微任务在第一次变化时入队。
step-io = `{ $job }` 已就绪，**poll 阶段**执行它的回调。
step-pending = **pending 阶段**执行 `{ $job }`，这是被 libuv 推迟的 I/O 回调。
step-close = **close 阶段**执行 `{ $job }`，最后关闭的句柄最先回调。
step-frame = 到了新的一帧。动画回调在**绘制之前**执行，每个回调之后都会清空微任务。
step-resize = ResizeObserver 在**渲染过程中**执行，晚于动画回调，早于绘制。
step-idle = **没有就绪的宏任务**，浏览器有空执行 `{ $job }`。
step-message = 每条消息都在**单独的宏任务**中送达，没有定时器那样的延迟。
step-scheduler = `{ $job }` 作为宏任务执行。调度的任务**先看优先级**，再看先后。
step-network = `{ $job }` 的**模拟**响应作为宏任务到达，真实的耗时并不确定。
step-event = 浏览器触发 `{ $job }`。**每个监听器**返回后调用栈都会清空，微任务便穿插其间。
step-event-node = Node 触发 `{ $job }`，它的监听器**依次同步执行**。
step-rejection-event = 微任务清空时仍有**未处理的拒绝**，若至今无人处理，就由这个宏任务报告。页面继续运行。
step-rejection-warn = 微任务清空时仍有**未处理的拒绝**，{ $runtime } 报告之后继续运行。
step-rejection-crash = 微任务清空时仍有**未处理的拒绝**，如果没有监听器接手，{ $runtime } 就会退出。

## Why now

because-first-print = Node 第一次输出时要加载流模块，这需要几毫秒。
because-at-least-one = Node 把它的延迟改成了最小值 1 ms。
because-clamp = 嵌套过深的定时器至少要等 4 ms。
because-busy = `{ $blocker }` 一直占着线程，而定时器无法打断它。
because-minimum = 延迟只是下限，回调仍然要排队。
because-timer-list = 两个定时器同在 { $delay } ms 的列表里。{ $runtime } 会**先执行完整个列表**，nextTick 和微任务只能继续等。
because-immediate-batch = { $runtime } 会**先执行完这一批 immediate**，nextTick 和微任务只能继续等。
because-after-each = 从 Node 11 起，**每个**定时器或 immediate 之后都会清空 nextTick 和微任务。
because-after-batch = **这一批回调执行完了**，{ $runtime } 才开始处理 nextTick 和微任务。
because-ticks-first = 这个队列先于等待中的微任务被清空。
because-ticks-wait = Node 一旦开始执行微任务，就会**先清空微任务队列**，再回头处理 nextTick。
because-ticks-done = nextTick 队列已清空，轮到**微任务**。
because-until-empty = 微任务按顺序执行，**直到队列清空**，新加入的也不例外。
because-stack-empty = **微任务**会在事件循环继续之前执行。
because-checkpoint = 调用栈已空，**微任务**会在下一个宏任务之前执行。

## Single events

event-wait-timer = `{ $job }` **还不在任何队列里**，由运行时保管，到 { $due } ms 才到期。
event-wait-await = `{ $job }` **挂起**了 async 函数，等待 Promise 敲定，调用方继续往下执行。
event-wait-promise = Promise **尚未敲定**，`{ $job }` 先登记在它上面，暂不入队。
event-wait-io = `{ $job }` 在 **JavaScript 线程之外**进行，回调等待它的结果。
event-wait-frame = `{ $job }` 等待**下一帧**。
event-wait = `{ $job }` 已登记，但**尚未就绪**。
event-queue = `{ $job }` 进入“**{ $queue }**”队列，要等调用栈清空才能执行。
event-queue-script = 脚本已加载，**准备执行**。
event-queue-timer = `{ $job }` **已到期**，进入队列排队。
event-queue-io = `{ $job }` **已完成**，它的回调入队。
event-queue-await = 即使值已就绪，`{ $job }` 也会**挂起**函数，剩下的部分作为微任务入队。
event-queue-settled = Promise **刚刚敲定**，`{ $job }` 进入微任务队列。
event-queue-already = Promise **已经敲定**，`{ $job }` 立刻进入微任务队列，但仍要排队。
event-queue-call-then = 用 **Promise 或 thenable** 去 resolve 时，不会立刻调用它的 `then`，而是另排一个微任务。
event-queue-wrap = { $runtime } 把 **await 的对象再包一层** Promise，因此多排了一个微任务。
event-print = `{ $job }` **输出**一行。输出是同步的，不经过队列。
event-report = { $runtime } 自己**报告**了一个错误或警告。
event-end = `{ $job }` 执行完毕，**调用栈已空**。
event-cancel = `{ $job }` 被**取消**，不会再执行。

## Where the lanes part

part-title = 从第 { $line } 行输出开始不同
part-title-again = { $runtime } 与 { $other } 从第 { $line } 行输出开始不同
part-likely = 最可能的原因（执行记录无法确证）：
part-drain-timers = { $runtime } 会先执行完延迟相同的**所有到期定时器**，再处理 nextTick 和微任务。浏览器和 Node 11+ 则在**每个**回调之后就清空这些队列。
part-drain-immediates = { $runtime } 会先执行完**所有已入队的 immediate**，再处理 nextTick 和微任务。Node 11+ 则在**每个**回调之后就清空这些队列。
part-await-wraps = 在 { $runtime } 中，`await` 会把 Promise 再包一层，要**多花几个微任务**，其他回调因此抢先。{ $other } 则直接等待这个 Promise。
part-resolve-copies = 用已敲定的 Promise 去 resolve 另一个时，{ $runtime } 会**直接复制它的状态**，{ $other } 则要**多花两个微任务**。
part-promise-steps = { $runtime } 在这里比 { $other } 多了**隐藏的 Promise 步骤**，另一个微任务因此抢先。
part-module-kind = { $runtime } 把它当作 **ES 模块**，模块代码本就在微任务中执行，所以 Promise 优先。{ $other } 把它当作 **CommonJS**，nextTick 优先。
part-absent-api = { $runtime } **没有** `{ $name }`，用到它就会抛出错误。
part-rejection = 有一个 Promise 被拒绝，却**没有被处理**。
part-policy-event = { $runtime } 在之后的宏任务里报告，然后继续运行。
part-policy-warn = { $runtime } 只发出警告，然后继续运行。
part-policy-crash = { $runtime } 把它当作未捕获的异常。
part-crash = 未捕获的错误使 { $runtime } 的**进程退出**，队列里剩下的回调不再执行，而 { $other } 还有后续输出。
part-throws = { $runtime } 在这里报告了**未捕获的错误或警告**，而 { $other } 没有。
part-error-report = 两者在同一个回调里遇到未捕获的错误，只是**报错的措辞不同**。
part-stopped = **Tickline 中止了运行**，{ $runtime } 的输出到此为止，原因见该栏的说明。
part-race = 这是**竞态**：取决于时机，{ $runtime } 在这里两种结果都可能出现。
part-at-least-one = { $runtime } 会把小于 1 ms 或超出范围的延迟**改成 1 ms**，定时器的先后因此改变。{ $other } 不会这样做。
part-clamp = 嵌套到这一层时，{ $runtime } 会让定时器**至少等 4 ms**，{ $other } 则不会。
part-never-runs = { $other } 在这里执行的回调，{ $runtime } **始终没有执行**：它被取消了，或者到结束时也没轮到。
part-rejection-jumps = 在 { $runtime } 中，拒绝一个还没有处理函数的 Promise 会让**微任务提前执行**，排到之后的 nextTick 前面。
part-throw-skips-drain = 异常被监听器接手后，{ $runtime } 会**直接执行下一个回调**，nextTick 和微任务只能继续等。
part-throw-ends-interval = 回调抛出异常后，{ $runtime } **不再重复这个定时器**，{ $other } 则会继续。
part-listeners = { $runtime } **依次同步执行**事件的监听器，{ $other } 则在每个监听器之后清空微任务。
part-port-starts = 端口一有监听器，{ $runtime } 就会**启动它**，{ $other } 则要等到 `start()` 或 `onmessage`。
part-port-order = { $runtime } 会**先清空一个端口**再处理下一个，{ $other } 则按发送的顺序送达消息。
part-reply-task = { $runtime } 在**单独的宏任务**中读取响应，{ $other } 只需要 nextTick 和微任务。
part-pending-phase = { $runtime } 在 **pending 阶段**完成这次 I/O，{ $other } 则在 poll 阶段。
part-timer-order = { $runtime } 和 { $other } 执行**两个定时器**的顺序相反。各个运行时的计时和排序方式不同。
part-task-order = 两个回调**来源不同**，{ $runtime } 和 { $other } 处理这些来源的先后不一样。
part-io-turns = 这次 I/O 在 { $runtime } 和 { $other } 中需要的**循环轮数不同**。
part-formatting = 这里的执行顺序相同，只是同一处输出的**引号或空白不同**。
part-number = 到这里执行顺序都相同，**只有数字不同**。如果它来自时钟，真实环境里每次运行也会不一样。
part-value = 到这里执行顺序都相同，只是同一处调用输出的**值或格式不同**。
part-unknown = { $runtime } 和 { $other } 在这里不同，但 **Tickline 无法确定是哪条规则**造成的。可以单步对比两者。
part-matching = { $runtime } 也可能输出与 { $other } 相同的顺序。
agree-title = 各环境的输出一致
agree-rest = 其余环境的输出一致
agree-so-far = 已执行的部分输出一致
agree-silent = 没有任何输出
agree-alone = 只有一个环境
agree-body = 它们按相同的顺序输出相同的内容。
agree-silent-body = 加上 `console.log` 就能比较执行顺序。
agree-alone-body = 再添加一个运行时就能对比。
agree-but-races = 但存在**竞态**：{ $runtimes } 还可能输出别的顺序。
agree-and = { $others } 和 { $last }
agree-comma = 、

## What an order needs

cause-usual = 这是通常的顺序。
cause-sentence = 条件是：{ $causes }。
cause-and = ，并且
cause-between-timer-calls = 第 { $after } 行和第 { $line } 行设置定时器之间过去了 { $ms } ms
cause-before-timer-call = 设置{ $line ->
    [0] {""}
   *[other] 第 { $line } 行的
}定时器之前过去了 { $ms } ms
cause-quick-start = 事件循环在同一毫秒内就进入了 timers 阶段
cause-slow-start = 第一次进入 timers 阶段之前过去了 { $ms } ms
cause-during-turn = 某一轮循环中过去了 { $ms } ms
cause-late-wake = 事件循环晚醒了 { $ms } ms
cause-slow-io = 请求{ at-line }完成得稍慢
cause-io-overtakes = 请求{ at-line }比更早发出的请求先完成
cause-frame-phase = 第一帧在 { $ms } ms 后到来
cause-idle-before-frame = 浏览器在第一帧之前就有了空闲
cause-first-print = Node 的第一次输出耗时 { $ms } ms
cause-task-before-load = 页面加载完成之前先执行了一个宏任务
cause-random = Math.random 给出了别的随机数
at-line = { $line ->
    [0] {""}
   *[other] （第 { $line } 行）
}

## Notes

note-absent-api = { $runtime } 没有 `{ $name }`{ at-line }，用到它会抛出错误，真实环境也是如此。
note-undeclared-module = 用到了 `{ $name }`{ at-line }，但没有引入。请加上 `const { $name } = require('{ $name }')`。
note-transpiled = { $runtime } 还不支持 `{ $name }`，这里按转译后的效果运行。
note-module-as-commonjs = { $runtime } 不支持 ES 模块，这里按 CommonJS 运行。
note-missing-file = 这里没有 `{ $name }`，所以调用{ at-line }和在真实的 Node 里一样以 `ENOENT` 失败。要创建这个文件，请加上注释 `// file: { $name } = 文件内容`。
note-simulated-network = `{ $name }` 在 { $ms } ms 后得到模拟的响应，不会发出真实请求。
note-missing-element = 页面上没有元素匹配 `{ $name }`。可以用 `// html: <p id="a"></p>` 这样的注释添加元素。
note-simulated-click = 模拟了用户对 `{ $name }` 的一次点击。
note-blocked = 代码{ at-line }阻塞了线程 { $ms } ms（虚拟时间）。
note-random = 这里的 `Math.random` 使用固定种子，列出的顺序只是抽样。
note-call-depth = 这个 `RangeError` 来自 Tickline 的调用深度上限（至少 { $depth } 层），真实环境可以更深。

## How a run ends

end-finished = **结束。**没有可执行的回调了。
end-exited = **结束。**进程已退出。
end-survived = **结束。**出现过未捕获的错误，但页面不会因此停止。
end-failed = **结束。**进程以非零退出码退出。
end-crashed = 未捕获的错误使**进程退出**，队列里剩下的回调不再执行。
end-unsupported = **已中止：**`{ $name }`{ at-line }是真实存在的 API，但 Tickline 没有模拟它。
end-fuel = **已中止：**代码{ at-line }计算得太久。如果它永不结束，其他回调就永远无法执行。
end-starved = **已中止：**代码{ at-line }不停地添加 nextTick 或微任务，事件循环被“饿死”，定时器、I/O 和渲染都轮不到。
end-endless = **已中止：**代码{ at-line }不断产生新的回调，这里只显示已执行的部分。
end-listening = **仍在等待：**服务器或套接字{ at-line }没有关闭，真实的 Node 不会退出。Tickline 之外的请求到不了这里，所以不会再有回调执行。
end-memory = **已中止：**代码{ at-line }占用的内存超过了 Tickline 的上限 { $size } MiB。
end-output = **已中止：**代码{ at-line }的输出超过了 Tickline 的上限（最多 { $size } MiB）。

## Refusals

problem-too-large = 代码超过了 { $detail } KiB 的上限。
problem-too-deep = 代码的嵌套超过了 { $detail } 层。
problem-syntax = 语法错误：{ $detail }
problem-curly-quote = `{ $detail }` 是中文引号（弯引号），JavaScript 需要英文直引号。
problem-full-width = `{ $detail }` 是全角标点，JavaScript 需要半角标点。
problem-typescript = 这看起来是 TypeScript。Tickline 只运行 JavaScript，请去掉类型标注。
problem-jsx = 这看起来是 JSX。Tickline 只运行纯 JavaScript。
problem-elision = `...` 表示省略的代码，请补全或删除。
problem-no-script = 这段文本里没有脚本。
problem-several-blocks = 这里有多个代码块，请只保留要运行的那一个。
link-not-a-link = 这个地址里没有 Tickline 代码。
link-cut = 这个链接**不完整**，请复制完整的链接后重试。
link-damaged = 这个链接**已损坏**，其中一部分被改动过，请重新获取。
link-newer = 这个链接来自**更新版本的 Tickline**，请刷新页面，或用最新版本打开。
link-too-large = 链接最多容纳 { $size } KiB 代码，这段代码超出了上限。
