//! Builds the trace. Untraced, it keeps only the output.

use super::StackId;
use super::endless::JOBS_SHOWN;
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use tickline_trace::{
    Action, Cause, Departure, End, Event, EventId, Frame, Job, JobId, JobKind, Line, Phase, Queue, Race, Runtime, Span,
    Trace,
};

const LINES_SHOWN_OF_FLOOD: usize = 2000;
const JOBS_MADE_OF_FLOOD: JobId = 10_000;

/// A moment between two events.
#[derive(Clone, Copy)]
pub struct Mark {
    position: u32,
    phase: Phase,
    time_ms: f64,
    pub running: Option<JobId>,
}

/// Lengths to cut a run back to, if it meets a limit.
#[derive(Clone, Copy)]
struct Prefix {
    events: usize,
    lines: usize,
}

pub struct Recorder {
    pub trace: Trace,
    pub phase: Phase,
    pub running: Option<JobId>,
    pub started: usize,
    pub made: JobId,
    pub output_bytes: usize,
    /// The snippet has read the clock or a random number, which its output may show.
    pub is_noisy: bool,
    pub last_timer_call: Option<Span>,
    tracing: bool,
    last_site: Option<Span>,
    stack_ids: FxHashMap<Vec<Frame>, StackId>,
    /// `Enqueue` events of QuickJS's own jobs, learnt only when those run, with the position each belongs at.
    late: Vec<(u32, Event)>,
    prefix: Option<Prefix>,
    output_key: DefaultHasher,
}

impl Recorder {
    pub fn new(runtime: Runtime, tracing: bool) -> Self {
        Self {
            trace: Trace::empty(runtime),
            phase: if runtime.is_node() { Phase::Main } else { Phase::Task },
            running: None,
            started: 0,
            made: 0,
            output_bytes: 0,
            is_noisy: false,
            last_timer_call: None,
            tracing,
            last_site: None,
            stack_ids: FxHashMap::from_iter([(Vec::new(), 0)]),
            late: Vec::new(),
            prefix: None,
            output_key: DefaultHasher::new(),
        }
    }

    pub fn intern_stack(&mut self, frames: Vec<Frame>) -> StackId {
        *self.stack_ids.entry(frames).or_insert_with_key(|frames| {
            self.trace.stacks.push(frames.clone());
            self.trace.stacks.len() as StackId - 1
        })
    }

    /// `stack`, with its last frame at `span`.
    pub fn stack_ending_at(&mut self, stack: StackId, span: Span) -> StackId {
        if self.top_of(stack) == Some(span) {
            return stack;
        }
        let mut frames = self.trace.stacks[stack as usize].clone();
        let function = frames.pop().map(|frame| frame.function).unwrap_or_default();
        frames.push(Frame { function, span });
        self.intern_stack(frames)
    }

    pub fn top_of(&self, stack: StackId) -> Option<Span> {
        self.trace.stacks[stack as usize].last().map(|frame| frame.span)
    }

    pub fn site_of(&self, stack: StackId) -> Option<Span> {
        self.top_of(stack).or(self.last_site)
    }

    pub fn job(&mut self, job: JobId) -> Option<&mut Job> {
        self.trace.jobs.get_mut(job as usize)
    }

    pub fn name(&mut self, job: JobId, name: &str) {
        if !self.tracing {
            return;
        }
        let names = &mut self.trace.names;
        let index = names.iter().rposition(|known| known == name).unwrap_or_else(|| {
            names.push(name.to_owned());
            names.len() - 1
        });
        self.trace.jobs[job as usize].name = Some(index as u32);
    }

    pub fn add_job(&mut self, kind: JobKind, queue: Queue, site: Option<Span>) -> JobId {
        if self.tracing {
            self.trace.jobs.push(Job {
                kind,
                queue,
                name: None,
                site,
                created_by: self.running,
                queued_by: None,
                timer: None,
                created: 0,
                queued: None,
                left: None,
                ended: None,
            });
        }
        if self.made == JOBS_MADE_OF_FLOOD {
            self.keep_prefix();
        }
        self.made += 1;
        self.made - 1
    }

    pub fn mark(&self, time_ms: f64) -> Mark {
        Mark { position: self.trace.events.len() as u32, phase: self.phase, time_ms, running: self.running }
    }

    /// The moment at which a job that follows `mark` in the microtask queue was queued. A marker from between two
    /// jobs is followed by what the second one queued before it was known to have started.
    pub fn inside_job(&self, mark: Mark) -> Mark {
        let later = (mark.position..).zip(&self.trace.events[mark.position as usize..]);
        let mut starts = later.take_while(|_| mark.running.is_none()).filter_map(|(position, event)| {
            let Action::Start(job) = event.action else { return None };
            Some(Mark { position: position + 1, phase: event.phase, time_ms: event.time_ms, running: Some(job) })
        });
        starts.next().unwrap_or(mark)
    }

