//! Hands an async generator its requests one at a time.
//!
//! QuickJS answers only one of the requests that are queued when a generator finishes
//! (await/requests-after-the-end). A generator answers a request as the last act of a job, so passing the next one
//! on at the end of that job keeps the standard's order.

use super::{Deferred, iterators, old_v8};
use crate::host::{Host, HostRef};
use crate::quickjs::{self, Address};
use rquickjs::{Object, Result, Value};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use tickline_trace::AwaitSteps;

#[derive(Default)]
pub(super) struct Requests<'js> {
    generators: FxHashMap<Address, Generator<'js>>,
    /// Those with requests that the host answers.
    backlogged: Vec<Address>,
    /// The class ids of generators and of async generators.
    classes: [u32; 2],
    pub has_delegated: bool,
    /// QuickJS's own `return`.
    finish: Option<Value<'js>>,
}

struct Generator<'js> {
    object: Value<'js>,
    /// QuickJS's promise for the request under way; `None` while the call that makes it runs.
    answer: Option<Value<'js>>,
    /// The promise that the snippet got for that request, if it had to wait.
    promised: Option<Promised<'js>>,
    waiting: VecDeque<Request<'js>>,
}

struct Request<'js> {
    method: Value<'js>,
    argument: Value<'js>,
    promised: Promised<'js>,
}

#[derive(Clone)]
struct Promised<'js> {
    deferred: Deferred<'js>,
    /// It is for the final value alone, not for a result.
    gives_value: bool,
}

pub(super) fn install<'js>(host: HostRef<'js>) -> Result<()> {
    let sample: Object = quickjs::evaluate(&host.ctx, "(async function* () {})()", c"")?.get()?;
    let class = quickjs::class_id(&sample);
    let sync_class = quickjs::class_id(&quickjs::evaluate(&host.ctx, "(function* () {})()", c"")?);
    let prototype = sample.get_prototype().and_then(|own| own.get_prototype()).ok_or(rquickjs::Error::Unknown)?;
    let requests = Requests { classes: [sync_class, class], finish: prototype.get("return")?, ..Requests::default() };
    host.promises.generators.replace(requests);
    for name in ["next", "return", "throw"] {
        let original: Value = prototype.get(name)?;
        let native = host.native(move |call| {
            if quickjs::class_id(&call.this) == class {
                request(host, &call.this, &original, call.arg(0), false)
            } else {
                quickjs::call(&original, &call.this, &call.args)
            }
        });
        host.define(&prototype, name, &quickjs::function(&host.ctx, native, name, 1, None)?, false)?;
    }
    Ok(())
}

/// What QuickJS should await for `return(argument)`.
fn return_operand<'js>(host: HostRef<'js>, argument: Value<'js>) -> Result<Value<'js>> {
    // QuickJS would throw the reason at a `yield*`, where V8 goes on with the inner generator.
    if host.promises.generators.borrow().has_delegated && is_rejected(&argument) {
        return Err(host.unsupported("yield* … return(Promise.reject())"));
    }
    if host.runtime.await_steps() == AwaitSteps::Direct { Ok(argument) } else { old_v8::disguise(host, argument) }
}

pub(super) fn is_rejected(promise: &Value) -> bool {
    matches!(quickjs::promise_outcome(promise), Some(Err(_)))
}

pub(super) fn is_generator<'js>(host: HostRef<'js>, value: &Value<'js>) -> bool {
    value.is_object() && host.promises.generators.borrow().classes.contains(&quickjs::class_id(value))
}

/// Like `generator.return(argument)`, but the promise is for the value in the result.
pub(super) fn final_value<'js>(host: HostRef<'js>, generator: &Value<'js>, argument: Value<'js>) -> Result<Value<'js>> {
    let finish = host.promises.generators.borrow().finish.clone().ok_or(rquickjs::Error::Unknown)?;
    request(host, generator, &finish, argument, true)
}

fn request<'js>(
    host: HostRef<'js>,
    object: &Value<'js>,
    method: &Value<'js>,
    argument: Value<'js>,
    gives_value: bool,
) -> Result<Value<'js>> {
    let (requests, address) = (&host.promises.generators, quickjs::address(object));
    let is_busy = requests.borrow().generators.get(&address).is_some_and(|generator| {
        let is_answered = generator.answer.as_ref().and_then(quickjs::promise_outcome).is_some();
        !is_answered || generator.promised.is_some() || !generator.waiting.is_empty()
    });
    if !is_busy {
        let idle = Generator { object: object.clone(), answer: None, promised: None, waiting: VecDeque::new() };
        requests.borrow_mut().generators.insert(address, idle);
    }
    if !is_busy && !gives_value {
        let answer = forward(host, address, method, argument)?;
        answer_waiting(host, address)?;
        return Ok(answer);
    }
    let promised = Promised { deferred: host.deferred()?, gives_value };
    let promise = promised.deferred.promise.clone();
    let mut borrowed = requests.borrow_mut();
    if !borrowed.backlogged.contains(&address) {
        borrowed.backlogged.push(address);
    }
    let Some(generator) = borrowed.generators.get_mut(&address) else { return Ok(promise) };
    if is_busy {
        generator.waiting.push_back(Request { method: method.clone(), argument, promised });
    } else {
        generator.promised = Some(promised);
        drop(borrowed);
        quickjs::mark_handled(&forward(host, address, method, argument)?);
    }
    Ok(promise)
}

fn forward<'js>(host: HostRef<'js>, address: Address, method: &Value<'js>, argument: Value<'js>) -> Result<Value<'js>> {
    let requests = &host.promises.generators;
    let object = requests.borrow().generators[&address].object.clone();
    let is_return = requests.borrow().finish.as_ref() == Some(method);
    let argument = if is_return { return_operand(host, argument)? } else { argument };
    let answer = quickjs::call(method, &object, &[argument]);
    let answer = answer.or_else(|error| host.settled(Err(host.thrown(error))))?;
    requests.borrow_mut().generators.entry(address).and_modify(|generator| generator.answer = Some(answer.clone()));
    Ok(answer)
}

fn answer_waiting(host: HostRef, address: Address) -> Result<()> {
    let requests = &host.promises.generators;
    loop {
        let mut borrowed = requests.borrow_mut();
        let Some(generator) = borrowed.generators.get_mut(&address) else { return Ok(()) };
        let Some(outcome) = generator.answer.as_ref().and_then(quickjs::promise_outcome) else { return Ok(()) };
        let (promised, next) = (generator.promised.take(), generator.waiting.pop_front());
        generator.answer = None;
        generator.promised = next.as_ref().map(|request| request.promised.clone());
        if next.is_none() {
            borrowed.generators.remove(&address);
            borrowed.backlogged.retain(|&other| other != address);
        }
        drop(borrowed);
        match (promised, outcome) {
            (Some(Promised { deferred, gives_value: true }), Ok(result)) => {
                deferred.resolve(iterators::value_if_final(host, &result)?)?;
            }
            (Some(promised), outcome) => promised.deferred.settle(outcome)?,
            (None, _) => {}
        }
        let Some(next) = next else { return Ok(()) };
        quickjs::mark_handled(&forward(host, address, &next.method, next.argument)?);
    }
}

impl<'js> Host<'js> {
    pub(super) fn forward_generator_requests(&'js self) -> Result<()> {
        let backlogged = self.promises.generators.borrow().backlogged.clone();
        self.spend(backlogged.len() as u64);
        backlogged.into_iter().try_for_each(|address| answer_waiting(self, address))
    }
}
