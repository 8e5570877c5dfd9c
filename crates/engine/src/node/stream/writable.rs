//! `Writable`.

use super::Stream;
use crate::host::{Call, HostRef, is_nullish};
use crate::node::members::{self, Table};
use crate::node::{buffer, errors, events};
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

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
    pub(super) fn has_waiting_callbacks(&self) -> bool {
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

pub(super) fn add_members<'js>(host: HostRef<'js>, prototype: &Object<'js>) -> Result<()> {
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

    fn destroyed_error(&self, method: &str) -> Result<Value<'js>> {
        errors::coded(self.host, "ERR_STREAM_DESTROYED", &format!("Cannot call {method} after a stream was destroyed"))
    }

    fn refuse(self: &Rc<Self>, error: Value<'js>, callback: Option<Value<'js>>) -> Result<bool> {
        let reported = error.clone();
        if !self.is_modern() {
            self.fail(error.clone())?;
        }
        self.tick("write", move |stream| stream.answer(callback, Some(reported)));
        if self.is_modern() { self.fail(error).map(|()| false) } else { Ok(false) }
    }

    /// Says whether there is room for more.
    fn write(
        self: &Rc<Self>,
        mut chunk: Value<'js>,
        encoding: Value<'js>,
        callback: Option<Value<'js>>,
    ) -> Result<bool> {
        let (host, writer) = (self.host, &self.writer);
        let mut encoding = if encoding.is_string() { encoding } else { host.value("utf8")? };
        let bytes = match writer.has_objects.get() {
            _ if chunk.is_null() => {
                Err(errors::throw_coded(host, "ERR_STREAM_NULL_VALUES", "May not write null values to stream"))
            }
            true => Ok(None),
            false => buffer::data(host, "chunk", &chunk, &encoding).map(Some),
        };
        let bytes = match bytes {
            Err(error) if !self.is_modern() => return self.refuse(host.thrown(error), callback),
            bytes => bytes?,
        };
        if let Some(bytes) = bytes.filter(|_| !(chunk.is_string() && writer.keeps_strings.get())) {
            (chunk, encoding) = (buffer::new(host, &bytes)?, host.value("buffer")?);
        }
        if writer.is_ending.get() {
            return self.refuse(errors::coded(host, "ERR_STREAM_WRITE_AFTER_END", "write after end")?, callback);
        }
        if self.is_destroyed.get() && host.version() >= 10 {
            return self.refuse(self.destroyed_error("write")?, callback);
        }
        host.spend(32);
        let length = if writer.has_objects.get() { 1 } else { buffer::length(host, &chunk)? };
        writer.length.update(|all| all + length);
        writer.unanswered.update(|count| count + 1);
        let note_room = || {
            let has_room = writer.length < writer.high_water_mark || writer.length.get() == 0;
            writer.needs_drain.set(writer.needs_drain.get() || !has_room);
            has_room
        };
        // Old streams count a chunk even if `_write` is done with it at once.
        let had_room = (!self.is_modern()).then(note_room);
        let write = Write { chunk, encoding, length, callback };
        if self.must_buffer() {
            writer.buffered.borrow_mut().push_back(write);
        } else {
            self.call_write_hook(vec![write])?;
        }
        Ok(had_room.unwrap_or_else(note_room) && !self.is_broken())
    }

    fn must_buffer(&self) -> bool {
        self.writer.is_writing() || self.writer.corks.get() > 0 || self.has_failed() || !self.is_constructed.get()
    }

    fn call_write_hook(self: &Rc<Self>, writes: Vec<Write<'js>>) -> Result<()> {
        let (host, writer) = (self.host, &self.writer);
        let entry = |write: &Write<'js>| {
            let entry = host.object()?;
            host.set(&entry, "chunk", &write.chunk)?;
            host.set(&entry, "encoding", &write.encoding).map(|()| entry.into_value())
        };
        let (hook, args) = match &writes[..] {
            [one] if self.has_hook("_write")? || !self.has_hook("_writev")? => {
                ("_write", vec![one.chunk.clone(), one.encoding.clone()])
            }
            all => ("_writev", vec![host.array(all.iter().map(entry).collect::<Result<_>>()?)?]),
        };
        let length = writes.iter().map(|write| write.length).sum();
        writer.current.replace(Some((length, writes.into_iter().map(|write| write.callback).collect())));
        writer.is_sync.set(true);
        self.call_hook(hook, args, |stream, error, _| stream.on_written(error))?;
        writer.is_sync.set(false);
        Ok(())
    }

    pub(super) fn write_buffered(self: &Rc<Self>) -> Result<()> {
        let writer = &self.writer;
        if self.is_broken() || writer.is_emptying_buffer.replace(true) {
            return Ok(());
        }
        while !self.must_buffer() && !writer.buffered.borrow().is_empty() {
            let count = if self.has_hook("_writev")? { usize::MAX } else { 1 };
            let writes = std::iter::from_fn(|| writer.buffered.borrow_mut().pop_front()).take(count).collect();
            self.call_write_hook(writes)?;
        }
        writer.is_emptying_buffer.set(false);
        Ok(())
    }

    fn on_written(self: &Rc<Self>, error: Option<Value<'js>>) -> Result<()> {
        let (writer, is_sync) = (&self.writer, self.writer.is_sync.get());
        let Some((length, callbacks)) = writer.current.take() else {
            return self.fail_with("ERR_MULTIPLE_CALLBACK", "Callback called multiple times");
        };
        writer.length.update(|all| all.saturating_sub(length));
        if let Some(error) = error {
            return self.on_write_failed(error, callbacks, is_sync);
        }
        // Old streams emit `drain` after `end` only if they were not done at this point.
        let may_drain = self.is_modern() || !self.is_done_writing();
        self.write_buffered()?;
        if !is_sync {
            return self.after_write(callbacks, may_drain);
        }
        // Modern streams save the tick when nothing needs it, or one is on its way.
        let wants_tick = (writer.needs_drain.get() && writer.length.get() == 0) || writer.has_objects.get();
        if self.is_modern() && matches!(callbacks[..], [None]) && (writer.has_write_tick.get() || !wants_tick) {
            writer.answered();
            return self.finish_if_done(true);
        }
        writer.has_write_tick.set(true);
        self.tick("write", move |stream| stream.after_write(callbacks, may_drain));
        Ok(())
    }

    fn on_write_failed(
        self: &Rc<Self>,
        error: Value<'js>,
        callbacks: Vec<Option<Value<'js>>>,
        is_sync: bool,
    ) -> Result<()> {
        self.error.borrow_mut().get_or_insert(error.clone());
        let (reported, fails_first) = (error.clone(), is_sync && !self.is_modern());
        let report = move |stream: &Rc<Self>| {
            for callback in callbacks {
                stream.writer.answered();
                stream.answer(callback, Some(reported.clone()))?;
            }
            if stream.is_modern() {
                stream.fail_waiting_callbacks()?;
            }
            if !fails_first {
                stream.fail(reported)?;
            }
            stream.finish_if_done(false)
        };
        if !is_sync {
            return report(self);
        }
        self.tick("write", report);
        if fails_first { self.fail(error) } else { Ok(()) }
    }

    fn after_write(self: &Rc<Self>, callbacks: Vec<Option<Value<'js>>>, may_drain: bool) -> Result<()> {
        let writer = &self.writer;
        writer.has_write_tick.set(false);
        let is_over = self.is_destroyed.get() || (self.is_modern() && writer.is_ending.get());
        if may_drain && !is_over && writer.length.get() == 0 && writer.needs_drain.replace(false) {
            self.emit("drain", &[])?;
        }
        for callback in callbacks {
            writer.answered();
            self.answer(callback, None)?;
        }
        if self.is_modern() && self.is_destroyed.get() {
            self.fail_waiting_callbacks()?;
        }
        self.finish_if_done(true)
    }

    pub(super) fn fail_waiting_callbacks(self: &Rc<Self>) -> Result<()> {
        if self.writer.is_writing() {
            return Ok(());
        }
        let writes = self.writer.buffered.take().into_iter().map(|write| ("write", write.callback));
        for (method, callback) in writes.chain(self.writer.on_finish.take().into_iter().map(|end| ("end", Some(end)))) {
            self.answer(callback, Some(self.error().map_or_else(|| self.destroyed_error(method), Ok)?))?;
        }
        Ok(())
    }

    pub fn end(self: &Rc<Self>, callback: Option<Value<'js>>) -> Result<()> {
        let writer = &self.writer;
        if writer.corks.replace(0) > 0 {
            self.write_buffered()?;
        }
        let is_first = !self.has_failed() && !writer.is_ending.replace(true);
        if is_first {
            self.finish_if_done(true)?;
        }
        let Some(callback) = callback.filter(|_| is_first || self.is_modern()) else { return Ok(()) };
        let error = match self.error().filter(|_| self.is_modern()) {
            None if !is_first && writer.is_finished.get() => Some(errors::coded(
                self.host,
                "ERR_STREAM_ALREADY_FINISHED",
                "Cannot call end after a stream was finished",
            )?),
            error => error,
        };
        if error.is_some() || writer.is_finished.get() {
            self.tick("end", move |stream| stream.answer(Some(callback), error));
        } else if self.is_modern() {
            writer.on_finish.borrow_mut().push(callback);
        } else {
            events::add_optional(self.host, &self.object, "once", "finish", Some(callback))?;
        }
        Ok(())
    }

    fn is_done_writing(&self) -> bool {
        let writer = &self.writer;
        let is_idle = writer.length.get() == 0 && !writer.is_writing() && writer.buffered.borrow().is_empty();
        writer.is_ending.get() && is_idle && !writer.is_finished.get() && !self.is_broken() && self.is_constructed.get()
    }

    /// Runs `_final`, then emits `finish`: from a tick, if the stream is modern and `is_sync`.
    pub(super) fn finish_if_done(self: &Rc<Self>, is_sync: bool) -> Result<()> {
        let writer = &self.writer;
        if !self.is_done_writing() {
            return Ok(());
        }
        if !writer.has_called_final.replace(true) {
            self.begin_finishing()?;
        }
        if writer.unanswered.get() > 0 || writer.is_finished.get() {
            Ok(())
        } else if is_sync && self.is_modern() {
            writer.unanswered.set(1);
            self.tick("finish", |stream| if stream.is_done_writing() { stream.finish() } else { Ok(()) });
            Ok(())
        } else {
            self.finish()
        }
    }

    fn begin_finishing(self: &Rc<Self>) -> Result<()> {
        if !self.has_hook("_final")? || (self.is_destroyed.get() && self.host.version() >= 10) {
            return self.prefinish();
        }
        self.writer.unanswered.update(|count| count + 1);
        let call_final =
            |stream: &Rc<Self>| stream.call_hook("_final", Vec::new(), |stream, error, _| stream.after_final(error));
        if self.is_modern() {
            return self.guard(call_final(self));
        }
        self.tick("final", call_final);
        Ok(())
    }

    fn after_final(self: &Rc<Self>, error: Option<Value<'js>>) -> Result<()> {
        if !self.is_modern() {
            self.writer.answered();
            error.map_or(Ok(()), |error| self.fail(error))?;
            return self.prefinish().and_then(|()| self.finish_if_done(false));
        }
        if let Some(error) = error {
            self.writer.on_finish.take().into_iter().try_for_each(|end| self.answer(Some(end), Some(error.clone())))?;
            return self.fail(error);
        }
        if self.is_done_writing() {
            self.prefinish()?;
            self.tick("finish", Self::finish);
        }
        Ok(())
    }

    fn prefinish(self: &Rc<Self>) -> Result<()> {
        self.flush_if_transform()?;
        self.emit("prefinish", &[])
    }

    fn finish(self: &Rc<Self>) -> Result<()> {
        self.writer.is_finished.set(true);
        self.writer.on_finish.take().into_iter().try_for_each(|callback| self.answer(Some(callback), None))?;
        self.emit("finish", &[])?;
        self.destroy_if_over()
    }
}
