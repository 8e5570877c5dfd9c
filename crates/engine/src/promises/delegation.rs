//! `yield*` in an async generator, step by step as V8's `VisitYieldStar` has it.
//!
//! QuickJS's own awaits once too often when `return()` passes through (await/return-through-delegation). So the source
//! has `yield delegate(x)` in its place. That awaits the inner iterator's first result and yields it to the host, which
//! then answers the generator's requests itself, and resumes it when the inner iterator is done.
//!
//! QuickJS cannot be made to return from a `yield` without an await. So the return is thrown in, as a signal that runs
//! the `finally` blocks, and that the source lets past every `catch`.

use super::Outcome;
use super::iterators::{AsyncIterator, Method, missing_throw, read_result, require_object};
use crate::host::{Host, HostRef};
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use std::rc::Rc;
use tickline_trace::{Runtime, Span};

pub(super) struct Delegation<'js> {
    inner: AsyncIterator<'js>,
    pub site: Option<Span>,
}

/// What has just happened.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    /// The generator has got a request.
    Asked(Method),
    /// The argument of `return()` has been awaited.
    Returning,
    /// It has been awaited again, since the inner iterator has no `return`.
    ReturningAlone,
    /// The result of the inner iterator's method has been awaited.
    Answered(Method),
    /// Old V8 has awaited the value in that result too.
    Yielding,
    /// The inner iterator has no `throw`, and has been closed.
    Closed,
}

pub(super) enum Step<'js> {
    Await(Value<'js>, Phase),
    Yield(Value<'js>),
    /// Resumes the generator's own code.
    Leave(Method, Value<'js>),
}

pub(super) fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    host.method(probes, "delegate", move |call| begin(host, &call.arg(0), host.program.probe_site(&call.arg(1))))?;
    host.method(probes, "isReturn", move |call| host.value(host.returned_value(&call.arg(0)).is_some()))
}

/// Returns what the `yield` is to await.
fn begin<'js>(host: HostRef<'js>, iterable: &Value<'js>, site: Option<Span>) -> Result<Value<'js>> {
    let inner = AsyncIterator::open(host, iterable)?.ok_or_else(|| host.type_error("undefined is not a function"))?;
    let first = inner.next(host, &[host.undefined()])?;
    let promise = host.promise_to_await(first, site)?;
    let delegation = Rc::new(Delegation { inner, site });
    // A reaction attached just before the `yield`'s own runs just before it.
    let herald = host.function("", move |call| {
        host.hide_step();
        host.promises.generators.arriving.set(Some(delegation.clone()));
        call.done()
    })?;
    let silence = host.function("", move |call| {
        host.hide_step();
        call.done()
    })?;
    host.quietly(|| quickjs::perform_then(&promise, &herald, &silence))?;
    host.watch_await(promise, site)
}

impl<'js> Delegation<'js> {
    pub fn step(&self, host: HostRef<'js>, phase: Phase, outcome: Outcome<'js>) -> Step<'js> {
        let step = match (phase, outcome) {
            (_, Ok(value)) => self.go_on(host, phase, value),
            // V8 resumes in a mode that its `yield*` takes for `next` (await/rejected-return-through-delegation).
            (Phase::Returning, Err(reason)) if !host.wraps_awaits() && host.runtime != Runtime::Firefox => {
                self.ask(host, Method::Next, reason)
            }
            (Phase::Returning | Phase::Yielding, Err(reason)) => self.ask(host, Method::Throw, reason),
            (_, Err(reason)) => Ok(Step::Leave(Method::Throw, reason)),
        };
        step.unwrap_or_else(|error| Step::Leave(Method::Throw, host.thrown(error)))
    }

    fn go_on(&self, host: HostRef<'js>, phase: Phase, value: Value<'js>) -> Result<Step<'js>> {
        match phase {
            Phase::Asked(Method::Return) => Ok(Step::Await(value, Phase::Returning)),
            Phase::Asked(method) => self.ask(host, method, value),
            Phase::Returning => self.ask(host, Method::Return, value),
            Phase::ReturningAlone => leave_returning(host, &value),
            Phase::Answered(method) => match read_result(host, &value)? {
                (true, value) if method == Method::Return => leave_returning(host, &value),
                (true, value) => Ok(Step::Leave(Method::Next, value)),
                (false, value) if host.wraps_awaits() => Ok(Step::Await(value, Phase::Yielding)),
                (false, value) => Ok(Step::Yield(value)),
            },
            Phase::Yielding => Ok(Step::Yield(value)),
            Phase::Closed => require_object(host, &value).and_then(|()| Err(missing_throw(host))),
        }
    }

    fn ask(&self, host: HostRef<'js>, method: Method, argument: Value<'js>) -> Result<Step<'js>> {
        match self.inner.call(host, method, std::slice::from_ref(&argument))? {
            Some(result) => Ok(Step::Await(result, Phase::Answered(method))),
            None if method == Method::Throw => match self.inner.call(host, Method::Return, &[])? {
                Some(result) => Ok(Step::Await(result, Phase::Closed)),
                None => Err(missing_throw(host)),
            },
            None if host.wraps_awaits() => leave_returning(host, &argument),
            None => Ok(Step::Await(argument, Phase::ReturningAlone)),
        }
    }
}

fn leave_returning<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<Step<'js>> {
    let signal = host.bare_object()?;
    quickjs::define(&signal, &host.promises.return_key, quickjs::Slot::Data(value), false)?;
    Ok(Step::Leave(Method::Throw, signal.into_value()))
}

impl<'js> Host<'js> {
    /// What a generator is returning, if `thrown` is the signal for that.
    pub(super) fn returned_value(&self, thrown: &Value<'js>) -> Option<Value<'js>> {
        let signal = thrown.as_object().filter(|_| !thrown.is_proxy())?;
        Some(quickjs::own_property(signal, &self.promises.return_key).ok()??.value)
    }
}
