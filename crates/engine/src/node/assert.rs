//! The common part of `assert`. Its own messages are Node's only for simple values: it draws no diff.

use super::errors;
use super::members::{self, Table};
use crate::host::{Call, HostRef, is_nullish, is_truthy};
use crate::quickjs;
use rquickjs::{Result, Value};

const DEEPEST: usize = 100;

/// Name, operator, and whether it is strict, deep and negated.
const COMPARISONS: [(&str, &str, bool, bool, bool); 8] = [
    ("equal", "==", false, false, false),
    ("notEqual", "!=", false, false, true),
    ("strictEqual", "===", true, false, false),
    ("notStrictEqual", "!==", true, false, true),
    ("deepEqual", "deepEqual", false, true, false),
    ("notDeepEqual", "notDeepEqual", false, true, true),
    ("deepStrictEqual", "deepStrictEqual", true, true, false),
    ("notDeepStrictEqual", "notDeepStrictEqual", true, true, true),
];

const FUNCTIONS: Table = &[
    ("ok", ok),
    ("fail", |call| fail(call, 0, "fail", "Failed")),
    ("ifError", |call| if is_nullish(&call.arg(0)) { call.done() } else { Err(call.host.ctx.throw(call.arg(0))) }),
];

pub(super) fn module(host: HostRef) -> Result<Value> {
    build(host, false)
}

pub(super) fn strict_module(host: HostRef) -> Result<Value> {
    build(host, true)
}

fn build(host: HostRef, is_all_strict: bool) -> Result<Value> {
    let assert = host.function("ok", ok)?.get()?;
    members::methods(host, &assert, FUNCTIONS)?;
    for (name, operator, is_strict, is_deep, is_negated) in COMPARISONS {
        let is_strict = is_strict || is_all_strict;
        host.method(&assert, name, move |call| {
            let (actual, expected) = (call.arg(0), call.arg(1));
            let is_equal = match is_deep {
                true => is_deep_equal(host, &actual, &expected, is_strict)?,
                false => quickjs::is_equal(&actual, &expected, is_strict)?,
            };
            if is_equal != is_negated {
                return call.done();
            }
            let (actual, expected) =
                (crate::console::inspect(host, &actual)?, crate::console::inspect(host, &expected)?);
            let message = match is_strict && !is_negated && host.version() >= 11 {
                true => {
                    let deep = if is_deep { "deep-" } else { "" };
                    format!("Expected values to be strictly {deep}equal:\n\n{actual} !== {expected}\n")
                }
                false => format!("{actual} {operator} {expected}"),
            };
            fail(call, 2, if is_strict && host.version() >= 10 { name } else { operator }, &message)
        })?;
    }
    if host.version() >= 10 {
        host.lazy(&assert, "strict", strict_module)?;
    }
    let others = "throws doesNotThrow rejects@10 doesNotReject@10 match@13 doesNotMatch@13 AssertionError \
                  partialDeepStrictEqual@23";
    members::unmodelled(host, &assert, "assert", others)?;
    Ok(assert.into_value())
}

fn ok<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    if is_truthy(&call.arg(0)) { call.done() } else { fail(call, 1, "==", "The expression evaluated to a falsy value") }
}

/// The snippet's own message, if any, follows the `operands`.
fn fail<'js>(call: &Call<'js>, operands: usize, operator: &str, generated: &str) -> Result<Value<'js>> {
    let (host, given) = (call.host, call.arg(operands));
    if given.is_error() {
        return Err(host.ctx.throw(given));
    }
    let error = errors::plain(host, &if is_nullish(&given) { generated.to_owned() } else { host.text(&given)? })?;
    let name = if host.version() < 12 { "AssertionError [ERR_ASSERTION]" } else { "AssertionError" };
    host.set(&error, "generatedMessage", is_nullish(&given))?;
    host.define(&error, "name", &host.value(name)?, host.version() < 12)?;
    host.set(&error, "code", "ERR_ASSERTION")?;
    host.set(&error, "actual", (operands > 0).then(|| call.arg(0)))?;
    host.set(&error, "expected", if operands == 1 { host.value(true)? } else { call.arg(1) })?;
    host.set(&error, "operator", operator)?;
    Err(host.ctx.throw(error.into_value()))
}

pub(super) fn is_deep_equal<'js>(host: HostRef<'js>, a: &Value<'js>, b: &Value<'js>, is_strict: bool) -> Result<bool> {
    compare(host, a, b, is_strict, 0)
}

fn compare<'js>(host: HostRef<'js>, a: &Value<'js>, b: &Value<'js>, is_strict: bool, depth: usize) -> Result<bool> {
    host.reserve(64)?;
    let (Some(left), Some(right)) = (a.as_object(), b.as_object()) else {
        return Ok(!a.is_object() && !b.is_object() && quickjs::is_equal(a, b, is_strict)?);
    };
    if a == b || a.is_function() || quickjs::class_id(a) != quickjs::class_id(b) {
        return Ok(a == b);
    }
    let is_plain = a.is_array()
        || left.is_typed_array::<u8>()
        || quickjs::class_id(a) == quickjs::class_id(host.object()?.as_value());
    if !is_plain || depth > DEEPEST {
        return Err(host.unsupported("deep equality of built-in or circular objects"));
    }
    let keys = left.keys::<String>().collect::<Result<Vec<_>>>()?;
    if keys.len() != right.keys::<String>().count() || (is_strict && left.get_prototype() != right.get_prototype()) {
        return Ok(false);
    }
    for key in &keys {
        if !right.contains_key(key)? || !compare(host, &left.get(key)?, &right.get(key)?, is_strict, depth + 1)? {
            return Ok(false);
        }
    }
    Ok(true)
}
