//! `Readable.from`: a stream that reads an iterator.

use super::{Stream, readable};
use crate::host::{Call, is_truthy};
use crate::node::{buffer, drain, errors, members, waiting};
use crate::quickjs;
use rquickjs::{Object, Result, Symbol, Value};
use std::cell::Cell;
use std::rc::Rc;

struct Source<'js> {
    stream: Rc<Stream<'js>>,
    iterator: Value<'js>,
    is_async: bool,
    is_pulling: Cell<bool>,
}

impl<'js> Source<'js> {
    fn pull(self: &Rc<Self>) -> Result<()> {
        let host = self.stream.host;
        loop {
            let step = host.call_method(&self.iterator, "next", &[])?;
            // Old streams await each step and each value.
            if self.is_async || !self.stream.is_modern() {
                return self.wait_for(step, Self::take_step);
            }
            if !self.take_step(step)? {
                return Ok(());
            }
        }
    }

    /// `take` says whether to pull again.
    fn wait_for(self: &Rc<Self>, value: Value<'js>, take: fn(&Rc<Self>, Value<'js>) -> Result<bool>) -> Result<()> {
        let source = self.clone();
        waiting::after(self.stream.host, value, move |outcome| match outcome {
            Ok(value) => {
                source.or_destroy(take(&source, value).and_then(|again| if again { source.pull() } else { Ok(()) }))
            }
            Err(error) => source.stream.destroy(Some(error)),
        })
    }

    fn or_destroy(&self, result: Result<()>) -> Result<()> {
        result.or_else(|error| self.stream.destroy(Some(self.stream.host.thrown(error))))
    }

    fn take_step(self: &Rc<Self>, step: Value<'js>) -> Result<bool> {
        let host = self.stream.host;
        if is_truthy(&host.get(&step, "done")?) {
            return self.stream.push(host.null());
        }
        let value = host.get(&step, "value")?;
        if !self.stream.is_modern() || host.get(&value, "then")?.is_function() {
            return self.wait_for(value, Self::take_value).map(|()| false);
        }
        self.take_value(value)
    }

    fn take_value(self: &Rc<Self>, value: Value<'js>) -> Result<bool> {
        if value.is_null() && self.stream.is_modern() {
            return Err(super::null_chunk(self.stream.host));
        }
        self.stream.push(value).inspect(|has_room| self.is_pulling.set(*has_room))
    }
}

pub(super) fn from<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, mut iterable) = (call.host, call.arg(0));
    let is_one_chunk = host.version() >= 12 && (iterable.is_string() || buffer::is_bytes(&iterable));
    let (options, this) =
        (Object::new_proto(host.ctx.clone(), call.arg(1).as_object())?, members::instance(&readable::class(host)?)?);
    host.set(&options, "objectMode", members::flag(host, &call.arg(1), "objectMode")? != Some(false))?;
    if is_one_chunk {
        iterable = host.array(vec![iterable])?;
    } else if host.version() >= 14 && host.get(&options, "highWaterMark")?.is_undefined() {
        host.set(&options, "highWaterMark", 1)?;
    }
    let method = |key: Symbol<'js>| quickjs::to_object(&iterable)?.get::<_, Value>(key);
    let (asynchronous, plain) =
        (method(Symbol::async_iterator(host.ctx.clone()))?, method(Symbol::iterator(host.ctx.clone()))?);
    let is_async = asynchronous.is_function();
    if !is_async && !plain.is_function() {
        return Err(errors::wrong_type(host, "iterable", "an instance of Iterable", &iterable));
    }
    let iterator = quickjs::call(if is_async { &asynchronous } else { &plain }, &iterable, &[])?;
    let stream = Stream::init(host, &this, &options)?;
    stream.init_reader(&options)?;
    if stream.is_modern() && !is_one_chunk {
        let iterator = iterator.clone();
        host.method(&this, "_destroy", move |call| close(call, &iterator))?;
    }
    let source = Rc::new(Source { stream, iterator, is_async, is_pulling: false.into() });
    host.method(&this, "_read", move |call| {
        if !source.is_pulling.replace(true) {
            source.or_destroy(source.pull())?;
        }
        call.done()
    })?;
    Ok(this.into_value())
}

/// Lets the iterator clean up before the stream closes.
fn close<'js>(call: &Call<'js>, iterator: &Value<'js>) -> Result<Value<'js>> {
    let (host, error, callback) = (call.host, call.arg(0), call.arg(1));
    let can_return = host.get(iterator, "return")?.is_function();
    let closed = if can_return { host.call_method(iterator, "return", &[])? } else { host.undefined() };
    waiting::after(host, closed, move |outcome| {
        let (callback, error) = (callback.clone(), outcome.err().unwrap_or_else(|| error.clone()));
        drain::later(host, "destroy", move || host.call(&callback, &[error]).map(drop));
        Ok(())
    })?;
    call.done()
}
