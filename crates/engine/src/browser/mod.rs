//! A browser: tasks, microtask checkpoints and rendering, and the page that they act on.

mod errors;
mod event_loop;
mod frames;
mod scripts;
mod timers;

pub use errors::on_handled_late;
pub use event_loop::run;

use crate::host::HostRef;
use rquickjs::{Object, Result};
use std::cell::RefCell;

#[derive(Default)]
pub struct Browser<'js> {
    tasks: RefCell<event_loop::Tasks<'js>>,
    timers: RefCell<timers::Timers<'js>>,
    frames: RefCell<frames::Frames<'js>>,
}

pub fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    let globals = host.ctx.globals();
    for name in ["window", "self"] {
        host.define(&globals, name, globals.as_value(), false)?;
    }
    crate::promises::install_queue_microtask(host)?;
    timers::install(host, &globals)?;
    frames::install(host, &globals)?;
    scripts::install(host, probes)
}
