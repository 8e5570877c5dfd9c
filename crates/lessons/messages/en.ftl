# A lesson's message is its title, and its `-text` message is two or three sentences. Backticks mark code.

group-basics = Basics
group-node-11 = What changed in Node
group-promises = Promises and interview puzzles
group-node = Node's phases
group-browser = In the browser
group-myths = Myths

## Basics

call-stack = One thread, one call stack
call-stack-text = JavaScript runs on one thread, and each synchronous call sits on the call stack until it returns. An asynchronous callback starts only when that stack is empty, so the timer prints last although it was set first.
microtasks-first = Tasks and microtasks
microtasks-first-text = The script is itself the first task (also called a macrotask). When it ends, every queued microtask runs before the next task can start, so a promise callback beats a timer with no delay.
timers-wait = Where a timer waits
timers-wait-text = A timer is in no task queue until it is due: the runtime keeps it aside, with its deadline. So timers run by deadline, whatever their order in the code, and an interval goes back to waiting after each run.
blocking = Blocking code makes timers late
blocking-text = A delay is the earliest that a callback may run. This timer is due after 100 ms, but nothing can interrupt the loop that holds the stack for 300 ms. In a browser, painting and clicks wait too.
starvation = Microtasks can starve the loop
starvation-text = The microtask queue is run until it is empty, including what is added on the way. A microtask that always queues another keeps the timer from ever running, and freezes the page. Tickline cuts the run short; a real runtime would never finish.

## What changed in Node

timers-and-promises = Two timers, two promises
timers-and-promises-text = A browser runs microtasks after each timer, and so does Node from version 11. Node 10 first runs every due timer of the same delay, so both promises usually come last. If the millisecond changes between the two `setTimeout` calls, it can print the browser's order too.
immediates-and-ticks = Ticks between immediates
immediates-and-ticks-text = The change in Node 11 also covers `setImmediate` and `process.nextTick`. Node 10 runs the whole batch of immediates before any tick; later versions stop for ticks and microtasks after each one.
await-steps = How many steps does await take?
await-steps-text = Today, awaiting a settled promise takes one microtask. Node 10 and 11 wrap it in a new promise first, which makes three. That is why old and new answers to the same interview question disagree, and it has nothing to do with the Node 11 timer change.

## Promises and interview puzzles

chains-take-turns = Promise chains take turns
chains-take-turns-text = The function given to `new Promise` runs at once. Each link of a chain is queued only when the link before it settles, so two chains advance in turns. A `then` that a rejection skips still takes its turn, to hand the error on to `catch`.
returned-promise = Returning a promise costs two steps
returned-promise-text = When a `then` callback returns a promise, one hidden microtask subscribes to it and a second copies its result. The next link therefore runs two steps later than it would after a plain value. Node 8 took a shortcut and has neither step.
interview = The classic interview question
interview-text = Sort the lines in three passes. First comes everything synchronous, which includes the promise executor and an async function up to its first `await`. Then come the microtasks in the order they were queued, and last the timers.
loop-variable = Timers in a loop: var and let
loop-variable-text = No timer runs until both loops have finished. The `var` callbacks share one variable, which is 2 by then, while `let` gives each round a variable of its own.
unhandled-rejection = A rejection that nobody handles
unhandled-rejection-text = A rejection counts as unhandled only after the microtasks have had their chance to catch it. A browser then reports it and carries on, and Node 10 prints a warning. From Node 15 the process exits, so the timer never runs.

## Node's phases

