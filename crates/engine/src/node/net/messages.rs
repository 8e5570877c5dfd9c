//! HTTP requests and responses. They cross a socket as packets, and never as text.

use super::socket::Socket;
use crate::host::{Call, HostRef, Tag, is_nullish};
use crate::node::members::{self, Table};
use crate::node::stream::{Stream, readable};
use crate::node::{buffer, drain, errors, events};
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const STATUS_TEXTS: &str = "200 OK,201 Created,202 Accepted,204 No Content,206 Partial Content,301 Moved Permanently,\
    302 Found,303 See Other,304 Not Modified,307 Temporary Redirect,308 Permanent Redirect,400 Bad Request,\
    401 Unauthorized,403 Forbidden,404 Not Found,405 Method Not Allowed,408 Request Timeout,409 Conflict,\
    422 Unprocessable Entity,429 Too Many Requests,500 Internal Server Error,501 Not Implemented,502 Bad Gateway,\
    503 Service Unavailable,504 Gateway Timeout";
/// The start of the virtual clock.
const DATE: &str = "Thu, 01 Jan 2026 00:00:00 GMT";

pub(super) enum Packet<'js> {
    Bytes(Vec<u8>),
    /// Starts a message: the properties that it has when it arrives.
    Head(Object<'js>),
    End,
}

impl Packet<'_> {
    pub fn into_bytes(self) -> Vec<u8> {
        if let Self::Bytes(bytes) = self { bytes } else { Vec::new() }
    }
}

pub(super) type Sent<'js> = Box<dyn FnOnce() -> Result<()> + 'js>;
/// Sends packets, and calls back once they have left.
pub(super) type Wire<'js> = Box<dyn Fn(Vec<Packet<'js>>, Sent<'js>) -> Result<()> + 'js>;

/// A `ServerResponse` or a `ClientRequest`.
pub(super) struct Outgoing<'js> {
    host: HostRef<'js>,
    pub object: Value<'js>,
    is_response: bool,
    headers: Object<'js>,
    wire: Wire<'js>,
    has_fixed_head: Cell<bool>,
    unsent_head: RefCell<Option<Object<'js>>>,
    is_ended: Cell<bool>,
    is_finished: Cell<bool>,
}

const METHODS: Table = &[
    ("setHeader", |call| {
        let message = Outgoing::of(call)?;
        message.refuse_if_sent("set")?;
        message.set_header(&call.text(0)?, call.arg(1)).and_then(|()| members::this(call))
    }),
    ("getHeader", |call| Outgoing::of(call)?.headers.get(call.text(0)?.to_ascii_lowercase())),
    ("hasHeader", |call| {
        call.host.value(Outgoing::of(call)?.headers.contains_key(call.text(0)?.to_ascii_lowercase())?)
    }),
    ("getHeaders", |call| Ok(Outgoing::of(call)?.headers.clone().into_value())),
    ("removeHeader", |call| {
        Outgoing::of(call)?.headers.remove(call.text(0)?.to_ascii_lowercase()).and_then(|()| call.done())
    }),
    ("writeHead", |call| {
        let (host, message, object) = (call.host, Outgoing::of(call)?, call.this.get()?);
        message.refuse_if_sent("write")?;
        host.set(&object, "statusCode", call.arg(0))?;
        if call.arg(1).is_string() {
            host.set(&object, "statusMessage", call.arg(1))?;
        }
        message.set_headers(&call.arg(if call.arg(1).is_object() { 1 } else { 2 }))?;
        message.fix_head(None).and_then(|()| members::this(call))
    }),
    ("write", |call| Outgoing::of(call)?.write(call, false).and_then(|()| call.host.value(true))),
    ("end", |call| Outgoing::of(call)?.write(call, true).and_then(|()| members::this(call))),
    ("destroy abort", |call| {
        let socket = Stream::find(call.host, &call.host.get(&call.this, "socket")?);
        socket.ok_or_else(|| call.host.unsupported("aborting a simulated request"))?.destroy(None)?;
        members::this(call)
    }),
];

const PROPERTIES: Table = &[
    ("headersSent", |call| call.host.value(Outgoing::of(call)?.has_fixed_head.get())),
    ("finished writableEnded@12", |call| call.host.value(Outgoing::of(call)?.is_ended.get())),
    ("writableFinished@12", |call| call.host.value(Outgoing::of(call)?.is_finished.get())),
];

