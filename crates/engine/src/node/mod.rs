//! Node: libuv's loop, the tick queue and the built-in modules.

mod drain;
mod event_loop;
mod events;
mod fs;
mod immediates;
mod io;
mod main_module;
mod modules;
mod process;
mod rejections;
mod timers;

pub use event_loop::run;
pub use main_module::filename;
pub use rejections::{on_handled_late, on_unhandled_rejection};
pub use timers::describe_timer;

use crate::host::{Halt, HostRef};
use rquickjs::{Object, Result};
use std::cell::RefCell;

#[derive(Default)]
pub struct Node<'js> {
    ticks: RefCell<drain::Ticks<'js>>,
    timers: RefCell<timers::Timers<'js>>,
    immediates: RefCell<immediates::Immediates<'js>>,
    io: RefCell<io::Io<'js>>,
    handled_late: RefCell<Vec<crate::promises::Rejection<'js>>>,
    process: process::Process<'js>,
    modules: modules::Modules<'js>,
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
    timers::install(host, &globals)?;
    immediates::install(host, &globals)?;
    drain::install(host, &globals)?;
    modules::install(host, probes)
}
