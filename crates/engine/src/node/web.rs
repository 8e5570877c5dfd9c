//! Node's side of the web APIs that it shares with browsers.

use super::{drain, io, timers};
use crate::host::{Flow, HostRef, Work};
use rquickjs::Result;
use std::rc::Rc;

pub fn checkpoint(host: HostRef) -> Flow {
    drain::make_callback(host, || Ok(())).map(drop)
}

pub fn next_tick<'js>(host: HostRef<'js>, name: &str, work: Work<'js>) {
    drain::next_tick(host, Some(name), work);
}

pub fn poll_after<'js>(host: HostRef<'js>, name: &str, takes_ms: f64, work: Work<'js>) {
    io::request(host, name, io::Route { turns: 1, takes_ms, is_pooled: false }, work);
}

pub fn close<'js>(host: HostRef<'js>, name: &str, work: Work<'js>) {
    io::close(host, name, work);
}

pub fn unreferenced_timer<'js>(host: HostRef<'js>, delay_ms: f64, callback: Rc<dyn Fn() -> Result<()> + 'js>) {
    timers::unref(host, timers::set(host, delay_ms, false, callback));
}
