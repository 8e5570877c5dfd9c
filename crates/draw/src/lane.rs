//! The live part of a lane at one moment: its phase strip, sentence and queues.

use crate::explain::{self, Sentence};
use crate::typeset::{shorten, visible};
use crate::{Words, names};
use tickline_trace::{Contents, JobId, Moment, Phase, Playback, Queue, State};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaneView {
    pub title: String,
    pub phases: Vec<PhaseView>,
    pub sentence: Sentence,
    /// The call stack, the queues, then what is waiting. A lane keeps the same rows through its whole run.
    pub rows: Vec<QueueView>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhaseView {
    pub label: String,
    /// None is active during Node's main script, which runs outside the loop.
    pub active: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Stack,
    Queue(Queue),
    Waiting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueueView {
    pub place: Place,
    pub label: String,
    /// The front of the queue, or the bottom of the stack, first.
    pub chips: Vec<Chip>,
    /// How many more there are than `chips`.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chip {
    /// Unique in the lane, and the same as the chip moves from waiting to a queue to the stack.
    pub key: u32,
    /// For a function's frame on the stack, the job that it runs in.
    pub job: JobId,
    /// "timeout:8".
    pub label: String,
    /// The deadline of a timer that is waiting: "@10 ms".
    pub detail: Option<String>,
    /// A class from `styles/drawing.css`: see [`names::tone`].
    pub tone: &'static str,
}

const BROWSER_PHASES: &[(Phase, &str)] = &[
    (Phase::Task, "phase-task"),
    (Phase::Microtasks, "phase-microtasks"),
    (Phase::Render, "phase-render"),
    (Phase::Idle, "phase-idle"),
];

const NODE_PHASES: &[(Phase, &str)] = &[
    (Phase::Timers, "phase-timers"),
    (Phase::Pending, "phase-pending"),
    (Phase::Prepare, "phase-prepare"),
    (Phase::Poll, "phase-poll"),
    (Phase::Check, "phase-check"),
    (Phase::Close, "phase-close"),
];

/// In the order that the loop serves them.
pub(crate) const QUEUES: [Queue; 10] = [
    Queue::Ticks,
    Queue::Microtasks,
    Queue::Tasks,
    Queue::Frames,
    Queue::Idle,
    Queue::Timers,
    Queue::Pending,
    Queue::Poll,
    Queue::Immediates,
    Queue::Close,
];

impl LaneView {
    /// Each row holds at most `max_chips` chips.
    pub fn new(words: &Words, lane: &Playback, moment: Moment, max_chips: usize) -> Self {
        let state = lane.state(moment);
        let runtime = lane.trace().runtime;
        let (phases, always) = match runtime.is_node() {
            true => (NODE_PHASES, [Queue::Ticks, Queue::Microtasks]),
            false => (BROWSER_PHASES, [Queue::Microtasks, Queue::Tasks]),
        };
        let row = |place: Place, id: &str, contents: Contents| QueueView {
            place,
            label: words.plain(id),
            more: contents.count - contents.first.len(),
            chips: contents.first.iter().map(|&job| Chip::new(lane, job, place)).collect(),
        };
        let mut rows = vec![stack(words, lane, &state, max_chips)];
        for queue in QUEUES.into_iter().filter(|queue| always.contains(queue) || lane.uses(*queue)) {
            rows.push(row(
                Place::Queue(queue),
                names::queue_messages(queue).0,
                lane.queue(queue, state.played, max_chips),
            ));
        }
        rows.push(row(Place::Waiting, "queue-waiting", lane.waiting(state.played, max_chips)));
        Self {
            title: names::lane(words, runtime),
            phases: (phases.iter())
                .map(|&(phase, id)| PhaseView { label: words.plain(id), active: state.phase == Some(phase) })
                .collect(),
            sentence: explain::step(words, lane, moment),
            rows,
        }
    }
}

impl Chip {
    fn new(lane: &Playback, job: JobId, place: Place) -> Self {
        let timer = lane.job(job).timer.filter(|_| place == Place::Waiting);
        Self {
            key: job,
            job,
            label: names::chip(lane, job),
            detail: timer.map(|timer| ["@", &names::time(timer.due_ms)].concat()),
            tone: names::tone(lane.job(job).queue),
        }
    }
}

/// The running job, then the named functions that it is inside.
fn stack(words: &Words, lane: &Playback, state: &State, max_chips: usize) -> QueueView {
    let mut row = QueueView { place: Place::Stack, label: words.plain("queue-stack"), chips: Vec::new(), more: 0 };
    let Some(job) = state.running else { return row };
    row.chips.push(Chip::new(lane, job, Place::Stack));
    for (depth, frame) in (0..).zip(state.stack).filter(|(_, frame)| !frame.function.is_empty()) {
        if row.chips.len() >= max_chips {
            row.more += 1;
        } else {
            let label = [&visible(&shorten(&frame.function, 24)), "()"].concat();
            row.chips.push(Chip { key: u32::MAX - depth, job, label, detail: None, tone: names::tone(Queue::Script) });
        }
    }
    row
}
