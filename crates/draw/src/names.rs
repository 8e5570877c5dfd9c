//! What runtimes, queues, callbacks and orders are called.

use crate::Words;
use crate::typeset::{shorten, visible};
use tickline_trace::{JobId, JobKind, Playback, Queue, Runtime};

/// "Chromium", "Node 10": the same in every language.
pub fn runtime(runtime: Runtime) -> String {
    match runtime.node_version() {
        Some(version) => format!("Node {version}"),
        None if runtime == Runtime::Firefox => "Firefox".into(),
        None => "Chromium".into(),
    }
}

/// A lane's heading. Chromium is "Browser", as it stands for browsers by default.
pub fn lane(words: &Words, of: Runtime) -> String {
    if of == Runtime::Chromium { words.plain("lane-browser") } else { runtime(of) }
}

/// The same inside a sentence: "the browser", "Node 10".
pub(crate) fn in_sentence(words: &Words, of: Runtime) -> String {
    if of == Runtime::Chromium { words.plain("lane-the-browser") } else { runtime(of) }
}

/// For the badges that mark each lane's place in the editor: "B", "F", "10".
pub fn badge(runtime: Runtime) -> &'static str {
    match runtime {
        Runtime::Chromium => "B",
        Runtime::Firefox => "F",
        _ => &runtime.id()["node".len()..],
    }
}

/// "1 order", "2 orders", or "2+ orders" when more may exist.
pub fn order_count(words: &Words, count: usize, complete: bool) -> String {
    words.format(if complete { "orders-count" } else { "orders-at-least" }, &[("count", &count)])
}

/// "usual", then "race", or "race 1", "race 2" when there are several.
pub fn order(words: &Words, index: usize, count: usize) -> String {
    let id = match (index, count) {
        (0, _) => "orders-usual",
        (_, 2) => "orders-race",
        _ => "orders-race-number",
    };
    words.format(id, &[("number", &index)])
}

/// Whole milliseconds, as the runtimes' timers count them.
pub(crate) fn whole(ms: f64) -> u64 {
    ms as u64
}

/// "12 ms".
pub fn time(ms: f64) -> String {
    format!("{} ms", whole(ms))
}

/// The class that gives a queue's chips and nodes their colours, as `--tl-tone`, `--tl-tone-soft` and `--tl-tone-ink`.
pub fn tone(queue: Queue) -> &'static str {
    match queue {
        Queue::Script => "tl-script",
        Queue::Ticks => "tl-tick",
        Queue::Microtasks => "tl-micro",
        Queue::Tasks | Queue::Timers => "tl-task",
        Queue::Frames | Queue::Immediates => "tl-check",
        Queue::Idle | Queue::Pending | Queue::Poll | Queue::Close => "tl-io",
    }
}

/// The ids of a queue's full name, and of its column's heading.
pub(crate) fn queue_messages(queue: Queue) -> (&'static str, &'static str) {
    match queue {
        Queue::Script => ("queue-script", "column-script"),
        Queue::Ticks => ("queue-ticks", "column-ticks"),
        Queue::Microtasks => ("queue-microtasks", "column-microtasks"),
        Queue::Tasks => ("queue-tasks", "column-tasks"),
        Queue::Frames => ("queue-frames", "column-frames"),
        Queue::Idle => ("queue-idle", "column-idle"),
        Queue::Timers => ("queue-timers", "column-timers"),
        Queue::Pending => ("queue-pending", "column-pending"),
        Queue::Poll => ("queue-poll", "column-poll"),
        Queue::Immediates => ("queue-immediates", "column-immediates"),
        Queue::Close => ("queue-close", "column-close"),
    }
}

/// The word that a programmer would use for a job, in any language.
fn word(lane: &Playback, job: JobId) -> String {
    let word = match lane.job(job).kind {
        JobKind::Script => "script",
        JobKind::Timeout => "timeout",
        JobKind::Interval => "interval",
        JobKind::Immediate => "immediate",
        JobKind::Tick => "nextTick",
        JobKind::Microtask => "microtask",
        JobKind::Then => "then",
        JobKind::Catch => "catch",
        JobKind::Finally => "finally",
        JobKind::PassThrough => "pass",
        JobKind::Await => "await",
        JobKind::CallThen => "unwrap",
        JobKind::Adopt => "adopt",
        JobKind::Combinator | JobKind::PromiseStep => "promise",
        JobKind::Mutation => "mutation",
        JobKind::Io => "I/O",
        JobKind::Close => "close",
        JobKind::Frame => "rAF",
        JobKind::Resize => "resize",
        JobKind::Idle => "idle",
        JobKind::Message => "message",
        JobKind::Scheduler => "postTask",
        JobKind::Network => "fetch",
        JobKind::Event => "event",
        JobKind::Rejection => "rejection",
    };
    visible(&shorten(lane.name_of(job).unwrap_or(word), 24))
}

/// The line that asked for a job. A script has none worth naming.
pub fn line(lane: &Playback, job: JobId) -> Option<u32> {
    Some(lane.job(job)).filter(|job| job.kind != JobKind::Script)?.site.map(|site| site.line)
}

/// "timeout:8".
pub fn chip(lane: &Playback, job: JobId) -> String {
    line(lane, job).map_or_else(|| word(lane, job), |line| format!("{}:{line}", word(lane, job)))
}

/// "timeout · line 8".
pub fn callback(words: &Words, lane: &Playback, job: JobId) -> String {
    match line(lane, job) {
        Some(line) => {
            let id = if lane.job(job).kind.is_hidden_step() { "job-hidden-step" } else { "job-at-line" };
            words.format(id, &[("name", &word(lane, job)), ("line", &line)])
        }
        None if lane.job(job).kind == JobKind::Script => words.plain("job-script"),
        None => word(lane, job),
    }
}
