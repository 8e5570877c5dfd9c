//! How data gets out of a `Readable`: flowing, `read`, and the end.

use crate::node::stream::Stream;
use crate::node::{buffer, members};
use rquickjs::{Result, Value};
use std::rc::Rc;

impl<'js> Stream<'js> {
    pub fn flow(self: &Rc<Self>) -> Result<()> {
        while self.is_flowing() && self.read(None)?.is_some() {}
        Ok(())
    }

    pub(super) fn read_more_soon(self: &Rc<Self>) {
        let is_busy = self.is_modern() && (self.reader.is_reading.get() || !self.is_constructed.get());
        if is_busy || self.reader.will_read_more.replace(true) {
            return;
        }
        self.tick("read", |stream| {
            let reader = &stream.reader;
            let wants_more = || match stream.host.version() {
                ..10 => stream.has_room() && !stream.is_flowing(),
                _ => stream.has_room() || (stream.is_flowing() && reader.length.get() == 0),
            };
            while !reader.is_reading.get() && !reader.has_ended.get() && wants_more() {
                let before = reader.length.get();
                stream.read(Some(0))?;
                if reader.length.get() == before {
                    break;
                }
            }
            reader.will_read_more.set(false);
            Ok(())
        });
    }

    pub fn resume(self: &Rc<Self>) {
        let reader = &self.reader;
        if self.is_flowing() || (self.is_modern() && self.is_destroyed.get()) {
            return;
        }
        reader.flows.set(Some(!reader.has_readable_listener.get() || self.host.version() < 10));
        if reader.will_resume.replace(true) {
            return;
        }
        self.tick("resume", |stream| {
            let read_ahead = |is_wanted: bool| match is_wanted && !stream.reader.is_reading.get() {
                true => stream.read(Some(0)).map(drop),
                false => Ok(()),
            };
            read_ahead(true)?;
            stream.reader.will_resume.set(false);
            stream.emit("resume", &[])?;
            stream.flow()?;
            read_ahead(stream.is_flowing())
        });
    }

    pub fn pause(&self) -> Result<()> {
        let is_over = self.is_modern() && self.is_destroyed.get();
        if is_over || self.reader.flows.replace(Some(false)) == Some(false) { Ok(()) } else { self.emit("pause", &[]) }
    }

    /// How much a `read` can give now.
    fn available(&self, wanted: Option<usize>) -> usize {
        let (reader, length) = (&self.reader, self.reader.length.get());
        let by_chunk = self.is_flowing() || (self.host.version() >= 26 && reader.encoding.get().is_none());
        match wanted {
            Some(0) => 0,
            _ if length == 0 && reader.has_ended.get() => 0,
            _ if reader.has_objects.get() => 1,
            None if by_chunk => reader.chunks.borrow().front().map_or(0, |(_, length)| *length),
            Some(wanted) if wanted <= length => wanted,
            Some(_) if !reader.has_ended.get() => 0,
            _ => length,
        }
    }

    pub fn read(self: &Rc<Self>, wanted: Option<usize>) -> Result<Option<Value<'js>>> {
        self.host.reserve(64)?;
        let reader = &self.reader;
        let is_drained = || reader.has_ended.get() && reader.length.get() == 0;
        if let Some(wanted) = wanted.filter(|wanted| *wanted > reader.high_water_mark.get()) {
            reader.high_water_mark.set(wanted.next_power_of_two());
        }
        let is_full = !self.has_room() && reader.length.get() > 0;
        if wanted != Some(0) {
            reader.has_announced.set(false);
        } else if reader.needs_readable.get() && (is_full || reader.has_ended.get()) && !is_drained() {
            return self.announce().map(|()| None);
        }
        let mut count = self.available(wanted);
        if count == 0 && reader.has_ended.get() {
            if is_drained() {
                self.end_soon();
            }
            return Ok(None);
        }
        let runs_low =
            reader.length.get() == 0 || reader.length.get().saturating_sub(count) < reader.high_water_mark.get();
        let may_read =
            !reader.is_reading.get() && !reader.has_ended.get() && !self.is_broken() && self.is_constructed.get();
        if may_read && (runs_low || reader.needs_readable.get()) {
            self.call_read_hook()?;
            if !reader.is_reading.get() {
                count = self.available(wanted);
            }
        }
        let count = count.min(reader.length.get());
        let chunk = (count > 0).then(|| self.take(count)).transpose()?;
        if chunk.is_none() {
            reader.needs_readable.set(reader.length <= reader.high_water_mark || self.host.version() < 10);
        }
        if is_drained() && wanted != Some(count) {
            self.end_soon();
        } else if reader.length.get() == 0 && !reader.has_ended.get() {
            reader.needs_readable.set(true);
        }
        let is_silenced = self.is_modern() && (self.has_emitted_error.get() || self.has_emitted_close.get());
        if chunk.is_some() && !is_silenced {
            self.emit("data", chunk.as_slice())?;
        }
        Ok(chunk)
    }

    fn call_read_hook(self: &Rc<Self>) -> Result<()> {
        let (host, reader) = (self.host, &self.reader);
        reader.is_reading.set(true);
        reader.is_sync.set(true);
        reader.needs_readable.set(reader.needs_readable.get() || reader.length.get() == 0);
        let called = match self.has_hook("_read")? {
            true => host.call_method(&self.object, "_read", &[host.value(reader.high_water_mark.get())?]).map(drop),
            false if self.is_modern() => Err(host.throw(self.not_implemented("_read"))),
            false => self.fail(self.not_implemented("_read")?),
        };
        self.guard(called)?;
        reader.is_sync.set(false);
        Ok(())
    }

    /// Takes the first `count` bytes or characters as one chunk, or the first object.
    pub(super) fn take(&self, count: usize) -> Result<Value<'js>> {
        let (mut parts, mut taken) = (Vec::new(), 0);
        while taken < count {
            let Some((mut chunk, length)) = self.reader.chunks.borrow_mut().pop_front() else { break };
            self.reader.length.update(|all| all - length);
            if length > count - taken {
                let rest;
                [chunk, rest] = buffer::split(self.host, &chunk, count - taken)?;
                self.store(rest, true)?;
            }
            taken += length;
            parts.push(chunk);
        }
        match &parts[..] {
            [one] => Ok(one.clone()),
            _ if parts.iter().all(Value::is_string) => {
                self.host.value(parts.iter().map(|part| self.host.text(part)).collect::<Result<String>>()?)
            }
            _ => buffer::new(self.host, &buffer::join(self.host, &parts)?),
        }
    }

    fn end_soon(self: &Rc<Self>) {
        if self.reader.has_emitted_end.get() {
            return;
        }
        self.tick("end", |stream| {
            let is_cut = stream.has_failed() || (stream.is_modern() && stream.has_emitted_close.get());
            if is_cut || stream.reader.length.get() > 0 || stream.reader.has_emitted_end.replace(true) {
                return Ok(());
            }
            stream.emit("end", &[])?;
            if stream.is_writable() && members::flag(stream.host, &stream.object, "allowHalfOpen")? == Some(false) {
                stream.tick("end", |stream| if stream.is_destroyed.get() { Ok(()) } else { stream.end(None) });
            }
            stream.destroy_if_over()
        });
    }
}
