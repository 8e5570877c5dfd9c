//! Runs the page's scripts.

use super::{dom, errors, event_loop, loading};
use crate::host::{Flow, HostRef};
use crate::source::Script;
use crate::{promises, quickjs};
use rquickjs::{Object, Result};
use tickline_trace::{JobKind, Loaded, Queue};

pub(super) fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    for name in ["import", "importLater"] {
        host.method(probes, name, move |call| Err(host.unsupported(&format!("import '{}'", call.text(0)?))))?;
    }
    Ok(())
}

/// Classic scripts run as the parser meets them, and modules once it has finished.
pub(super) fn run(host: HostRef) -> Flow {
    let scripts = host.program.scripts(host.runtime);
    loading::set_ready_state(host, "loading")?;
    for (count, script) in (1..).zip(scripts.iter().filter(|script| !script.is_module)) {
        parse_up_to(host, if host.program.is_page() { count } else { usize::MAX })?;
        start(host, script)?;
    }
    parse_up_to(host, usize::MAX)?;
    loading::finish(host)
}

pub(super) fn run_modules(host: HostRef) -> Flow {
    let scripts = host.program.scripts(host.runtime).iter();
    scripts.filter(|script| script.is_module).try_for_each(|script| start(host, script))
}

fn start(host: HostRef, script: &Script) -> Flow {
    let is_one_of_many = host.program.scripts(host.runtime).len() > 1;
    let job = host.job_at(JobKind::Script, Queue::Script, is_one_of_many.then_some(script.span));
    host.enqueue(job);
    event_loop::run_callback(host, job, || run_script(host, script))
}

/// Observers hear of what the parser adds before the next script runs.
fn parse_up_to(host: HostRef, count: usize) -> Flow {
    host.surely(dom::parse_up_to(host, count))?;
    event_loop::checkpoint(host)
}

fn run_script<'js>(host: HostRef<'js>, script: &Script) -> Result<()> {
    if !script.is_module {
        return quickjs::evaluate(&host.ctx, &script.code(Loaded::Script), &script.file).map(drop);
    }
    let body = host.call(&quickjs::evaluate(&host.ctx, &script.code(Loaded::Module), &script.file)?, &[])?;
    // A module's throw is a rejection, so microtasks that are already queued come before the report.
    promises::on_module_error(host, body, 1, move |error| {
        // The microtask loop finds out for itself if the run has stopped.
        let _ = errors::report(host, error);
    })
}
