//! Names the jobs behind `then` and `await`. Only a traced run has any of this, and it changes no order.

use super::queue::Origin;
use crate::host::{Call, Host, HostRef};
use crate::quickjs::{self, Address};
use rquickjs::{Result, Value};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use tickline_trace::{JobId, JobKind, Queue, Span};

/// Reading a stack for every new promise is dear, so a long run stops doing it.
const MOST_BIRTHS: u32 = 5_000;

/// Numbers the promises. Unlike an address, it is never used twice, and is the same on every machine.
pub(super) type Serial = u32;

#[derive(Clone, Copy, Default)]
struct Known {
    serial: Serial,
    /// The call that made it.
    birth: Option<Span>,
    is_awaited: bool,
}

/// Keeps promises that are near in memory near in the table, so that a long chain of them stays in the cache.
#[derive(Default)]
struct Nearby(u64);

impl Hasher for Nearby {
    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are addresses")
    }

    /// The table picks a place by the low bits, and tells neighbours apart by the high ones of a `usize`.
    fn write_usize(&mut self, address: usize) {
        self.0 = ((address >> 7) ^ (address >> 3).reverse_bits() & !(usize::MAX >> 7)) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Default)]
pub(super) struct Reactions {
    /// By job, the promise that it reacts to.
    promises: RefCell<Vec<Serial>>,
    known: RefCell<HashMap<Address, Known, BuildHasherDefault<Nearby>>>,
    made: Cell<Serial>,
    births_read: Cell<u32>,
    /// The promises being made are the watcher's own, or will be given their site.
    is_quiet: Cell<bool>,
    herald: Cell<Option<(quickjs::BareFunctions, usize)>>,
    /// The running job's handler has returned, so none of the snippet's code is on the stack.
    pub has_returned: Cell<bool>,
}

impl<'js> Host<'js> {
    pub(crate) fn on_promise_made(&'js self, promise: Address) {
        if self.claim_answer(promise) || !self.tracing {
            return;
        }
        let Reactions { known, made, births_read, is_quiet, .. } = &self.promises.reactions;
        let mut birth = None;
        if !is_quiet.get() && births_read.get() < MOST_BIRTHS && !self.is_stopped() {
            births_read.set(births_read.get() + 1);
            let stack = self.stack_now().id;
            birth = self.recorder.borrow().site_of(stack);
        }
        made.set(made.get() + 1);
        known.borrow_mut().insert(promise, Known { serial: made.get(), birth, is_awaited: false });
    }

    /// Changes what is known of a promise, and returns what was known before.
    fn know(&self, promise: Address, change: impl FnOnce(&mut Known)) -> Known {
        let mut all = self.promises.reactions.known.borrow_mut();
        let Some(known) = all.get_mut(&promise) else { return Known::default() };
        let before = *known;
        change(known);
        before
    }

    pub(super) fn note_birth(&self, promise: Address, site: Option<Span>) {
        self.know(promise, |known| known.birth = site);
    }

    pub(super) fn birth_of(&self, promise: Address) -> Option<Span> {
        self.know(promise, |_| {}).birth
    }

    pub(super) fn quietly<T>(&self, body: impl FnOnce() -> T) -> T {
        let was_quiet = self.promises.reactions.is_quiet.replace(true);
        let result = body();
        self.promises.reactions.is_quiet.set(was_quiet);
        result
    }

    pub(crate) fn on_thenable_job(&'js self, promise: Address) {
        if self.tracing {
            self.open_new_step(JobKind::CallThen, self.birth_of(promise));
        }
    }

    pub(crate) fn on_fulfilled(&'js self, promise: Address) {
        if self.note_answer(promise) {
            return;
        }
        let Known { serial, is_awaited, .. } = self.know(promise, |_| {});
        if is_awaited && !self.is_heralding() && !self.is_stopped() {
            let stack = if self.promises.reactions.has_returned.get() { 0 } else { self.stack_now().id };
            self.mark(Origin::Reactions(serial, stack));
        }
    }

    /// Call this just before the reaction is attached.
    fn expect_reaction(&'js self, job: JobId, promise: &Value<'js>, stack: u32) {
        let serial = self.know(quickjs::address(promise), |known| known.is_awaited = true).serial;
        let mut promises = self.promises.reactions.promises.borrow_mut();
        let length = promises.len().max(job as usize + 1);
        promises.resize(length, 0);
        promises[job as usize] = serial;
        drop(promises);
        if quickjs::promise_outcome(promise).is_some() {
            self.mark(Origin::Reactions(serial, stack));
        } else {
            self.wait_at(job, stack);
        }
    }

