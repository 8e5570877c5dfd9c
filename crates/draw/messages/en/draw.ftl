## A lane

lane-browser = Browser
lane-the-browser = the browser
orders-count = { $count ->
    [one] 1 order
   *[other] { $count } orders
}
orders-at-least = { $count }+ orders
orders-usual = usual
orders-race = race
orders-race-number = race { $number }
phase-task = task
phase-microtasks = microtasks
phase-render = render
phase-idle = idle
phase-timers = timers
phase-pending = pending
phase-prepare = idle
phase-poll = poll
phase-check = check
phase-close = close
queue-stack = Call stack
queue-script = Script
queue-ticks = nextTick
queue-microtasks = Microtasks
queue-tasks = Tasks
queue-frames = Frame
queue-idle = Idle
queue-timers = Timers due
queue-pending = Pending
queue-poll = I/O ready
queue-immediates = Immediates
queue-close = Closing
queue-waiting = Waiting

## The timeline

column-script = script
column-ticks = tick
column-microtasks = micro
column-tasks = tasks
column-frames = frame
column-idle = idle
column-timers = timers
column-pending = pend.
column-poll = poll
column-immediates = check
column-close = close
column-output = callback and its output
job-script = main script
job-hidden-step = { $name } (hidden) · line { $line }
job-at-line = { $name } · line { $line }
row-finished = done
row-crashed = crashed
row-stopped = stopped by Tickline

## What runs

step-not-started = Nothing has run yet. The call stack and every queue are empty.
step-script-task = The script is **itself a task**. It runs to its end before any callback that it queues.
step-script-node = The main script runs to its end **before the event loop starts**.
step-script-module = An ES module's body runs **among the microtasks**, so its promises go ahead of its ticks.
step-timer-task = The { $delay } ms delay is over, so `{ $job }` runs as a **task**.
step-timer-node = The { $delay } ms delay is over, so the **timers phase** runs `{ $job }`.
step-timer-late = `{ $job }` was due at { $due } ms but runs **late**, at { $now } ms.
step-immediate = The **check phase**, which follows poll, runs `{ $job }`.
step-tick = `{ $job }` runs from Node's own **nextTick queue**.
step-microtask = `{ $job }` runs.
step-reaction = `{ $job }` runs, as its promise has settled.
step-await = The async function resumes after `{ $job }`.
step-pass-through = There is no handler here for this outcome, so it is **passed down the chain**. That still costs a microtask.
step-call-then = **Extra step 1 of 2.** Resolving with a promise or thenable, as by returning one from `then`, takes a microtask just to call its `then`.
step-wrap-await = **An extra step.** { $runtime } wraps what is awaited in a new promise, and spends this microtask calling its `then`.
step-adopt = **Extra step 2 of 2.** The outer promise takes the inner one's result. Only now can its own callbacks be queued.
step-combinator = `{ $job }` takes the outcome of **one of its inputs**. Each input costs a microtask.
step-promise = A **hidden promise step**, such as async generators, `for await` and `finally` take. It holds a place in the queue like any microtask.
step-mutation = DOM changes reach their observers together, in **one microtask** that the first change queued.
step-io = `{ $job }` is ready, so the **poll phase** runs its callback.
step-pending = The **pending phase** runs `{ $job }`, an I/O callback that libuv put off.
step-close = The **close phase** runs `{ $job }`. The handle that was closed last goes first.
step-frame = A frame is due. Its animation callbacks run **just before the paint**, with microtasks after each.
step-resize = Resize observers run **during rendering**, after the animation callbacks and before the paint.
step-idle = **No task is ready**, so the browser has time for `{ $job }`.
step-message = Each message is delivered in **a task of its own**, with no timer delay.
step-scheduler = `{ $job }` runs as a task. Scheduled tasks go **by priority**, then in order.
step-network = The **simulated** reply for `{ $job }` arrives as a task. A real one could take any time.
step-event = The browser fires `{ $job }`. The stack empties after **each listener**, so microtasks run in between.
step-event-node = Node fires `{ $job }`, and its listeners run **one after another**.
step-rejection-event = The microtasks ended with a rejection **unhandled**, so this task reports it if it still is. The page carries on.
step-rejection-warn = The microtasks ended with a rejection **unhandled**. { $runtime } reports it and carries on.
step-rejection-crash = The microtasks ended with a rejection **unhandled**. Unless a listener takes it, { $runtime } exits.

