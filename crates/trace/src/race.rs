//! The uncertainties of a real runtime, and one run's answers to them.

use crate::{EventId, JobId, Span};
use serde::{Deserialize, Serialize};

/// A question that the loop asks. Share links store these: see `link::v1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Race {
    /// How many milliseconds pass just before a timer is set?
    BeforeTimerCall,
    /// How many pass between the main script and the first timers phase? Usually 1.
    BeforeLoop,
    /// How many pass during a turn of the loop, or between two callbacks?
    DuringTurn,
    /// How many late does the loop wake from its sleep?
    LateWake,
    /// Has the thread pool (or the network) not finished this request yet? Usually 0: it has.
    SlowIo,
    /// Does this request finish ahead of the one before it? Usually 0: no.
    IoOvertakes,
    /// How many milliseconds is it until the first frame? Usually 8, at most 16.
    FramePhase,
    /// Does an idle callback come before the first frame? Usually 0: no.
    IdleBeforeFrame,
    /// How many milliseconds does Node take to set up its output, at the first print?
    FirstPrint,
    /// Does a timer or message run before the page's load events? 1 means yes.
    TaskBeforeLoad,
    /// Which sequence does `Math.random` give? Usually 0.
    RandomSeed,
}

/// The `nth` asking of `race`, from 0, gets `answer` in place of the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Departure {
    pub race: Race,
    pub nth: u32,
    pub answer: u8,
}

/// With source and runtime, this determines a run. Empty means the usual order.
pub type Choices = Vec<Departure>;

/// Where a departure took effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub departure: Departure,
    pub usual: u8,
    /// The first event after it.
    pub event: EventId,
    /// The request, frame or timer that it concerns.
    pub job: Option<JobId>,
    /// For `BeforeTimerCall`: the timer call before this one.
    pub after: Option<Span>,
}
