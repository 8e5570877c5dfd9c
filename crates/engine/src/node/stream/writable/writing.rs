//! A chunk's way through a `Writable`: the buffer, `_write` and the callback.

use super::Write;
use crate::node::stream::{Stream, null_chunk};
use crate::node::{buffer, errors};
use rquickjs::{Result, Value};
use std::rc::Rc;

impl<'js> Stream<'js> {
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
    pub(super) fn write(
        self: &Rc<Self>,
        mut chunk: Value<'js>,
        encoding: Value<'js>,
        callback: Option<Value<'js>>,
    ) -> Result<bool> {
        let (host, writer) = (self.host, &self.writer);
        let mut encoding = if encoding.is_string() { encoding } else { host.value("utf8")? };
        let bytes = match writer.has_objects.get() {
            _ if chunk.is_null() => Err(null_chunk(host)),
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

    pub fn write_buffered(self: &Rc<Self>) -> Result<()> {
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

    pub fn fail_waiting_callbacks(self: &Rc<Self>) -> Result<()> {
        if self.writer.is_writing() {
            return Ok(());
        }
        let writes = self.writer.buffered.take().into_iter().map(|write| ("write", write.callback));
        for (method, callback) in writes.chain(self.writer.on_finish.take().into_iter().map(|end| ("end", Some(end)))) {
            self.answer(callback, Some(self.error().map_or_else(|| self.destroyed_error(method), Ok)?))?;
        }
        Ok(())
    }
}
