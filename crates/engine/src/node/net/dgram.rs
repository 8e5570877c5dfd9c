//! `dgram`. Up to Node 11, the callback of `send` is the simplest way into the pending phase.

use super::address::{self, Address, LOOPBACK};
use super::{Handle, in_next_poll};
use crate::host::{Call, HostRef};
use crate::node::members::{self, Table};
use crate::node::{buffer, drain, errors, events, io};
use rquickjs::{Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const ANY: &str = "0.0.0.0";

pub(super) struct Endpoint<'js> {
    host: HostRef<'js>,
    object: Value<'js>,
    handle: Handle,
    address: RefCell<Option<Address>>,
    has_begun_to_bind: Cell<bool>,
    is_closed: Cell<bool>,
}

type Method = for<'js> fn(&Rc<Endpoint<'js>>, &Call<'js>) -> Result<Value<'js>>;

const METHODS: [(&str, Method); 6] = [
    ("bind", |endpoint, call| {
        events::add_optional(call.host, &call.this, "once", "listening", members::last_function(call))?;
        endpoint.bind(Address::given(call, 0)?);
        members::this(call)
    }),
    ("send", |endpoint, call| endpoint.send(call).and_then(|()| call.done())),
    ("close", |endpoint, call| {
        events::add_optional(call.host, &call.this, "on", "close", members::last_function(call))?;
        endpoint.close();
        members::this(call)
    }),
    ("address", |endpoint, call| {
        let address = endpoint.address.borrow().clone();
        address.ok_or_else(|| errors::throw_coded(call.host, "EBADF", "getsockname EBADF"))?.to_object(call.host, ANY)
    }),
    ("ref", |endpoint, call| endpoint.set_referenced(call, true)),
    ("unref", |endpoint, call| endpoint.set_referenced(call, false)),
];

pub(in crate::node) fn module(host: HostRef) -> Result<Value> {
    let table: Table = &[("createSocket", create)];
    Ok(members::module(host, "dgram", table, "Socket")?.into_value())
}

fn create<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, object) = (call.host, members::instance(&events::class(call.host)?)?);
    host.reserve(4096)?;
    let endpoint = Rc::new(Endpoint {
        host,
        object: object.clone().into_value(),
        handle: Handle::new(host),
        address: None.into(),
        has_begun_to_bind: false.into(),
        is_closed: false.into(),
    });
    for (name, body) in METHODS {
        let endpoint = endpoint.clone();
        host.method(&object, name, move |call| match endpoint.is_closed.get() {
            true => Err(errors::throw_coded(host, "ERR_SOCKET_DGRAM_NOT_RUNNING", "Not running")),
            false => body(&endpoint, call),
        })?;
    }
    members::unmodelled(host, &object, "dgram.Socket", "connect@12 setBroadcast setTTL addMembership")?;
    events::add_optional(host, &object, "on", "message", members::last_function(call))?;
    Ok(object.into_value())
}

impl<'js> Endpoint<'js> {
    fn emit(&self, event: &str, args: &[Value<'js>]) -> Result<()> {
        events::emit(self.host, &self.object, event, args).map(drop)
    }

    fn set_referenced(&self, call: &Call<'js>, is_referenced: bool) -> Result<Value<'js>> {
        self.handle.set_referenced(self.host, is_referenced);
        members::this(call)
    }

    fn bind(self: &Rc<Self>, given: Address) {
        let (host, endpoint) = (self.host, self.clone());
        let port = if given.port == 0 { address::free_port(host) } else { given.port };
        let address = Address { port, host: given.host.or(Some(ANY.to_owned())) };
        self.has_begun_to_bind.set(true);
        let bound = address.clone();
        let bind = move || {
            if endpoint.is_closed.get() {
                return Ok(());
            }
            if host.node.network.bound.borrow().contains_key(&port) {
                return endpoint.emit("error", &[bound.error(host, "bind", "EADDRINUSE", ANY)?]);
            }
            host.node.network.bound.borrow_mut().insert(port, endpoint.clone());
            endpoint.address.replace(Some(bound));
            endpoint.handle.set_active(host, true);
            endpoint.emit("listening", &[])
        };
        address.look_up(host, Box::new(bind));
    }

    fn send(self: &Rc<Self>, call: &Call<'js>) -> Result<()> {
        let (host, callback) = (self.host, members::last_function(call));
        let mut bytes = buffer::data(host, "buffer", &call.arg(0), &host.undefined())?;
        let part = members::count(&call.arg(1)).zip(members::count(&call.arg(2)));
        if let Some((offset, length)) = part {
            bytes = bytes.into_iter().skip(offset).take(length).collect();
        }
        let mut to = Address::given(call, if part.is_some() { 3 } else { 1 })?;
        if !to.is_local() {
            return Err(host.unsupported("a datagram to another machine"));
        }
        to.host.get_or_insert_with(|| LOOPBACK.to_owned());
        let (endpoint, port, loan) = (self.clone(), to.port, host.lend(bytes.len())?);
        let deliver = move || {
            drop(loan);
            endpoint.deliver(port, bytes, callback)
        };
        let leave = move || to.look_up(host, Box::new(deliver));
        if self.address.borrow().is_some() {
            leave();
            return Ok(());
        }
        if !self.has_begun_to_bind.get() {
            self.bind(Address { port: 0, host: None });
        }
        let leave = Cell::new(Some(leave));
        let on_listening = move |_: &Call<'js>| {
            if let Some(leave) = leave.take() {
                leave();
            }
            Ok(())
        };
        events::listen(host, &self.object, "once", "listening", on_listening).map(drop)
    }

    fn deliver(&self, port: u16, bytes: Vec<u8>, callback: Option<Value<'js>>) -> Result<()> {
        let Some(from) = self.address.borrow().as_ref().map(|own| Address::loopback(own.port)) else { return Ok(()) };
        let (host, size) = (self.host, bytes.len());
        if let Some(receiver) = host.node.network.bound.borrow().get(&port).cloned() {
            let arrive = move || {
                let sender = from.to_object(host, ANY)?;
                host.set(&sender.get()?, "size", size)?;
                if receiver.is_closed.get() {
                    Ok(())
                } else {
                    receiver.emit("message", &[buffer::new(host, &bytes)?, sender])
                }
            };
            in_next_poll(host, "message", Box::new(arrive));
        }
        let Some(callback) = callback else { return Ok(()) };
        let sent = Box::new(move || host.call(&callback, &[host.null(), host.value(size)?]).map(drop));
        if host.version() < 12 {
            io::defer(host, "send", sent)
        } else {
            drain::next_tick(host, Some("send"), sent)
        }
        Ok(())
    }

    fn close(self: &Rc<Self>) {
        let endpoint = self.clone();
        self.is_closed.set(true);
        self.handle.set_active(self.host, false);
        if let Some(address) = self.address.take() {
            self.host.node.network.bound.borrow_mut().remove(&address.port);
        }
        drain::later(self.host, "close", move || endpoint.emit("close", &[]));
    }
}
