//! One callback's life: made, queued, run.

use crate::Span;
use serde::{Deserialize, Serialize};

/// An index into [`Trace::jobs`](crate::Trace::jobs).
pub type JobId = u32;
/// An index into [`Trace::events`](crate::Trace::events).
pub type EventId = u32;

/// One run of one callback. Each repeat of an interval is a job of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub kind: JobKind,
    /// The queue that it joins when it is ready.
    pub queue: Queue,
    /// The API or event behind a general kind, such as `readFile` or `click`: an index into `Trace::names`.
    pub name: Option<u32>,
    /// The call or `await` that asked for it.
    pub site: Option<Span>,
    /// The job that was running when it was asked for.
    pub created_by: Option<JobId>,
    /// The job that was running when it joined its queue; `None` when the loop put it there.
    pub queued_by: Option<JobId>,
    pub timer: Option<TimerInfo>,
    /// Its first event: `Wait`, or `Enqueue` if it was ready at once.
    pub created: EventId,
    pub queued: Option<EventId>,
    /// Its `Start` or `Cancel` event. `None` for a job that is left over at the end.
    pub left: Option<EventId>,
    /// Its `End` event. `None` for a job that never started, or that ended the run.
    pub ended: Option<EventId>,
}

impl Job {
    /// The job that made this one ready or, where the loop did that, the one that asked for it.
    pub fn trigger(&self) -> Option<JobId> {
        self.queued_by.or(self.created_by)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimerInfo {
    /// The delay after the runtime's rounding and clamping.
    pub delay_ms: f64,
    pub due_ms: f64,
    pub adjusted: Option<DelayRule>,
}

/// Why a delay is not the one that the snippet wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DelayRule {
    /// Node makes anything outside 1 to 2³¹−1 into 1.
    AtLeastOne,
    /// Browsers make deeply nested timers wait 4 ms.
    NestingClamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum JobKind {
    /// The main script, or one `<script>` of a page.
    Script,
    Timeout,
    Interval,
    Immediate,
    Tick,
    /// `queueMicrotask`.
    Microtask,
    Then,
    Catch,
    Finally,
    /// A `then` or `catch` with no handler for this outcome hands it on.
    PassThrough,
    /// An async function resumes.
    Await,
    /// First extra step of resolving with a promise or thenable: its `then` is called.
    CallThen,
    /// Second extra step: the outer promise takes the inner one's outcome.
    Adopt,
    /// `Promise.all` or one of its kin, named by `name`, takes one input's outcome.
    Combinator,
    /// A step inside an async generator, `for await`, `finally` or the module loader.
    PromiseStep,
    Mutation,
    /// A file or socket operation, named by `name`.
    Io,
    /// A handle's close callback.
    Close,
    Frame,
    Resize,
    Idle,
    Message,
    /// `scheduler.postTask` or `scheduler.yield`, named by `name`.
    Scheduler,
    /// A simulated `fetch` or `XMLHttpRequest` reply, or the reading of a body.
    Network,
    /// An event that the runtime fires, named by `name`: `load`, `click`, `exit`, `beforeExit`.
    Event,
    /// Unhandled rejections are reported.
    Rejection,
}

impl JobKind {
    /// A promise's own bookkeeping, which takes a turn in the queue but is no callback of the snippet's.
    pub fn is_hidden_step(self) -> bool {
        matches!(self, Self::PassThrough | Self::CallThen | Self::Adopt | Self::Combinator | Self::PromiseStep)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Queue {
    /// Jobs that the runtime starts directly, such as the main script and `exit` listeners.
    Script,
    Ticks,
    Microtasks,
    /// All of a browser's task queues. Priorities can overtake.
    Tasks,
    Frames,
    Idle,
    /// Node's timers that are due. One duration's list can overtake another's.
    Timers,
    Pending,
    Poll,
    Immediates,
    /// Runs last-first.
    Close,
}

impl Queue {
    /// Emptied between the loop's callbacks, where the others wait for the loop to reach them.
    pub fn is_drained(self) -> bool {
        matches!(self, Self::Ticks | Self::Microtasks)
    }
}
