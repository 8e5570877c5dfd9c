//! An index over a trace that gives the state at any moment, at a cost that barely grows with the trace.
//!
//! A *callback number* counts the jobs that ran, from 1. It is also the row of the timeline and the transport's step.

mod identity;
mod stays;

pub use identity::CallbackKey;
pub use stays::Contents;

use crate::{Action, Event, EventId, Frame, Job, JobId, Level, Moment, Phase, Queue, Span, Trace};
use identity::Identities;
use stays::Stays;
use std::cell::OnceCell;
use std::ops::Range;

/// The slot of the jobs that exist but are not ready. Each queue's slot is its number plus one.
const WAITING: usize = 0;
const SLOTS: usize = Queue::Close as usize + 2;

#[derive(Debug)]
pub struct Playback {
    trace: Trace,
    runs: Vec<Run>,
    /// Each job's callback number, or 0 if it never ran.
    numbers: Vec<u32>,
    /// The event that printed each console line.
    prints: Vec<EventId>,
    slots: [Stays; SLOTS],
    identities: OnceCell<Identities>,
}

#[derive(Debug)]
struct Run {
    job: JobId,
    start: EventId,
    /// One past its last event.
    until: EventId,
}

/// Two playbacks are equal only when they are the same one, so that a user interface can compare them for nothing.
impl PartialEq for Playback {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    NotStarted,
    Playing,
    Ended,
}

/// One lane at one moment. [`Playback::queue`] and [`Playback::waiting`] give the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State<'a> {
    pub stage: Stage,
    /// The current callback's number: 0 before the first, one more than the last when ended.
    pub callback: u32,
    /// How many events have happened.
    pub played: u32,
    /// When stepping by event, the one that has just happened.
    pub event: Option<EventId>,
    /// The job on the call stack.
    pub running: Option<JobId>,
    /// The calls under way inside it, outermost first.
    pub stack: &'a [Frame],
    /// The code to light in the editor.
    pub span: Option<Span>,
    pub phase: Option<Phase>,
    /// How many console lines have been printed.
    pub printed: usize,
}

impl Playback {
    /// Linear in the events.
    pub fn new(trace: Trace) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        let mut numbers = vec![0; trace.jobs.len()];
        let mut prints = Vec::new();
        let mut slots: [Stays; SLOTS] = Default::default();
        let mut places: Vec<Option<(u8, u32)>> = vec![None; trace.jobs.len()];
        let mut running = false;
        for (id, event) in (0..).zip(&trace.events) {
            let mut relocate = |job: JobId, to: Option<usize>| {
                if let Some((slot, ticket)) = places[job as usize] {
                    slots[slot as usize].leave(ticket, id);
                }
                places[job as usize] = to.map(|slot| (slot as u8, slots[slot].arrive(job, id)));
            };
            match event.action {
                Action::Wait(job) => relocate(job, Some(WAITING)),
                Action::Enqueue(job) => relocate(job, Some(trace.jobs[job as usize].queue as usize + 1)),
                Action::Cancel(job) => relocate(job, None),
                Action::Start(job) => {
                    relocate(job, None);
                    runs.push(Run { job, start: id, until: id });
                    numbers[job as usize] = runs.len() as u32;
                    running = true;
                }
                Action::Print(_) => prints.push(id),
                Action::End(_) => {}
            }
            // A line printed between callbacks, such as an error report, goes with the callback before it.
            if let Some(run) = runs.last_mut().filter(|_| running || matches!(event.action, Action::Print(_))) {
                run.until = id + 1;
            }
            running &= !matches!(event.action, Action::End(_));
        }
        slots.iter_mut().for_each(Stays::seal);
        Self { trace, runs, numbers, prints, slots, identities: OnceCell::new() }
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    pub fn job(&self, job: JobId) -> &Job {
        &self.trace.jobs[job as usize]
    }

    pub fn event(&self, event: EventId) -> &Event {
        &self.trace.events[event as usize]
    }

    /// The API or event behind a job of a general kind.
    pub fn name_of(&self, job: JobId) -> Option<&str> {
        self.job(job).name.map(|name| self.trace.names[name as usize].as_str())
    }

    /// How many callbacks ran.
    pub fn callbacks(&self) -> u32 {
        self.runs.len() as u32
    }

    fn run(&self, callback: u32) -> Option<&Run> {
        self.runs.get(callback.checked_sub(1)? as usize)
    }

    pub fn job_at(&self, callback: u32) -> Option<JobId> {
        self.run(callback).map(|run| run.job)
    }

    /// `None` for a job that never ran.
    pub fn callback_of(&self, job: JobId) -> Option<u32> {
        Some(self.numbers[job as usize]).filter(|&number| number > 0)
    }