    pub fn add_event(&mut self, action: Action, time_ms: f64, stack: StackId) {
        match action {
            Action::Start(job) => {
                self.running = Some(job);
                self.started += 1;
                self.last_site = self.job(job).and_then(|job| job.site);
            }
            Action::End(_) => self.running = None,
            Action::Enqueue(job) if self.tracing => self.trace.jobs[job as usize].queued_by = self.running,
            _ => {}
        }
        if self.tracing {
            self.trace.events.push(Event { action, phase: self.phase, time_ms, stack });
        }
        if matches!(action, Action::End(_)) && self.started == JOBS_SHOWN {
            self.keep_prefix();
        }
    }

    fn keep_prefix(&mut self) {
        self.prefix.get_or_insert(Prefix { events: self.trace.events.len(), lines: self.trace.console.len() });
    }

    pub fn add_late_enqueue(&mut self, job: JobId, mark: Mark, stack: StackId) {
        self.trace.jobs[job as usize].queued_by = mark.running;
        let event = Event { action: Action::Enqueue(job), phase: mark.phase, time_ms: mark.time_ms, stack };
        self.late.push((mark.position, event));
    }

    pub fn add_line(&mut self, line: Line) -> u32 {
        if self.trace.console.len() == LINES_SHOWN_OF_FLOOD {
            self.keep_prefix();
        }
        if self.is_noisy {
            // Digits may be noise, so the job stands in for them in telling one line from another.
            line.text.bytes().filter(|byte| !byte.is_ascii_digit() && *byte != b'.').for_each(|byte| {
                self.output_key.write_u8(byte);
            });
            self.running.hash(&mut self.output_key);
        } else {
            line.text.hash(&mut self.output_key);
        }
        self.output_bytes += line.text.len() + 1;
        self.trace.console.push(line);
        self.trace.console.len() as u32 - 1
    }

    pub fn add_cause(&mut self, departure: Departure, usual: u8, job: Option<JobId>) {
        let after = self.last_timer_call.filter(|_| departure.race == Race::BeforeTimerCall);
        let (event, job) = (self.trace.events.len() as EventId, job.filter(|_| self.tracing));
        self.trace.causes.push(Cause { departure, usual, event, job, after });
    }

    pub fn output_key(&mut self) -> u64 {
        self.trace.uncaught.hash(&mut self.output_key);
        self.output_key.finish()
    }

    pub fn finish(mut self, end: End) -> Trace {
        if let Some(prefix) = self.prefix.filter(|_| matches!(end, End::Limit { .. })) {
            self.trace.events.truncate(prefix.events);
            self.trace.console.truncate(prefix.lines);
            self.trace.causes.retain(|cause| cause.event as usize <= prefix.events);
            self.late.retain(|(position, _)| *position as usize <= prefix.events);
        }
        self.trace.end = end;
        self.merge_late_events();
        self.index_jobs();
        self.trace
    }

    fn merge_late_events(&mut self) {
        let last = (self.trace.events.len() + self.late.len()).saturating_sub(1) as EventId;
        for cause in &mut self.trace.causes {
            let before = self.late.partition_point(|(position, _)| *position <= cause.event);
            cause.event = last.min(cause.event + before as EventId);
        }
        // From the back and in place, as a second list would be megabytes of fresh memory.
        let events = &mut self.trace.events;
        let mut unmoved = events.len();
        events.extend(self.late.iter().map(|(_, event)| *event));
        for (before, &(position, event)) in self.late.iter().enumerate().rev() {
            let position = unmoved.min(position as usize);
            events.copy_within(position..unmoved, position + before + 1);
            events[position + before] = event;
            unmoved = position;
        }
    }

    /// Numbers the jobs by their first event, drops those with none, and tells each where its events are.
    fn index_jobs(&mut self) {
        let made = std::mem::take(&mut self.trace.jobs);
        let mut numbers: Vec<Option<JobId>> = vec![None; made.len()];
        let jobs = &mut self.trace.jobs;
        for (position, event) in (0..).zip(&mut self.trace.events) {
            let action = event.action;
            let (Action::Wait(id) | Action::Enqueue(id) | Action::Start(id) | Action::End(id) | Action::Cancel(id)) =
                &mut event.action
            else {
                continue;
            };
            *id = *numbers[*id as usize].get_or_insert_with(|| {
                jobs.push(Job { created: position, ..made[*id as usize].clone() });
                jobs.len() as JobId - 1
            });
            let job = &mut jobs[*id as usize];
            match action {
                Action::Enqueue(_) => job.queued = Some(position),
                Action::Start(_) | Action::Cancel(_) => job.left = Some(position),
                Action::End(_) => job.ended = Some(position),
                _ => {}
            }
        }
        let renumber = |id: Option<JobId>| numbers[id? as usize];
        for job in jobs {
            job.created_by = renumber(job.created_by);
            job.queued_by = job.queued.and(renumber(job.queued_by));
        }
        for cause in &mut self.trace.causes {
            cause.job = renumber(cause.job);
            // The stall comes before the timer exists.
            if cause.departure.race == Race::BeforeTimerCall {
                let later = self.trace.jobs.partition_point(|job| job.created < cause.event);
                cause.job = (later..self.trace.jobs.len())
                    .find(|&job| self.trace.jobs[job].timer.is_some())
                    .map(|job| job as JobId);
            }
        }
    }
}
