//! The steps of `for await` and `yield*`, where QuickJS's differ from a real runtime's.
//!
//! In V8 before 7.3, all their hidden awaits wrap their operand. And on every runtime, QuickJS has one await too many
//! when `return()` passes through a `yield*`: it awaits the inner result, then that result's value. So it is handed a
//! result at once, whose value is the promise that the real runtime awaits (await/return-through-delegation).

use super::{Deferred, generators, old_v8};
use crate::host::{Call, HostRef};
use crate::quickjs::{self, Slot};
use rquickjs::convert::Coerced;
use rquickjs::{Result, Symbol, Value};
use std::cell::RefCell;
use std::rc::Rc;
use tickline_trace::{AwaitSteps, JobKind, Queue, Span};

struct Source<'js> {
    iterator: Value<'js>,
    is_sync: bool,
    /// It serves a `yield*`.
    delegates: bool,
    site: Option<Span>,
    /// What the last step gave QuickJS to await, unless it threw.
    awaited: RefCell<Option<Value<'js>>>,
}

fn is_old(host: HostRef) -> bool {
    host.runtime.await_steps() != AwaitSteps::Direct
}

/// An async iterable that takes the runtime's number of steps to go through `iterable`.
pub(super) fn wrap<'js>(
    host: HostRef<'js>,
    iterable: Value<'js>,
    site: Option<Span>,
    delegates: bool,
) -> Result<Value<'js>> {
    if iterable.is_undefined() || iterable.is_null() {
        return Ok(iterable);
    }
    host.promises.generators.borrow_mut().has_delegated |= delegates;
    let async_key = Symbol::async_iterator(host.ctx.clone());
    let object = quickjs::to_object(&iterable)?;
    let is_needed = match delegates {
        _ if is_old(host) => true,
        // An iterator of the snippet's own making could tell that its result is handled differently.
        true => iterable.is_array() || generators::is_generator(host, &iterable),
        false => object.contains_key(async_key.clone())?,
    };
    if !is_needed {
        return Ok(iterable);
    }
    let mut open: Value = object.get(async_key.clone())?;
    let is_sync = open.is_undefined() || open.is_null();
    if is_sync {
        open = object.get(Symbol::iterator(host.ctx.clone()))?;
    }
    if !open.is_function() {
        return Ok(iterable);
    }
    let iterator = quickjs::call(&open, &iterable, &[])?;
    let source = Rc::new(Source { iterator, is_sync, delegates, site, awaited: RefCell::default() });
    let wrapper = host.object()?;
    for name in ["next", "return", "throw"] {
        let source = source.clone();
        host.accessor(&wrapper, name, move |_| method(host, source.clone(), name))?;
    }
    let itself = host.function("", |call| Ok(call.this.clone()))?;
    quickjs::define(&wrapper, &async_key, Slot::Data(&itself), false)?;
    Ok(wrapper.into_value())
}

/// The wrapper's `next`, `return` or `throw`.
fn method<'js>(host: HostRef<'js>, source: Rc<Source<'js>>, name: &'static str) -> Result<Value<'js>> {
    // QuickJS closes an iterator whose `next` has failed, which no runtime does.
    if name == "return" && !source.delegates && source.awaited.borrow().as_ref().is_none_or(generators::is_rejected) {
        return Ok(host.undefined());
    }
    let inner = host.get(&source.iterator, name)?;
    // With no `return` to call, QuickJS takes as many steps as today's runtimes do to find that out.
    let is_made_up = source.is_sync && (is_old(host) || name != "return" || !source.delegates);
    if !is_made_up && !inner.is_function() {
        return Ok(inner);
    }
    host.function(name, move |call| {
        source.awaited.take();
        step(call, &source, &inner, name).inspect(|awaited| drop(source.awaited.replace(Some(awaited.clone()))))
    })
}

fn step<'js>(call: &Call<'js>, source: &Source<'js>, inner: &Value<'js>, name: &str) -> Result<Value<'js>> {
    let host = call.host;
    let passes_return = source.delegates && name == "return";
    let gives_value = passes_return && !is_old(host);
    let result = if source.is_sync {
        step_sync(call, source, name, gives_value).or_else(|error| host.settled(Err(host.thrown(error))))?
    } else if gives_value {
        generators::final_value(host, &source.iterator, call.arg(0))?
    } else {
        quickjs::call(inner, &source.iterator, &call.args)?
    };
    let awaited = match source.delegates {
        _ if !is_old(host) => result,
        true => await_result_and_value(host, result, source.site, passes_return)?,
        false => old_v8::wrap(host, result, source.site)?,
    };
    if passes_return { iterator_result(host, awaited, true) } else { Ok(awaited) }
}

/// The standard's AsyncFromSyncIterator. With `gives_value`, its promise is for the final value alone.
fn step_sync<'js>(call: &Call<'js>, source: &Source<'js>, name: &str, gives_value: bool) -> Result<Value<'js>> {
    let (host, iterator) = (call.host, source.iterator.clone());
    if name != "next" && !host.get(&iterator, name)?.is_function() {
        return match name {
            "return" => host.settled(Ok(iterator_result(host, call.arg(0), true)?)),
            _ if is_old(host) => host.settled(Err(call.arg(0))),
            _ => Err(host.type_error("The iterator does not provide a 'throw' method.")),
        };
    }
    let result = host.call_method(&iterator, name, &call.args)?;
    if !result.is_object() {
        return Err(host.type_error("Iterator result is not an object"));
    }
    let done = is_done(host, &result)?;
    let value = if gives_value { value_if_final(host, &result)? } else { host.get(&result, "value")? };
    let value = if !is_old(host) && host.is_plain_promise(&value) { value } else { host.settled(Ok(value))? };
    let unwrap =
        host.function(
            "",
            move |call| if gives_value { Ok(call.arg(0)) } else { iterator_result(host, call.arg(0), done) },
        )?;
    let closes = !is_old(host) && !done;
    let close = host.function("", move |call| {
        if closes && host.get(&iterator, "return")?.is_function() {
            let _ = host.call_method(&iterator, "return", &[]).map_err(|error| host.thrown(error));
        }
        Err(host.ctx.throw(call.arg(0)))
    })?;
    quickjs::perform_then(&value, &unwrap, &close)
}

fn is_done<'js>(host: HostRef<'js>, result: &Value<'js>) -> Result<bool> {
    Ok(host.get(result, "done")?.get::<Coerced<bool>>()?.0)
}

/// The outer generator has already been told that the inner one is done, so it had better be.
pub(super) fn value_if_final<'js>(host: HostRef<'js>, result: &Value<'js>) -> Result<Value<'js>> {
    if is_done(host, result)? {
        host.get(result, "value")
    } else {
        Err(host.unsupported("yield* … finally { yield }"))
    }
}

fn iterator_result<'js>(host: HostRef<'js>, value: Value<'js>, done: bool) -> Result<Value<'js>> {
    let result = host.object()?;
    host.set(&result, "value", value)?;
    host.set(&result, "done", done)?;
    Ok(result.into_value())
}

/// An old `yield*` awaits each result and then its value. QuickJS awaits the returned promise, which stands for the
/// wrapper of the last of those awaits.
fn await_result_and_value<'js>(
    host: HostRef<'js>,
    result: Value<'js>,
    site: Option<Span>,
    gives_value: bool,
) -> Result<Value<'js>> {
    let last = host.deferred()?;
    let awaited = host.made_plain(last.promise.clone())?;
    let on_result = move |result: Value<'js>, last: Deferred<'js>| {
        if gives_value {
            return last.resolve(value_if_final(host, &result)?);
        }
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
