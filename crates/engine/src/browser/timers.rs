//! `setTimeout` and `setInterval`, and whatever else waits for a time.
//!
//! Chromium queues a zero timer at the call, and others between tasks once they are due. Firefox keeps all of them by
//! deadline, and one task runs those that are due back to back.

use super::event_loop::{self, Priority, Task, TaskKey};
use crate::host::{Call, Flow, HostRef, Instant};
use crate::quickjs;
use rquickjs::convert::Coerced;
use rquickjs::{Object, Result};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use tickline_trace::{DelayRule, JobId, JobKind, Queue, Runtime};

const CLAMPED_MS: f64 = 4.0;
/// Chromium lets a timer of 32 ms or more be 8 ms late, and sorts it by that.
const LEEWAY_FROM_MS: f64 = 32.0;
const LEEWAY_MS: f64 = 8.0;
/// A browser's clock is fine-grained, so only a real stall, and no tick of it, comes between two calls.
const MOST_STALL_BETWEEN_CALLS: u8 = 1;
const CALL_MS: f64 = 0.002;

pub(super) type Callback<'js> = Rc<dyn Fn() -> Result<()> + 'js>;

#[derive(Default)]
pub(super) struct Timers<'js> {
    all: Vec<Timer<'js>>,
    /// By microsecond, then by which was set first.
    delayed: BTreeMap<(u64, u64), usize>,
    settings: u64,
    /// How many timers deep the running task is. Its microtasks inherit this, whatever the standard says.
    nesting: u32,
    /// Firefox's due timers, and whether the task that runs them is queued.
    due: VecDeque<usize>,
    has_batch_task: bool,
    /// How many timers that do not repeat are still to run.
    single: usize,
    /// Indices into `all` by the number that `setTimeout` returned, less one.
    by_id: Vec<usize>,
}

/// What to do after a delay.
pub(super) struct Delayed<'js> {
    pub kind: JobKind,
    pub name: Option<&'static str>,
    pub delay_ms: f64,
    pub priority: Priority,
    pub callback: Callback<'js>,
}

struct Timer<'js> {
    /// `None` once it is cleared or done.
    task: Option<Delayed<'js>>,
    nesting: u32,
    repeats: u32,
    job: JobId,
    due: Instant,
    sorted_by: Instant,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Nowhere,
    Delayed((u64, u64)),
    Queued(TaskKey),
    InBatch,
}

fn is_firefox(host: HostRef) -> bool {
    host.runtime == Runtime::Firefox
}

pub(super) fn reset_nesting(host: HostRef) {
    host.browser.timers.borrow_mut().nesting = 0;
}

/// Starts the wait, and returns the means to [`clear`] it.
pub(super) fn set<'js>(host: HostRef<'js>, task: Delayed<'js>) -> usize {
    host.advance(CALL_MS);
    let now = host.timer_call(MOST_STALL_BETWEEN_CALLS);
    let mut timers = host.browser.timers.borrow_mut();
    timers.single += usize::from(task.kind != JobKind::Interval);
    let (task, nesting, index) = (Some(task), timers.nesting, timers.all.len());
    timers.all.push(Timer { task, nesting, repeats: 0, job: 0, due: now, sorted_by: now, place: Place::Nowhere });
    drop(timers);
    arm(host, index, |delay| now + delay);
    index
}

/// A task that comes after a delay, and is never cleared.
pub fn after<'js>(host: HostRef<'js>, kind: JobKind, name: &'static str, delay_ms: f64, callback: Callback<'js>) {
    set(host, Delayed { kind, name: Some(name), delay_ms, priority: Priority::Normal, callback });
}

pub(super) fn are_all_repeating(host: HostRef) -> bool {
    host.browser.timers.borrow().single == 0
}

fn arm(host: HostRef, index: usize, due_after: impl FnOnce(f64) -> Instant) {
    let mut timers = host.browser.timers.borrow_mut();
    let timer = &mut timers.all[index];
    let Some(Delayed { kind, name, delay_ms, .. }) = timer.task else { return };
    // The standard clamps inside the sixth nested callback, as Chromium does; Firefox inside the fourth.
    let is_deep = timer.nesting >= if is_firefox(host) { 4 } else { 6 };
    let is_clamped = is_deep && delay_ms < CLAMPED_MS && matches!(kind, JobKind::Timeout | JobKind::Interval);
    let delay = if is_clamped { CLAMPED_MS } else { delay_ms };
    let due = due_after(delay);
    let sorted_by = if !is_firefox(host) && delay >= LEEWAY_FROM_MS { due + LEEWAY_MS } else { due };
    drop(timers);
    let job = host.named_job_at(kind, Queue::Tasks, name, host.site());
    host.wait_for_timer(job, delay, due, is_clamped.then_some(DelayRule::NestingClamp));
    let mut timers = host.browser.timers.borrow_mut();
    timers.settings += 1;
    let key = ((sorted_by.ms * 1000.0).round() as u64, timers.settings);
    let timer = &mut timers.all[index];
    (timer.job, timer.due, timer.sorted_by, timer.place) = (job, due, sorted_by, Place::Delayed(key));
    timer.nesting += 1;
    timers.delayed.insert(key, index);
    drop(timers);
    if is_firefox(host) {
        before_other_task(host);
    } else if delay == 0.0 {
        queue(host, index);
    }
}

