//! The standards and manuals that the sentences link to.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The link's text, the same in every language: "HTML", "Node.js".
    pub title: &'static str,
    pub url: &'static str,
}

const fn link(title: &'static str, url: &'static str) -> Reference {
    Reference { title, url }
}

pub const EVENT_LOOP: Reference =
    link("HTML", "https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model");
pub const CHECKPOINT: Reference =
    link("HTML", "https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint");
pub const RENDERING: Reference =
    link("HTML", "https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering");
pub const REJECTION_EVENT: Reference =
    link("HTML", "https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections");
pub const BROWSER_TIMERS: Reference =
    link("HTML", "https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps");
pub const MESSAGES: Reference = link("HTML", "https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports");
pub const MUTATION: Reference = link("DOM", "https://dom.spec.whatwg.org/#mutation-observers");
pub const IDLE: Reference = link("W3C", "https://w3c.github.io/requestidlecallback/");
pub const SCHEDULER: Reference = link("WICG", "https://wicg.github.io/scheduling-apis/");
pub const CONSOLE: Reference = link("Console", "https://console.spec.whatwg.org/#printer");
pub const THEN: Reference = link("ECMAScript", "https://tc39.es/ecma262/#sec-performpromisethen");
pub const REACTION: Reference = link("ECMAScript", "https://tc39.es/ecma262/#sec-newpromisereactionjob");
pub const THENABLE: Reference = link("ECMAScript", "https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob");
pub const AWAIT: Reference = link("ECMAScript", "https://tc39.es/ecma262/#await");
pub const COMBINATOR: Reference = link("ECMAScript", "https://tc39.es/ecma262/#sec-promise.all");
pub const OLD_AWAIT: Reference = link("V8", "https://v8.dev/blog/fast-async");
pub const NODE_LOOP: Reference =
    link("Node.js", "https://nodejs.org/en/learn/asynchronous-work/event-loop-timers-and-nexttick");
pub const NODE_TIMERS: Reference = link("Node.js", "https://nodejs.org/api/timers.html#settimeoutcallback-delay-args");
pub const IMMEDIATE: Reference = link("Node.js", "https://nodejs.org/api/timers.html#setimmediatecallback-args");
pub const NEXT_TICK: Reference = link("Node.js", "https://nodejs.org/api/process.html#processnexttickcallback-args");
pub const TICKS_AND_MICROTASKS: Reference =
    link("Node.js", "https://nodejs.org/api/process.html#when-to-use-queuemicrotask-vs-processnexttick");
pub const NODE_REJECTION: Reference = link("Node.js", "https://nodejs.org/api/process.html#event-unhandledrejection");
pub const UNCAUGHT: Reference = link("Node.js", "https://nodejs.org/api/process.html#event-uncaughtexception");
pub const PROCESS_EVENTS: Reference = link("Node.js", "https://nodejs.org/api/process.html#process-events");
pub const NODE_11: Reference = link("Node.js", "https://github.com/nodejs/node/pull/22842");
