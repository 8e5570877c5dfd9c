//! The microtask queue, which is QuickJS's job queue.
//!
//! QuickJS does not say when it queues a job, but its queue is first in, first out. So a marker follows each event
//! into the queue, and a job that comes out after a marker was queued right after that event. The trace is complete
//! before anyone reads it, so the job is named, and its `Enqueue` filled in, only when it runs.

use super::reactions::Serial;
use crate::host::{Flow, Host, HostRef, Mark, StackId, Work};
use crate::quickjs;
use rquickjs::Value;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use tickline_trace::{Action, JobId, JobKind, Queue, Span};

/// The code that queues what follows a marker.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Unknown,
    /// This promise's reactions, by a call that fulfils it or finds it settled.
    Reactions(Serial, StackId),
    /// An `await` that need not wait: the very next job resumes it.
    Await(JobId, StackId),
    /// An async function returns a promise.
    Resolving(StackId),
    /// Nothing that follows was queued before the run stopped.
    Stop,
}

#[derive(Clone, Copy)]
struct Marker {
    mark: Mark,
    origin: Origin,
}

enum Own<'js> {
    Marker(Marker),
    Work(JobId, Work<'js>),
}

/// What is known of the job that QuickJS is running.
#[derive(Clone, Copy, Default, PartialEq)]
enum Step {
    #[default]
    None,
    /// Nothing yet.
    Unnamed,
    Started,
    Own,
    /// It only announces the next one.
    Herald,
}

#[derive(Default)]
pub(super) struct Watched<'js> {
    own: RefCell<VecDeque<Own<'js>>>,
    /// The last marker to have come out.
    marker: Cell<Option<Marker>>,
    /// The `await` that the next job resumes, and the promise that it waited for.
    announced: Cell<Option<(JobId, Serial)>>,
    step: Cell<Step>,
}

impl<'js> Host<'js> {
    pub fn queue_microtask(&'js self, job: JobId, work: Work<'js>) {
        if quickjs::enqueue_own_job(&self.ctx) {
            self.promises.queue.own.borrow_mut().push_back(Own::Work(job, work));
            self.enqueue(job);
        }
    }

    pub fn has_microtasks(&self) -> bool {
        quickjs::has_jobs(&self.ctx)
    }

    /// Runs microtasks until none is left. `report` deals with what a host's microtask throws.
    pub fn run_microtasks(&'js self, report: fn(HostRef<'js>, Value<'js>) -> Flow) -> Flow {
        let queue = &self.promises.queue;
        while self.has_microtasks() {
            match self.take_job() {
                (Step::Own, Some((job, work))) => drop(self.run(job, work, report)?),
                (Step::Own | Step::Herald, _) => {}
                _ => {
                    self.check()?;
                    self.open_unnamed_step();
                    self.surely(self.serve_answered_generator())?;
                    queue.step.set(Step::None);
                    self.end()?;
                }
            }
        }
        Ok(())
    }