## Why now

because-first-print = Node's first print loads its streams, which takes a few milliseconds.
because-at-least-one = Node turned its delay into 1 ms, the least it allows.
because-clamp = Deeply nested timers wait at least 4 ms.
because-busy = `{ $blocker }` kept the thread busy, and a timer cannot interrupt.
because-minimum = A delay is only a minimum: the callback must still wait for its turn.
because-timer-list = Both timers are in the same { $delay } ms list. { $runtime } **finishes the list** first, so ticks and microtasks keep waiting.
because-immediate-batch = { $runtime } **finishes all the immediates** first, so ticks and microtasks keep waiting.
because-after-each = Since Node 11, ticks and microtasks run after **each** timer or immediate.
because-after-batch = { $runtime } gets to ticks and microtasks only now that **the batch is over**.
because-ticks-first = It is emptied before the microtasks that are waiting.
because-ticks-wait = Once on the microtasks, Node **empties their queue** before it returns to ticks.
because-ticks-done = The ticks are done, so it is the **microtasks'** turn.
because-until-empty = Microtasks run in order **until none is left**, new ones included.
because-stack-empty = **Microtasks** run before the loop moves on.
because-checkpoint = The call stack is empty, so **microtasks** run before the next task.

## Single events

event-wait-timer = `{ $job }` is in **no queue yet**. The runtime keeps it aside until it is due, at { $due } ms.
event-wait-await = `{ $job }` **suspends** the async function until the promise settles. Its caller carries on.
event-wait-promise = The promise is **still pending**, so `{ $job }` is kept on it and joins no queue yet.
event-wait-io = `{ $job }` starts **outside the JavaScript thread**. Its callback waits for the result.
event-wait-frame = `{ $job }` waits for **the next frame**.
event-wait = `{ $job }` is registered, but is **not ready** to run.
event-queue = `{ $job }` joins the **{ $queue }** queue. It cannot run until the call stack is empty.
event-queue-script = The script is loaded and **ready to run**.
event-queue-timer = `{ $job }` is **due**, so it joins the queue and waits for its turn.
event-queue-io = `{ $job }` has **finished**, so its callback is queued.
event-queue-await = `{ $job }` **suspends** the function even though the value is ready. The rest of it is queued as a microtask.
event-queue-settled = Its promise **has just settled**, so `{ $job }` joins the microtasks.
event-queue-already = The promise is **already settled**, so `{ $job }` joins the microtasks at once. It still has to wait its turn.
event-queue-call-then = A promise is resolved **with a promise or thenable**. Its `then` is not called now, but in a new microtask.
event-queue-wrap = { $runtime } **wraps what is awaited** in a new promise, which queues an extra microtask.
event-print = `{ $job }` **prints** a line. That happens at once, with no queue.
event-report = { $runtime } itself **reports** an error or a warning.
event-end = `{ $job }` is done, and the **call stack is empty**.
event-cancel = `{ $job }` is **cancelled** and will not run.

## Where the lanes part

