//! A browser: tasks, microtask checkpoints and rendering, and the page that they act on.

mod dom;
mod errors;
mod event_loop;
mod frames;
mod loading;
mod scheduler;
mod scripts;
mod timers;
mod window;
mod xhr;

pub use dom::{describe_node, event_path};
pub use errors::{on_handled_late, report};
pub use event_loop::{checkpoint, queue_task, run};
pub use timers::after;

use crate::host::HostRef;
use rquickjs::{Object, Result};
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct Browser<'js> {
    tasks: RefCell<event_loop::Tasks<'js>>,
    timers: RefCell<timers::Timers<'js>>,
    frames: RefCell<frames::Frames<'js>>,
    dom: dom::Dom<'js>,
    /// The running task's priority, which `scheduler.yield` inherits.
    scheduler_level: Cell<usize>,
}

pub fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    let globals = host.ctx.globals();
    window::install(host, &globals)?;
    crate::promises::install_queue_microtask(host)?;
    timers::install(host, &globals)?;
    frames::install(host, &globals)?;
    dom::install(host)?;
    host.lazy(&globals, "scheduler", |host| Ok(scheduler::SCHEDULER.instance(host)?.owner))?;
    xhr::REQUEST.expose(host)?;
    scripts::install(host, probes)
}
