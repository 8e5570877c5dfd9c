//! `process`: its events, uncaught exceptions and exit.

use super::{Unwind, drain, errors, events, immediates, machine, members, stdio};
use crate::host::{Call, Flow, HostRef};
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use std::cell::{Cell, OnceCell};
use tickline_trace::{End, JobKind, Level, Queue};

/// Node's exit code for a top-level await that never settles.
const UNSETTLED_AWAIT: i32 = 13;

const OTHERS: &str = "stdin openStdin kill abort chdir umask cpuUsage resourceUsage@12 binding release config features \
    getuid getgid mainModule report@13 getActiveResourcesInfo@17 getBuiltinModule@22 loadEnvFile@21 _tickCallback \
    _rawDebug _getActiveHandles _getActiveRequests setUncaughtExceptionCaptureCallback@9";

#[derive(Default)]
pub(super) struct Process<'js> {
    /// Built at its first use. Until then it has no listeners.
    object: OnceCell<Value<'js>>,
    is_exiting: Cell<bool>,
    module_body: OnceCell<Value<'js>>,
}

impl<'js> Process<'js> {
    pub fn is_exiting(&self) -> bool {
        self.is_exiting.get()
    }

    pub fn await_before_exit(&self, body: Value<'js>) {
        self.module_body.get_or_init(|| body);
    }
}

pub(super) fn object<'js>(host: HostRef<'js>) -> Result<Value<'js>> {
    if let Some(process) = host.node.process.object.get() {
        return Ok(process.clone());
    }
    let class = members::class(host, "process", Some(events::class(host)?), |_, _| Ok(()), &[])?;
    let process: Object = members::instance(&class)?;
    host.set_string_tag(&process, "process")?;
    machine::describe(host, &process)?;
    members::unmodelled(host, &process, "process", OTHERS)?;
    host.lazy(&process, "stdout", stdio::stdout)?;
    host.lazy(&process, "stderr", stdio::stderr)?;
    host.method(&process, "emitWarning", emit_warning)?;
    drain::install_next_tick(host, &process)?;
    host.method(&process, "exit", move |call| {
        if !call.arg(0).is_undefined() {
            set_exit_code(host, call.arg(0))?;
        }
        emit_exit(host)?;
        host.uncaught.set(exit_code(host)? != 0);
        Err(host.abort(End::Finished))
    })?;
    Ok(host.node.process.object.get_or_init(|| process.into_value()).clone())
}

pub(super) fn has_listeners(host: HostRef, event: &str) -> bool {
    host.node.process.object.get().is_some_and(|process| events::has_listeners(host, process, event))
}

/// Says whether anyone listened.
pub(super) fn emit<'js>(host: HostRef<'js>, event: &str, args: &[Value<'js>]) -> Result<bool> {
    host.node.process.object.get().map_or(Ok(false), |process| events::emit(host, process, event, args))
}

/// Node prints a warning, `Name: message`, from a tick.
pub(super) fn warn(host: HostRef, text: String) {
    warn_with(host, text, None);
}

fn warn_with<'js>(host: HostRef<'js>, text: String, error: Option<Value<'js>>) {
    drain::later(host, "warning", move || {
        host.print(Level::Error, text.clone());
        if has_listeners(host, "warning") {
            let (name, message) = text.split_once(": ").unwrap_or_default();
            emit(host, "warning", &[error.map_or_else(|| warning(host, name, message), Ok)?])?;
        }
        Ok(())
    });
}

fn warning<'js>(host: HostRef<'js>, name: &str, message: &str) -> Result<Value<'js>> {
    let error = errors::plain(host, message)?;
    host.set(&error, "name", name)?;
    Ok(error.into_value())
}

fn emit_warning<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, mut error, options) = (call.host, call.arg(0), call.arg(1));
    let option = |index, key| if options.is_object() { host.get(&options, key) } else { Ok(call.arg(index)) };
    if !error.is_error() {
        let name = if option(1, "type")?.is_string() { host.text(&option(1, "type")?)? } else { "Warning".to_owned() };
        error = warning(host, &name, &errors::string(host, "warning", &error)?)?;
        for (key, value) in [("code", option(2, "code")?), ("detail", host.get(&options, "detail")?)] {
            if value.is_string() {
                host.set(&error.get()?, key, value)?;
            }
        }
    }
    warn_with(host, host.text(&error)?, Some(error));
    call.done()
}

fn exit_code(host: HostRef) -> Result<i32> {
    let Some(process) = host.node.process.object.get() else { return Ok(0) };
    Ok(host.get(process, "exitCode")?.get::<rquickjs::convert::Coerced<i32>>()?.0)
}

fn set_exit_code<'js>(host: HostRef<'js>, code: Value<'js>) -> Result<()> {
    host.set(&object(host)?.get()?, "exitCode", code)
}

fn emit_exit(host: HostRef) -> Result<()> {
    if !host.node.process.is_exiting.replace(true) {
        emit(host, "exit", &[host.value(exit_code(host)?)?])?;
    }
    Ok(())
}

/// Runs `work` as a job of its own, if `event` has listeners.
fn run_event<'js>(host: HostRef<'js>, event: &str, work: impl FnOnce() -> Result<()>) -> Unwind {
    if !has_listeners(host, event) {
        return Ok(());
    }
    let job = host.named_job_at(JobKind::Event, Queue::Script, Some(event), host.program.mention("on"));
    host.enqueue(job);
    drain::run_job(host, job, work)
}

pub(super) fn emit_before_exit(host: HostRef) -> Unwind {
    run_event(host, "beforeExit", || emit(host, "beforeExit", &[host.value(exit_code(host)?)?]).map(drop))
}

pub(super) fn exit_naturally(host: HostRef) -> Flow {
    let is_unsettled = host.node.process.module_body.get().is_some_and(|body| quickjs::promise_outcome(body).is_none());
    if is_unsettled {
        host.print(Level::Error, "Warning: Detected unsettled top-level await".to_owned());
        host.surely(host.value(UNSETTLED_AWAIT).and_then(|code| set_exit_code(host, code)))?;
    }
    super::completed(run_event(host, "exit", || emit_exit(host)))?;
    host.node.process.is_exiting.set(true);
    drain::run_microtasks(host)?;
    host.uncaught.set(!matches!(host.caught(exit_code(host))?, Ok(0)));
    Ok(())
}

pub(super) fn on_uncaught_exception<'js>(host: HostRef<'js>, error: Value<'js>) -> Flow {
    on_uncaught(host, error, "uncaughtException")
}

/// Node's `_fatalException`. It returns only if a listener keeps the process alive.
pub(super) fn on_uncaught<'js>(host: HostRef<'js>, error: Value<'js>, origin: &str) -> Flow {
    let listened = (|| {
        let mut args = vec![error.clone()];
        if host.version() >= 12 {
            args.push(host.value(origin)?);
            emit(host, "uncaughtExceptionMonitor", &args)?;
        }
        emit(host, "uncaughtException", &args)
    })();
    let error = match host.caught(listened)? {
        Ok(true) => {
            immediates::queue_after_throw(host);
            return Ok(());
        }
        Ok(false) => {
            // What an `exit` listener throws now is ignored.
            let _ =
                host.caught(host.value(1).and_then(|code| set_exit_code(host, code)).and_then(|()| emit_exit(host)))?;
            error
        }
        Err(from_listener) => from_listener,
    };
    host.print_uncaught("Uncaught", &error);
    host.uncaught.set(true);
    Err(host.stop(End::Crashed))
}
