//! `Readable`.

use super::{Stream, iteration, pipe};
use crate::host::{Call, HostRef};
use crate::node::buffer::{self, Encoding};
use crate::node::events;
use crate::node::members::{self, Table};
use rquickjs::{Result, Symbol, Value};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Default)]
pub(in crate::node) struct Reader<'js> {
    pub exists: Cell<bool>,
    /// Each with its length.
    chunks: RefCell<VecDeque<(Value<'js>, usize)>>,
    pub length: Cell<usize>,
    pub high_water_mark: Cell<usize>,
    has_objects: Cell<bool>,
    encoding: Cell<Option<Encoding>>,
    /// The start of a character whose end is in the next chunk.
    undecoded: RefCell<Vec<u8>>,
    /// `None` until something asks for the data or pauses it.
    pub flows: Cell<Option<bool>>,
    pub has_ended: Cell<bool>,
    pub has_emitted_end: Cell<bool>,
    /// `_read` has been called and has not pushed yet.
    pub(super) is_reading: Cell<bool>,
    /// Inside `_read`, or before its first call: a pushed chunk must wait in the buffer.
    pub(super) is_sync: Cell<bool>,
    pub(super) needs_readable: Cell<bool>,
    has_announced: Cell<bool>,
    has_readable_listener: Cell<bool>,
    will_resume: Cell<bool>,
    will_read_more: Cell<bool>,
    pub(super) pipes: RefCell<Vec<Rc<pipe::Pipe<'js>>>>,
}

const METHODS: Table = &[
    ("push", |call| add_from(call, false)),
    ("unshift", |call| add_from(call, true)),
    ("read", |call| Ok(Stream::of(call)?.read(members::count(&call.arg(0)))?.unwrap_or_else(|| call.host.null()))),
    ("on addListener", on),
    ("removeListener off@10", off),
    ("isPaused", |call| call.host.value(Stream::of(call)?.reader.flows.get() == Some(false))),
    ("pause", |call| Stream::of(call)?.pause().and_then(|()| members::this(call))),
    ("resume", |call| {
        Stream::of(call)?.resume();
        members::this(call)
    }),
    ("setEncoding", |call| {
        Stream::of(call)?.set_encoding(Encoding::named(call.host, &call.arg(0))?.unwrap_or(Encoding::Utf8))?;
        members::this(call)
    }),
    ("pipe", |call| {
        let ends = members::flag(call.host, &call.arg(1), "end")? != Some(false);
        pipe::connect(&Stream::of(call)?, &call.arg(0), ends).map(|()| call.arg(0))
    }),
    ("unpipe", |call| pipe::disconnect(&Stream::of(call)?, &call.arg(0)).and_then(|()| members::this(call))),
];

const PROPERTIES: Table = &[
    ("readable", |call| call.host.value(Stream::of(call)?.is_readable())),
    ("readableEnded@12", |call| call.host.value(Stream::of(call)?.reader.has_emitted_end.get())),
    ("readableLength@9", |call| call.host.value(Stream::of(call)?.reader.length.get())),
    ("readableHighWaterMark", |call| call.host.value(Stream::of(call)?.reader.high_water_mark.get())),
    ("readableObjectMode@12", |call| call.host.value(Stream::of(call)?.reader.has_objects.get())),
    ("readableFlowing@9", |call| {
        Stream::of(call)?.reader.flows.get().map_or(Ok(call.host.null()), |flows| call.host.value(flows))
    }),
];

pub(in crate::node) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "Readable", |host| {
        let init: members::Init = |call, this| Stream::init(call.host, this, &call.arg(0))?.init_reader(&call.arg(0));
        let class = members::class(host, "Readable", Some(super::base_class(host)?), init, METHODS)?;
        let prototype = members::prototype_of(&class)?;
        super::add_shared_members(host, &prototype)?;
        members::getters(host, &prototype, PROPERTIES)?;
        let others = "_readableState wrap readableEncoding@12 iterator@16 map@17 filter@17 forEach@17 toArray@17 \
                      some@17 every@17 find@17 flatMap@17 drop@17 take@17 reduce@17 compose@19";
        members::unmodelled(host, &prototype, "Readable", others)?;
        members::unmodelled(host, &class.get()?, "Readable", "fromWeb@17 toWeb@17")?;
        if host.version() >= 10 {
            let iterate = host.function("[Symbol.asyncIterator]", iteration::iterate)?;
            members::set_hidden(&prototype, &Symbol::async_iterator(host.ctx.clone()), &iterate)?;
        }
        // It came in Node 12, and went back to 10 but not to 11.
        if host.version() == 10 || host.version() >= 12 {
            host.method(&class.get()?, "from", iteration::from)?;
        }
        Ok(class)
    })
}