pub(super) fn clear(host: HostRef, index: usize) {
    let mut timers = host.browser.timers.borrow_mut();
    let Some(task) = timers.all[index].task.take() else { return };
    timers.single -= usize::from(task.kind != JobKind::Interval);
    let job = timers.all[index].job;
    match std::mem::replace(&mut timers.all[index].place, Place::Nowhere) {
        Place::Nowhere => return,
        Place::Delayed(key) => drop(timers.delayed.remove(&key)),
        Place::Queued(key) => drop(host.browser.tasks.borrow_mut().remove(key)),
        Place::InBatch => {}
    }
    drop(timers);
    host.cancel(job);
}

/// Firefox's timer thread posts its task as soon as a timer is due, even while a script runs.
pub(super) fn before_other_task(host: HostRef) {
    if is_firefox(host) {
        queue_due(host, host.now());
    }
}

pub(super) fn queue_due(host: HostRef, now: Instant) {
    loop {
        let timers = host.browser.timers.borrow();
        let mut delayed = timers.delayed.values().map(|&index| (index, &timers.all[index]));
        let Some((index, first)) = delayed.next() else { return };
        if !host.is_by(first.due, now, !host.browser.tasks.borrow().is_empty()) {
            return;
        }
        host.decided(index as u64);
        // A stall could have put the next one first, unless it was set later and for no less.
        if let Some((_, next)) = delayed.next() {
            host.is_by(first.sorted_by, next.sorted_by, true);
        }
        drop(timers);
        queue(host, index);
    }
}

fn queue(host: HostRef, index: usize) {
    let (mut timers, mut tasks) = (host.browser.timers.borrow_mut(), host.browser.tasks.borrow_mut());
    let Timer { task: Some(Delayed { priority, .. }), place: Place::Delayed(key), job, .. } = timers.all[index] else {
        return;
    };
    timers.delayed.remove(&key);
    if is_firefox(host) && priority == Priority::Normal {
        timers.all[index].place = Place::InBatch;
        timers.due.push_back(index);
        if !std::mem::replace(&mut timers.has_batch_task, true) {
            tasks.push(priority, Task::Steps(Box::new(move || run_batch(host))));
        }
    } else {
        timers.all[index].place = Place::Queued(tasks.push(priority, Task::Steps(Box::new(move || fire(host, index)))));
    }
    drop((timers, tasks));
    host.enqueue(job);
}

fn run_batch(host: HostRef) -> Flow {
    let mut timers = host.browser.timers.borrow_mut();
    timers.has_batch_task = false;
    let batch = std::mem::take(&mut timers.due);
    drop(timers);
    batch.into_iter().try_for_each(|index| fire(host, index))
}

fn fire(host: HostRef, index: usize) -> Flow {
    let mut timers = host.browser.timers.borrow_mut();
    let timer = &mut timers.all[index];
    let Some(task) = &timer.task else { return Ok(()) };
    let (callback, kind, job, scheduled) = (task.callback.clone(), task.kind, timer.job, timer.due);
    timer.place = Place::Nowhere;
    timer.repeats += 1;
    let (repeats, nesting) = (timer.repeats, timer.nesting);
    timers.nesting = if matches!(kind, JobKind::Timeout | JobKind::Interval) { nesting } else { 0 };
    drop(timers);
    if kind != JobKind::Interval {
        clear(host, index);
        return event_loop::run_callback(host, job, || callback());
    }
    let began = host.now();
    event_loop::run_callback(host, job, || {
        if !is_firefox(host) {
            // Chromium keeps to the interval's first grid, and drops the ticks that it has missed.
            let ticks = |delay: f64| ((began.ms - scheduled.ms) / delay).floor() + 1.0;
            arm(host, index, |delay| if delay == 0.0 { began } else { scheduled + delay * ticks(delay) });
        }
        callback()
    })?;
    if is_firefox(host) {
        arm(host, index, |delay| (began + delay).max(host.now()));
    }
    host.cut_if_unstoppable(repeats, are_all_repeating(host))
}

pub(super) fn next_wake(host: HostRef) -> Option<Instant> {
    let timers = host.browser.timers.borrow();
    timers.delayed.values().next().map(|&index| timers.all[index].due)
}

pub(super) fn install<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    for (setter, clearer, kind) in
        [("setTimeout", "clearTimeout", JobKind::Timeout), ("setInterval", "clearInterval", JobKind::Interval)]
    {
        host.method(globals, setter, move |call| {
            let callback = handler(call)?;
            let delay_ms = f64::from(call.arg(1).get::<Coerced<i32>>()?.0.max(0));
            let index = set(host, Delayed { kind, name: None, delay_ms, priority: Priority::Normal, callback });
            let by_id = &mut host.browser.timers.borrow_mut().by_id;
            by_id.push(index);
            host.value(by_id.len())
        })?;
        host.method(globals, clearer, move |call| {
            let id = call.arg(0).get::<Coerced<i32>>()?.0;
            let index = host.browser.timers.borrow().by_id.get((id as usize).wrapping_sub(1)).copied();
            if let Some(index) = index {
                clear(host, index);
            }
            call.done()
        })?;
    }
    Ok(())
}

/// Anything but a function is code, to be run globally.
fn handler<'js>(call: &Call<'js>) -> Result<Callback<'js>> {
    let (host, handler) = (call.host, call.arg(0));
    if handler.is_function() {
        return Ok(Rc::new(host.keep_call(handler, host.ctx.globals().into_value(), call.rest(2))?));
    }
    let code = host.text(&handler)?;
    crate::promises::check_made_code(host, &code, "setTimeout", host.site())?;
    let loan = host.lend(code.len())?;
    Ok(Rc::new(move || {
        let _kept = &loan;
        quickjs::evaluate(&host.ctx, &code, c"").map(drop)
    }))
}
