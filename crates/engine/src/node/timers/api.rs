//! `setTimeout`, `setInterval` and the `Timeout` object.

use super::{Callback, Entry, ListKey, Timer, cache, has_one_handle, insert};
use crate::host::{Call, HostRef, Instant, Tag};
use crate::node::{members, process};
use rquickjs::convert::Coerced;
use rquickjs::{Object, Result, Symbol, Value};
use std::rc::Rc;
use tickline_trace::{DelayRule, limits};

const LONGEST_DELAY: f64 = i32::MAX as f64;
const FIRST_ID: usize = 2;

/// Each call reads the clock anew.
fn clock_at_call(host: HostRef) -> Instant {
    cache(host, host.timer_call(limits::STALL_MS))
}

/// Sets a timer, and returns the means to [`clear`] it.
pub(in crate::node) fn set<'js>(host: HostRef<'js>, asked_ms: f64, repeats: bool, callback: Callback<'js>) -> usize {
    if asked_ms > LONGEST_DELAY && host.version() >= 10 {
        process::warn(host, "TimeoutOverflowWarning: the delay does not fit into 32 bits, so it is 1 ms.".to_owned());
    }
    let is_valid = (1.0..=LONGEST_DELAY).contains(&asked_ms);
    let delay = match is_valid {
        false => 1.0,
        true if has_one_handle(host) => asked_ms.trunc(),
        true => asked_ms,
    };
    let timer = Timer {
        callback: Some(callback),
        delay,
        adjusted: (!is_valid).then_some(DelayRule::AtLeastOne),
        repeats: repeats.then_some(0),
        is_referenced: true,
        is_alone: false,
        has_id: false,
        entry: None,
        last_job: None,
    };
    let index = host.node.timers.borrow().all.len();
    host.node.timers.borrow_mut().all.push(timer);
    insert(host, index, clock_at_call(host));
    index
}

pub(in crate::node) fn clear(host: HostRef, index: usize) {
    let mut timers = host.node.timers.borrow_mut();
    timers.all[index].callback = None;
    let Some(entry) = timers.leave(index) else { return };
    timers.discard_if_empty(entry.list);
    drop(timers);
    host.cancel(entry.job);
}

pub(in crate::node) fn unref(host: HostRef, index: usize) {
    let timers = &host.node.timers;
    timers.borrow_mut().set_referenced(index, false);
    if has_one_handle(host) || std::mem::replace(&mut timers.borrow_mut().all[index].is_alone, true) {
        return;
    }
    let now = clock_at_call(host);
    let timers = &mut *timers.borrow_mut();
    if let Some(entry) = timers.leave(index) {
        let list = ListKey::Alone(index);
        timers.discard_if_empty(entry.list);
        timers.arm(list, entry.due.floor().max(now));
        timers.enter(index, Entry { list, due: entry.due.floor(), ..entry });
    }
}

fn refresh(host: HostRef, index: usize) {
    let mut timers = host.node.timers.borrow_mut();
    if timers.all[index].callback.is_none() {
        return;
    }
    // Node 11 forgets that a timer that has fired was referenced.
    if host.version() == 11 && timers.all[index].entry.is_none() && host.running() != timers.all[index].last_job {
        timers.set_referenced(index, false);
    }
    drop(timers);
    insert(host, index, clock_at_call(host));
}

/// The fields of a printed `Timeout` that do not belong to Node's internals.
pub fn describe_timer(host: HostRef, index: usize) -> Result<String> {
    let timers = host.node.timers.borrow();
    let Timer { delay, repeats, callback, .. } = &timers.all[index];
    let delay = host.text(&host.value(*delay)?)?;
    let repeat = if repeats.is_some() { &delay } else { "null" };
    Ok(format!("_idleTimeout: {delay}, _repeat: {repeat}, _destroyed: {}", callback.is_none()))
}

/// A `Timeout`, or since Node 12 the number that it turns into.
fn timer_named<'js>(host: HostRef<'js>, value: &Value<'js>) -> Option<usize> {
    host.tagged(value, Tag::Timer).or_else(|| {
        let is_id = host.version() >= 12 && (value.is_number() || value.is_string());
        let id = is_id.then(|| value.get::<Coerced<f64>>().ok())??.0;
        let index = (id as usize).checked_sub(FIRST_ID)?;
        host.node.timers.borrow().all.get(index)?.has_id.then_some(index)
    })
}

pub(in crate::node) fn install<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    for (setter, clearer, repeats) in [("setTimeout", "clearTimeout", false), ("setInterval", "clearInterval", true)] {
        host.method(globals, setter, move |call| {
            let (callback, delay) = (call.callback(0)?, call.number(1)?);
            let handle = members::instance(&members::once(host, "Timeout", class)?)?;
            let callback = host.keep_call(callback, handle.clone().into_value(), call.rest(2))?;
            let index = set(host, delay, repeats, Rc::new(callback));
            host.tag(&handle, Tag::Timer, index)?;
            Ok(handle.into_value())
        })?;
        host.method(globals, clearer, move |call| {
            // Node 8's `clearInterval` ignores a timeout.
            let applies = |&index: &usize| {
                !repeats || host.version() >= 10 || host.node.timers.borrow().all[index].repeats.is_some()
            };
            if let Some(index) = timer_named(host, &call.arg(0)).filter(applies) {
                clear(host, index);
            }
            call.done()
        })?;
    }
    Ok(())
}

fn class<'js>(host: HostRef<'js>) -> Result<Value<'js>> {
    let (class, prototype) = (host.function("Timeout", Call::done)?, host.object()?);
    host.make_class(&class, &prototype)?;
    let index_of = move |call: &Call<'js>| host.tagged(&call.this, Tag::Timer).ok_or(rquickjs::Error::Unknown);
    type Act = fn(HostRef, usize);
    let methods: [(&str, u8, Act); 4] = [
        ("ref", 0, |host, index| host.node.timers.borrow_mut().set_referenced(index, true)),
        ("unref", 0, unref),
        ("close", 0, clear),
        ("refresh", 10, refresh),
    ];
    for (name, _, act) in methods.into_iter().filter(|(_, since, _)| host.version() >= *since) {
        host.method(&prototype, name, move |call| {
            act(host, index_of(call)?);
            Ok(call.this.clone())
        })?;
    }
    if host.version() >= 11 {
        host.method(&prototype, "hasRef", move |call| {
            host.value(host.node.timers.borrow().all[index_of(call)?].is_referenced)
        })?;
    }
    if host.version() >= 12 {
        let to_id = host.function("[Symbol.toPrimitive]", move |call| {
            let index = index_of(call)?;
            host.node.timers.borrow_mut().all[index].has_id = true;
            host.value(index + FIRST_ID)
        })?;
        members::set_hidden(&prototype, &Symbol::to_primitive(host.ctx.clone()), &to_id)?;
    }
    Ok(class)
}