    /// A callback's `Start` event.
    pub fn start_of(&self, callback: u32) -> Option<EventId> {
        self.run(callback).map(|run| run.start)
    }

    /// What the loop did since the callback before, then the callback's own events.
    pub fn events_of(&self, callback: u32) -> Range<EventId> {
        self.run(callback).map_or(0..0, |run| self.run(callback - 1).map_or(0, |before| before.until)..run.until)
    }

    /// The console lines that a callback printed.
    pub fn lines_of(&self, callback: u32) -> Range<usize> {
        let events = self.events_of(callback);
        self.printed_after(events.start)..self.printed_after(events.end)
    }

    fn printed_after(&self, played: u32) -> usize {
        self.prints.partition_point(|&event| event < played)
    }

    /// The moment at which an event has just happened.
    pub fn moment_of(&self, event: EventId) -> Moment {
        let callback = self.runs.partition_point(|run| run.until <= event) as u32 + 1;
        let events = self.events_of(callback);
        Moment { callback, event: events.contains(&event).then(|| event - events.start) }
    }

    /// The moment at which a console line is printed. Past the last line, it is the lane's end.
    pub fn moment_of_line(&self, line: usize) -> Moment {
        self.prints.get(line).map_or(Moment::at(self.callbacks() + 1), |&event| self.moment_of(event))
    }

    /// The job that printed a console line.
    pub fn job_of_line(&self, line: usize) -> Option<JobId> {
        self.job_at(self.moment_of_line(line).callback)
    }

    /// The call that printed a console line.
    pub fn span_of_line(&self, line: usize) -> Option<Span> {
        self.span_of_event(*self.prints.get(line)?)
    }

    /// The call that was under way at an event.
    pub(crate) fn span_of_event(&self, event: EventId) -> Option<Span> {
        self.stack_of(event).last().map(|frame| frame.span)
    }

    /// Whether the runtime itself printed a console line, to report an error or a warning.
    pub fn is_report(&self, line: usize) -> bool {
        self.trace.console.get(line).is_some_and(|printed| {
            printed.level == Level::Error && (printed.text.starts_with("Uncaught") || self.span_of_line(line).is_none())
        })
    }

    fn stack_of(&self, event: EventId) -> &[Frame] {
        &self.trace.stacks[self.event(event).stack as usize]
    }

    pub fn state(&self, moment: Moment) -> State<'_> {
        let Some(run) = self.run(moment.callback) else { return self.state_at_rest(moment.callback > 0) };
        let events = self.events_of(moment.callback);
        let event = moment.event.map(|nth| events.start.saturating_add(nth).min(events.end - 1));
        let played = event.map_or(events.end, |event| event + 1);
        // A whole callback is shown by its last print, or else by the code that asked for it.
        let shown = event.or_else(|| self.lines_of(moment.callback).last().map(|line| self.prints[line]));
        let ended = self.job(run.job).ended.unwrap_or(EventId::MAX);
        let running = event.is_none_or(|event| (run.start..ended).contains(&event)).then_some(run.job);
        let stack = shown.map_or(&[][..], |event| self.stack_of(event));
        let subject = match event.map(|event| self.event(event).action) {
            Some(Action::Wait(job) | Action::Enqueue(job) | Action::Cancel(job)) => job,
            _ => run.job,
        };
        let site = Some(self.job(subject)).filter(|job| job.queue != Queue::Script).and_then(|job| job.site);
        State {
            stage: Stage::Playing,
            callback: moment.callback,
            played,
            event,
            running,
            stack,
            span: stack.last().map(|frame| frame.span).or(site),
            phase: Some(self.event(event.unwrap_or(run.start)).phase),
            printed: self.printed_after(played),
        }
    }

    fn state_at_rest(&self, ended: bool) -> State<'_> {
        let (stage, callback, played) = match ended {
            true => (Stage::Ended, self.callbacks() + 1, self.trace.events.len()),
            false => (Stage::NotStarted, 0, 0),
        };
        State {
            stage,
            callback,
            played: played as u32,
            event: None,
            running: None,
            stack: &[],
            span: None,
            phase: None,
            printed: self.printed_after(played as u32),
        }
    }

    /// A queue once `played` events have happened: at most `limit` jobs from its front, and its length.
    pub fn queue(&self, queue: Queue, played: u32, limit: usize) -> Contents {
        self.slots[queue as usize + 1].after(played, limit, queue == Queue::Close)
    }

    /// The same for the jobs that are not ready, oldest first.
    pub fn waiting(&self, played: u32, limit: usize) -> Contents {
        self.slots[WAITING].after(played, limit, false)
    }

    /// Whether any job ever joins this queue.
    pub fn uses(&self, queue: Queue) -> bool {
        !self.slots[queue as usize + 1].is_unused()
    }
}
