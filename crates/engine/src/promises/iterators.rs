//! The async iterator behind a `for await` or a `yield*`, and the steps of `for await` where QuickJS's differ.

use crate::host::{HostRef, is_nullish, is_truthy};
use crate::quickjs::{self, Slot};
use crate::source::{Usage, describe};
use rquickjs::{Error, Result, Symbol, Value};
use std::cell::RefCell;
use std::rc::Rc;
use tickline_trace::{Runtime, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    Next,
    Return,
    Throw,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Next, Self::Return, Self::Throw];

    pub fn name(self) -> &'static str {
        ["next", "return", "throw"][self as usize]
    }
}

pub(super) struct AsyncIterator<'js> {
    iterator: Value<'js>,
    next: Value<'js>,
    /// It stands for the standard's AsyncFromSyncIterator.
    is_sync: bool,
}

impl<'js> AsyncIterator<'js> {
    /// `None` if `iterable` is not iterable.
    pub fn open(host: HostRef<'js>, iterable: &Value<'js>) -> Result<Option<Self>> {
        if is_nullish(iterable) {
            let value = host.text(iterable)?;
            return Err(host.type_error(&format!("cannot read property 'Symbol(Symbol.asyncIterator)' of {value}")));
        }
        let object = quickjs::to_object(iterable)?;
        let mut open: Value = object.get(Symbol::async_iterator(host.ctx.clone()))?;
        let is_sync = is_nullish(&open);
        if is_sync {
            open = object.get(Symbol::iterator(host.ctx.clone()))?;
        }
        if !open.is_function() {
            return Ok(None);
        }
        let iterator = quickjs::call(&open, iterable, &[])?;
        if !iterator.is_object() {
            let key = if is_sync { "iterator" } else { "asyncIterator" };
            return Err(host.type_error(&format!("Result of the Symbol.{key} method is not an object")));
        }
        Ok(Some(Self { next: host.get(&iterator, "next")?, iterator, is_sync }))
    }

    pub fn next(&self, host: HostRef<'js>, arguments: &[Value<'js>]) -> Result<Value<'js>> {
        Ok(self.call(host, Method::Next, arguments)?.unwrap_or_else(|| host.undefined()))
    }

    /// `None` if it has no such method.
    pub fn call(&self, host: HostRef<'js>, method: Method, arguments: &[Value<'js>]) -> Result<Option<Value<'js>>> {
        if !self.is_sync {
            return self.call_as_it_is(host, method, arguments);
        }
        self.call_from_sync(host, method, arguments).or_else(|error| host.settled(Err(host.thrown(error)))).map(Some)
    }

    fn call_as_it_is(
        &self,
        host: HostRef<'js>,
        method: Method,
        arguments: &[Value<'js>],
    ) -> Result<Option<Value<'js>>> {
        match method {
            Method::Next => quickjs::call(&self.next, &self.iterator, arguments).map(Some),
            _ => call_if_present(host, &self.iterator, method, arguments),
        }
    }

    fn call_from_sync(&self, host: HostRef<'js>, method: Method, arguments: &[Value<'js>]) -> Result<Value<'js>> {
        let argument = [arguments.first().cloned().unwrap_or_else(|| host.undefined())];
        let arguments = if host.wraps_awaits() { &argument } else { arguments };
        let may_close = method != Method::Return && !host.wraps_awaits();
        let read = |result: Option<Value<'js>>| result.map(|result| read_result(host, &result)).transpose();
        // The standard closes only for a rejected value, and V8 for any failure (await/failing-sync-iterators).
        let closes_at_once = may_close && host.runtime != Runtime::Firefox;
        let result = self.call_as_it_is(host, method, arguments).and_then(read);
        let result = result.map_err(|error| fail(host, &self.iterator, closes_at_once, host.thrown(error)))?;
        let Some((done, value)) = result else {
            let [argument] = argument;
            return match method {
                Method::Return => host.settled(Ok(iterator_result(host, argument, true)?)),
                _ if host.wraps_awaits() => host.settled(Err(argument)),
                _ => {
                    let closed = self.call_as_it_is(host, Method::Return, &[])?;
                    closed.map_or(Ok(()), |result| require_object(host, &result))?;
                    Err(missing_throw(host))
                }
            };
        };
        let (iterator, closes) = (self.iterator.clone(), may_close && !done);
        let promise = if host.wraps_awaits() { host.settled(Ok(value)) } else { host.promise_resolve(value) };
        let promise = promise.map_err(|error| fail(host, &iterator, closes, host.thrown(error)))?;
        let unwrap = host.function("", move |call| iterator_result(host, call.arg(0), done))?;
        let reject = host.function("", move |call| Err(fail(host, &iterator, closes, call.arg(0))))?;
        quickjs::perform_then(&promise, &unwrap, &reject)
    }
}

