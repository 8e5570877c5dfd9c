//! `stream`: what all streams share, which is their making and their destruction.
//!
//! Streams were reworked between Node 11 and 24. Which tick an event comes in is the point of this module, so both
//! generations are here, told apart by [`Stream::is_modern`].

mod from;
mod iterator;
mod pipe;
mod pipeline;
pub(super) mod readable;
mod transform;
pub(super) mod writable;

use super::members::{self, Table};
use super::{drain, errors, events, util};
use crate::host::{Call, HostRef, Tag, is_nullish, is_truthy};
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const HOOKS: &str = "read write writev final destroy transform flush construct@15";

const METHODS: Table = &[("destroy", |call| {
    let stream = Stream::of(call)?;
    stream.destroy(Some(call.arg(0)).filter(is_truthy))?;
    members::this(call)
})];

const PROPERTIES: Table = &[
    ("destroyed", |call| call.host.value(Stream::of(call)?.is_destroyed.get())),
    ("closed@18", |call| call.host.value(Stream::of(call)?.is_closed.get())),
    ("errored@18", |call| Ok(Stream::of(call)?.error().unwrap_or_else(|| call.host.null()))),
];

pub(super) struct Stream<'js> {
    pub host: HostRef<'js>,
    pub object: Value<'js>,
    pub reader: readable::Reader<'js>,
    pub writer: writable::Writer<'js>,
    transform: transform::Transformer<'js>,
    pub destroys_itself: Cell<bool>,
    pub emits_close: Cell<bool>,
    pub is_destroyed: Cell<bool>,
    /// False while a `_construct` is under way.
    is_constructed: Cell<bool>,
    is_closed: Cell<bool>,
    has_emitted_close: Cell<bool>,
    has_emitted_error: Cell<bool>,
    error: RefCell<Option<Value<'js>>>,
}

impl<'js> Stream<'js> {
    pub fn find(host: HostRef<'js>, object: &Value<'js>) -> Option<Rc<Self>> {
        host.node.streams.borrow().get(host.tagged(object, Tag::Stream)?).cloned()
    }

    pub fn of(call: &Call<'js>) -> Result<Rc<Self>> {
        members::registered(call, &call.host.node.streams, Tag::Stream)
    }

    /// The start of every stream's constructor.
    pub fn init(host: HostRef<'js>, this: &Object<'js>, options: &Value<'js>) -> Result<Rc<Self>> {
        if let Some(stream) = Self::find(host, this) {
            return Ok(stream);
        }
        host.reserve(4096)?;
        events::init(host, this)?;
        for hook in members::present(host, HOOKS) {
            if let Some(function) = host.get(options, hook)?.into_function() {
                host.set(this, &format!("_{hook}"), function)?;
            }
        }
        let destroys_itself = members::flag(host, options, "autoDestroy")?.unwrap_or(host.version() >= 14);
        let stream = Rc::new(Self {
            host,
            object: this.clone().into_value(),
            reader: readable::Reader::default(),
            writer: writable::Writer::default(),
            transform: transform::Transformer::default(),
            destroys_itself: (destroys_itself && host.version() >= 10).into(),
            emits_close: (members::flag(host, options, "emitClose")? != Some(false) && host.version() >= 10).into(),
            is_destroyed: false.into(),
            is_constructed: true.into(),
            is_closed: false.into(),
            has_emitted_close: false.into(),
            has_emitted_error: false.into(),
            error: RefCell::default(),
        });
        members::register(host, &host.node.streams, this, Tag::Stream, stream.clone())?;
        if stream.is_modern() && stream.has_hook("_construct")? {
            stream.is_constructed.set(false);
            stream.tick("construct", Self::construct);
        }
        let aborted = stream.clone();
        super::waiting::on_abort(host, options, move |error| aborted.destroy(Some(error)))?;
        Ok(stream)
    }

    pub fn is_modern(&self) -> bool {
        self.host.version() >= 15
    }

