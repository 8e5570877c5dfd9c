//! `Writable`: its state and its members.

mod finishing;
mod writing;

use super::Stream;
use crate::host::{Call, HostRef, is_nullish};
use crate::node::members::{self, Table};
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

#[derive(Default)]
pub(in crate::node) struct Writer<'js> {
    pub exists: Cell<bool>,
    buffered: RefCell<VecDeque<Write<'js>>>,
    pub length: Cell<usize>,
    high_water_mark: Cell<usize>,
    has_objects: Cell<bool>,
    keeps_strings: Cell<bool>,
    corks: Cell<usize>,
    /// The length and callbacks of what `_write` is busy with.
    current: RefCell<Option<(usize, Vec<Option<Value<'js>>>)>>,
    /// Inside `_write`: its callback's effects wait for a tick.
    is_sync: Cell<bool>,
    is_emptying_buffer: Cell<bool>,
    pub(super) needs_drain: Cell<bool>,
    has_write_tick: Cell<bool>,
    /// Writes, and steps of finishing, that have not called back.
    unanswered: Cell<usize>,
    pub is_ending: Cell<bool>,
    has_called_final: Cell<bool>,
    pub is_finished: Cell<bool>,
    on_finish: RefCell<Vec<Value<'js>>>,
}

struct Write<'js> {
    chunk: Value<'js>,
    encoding: Value<'js>,
    length: usize,
    callback: Option<Value<'js>>,
}

impl Writer<'_> {
    pub fn has_waiting_callbacks(&self) -> bool {
        !self.buffered.borrow().is_empty() || !self.on_finish.borrow().is_empty()
    }

    fn is_writing(&self) -> bool {
        self.current.borrow().is_some()
    }

    fn answered(&self) {
        self.unanswered.update(|count| count.saturating_sub(1));
    }
}

const METHODS: Table = &[
    ("write", |call| {
        call.host.value(Stream::of(call)?.write(call.arg(0), call.arg(1), members::last_function(call))?)
    }),
    ("end", end),
    ("cork", |call| {
        Stream::of(call)?.writer.corks.update(|corks| corks + 1);
        call.done()
    }),
    ("uncork", |call| {
        let stream = Stream::of(call)?;
        stream.writer.corks.update(|corks| corks.saturating_sub(1));
        stream.write_buffered().and_then(|()| call.done())
    }),
];

const PROPERTIES: Table = &[
    ("writable", |call| call.host.value(Stream::of(call)?.is_writable())),
    ("writableEnded@12", |call| call.host.value(Stream::of(call)?.writer.is_ending.get())),
    ("writableFinished@12", |call| call.host.value(Stream::of(call)?.writer.is_finished.get())),
    ("writableLength@9", |call| call.host.value(Stream::of(call)?.writer.length.get())),
    ("writableHighWaterMark", |call| call.host.value(Stream::of(call)?.writer.high_water_mark.get())),
    ("writableObjectMode@12", |call| call.host.value(Stream::of(call)?.writer.has_objects.get())),
    ("writableCorked@13", |call| call.host.value(Stream::of(call)?.writer.corks.get())),
    ("writableNeedDrain@15", |call| call.host.value(Stream::of(call)?.writer.needs_drain.get())),
];

pub fn add_members<'js>(host: HostRef<'js>, prototype: &Object<'js>) -> Result<()> {
    members::methods(host, prototype, METHODS)?;
    members::getters(host, prototype, PROPERTIES)?;
    members::unmodelled(host, prototype, "Writable", "_writableState setDefaultEncoding")
}

pub(in crate::node) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "Writable", |host| {
        let init: members::Init = |call, this| Stream::init(call.host, this, &call.arg(0))?.init_writer(&call.arg(0));
        let class = members::class(host, "Writable", Some(super::base_class(host)?), init, &[])?;
        let prototype = members::prototype_of(&class)?;
        super::add_shared_members(host, &prototype)?;
        add_members(host, &prototype)?;
        members::unmodelled(host, &class.get()?, "Writable", "fromWeb@17 toWeb@17")?;
        Ok(class)
    })
}

fn end<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (stream, chunk) = (Stream::of(call)?, call.arg(0));
    if !is_nullish(&chunk) && !chunk.is_function() {
        stream.write(chunk, call.arg(1), None)?;
    }
    stream.end(members::last_function(call))?;
    if call.host.version() < 10 { call.done() } else { members::this(call) }
}

impl<'js> Stream<'js> {
    pub fn init_writer(&self, options: &Value<'js>) -> Result<()> {
        let (writer, (has_objects, mark)) = (&self.writer, super::side_options(self.host, options, "writable")?);
        writer.exists.set(true);
        writer.has_objects.set(has_objects);
        writer.high_water_mark.set(mark);
        writer.keeps_strings.set(members::flag(self.host, options, "decodeStrings")? == Some(false));
        Ok(())
    }

    pub fn is_writable(&self) -> bool {
        self.writer.exists.get() && !self.writer.is_ending.get() && !self.is_broken()
    }

    fn answer(&self, callback: Option<Value<'js>>, error: Option<Value<'js>>) -> Result<()> {
        let argument = error.or(self.is_modern().then(|| self.host.null()));
        callback.map_or(Ok(()), |callback| self.host.call(&callback, argument.as_slice()).map(drop))
    }
}
