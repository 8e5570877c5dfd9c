//! `timers` and `timers/promises`.

use super::members::{self, Table};
use super::waiting::{self, Feed};
use super::{errors, immediates, timers};
use crate::host::{Call, HostRef};
use crate::promises;
use rquickjs::{Object, Result, Value};
use std::cell::Cell;
use std::rc::Rc;

const GLOBALS: [&str; 6] =
    ["setTimeout", "clearTimeout", "setImmediate", "clearImmediate", "setInterval", "clearInterval"];

const PROMISES: Table = &[("setTimeout", sleep), ("setImmediate", next_turn), ("setInterval", ticker)];

const SCHEDULER: Table = &[
    ("wait", |call| wait(call.host, Some(delay(call)?), call.host.undefined(), &call.arg(1))),
    ("yield", |call| wait(call.host, None, call.host.undefined(), &call.host.undefined())),
];

/// Keeps the globals before a snippet can replace them.
pub(super) fn remember<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    for name in GLOBALS {
        let function = globals.get(name)?;
        host.node.built.borrow_mut().insert(name, function);
    }
    Ok(())
}

pub(super) fn module(host: HostRef) -> Result<Value> {
    let module = host.object()?;
    for name in GLOBALS {
        let function = host.node.built.borrow().get(name).cloned();
        host.set(&module, name, function)?;
    }
    if host.version() >= 15 {
        host.lazy(&module, "promises", promises_module)?;
    }
    Ok(module.into_value())
}

pub(super) fn promises_module(host: HostRef) -> Result<Value> {
    members::once(host, "timer promises", |host| {
        let module = members::module(host, "timers/promises", PROMISES, "")?;
        host.set(&module, "scheduler", members::module(host, "scheduler", SCHEDULER, "")?)?;
        Ok(module.into_value())
    })
}

/// Gives `setTimeout` and `setImmediate` the forms that `util.promisify` returns for them.
pub(super) fn add_promise_forms<'js>(host: HostRef<'js>, key: &Value<'js>) -> Result<()> {
    let (callbacks, promises) = (module(host)?, promises_module(host)?);
    ["setTimeout", "setImmediate"]
        .iter()
        .try_for_each(|name| members::set_hidden(&host.get(&callbacks, name)?, key, &host.get(&promises, name)?))
}

fn delay(call: &Call) -> Result<f64> {
    let given = call.arg(0);
    if call.host.version() >= 24 && !given.is_undefined() && !given.is_number() {
        return Err(errors::wrong_type(call.host, "delay", "of type number", &given));
    }
    call.number(0)
}

fn sleep<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    match delay(call) {
        Ok(delay) => wait(call.host, Some(delay), call.arg(1), &call.arg(2)),
        Err(error) => call.host.settled(Err(call.host.thrown(error))),
    }
}

fn next_turn<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    wait(call.host, None, call.arg(0), &call.arg(1))
}

fn is_referenced<'js>(host: HostRef<'js>, options: &Value<'js>) -> Result<bool> {
    Ok(host.version() < 15 || members::flag(host, options, "ref")? != Some(false))
}

/// A promise of `value` after a timeout or, with no delay, an immediate.
fn wait<'js>(host: HostRef<'js>, delay: Option<f64>, value: Value<'js>, options: &Value<'js>) -> Result<Value<'js>> {
    let (deferred, handle) = (host.deferred()?, Rc::new(Cell::new(None)));
    let (rejecter, resolver, started) = (deferred.clone(), deferred.clone(), handle.clone());
    let has_signal = waiting::on_abort(host, options, move |error| {
        if let Some(index) = started.get() {
            if delay.is_some() { timers::clear(host, index) } else { immediates::clear(host, index) }
        }
        rejecter.reject(error)
    })?;
    if crate::quickjs::promise_outcome(&deferred.promise).is_some() {
        return Ok(deferred.promise);
    }
    let (resolve, is_referenced) = (move || resolver.resolve(value.clone()), is_referenced(host, options)?);
    let index = match delay {
        Some(delay) => timers::set(host, delay, false, Rc::new(resolve)),
        None => immediates::set(host, Box::new(resolve)),
    };
    handle.set(Some(index));
    match delay {
        Some(_) => host.node.timers.borrow_mut().set_referenced(index, is_referenced),
        None => host.node.immediates.borrow_mut().set_referenced(index, is_referenced),
    }
    if !has_signal {
        return Ok(deferred.promise);
    }
    // Node takes its abort listener off in a `finally` on a wrapper of the promise.
    const STEPS_OF_CLEAN_UP: usize = 5;
    let outer = host.deferred()?;
    let promise = outer.promise.clone();
    promises::after_steps(host, deferred.promise, STEPS_OF_CLEAN_UP, move |outcome| outer.settle(outcome))?;
    Ok(promise)
}

/// An async generator in Node, so its timer starts at the first `next`.
fn ticker<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, delay, value, options) = (call.host, delay(call)?, call.arg(1), call.arg(2));
    let has_started = Cell::new(false);
    Feed::new(host, 2).iterator(move |feed| {
        if has_started.replace(true) {
            return Ok(());
        }
        let (giver, aborter, value) = (feed.clone(), feed.clone(), value.clone());
        let index = timers::set(host, delay, true, Rc::new(move || giver.give(Ok(value.clone()))));
        let is_referenced = is_referenced(host, &options)?;
        host.node.timers.borrow_mut().set_referenced(index, is_referenced);
        feed.stop.replace(Some(Box::new(move || {
            timers::clear(host, index);
            Ok(())
        })));
        waiting::on_abort(host, &options, move |error| aborter.give(Err(error))).map(drop)
    })
}
