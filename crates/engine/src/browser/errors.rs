//! Uncaught exceptions and unhandled rejections.

use super::event_loop::{self, Priority};
use crate::host::{Flow, HostRef};
use crate::language;
use crate::promises::Rejection;
use rquickjs::Value;
use tickline_trace::{JobKind, Level, Queue};

/// The standard's "report an exception".
pub(super) fn report<'js>(host: HostRef<'js>, error: Value<'js>) -> Flow {
    host.uncaught.set(true);
    host.print(Level::Error, format!("Uncaught {}", language::describe_uncaught(host, &error)));
    host.check()
}

/// The standard's "notify about rejected promises", which ends every checkpoint.
pub(super) fn notify_about_rejections(host: HostRef) {
    let rejections = host.take_fresh_rejections();
    let Some(first) = rejections.first() else { return };
    let job = host.job_at(JobKind::Rejection, Queue::Tasks, first.site);
    let report = move || {
        for rejection in rejections.iter().filter(|rejection| host.is_unhandled(rejection)) {
            host.uncaught.set(true);
            let reason = language::describe_uncaught(host, &rejection.reason);
            host.print(Level::Error, format!("Uncaught (in promise) {reason}"));
            host.mark_reported(rejection);
        }
        Ok(())
    };
    event_loop::post(host, Priority::Normal, job, Box::new(report));
}

pub fn on_handled_late<'js>(_host: HostRef<'js>, _rejection: Rejection<'js>) {}
