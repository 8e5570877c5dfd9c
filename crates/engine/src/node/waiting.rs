//! Promises and async iterators over events, and the abort signals that cut them short.

use super::members;
use super::{errors, events};
use crate::host::{Call, HostRef, is_truthy};
use crate::promises::{self, Deferred, iterator_result};
use rquickjs::{Result, Symbol, Value};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

pub(super) type Outcome<'js> = std::result::Result<Value<'js>, Value<'js>>;

/// Calls `abort` with the error once `options.signal` is aborted, which may be now. Says whether there is a signal.
pub(super) fn on_abort<'js>(
    host: HostRef<'js>,
    options: &Value<'js>,
    abort: impl Fn(Value<'js>) -> Result<()> + 'js,
) -> Result<bool> {
    let signal = host.get(options, "signal")?;
    if host.version() < 15 || !signal.is_object() {
        return Ok(false);
    }
    if is_truthy(&host.get(&signal, "aborted")?) {
        abort(errors::aborted(host, &signal)?)?;
    } else {
        let source = signal.clone();
        events::listen(host, &signal, "addEventListener", "abort", move |_| abort(errors::aborted(host, &source)?))?;
    }
    Ok(true)
}

/// Settles `deferred` `steps` microtasks from now, where Node's own async functions stand in between.
pub(super) fn settle_after<'js>(
    host: HostRef<'js>,
    steps: usize,
    deferred: Deferred<'js>,
    outcome: Outcome<'js>,
) -> Result<()> {
    if steps == 0 {
        return deferred.settle(outcome);
    }
    promises::after_steps(host, host.settled(Ok(host.undefined()))?, steps, move |_| deferred.settle(outcome.clone()))
}

/// Goes on as `await value` does.
pub(super) fn after<'js>(
    host: HostRef<'js>,
    value: Value<'js>,
    then: impl Fn(Outcome<'js>) -> Result<()> + 'js,
) -> Result<()> {
    promises::after_steps(host, if value.is_promise() { value } else { host.settled(Ok(value))? }, 1, then)
}

/// Listens for the call's event and for `error`, until the function that it returns is called.
fn subscribe<'js>(call: &Call<'js>, deliver: Rc<dyn Fn(Outcome<'js>) -> Result<()> + 'js>) -> Result<Stop<'js>> {
    let (host, emitter, event, error) = (call.host, call.arg(0), call.arg(1), call.host.value("error")?);
    let is_target = !host.get(&emitter, "on")?.is_function();
    let (adder, remover) =
        if is_target { ("addEventListener", "removeEventListener") } else { ("on", "removeListener") };
    let fail = deliver.clone();
    let on_event = host.function("", move |call| deliver(Ok(host.array(call.rest(0))?)).and_then(|()| call.done()))?;
    let mut pairs = vec![[event.clone(), on_event]];
    if event != error && !is_target {
        pairs.push([error, host.function("", move |call| fail(Err(call.arg(0))).and_then(|()| call.done()))?]);
    }
    pairs.iter().try_for_each(|pair| host.call_method(&emitter, adder, pair).map(drop))?;
    Ok(Box::new(move || pairs.iter().try_for_each(|pair| host.call_method(&emitter, remover, pair).map(drop))))
}

pub(super) type Stop<'js> = Box<dyn FnOnce() -> Result<()> + 'js>;

/// `events.once`.
pub(super) fn once<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, deferred, stop) = (call.host, call.host.deferred()?, Rc::new(RefCell::new(None::<Stop>)));
    let (inner, stopper) = (deferred.clone(), stop.clone());
    let deliver = Rc::new(move |outcome| {
        stopper.take().map_or(Ok(()), |stop| stop())?;
        inner.settle(outcome)
    });
    stop.replace(Some(subscribe(call, deliver.clone())?));
    on_abort(host, &call.arg(2), move |error| deliver(Err(error)))?;
    // It has since become an async function that returns this promise.
    if host.version() >= 15 { host.settled(Ok(deferred.promise)) } else { Ok(deferred.promise) }
}

/// `events.on`.
pub(super) fn on<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let feed = Feed::new(call.host, 0);
    let (giver, aborter) = (feed.clone(), feed.clone());
    feed.stop.replace(Some(subscribe(call, Rc::new(move |outcome| giver.give(outcome)))?));
    on_abort(call.host, &call.arg(2), move |error| aborter.give(Err(error)))?;
    feed.iterator(|_| Ok(()))
}

/// The values behind an async iterator.
pub(super) struct Feed<'js> {
    host: HostRef<'js>,
    /// Microtasks from a value to the settling of its `next`.
    steps: usize,
    unread: RefCell<VecDeque<Outcome<'js>>>,
    readers: RefCell<VecDeque<Deferred<'js>>>,
    is_over: Cell<bool>,
    pub stop: RefCell<Option<Stop<'js>>>,
}

impl<'js> Feed<'js> {
    pub fn new(host: HostRef<'js>, steps: usize) -> Rc<Self> {
        let (unread, readers, stop) = Default::default();
        Rc::new(Self { host, steps, unread, readers, is_over: false.into(), stop })
    }

    fn has_readers(&self) -> bool {
        !self.readers.borrow().is_empty()
    }

    /// An error is the last thing given.
    pub fn give(&self, outcome: Outcome<'js>) -> Result<()> {
        if self.is_over.get() {
            return Ok(());
        }
        let is_error = outcome.is_err();
        let outcome = match outcome {
            Ok(value) => Ok(iterator_result(self.host, value, false)?),
            error => error,
        };
        self.unread.borrow_mut().push_back(outcome);
        if is_error { self.finish() } else { self.answer() }
    }

    fn finish(&self) -> Result<()> {
        self.is_over.set(true);
        self.stop.take().map_or(Ok(()), |stop| stop())?;
        self.answer()
    }

    fn answer(&self) -> Result<()> {
        while self.is_over.get() || !self.unread.borrow().is_empty() {
            let Some(reader) = self.readers.borrow_mut().pop_front() else { break };
            let unread = self.unread.borrow_mut().pop_front();
            let outcome = unread.map_or_else(|| iterator_result(self.host, self.host.undefined(), true).map(Ok), Ok)?;
            settle_after(self.host, self.steps, reader, outcome)?;
        }
        Ok(())
    }

    /// `pull` is told of each `next` that has to wait.
    pub fn iterator(self: Rc<Self>, pull: impl Fn(&Rc<Self>) -> Result<()> + 'js) -> Result<Value<'js>> {
        let (host, iterator, closer) = (self.host, self.host.object()?, self.clone());
        host.method(&iterator, "next", move |_| {
            let reader = host.deferred()?;
            self.readers.borrow_mut().push_back(reader.clone());
            self.answer()?;
            if self.has_readers() {
                pull(&self)?;
            }
            Ok(reader.promise)
        })?;
        host.method(&iterator, "return", move |call| {
            closer.unread.take();
            closer.finish()?;
            let deferred = host.deferred()?;
            settle_after(host, closer.steps.min(1), deferred.clone(), Ok(iterator_result(host, call.arg(0), true)?))?;
            Ok(deferred.promise)
        })?;
        members::set_hidden(&iterator, &Symbol::async_iterator(host.ctx.clone()), &host.function("", members::this)?)?;
        Ok(iterator.into_value())
    }
}