/// Throws `reason`, whatever closing the iterator throws.
fn fail<'js>(host: HostRef<'js>, iterator: &Value<'js>, closes: bool, reason: Value<'js>) -> Error {
    if closes && let Err(error) = call_if_present(host, iterator, Method::Return, &[]) {
        host.thrown(error);
    }
    host.ctx.throw(reason)
}

fn call_if_present<'js>(
    host: HostRef<'js>,
    iterator: &Value<'js>,
    method: Method,
    arguments: &[Value<'js>],
) -> Result<Option<Value<'js>>> {
    let function = host.get(iterator, method.name())?;
    if is_nullish(&function) { Ok(None) } else { quickjs::call(&function, iterator, arguments).map(Some) }
}

pub fn iterator_result<'js>(host: HostRef<'js>, value: Value<'js>, done: bool) -> Result<Value<'js>> {
    let result = host.object()?;
    host.set(&result, "value", value)?;
    host.set(&result, "done", done)?;
    Ok(result.into_value())
}

/// Its `done` and its `value`.
pub(super) fn read_result<'js>(host: HostRef<'js>, result: &Value<'js>) -> Result<(bool, Value<'js>)> {
    require_object(host, result)?;
    Ok((is_truthy(&host.get(result, "done")?), host.get(result, "value")?))
}

pub(super) fn require_object<'js>(host: HostRef<'js>, result: &Value<'js>) -> Result<()> {
    if result.is_object() {
        return Ok(());
    }
    Err(host.type_error(&format!("Iterator result {} is not an object", host.text(result)?)))
}

pub(super) fn missing_throw(host: HostRef) -> Error {
    host.type_error("The iterator does not provide a 'throw' method.")
}

/// An async iterable with which QuickJS's `for await` takes the runtime's steps through `iterable`.
pub(super) fn for_loop<'js>(host: HostRef<'js>, iterable: &Value<'js>, site: Option<Span>) -> Result<Value<'js>> {
    let inner = Rc::new(AsyncIterator::open(host, iterable)?.ok_or_else(|| not_iterable(host, site))?);
    // What the last `next` gave QuickJS to await, unless it threw.
    let last = Rc::new(RefCell::new(None));
    // QuickJS's await reads a promise's `constructor` for itself.
    let prepare = move |result: Value<'js>| {
        if result.is_promise() && !host.wraps_awaits() { Ok(result) } else { host.promise_to_await(result, site) }
    };
    let wrapper = host.bare_object()?;
    let (stepped, awaited) = (inner.clone(), last.clone());
    host.method(&wrapper, "next", move |_| {
        awaited.take();
        let result = stepped.next(host, &[])?;
        prepare(result).inspect(|promise| drop(awaited.replace(Some(promise.clone()))))
    })?;
    // Only the inner call tells whether there is anything to await, so it is made as QuickJS looks for the method.
    host.accessor(&wrapper, "return", move |call| {
        // QuickJS closes an iterator whose `next` has failed, which no runtime does.
        let outcome = last.take().as_ref().and_then(quickjs::promise_outcome);
        let gave_item = matches!(outcome, Some(Ok(result)) if result.is_object());
        let Some(result) = (if gave_item { inner.call(host, Method::Return, &[])? } else { None }) else {
            return call.done();
        };
        host.function("", move |_| prepare(result.clone()))
    })?;
    let itself = host.function("", |call| Ok(call.this.clone()))?;
    quickjs::define(&wrapper, &Symbol::async_iterator(host.ctx.clone()), Slot::Data(&itself), false)?;
    Ok(wrapper.into_value())
}

fn not_iterable(host: HostRef, head: Option<Span>) -> Error {
    let mut uses = host.program.facts().uses.iter().filter(|found| found.usage == Usage::Iterate);
    let operand = uses.find(|found| Some(found.whole.start) == head.map(|head| head.start)).map(|found| &found.operand);
    let text = operand.map_or("", |range| &host.program.text()[range.start as usize..range.end as usize]);
    let kind = if host.runtime == Runtime::Firefox { "iterable" } else { "async iterable" };
    host.type_error(&format!("{} is not {kind}", describe(text)))
}