fn add_from<'js>(call: &Call<'js>, is_first: bool) -> Result<Value<'js>> {
    call.host.value(Stream::of(call)?.add(call.arg(0), &call.arg(1), is_first)?)
}

/// The event that a call of `on` or `off` is about, if the stream cares.
fn event_of<'js>(call: &Call<'js>) -> Result<Option<(Rc<Stream<'js>>, String)>> {
    let stream = Stream::find(call.host, &call.this).filter(|_| call.arg(0).is_string());
    stream.map(|stream| Ok((stream, call.text(0)?))).transpose()
}

fn on<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let this = events::add_from(call, false, false)?;
    let Some((stream, event)) = event_of(call)? else { return Ok(this) };
    let (reader, is_node_8) = (&stream.reader, call.host.version() < 10);
    if event == "data" && reader.flows.get() != Some(false) {
        stream.resume();
    } else if event == "readable" && !reader.has_emitted_end.get() && !reader.has_readable_listener.replace(true) {
        reader.needs_readable.set(true);
        reader.has_announced.set(false);
        if !is_node_8 {
            reader.flows.set(Some(false));
        }
        if reader.length.get() > 0 && (!is_node_8 || reader.is_reading.get()) {
            stream.announce()?;
        } else if !reader.is_reading.get() {
            stream.tick("read", |stream| stream.read(Some(0)).map(drop));
        }
    }
    Ok(this)
}

fn off<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    events::remove(call.host, &call.this, &call.arg(0), &call.arg(1))?;
    if let Some((stream, _)) = event_of(call)?.filter(|(_, event)| event == "readable" && call.host.version() >= 10) {
        stream.tick("readable", |stream| {
            let is_heard = |event| events::has_listeners(stream.host, &stream.object, event);
            stream.reader.has_readable_listener.set(is_heard("readable"));
            if is_heard("data") {
                stream.resume();
            } else if !is_heard("readable") && stream.is_modern() {
                stream.reader.flows.set(None);
            }
            Ok(())
        });
    }
    members::this(call)
}

impl<'js> Stream<'js> {
    pub fn init_reader(&self, options: &Value<'js>) -> Result<()> {
        let (reader, (has_objects, mark)) = (&self.reader, super::side_options(self.host, options, "readable")?);
        reader.exists.set(true);
        reader.is_sync.set(true);
        reader.has_objects.set(has_objects);
        reader.high_water_mark.set(mark);
        reader.encoding.set(Encoding::from_options(self.host, options)?);
        Ok(())
    }

    pub(super) fn is_readable(&self) -> bool {
        self.reader.exists.get() && !self.reader.has_emitted_end.get() && !self.is_broken()
    }

    fn is_flowing(&self) -> bool {
        self.reader.flows.get() == Some(true)
    }

    pub(super) fn has_room(&self) -> bool {
        self.reader.length.get() < self.reader.high_water_mark.get()
    }

    pub(super) fn after_construct(self: &Rc<Self>) {
        if self.reader.needs_readable.get() {
            self.read_more_soon();
        }
    }

    fn set_encoding(&self, encoding: Encoding) -> Result<()> {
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

    fn store(&self, chunk: Value<'js>, is_first: bool) -> Result<()> {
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

    fn add(self: &Rc<Self>, mut chunk: Value<'js>, encoding: &Value<'js>, is_first: bool) -> Result<bool> {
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
    fn announce(self: &Rc<Self>) -> Result<()> {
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

    pub(super) fn flow(self: &Rc<Self>) -> Result<()> {
        while self.is_flowing() && self.read(None)?.is_some() {}
        Ok(())
    }

    fn read_more_soon(self: &Rc<Self>) {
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

    pub(super) fn pause(&self) -> Result<()> {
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
        members::reserve(self.host, 64)?;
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
    fn take(&self, count: usize) -> Result<Value<'js>> {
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