    /// Returns what to await in place of `operand`, having arranged for the job that resumes it to be known.
    pub(super) fn watch_await(&'js self, operand: Value<'js>, site: Option<Span>) -> Result<Value<'js>> {
        if !self.tracing {
            return Ok(operand);
        }
        let operand = match operand {
            // Reading a subclass's `constructor` twice could be seen. Its job is named when it first does something.
            promise if promise.is_promise() && !self.is_plain_promise(&promise) => return Ok(promise),
            // `await` would do just this.
            object if object.is_object() && !object.is_promise() => self.made_plain(self.settled(Ok(object))?)?,
            other => other,
        };
        let job = self.job_at(JobKind::Await, Queue::Microtasks, site);
        let stack = self.stack_at(site);
        let is_pending = operand.is_promise() && quickjs::promise_outcome(&operand).is_none();
        if is_pending {
            // A reaction attached just before the `await`'s own runs just before it.
            self.expect_reaction(job, &operand, stack);
            let id = Value::new_int(self.ctx.clone(), job as i32);
            let (bare, herald) = self.promises.reactions.herald.get().ok_or(rquickjs::Error::Unknown)?;
            let herald = bare.make(&self.ctx, herald, [&id, &id])?;
            self.quietly(|| quickjs::perform_then(&operand, &herald, &herald))?;
        } else {
            // Telling the rejection tracker may record an event, whose marker must not follow this one.
            if operand.is_promise() {
                quickjs::mark_handled(&operand);
            }
            self.mark(Origin::Await(job, stack));
        }
        Ok(operand)
    }

    fn promise_of(&self, job: JobId) -> Serial {
        self.promises.reactions.promises.borrow().get(job as usize).copied().unwrap_or_default()
    }
}

pub(super) fn install<'js>(host: HostRef<'js>) -> Result<()> {
    quickjs::watch_promises(&host.ctx);
    let bare = quickjs::BareFunctions::new(&host.ctx);
    let herald = host.native(move |call| {
        let job = bound_job(call);
        host.announce(job, host.promise_of(job));
        call.done()
    });
    host.promises.reactions.herald.set(Some((bare, herald)));

    let original: Value = host.promises.prototype.get("then")?;
    let wrappers = [false, true].map(|rejected| host.native(move |call| react(call, rejected)));
    let then = host.native(move |call| {
        if !call.this.is_promise() {
            return quickjs::call(&original, &call.this, &call.args);
        }
        let job = job_for_then(call);
        let id = Value::new_int(host.ctx.clone(), job as i32);
        let wrap = |index: usize| bare.make(&host.ctx, wrappers[index], [&id, &call.arg(index)]);
        let handlers = [wrap(0)?, wrap(1)?];
        host.expect_reaction(job, &call.this, host.stack().id);
        let result = host.quietly(|| quickjs::call(&original, &call.this, &handlers))?;
        host.note_birth(quickjs::address(&result), host.site_of_job(job));
        Ok(result)
    });
    host.define_native(&host.promises.prototype, "then", 2, then)
}

fn bound_job(call: &Call) -> JobId {
    call.bound.as_ref().and_then(|[job, _]| job.as_int()).unwrap_or_default() as JobId
}

/// Tells from the caller what this call of `then` is for.
fn job_for_then(call: &Call) -> JobId {
    let host = call.host;
    host.open_unnamed_step();
    let stack = host.stack();
    let running = host.running().and_then(|job| Some(host.recorder.borrow_mut().job(job)?.kind));
    let kind = match (stack.through, running) {
        (Some("finally"), _) => JobKind::Finally,
        (Some(name), _) => return host.named_job(JobKind::Combinator, Queue::Microtasks, name),
        (None, Some(JobKind::CallThen)) if stack.id == 0 => JobKind::Adopt,
        _ if stack.id == 0 => JobKind::PromiseStep,
        _ if !call.arg(0).is_function() && call.arg(1).is_function() => JobKind::Catch,
        _ => JobKind::Then,
    };
    host.job(kind, Queue::Microtasks)
}

fn react<'js>(call: &Call<'js>, rejected: bool) -> Result<Value<'js>> {
    let (host, job) = (call.host, bound_job(call));
    let handler = call.bound.as_ref().map(|[_, handler]| handler).filter(|handler| handler.is_function());
    if let Some(job) = host.recorder.borrow_mut().job(job) {
        match job.kind {
            _ if handler.is_none() => job.kind = JobKind::PassThrough,
            JobKind::Then if rejected => job.kind = JobKind::Catch,
            _ => {}
        }
    }
    host.open_step(job, host.promise_of(job));
    let result = match handler {
        _ if host.is_stopped() => Err(quickjs::throw_uncatchable(&host.ctx)),
        Some(handler) => host.call(handler, &call.args),
        None if rejected => Err(host.ctx.throw(call.arg(0))),
        None => Ok(call.arg(0)),
    };
    host.promises.reactions.has_returned.set(true);
    result
}
