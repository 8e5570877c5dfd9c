//! `net.Socket`: a duplex stream whose writes reach its peer in the next poll phase.

use super::address::{self, Address, LOOPBACK};
use super::messages::Packet;
use super::server::Server;
use super::{Handle, in_next_poll};
use crate::host::{Call, HostRef, Tag, is_truthy};
use crate::node::members::{self, Table};
use crate::node::stream::{self, Stream};
use crate::node::{buffer, errors, events, io};
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(super) type Parser<'js> = Rc<dyn Fn(Packet<'js>) -> Result<()> + 'js>;

pub(super) struct Socket<'js> {
    host: HostRef<'js>,
    pub stream: Rc<Stream<'js>>,
    pub(super) handle: Handle,
    pub server: RefCell<Option<Rc<Server<'js>>>>,
    /// Takes what arrives, on an HTTP connection.
    pub parser: RefCell<Option<Parser<'js>>>,
    /// HTTP requests on it that have not been answered.
    pub requests: Cell<u32>,
    pub port: Cell<u16>,
    peer: RefCell<Option<Rc<Socket<'js>>>>,
    is_connecting: Cell<bool>,
    is_open: Cell<bool>,
    /// What the kernel holds for it.
    inbox: RefCell<Vec<Packet<'js>>>,
    is_peer_done: Cell<bool>,
    is_reset: Cell<bool>,
    will_poll: Cell<bool>,
}

const METHODS: Table = &[
    ("connect", |call| {
        let (socket, address) = (Socket::of(call)?, Address::given(call, 0)?);
        events::add_optional(call.host, &call.this, "once", "connect", members::last_function(call))?;
        socket.connect(address).and_then(|()| members::this(call))
    }),
    ("_read", |call| call.done()),
    ("_write _writev", |call| {
        let packet = Packet::Bytes(buffer::written(call.host, &call.arg(0))?);
        let (host, callback) = (call.host, call.callback(call.args.len().max(1) - 1)?);
        Socket::of(call)?.send(vec![packet], move || host.call(&callback, &[]).map(drop)).and_then(|()| call.done())
    }),
    ("_final@10", |call| Socket::of(call)?.shut_down(Some(call.arg(0))).and_then(|()| call.done())),
    ("_destroy", |call| {
        Socket::of(call)?.close(is_truthy(&call.arg(0)));
        call.host.call(&call.arg(1), &[call.arg(0)])
    }),
    ("destroySoon", |call| Socket::of(call)?.destroy_soon().and_then(|()| call.done())),
    ("setNoDelay setKeepAlive", members::this),
    ("ref", |call| set_referenced(call, true)),
    ("unref", |call| set_referenced(call, false)),
    ("address", |call| {
        let port = members::count(&call.host.get(&call.this, "localPort")?).unwrap_or(0);
        Address::loopback(port as u16).to_object(call.host, LOOPBACK)
    }),
];

const PROPERTIES: Table = &[
    ("connecting", |call| call.host.value(Socket::of(call)?.is_connecting.get())),
    ("pending@10", |call| call.host.value(!Socket::of(call)?.is_open.get())),
];

pub(super) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "Socket", |host| {
        let class = members::class(host, "Socket", Some(stream::duplex_class(host)?), init, METHODS)?;
        let prototype = members::prototype_of(&class)?;
        members::getters(host, &prototype, PROPERTIES)?;
        let others = "setTimeout bytesRead bytesWritten bufferSize readyState resetAndDestroy@18";
        members::unmodelled(host, &prototype, "net.Socket", others)?;
        Ok(class)
    })
}

pub(super) fn create<'js>(host: HostRef<'js>, options: Value<'js>) -> Result<Rc<Socket<'js>>> {
    let class = class(host)?;
    Socket::of(&Call { host, this: quickjs::construct(&class, &class, &[options])?, args: Vec::new(), bound: None })
}