    /// Runs QuickJS's next job, or returns the host's work that it stands for.
    fn take_job(&'js self) -> (Step, Option<(JobId, Work<'js>)>) {
        let queue = &self.promises.queue;
        queue.step.set(Step::Unnamed);
        quickjs::run_one_job(&self.ctx);
        self.promises.reactions.has_returned.set(false);
        let step = queue.step.get();
        if !matches!(step, Step::Own | Step::Herald) {
            return (step, None);
        }
        queue.step.set(Step::None);
        match (step == Step::Own).then(|| queue.own.borrow_mut().pop_front()).flatten() {
            Some(Own::Work(job, work)) => return (step, Some((job, work))),
            Some(Own::Marker(marker)) => queue.marker.set(Some(marker)),
            None => {}
        }
        (step, None)
    }

    /// Pops what a stopped run left queued, so that the trace shows it. None of the snippet's code can run now.
    pub(crate) fn name_leftover_microtasks(&'js self) {
        let queue = &self.promises.queue;
        let has_stopped = || matches!(queue.marker.get(), Some(Marker { origin: Origin::Stop, .. }));
        while self.tracing && self.has_microtasks() && !has_stopped() {
            self.take_job();
            self.open_unnamed_step();
        }
    }

    pub(crate) fn on_own_job(&self) {
        self.promises.queue.step.set(Step::Own);
    }

    /// The running job is the host's own, and no part of the trace.
    pub(super) fn hide_step(&self) {
        self.promises.queue.step.set(Step::Herald);
    }

    pub(super) fn announce(&self, job: JobId, awaited: Serial) {
        self.hide_step();
        self.promises.queue.announced.set(Some((job, awaited)));
    }

    pub(super) fn is_heralding(&self) -> bool {
        self.promises.queue.step.get() == Step::Herald
    }

    pub(crate) fn mark_queue(&'js self) {
        self.mark(Origin::Unknown);
    }

    pub(crate) fn mark_stop(&'js self) {
        self.mark(Origin::Stop);
    }

    pub(super) fn mark_resolving(&'js self, site: Option<Span>) {
        self.mark(Origin::Resolving(self.stack_at(site)));
    }

    pub(super) fn stack_at(&'js self, site: Option<Span>) -> StackId {
        let stack = self.stack().id;
        site.map_or(stack, |site| self.recorder.borrow_mut().stack_ending_at(stack, site))
    }

    pub(super) fn mark(&'js self, origin: Origin) {
        if !self.tracing || self.is_stopped() {
            return;
        }
        self.open_unnamed_step();
        let queue = &self.promises.queue;
        let marker = Marker { mark: self.recorder.borrow().mark(self.now().ms), origin };
        if !self.has_microtasks() {
            queue.marker.set(Some(marker));
        } else if quickjs::enqueue_own_job(&self.ctx) {
            queue.own.borrow_mut().push_back(Own::Marker(marker));
        }
    }

    /// Starts the running job in the trace, if it has done something without having said what it is.
    pub(crate) fn open_unnamed_step(&'js self) {
        let queue = &self.promises.queue;
        if queue.step.get() != Step::Unnamed {
            return;
        }
        queue.step.set(Step::Started);
        if let Some((job, awaited)) = queue.announced.take() {
            return self.open_step(job, awaited);
        }
        let Some(marker) = queue.marker.get() else {
            let job = self.recorder.borrow_mut().add_job(JobKind::PromiseStep, Queue::Microtasks, None);
            return self.start(job);
        };
        if let Origin::Await(job, stack) = marker.origin {
            queue.marker.set(Some(Marker { origin: Origin::Unknown, ..marker }));
            self.recorder.borrow_mut().add_late_enqueue(job, marker.mark, stack);
            return self.start(job);
        }
        // The snippet's code can only be running because a `for await` or a bare `yield` has resumed.
        let stack = if self.is_stopped() { 0 } else { self.stack_now().id };
        let resumed = self.recorder.borrow().trace.stacks[stack as usize].first().map(|frame| frame.span);
        match resumed {
            Some(span) => self.open_new_step(JobKind::Await, Some(self.program.loop_around(span).unwrap_or(span))),
            None => self.open_new_step(JobKind::PromiseStep, None),
        }
    }

    fn last_marker(&self) -> Option<Marker> {
        let marker = self.promises.queue.marker.get()?;
        Some(Marker { mark: self.recorder.borrow().inside_job(marker.mark), ..marker })
    }

    /// The running job is one that nobody asked for by name.
    pub(super) fn open_new_step(&'js self, kind: JobKind, site: Option<Span>) {
        let queue = &self.promises.queue;
        queue.step.set(Step::Started);
        let Some(Marker { mark, origin }) = self.last_marker() else { return };
        let mut recorder = self.recorder.borrow_mut();
        let stack = match origin {
            Origin::Resolving(stack) if kind == JobKind::CallThen => stack,
            _ => 0,
        };
        let queuer_site = mark.running.and_then(|queuer| recorder.job(queuer)?.site);
        let site = recorder.top_of(stack).or(site).or(queuer_site);
        let job = recorder.add_job(kind, Queue::Microtasks, site);
        recorder.trace.jobs[job as usize].created_by = mark.running;
        recorder.add_late_enqueue(job, mark, stack);
        drop(recorder);
        if stack != 0 {
            queue.marker.set(Some(Marker { mark, origin: Origin::Unknown }));
        }
        self.start(job);
    }

    /// The running job is `job`, a reaction to `promise`.
    pub(super) fn open_step(&'js self, job: JobId, promise: Serial) {
        let queue = &self.promises.queue;
        queue.step.set(Step::Started);
        let Some(Marker { mark, origin }) = self.last_marker() else { return };
        let stack = match origin {
            Origin::Reactions(settled, stack) if settled == promise => stack,
            _ => 0,
        };
        self.recorder.borrow_mut().add_late_enqueue(job, mark, stack);
        self.start(job);
    }

    pub(super) fn wait_at(&'js self, job: JobId, stack: StackId) {
        self.record(Action::Wait(job), stack);
    }
}
