//! How the shared APIs reach each runtime's loop.

use crate::host::{HostRef, Work};
use crate::{browser, node};
use rquickjs::{Result, Value};
use std::cell::Cell;
use std::rc::Rc;
use tickline_trace::{JobKind, Queue, Span};

/// Ends the running job in the middle of a task, and runs what the runtime runs when the stack is empty.
pub fn checkpoint(host: HostRef) -> Result<()> {
    let drain = if host.runtime.is_node() { node::web::checkpoint } else { browser::checkpoint };
    host.unless_halted(host.end().and_then(|()| drain(host)))
}

/// Starts a further job of the same task, unless one is running. Whoever ran the task's first job ends its last.
pub fn resume(host: HostRef, kind: JobKind, name: Option<&str>, site: Option<Span>) {
    if host.running().is_none() {
        let job = host.named_job_at(kind, if host.runtime.is_node() { Queue::Poll } else { Queue::Tasks }, name, site);
        host.enqueue(job);
        host.start(job);
    }
}

/// Deals with what a listener or an observer throws, which its caller never sees.
pub fn report<'js>(host: HostRef<'js>, result: Result<Value<'js>>) -> Result<Value<'js>> {
    match host.unless_halted(host.caught(result))? {
        Ok(value) => return Ok(value),
        Err(error) if host.runtime.is_node() => {
            node::web::next_tick(host, "throw", Box::new(move || Err(host.ctx.throw(error))));
        }
        Err(error) => host.unless_halted(browser::report(host, error))?,
    }
    Ok(host.undefined())
}

/// Runs `work` after a delay. On Node, only the network keeps the process alive meanwhile.
pub fn after<'js>(host: HostRef<'js>, kind: JobKind, name: &'static str, ms: f64, work: Work<'js>) {
    match host.runtime.is_node() {
        true if kind == JobKind::Network => node::web::poll_after(host, name, ms, work),
        true => node::web::unreferenced_timer(host, ms, once(work)),
        false => browser::after(host, kind, name, ms, once(work)),
    }
}

pub fn once<'js>(work: Work<'js>) -> Rc<dyn Fn() -> Result<()> + 'js> {
    let work = Cell::new(Some(work));
    Rc::new(move || work.take().map_or(Ok(()), |work| work()))
}

/// Runs `work` in the last of `steps` microtasks, as the promises inside Node's own `fetch` delay it.
pub fn after_microtasks<'js>(host: HostRef<'js>, steps: u8, work: Work<'js>) {
    let job = host.job(JobKind::PromiseStep, Queue::Microtasks);
    let step = move || {
        if steps <= 1 {
            return work();
        }
        after_microtasks(host, steps - 1, work);
        Ok(())
    };
    host.queue_microtask(job, Box::new(step));
}
