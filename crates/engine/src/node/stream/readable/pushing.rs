//! How data gets into a `Readable`, and how it says that there is some.

use crate::node::encoding::Encoding;
use crate::node::stream::Stream;
use crate::node::{buffer, events};
use rquickjs::{Result, Value};
use std::rc::Rc;

impl<'js> Stream<'js> {
    pub(super) fn set_encoding(&self, encoding: Encoding) -> Result<()> {
        self.reader.encoding.set(Some(encoding));
        if !self.is_modern() || self.reader.has_objects.get() || self.reader.length.get() == 0 {
            return Ok(());
        }
        let all = self.take(self.reader.length.get())?;
        let text = self.decode(&buffer::data(self.host, "chunk", &all, &self.host.undefined())?, encoding)?;
        self.store(text, false)
    }

    fn decode(&self, bytes: &[u8], encoding: Encoding) -> Result<Value<'js>> {
        let mut all = self.reader.undecoded.take();
        all.extend_from_slice(bytes);
        self.reader.undecoded.replace(all.split_off(encoding.whole_characters(&all)));
        self.host.value(encoding.decode(&all))
    }

    fn length_of(&self, chunk: &Value<'js>) -> Result<usize> {
        if self.reader.has_objects.get() { Ok(1) } else { buffer::length(self.host, chunk) }
    }

    pub(super) fn store(&self, chunk: Value<'js>, is_first: bool) -> Result<()> {
        self.host.spend(16);
        let entry = (chunk.clone(), self.length_of(&chunk)?);
        self.reader.length.update(|length| length + entry.1);
        let mut chunks = self.reader.chunks.borrow_mut();
        if is_first {
            chunks.push_front(entry)
        } else {
            chunks.push_back(entry)
        }
        Ok(())
    }

    /// Says whether there is room for more.
    pub fn push(self: &Rc<Self>, chunk: Value<'js>) -> Result<bool> {
        self.add(chunk, &self.host.undefined(), false)
    }

    pub(super) fn add(self: &Rc<Self>, mut chunk: Value<'js>, encoding: &Value<'js>, is_first: bool) -> Result<bool> {
        let (host, reader) = (self.host, &self.reader);
        if chunk.is_null() {
            reader.is_reading.set(false);
            return self.end_of_data().map(|()| false);
        }
        let is_nothing = chunk.is_undefined() && !reader.has_objects.get();
        if !reader.has_objects.get() && !is_nothing {
            let bytes = match buffer::data(host, "chunk", &chunk, encoding) {
                Ok(bytes) => bytes,
                Err(error) => return self.fail(host.thrown(error)).map(|()| false),
            };
            chunk =
                reader.encoding.get().map_or_else(|| buffer::new(host, &bytes), |known| self.decode(&bytes, known))?;
        }
        let is_empty = is_nothing || self.length_of(&chunk)? == 0;
        if !is_empty && !is_first && reader.has_ended.get() {
            return self.fail_with("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF").map(|()| false);
        }
        if self.has_failed() || (self.is_destroyed.get() && host.version() >= 10) {
            return Ok(false);
        }
        reader.is_reading.set(reader.is_reading.get() && is_first);
        if !is_empty {
            self.deliver(chunk, is_first)?;
        }
        self.read_more_soon();
        let wants_any = reader.length.get() == 0 || (host.version() < 10 && reader.needs_readable.get());
        Ok(!reader.has_ended.get() && (self.has_room() || wants_any))
    }

    fn deliver(self: &Rc<Self>, chunk: Value<'js>, is_first: bool) -> Result<()> {
        let reader = &self.reader;
        let is_heard = !self.is_modern() || events::has_listeners(self.host, &self.object, "data");
        if self.is_flowing() && reader.length.get() == 0 && !reader.is_sync.get() && is_heard {
            self.emit("data", &[chunk])?;
            return if self.host.version() < 10 { self.read(Some(0)).map(drop) } else { Ok(()) };
        }
        self.store(chunk, is_first)?;
        if reader.needs_readable.get() { self.announce() } else { Ok(()) }
    }

    fn end_of_data(self: &Rc<Self>) -> Result<()> {
        let reader = &self.reader;
        if reader.has_ended.replace(true) {
            return Ok(());
        }
        if let Some((encoding, rest)) =
            reader.encoding.get().zip(Some(reader.undecoded.take()).filter(|rest| !rest.is_empty()))
        {
            self.store(self.host.value(encoding.decode(&rest))?, false)?;
        }
        if reader.is_sync.get() || self.host.version() < 10 {
            let is_awaited = self.is_flowing() || reader.needs_readable.get() || reader.has_readable_listener.get();
            return if is_awaited || self.host.version() < 26 { self.announce() } else { Ok(()) };
        }
        reader.needs_readable.set(false);
        if reader.has_announced.replace(true) && self.host.version() == 10 { Ok(()) } else { self.emit_readable() }
    }

    /// Sees to it that `readable` is emitted.
    pub(super) fn announce(self: &Rc<Self>) -> Result<()> {
        self.reader.needs_readable.set(false);
        if self.reader.has_announced.replace(true) {
            return Ok(());
        }
        if self.host.version() < 10 && !self.reader.is_sync.get() {
            return self.emit_readable();
        }
        self.tick("readable", Self::emit_readable);
        Ok(())
    }

    fn emit_readable(self: &Rc<Self>) -> Result<()> {
        let reader = &self.reader;
        if self.host.version() < 10 {
            return self.emit("readable", &[]).and_then(|()| self.flow());
        }
        if !self.is_destroyed.get() && !self.has_failed() && (reader.length.get() > 0 || reader.has_ended.get()) {
            self.emit("readable", &[])?;
            reader.has_announced.set(false);
        }
        let wants = !self.is_flowing() && !reader.has_ended.get() && reader.length <= reader.high_water_mark;
        reader.needs_readable.set(wants || (self.is_modern() && reader.needs_readable.get()));
        self.flow()
    }
}
