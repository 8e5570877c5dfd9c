//! `scheduler.postTask` and `scheduler.yield`.

use super::event_loop::{self, Priority};
use super::timers::{self, Delayed};
use crate::host::{HostRef, Work};
use crate::web::{self, Interface, Member, schedule};
use rquickjs::convert::Coerced;
use rquickjs::{Result, Value};
use tickline_trace::{JobKind, Queue};

pub(super) static SCHEDULER: Interface =
    Interface { name: "Scheduler", parent: None, members: "postTask() yield()", serve };

/// Each priority, and that of a task that has yielded at it.
const PRIORITIES: [(&str, Priority, Priority); 3] = [
    ("user-visible", Priority::Normal, Priority::Resumed),
    ("user-blocking", Priority::Blocking, Priority::BlockingResumed),
    ("background", Priority::Background, Priority::BackgroundResumed),
];

/// Returns the means to cancel it.
fn post<'js>(
    host: HostRef<'js>,
    name: &'static str,
    priority: Priority,
    delay: i32,
    work: Work<'js>,
) -> Box<dyn FnOnce() + 'js> {
    if delay > 0 {
        let (kind, delay_ms, callback) = (JobKind::Scheduler, delay.into(), schedule::once(work));
        let timer = timers::set(host, Delayed { kind, name: Some(name), delay_ms, priority, callback });
        return Box::new(move || timers::clear(host, timer));
    }
    let job = host.named_job(JobKind::Scheduler, Queue::Tasks, name);
    let key = event_loop::post(host, priority, job, work);
    Box::new(move || {
        let removed = host.browser.tasks.borrow_mut().remove(key);
        if removed.is_some() {
            host.cancel(job);
        }
    })
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, options, is_yield) = (member.host, member.arg(1), member.name == "yield");
    let (callback, asked, signal) = (member.arg(0), host.get(&options, "priority")?, host.get(&options, "signal")?);
    let level = match asked.is_undefined() {
        true if is_yield => Some(host.browser.scheduler_level.get()),
        true => Some(0),
        false => host.text(&asked).map(|asked| PRIORITIES.iter().position(|(name, ..)| *name == asked))?,
    };
    let Some(level) = level.filter(|_| is_yield || callback.is_function()) else {
        return host.settled(Err(host.thrown(host.type_error("The callback or the priority is not valid."))));
    };
    if let Some(reason) = web::abort_reason(host, &signal) {
        return host.settled(Err(reason));
    }
    let (deferred, delay) = (host.deferred()?, host.get(&options, "delay")?.get::<Coerced<i32>>()?.0);
    let (promise, aborted) = (deferred.promise.clone(), deferred.clone());
    let work = move || {
        host.browser.scheduler_level.set(level);
        let result = if is_yield { Ok(host.undefined()) } else { host.call(&callback, &[]) };
        deferred.settle(host.unless_halted(host.caught(result))?)
    };
    let (_, fresh, resumed) = PRIORITIES[level];
    let cancel = post(host, member.name, if is_yield { resumed } else { fresh }, delay, Box::new(work));
    let watched = signal.clone();
    let stop = move || {
        cancel();
        web::abort_reason(host, &watched).map_or(Ok(()), |reason| aborted.reject(reason))
    };
    web::on_abort(host, &signal, Box::new(stop)).and(Ok(promise))
}
