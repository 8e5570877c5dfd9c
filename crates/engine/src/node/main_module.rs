//! Loads and runs the snippet, as CommonJS or as an ES module.

use super::{Escape, Unwind, completed, drain, modules, process};
use crate::host::{Flow, HostRef};
use crate::source::Script;
use crate::{promises, quickjs};
use rquickjs::Result;
use tickline_trace::{JobKind, Loaded, NoteKind, Queue};

pub const DIRECTORY: &str = "/app";
/// The loader's own promises stand between a module's throw and the crash (modules/esm-throw-lets-microtasks-run).
const STEPS_TO_REPORT_THROW: usize = 4;

pub fn filename(host: HostRef) -> &'static str {
    if host.program.loaded(host.runtime) == Loaded::Module { "/app/main.mjs" } else { "/app/main.js" }
}

pub fn run(host: HostRef) -> Flow {
    let script = &host.program.scripts(host.runtime)[0];
    let job = host.job_at(JobKind::Script, Queue::Script, None);
    host.enqueue(job);
    let result: Unwind = if host.program.loaded(host.runtime) == Loaded::Module {
        // The body runs inside a microtask, so the other microtasks come before any tick.
        drain::run_job(host, job, || run_module(host, script)).and_then(|()| Ok(drain::run_microtasks(host)?))
    } else {
        drain::run_job(host, job, || run_commonjs(host, script))
    };
    // Up to Node 11 the drain is the script's last statement, which a throw skips.
    if !matches!(result, Err(Escape::Threw)) || host.version() >= 12 {
        completed(result)?;
        completed(drain::run_ticks(host))?;
    }
    Ok(())
}

fn run_commonjs<'js>(host: HostRef<'js>, script: &Script) -> Result<()> {
    if script.is_module {
        host.note_at(NoteKind::ModuleAsCommonJs, None);
    }
    let wrapper = quickjs::evaluate(&host.ctx, &script.code(Loaded::CommonJs), &script.file)?;
    let (module, exports) = (host.object()?, host.object()?.into_value());
    host.set(&module, "id", ".")?;
    if host.version() >= 11 {
        host.set(&module, "path", DIRECTORY)?;
    }
    host.set(&module, "exports", &exports)?;
    host.set(&module, "filename", filename(host))?;
    let require = modules::require_function(host, Some(&module))?;
    let args = [exports.clone(), require, module.into_value(), host.value(filename(host))?, host.value(DIRECTORY)?];
    quickjs::call(&wrapper, &exports, &args).map(drop)
}

fn run_module<'js>(host: HostRef<'js>, script: &Script) -> Result<()> {
    let body = host.call(&quickjs::evaluate(&host.ctx, &script.code(Loaded::Module), &script.file)?, &[])?;
    host.node.process.await_before_exit(body.clone());
    promises::on_module_error(host, body, STEPS_TO_REPORT_THROW, move |error| {
        // The microtask loop finds out for itself that the run has stopped.
        let _ = process::on_uncaught(host, error, "unhandledRejection");
    })
}
