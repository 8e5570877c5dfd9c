//! The `nextTick` queue, and the drain that empties it and the microtasks in turn.

use super::{Escape, Unwind, completed, immediates, process, rejections, timers};
use crate::host::{Flow, HostRef, Work};
use rquickjs::{Object, Result};
use std::collections::VecDeque;
use tickline_trace::{JobId, JobKind, Queue};

pub(super) enum Tick<'js> {
    Callback(JobId, Work<'js>),
    /// Node 8 runs the microtasks from here after a rejection (ticks/rejection-jumps-the-tick-queue).
    Microtasks,
    /// Node 8 goes on with a timer list from here after a throw.
    TimerList(timers::ListKey),
    /// And likewise with the immediates.
    Immediates,
}

#[derive(Default)]
pub(super) struct Ticks<'js> {
    queue: VecDeque<Tick<'js>>,
    has_microtasks_tick: bool,
}

impl<'js> Ticks<'js> {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn push(&mut self, tick: Tick<'js>) {
        let is_microtasks = matches!(tick, Tick::Microtasks);
        if !(is_microtasks && std::mem::replace(&mut self.has_microtasks_tick, true)) {
            self.queue.push_back(tick);
        }
    }
}

pub(super) fn install<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    if host.version() < 11 { globals.remove("queueMicrotask") } else { crate::promises::install_queue_microtask(host) }
}

/// `process.nextTick`. `name` says which of Node's own steps it is, if the snippet did not ask for it.
pub(super) fn next_tick<'js>(host: HostRef<'js>, name: Option<&str>, work: Work<'js>) {
    if host.node.process.is_exiting() {
        return;
    }
    let job = host.named_job_at(JobKind::Tick, Queue::Ticks, name, host.site());
    host.enqueue(job);
    host.node.ticks.borrow_mut().push(Tick::Callback(job, work));
}

/// One of Node's own ticks.
pub(super) fn later<'js>(host: HostRef<'js>, name: &str, work: impl FnOnce() -> Result<()> + 'js) {
    next_tick(host, Some(name), Box::new(work));
}

pub(super) fn install_next_tick<'js>(host: HostRef<'js>, process: &Object<'js>) -> Result<()> {
    host.method(process, "nextTick", move |call| {
        next_tick(host, None, Box::new(host.keep_call(call.callback(0)?, host.undefined(), call.rest(1))?));
        call.done()
    })
}

/// Runs one callback with no drain after it.
pub(super) fn run_job<'js>(host: HostRef<'js>, job: JobId, work: impl FnOnce() -> Result<()>) -> Unwind {
    if host.run(job, work, process::on_uncaught_exception)? { Err(Escape::Threw) } else { Ok(()) }
}

/// Node's `MakeCallback`: the loop enters JavaScript, and drains unless that threw. Says whether all of it ran.
pub(super) fn make_callback(host: HostRef, body: impl FnOnce() -> Unwind) -> Flow<bool> {
    completed(body().and_then(|()| drain(host)))
}

pub(super) fn drain(host: HostRef) -> Unwind {
    if host.node.ticks.borrow().is_empty() {
        run_microtasks(host)?;
    }
    run_ticks(host)
}

pub(super) fn run_microtasks(host: HostRef) -> Flow {
    host.run_microtasks(process::on_uncaught_exception)
}

/// Node's `processTicksAndRejections`.
pub(super) fn run_ticks(host: HostRef) -> Unwind {
    let ticks = &host.node.ticks;
    loop {
        while let Some(tick) = { ticks.borrow_mut().queue.pop_front() } {
            run_tick(host, tick)?;
        }
        run_microtasks(host)?;
        let is_done = if host.version() < 10 {
            rejections::report(host)?;
            ticks.borrow().is_empty()
        } else {
            let has_ticks = !ticks.borrow().is_empty();
            !has_ticks && !rejections::report(host)?
        };
        if is_done {
            return Ok(());
        }
    }
}

fn run_tick<'js>(host: HostRef<'js>, tick: Tick<'js>) -> Unwind {
    let ticks = &host.node.ticks;
    match tick {
        Tick::Callback(job, work) => run_job(host, job, work),
        Tick::TimerList(key) => timers::resume_list(host, key),
        Tick::Immediates => immediates::run_batch(host),
        Tick::Microtasks => {
            ticks.borrow_mut().has_microtasks_tick = false;
            run_microtasks(host)?;
            let has_ticks = !ticks.borrow().is_empty();
            if has_ticks || rejections::report(host)? {
                ticks.borrow_mut().push(Tick::Microtasks);
            }
            Ok(())
        }
    }
}