fn outgoing_class<'js>(host: HostRef<'js>, name: &'static str) -> Result<Value<'js>> {
    let class = members::class(host, name, Some(events::class(host)?), |_, _| Ok(()), METHODS)?;
    let prototype = members::prototype_of(&class)?;
    members::getters(host, &prototype, PROPERTIES)?;
    let others = "setTimeout flushHeaders addTrailers writeContinue getHeaderNames appendHeader@18 cork@13 uncork@13";
    members::unmodelled(host, &prototype, name, others)?;
    Ok(class)
}

pub(super) fn over<'js>(socket: &Rc<Socket<'js>>) -> Wire<'js> {
    let socket = socket.clone();
    Box::new(move |packets, sent| if socket.stream.is_destroyed.get() { Ok(()) } else { socket.send(packets, sent) })
}

impl<'js> Outgoing<'js> {
    pub fn new(host: HostRef<'js>, is_response: bool, wire: Wire<'js>) -> Result<Rc<Self>> {
        host.reserve(4096)?;
        let object = members::instance(&match is_response {
            true => members::once(host, "ServerResponse", |host| outgoing_class(host, "ServerResponse"))?,
            false => members::once(host, "ClientRequest", |host| outgoing_class(host, "ClientRequest"))?,
        })?;
        let message = Rc::new(Self {
            host,
            object: object.clone().into_value(),
            is_response,
            headers: host.bare_object()?,
            wire,
            has_fixed_head: false.into(),
            unsent_head: None.into(),
            is_ended: false.into(),
            is_finished: false.into(),
        });
        members::register(host, &host.node.network.messages, &object, Tag::HttpMessage, message.clone())?;
        Ok(message)
    }

    fn of(call: &Call<'js>) -> Result<Rc<Self>> {
        members::registered(call, &call.host.node.network.messages, Tag::HttpMessage)
    }

    pub fn emit(&self, event: &str, args: &[Value<'js>]) -> Result<bool> {
        events::emit(self.host, &self.object, event, args)
    }

    pub fn set_header(&self, name: &str, value: Value<'js>) -> Result<()> {
        self.host.set(&self.headers, &name.to_ascii_lowercase(), value)
    }

    pub fn set_headers(&self, given: &Value<'js>) -> Result<()> {
        given.as_object().into_iter().flat_map(Object::props::<String, Value>).try_for_each(|header| {
            let (name, value) = header?;
            self.set_header(&name, value)
        })
    }

    fn refuse_if_sent(&self, verb: &str) -> Result<()> {
        let message = match self.host.version() {
            _ if !self.has_fixed_head.get() => return Ok(()),
            ..10 => "Can't set headers after they are sent.".to_owned(),
            _ => format!("Cannot {verb} headers after they are sent to the client"),
        };
        Err(errors::throw_coded(self.host, "ERR_HTTP_HEADERS_SENT", &message))
    }

    /// `length` is the body's, if all of it is known.
    fn fix_head(&self, length: Option<usize>) -> Result<()> {
        let (host, head, headers) = (self.host, self.host.object()?, self.host.object()?);
        if self.has_fixed_head.replace(true) {
            return Ok(());
        }
        for header in self.headers.props::<String, Value>() {
            let (name, value) = header?;
            host.set(&headers, &name, host.text(&value)?)?;
        }
        let (keeps_alive, has_length) = (super::http::keeps_alive(host), self.headers.contains_key("content-length")?);
        let has_body = self.is_response || length != Some(0);
        let length = length.map(|length| length.to_string());
        let automatic = [
            ("date", self.is_response.then_some(DATE)),
            ("connection", Some(if keeps_alive { "keep-alive" } else { "close" })),
            ("keep-alive", (self.is_response && keeps_alive).then_some("timeout=5")),
            ("content-length", length.as_deref().filter(|_| has_body)),
            ("transfer-encoding", (length.is_none() && !has_length).then_some("chunked")),
        ];
        for (name, text) in automatic {
            if text.is_some() && !self.headers.contains_key(name)? {
                host.set(&headers, name, text)?;
            }
        }
        host.set(&head, "headers", headers)?;
        if self.is_response {
            set_status(host, &head, host.get(&self.object, "statusCode")?, host.get(&self.object, "statusMessage")?)?;
        } else {
            host.set(&head, "url", host.get(&self.object, "path")?)?;
            host.set(&head, "method", host.get(&self.object, "method")?)?;
        }
        self.unsent_head.replace(Some(head));
        Ok(())
    }

    fn write(self: &Rc<Self>, call: &Call<'js>, ends: bool) -> Result<()> {
        let (host, chunk, callback, message) = (self.host, call.arg(0), members::last_function(call), self.clone());
        let is_empty = ends && (is_nullish(&chunk) || chunk.is_function());
        if self.is_ended.get() {
            if !is_empty && (!ends || host.version() >= 15) {
                let error = errors::coded(host, "ERR_STREAM_WRITE_AFTER_END", "write after end")?;
                drain::later(host, "error", move || message.emit("error", &[error]).map(drop));
            }
            return Ok(());
        }
        let bytes = if is_empty { Vec::new() } else { buffer::data(host, "chunk", &chunk, &call.arg(1))? };
        self.fix_head(ends.then_some(bytes.len()))?;
        self.is_ended.set(ends);
        let mut packets = Vec::from_iter(self.unsent_head.take().map(Packet::Head));
        packets
            .extend((!bytes.is_empty()).then_some(Packet::Bytes(bytes)).into_iter().chain(ends.then_some(Packet::End)));
        // From Node 26 the callback of `end` comes ahead of the `finish` listeners, as a stream's does.
        let (early, late) = if ends && host.version() < 26 { (None, callback) } else { (callback, None) };
        events::add_optional(host, &self.object, "once", "finish", late)?;
        let sent = move || {
            drain::later(host, if ends { "finish" } else { "write" }, move || {
                message.is_finished.set(ends);
                early.map_or(Ok(()), |callback| host.call(&callback, &[]).map(drop))?;
                if ends { message.emit("finish", &[]).map(drop) } else { Ok(()) }
            });
            Ok(())
        };
        (self.wire)(packets, Box::new(sent))
    }
}

pub(super) fn set_status<'js>(
    host: HostRef<'js>,
    head: &Object<'js>,
    code: Value<'js>,
    text: Value<'js>,
) -> Result<()> {
    let prefix = host.text(&code)? + " ";
    let usual = STATUS_TEXTS.split(',').find_map(|status| status.strip_prefix(&prefix)).unwrap_or("unknown");
    host.set(head, "statusCode", code)?;
    host.set(head, "statusMessage", if text.is_string() { text } else { host.value(usual)? })
}

