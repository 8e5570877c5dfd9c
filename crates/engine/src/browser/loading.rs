//! `readyState`, `DOMContentLoaded` and `load`.

use super::event_loop::{self, Priority, Task};
use super::{dom, scripts, timers};
use crate::host::{Flow, HostRef};
use crate::web::{self, EVENT, Slots, target};
use rquickjs::Result;
use tickline_trace::{Race, Runtime};

/// Could the snippet tell when the page loads? If not, loading takes no tasks and asks no question.
fn is_watched(host: HostRef) -> bool {
    ["load", "Loaded", "readyState", "readystate", "pageshow"].iter().any(|word| host.program.may_name(word))
}

/// Building the document costs half a run, so it is not done for an event that nothing could hear.
fn fire<'js>(host: HostRef<'js>, at: fn(HostRef<'js>) -> Result<Slots<'js>>, kind: &str, flags: &[&str]) -> Result<()> {
    if dom::is_built(host) || target::listens(&Slots::global(host)?, kind) {
        target::fire(&at(host)?, &web::trusted_event(host, &EVENT, kind, flags)?)?;
    }
    Ok(())
}

pub(super) fn set_ready_state(host: HostRef, state: &str) -> Flow {
    event_loop::run_steps(host, || {
        Slots::global(host)?.set("readyState", state)?;
        if state != "loading" && is_watched(host) { fire(host, dom::document, "readystatechange", &[]) } else { Ok(()) }
    })
}

fn post(host: HostRef, overtakes: bool, steps: fn(HostRef) -> Flow) {
    timers::before_other_task(host);
    let priority = if overtakes { Priority::Loading } else { Priority::Normal };
    host.browser.tasks.borrow_mut().push(priority, Task::Steps(Box::new(move || steps(host))));
}

/// Asks only if some task is there to be overtaken.
fn usually_overtakes(host: HostRef) -> bool {
    timers::before_other_task(host);
    let has_tasks = !host.browser.tasks.borrow().is_empty();
    !(has_tasks && host.departs(Race::TaskBeforeLoad, None, true))
}

fn become_interactive(host: HostRef) -> Flow {
    set_ready_state(host, "interactive")?;
    scripts::run_modules(host)?;
    if !is_watched(host) {
        return set_ready_state(host, "complete");
    }
    // Chromium usually gets here ahead of the tasks that the scripts have queued, and Firefox after them.
    post(host, host.runtime != Runtime::Firefox && usually_overtakes(host), content_loaded);
    Ok(())
}

fn content_loaded(host: HostRef) -> Flow {
    event_loop::run_steps(host, || fire(host, dom::document, "DOMContentLoaded", &["bubbles"]))?;
    let html = &host.program.page().html;
    let may_wait = host.runtime == Runtime::Firefox || html.contains("src=") || html.contains("<link");
    post(host, !may_wait || usually_overtakes(host), load);
    Ok(())
}

fn load(host: HostRef) -> Flow {
    set_ready_state(host, "complete")?;
    let tell = |kind| fire(host, Slots::global, kind, &[]);
    event_loop::run_steps(host, || tell("load").and_then(|()| tell("pageshow")))
}

/// All that follows the page's last classic script.
pub(super) fn finish(host: HostRef) -> Flow {
    if host.runtime == Runtime::Firefox && is_watched(host) && !usually_overtakes(host) {
        post(host, false, become_interactive);
        return Ok(());
    }
    become_interactive(host)
}
