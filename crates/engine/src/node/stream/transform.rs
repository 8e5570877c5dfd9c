//! `Transform` and `PassThrough`.

use super::Stream;
use crate::host::{Call, HostRef, is_nullish};
use crate::node::members::{self, Table};
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Transformer<'js> {
    /// Its readable side has yet to be flushed and ended.
    must_flush: Cell<bool>,
    /// What waits for the reader: a write's callback or, in an old stream, all of `_write`'s arguments.
    held: RefCell<Option<Vec<Value<'js>>>>,
    is_busy: Cell<bool>,
    is_wanted: Cell<bool>,
}

const METHODS: Table = &[
    ("_write", |call| {
        let stream = Stream::of(call)?;
        let args = vec![call.arg(0), call.arg(1), call.arg(2)];
        if stream.is_modern() {
            stream.transform_chunk(args)?;
        } else {
            stream.transform.held.replace(Some(args));
            stream.transform_if(stream.transform.is_wanted.get())?;
        }
        call.done()
    }),
    ("_read", |call| Stream::of(call)?.release().and_then(|()| call.done())),
    ("_final@15", |call| Stream::of(call)?.flush(Some(call.arg(0))).and_then(|()| call.done())),
];

fn init<'js>(call: &Call<'js>, this: &Object<'js>) -> Result<()> {
    let stream = super::init_duplex(call.host, this, &call.arg(0))?;
    stream.transform.must_flush.set(true);
    stream.reader.is_sync.set(false);
    stream.reader.needs_readable.set(!stream.is_modern());
    Ok(())
}

pub(super) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "Transform", |host| {
        members::class(host, "Transform", Some(super::duplex_class(host)?), init, METHODS)
    })
}

pub(super) fn pass_through_class(host: HostRef) -> Result<Value> {
    let table: Table = &[("_transform", |call| call.host.call(&call.arg(2), &[call.host.null(), call.arg(0)]))];
    members::class(host, "PassThrough", Some(class(host)?), init, table)
}

impl<'js> Stream<'js> {
    fn transform_if(self: &Rc<Self>, is_wanted: bool) -> Result<()> {
        if is_wanted || self.reader.needs_readable.get() || self.has_room() { self.release() } else { Ok(()) }
    }

    /// The reader wants more.
    fn release(self: &Rc<Self>) -> Result<()> {
        let transform = &self.transform;
        match if transform.is_busy.get() { None } else { transform.held.take() } {
            Some(held) if self.is_modern() => self.host.call(&held[0], &[]).map(drop),
            Some(args) => {
                transform.is_busy.set(true);
                self.transform_chunk(args)
            }
            None => {
                transform.is_wanted.set(true);
                Ok(())
            }
        }
    }

    fn push_result(self: &Rc<Self>, result: Value<'js>) -> Result<()> {
        if is_nullish(&result) {
            return Ok(());
        }
        self.transform.is_wanted.set(false);
        self.push(result).map(drop)
    }

    /// `args` are those of `_write`.
    fn transform_chunk(self: &Rc<Self>, mut args: Vec<Value<'js>>) -> Result<()> {
        let (host, length_before) = (self.host, self.reader.length.get());
        let written = args.pop().unwrap_or_else(|| host.undefined());
        self.call_hook("_transform", args, move |stream, error, result| {
            let (reader, written) = (&stream.reader, written.clone());
            stream.transform.is_busy.set(false);
            if !stream.is_modern() {
                stream.push_result(result)?;
                host.call(&written, error.as_slice())?;
                reader.is_reading.set(false);
                return stream.transform_if(false);
            }
            if error.is_none() {
                stream.push_result(result)?;
            }
            let goes_on = stream.writer.is_ending.get() || reader.length.get() == length_before || stream.has_room();
            if error.is_none() && reader.has_ended.get() {
                stream.tick("write", move |_| host.call(&written, &[]).map(drop));
            } else if error.is_some() || goes_on {
                host.call(&written, error.as_slice())?;
            } else {
                stream.transform.held.replace(Some(vec![written]));
            }
            Ok(())
        })
    }

    /// For an old transform, or one whose `_final` is the snippet's own.
    pub(super) fn flush_if_transform(self: &Rc<Self>) -> Result<()> {
        if self.transform.must_flush.get() { self.flush(None) } else { Ok(()) }
    }

    fn flush(self: &Rc<Self>, callback: Option<Value<'js>>) -> Result<()> {
        self.transform.must_flush.set(false);
        let done = move |stream: &Rc<Self>, error: Option<Value<'js>>, result| {
            if error.is_none() {
                stream.push_result(result)?;
                stream.push(stream.host.null())?;
            }
            match &callback {
                Some(callback) => stream.host.call(callback, error.as_slice()).map(drop),
                None => error.map_or(Ok(()), |error| stream.fail(error)),
            }
        };
        if self.has_hook("_flush")? && !self.is_destroyed.get() {
            self.call_hook("_flush", Vec::new(), done)
        } else {
            done(self, None, self.host.undefined())
        }
    }
}
