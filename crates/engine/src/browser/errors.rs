//! Uncaught exceptions and unhandled rejections, and the events that tell of them.

use super::queue_task;
use crate::host::{Flow, HostRef};
use crate::language;
use crate::promises::Rejection;
use crate::web::{self, ERROR_EVENT, REJECTION_EVENT, Slots, schedule, target};
use rquickjs::{Result, Value};
use tickline_trace::{JobKind, Runtime};

/// The standard's "report an exception". The code that threw counts as still running, so no microtask comes between
/// the listeners.
pub fn report<'js>(host: HostRef<'js>, error: Value<'js>) -> Flow {
    host.uncaught.set(true);
    if host.caught(tell_of_error(host, &error))?.unwrap_or(true) {
        host.print_uncaught("Uncaught", &error);
    }
    host.check()
}

/// Says whether the console shows it too.
fn tell_of_error<'js>(host: HostRef<'js>, error: &Value<'js>) -> Result<bool> {
    let window = Slots::global(host)?;
    if window.is("isReporting") || !target::listens(&window, "error") {
        return Ok(true);
    }
    let prefix = match host.runtime {
        Runtime::Firefox if error.is_error() => "",
        Runtime::Firefox => "uncaught exception: ",
        _ => "Uncaught ",
    };
    let text = host.text(error).map_err(|failure| host.thrown(failure));
    let text = text.unwrap_or_else(|_| language::describe_uncaught(host, error));
    let event = web::trusted_event(host, &ERROR_EVENT, "error", &["cancelable"])?;
    event.set("message", [prefix, &text].concat())?;
    event.set("filename", "main.js")?;
    event.set("lineno", host.site_of_error(error).map_or(0, |site| site.line))?;
    event.set("colno", 0)?;
    event.put("error", error)?;
    window.set("isReporting", true)?;
    let is_shown = target::dispatch(&window, &event);
    window.set("isReporting", false).and(is_shown)
}

/// Says whether no listener has cancelled it.
fn tell_of_rejection<'js>(host: HostRef<'js>, kind: &str, rejection: &Rejection<'js>) -> Result<bool> {
    let event = web::trusted_event(host, &REJECTION_EVENT, kind, &["cancelable"])?;
    event.put("promise", &rejection.promise)?;
    event.put("reason", &rejection.reason)?;
    target::fire(&Slots::global(host)?, &event)
}

/// The standard's "notify about rejected promises", which ends every checkpoint.
pub(super) fn notify_about_rejections(host: HostRef) {
    let rejections = host.take_fresh_rejections();
    let Some(site) = rejections.first().map(|first| first.site) else { return };
    let report = move || {
        for rejection in rejections.iter().filter(|rejection| host.is_unhandled(rejection)) {
            host.uncaught.set(true);
            if tell_of_rejection(host, "unhandledrejection", rejection)? {
                schedule::resume(host, JobKind::Rejection, None, rejection.site);
                host.print_uncaught("Uncaught (in promise)", &rejection.reason);
            }
            host.mark_reported(rejection);
        }
        Ok(())
    };
    queue_task(host, JobKind::Rejection, None, site, Box::new(report));
}

pub fn on_handled_late<'js>(host: HostRef<'js>, rejection: Rejection<'js>) {
    const KIND: &str = "rejectionhandled";
    if Slots::global(host).is_ok_and(|window| target::listens(&window, KIND)) {
        let site = rejection.site;
        let tell = move || tell_of_rejection(host, KIND, &rejection).map(drop);
        queue_task(host, JobKind::Event, Some(KIND), site, Box::new(tell));
    }
}