part-title = They part at output line { $line }
part-title-again = { $runtime } and { $other } part at output line { $line }
part-likely = The likeliest reason, though the traces do not prove it:
part-drain-timers = { $runtime } runs **every due timer** of the same delay before it looks at ticks and microtasks. Browsers and Node 11+ empty those queues after **each** callback.
part-drain-immediates = { $runtime } runs **every queued immediate** before it looks at ticks and microtasks. Node 11+ empties those queues after **each** one.
part-await-wraps = In { $runtime }, `await` wraps a promise in another one, which costs **extra microtasks**, so other callbacks slip ahead. { $other } waits on the promise directly.
part-resolve-copies = When a promise is resolved with a settled one, { $runtime } **copies its state at once**. { $other } spends **two more microtasks** on it.
part-promise-steps = { $runtime } takes **hidden promise steps** here that { $other } skips, so another microtask slips ahead.
part-module-kind = { $runtime } runs this as an **ES module**, whose body is already among the microtasks, so promises go first. { $other } runs it as **CommonJS**, where ticks go first.
part-absent-api = { $runtime } **does not have** `{ $name }`, so using it throws.
part-rejection = A promise is rejected and **nothing handles it**.
part-policy-event = { $runtime } reports it in a later task and carries on.
part-policy-warn = { $runtime } warns and carries on.
part-policy-crash = { $runtime } treats it as an uncaught exception.
part-crash = An uncaught error **ends the process** in { $runtime }, and what was still queued never runs. { $other } prints more.
part-throws = Here { $runtime } reports **an uncaught error or a warning**, and { $other } does not.
part-error-report = Both hit an uncaught error in the same callback. Each **reports it in its own words**.
part-stopped = **Tickline stopped** the run in { $runtime }, so its output ends here. That lane says why.
part-race = This is **a race**: { $runtime } can go either way here, depending on timing.
part-at-least-one = { $runtime } turns a delay under 1 ms, or out of range, **into 1 ms**, which changes which timer is first. { $other } does not.
part-clamp = At this depth, { $runtime } makes a nested timer **wait at least 4 ms**, and { $other } does not.
part-never-runs = { $other } runs a callback here that { $runtime } **never runs**: there it is cancelled, or left behind at the end.
part-rejection-jumps = In { $runtime }, rejecting a promise that has no handler yet **runs the microtasks early**, ahead of later ticks.
part-throw-skips-drain = After an exception that a listener takes, { $runtime } **goes on to the next callback**, and ticks and microtasks wait.
part-throw-ends-interval = { $runtime } **does not repeat an interval** whose callback has thrown. { $other } does.
part-listeners = { $runtime } runs an event's listeners **one after another**. { $other } runs microtasks after each.
part-port-starts = { $runtime } **starts a port** once it has a listener. { $other } waits for `start()` or `onmessage`.
part-port-order = { $runtime } **empties one port** before the next. { $other } delivers messages in the order they were posted.
part-reply-task = { $runtime } reads the reply in **a task of its own**. { $other } needs only ticks and microtasks.
part-pending-phase = { $runtime } completes this I/O in the **pending phase**, and { $other } in the poll phase.
part-timer-order = { $runtime } and { $other } run **two timers** in opposite orders. Each runtime has its own way to time and sort them.
part-task-order = Two callbacks come from **different sources**, and { $runtime } and { $other } serve those in different orders.
part-io-turns = The I/O takes a **different number of loop turns** in { $runtime } and { $other }.
part-formatting = The order is the same here. The same call prints with **different quotes or spacing**.
part-number = The order is the same so far, and **only a number differs**. If it is read from the clock, it varies between real runs too.
part-value = The order is the same so far. The same call prints **a different value**, or formats it differently.
part-unknown = { $runtime } and { $other } differ here for **no rule that Tickline can name**. Step through both to see what each does.
part-matching = { $runtime } can also print the same order as { $other }.
agree-title = All lanes agree
agree-rest = The other lanes agree
agree-so-far = The lanes agree as far as they ran
agree-silent = Nothing is printed
agree-alone = One lane
agree-body = They print the same lines in the same order.
agree-silent-body = Add a `console.log` to compare the orders.
agree-alone-body = Add another runtime to compare with it.
agree-but-races = But there is **a race**: { $runtimes } can print another order too.
agree-and = { $others } and { $last }
agree-comma = {", "}

## What an order needs

