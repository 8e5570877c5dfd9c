//! Ports and host names, and the errors that name them.

use crate::host::{Call, HostRef, Work};
use crate::node::io::{self, Route};
use crate::node::{drain, errors, members};
use rquickjs::convert::Coerced;
use rquickjs::{Result, Value};

pub(super) const LOOPBACK: &str = "127.0.0.1";
const FREE_PORTS: std::ops::Range<u16> = 40_000..60_000;

#[derive(Clone)]
pub(super) struct Address {
    pub port: u16,
    pub host: Option<String>,
}

impl Address {
    /// From `(port, host)` or `({ port, host })`, at argument `first`.
    pub fn given(call: &Call, first: usize) -> Result<Self> {
        let (host, options) = (call.host, call.arg(first));
        let (port, name) = match options.is_object() && !options.is_function() {
            true => (host.get(&options, "port")?, host.get(&options, "host")?),
            false => (options.clone(), call.arg(first + 1)),
        };
        let number = if port.is_string() || port.is_number() { port.get::<Coerced<f64>>()?.0 } else { 0.0 };
        if number.is_nan() || host.get(&options, "path")?.is_string() {
            return Err(host.unsupported("a Unix domain socket"));
        }
        if f64::from(number as u16) != number {
            return Err(errors::throw_coded(host, "ERR_SOCKET_BAD_PORT", "Port should be >= 0 and < 65536."));
        }
        Ok(Self { port: number as u16, host: name.is_string().then(|| host.text(&name)).transpose()? })
    }

    pub fn loopback(port: u16) -> Self {
        Self { port, host: Some(LOOPBACK.to_owned()) }
    }

    pub fn is_local(&self) -> bool {
        self.host.as_deref().is_none_or(|name| matches!(name, "localhost" | LOOPBACK | "0.0.0.0" | "::1" | "::"))
    }

    fn is_name(&self) -> bool {
        self.host.as_deref().is_none_or(|name| name == "localhost")
    }

    /// `dns.lookup`: a number takes a tick, and a name a thread-pool request.
    pub fn look_up<'js>(&self, host: HostRef<'js>, then: Work<'js>) {
        if self.is_name() {
            io::request(host, "lookup", Route { turns: 1, takes_ms: 0.0, is_pooled: true }, then);
        } else {
            drain::next_tick(host, Some("lookup"), then);
        }
    }

    /// `any` is the address of a socket that is bound to none.
    pub fn ip<'a>(&'a self, any: &'a str) -> &'a str {
        self.host.as_deref().map_or(any, |name| if self.is_name() { LOOPBACK } else { name })
    }

    pub fn to_object<'js>(&self, host: HostRef<'js>, any: &str) -> Result<Value<'js>> {
        let (object, ip) = (host.object()?, self.ip(any));
        members::set_all(
            host,
            &object,
            &[("address", ip), ("family", if ip.contains(':') { "IPv6" } else { "IPv4" })],
        )?;
        host.set(&object, "port", self.port)?;
        Ok(object.into_value())
    }

    pub fn error<'js>(&self, host: HostRef<'js>, syscall: &str, code: &str, any: &str) -> Result<Value<'js>> {
        let ((number, words), ip) = (errors::errno(code), self.ip(any));
        let words = if syscall == "listen" && host.version() >= 10 { format!(": {words}") } else { String::new() };
        let error = errors::plain(host, &format!("{syscall} {code}{words} {ip}:{}", self.port))?;
        host.set(&error, "errno", if host.version() < 13 { host.value(code)? } else { host.value(number)? })?;
        members::set_all(host, &error, &[("code", code), ("syscall", syscall), ("address", ip)])?;
        host.set(&error, "port", self.port)?;
        Ok(error.into_value())
    }
}

pub(super) fn free_port(host: HostRef) -> u16 {
    let given = &host.node.network.ports_given;
    FREE_PORTS.start + given.replace((given.get() + 1) % FREE_PORTS.len() as u16)
}