fn init<'js>(call: &Call<'js>, this: &Object<'js>) -> Result<()> {
    let (host, stream) = (call.host, stream::init_duplex(call.host, this, &call.host.undefined())?);
    let is_half_open = host.option(&call.arg(0), "allowHalfOpen")?;
    host.set(this, "allowHalfOpen", is_half_open)?;
    stream.emits_close.set(false);
    let socket = Rc::new(Socket {
        host,
        stream: stream.clone(),
        handle: Handle::new(host),
        server: None.into(),
        parser: None.into(),
        requests: 0.into(),
        port: 0.into(),
        peer: None.into(),
        is_connecting: false.into(),
        is_open: false.into(),
        inbox: RefCell::default(),
        is_peer_done: false.into(),
        is_reset: false.into(),
        will_poll: false.into(),
    });
    host.node.network.sockets.borrow_mut().extend(host.tagged(this, Tag::Stream).zip(Some(socket.clone())));
    if stream.is_modern() {
        return Ok(());
    }
    // An old socket destroys itself by these listeners.
    let (ended, finished) = (socket.clone(), socket);
    stream.listen("on", "end", move |stream| match stream.writer.length.get() {
        _ if is_half_open && !stream.writer.is_finished.get() => Ok(()),
        0 if host.version() >= 10 => stream.destroy(None),
        _ => ended.destroy_soon(),
    })?;
    stream.listen("on", "finish", move |stream| match stream.reader.has_ended.get() {
        true => stream.destroy(None),
        false if host.version() < 10 => finished.shut_down(None),
        false => Ok(()),
    })
}

fn set_referenced<'js>(call: &Call<'js>, is_referenced: bool) -> Result<Value<'js>> {
    Socket::of(call)?.handle.set_referenced(call.host, is_referenced);
    members::this(call)
}

impl<'js> Socket<'js> {
    fn of(call: &Call<'js>) -> Result<Rc<Self>> {
        let index = call.host.tagged(&call.this, Tag::Stream);
        let socket = index.and_then(|index| call.host.node.network.sockets.borrow().get(&index).cloned());
        socket.ok_or_else(|| call.host.illegal_invocation())
    }

    pub fn connect(self: &Rc<Self>, address: Address) -> Result<()> {
        let (host, socket) = (self.host, self.clone());
        if !address.is_local() || self.port.replace(address.port) != 0 {
            return Err(host.unsupported("a socket that goes to another machine, or is used twice"));
        }
        self.is_connecting.set(true);
        let to = Address::loopback(address.port);
        let reach = move || {
            if socket.stream.is_destroyed.get() {
                return Ok(());
            }
            let server = host.node.network.listening.borrow().get(&to.port).cloned();
            if let Some(server) = &server {
                if server.speaks_http != socket.parser.borrow().is_some() {
                    return Err(host.unsupported("a connection between `net` and `http`"));
                }
                server.receive(&socket)?;
            }
            let connected = move || match server {
                _ if !socket.is_connecting.replace(false) => Ok(()),
                None => socket.stream.destroy(Some(to.error(host, "connect", "ECONNREFUSED", LOOPBACK)?)),
                Some(_) => socket.on_connect(),
            };
            in_next_poll(host, "connect", Box::new(connected));
            Ok(())
        };
        address.look_up(host, Box::new(reach));
        Ok(())
    }

    fn on_connect(self: &Rc<Self>) -> Result<()> {
        self.open()?;
        self.stream.emit("connect", &[])?;
        if self.host.version() >= 10 { self.stream.emit("ready", &[]) } else { Ok(()) }
    }

    pub fn pair_with(self: &Rc<Self>, client: &Rc<Self>, is_dual_stack: bool) -> Result<()> {
        let (host, ports) = (self.host, [client.port.get(), address::free_port(self.host)]);
        let ip = if is_dual_stack { "::ffff:127.0.0.1" } else { LOOPBACK };
        for (own, peer, ip, side) in [(self, client, ip, 0), (client, self, LOOPBACK, 1)] {
            own.peer.replace(Some(peer.clone()));
            let object = own.stream.object.get()?;
            members::set_all(host, &object, &[("localAddress", ip), ("remoteAddress", ip)])?;
            host.set(&object, "localPort", ports[side])?;
            host.set(&object, "remotePort", ports[1 - side])?;
        }
        Ok(())
    }

    /// Starts to read.
    pub fn open(self: &Rc<Self>) -> Result<()> {
        self.is_open.set(true);
        self.handle.set_active(self.host, true);
        self.poll_soon();
        self.stream.read(Some(0)).map(drop)
    }

    fn when_connected(self: &Rc<Self>, act: impl FnOnce(&Rc<Self>) -> Result<()> + 'js) -> Result<()> {
        if !self.is_connecting.get() {
            return act(self);
        }
        let (socket, act) = (self.clone(), Cell::new(Some(act)));
        self.stream.listen("once", "connect", move |_| act.take().map_or(Ok(()), |act| act(&socket)))
    }

