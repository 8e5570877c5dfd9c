//! `Readable`: its state and its members.

mod pushing;
mod reading;

use super::{Stream, from, iterator, pipe};
use crate::host::{Call, HostRef};
use crate::node::encoding::Encoding;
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
            let iterate = host.function("[Symbol.asyncIterator]", iterator::iterate)?;
            members::set_hidden(&prototype, &Symbol::async_iterator(host.ctx.clone()), &iterate)?;
        }
        // It came in Node 12, and went back to 10 but not to 11.
        if host.version() == 10 || host.version() >= 12 {
            host.method(&class.get()?, "from", from::from)?;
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

    pub fn is_readable(&self) -> bool {
        self.reader.exists.get() && !self.reader.has_emitted_end.get() && !self.is_broken()
    }

    fn is_flowing(&self) -> bool {
        self.reader.flows.get() == Some(true)
    }

    pub fn has_room(&self) -> bool {
        self.reader.length.get() < self.reader.high_water_mark.get()
    }

    pub fn after_construct(self: &Rc<Self>) {
        if self.reader.needs_readable.get() {
            self.read_more_soon();
        }
    }
}
