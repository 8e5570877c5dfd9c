//! The web APIs that browsers and recent Nodes share. `schedule` has what the two do differently.

mod abort;
mod clone;
mod event;
mod fetch;
mod interface;
mod ports;
pub mod schedule;
pub mod target;

pub use abort::{abort_reason, on_abort};
pub use event::{ERROR_EVENT, EVENT, MOUSE_EVENT, PROGRESS_EVENT, REJECTION_EVENT, legacy_event, trusted_event};
pub use fetch::{Reply, request, wait_for_reply};
pub use interface::{Interface, Member, Slots};
pub use ports::message_event;

use crate::host::{Host, HostRef};
use crate::quickjs;
use rquickjs::{Error, Object, Result, Value};
use std::cell::{Cell, OnceCell, RefCell};

#[derive(Default)]
pub struct Web<'js> {
    /// The hidden key of every object's [`Slots`].
    slots_key: OnceCell<Value<'js>>,
    /// Each interface's class and prototype, once built.
    classes: RefCell<Vec<(&'static str, Value<'js>, Object<'js>)>>,
    targets: RefCell<Vec<target::Target<'js>>>,
    ports: RefCell<ports::Ports<'js>>,
    open_requests: Cell<u32>,
}

pub fn install(host: HostRef) -> Result<()> {
    if host.version() < 18 {
        return Ok(());
    }
    let globals = host.ctx.globals();
    let key = quickjs::private_symbol(&host.ctx)?;
    host.web.slots_key.get_or_init(|| key);
    Slots::add_to(host, &globals)?;
    let shared = [
        &target::EVENT_TARGET,
        &EVENT,
        &event::CUSTOM_EVENT,
        &event::MESSAGE_EVENT,
        &abort::CONTROLLER,
        &abort::SIGNAL,
        &ports::CHANNEL,
        &ports::PORT,
        &fetch::RESPONSE,
        &fetch::HEADERS,
    ];
    let browser_only = if host.runtime.is_node() { &[][..] } else { &event::OF_BROWSERS };
    shared.iter().chain(browser_only).try_for_each(|interface| interface.expose(host))?;
    host.method(&globals, "fetch", fetch::fetch)?;
    host.method(&globals, "structuredClone", move |call| clone::structured_clone(host, &call.arg(0)))
}

impl<'js> Host<'js> {
    pub(crate) fn dom_exception(&self, name: &str, message: &str) -> Result<Value<'js>> {
        self.new_intrinsic("DOMException", &[self.value(message)?, self.value(name)?])
    }

    pub(crate) fn throw_dom(&self, name: &str, message: &str) -> Error {
        self.throw(self.dom_exception(name, message))
    }
}
