//! The promise steps of V8 before 7.3.
//!
//! Up to Node 11, `await` resolves a fresh promise with its operand. On Node 8, resolving with a settled native
//! promise copies its state at once, everywhere.

use super::{Deferred, Outcome};
use crate::host::HostRef;
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use tickline_trace::{AwaitSteps, Span};

/// The fresh promise that an old `await` waits on.
pub(super) fn wrap<'js>(host: HostRef<'js>, operand: Value<'js>, site: Option<Span>) -> Result<Value<'js>> {
    if !operand.is_object() {
        return Ok(operand);
    }
    let fresh = host.quietly(|| host.deferred())?;
    host.note_birth(quickjs::address(&fresh.promise), site);
    match host.runtime.await_steps() {
        AwaitSteps::WrapAndCopy => resolve_copying(host, &fresh, operand)?,
        _ => fresh.resolve(operand)?,
    }
    host.made_plain(fresh.promise)
}

/// Hides a promise behind a thenable, so that an `await` inside QuickJS wraps it too.
pub(super) fn disguise<'js>(host: HostRef<'js>, value: Value<'js>) -> Result<Value<'js>> {
    if !value.is_promise() {
        return Ok(value);
    }
    let thenable = host.object()?;
    host.method(&thenable, "then", move |call| host.call_method(&value, "then", &call.args))?;
    Ok(thenable.into_value())
}

fn copyable<'js>(host: HostRef<'js>, value: &Value<'js>) -> Option<Outcome<'js>> {
    let promise = value.as_object().filter(|_| value.is_promise())?;
    let has_own_then = quickjs::own_property(promise, &host.value("then").ok()?).ok()?.is_some();
    if has_own_then || promise.get_prototype().as_ref() != Some(&host.promises.prototype) {
        return None;
    }
    quickjs::promise_outcome(value).inspect(|_| quickjs::mark_handled(value))
}

fn resolve_copying<'js>(host: HostRef<'js>, target: &Deferred<'js>, value: Value<'js>) -> Result<()> {
    match copyable(host, &value) {
        Some(outcome) => target.settle(outcome),
        None => target.resolve(copying_thenable(host, value)?),
    }
}

/// The functions that a thenable is given copy as well. Any other value stays as it is.
fn copying_thenable<'js>(host: HostRef<'js>, value: Value<'js>) -> Result<Value<'js>> {
    // QuickJS is about to read `then`, so a getter or a proxy must not be asked here too.
    let (key, object) = (host.value("then")?, value.as_object().filter(|_| !value.is_promise()));
    let chain = std::iter::successors(object.cloned(), quickjs::prototype).take_while(|object| !object.is_proxy());
    let found = chain.map(|object| quickjs::own_property(&object, &key)).find_map(Result::transpose).transpose()?;
    let Some(then) = found.map(|found| found.value).filter(Value::is_function) else { return Ok(value) };
    let thenable = host.object()?;
    host.method(&thenable, "then", move |call| quickjs::call(&then, &value, &copying(host, &call.args)?))?;
    Ok(thenable.into_value())
}

/// Node 8's `resolve` and `reject`, from QuickJS's.
fn copying<'js>(host: HostRef<'js>, functions: &[Value<'js>]) -> Result<[Value<'js>; 2]> {
    let [resolver, rejecter] = functions else { return Err(rquickjs::Error::Unknown) };
    let resolve = quickjs::function(&host.ctx, host.promises.copying_resolve.get(), "", 1, Some([resolver, rejecter]));
    Ok([resolve?, rejecter.clone()])
}

/// What an async function should return in place of `result`.
pub(super) fn copy_result<'js>(host: HostRef<'js>, result: Value<'js>) -> Result<Value<'js>> {
    match copyable(host, &result) {
        None => copying_thenable(host, result),
        Some(Ok(value)) => Ok(value),
        // Reading `then` happens outside the function's own `try`, and a throw there rejects at once.
        Some(Err(reason)) => {
            let thrower = host.object()?;
            host.accessor(&thrower, "then", move |_| Err(host.ctx.throw(reason.clone())))?;
            Ok(thrower.into_value())
        }
    }
}

/// Replaces `Promise` by a constructor that copies. `then` builds its results through it too.
pub(super) fn install_copying_constructor<'js>(host: HostRef<'js>) -> Result<()> {
    host.promises.copying_resolve.set(host.native(move |call| {
        if let Some([resolver, rejecter]) = call.bound.clone() {
            resolve_copying(host, &Deferred { promise: host.undefined(), resolver, rejecter }, call.arg(0))?;
        }
        call.done()
    }));
    let run_executor = host.native(move |call| match &call.bound {
        Some([executor, _]) => host.call(executor, &copying(host, &call.args)?),
        None => call.done(),
    });
    let intrinsic = &host.promises.class;
    let class = host.function("Promise", move |call| {
        let executor = call.arg(0);
        if !call.this.is_constructor() || !executor.is_function() {
            return Err(host.type_error(if call.this.is_constructor() {
                "not a function"
            } else {
                "must be called with new"
            }));
        }
        let executor = quickjs::function(&host.ctx, run_executor, "", 0, Some([&executor, &executor]))?;
        quickjs::construct(intrinsic, &call.this, &[executor])
    })?;
    host.make_class(&class, &host.promises.prototype)?;
    host.define(&class.get()?, "length", &host.value(1)?, false)?;
    class.get::<Object>()?.set_prototype(intrinsic.as_object())?;
    host.define(&host.ctx.globals(), "Promise", &class, false)
}
