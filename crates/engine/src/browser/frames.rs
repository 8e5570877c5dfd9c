//! Rendering and idle periods: `requestAnimationFrame` and `requestIdleCallback`.

use super::{event_loop, timers};
use crate::host::{Call, Flow, HostRef, Instant};
use crate::quickjs;
use rquickjs::convert::Coerced;
use rquickjs::{Object, Result, Value};
use std::collections::BTreeMap;
use tickline_trace::{JobId, JobKind, Phase, Queue, Race};

const FRAME_MS: f64 = 1000.0 / 60.0;
/// The longest idle period that the standard allows.
const IDLE_MS: f64 = 50.0;

#[derive(Default)]
pub(super) struct Frames<'js> {
    animation: Callbacks<'js>,
    idle: Callbacks<'js>,
    /// The timers of the idle callbacks that have a timeout.
    idle_timeouts: BTreeMap<i32, usize>,
    /// When the next frame comes, if anything has asked for one.
    next: Option<Instant>,
    last: Option<Instant>,
    /// Idle callbacks wait for the page's first frame.
    has_rendered: bool,
}

#[derive(Default)]
struct Callbacks<'js> {
    by_id: BTreeMap<i32, (JobId, Value<'js>)>,
    last_id: i32,
}

/// Asks for the rendering steps to run.
pub(super) fn request_frame(host: HostRef) {
    let (next, last) = (host.browser.frames.borrow().next, host.browser.frames.borrow().last);
    if next.is_none() {
        // Frames keep to a grid. Once it has been let go, the snippet cannot know where that lies.
        let on_grid = last.map(|last| last + FRAME_MS).filter(|next| next.ms >= host.now().ms);
        host.browser.frames.borrow_mut().next = Some(on_grid.unwrap_or_else(|| host.first_frame()));
    }
}

/// Chromium renders straight after a user's input, ahead of the tasks that its listeners have queued.
pub(super) fn hurry(host: HostRef) {
    let next = &mut host.browser.frames.borrow_mut().next;
    *next = next.and(Some(host.now()));
}

pub(super) fn next_wake(host: HostRef) -> Option<Instant> {
    host.browser.frames.borrow().next
}

/// A frame that is due goes ahead of the tasks.
pub(super) fn is_due(host: HostRef, now: Instant, has_task: bool) -> bool {
    next_wake(host).is_some_and(|frame| host.is_by(frame, now, has_task))
}

/// The standard's "update the rendering", which is one task.
pub(super) fn render(host: HostRef) -> Flow {
    let frames = &host.browser.frames;
    host.set_phase(Phase::Render);
    timers::reset_nesting(host);
    let (now, last_id) = (host.now(), frames.borrow().animation.last_id);
    {
        let mut frames = frames.borrow_mut();
        let due = frames.next.take().unwrap_or(now);
        frames.last = Some(due + ((now.ms - due.ms) / FRAME_MS).floor() * FRAME_MS);
        frames.has_rendered = true;
    }
    loop {
        let next = frames
            .borrow_mut()
            .animation
            .by_id
            .first_entry()
            .filter(|entry| *entry.key() <= last_id)
            .map(|entry| entry.remove());
        let Some((job, callback)) = next else { return super::dom::resize::deliver(host) };
        event_loop::run_callback(host, job, || {
            host.note_noise();
            call_on_window(host, &callback, host.value((now.ms * 10.0).round() / 10.0)?)
        })?;
    }
}

/// Call this only when no task is ready.
pub(super) fn is_idle_time(host: HostRef) -> bool {
    let frames = host.browser.frames.borrow();
    let Some(&(job, _)) = frames.idle.by_id.values().next() else { return false };
    let is_on_grid = frames.last.zip(frames.next).is_some_and(|(last, next)| next.ms - last.ms < FRAME_MS + 0.001);
    frames.next.is_none() || is_on_grid || host.departs(Race::IdleBeforeFrame, Some(job), true)
}

