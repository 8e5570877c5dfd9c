//! `util`.

use super::members::{self, Table};
use super::{assert, drain, errors, process, timer_modules};
use crate::host::{Call, HostRef, is_truthy};
use crate::{console, quickjs};
use rquickjs::{Result, Value};
use std::cell::Cell;

const FUNCTIONS: Table = &[
    ("promisify", promisify),
    ("callbackify", callbackify),
    ("inherits", inherits),
    ("deprecate", deprecate),
    ("format", |call| call.host.value(console::format(call.host, &call.args)?)),
    ("inspect", |call| call.host.value(console::inspect_with(call.host, &call.arg(0), &inspect_options(call)?)?)),
    ("isArray", |call| call.host.value(call.arg(0).is_array())),
    ("isDeepStrictEqual@9", |call| {
        call.host.value(assert::is_deep_equal(call.host, &call.arg(0), &call.arg(1), true)?)
    }),
];

const TYPES: Table = &[
    ("isPromise", |call| call.host.value(call.arg(0).is_promise())),
    ("isNativeError", |call| call.host.value(call.arg(0).is_error())),
    ("isProxy", |call| call.host.value(call.arg(0).is_proxy())),
];

pub(super) fn promisify_key(host: HostRef) -> Result<Value> {
    host.symbol_for("nodejs.util.promisify.custom")
}

pub(super) fn module(host: HostRef) -> Result<Value> {
    let others = "debuglog formatWithOptions@10 getSystemErrorName parseArgs@18 parseEnv@21 styleText@21 aborted@19 \
                  stripVTControlCharacters@16 getCallSites@22 MIMEType@19 TextDecoder TextEncoder _extend";
    let util = members::module(host, "util", FUNCTIONS, others)?;
    if host.version() < 23 {
        let removed = "log isBoolean isBuffer isDate isError isFunction isNull isNullOrUndefined isNumber isObject \
                       isPrimitive isRegExp isString isSymbol isUndefined";
        members::unmodelled(host, &util, "util", removed)?;
    }
    if host.version() >= 10 {
        let others = "isAsyncFunction isGeneratorFunction isGeneratorObject isDate isRegExp isMap isSet isWeakMap \
                      isWeakSet isTypedArray isUint8Array isArrayBuffer isAnyArrayBuffer isBoxedPrimitive";
        host.set(&util, "types", members::module(host, "util.types", TYPES, others)?)?;
    }
    host.set(&util.get("promisify")?, "custom", promisify_key(host)?)?;
    host.set(&util.get("inspect")?, "custom", console::inspect_key(host)?)?;
    members::unmodelled(host, &util.get("inspect")?, "util.inspect", "defaultOptions colors styles")?;
    timer_modules::add_promise_forms(host, &promisify_key(host)?)?;
    Ok(util.into_value())
}

/// Also from the old form, `inspect(value, showHidden, depth)`.
fn inspect_options<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    if call.arg(1).is_object() {
        return Ok(call.arg(1));
    }
    let options = call.host.object()?;
    call.host.set(&options, "depth", call.arg(2))?;
    Ok(options.into_value())
}

fn promisify<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, key) = (call.host, promisify_key(call.host)?);
    let original = errors::function(host, "original", call.arg(0))?;
    let custom: Value = original.get::<rquickjs::Object>()?.get(key.clone())?;
    if is_truthy(&custom) {
        return errors::function(host, "util.promisify.custom", custom);
    }
    let name = host.text(&host.get(&original, "name")?)?;
    let promisified = host.function(&name, move |call| with_promise(call, &original))?;
    members::set_hidden(&promisified, &key, &promisified)?;
    Ok(promisified)
}

/// Calls `original` with one more argument, a callback that settles the promise returned.
pub(super) fn with_promise<'js>(call: &Call<'js>, original: &Value<'js>) -> Result<Value<'js>> {
    let (host, deferred) = (call.host, call.host.deferred()?);
    let (settler, mut args) = (deferred.clone(), call.rest(0));
    args.push(host.function("", move |call| {
        settler.settle(if is_truthy(&call.arg(0)) { Err(call.arg(0)) } else { Ok(call.arg(1)) })?;
        call.done()
    })?);
    if let Err(error) = quickjs::call(original, &call.this, &args) {
        deferred.reject(host.thrown(error))?;
    }
    Ok(deferred.promise)
}

fn callbackify<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, original) = (call.host, errors::function(call.host, "original", call.arg(0))?);
    host.function("callbackified", move |call| {
        let mut args = call.rest(0);
        let callback = errors::function(host, "last", args.pop().unwrap_or_else(|| host.undefined()))?;
        let handler = |has_failed: bool| {
            let (callback, this) = (callback.clone(), call.this.clone());
            host.function("", move |call| {
                let args = match call.arg(0) {
                    value if !has_failed => vec![host.null(), value],
                    reason if is_truthy(&reason) => vec![reason],
                    reason => {
                        let message = "Promise was rejected with falsy value";
                        let error = errors::coded(host, "ERR_FALSY_VALUE_REJECTION", message)?;
                        host.set(&error.get()?, "reason", reason)?;
                        vec![error]
                    }
                };
                let (callback, this) = (callback.clone(), this.clone());
                drain::later(host, "callbackify", move || quickjs::call(&callback, &this, &args).map(drop));
                call.done()
            })
        };
        host.call_method(&quickjs::call(&original, &call.this, &args)?, "then", &[handler(false)?, handler(true)?])?;
        call.done()
    })
}

fn inherits<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let host = call.host;
    let (class, parent) =
        (errors::function(host, "ctor", call.arg(0))?, errors::function(host, "superCtor", call.arg(1))?);
    host.define(&class.get()?, "super_", &parent, host.version() < 11)?;
    members::prototype_of(&class)?.set_prototype(Some(&members::prototype_of(&parent)?))?;
    call.done()
}

fn deprecate<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, original, message) = (call.host, call.arg(0), Cell::new(Some(call.text(1)?)));
    host.function("deprecated", move |call| {
        if let Some(message) = message.take() {
            process::warn(host, format!("DeprecationWarning: {message}"));
        }
        quickjs::call(&original, &call.this, &call.args)
    })
}
