//! `net`, `http` and `dgram` on a loopback interface that exists only in memory.

mod address;
pub(super) mod dgram;
pub(super) mod http;
mod messages;
mod server;
mod socket;

use super::io::{self, Route};
use super::members::{self, Table};
use crate::host::{HostRef, Work};
use rquickjs::{Result, Value};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use tickline_trace::Span;

const FUNCTIONS: Table = &[
    ("createServer", |call| members::construct(call, server::class)),
    ("connect createConnection", |call| {
        let socket = members::construct(call, socket::class)?;
        call.host.call_method(&socket, "connect", &call.args)
    }),
];

#[derive(Default)]
pub(super) struct Network<'js> {
    servers: RefCell<Vec<Rc<server::Server<'js>>>>,
    /// By the index of each one's stream.
    sockets: RefCell<BTreeMap<usize, Rc<socket::Socket<'js>>>>,
    listening: RefCell<BTreeMap<u16, Rc<server::Server<'js>>>>,
    bound: RefCell<BTreeMap<u16, Rc<dgram::Endpoint<'js>>>>,
    messages: RefCell<Vec<Rc<messages::Outgoing<'js>>>>,
    /// Connections that the HTTP agent keeps for another request.
    idle: RefCell<Vec<Rc<socket::Socket<'js>>>>,
    /// The handles that keep the loop alive, each with the call that made it.
    holding: RefCell<BTreeMap<u32, Option<Span>>>,
    handles: Cell<u32>,
    ports_given: Cell<u16>,
}

impl Network<'_> {
    /// The place that made the first handle that keeps the loop alive, if one does.
    pub fn holder(&self) -> Option<Option<Span>> {
        self.holding.borrow().values().next().copied()
    }
}

/// A libuv handle: it keeps the loop alive while it is both active and referenced.
struct Handle {
    id: u32,
    site: Option<Span>,
    is_active: Cell<bool>,
    is_referenced: Cell<bool>,
}

impl Handle {
    fn new(host: HostRef) -> Self {
        host.node.network.handles.update(|count| count + 1);
        Self {
            id: host.node.network.handles.get(),
            site: host.site(),
            is_active: false.into(),
            is_referenced: true.into(),
        }
    }

    fn set_active(&self, host: HostRef, is_active: bool) {
        self.is_active.set(is_active);
        self.set_referenced(host, self.is_referenced.get());
    }

    fn set_referenced(&self, host: HostRef, is_referenced: bool) {
        self.is_referenced.set(is_referenced);
        let holding = &mut host.node.network.holding.borrow_mut();
        if is_referenced && self.is_active.get() {
            holding.insert(self.id, self.site);
        } else {
            holding.remove(&self.id);
        }
    }
}

/// Does `url` lead to a server of the snippet's own?
pub fn is_own_server(host: HostRef, url: &str) -> bool {
    let is_own =
        |port| ["localhost", address::LOOPBACK, "[::1]"].iter().any(|name| url.contains(&format!("//{name}:{port}")));
    host.node.network.listening.borrow().keys().any(is_own)
}

/// The kernel has it ready at once, so the next poll phase finds it.
fn in_next_poll<'js>(host: HostRef<'js>, name: &str, work: Work<'js>) {
    io::request(host, name, Route { turns: 1, takes_ms: 0.0, is_pooled: false }, work);
}

pub(super) fn module(host: HostRef) -> Result<Value> {
    let net = members::module(host, "net", FUNCTIONS, "isIP isIPv4 isIPv6 BlockList@15 SocketAddress@15")?;
    host.lazy(&net, "Server", server::class)?;
    host.lazy(&net, "Socket", socket::class)?;
    Ok(net.into_value())
}
