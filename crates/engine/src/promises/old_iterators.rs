//! `for await` and `yield*` in V8 before 7.3, whose hidden awaits all wrap their operand.

use super::{Deferred, old_v8};
use crate::host::{Call, HostRef};
use crate::quickjs::{self, Slot};
use rquickjs::convert::Coerced;
use rquickjs::{Result, Symbol, Value};
use tickline_trace::{JobKind, Queue, Span};

#[derive(Clone)]
struct Source<'js> {
    iterator: Value<'js>,
    is_sync: bool,
    /// It serves a `yield*`, which also awaits each value.
    delegates: bool,
    site: Option<Span>,
}

/// An async iterable that takes the old number of steps to go through `iterable`.
pub(super) fn wrap<'js>(
    host: HostRef<'js>,
    iterable: Value<'js>,
    site: Option<Span>,
    delegates: bool,
) -> Result<Value<'js>> {
    if iterable.is_undefined() || iterable.is_null() {
        return Ok(iterable);
    }
    let async_key = Symbol::async_iterator(host.ctx.clone());
    let object = quickjs::to_object(&iterable)?;
    let mut open: Value = object.get(async_key.clone())?;
    let is_sync = open.is_undefined() || open.is_null();
    if is_sync {
        open = object.get(Symbol::iterator(host.ctx.clone()))?;
    }
    if !open.is_function() {
        return Ok(iterable);
    }
    let source = Source { iterator: quickjs::call(&open, &iterable, &[])?, is_sync, delegates, site };
    let wrapper = host.object()?;
    for name in ["next", "return", "throw"] {
        if is_sync || host.get(&source.iterator, name)?.is_function() {
            let source = source.clone();
            host.method(&wrapper, name, move |call| step(call, &source, name))?;
        }
    }
    let itself = host.function("", |call| Ok(call.this.clone()))?;
    quickjs::define(&wrapper, &async_key, Slot::Data(&itself), false)?;
    Ok(wrapper.into_value())
}

fn step<'js>(call: &Call<'js>, source: &Source<'js>, name: &str) -> Result<Value<'js>> {
    let host = call.host;
    let result = if source.is_sync {
        step_sync(call, source, name).or_else(|error| host.settled(Err(host.thrown(error))))?
    } else {
        host.call_method(&source.iterator, name, &call.args)?
    };
    if source.delegates {
        await_result_and_value(host, result, source.site)
    } else {
        old_v8::wrap(host, result, source.site)
    }
}

/// The standard's AsyncFromSyncIterator, as of 2018.
fn step_sync<'js>(call: &Call<'js>, source: &Source<'js>, name: &str) -> Result<Value<'js>> {
    let host = call.host;
    if name != "next" && !host.get(&source.iterator, name)?.is_function() {
        let outcome = if name == "return" { Ok(iterator_result(host, call.arg(0), true)?) } else { Err(call.arg(0)) };
        return host.settled(outcome);
    }
    let result = host.call_method(&source.iterator, name, &call.args)?;
    if !result.is_object() {
        return Err(host.type_error("Iterator result is not an object"));
    }
    let done = is_done(host, &result)?;
    let value = host.settled(Ok(host.get(&result, "value")?))?;
    let unwrap = host.function("", move |call| iterator_result(host, call.arg(0), done))?;
    quickjs::perform_then(&value, &unwrap, &host.undefined())
}

fn is_done<'js>(host: HostRef<'js>, result: &Value<'js>) -> Result<bool> {
    Ok(host.get(result, "done")?.get::<Coerced<bool>>()?.0)
}

fn iterator_result<'js>(host: HostRef<'js>, value: Value<'js>, done: bool) -> Result<Value<'js>> {
    let result = host.object()?;
    host.set(&result, "value", value)?;
    host.set(&result, "done", done)?;
    Ok(result.into_value())
}

/// QuickJS awaits the returned promise, which stands for the wrapper of the last await that V8 would make.
fn await_result_and_value<'js>(host: HostRef<'js>, result: Value<'js>, site: Option<Span>) -> Result<Value<'js>> {
    let last = host.deferred()?;
    let awaited = host.made_plain(last.promise.clone())?;
    let on_result = move |result: Value<'js>, last: Deferred<'js>| {
        if !result.is_object() || is_done(host, &result)? {
            return last.resolve(result);
        }
        let resume = move || {
            let on_value = move |value, last: Deferred<'js>| last.resolve(iterator_result(host, value, false)?);
            when_wrapped(host, host.get(&result, "value")?, last, site, on_value)
        };
        host.queue_microtask(host.job_at(JobKind::PromiseStep, Queue::Microtasks, site), Box::new(resume));
        Ok(())
    };
    when_wrapped(host, result, last, site, on_result)?;
    Ok(awaited)
}

/// Calls `next` at the moment when a fresh promise resolved with `value` would be fulfilled.
fn when_wrapped<'js>(
    host: HostRef<'js>,
    value: Value<'js>,
    last: Deferred<'js>,
    site: Option<Span>,
    next: impl Fn(Value<'js>, Deferred<'js>) -> Result<()> + 'js,
) -> Result<()> {
    let then = host.get(&value, "then")?;
    if !then.is_function() {
        return next(value, last);
    }
    let rejecter = last.rejecter.clone();
    let fulfilled = host.function("", move |call| next(call.arg(0), last.clone()).and_then(|()| call.done()))?;
    let call_then = move || match quickjs::call(&then, &value, &[fulfilled, rejecter.clone()]) {
        Ok(_) => Ok(()),
        Err(error) => host.call(&rejecter, &[host.thrown(error)]).map(drop),
    };
    host.queue_microtask(host.job_at(JobKind::CallThen, Queue::Microtasks, site), Box::new(call_then));
    Ok(())
}
