//! `AbortController` and `AbortSignal`.

use super::target::{self, EVENT_TARGET, Send};
use super::{EVENT, Interface, Member, Slots, schedule, trusted_event};
use crate::host::{HostRef, Work};
use rquickjs::{Result, Value};
use std::mem::take;
use tickline_trace::{JobKind, Runtime};

pub(super) static CONTROLLER: Interface =
    Interface { name: "AbortController", parent: None, members: "new signal=null abort()", serve: serve_controller };

pub(super) static SIGNAL: Interface = Interface {
    name: "AbortSignal",
    parent: Some(&EVENT_TARGET),
    members: "aborted=false reason throwIfAborted() @abort ::abort() ::timeout() ::any()",
    serve: serve_signal,
};

/// `None` unless `signal` is one that has aborted.
pub fn abort_reason<'js>(host: HostRef<'js>, signal: &Value<'js>) -> Option<Value<'js>> {
    Slots::of(host, signal).filter(|signal| signal.is("aborted")).map(|signal| signal.get("reason"))
}

/// Runs `step` ahead of the signal's listeners. Anything but a signal never aborts.
pub fn on_abort<'js>(host: HostRef<'js>, signal: &Value<'js>, step: Work<'js>) -> Result<()> {
    Slots::of(host, signal).map_or(Ok(()), |signal| target::with(&signal, |signal| signal.abort_steps.push(step)))
}

fn given_or_default<'js>(host: HostRef<'js>, reason: Value<'js>) -> Result<Value<'js>> {
    let message = match host.runtime {
        _ if !reason.is_undefined() => return Ok(reason),
        Runtime::Chromium => "signal is aborted without reason",
        Runtime::Firefox => "The operation was aborted. ",
        _ => "This operation was aborted",
    };
    host.dom_exception("AbortError", message)
}

fn abort<'js>(signal: &Slots<'js>, reason: &Value<'js>, send: Send) -> Result<()> {
    let (mut waiting, mut aborted) = (std::collections::VecDeque::from([signal.clone()]), Vec::new());
    while let Some(signal) = waiting.pop_front() {
        if !signal.is("aborted") {
            signal.set("aborted", true)?;
            signal.put("reason", reason)?;
            waiting.extend(target::with(&signal, |signal| take(&mut signal.followers))?);
            aborted.push(signal);
        }
    }
    for signal in aborted {
        target::with(&signal, |signal| take(&mut signal.abort_steps))?.into_iter().try_for_each(|step| step())?;
        send(&signal, &trusted_event(signal.host, &EVENT, "abort", &[])?)?;
    }
    Ok(())
}

fn serve_controller<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    match member.own.slots("signal") {
        Some(signal) => abort(&signal, &given_or_default(member.host, member.arg(0))?, target::dispatch)?,
        None => member.own.put("signal", &SIGNAL.instance(member.host)?.owner)?,
    }
    member.done()
}

fn serve_signal<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let host = member.host;
    match member.name {
        "throwIfAborted" if member.own.is("aborted") => return Err(host.ctx.throw(member.own.get("reason"))),
        "throwIfAborted" | "reason" => return Ok(member.own.get("reason")),
        _ => {}
    }
    let signal = SIGNAL.instance(host)?;
    match member.name {
        "abort" => abort(&signal, &given_or_default(host, member.arg(0))?, target::dispatch)?,
        "timeout" => {
            let delay = member.number(0)?;
            if !(0.0..f64::INFINITY).contains(&delay) {
                return Err(host.type_error("The delay is out of range."));
            }
            let message = match host.runtime {
                Runtime::Chromium => "signal timed out",
                Runtime::Firefox => "The operation timed out.",
                _ => "The operation was aborted due to timeout",
            };
            let timed = signal.clone();
            let expire = move || abort(&timed, &host.dom_exception("TimeoutError", message)?, target::fire);
            schedule::after(host, JobKind::Event, "abort", delay.trunc(), Box::new(expire));
        }
        _ => {
            for source in host.items(&member.arg(0))?.iter().filter_map(|source| Slots::of(host, source)) {
                match abort_reason(host, &source.owner) {
                    Some(reason) => abort(&signal, &reason, target::dispatch)?,
                    None => {
                        host.hold(size_of::<Slots>())?;
                        target::with(&source, |source| source.followers.push(signal.clone()))?;
                    }
                }
            }
        }
    }
    Ok(signal.owner)
}