/// Turns packets into `IncomingMessage`s, each of which it hands to `arrive`.
pub(super) fn parser<'js>(
    host: HostRef<'js>,
    socket: Value<'js>,
    arrive: impl Fn(&Rc<Stream<'js>>) -> Result<()> + 'js,
) -> super::socket::Parser<'js> {
    let current = RefCell::new(None::<Rc<Stream>>);
    Rc::new(move |packet| match (packet, { current.borrow().clone() }) {
        (Packet::Head(head), _) => {
            let message = incoming(host, &head, &socket)?;
            current.replace(Some(message.clone()));
            arrive(&message)
        }
        (Packet::Bytes(bytes), Some(message)) => message.push(buffer::new(host, &bytes)?).map(drop),
        (Packet::End, Some(message)) => {
            host.set(&message.object.get()?, "complete", true)?;
            message.push(host.null()).map(drop)
        }
        (_, None) => Ok(()),
    })
}

fn incoming<'js>(host: HostRef<'js>, head: &Object<'js>, socket: &Value<'js>) -> Result<Rc<Stream<'js>>> {
    let class = members::once(host, "IncomingMessage", |host| {
        let table: Table = &[("_read", |call| call.done())];
        let class = members::class(host, "IncomingMessage", Some(readable::class(host)?), |_, _| Ok(()), table)?;
        members::unmodelled(
            host,
            &members::prototype_of(&class)?,
            "IncomingMessage",
            "setTimeout rawHeaders trailers",
        )?;
        Ok(class)
    })?;
    let object: Object = quickjs::construct(&class, &class, &[])?.get()?;
    let message = Stream::init(host, &object, &host.undefined())?;
    message.init_reader(&host.undefined())?;
    for property in head.props::<String, Value>() {
        let (name, value) = property?;
        host.set(&object, &name, value)?;
    }
    host.set(&object, "httpVersion", "1.1")?;
    host.set(&object, "complete", false)?;
    attach(host, &object, socket)?;
    Ok(message)
}

pub(super) fn attach<'js>(host: HostRef<'js>, message: &Value<'js>, socket: &Value<'js>) -> Result<()> {
    ["socket", "connection"].iter().try_for_each(|name| host.define(&message.get()?, name, socket, false))
}
