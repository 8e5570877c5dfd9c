//! `readyState`, `DOMContentLoaded` and `load`.

use super::event_loop::{self, Priority, Task};
use super::{dom, timers};
use crate::host::{Flow, HostRef};
use crate::web::{self, EVENT, Slots, target};
use rquickjs::Result;
use tickline_trace::{Race, Runtime};

/// Could the snippet tell when the page loads? If not, loading takes no tasks and asks no question.
fn is_watched(host: HostRef) -> bool {
    ["load", "Loaded", "readyState", "readystate", "pageshow"].iter().any(|word| host.program.may_name(word))
}

fn fire(target: &Slots, kind: &str, flags: &[&str]) -> Result<()> {
    target::fire(target, &web::trusted_event(target.host, &EVENT, kind, flags)?).map(drop)
}

pub(super) fn set_ready_state(host: HostRef, state: &str) -> Flow {
    event_loop::run_steps(host, || {
        Slots::global(host)?.set("readyState", state)?;
        if state != "loading" && is_watched(host) {
            fire(&dom::document(host)?, "readystatechange", &[])
        } else {
            Ok(())
        }
    })
}

fn post<'js>(host: HostRef<'js>, overtakes: bool, steps: Box<dyn FnOnce() -> Flow + 'js>) {
    timers::before_other_task(host);
    let priority = if overtakes { Priority::Loading } else { Priority::Normal };
    host.browser.tasks.borrow_mut().push(priority, Task::Steps(steps));
}

/// Chromium usually finishes loading ahead of the tasks that the scripts have queued, and Firefox after them.
pub(super) fn finish(host: HostRef) -> Flow {
    if !is_watched(host) {
        return set_ready_state(host, "complete");
    }
    let overtakes = move || {
        let is_firefox = host.runtime == Runtime::Firefox;
        let has_tasks = !host.browser.tasks.borrow().is_empty();
        !is_firefox && !(has_tasks && host.departs(Race::TaskBeforeLoad, None, true))
    };
    let load = move || {
        set_ready_state(host, "complete")?;
        event_loop::run_steps(host, || {
            ["load", "pageshow"].iter().try_for_each(|kind| fire(&Slots::global(host)?, kind, &[]))
        })
    };
    let content_loaded = move || {
        event_loop::run_steps(host, || fire(&dom::document(host)?, "DOMContentLoaded", &["bubbles"]))?;
        post(host, overtakes(), Box::new(load));
        Ok(())
    };
    post(host, overtakes(), Box::new(content_loaded));
    Ok(())
}
