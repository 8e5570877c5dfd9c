//! One complete run.

use crate::{Cause, Choices, Job, JobId, Loaded, Note, Runtime, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub runtime: Runtime,
    pub loaded: Loaded,
    pub choices: Choices,
    /// Empty for the usual order.
    pub causes: Vec<Cause>,
    /// Jobs never nest: each `Start` is followed by its `End` before the next `Start`.
    pub events: Vec<Event>,
    /// In no particular order.
    pub jobs: Vec<Job>,
    /// The distinct call stacks, outermost frame first. The first is empty.
    pub stacks: Vec<Vec<Frame>>,
    pub names: Vec<String>,
    pub console: Vec<Line>,
    pub notes: Vec<Note>,
    /// Selectors of the elements that a `// click: SELECTOR` comment could usefully name.
    pub click_targets: Vec<String>,
    pub end: End,
    /// Node's exit code is not 0, or the browser fired `error` or `unhandledrejection`.
    pub uncaught: bool,
}

impl Trace {
    /// A run in which nothing has happened.
    pub fn empty(runtime: Runtime) -> Self {
        Self {
            runtime,
            loaded: Loaded::Script,
            choices: Vec::new(),
            causes: Vec::new(),
            events: Vec::new(),
            jobs: Vec::new(),
            stacks: vec![Vec::new()],
            names: Vec::new(),
            console: Vec::new(),
            notes: Vec::new(),
            click_targets: Vec::new(),
            end: End::Finished,
            uncaught: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub action: Action,
    pub phase: Phase,
    /// Virtual time since the script began.
    pub time_ms: f64,
    /// An index into [`Trace::stacks`]. Its last frame is the code that is running.
    pub stack: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// The job exists but is not ready: a timer counts down, I/O is under way, a promise is pending.
    Wait(JobId),
    Enqueue(JobId),
    Start(JobId),
    End(JobId),
    Cancel(JobId),
    /// An index into [`Trace::console`].
    Print(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    // A browser's.
    Task,
    Microtasks,
    Render,
    Idle,
    // Node's. Ticks and microtasks belong to the phase that drains them.
    Main,
    Timers,
    Pending,
    /// libuv's idle and prepare handles, which run no user code.
    Prepare,
    Poll,
    Check,
    Close,
    Exit,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    /// Empty for an anonymous function and for the top level.
    pub function: String,
    /// The call that this frame is making.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub level: Level,
    /// May hold line breaks and control characters.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Log,
    Info,
    Debug,
    Warn,
    Error,
    Alert,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Finished,
    /// Node died of an uncaught exception or rejection.
    Crashed,
    /// Tickline cut the run. `span` is the code that kept it going.
    Limit {
        limit: Limit,
        span: Option<Span>,
    },
    /// The snippet used a real API that Tickline does not model.
    Unsupported {
        api: String,
        span: Option<Span>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// Too much computing: most likely an endless loop or a runaway regular expression.
    Fuel,
    /// Ticks or microtasks kept refilling their queue, starving the loop.
    Starved,
    /// Timers, immediates or other tasks never stopped coming.
    Endless,
    /// Only a listening server or an open socket is left, on which Node would wait for ever.
    Listening,
    Memory,
    Output,
}