pub(super) fn run_idle_callback(host: HostRef) -> Flow {
    let Some((id, (job, callback))) = host.browser.frames.borrow_mut().idle.by_id.pop_first() else { return Ok(()) };
    clear_idle_timeout(host, id);
    host.set_phase(Phase::Idle);
    timers::reset_nesting(host);
    let ends = [next_wake(host), timers::next_wake(host)].into_iter().flatten().map(|wake| wake.ms);
    let ends_ms = ends.fold(host.now().ms + IDLE_MS, f64::min);
    event_loop::run_callback(host, job, || call_with_deadline(host, &callback, ends_ms, false))
}

fn call_with_deadline<'js>(host: HostRef<'js>, callback: &Value<'js>, ends_ms: f64, is_late: bool) -> Result<()> {
    let deadline = host.object()?;
    host.set(&deadline, "didTimeout", is_late)?;
    host.method(&deadline, "timeRemaining", move |_| {
        host.value(((ends_ms - crate::language::read_clock(host)).max(0.0) * 10.0).floor() / 10.0)
    })?;
    call_on_window(host, callback, deadline.into_value())
}

/// If no idle period has come by then, a task runs the callback.
fn set_idle_timeout(host: HostRef, id: i32, delay_ms: f64) {
    let callback = std::rc::Rc::new(move || {
        let Some((job, callback)) = host.browser.frames.borrow_mut().idle.by_id.remove(&id) else { return Ok(()) };
        host.cancel(job);
        call_with_deadline(host, &callback, 0.0, true)
    });
    let priority = event_loop::Priority::Normal;
    let timer = timers::set(host, timers::Delayed { kind: JobKind::Idle, name: None, delay_ms, priority, callback });
    host.browser.frames.borrow_mut().idle_timeouts.insert(id, timer);
}

fn clear_idle_timeout(host: HostRef, id: i32) {
    let timer = host.browser.frames.borrow_mut().idle_timeouts.remove(&id);
    timer.into_iter().for_each(|timer| timers::clear(host, timer));
}

fn call_on_window<'js>(host: HostRef<'js>, callback: &Value<'js>, argument: Value<'js>) -> Result<()> {
    quickjs::call(callback, host.ctx.globals().as_value(), &[argument]).map(drop)
}

pub(super) fn install<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    type Select<'js> = for<'a> fn(&'a mut Frames<'js>) -> &'a mut Callbacks<'js>;
    let kinds: [(&str, JobKind, Queue, Select<'js>); 2] = [
        ("AnimationFrame", JobKind::Frame, Queue::Frames, |frames| &mut frames.animation),
        ("IdleCallback", JobKind::Idle, Queue::Idle, |frames| &mut frames.idle),
    ];
    let frames = &host.browser.frames;
    for (name, kind, queue, select) in kinds {
        host.method(globals, &format!("request{name}"), move |call: &Call<'js>| {
            let timeout = host.get(&call.arg(1), "timeout")?.get::<Coerced<i32>>()?.0;
            let (callback, job) = (call.callback(0)?, host.job(kind, queue));
            host.enqueue(job);
            if kind == JobKind::Frame || !frames.borrow().has_rendered {
                request_frame(host);
            }
            let mut frames = frames.borrow_mut();
            let callbacks = select(&mut frames);
            callbacks.last_id += 1;
            callbacks.by_id.insert(callbacks.last_id, (job, callback));
            let id = callbacks.last_id;
            drop(frames);
            if kind == JobKind::Idle && timeout > 0 {
                set_idle_timeout(host, id, timeout.into());
            }
            host.value(id)
        })?;
        host.method(globals, &format!("cancel{name}"), move |call| {
            let id = call.arg(0).get::<Coerced<i32>>()?.0;
            let cancelled = select(&mut frames.borrow_mut()).by_id.remove(&id);
            if let Some((job, _)) = cancelled {
                host.cancel(job);
            }
            if kind == JobKind::Idle {
                clear_idle_timeout(host, id);
            }
            call.done()
        })?;
    }
    Ok(())
}
