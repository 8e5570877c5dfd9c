//! The HTML standard's processing model, with the choices that Chromium and Firefox make where it leaves them free.

use super::{dom, errors, frames, scripts, timers};
use crate::host::{Flow, HostRef, Instant, Work};
use rquickjs::Result;
use std::collections::BTreeMap;
use tickline_trace::{JobId, JobKind, Phase, Queue, Race, Span};

/// Taking a task costs about this long.
const TASK_MS: f64 = 0.02;

/// Tasks run by priority, then in the order in which they were queued.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    Loading,
    BlockingResumed,
    Blocking,
    Resumed,
    Normal,
    BackgroundResumed,
    Background,
}

pub(super) type TaskKey = (Priority, u64);

pub(super) enum Task<'js> {
    Callback(JobId, Work<'js>),
    /// It starts its own jobs, as many as it needs.
    Steps(Box<dyn FnOnce() -> Flow + 'js>),
}

#[derive(Default)]
pub(super) struct Tasks<'js> {
    queue: BTreeMap<TaskKey, Task<'js>>,
    posted: u64,
}

impl<'js> Tasks<'js> {
    pub fn push(&mut self, priority: Priority, task: Task<'js>) -> TaskKey {
        self.posted += 1;
        self.queue.insert((priority, self.posted), task);
        (priority, self.posted)
    }

    pub fn remove(&mut self, key: TaskKey) -> Option<Task<'js>> {
        self.queue.remove(&key)
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}

/// Queues a task.
pub(super) fn post<'js>(host: HostRef<'js>, priority: Priority, job: JobId, work: Work<'js>) -> TaskKey {
    timers::before_other_task(host);
    host.enqueue(job);
    host.browser.tasks.borrow_mut().push(priority, Task::Callback(job, work))
}

pub fn queue_task<'js>(host: HostRef<'js>, kind: JobKind, name: Option<&str>, site: Option<Span>, work: Work<'js>) {
    let job = host.named_job_at(kind, Queue::Tasks, name, site);
    post(host, Priority::Normal, job, work);
}

pub fn run(host: HostRef) -> Flow {
    let flow = run_page(host);
    dom::note_missing_elements(host);
    let targets = if host.tracing { dom::click::targets(host) } else { Vec::new() };
    host.recorder.borrow_mut().trace.click_targets = targets;
    flow
}

fn run_page(host: HostRef) -> Flow {
    scripts::run(host)?;
    // The rest of the page takes a moment to load.
    host.pass(Race::BeforeLoop, 1, 0);
    while turn(host)? {}
    Ok(())
}

/// Says whether there is more to come.
fn turn(host: HostRef) -> Flow<bool> {
    host.begin_turn()?;
    host.advance(TASK_MS);
    host.set_phase(Phase::Task);
    let now = host.read_clock();
    timers::queue_due(host, now);
    let has_task = !host.browser.tasks.borrow().is_empty();
    if frames::is_due(host, now, has_task) {
        frames::render(host)?;
    } else if has_task {
        run_task(host)?;
    } else if frames::is_idle_time(host) {
        frames::run_idle_callback(host)?;
    } else if dom::click::is_due(host) {
        dom::click::by_user(host)?;
    } else if let Some(wake) = earlier(host, frames::next_wake(host), timers::next_wake(host)) {
        host.sleep_until(wake);
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn earlier(host: HostRef, frame: Option<Instant>, timer: Option<Instant>) -> Option<Instant> {
    match (frame, timer) {
        (Some(frame), Some(timer)) => Some(if host.is_by(frame, timer, true) { frame } else { timer }),
        _ => frame.or(timer),
    }
}

fn run_task(host: HostRef) -> Flow {
    let task = host.browser.tasks.borrow_mut().queue.pop_first();
    timers::reset_nesting(host);
    host.browser.scheduler_level.set(0);
    match task {
        Some((_, Task::Callback(job, work))) => run_callback(host, job, work),
        Some((_, Task::Steps(steps))) => steps(),
        None => Ok(()),
    }
}

/// Runs one callback from an empty stack, and so with a checkpoint after it.
pub(super) fn run_callback(host: HostRef, job: JobId, work: impl FnOnce() -> Result<()>) -> Flow {
    host.run(job, work, errors::report)?;
    checkpoint(host)
}

/// Runs steps of the browser's own, which start a job only for each listener that they meet.
pub(super) fn run_steps(host: HostRef, steps: impl FnOnce() -> Result<()>) -> Flow {
    host.surely(steps())
}

/// The standard's "perform a microtask checkpoint".
pub fn checkpoint(host: HostRef) -> Flow {
    let phase = host.set_phase(Phase::Microtasks);
    host.run_microtasks(errors::report)?;
    errors::notify_about_rejections(host);
    host.set_phase(phase);
    Ok(())
}
