//! `http`: servers, requests to them, and simulated replies from everywhere else.

use super::address::Address;
use super::messages::{self, Outgoing, Packet};
use super::server::{self, Server};
use super::socket::{self, Socket};
use crate::host::{Call, HostRef, is_nullish};
use crate::node::members::{self, Table};
use crate::node::stream::Stream;
use crate::node::{drain, errors, events, timers};
use crate::web;
use rquickjs::{Result, Value};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// From Node 19 connections are kept alive, and a client lets go of an idle one after this long.
const KEEP_ALIVE_MS: f64 = 4000.0;
const OTHERS: &str = "Agent globalAgent STATUS_CODES METHODS IncomingMessage ServerResponse ClientRequest";

const HTTP: Table = &[
    ("createServer", |call| members::construct(call, server_class)),
    ("request", |call| request(call, "http:")),
    ("get", |call| get(call, "http:")),
];

const HTTPS: Table = &[("request", |call| request(call, "https:")), ("get", |call| get(call, "https:"))];

const SERVER: Table = &[
    ("closeIdleConnections@18", |call| close_connections(&Server::of(call)?, false).and_then(|()| call.done())),
    ("closeAllConnections@18", |call| close_connections(&Server::of(call)?, true).and_then(|()| call.done())),
];

pub(in crate::node) fn module(host: HostRef) -> Result<Value> {
    let http = members::module(host, "http", HTTP, OTHERS)?;
    host.lazy(&http, "Server", server_class)?;
    Ok(http.into_value())
}

pub(in crate::node) fn secure_module(host: HostRef) -> Result<Value> {
    Ok(members::module(host, "https", HTTPS, "createServer Server Agent globalAgent")?.into_value())
}

fn server_class(host: HostRef) -> Result<Value> {
    members::once(host, "HTTP server", |host| {
        let init: members::Init = |call, this| server::init(call, this, true);
        let class = members::class(host, "Server", Some(server::class(host)?), init, SERVER)?;
        members::unmodelled(host, &members::prototype_of(&class)?, "http.Server", "setTimeout")?;
        Ok(class)
    })
}

pub(super) fn keeps_alive(host: HostRef) -> bool {
    host.version() >= 19
}

pub(super) fn close_connections(server: &Rc<Server>, even_if_busy: bool) -> Result<()> {
    let open = server.connections.borrow().clone();
    open.iter()
        .filter(|socket| even_if_busy || socket.requests.get() == 0)
        .try_for_each(|socket| socket.stream.destroy(None))
}

pub(super) fn serve<'js>(server: &Rc<Server<'js>>, socket: &Rc<Socket<'js>>) {
    let (host, server, connection) = (socket.stream.host, server.clone(), socket.clone());
    let parser = messages::parser(host, socket.stream.object.clone(), move |request| {
        let response = Outgoing::new(host, true, messages::over(&connection))?;
        host.set(&response.object.get()?, "statusCode", 200)?;
        messages::attach(host, &response.object, &connection.stream.object)?;
        connection.requests.update(|open| open + 1);
        let args = [request.object.clone(), response.object.clone()];
        let dropped = response.clone();
        let on_close = events::listen(host, &connection.stream.object, "on", "close", move |_| {
            dropped.emit("close", &[]).map(drop)
        })?;
        let (server_object, server, connection, request) =
            (&server.object, server.clone(), connection.clone(), request.clone());
        events::listen(host, &args[1], "once", "finish", move |_| {
            events::remove(host, &connection.stream.object, &host.value("close")?, &on_close)?;
            after_response(&server, &connection, &request, response.clone())
        })?;
        events::emit(host, server_object, "request", &args).map(drop)
    });
    socket.parser.replace(Some(parser));
}

fn after_response<'js>(
    server: &Server<'js>,
    socket: &Rc<Socket<'js>>,
    request: &Rc<Stream<'js>>,
    response: Rc<Outgoing<'js>>,
) -> Result<()> {
    let host = request.host;
    socket.requests.update(|open| open.saturating_sub(1));
    request.resume();
    if host.version() == 11 {
        request.emit("close", &[])?;
    }
    if host.version() >= 11 {
        drain::later(host, "close", move || response.emit("close", &[]).map(drop));
    }
    if !keeps_alive(host) {
        return socket.destroy_soon();
    }
    // While the server listens, the connection's time running out changes nothing that a snippet waits for.
    if !server.is_listening() {
        let idle = socket.stream.clone();
        let timer = timers::set(host, KEEP_ALIVE_MS, false, Rc::new(move || idle.destroy(None)));
        host.node.timers.borrow_mut().set_referenced(timer, false);
    }
    Ok(())
}

