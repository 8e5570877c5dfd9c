//! Unhandled rejections: a warning up to Node 14, an uncaught exception since.

use super::drain::{self, Tick};
use super::{Unwind, process};
use crate::host::HostRef;
use crate::language;
use crate::promises::Rejection;
use rquickjs::{Result, Value};
use tickline_trace::{JobKind, Queue, RejectionPolicy};

pub fn on_unhandled_rejection(host: HostRef) {
    if host.version() < 10 {
        host.node.ticks.borrow_mut().push(Tick::Microtasks);
    }
}

pub fn on_handled_late<'js>(host: HostRef<'js>, rejection: Rejection<'js>) {
    if host.version() < 10 {
        drain::next_tick(host, Some("rejectionHandled"), Box::new(move || report_handled(host, rejection)));
    } else {
        host.node.handled_late.borrow_mut().push(rejection);
    }
}

/// Node's `processPromiseRejections`. Says whether the drain must go round again.
pub(super) fn report(host: HostRef) -> Unwind<bool> {
    let mut go_round = false;
    for rejection in host.node.handled_late.take() {
        let job = host.named_job_at(JobKind::Event, Queue::Script, Some("rejectionHandled"), rejection.site);
        host.enqueue(job);
        drain::run_job(host, job, || report_handled(host, rejection))?;
        go_round = true;
    }
    for rejection in host.take_fresh_rejections() {
        // Since Node 22 the batch is fixed before the first listener runs.
        if !host.is_unhandled(&rejection) && host.version() < 22 {
            continue;
        }
        go_round |= host.version() >= 10 || process::has_listeners(host, "unhandledRejection");
        host.mark_reported(&rejection);
        let job = host.job_at(JobKind::Rejection, Queue::Script, rejection.site);
        host.enqueue(job);
        drain::run_job(host, job, || report_unhandled(host, rejection))?;
    }
    Ok(go_round)
}

fn report_handled<'js>(host: HostRef<'js>, rejection: Rejection<'js>) -> Result<()> {
    if !process::emit(host, "rejectionHandled", &[rejection.promise])? {
        process::warn(host, "PromiseRejectionHandledWarning: Promise rejection was handled asynchronously".to_owned());
    }
    Ok(())
}

fn report_unhandled<'js>(host: HostRef<'js>, Rejection { promise, reason, .. }: Rejection<'js>) -> Result<()> {
    if process::emit(host, "unhandledRejection", &[reason.clone(), promise])? {
        return Ok(());
    }
    if host.runtime.rejection_policy() == RejectionPolicy::Warn {
        let reason = language::describe_uncaught(host, &reason);
        process::warn(host, format!("UnhandledPromiseRejectionWarning: {reason}"));
        return Ok(());
    }
    // The caller finds out for itself that the run has stopped.
    let _ = process::on_uncaught(host, as_error(host, reason)?, "unhandledRejection");
    Ok(())
}

fn as_error<'js>(host: HostRef<'js>, reason: Value<'js>) -> Result<Value<'js>> {
    if !host.get(&reason, "stack")?.is_undefined() {
        return Ok(reason);
    }
    let message = format!(
        "This error originated either by throwing inside of an async function without a catch block, or by rejecting \
         a promise which was not handled with .catch(). The promise rejected with the reason \"{}\".",
        language::describe_uncaught(host, &reason)
    );
    let error = super::errors::plain(host, &message)?;
    host.define(&error, "name", &host.value("UnhandledPromiseRejection")?, false)?;
    host.set(&error, "code", "ERR_UNHANDLED_REJECTION")?;
    Ok(error.into_value())
}