    fn error(&self) -> Option<Value<'js>> {
        self.error.borrow().clone()
    }

    /// Old streams carry on after an error.
    fn has_failed(&self) -> bool {
        self.is_modern() && self.error.borrow().is_some()
    }

    fn is_broken(&self) -> bool {
        self.is_modern() && (self.is_destroyed.get() || self.has_failed())
    }

    pub fn emit(&self, event: &str, args: &[Value<'js>]) -> Result<()> {
        events::emit(self.host, &self.object, event, args).map(drop)
    }

    pub fn tick(self: &Rc<Self>, name: &str, work: impl FnOnce(&Rc<Self>) -> Result<()> + 'js) {
        let stream = self.clone();
        drain::later(self.host, name, move || work(&stream));
    }

    /// Adds a listener of Node's own with `on` or `once`.
    pub fn listen(
        self: &Rc<Self>,
        adder: &str,
        event: &str,
        body: impl Fn(&Rc<Self>) -> Result<()> + 'js,
    ) -> Result<()> {
        let stream = self.clone();
        events::listen(self.host, &self.object, adder, event, move |_| body(&stream)).map(drop)
    }

    fn has_hook(&self, name: &str) -> Result<bool> {
        Ok(self.host.get(&self.object, name)?.is_function())
    }

    /// Calls a hook such as `_write`, with a callback after `args` that leads to `done`.
    fn call_hook(
        self: &Rc<Self>,
        name: &str,
        mut args: Vec<Value<'js>>,
        done: impl Fn(&Rc<Self>, Option<Value<'js>>, Value<'js>) -> Result<()> + 'js,
    ) -> Result<()> {
        if !self.has_hook(name)? {
            return Err(self.host.throw(self.not_implemented(name)));
        }
        let stream = self.clone();
        args.push(self.host.function("callback", move |call| {
            done(&stream, Some(call.arg(0)).filter(is_truthy), call.arg(1)).and_then(|()| call.done())
        })?);
        self.host.call_method(&self.object, name, &args).map(drop)
    }

    fn not_implemented(&self, hook: &str) -> Result<Value<'js>> {
        errors::coded(self.host, "ERR_METHOD_NOT_IMPLEMENTED", &format!("The {hook}() method is not implemented"))
    }

    /// Modern streams take what a hook throws as their error.
    fn guard(self: &Rc<Self>, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if self.is_modern() && !self.host.is_stopped() => self.fail(self.host.thrown(error)),
            result => result,
        }
    }

    fn construct(self: &Rc<Self>) -> Result<()> {
        let called = self.call_hook("_construct", Vec::new(), |stream, error, _| {
            stream.tick("construct", move |stream| {
                stream.is_constructed.set(true);
                match error {
                    _ if stream.is_destroyed.get() => stream.run_destroy_hook(error.or(stream.error())),
                    Some(error) => stream.fail(error),
                    None => {
                        stream.after_construct();
                        stream.write_buffered().and_then(|()| stream.finish_if_done(false))
                    }
                }
            });
            Ok(())
        });
        self.is_constructed.set(self.is_constructed.get() || called.is_err());
        self.guard(called)
    }

    pub fn fail(self: &Rc<Self>, error: Value<'js>) -> Result<()> {
        match self.destroys_itself.get() {
            _ if self.is_modern() && self.is_destroyed.get() => Ok(()),
            true => self.destroy(Some(error)),
            false => {
                self.error.borrow_mut().get_or_insert(error.clone());
                self.emit_error(error)
            }
        }
    }

    fn fail_with(self: &Rc<Self>, code: &str, message: &str) -> Result<()> {
        self.fail(errors::coded(self.host, code, message)?)
    }

    fn emit_error(&self, error: Value<'js>) -> Result<()> {
        if self.has_emitted_error.replace(true) && self.is_modern() { Ok(()) } else { self.emit("error", &[error]) }
    }

    pub fn destroy(self: &Rc<Self>, error: Option<Value<'js>>) -> Result<()> {
        if self.is_destroyed.replace(true) {
            return Ok(());
        }
        if self.is_modern() && self.writer.has_waiting_callbacks() {
            self.tick("destroy", Self::fail_waiting_callbacks);
        }
        self.error.replace(self.error().or(error.clone()));
        if self.is_constructed.get() { self.run_destroy_hook(error) } else { Ok(()) }
    }

    fn run_destroy_hook(self: &Rc<Self>, error: Option<Value<'js>>) -> Result<()> {
        if self.has_hook("_destroy")? {
            let error = error.unwrap_or_else(|| self.host.null());
            return self.call_hook("_destroy", vec![error], |stream, error, _| stream.on_destroyed(error));
        }
        // Node 8 has no `close` here, and ends the stream in its place.
        if self.host.version() < 10 {
            if self.reader.exists.get() {
                self.push(self.host.null())?;
            }
            if self.writer.exists.get() {
                self.end(None)?;
            }
        }
        self.on_destroyed(error)
    }

    fn on_destroyed(self: &Rc<Self>, error: Option<Value<'js>>) -> Result<()> {
        if self.is_closed.replace(true) || (error.is_none() && !self.emits_close.get() && !self.is_modern()) {
            return Ok(());
        }
        self.error.replace(self.error().or(error.clone()));
        self.tick(if error.is_some() { "error" } else { "close" }, |stream| {
            error.map_or(Ok(()), |error| stream.emit_error(error))?;
            stream.has_emitted_close.set(true);
            if stream.emits_close.get() { stream.emit("close", &[]) } else { Ok(()) }
        });
        Ok(())
    }

    /// A stream that destroys itself does so when each side that it has is over.
    fn destroy_if_over(self: &Rc<Self>) -> Result<()> {
        let is_read = !self.reader.exists.get() || self.reader.has_emitted_end.get();
        let is_written = !self.writer.exists.get() || self.writer.is_finished.get();
        if self.destroys_itself.get() && is_read && is_written { self.destroy(None) } else { Ok(()) }
    }
}