/// Where a request goes.
struct Target {
    scheme: String,
    name: String,
    port: Option<u16>,
    path: String,
}

impl Target {
    fn given<'js>(call: &Call<'js>, scheme: &str, options: &Value<'js>) -> Result<Self> {
        let host = call.host;
        let mut target =
            Self { scheme: scheme.to_owned(), name: "localhost".to_owned(), port: None, path: "/".to_owned() };
        if call.arg(0) != *options {
            let url = call.text(0)?;
            let (scheme, rest) =
                url.split_once("//").ok_or_else(|| errors::throw_coded(host, "ERR_INVALID_URL", "Invalid URL"))?;
            if scheme != target.scheme {
                let message = format!("Protocol \"{scheme}\" not supported. Expected \"{}\"", target.scheme);
                return Err(errors::throw_coded(host, "ERR_INVALID_PROTOCOL", &message));
            }
            let (authority, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
            let (name, port) = authority.rsplit_once(':').unwrap_or((authority, ""));
            target.path = format!("/{}", path.strip_prefix('/').unwrap_or(path));
            (target.name, target.port) = (name.to_owned(), port.parse().ok());
        }
        for key in ["host", "hostname", "port", "path"] {
            let value = host.get(options, key)?;
            match key {
                _ if is_nullish(&value) => {}
                "port" => target.port = host.text(&value)?.parse().ok(),
                "path" => target.path = host.text(&value)?,
                _ => target.name = host.text(&value)?,
            }
        }
        Ok(target)
    }

    fn authority(&self) -> String {
        self.port.map_or_else(|| self.name.clone(), |port| format!("{}:{port}", self.name))
    }
}

fn get<'js>(call: &Call<'js>, scheme: &str) -> Result<Value<'js>> {
    call.host.call_method(&request(call, scheme)?, "end", &[])
}

fn request<'js>(call: &Call<'js>, scheme: &str) -> Result<Value<'js>> {
    let host = call.host;
    let has_url = call.arg(0).is_string() || host.get(&call.arg(0), "href")?.is_string();
    let options = call.arg(has_url.into());
    let target = Target::given(call, scheme, &options)?;
    let address = Address { port: target.port.unwrap_or(80), host: Some(target.name.clone()) };
    let request = match address.is_local() && scheme == "http:" {
        true => local_request(host, address)?,
        false => simulated_request(host, format!("{scheme}//{}{}", target.authority(), target.path))?,
    };
    let method = host.get(&options, "method")?;
    let method = if method.is_string() { host.text(&method)?.to_ascii_uppercase() } else { "GET".to_owned() };
    members::set_all(host, &request.object.get()?, &[("method", &method), ("path", &target.path)])?;
    request.set_headers(&host.get(&options, "headers")?)?;
    request.set_header("host", host.value(target.authority())?)?;
    events::add_optional(host, &request.object, "once", "response", members::last_function(call))?;
    Ok(request.object.clone())
}

/// A response that nobody listens for is thrown away.
fn hand_over<'js>(request: &Outgoing<'js>, response: &Rc<Stream<'js>>) -> Result<()> {
    if !request.emit("response", std::slice::from_ref(&response.object))? {
        response.resume();
    }
    Ok(())
}

fn simulated_request<'js>(host: HostRef<'js>, url: String) -> Result<Rc<Outgoing<'js>>> {
    let known = Rc::new(OnceCell::<Rc<Outgoing>>::new());
    let itself = known.clone();
    let wire = move |packets: Vec<Packet<'js>>, sent: messages::Sent<'js>| {
        let (Some(Packet::End), Some(request)) = (packets.last(), known.get().cloned()) else { return sent() };
        let web::Reply { body, content_type } = web::Reply::to(host, &url)?;
        let reply = move || {
            let (head, headers) = (host.object()?, host.object()?);
            host.set(&headers, "content-type", content_type)?;
            host.set(&head, "headers", headers)?;
            messages::set_status(host, &head, host.value(200)?, host.undefined())?;
            let parser = messages::parser(host, host.undefined(), move |response| {
                let closed = request.clone();
                response.listen("once", "end", move |response| {
                    let closed = closed.clone();
                    response.tick("close", move |_| closed.emit("close", &[]).map(drop));
                    Ok(())
                })?;
                hand_over(&request, response)
            });
            [Packet::Head(head), Packet::Bytes(body.into_bytes()), Packet::End]
                .into_iter()
                .try_for_each(|packet| parser(packet))
        };
        web::request(host, "response", &url, Box::new(reply));
        sent()
    };
    let request = Outgoing::new(host, false, Box::new(wire))?;
    Ok(itself.get_or_init(|| request).clone())
}

