//! Node: libuv's loop, the tick queue and the built-in modules.

mod assert;
mod buffer;
mod drain;
mod encoding;
mod errors;
mod event_loop;
mod events;
mod fs;
mod immediates;
mod io;
mod machine;
mod main_module;
mod members;
mod modules;
mod net;
mod path;
mod process;
mod rejections;
mod stdio;
mod stream;
mod timer_modules;
mod timers;
mod util;
mod waiting;
pub mod web;

pub use errors::{throw_coded, wrong_type};
pub use event_loop::run;
pub use main_module::filename;
pub use net::is_own_server;
pub use rejections::{on_handled_late, on_unhandled_rejection};
pub use timers::describe_timer;

use crate::host::{Halt, HostRef};
use rquickjs::{Object, Result, Value};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Node<'js> {
    ticks: RefCell<drain::Ticks<'js>>,
    timers: RefCell<timers::Timers<'js>>,
    immediates: RefCell<immediates::Immediates<'js>>,
    io: RefCell<io::Io<'js>>,
    handled_late: RefCell<Vec<crate::promises::Rejection<'js>>>,
    process: process::Process<'js>,
    /// Modules and classes, each built at its first use.
    built: RefCell<BTreeMap<&'static str, Value<'js>>>,
    /// Each imported module, with its namespace.
    namespaces: RefCell<Vec<(Value<'js>, Value<'js>)>>,
    disk: RefCell<Option<fs::Disk>>,
    streams: RefCell<Vec<Rc<stream::Stream<'js>>>>,
    network: net::Network<'js>,
    pub partial_lines: stdio::PartialLines,
}

/// Why control has left Node's JavaScript for the loop.
enum Escape {
    Halt,
    /// A callback threw, and an `uncaughtException` listener has kept the process alive.
    Threw,
}

type Unwind<T = ()> = std::result::Result<T, Escape>;

impl From<Halt> for Escape {
    fn from(Halt: Halt) -> Self {
        Self::Halt
    }
}

/// Back in the loop: says whether the JavaScript ran to its end.
fn completed(result: Unwind) -> crate::host::Flow<bool> {
    match result {
        Ok(()) => Ok(true),
        Err(Escape::Threw) => Ok(false),
        Err(Escape::Halt) => Err(Halt),
    }
}

pub fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    let globals = host.ctx.globals();
    host.define(&globals, "global", globals.as_value(), false)?;
    host.lazy(&globals, "process", process::object)?;
    host.lazy(&globals, "Buffer", buffer::class)?;
    timers::install(host, &globals)?;
    immediates::install(host, &globals)?;
    timer_modules::remember(host, &globals)?;
    drain::install(host, &globals)?;
    modules::install(host, probes)
}