fn null_chunk(host: HostRef) -> rquickjs::Error {
    errors::throw_coded(host, "ERR_STREAM_NULL_VALUES", "May not write null values to stream")
}

/// One side's object mode and high-water mark. `side` is `readable` or `writable`.
fn side_options<'js>(host: HostRef<'js>, options: &Value<'js>, side: &str) -> Result<(bool, usize)> {
    let option = |name: &str, for_side: &str| {
        let shared = host.get(options, name)?;
        if is_nullish(&shared) { host.get(options, &format!("{side}{for_side}")) } else { Ok(shared) }
    };
    let has_objects = is_truthy(&option("objectMode", "ObjectMode")?);
    let usual_bytes = if host.version() < 22 { 16 * 1024 } else { 64 * 1024 };
    let mark = members::count(&option("highWaterMark", "HighWaterMark")?);
    Ok((has_objects, mark.unwrap_or(if has_objects { 16 } else { usual_bytes })))
}

fn base_class(host: HostRef) -> Result<Value> {
    members::once(host, "Stream", |host| {
        members::class(host, "Stream", Some(events::class(host)?), |call, this| events::init(call.host, this), &[])
    })
}

fn add_shared_members<'js>(host: HostRef<'js>, prototype: &Object<'js>) -> Result<()> {
    members::methods(host, prototype, METHODS)?;
    members::getters(host, prototype, PROPERTIES)
}

pub(super) fn init_duplex<'js>(
    host: HostRef<'js>,
    this: &Object<'js>,
    options: &Value<'js>,
) -> Result<Rc<Stream<'js>>> {
    let stream = Stream::init(host, this, options)?;
    stream.init_reader(options)?;
    stream.init_writer(options)?;
    host.set(this, "allowHalfOpen", members::flag(host, options, "allowHalfOpen")? != Some(false))?;
    Ok(stream)
}

pub(super) fn duplex_class(host: HostRef) -> Result<Value> {
    members::once(host, "Duplex", |host| {
        let init: members::Init = |call, this| init_duplex(call.host, this, &call.arg(0)).map(drop);
        let class = members::class(host, "Duplex", Some(readable::class(host)?), init, &[])?;
        writable::add_members(host, &members::prototype_of(&class)?)?;
        Ok(class)
    })
}

pub(super) fn module(host: HostRef) -> Result<Value> {
    let class = base_class(host)?;
    let module: Object = class.get()?;
    host.set(&module, "Stream", &class)?;
    host.set(&module, "Readable", readable::class(host)?)?;
    host.set(&module, "Writable", writable::class(host)?)?;
    host.set(&module, "Duplex", duplex_class(host)?)?;
    host.set(&module, "Transform", transform::class(host)?)?;
    host.set(&module, "PassThrough", transform::pass_through_class(host)?)?;
    members::methods(host, &module, pipeline::FUNCTIONS)?;
    if host.version() >= 15 {
        host.lazy(&module, "promises", promises_module)?;
    }
    let others = "compose@16 addAbortSignal@15 duplexPair@22 isReadable@17 isErrored@17 getDefaultHighWaterMark@19 \
                  setDefaultHighWaterMark@19";
    members::unmodelled(host, &module, "stream", others)?;
    Ok(class)
}

pub(super) fn promises_module(host: HostRef) -> Result<Value> {
    let module = host.object()?;
    for &(names, body) in pipeline::FUNCTIONS {
        let with_callback = host.function("", body)?;
        for name in members::present(host, names) {
            let with_callback = with_callback.clone();
            host.set(&module, name, host.function(name, move |call| util::with_promise(call, &with_callback))?)?;
        }
    }
    Ok(module.into_value())
}
