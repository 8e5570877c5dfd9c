//! `setImmediate` and the check phase.

use super::drain::{self, Tick};
use super::{Unwind, completed, members};
use crate::host::{Call, Flow, HostRef, Tag, Work};
use rquickjs::{Object, Result, Value};
use std::collections::VecDeque;
use tickline_trace::{Drain, JobId, JobKind, Phase, Queue};

#[derive(Default)]
pub(super) struct Immediates<'js> {
    all: Vec<Immediate<'js>>,
    queue: VecDeque<usize>,
    /// What is left of the batch that the check phase took.
    batch: VecDeque<usize>,
    waiting: usize,
    referenced: usize,
}

struct Immediate<'js> {
    /// `None` once it has run or been cleared.
    task: Option<Task<'js>>,
    is_referenced: bool,
    is_cleared: bool,
}

enum Task<'js> {
    Callback(JobId, Work<'js>),
    /// Node's own, after a handled exception, to make up for the drain that was skipped.
    AfterThrow,
}

impl<'js> Immediates<'js> {
    pub fn keep_loop_alive(&self) -> bool {
        self.referenced > 0
    }

    pub fn has_any(&self) -> bool {
        self.waiting > 0
    }

    fn push(&mut self, task: Task<'js>) -> usize {
        self.all.push(Immediate { task: Some(task), is_referenced: true, is_cleared: false });
        self.queue.push_back(self.all.len() - 1);
        self.waiting += 1;
        self.referenced += 1;
        self.all.len() - 1
    }

    fn take(&mut self, index: usize) -> Option<Task<'js>> {
        self.set_referenced(index, false);
        self.all[index].task.take().inspect(|_| self.waiting -= 1)
    }

    pub fn set_referenced(&mut self, index: usize, is_referenced: bool) {
        let immediate = &mut self.all[index];
        if immediate.task.is_some() && immediate.is_referenced != is_referenced {
            immediate.is_referenced = is_referenced;
            self.referenced = if is_referenced { self.referenced + 1 } else { self.referenced - 1 };
        }
    }

    /// The batch's next immediate that has not been cleared.
    fn next(&mut self) -> Option<usize> {
        while self.all[*self.batch.front()?].task.is_none() {
            self.batch.pop_front();
        }
        self.batch.front().copied()
    }
}

/// Queues `work` for the check phase, and returns the means to [`clear`] it.
pub(super) fn set<'js>(host: HostRef<'js>, work: Work<'js>) -> usize {
    let job = host.job(JobKind::Immediate, Queue::Immediates);
    host.enqueue(job);
    host.node.immediates.borrow_mut().push(Task::Callback(job, work))
}

pub(super) fn clear(host: HostRef, index: usize) {
    let mut immediates = host.node.immediates.borrow_mut();
    immediates.all[index].is_cleared = true;
    let task = immediates.take(index);
    drop(immediates);
    if let Some(Task::Callback(job, _)) = task {
        host.cancel(job);
    }
}

pub(super) fn queue_after_throw(host: HostRef) {
    host.node.immediates.borrow_mut().push(Task::AfterThrow);
}

pub(super) fn run_phase(host: HostRef) -> Flow {
    let immediates = &host.node.immediates;
    host.set_phase(Phase::Check);
    // Since Node 12 the phase opens with a callback scope of its own, and so with a drain.
    if host.version() >= 12 {
        completed(drain::drain(host))?;
    }
    if !immediates.borrow().has_any() {
        return Ok(());
    }
    loop {
        drain::make_callback(host, || run_batch(host))?;
        if immediates.borrow_mut().next().is_none() {
            return Ok(());
        }
    }
}

/// Node's `processImmediate`: takes the whole queue, unless a throw has left some of the last batch.
pub(super) fn run_batch(host: HostRef) -> Unwind {
    let immediates = &host.node.immediates;
    if immediates.borrow_mut().next().is_none() {
        let Immediates { queue, batch, .. } = &mut *immediates.borrow_mut();
        std::mem::swap(queue, batch);
    }
    let mut has_run_one = false;
    while immediates.borrow_mut().next().is_some() {
        if std::mem::replace(&mut has_run_one, true) && host.runtime.drain() == Drain::AfterEach {
            drain::drain(host)?;
        }
        let mut borrowed = immediates.borrow_mut();
        let Some(index) = borrowed.next() else { break };
        let (task, successor) = (borrowed.take(index), borrowed.next());
        drop(borrowed);
        let result = match task {
            Some(Task::Callback(job, work)) => drain::run_job(host, job, work),
            _ if host.version() < 10 => drain::run_ticks(host),
            _ => Ok(()),
        };
        if host.version() < 10 {
            follow_links_of_node_8(host, index, successor, result.is_err());
        }
        result?;
    }
    Ok(())
}

/// Node 8 walks a linked list that clearing cuts (immediates/clear-self-then-next), and puts off the rest of a batch
/// after a throw.
fn follow_links_of_node_8(host: HostRef, ran: usize, successor: Option<usize>, threw: bool) {
    let immediates = &mut *host.node.immediates.borrow_mut();
    if immediates.all[ran].is_cleared && successor.is_some_and(|next| immediates.all[next].is_cleared) {
        immediates.batch.clear();
    } else if threw && immediates.next().is_some() {
        immediates.batch.append(&mut immediates.queue);
        std::mem::swap(&mut immediates.queue, &mut immediates.batch);
        host.node.ticks.borrow_mut().push(Tick::Immediates);
    }
}

pub(super) fn install<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    host.method(globals, "setImmediate", move |call| {
        let (callback, handle) = (call.callback(0)?, members::instance(&members::once(host, "Immediate", class)?)?);
        let index = set(host, Box::new(host.keep_call(callback, handle.clone().into_value(), call.rest(1))?));
        host.tag(&handle, Tag::Immediate, index)?;
        Ok(handle.into_value())
    })?;
    host.method(globals, "clearImmediate", move |call| {
        if let Some(index) = host.tagged(&call.arg(0), Tag::Immediate) {
            clear(host, index);
        }
        call.done()
    })
}

fn class<'js>(host: HostRef<'js>) -> Result<Value<'js>> {
    let (class, prototype) = (host.function("Immediate", Call::done)?, host.object()?);
    host.make_class(&class, &prototype)?;
    let index_of = move |this: &Value<'js>| host.tagged(this, Tag::Immediate).ok_or(rquickjs::Error::Unknown);
    if host.version() >= 10 {
        for (name, is_referenced) in [("ref", true), ("unref", false)] {
            host.method(&prototype, name, move |call| {
                host.node.immediates.borrow_mut().set_referenced(index_of(&call.this)?, is_referenced);
                Ok(call.this.clone())
            })?;
        }
    }
    if host.version() >= 11 {
        host.method(&prototype, "hasRef", move |call| {
            host.value(host.node.immediates.borrow().all[index_of(&call.this)?].is_referenced)
        })?;
    }
    Ok(class)
}