phases = A turn of Node's loop
phases-text = Node's loop comes from libuv and visits six phases in order: timers, pending callbacks, idle and prepare, poll, check, close callbacks. File results arrive in poll, where the loop also sleeps when it has nothing to do, and `setImmediate` runs in check. Idle and prepare are internal and run none of your code.
tick-queue = nextTick has its own queue
tick-queue-text = `process.nextTick` belongs to no phase, and is not in the microtask queue either. After the script, Node empties the tick queue, new ticks included, and only then runs promise callbacks. The loop moves on when both are empty.
race-from-main = setTimeout against setImmediate
race-from-main-text = Node turns a delay of 0 into 1 ms. If that millisecond has passed when the loop first looks at its timers, the timeout wins; if not, the immediate does. Both orders really happen, so rely on neither.
race-from-io = Inside I/O, the immediate wins
race-from-io-text = An I/O callback runs in the poll phase, and check comes straight after poll. So the immediate always runs before the timeout, which waits for the next timers phase. The tick beats both, as soon as the callback returns.
race-from-timer = Inside a timer, the immediate wins
race-from-timer-text = This callback runs in the timers phase, so the loop reaches check before it looks at timers again. The new timeout is not due for another millisecond and waits for the next turn. Only old Node, after a stall, could still squeeze it into the same phase.
race-from-immediate = Inside an immediate, they race again
race-from-immediate-text = An immediate queued during check waits for the next turn's check, and a timers phase comes before that. Usually less than 1 ms has passed by then and the immediate wins, but the timeout can.
pending-phase = The pending phase
pending-phase-text = Pending callbacks are I/O results that libuv already had, but put off rather than call back in the middle of your code. In today's Node, the callback of `socket.end` is one. Node 10 prints the same lines, but delivers it in poll.
close-phase = The close phase
close-phase-text = A destroyed socket emits `close` in the last phase of the turn. So it comes after the immediate, although `destroy` was called first.
loop-exit = When does Node exit?
loop-exit-text = After each turn, Node checks whether any timer, request or socket still keeps it alive. It sleeps in poll until the first timer is due. `unref` takes the second timer out of that count, so the process exits without it.

## In the browser

rendering = Rendering and requestAnimationFrame
rendering-text = A browser paints between tasks, about every 16 ms, and runs frame callbacks just before it does. A frame callback that asks for another gets the next frame, while its microtasks run at once. That is how an animation advances one step per paint.
mutation-observer = MutationObserver is a microtask
mutation-observer-text = The first DOM change queues one microtask for the observers, and later changes join it. So the observer sees both changes at once, ahead of a microtask that was queued between them, and well ahead of the timer.
clicks = A real click against el.click()
clicks-text = `go.click()` calls the listeners while the script is still on the stack, so their microtasks wait until it ends. When a user clicks, the stack empties after each listener and microtasks run in between. The `// click:` comment plays the user.
messages-and-requests = Messages and responses are tasks
messages-and-requests-text = `postMessage` delivers its message in a later task, after the script's microtasks. A request is handled away from the main thread, and its promise settles only in the task that brings the response. Tickline makes up that response: nothing reaches the network.

## Myths

myth-default-delay = “The default delay is 4 ms”
myth-default-delay-text = A missing delay is 0 in a browser, so here it overtakes a 1 ms timer; 4 ms is only the minimum for deeply nested timers. Node raises 0 to 1 ms, so there the two run in the order they were set.
myth-async-is-microtask = “An async function is a microtask”
myth-async-is-microtask-text = An async function starts at once, on its caller's stack, like any other. Only the part after an `await` becomes a microtask.
myth-tick-first = “nextTick runs at once, before any promise”
myth-tick-first-text = A tick never interrupts running code, and here it does not even come first. Once Node has started on the microtask queue it empties it, so a tick queued from a promise callback waits for the other promises.
myth-tick-in-module = “At the top level, nextTick always wins”
myth-tick-in-module-text = That holds in CommonJS. An ES module's body runs inside a microtask, so its promise callbacks come before its ticks. Node 10 has no ES modules, and shows the CommonJS order.
myth-once-per-phase = “Old Node runs microtasks once per phase”
myth-once-per-phase-text = Node 10 keeps one list of timers for each delay, and runs microtasks after each list. Both timers here are overdue in the same timers phase, yet a promise runs between them, just as in Node 26.
myth-poll-skips-check = “Poll can skip check and go back to timers”
myth-poll-skips-check-text = Check always follows poll, though often with nothing to run. This timer is long overdue when the I/O callback returns, and the immediate still goes first.
myth-server-close = “Every close event is in the close phase”
myth-server-close-text = A server with no connections reports `close` through the tick queue. It therefore beats the immediate, which a callback in the close phase could not do here.
myth-one-task-queue = “There is one macrotask queue”
myth-one-task-queue-text = A browser has many task queues and chooses among them; first in, first out holds only within each. With `scheduler.postTask` you pick the priority, and these three tasks run in the reverse of the order they were posted.
myth-frame-is-task = “Each frame callback is a macrotask”
myth-frame-is-task-text = One rendering step runs all the frame callbacks, so no other task can come between them. Microtasks can: they run whenever a callback leaves the stack empty, and not only when a task ends.
myth-node-apis = “Browsers have setImmediate and nextTick”
myth-node-apis-text = Lists of macrotasks and microtasks often mix the two worlds. `setImmediate` and `process` are Node's alone, and using either in a browser throws a `ReferenceError`.