cause-usual = That is the usual order.
cause-sentence = It happens when { $causes }.
cause-and = {", and "}
cause-between-timer-calls = { $ms } ms passes between the timer calls on lines { $after } and { $line }
cause-before-timer-call = { $ms } ms passes just before { $line ->
    [0] a timer
   *[other] the timer on line { $line }
} is set
cause-quick-start = the loop reaches its timers phase within the same millisecond
cause-slow-start = { $ms } ms pass before the first timers phase
cause-during-turn = { $ms } ms passes during a turn of the loop
cause-late-wake = the loop wakes { $ms } ms late
cause-slow-io = the request{ at-line } takes a little longer
cause-io-overtakes = the request{ at-line } finishes ahead of an earlier one
cause-frame-phase = the first frame comes after { $ms } ms
cause-idle-before-frame = the browser falls idle before its first frame
cause-first-print = Node's first print takes { $ms } ms
cause-task-before-load = a task runs before the page has finished loading
cause-random = Math.random gives other numbers
at-line = { $line ->
    [0] {""}
   *[other] {" "}on line { $line }
}

## Notes

note-absent-api = { $runtime } has no `{ $name }`, so using it{ at-line } throws, just as it really would.
note-undeclared-module = `{ $name }` is used{ at-line } but never loaded. Add `const { $name } = require('{ $name }')`.
note-transpiled = { $runtime } is too old for `{ $name }`, so it ran as if transpiled.
note-module-as-commonjs = { $runtime } has no ES modules, so the snippet ran as CommonJS.
note-missing-file = `{ $name }` does not exist here, so the call{ at-line } fails with `ENOENT`, as it does in real Node. To make the file, add the comment `// file: { $name } = some text`.
note-simulated-network = `{ $name }` gets a simulated reply after { $ms } ms. No real request is sent.
note-missing-element = Nothing on the page matches `{ $name }`. Add the element with a comment such as `// html: <p id="a"></p>`.
note-simulated-click = A user's click on `{ $name }` is simulated.
note-blocked = The code{ at-line } blocks the thread for { $ms } ms of virtual time.
note-random = `Math.random` is seeded here, so these orders are only samples.
note-call-depth = The `RangeError` comes from Tickline's call depth limit (at least { $depth }). Real runtimes go deeper.

## How a run ends

end-finished = **Done.** Nothing is left to run.
end-exited = **Done.** The process has exited.
end-survived = **Done.** An error went uncaught, but a page carries on after one.
end-failed = **Done.** The process exited with a failure code.
end-crashed = An uncaught error **ended the process**. What was still queued never ran.
end-unsupported = **Stopped:** `{ $name }`{ at-line } is a real API that Tickline does not model.
end-fuel = **Stopped:** the code{ at-line } computes for too long. If it never ends, no other callback ever runs.
end-starved = **Stopped:** the code{ at-line } keeps queuing ticks or microtasks. That starves the loop: no timer, I/O or paint gets a turn.
end-endless = **Stopped:** the code{ at-line } keeps new callbacks coming. This is the run so far.
end-listening = **Still waiting:** the server or socket{ at-line } stays open, so real Node would not exit. Nothing can reach it from outside Tickline, so nothing more happens.
end-memory = **Stopped:** the code{ at-line } needs more than Tickline's { $size } MiB of memory.
end-output = **Stopped:** the code{ at-line } prints more than Tickline keeps (at most { $size } MiB).

## Refusals

problem-too-large = The snippet is larger than the limit of { $detail } KiB.
problem-too-deep = The code is nested more than { $detail } levels deep.
problem-syntax = Syntax error: { $detail }
problem-curly-quote = `{ $detail }` is a curly quote, as word processors type. JavaScript needs a straight one.
problem-full-width = `{ $detail }` is full-width punctuation. JavaScript needs the ASCII form.
problem-typescript = This looks like TypeScript. Tickline runs JavaScript, so remove the types.
problem-jsx = This looks like JSX. Tickline runs plain JavaScript.
problem-elision = `...` stands for code that was left out. Fill it in or remove it.
problem-no-script = There is no script in this text.
problem-several-blocks = There are several code blocks here. Keep the one to run.
link-not-a-link = This address holds no Tickline snippet.
link-cut = This link is **cut short**. Copy the whole of it and try again.
link-damaged = This link is **damaged**: part of it has been changed. Ask for it again.
link-newer = This link comes from a **newer Tickline**. Reload the page, or open it on an up-to-date one.
link-too-large = A link can hold at most { $size } KiB of code, and this is more.
