//! Runs the page's scripts.

use super::{errors, event_loop};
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
    for script in [false, true].iter().flat_map(|&late| scripts.iter().filter(move |script| script.is_module == late)) {
        let job = host.job_at(JobKind::Script, Queue::Script, (scripts.len() > 1).then_some(script.span));
        host.enqueue(job);
        event_loop::run_callback(host, job, || run_script(host, script))?;
    }
    Ok(())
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
