//! `net.Server`.

use super::address::{self, Address};
use super::socket::{self, Socket};
use super::{Handle, http};
use crate::host::{Call, HostRef, Tag};
use crate::node::members::{self, Table};
use crate::node::{drain, errors, events};
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const ANY: &str = "::";

pub(super) struct Server<'js> {
    host: HostRef<'js>,
    pub object: Value<'js>,
    pub speaks_http: bool,
    allows_half_open: bool,
    handle: Handle,
    address: RefCell<Option<Address>>,
    pub connections: RefCell<Vec<Rc<Socket<'js>>>>,
    /// How often it has been closed, so that a `listen` that is still under way can tell.
    closings: Cell<u32>,
}

const METHODS: Table = &[
    ("listen", listen),
    ("close", close),
    ("address", |call| {
        let address = Server::of(call)?.address.borrow().clone();
        address.map_or(Ok(call.host.null()), |address| address.to_object(call.host, ANY))
    }),
    ("ref", |call| set_referenced(call, true)),
    ("unref", |call| set_referenced(call, false)),
    ("getConnections", |call| {
        let (host, callback, count) = (call.host, call.callback(0)?, Server::of(call)?.connections.borrow().len());
        drain::later(host, "getConnections", move || {
            host.call(&callback, &[host.null(), host.value(count)?]).map(drop)
        });
        members::this(call)
    }),
];

pub(super) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "Server", |host| {
        let class =
            members::class(host, "Server", Some(events::class(host)?), |call, this| init(call, this, false), METHODS)?;
        let properties: Table = &[("listening", |call| call.host.value(Server::of(call)?.is_listening()))];
        members::getters(host, &members::prototype_of(&class)?, properties)?;
        Ok(class)
    })
}

pub(super) fn init<'js>(call: &Call<'js>, this: &Object<'js>, speaks_http: bool) -> Result<()> {
    let host = call.host;
    host.reserve(4096)?;
    events::init(host, this)?;
    let server = Server {
        host,
        object: this.clone().into_value(),
        speaks_http,
        allows_half_open: host.option(&call.arg(0), "allowHalfOpen")?,
        handle: Handle::new(host),
        address: RefCell::default(),
        connections: RefCell::default(),
        closings: Cell::new(0),
    };
    members::register(host, &host.node.network.servers, this, Tag::Server, Rc::new(server))?;
    events::add_optional(
        host,
        this,
        "on",
        if speaks_http { "request" } else { "connection" },
        members::last_function(call),
    )
}

fn set_referenced<'js>(call: &Call<'js>, is_referenced: bool) -> Result<Value<'js>> {
    Server::of(call)?.handle.set_referenced(call.host, is_referenced);
    members::this(call)
}

fn listen<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, server, address) = (call.host, Server::of(call)?, Address::given(call, 0)?);
    if server.is_listening() {
        let message = "Listen method has been called more than once without closing.";
        return Err(errors::throw_coded(host, "ERR_SERVER_ALREADY_LISTEN", message));
    }
    if !address.is_local() {
        return Err(host.unsupported("listening on an address other than the loopback one"));
    }
    events::add_optional(host, &call.this, "once", "listening", members::last_function(call))?;
    if address.host.is_none() {
        server.bind(address)?;
    } else {
        let closings = server.closings.get();
        let is_wanted = move |server: &Server| server.closings.get() == closings || host.version() < 20;
        address.clone().look_up(host, Box::new(move || if is_wanted(&server) { server.bind(address) } else { Ok(()) }));
    }
    members::this(call)
}

fn close<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, server, callback) = (call.host, Server::of(call)?, members::last_function(call));
    if server.speaks_http && http::keeps_alive(host) {
        http::close_connections(&server, false)?;
    }
    server.closings.update(|closings| closings + 1);
    match (server.address.take(), callback) {
        (Some(address), callback) => {
            host.node.network.listening.borrow_mut().remove(&address.port);
            server.handle.set_active(host, false);
            events::add_optional(host, &call.this, "once", "close", callback)?;
        }
        (None, Some(callback)) => {
            events::listen(host, &call.this, "once", "close", move |_| {
                host.call(&callback, &[errors::coded(host, "ERR_SERVER_NOT_RUNNING", "Server is not running.")?])
                    .map(drop)
            })?;
        }
        (None, None) => {}
    }
    server.close_if_drained();
    members::this(call)
}

impl<'js> Server<'js> {
    pub fn of(call: &Call<'js>) -> Result<Rc<Self>> {
        members::registered(call, &call.host.node.network.servers, Tag::Server)
    }

    pub fn is_listening(&self) -> bool {
        self.address.borrow().is_some()
    }

    fn emit_soon(self: &Rc<Self>, event: &'static str, args: Vec<Value<'js>>) {
        let server = self.clone();
        drain::later(self.host, event, move || match event == "listening" && !server.is_listening() {
            true => Ok(()),
            false => events::emit(server.host, &server.object, event, &args).map(drop),
        });
    }

    fn bind(self: &Rc<Self>, mut address: Address) -> Result<()> {
        let (host, listening) = (self.host, &self.host.node.network.listening);
        if address.port == 0 {
            address.port = address::free_port(host);
        }
        if listening.borrow().contains_key(&address.port) {
            self.emit_soon("error", vec![address.error(host, "listen", "EADDRINUSE", ANY)?]);
            return Ok(());
        }
        listening.borrow_mut().insert(address.port, self.clone());
        self.address.replace(Some(address));
        self.handle.set_active(host, true);
        self.emit_soon("listening", Vec::new());
        Ok(())
    }

    fn close_if_drained(self: &Rc<Self>) {
        if !self.is_listening() && self.connections.borrow().is_empty() {
            self.emit_soon("close", Vec::new());
        }
    }

    pub fn forget(self: &Rc<Self>, socket: &Rc<Socket<'js>>) {
        self.host.spend(self.connections.borrow().len() as u64 / 16);
        self.connections.borrow_mut().retain(|open| !Rc::ptr_eq(open, socket));
        self.close_if_drained();
    }

    /// The kernel makes this end of the connection now. The server gets it in the next poll phase.
    pub fn receive(self: &Rc<Self>, client: &Rc<Socket<'js>>) -> Result<()> {
        let (host, server, options) = (self.host, self.clone(), self.host.object()?);
        host.set(&options, "allowHalfOpen", self.allows_half_open)?;
        let socket = socket::create(host, options.into_value())?;
        let is_dual_stack = self.address.borrow().as_ref().is_some_and(|address| address.ip(ANY) == ANY);
        socket.pair_with(client, is_dual_stack)?;
        let accept = move || {
            if !server.is_listening() {
                socket.reset();
                return Ok(());
            }
            server.connections.borrow_mut().push(socket.clone());
            socket.server.replace(Some(server.clone()));
            socket.open()?;
            if server.speaks_http {
                http::serve(&server, &socket);
            }
            events::emit(host, &server.object, "connection", std::slice::from_ref(&socket.stream.object)).map(drop)
        };
        super::in_next_poll(host, "connection", Box::new(accept));
        Ok(())
    }
}