/// One request to a server of the snippet's own, and its response.
struct Exchange<'js> {
    host: HostRef<'js>,
    socket: Rc<Socket<'js>>,
    request: Rc<Outgoing<'js>>,
    response: RefCell<Option<Rc<Stream<'js>>>>,
    has_failed: Cell<bool>,
    /// Its listeners on the socket, by event.
    listeners: RefCell<Vec<(&'static str, Value<'js>)>>,
}

fn local_request<'js>(host: HostRef<'js>, address: Address) -> Result<Rc<Outgoing<'js>>> {
    let is_usable = |socket: &mut Rc<Socket<'js>>| socket.port.get() == address.port && socket.stream.is_writable();
    let kept = host.node.network.idle.borrow_mut().pop_if(is_usable);
    let socket = kept.clone().map_or_else(|| socket::create(host, host.undefined()), Ok)?;
    let request = Outgoing::new(host, false, messages::over(&socket))?;
    let (response, listeners) = Default::default();
    let exchange = Rc::new(Exchange {
        host,
        socket: socket.clone(),
        request: request.clone(),
        response,
        has_failed: false.into(),
        listeners,
    });
    let (stream, receiver, failed, closed) = (&socket.stream, exchange.clone(), exchange.clone(), exchange.clone());
    socket
        .parser
        .replace(Some(messages::parser(host, stream.object.clone(), move |response| receiver.on_response(response))));
    exchange.listeners.replace(vec![
        ("error", events::listen(host, &stream.object, "on", "error", move |call| failed.fail(call.arg(0)))?),
        ("close", events::listen(host, &stream.object, "on", "close", move |_| closed.on_close())?),
    ]);
    socket.handle.set_referenced(host, true);
    messages::attach(host, &request.object, &stream.object)?;
    if kept.is_none() {
        socket.connect(address)?;
    }
    stream
        .tick("socket", move |stream| exchange.request.emit("socket", std::slice::from_ref(&stream.object)).map(drop));
    Ok(request)
}

impl<'js> Exchange<'js> {
    fn fail(&self, error: Value<'js>) -> Result<()> {
        if self.has_failed.replace(true) { Ok(()) } else { self.request.emit("error", &[error]).map(drop) }
    }

    fn on_response(self: &Rc<Self>, response: &Rc<Stream<'js>>) -> Result<()> {
        self.response.replace(Some(response.clone()));
        let exchange = self.clone();
        response.listen("once", "end", move |response| {
            if !keeps_alive(exchange.host) {
                return exchange.socket.destroy_soon();
            }
            let exchange = exchange.clone();
            response.tick("close", move |_| exchange.release());
            Ok(())
        })?;
        hand_over(&self.request, response)
    }

    /// Gives the socket back to the agent.
    fn release(&self) -> Result<()> {
        let (host, socket) = (self.host, &self.socket);
        for (event, listener) in self.listeners.take() {
            events::remove(host, &socket.stream.object, &host.value(event)?, &listener)?;
        }
        socket.handle.set_referenced(host, false);
        self.request.emit("close", &[])?;
        host.node.network.idle.borrow_mut().push(socket.clone());
        Ok(())
    }

    fn on_close(&self) -> Result<()> {
        let (host, response) = (self.host, self.response.take());
        match &response {
            None => {
                let error = errors::plain(host, "socket hang up")?;
                host.set(&error, "code", "ECONNRESET")?;
                self.fail(error.into_value())?;
            }
            Some(response) if !response.reader.has_ended.get() => response.emit("aborted", &[])?,
            Some(_) => {}
        }
        self.request.emit("close", &[])?;
        match response {
            Some(response) if response.is_modern() && !response.reader.has_ended.get() => response.destroy(None),
            Some(response) if (10..12).contains(&host.version()) => response.emit("close", &[]),
            _ => Ok(()),
        }
    }
}