    fn tell_peer(&self, change: impl FnOnce(&Self)) {
        if let Some(peer) = self.peer.borrow().clone() {
            change(&peer);
            peer.poll_soon();
        }
    }

    pub fn send(self: &Rc<Self>, packets: Vec<Packet<'js>>, sent: impl FnOnce() -> Result<()> + 'js) -> Result<()> {
        self.when_connected(move |socket| {
            socket.tell_peer(|peer| peer.inbox.borrow_mut().extend(packets));
            sent()
        })
    }

    fn poll_soon(self: &Rc<Self>) {
        let has_news = !self.inbox.borrow().is_empty() || self.is_peer_done.get();
        if has_news && self.handle.is_active.get() && !self.will_poll.replace(true) {
            let (socket, name) = (self.clone(), if self.inbox.borrow().is_empty() { "end" } else { "data" });
            in_next_poll(self.host, name, Box::new(move || socket.read()));
        }
    }

    /// One read takes all that was written since the last. The end of the data takes a read of its own.
    fn read(self: &Rc<Self>) -> Result<()> {
        let (host, stream, packets) = (self.host, &self.stream, self.inbox.take());
        self.will_poll.set(false);
        if !self.is_open.get() {
            return Ok(());
        }
        if packets.is_empty() {
            return self.on_end_of_data();
        }
        self.poll_soon();
        if let Some(parser) = { self.parser.borrow().clone() } {
            return packets.into_iter().try_for_each(|packet| parser(packet));
        }
        let bytes = Vec::from_iter(packets.into_iter().flat_map(|packet| packet.into_bytes()));
        stream.push(buffer::new(host, &bytes)?).map(drop)
    }

    fn on_end_of_data(self: &Rc<Self>) -> Result<()> {
        let (host, stream) = (self.host, &self.stream);
        self.handle.set_active(host, false);
        if self.is_reset.get() && self.parser.borrow().is_none() {
            let error = errors::plain(host, "read ECONNRESET")?;
            members::set_all(host, &error, &[("code", "ECONNRESET"), ("syscall", "read")])?;
            return stream.destroy(Some(error.into_value()));
        }
        stream.push(host.null())?;
        if host.version() < 10 && members::flag(host, &stream.object, "allowHalfOpen")? == Some(false) {
            self.destroy_soon()?;
        }
        stream.read(Some(0)).map(drop)
    }

    /// From libuv 1.44.2, a shutdown calls back in the pending phase. Before that it waits for poll.
    fn shut_down(self: &Rc<Self>, callback: Option<Value<'js>>) -> Result<()> {
        self.when_connected(move |socket| {
            let (host, socket) = (socket.host, socket.clone());
            if !socket.is_open.get() {
                return Ok(());
            }
            let done = Box::new(move || {
                socket.tell_peer(|peer| peer.is_peer_done.set(true));
                callback.map_or(Ok(()), |callback| host.call(&callback, &[]).map(drop))
            });
            if host.version() >= 18 {
                io::defer(host, "shutdown", done)
            } else {
                in_next_poll(host, "shutdown", done)
            }
            Ok(())
        })
    }

    pub fn destroy_soon(&self) -> Result<()> {
        self.stream.end(None)?;
        match self.stream.writer.is_finished.get() {
            true => self.stream.destroy(None),
            false => self.stream.listen("once", "finish", |stream| stream.destroy(None)),
        }
    }

    /// The kernel drops a connection that nobody has read.
    pub fn reset(&self) {
        self.tell_peer(|peer| {
            peer.is_reset.set(true);
            peer.is_peer_done.set(true);
        });
    }

    fn close(self: &Rc<Self>, has_failed: bool) {
        let (host, stream) = (self.host, self.stream.clone());
        // It has no handle to close until it connects.
        if self.port.get() == 0 && self.peer.borrow().is_none() {
            if stream.is_modern() {
                stream.tick("close", |stream| stream.emit("close", &[]));
            }
            return;
        }
        self.is_open.set(false);
        self.is_connecting.set(false);
        self.handle.set_active(host, false);
        if !self.inbox.take().is_empty() {
            self.reset();
        }
        self.tell_peer(|peer| peer.is_peer_done.set(true));
        io::close(host, "close", Box::new(move || stream.emit("close", &[host.value(has_failed)?])));
        if let Some(server) = self.server.take() {
            server.forget(self);
        }
    }
}
