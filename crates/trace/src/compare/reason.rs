//! The rules that can make two lanes part.

use crate::{DelayRule, Queue, Runtime};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// `runtime` ran on through a batch from `queue` while ticks or microtasks waited.
    Drain {
        runtime: Runtime,
        queue: Queue,
    },
    /// `runtime` wraps an awaited promise in another.
    AwaitWraps {
        runtime: Runtime,
    },
    /// `runtime` copies a settled promise's state where others take two steps.
    ResolveCopies {
        runtime: Runtime,
    },
    /// `runtime` takes hidden promise steps that the other does not, for a reason besides `await`.
    PromiseSteps {
        runtime: Runtime,
    },
    /// `module` ran the snippet as an ES module, and the other as CommonJS.
    ModuleKind {
        module: Runtime,
    },
    AbsentApi {
        runtime: Runtime,
        name: String,
    },
    /// They treat an unhandled rejection differently.
    RejectionPolicy,
    /// `runtime` died of an uncaught exception that the other survived or had not reached.
    Crash {
        runtime: Runtime,
    },
    /// `runtime` reports an uncaught error or a warning where the other does not.
    Throws {
        runtime: Runtime,
    },
    /// Both report the same uncaught error, in their own words.
    ErrorReport,
    /// Tickline stopped this lane.
    Stopped {
        runtime: Runtime,
    },
    /// `runtime` can go either way here.
    Race {
        runtime: Runtime,
    },
    /// `runtime` changed a timer's delay.
    Delay {
        runtime: Runtime,
        rule: DelayRule,
    },
    /// `runtime` has the callback that the other runs here, and never runs it.
    NeverRuns {
        runtime: Runtime,
    },
    /// `runtime` runs microtasks amid its ticks once a promise with no handler is rejected.
    RejectionJumps {
        runtime: Runtime,
    },
    /// `runtime` left its ticks and microtasks waiting after an exception that a listener took.
    ThrowSkipsDrain {
        runtime: Runtime,
    },
    /// `runtime` does not set an interval again once its callback has thrown.
    ThrowEndsInterval {
        runtime: Runtime,
    },
    /// `runtime` runs an event's listeners with no microtasks between them.
    ListenersTogether {
        runtime: Runtime,
    },
    /// `runtime` starts a port as soon as it has a listener.
    PortStarts {
        runtime: Runtime,
    },
    /// `runtime` empties one port after the other.
    PortOrder {
        runtime: Runtime,
    },
    /// `runtime` takes a task for a reply or its body, and the other does not.
    ReplyTask {
        runtime: Runtime,
    },
    /// `runtime` completes in the pending phase the I/O that the other completes in poll.
    PendingPhase {
        runtime: Runtime,
    },
    /// They pick among timers differently.
    TimerOrder,
    /// They pick among different kinds of task differently.
    TaskOrder,
    /// I/O takes a different number of turns.
    IoTurns,
    /// The same call prints the same value with other quotes or spacing.
    Formatting,
    /// The same call prints the same text around other numbers, as it does with readings of the clock.
    Number,
    /// The same call prints something else.
    Value,
    Unknown,
}
