//! `Array.fromAsync` over an iterable. QuickJS's own takes other steps, and closes an iterator that has ended
//! (await/array-from-async).

use super::iterators::{AsyncIterator, Method, read_result};
use super::{Deferred, Outcome};
use crate::host::{Call, HostRef};
use crate::quickjs::{self, Slot};
use rquickjs::{Object, Result, Value};
use std::cell::Cell;
use std::rc::Rc;
use tickline_trace::{Runtime, Span};

struct Collection<'js> {
    host: HostRef<'js>,
    source: AsyncIterator<'js>,
    /// The mapping function and its `this`.
    mapper: [Value<'js>; 2],
    array: Object<'js>,
    length: Cell<u32>,
    deferred: Deferred<'js>,
    site: Option<Span>,
}

#[derive(Clone)]
enum Awaited<'js> {
    Result,
    Mapped,
    /// The iterator's `return()`, after this error.
    Closing(Value<'js>),
}

pub(super) fn install<'js>(host: HostRef<'js>) -> Result<()> {
    let class: Object = host.ctx.globals().get("Array")?;
    let original: Value = class.get("fromAsync")?;
    let native = host.native(move |call| match begin(call) {
        Ok(Some(promise)) => Ok(promise),
        Ok(None) => quickjs::call(&original, &call.this, &call.args),
        Err(error) => host.settled(Err(host.thrown(error))),
    });
    host.define_native(&class, "fromAsync", 1, native)
}

/// `None` for an array-like or a wrong mapper, which QuickJS gets right.
fn begin<'js>(call: &Call<'js>) -> Result<Option<Value<'js>>> {
    let (host, mapper) = (call.host, [call.arg(1), call.arg(2)]);
    if !mapper[0].is_undefined() && !mapper[0].is_function() {
        return Ok(None);
    }
    let Some(source) = AsyncIterator::open(host, &call.arg(0))? else { return Ok(None) };
    let class = &call.this;
    let array = if class.is_constructor() { quickjs::construct(class, class, &[]) } else { host.array(Vec::new()) };
    let (array, deferred) = (array?.get()?, host.deferred()?);
    let collection = Rc::new(Collection { host, source, mapper, array, length: 0.into(), deferred, site: host.site() });
    collection.pull()?;
    Ok(Some(collection.deferred.promise.clone()))
}

impl<'js> Collection<'js> {
    fn pull(self: &Rc<Self>) -> Result<()> {
        let result = self.source.next(self.host, &[]).and_then(|result| self.wait(result, Awaited::Result));
        result.or_else(|error| self.fail(self.host.thrown(error), true))
    }

    fn wait(self: &Rc<Self>, operand: Value<'js>, awaited: Awaited<'js>) -> Result<()> {
        let collection = self.clone();
        self.host.await_then(operand, self.site, move |outcome| collection.resume(&awaited, outcome))
    }

    fn resume(self: &Rc<Self>, awaited: &Awaited<'js>, outcome: Outcome<'js>) -> Result<()> {
        let host = self.host;
        let taken = match (awaited, outcome) {
            (Awaited::Closing(reason), _) => return self.deferred.reject(reason.clone()),
            (_, Err(reason)) => return self.fail(reason, matches!(awaited, Awaited::Result)),
            (Awaited::Mapped, Ok(item)) => self.add(&item),
            (Awaited::Result, Ok(result)) => match read_result(host, &result) {
                Err(error) => return self.fail(host.thrown(error), true),
                Ok((true, _)) => self.finish(),
                Ok((false, item)) => self.map(item),
            },
        };
        taken.or_else(|error| self.fail(host.thrown(error), false))
    }

    fn map(self: &Rc<Self>, item: Value<'js>) -> Result<()> {
        let [mapper, this] = &self.mapper;
        if mapper.is_undefined() {
            return self.add(&item);
        }
        self.wait(quickjs::call(mapper, this, &[item, self.host.value(self.length.get())?])?, Awaited::Mapped)
    }

    fn add(self: &Rc<Self>, item: &Value<'js>) -> Result<()> {
        let index = self.length.replace(self.length.get() + 1);
        quickjs::define(&self.array, &self.host.value(index)?, Slot::Data(item), true)?;
        self.pull()
    }

    fn finish(&self) -> Result<()> {
        self.array.set("length", self.length.get())?;
        self.deferred.resolve(self.array.clone().into_value())
    }

    /// V8 closes the iterator even where the standard does not: when it is the one that failed.
    fn fail(self: &Rc<Self>, reason: Value<'js>, is_iterators_own: bool) -> Result<()> {
        let host = self.host;
        let closes = !is_iterators_own || host.runtime != Runtime::Firefox;
        let closing = if closes { self.source.call(host, Method::Return, &[]) } else { Ok(None) };
        match closing.map_err(|error| host.thrown(error)) {
            Ok(Some(result)) => self.wait(result, Awaited::Closing(reason)),
            _ => self.deferred.reject(reason),
        }
    }
}
