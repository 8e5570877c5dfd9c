//! `error.stack` as V8 writes it, in the pasted text's lines.

use super::explain;
use crate::host::HostRef;
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use tickline_trace::Runtime;

const MOST_FRAMES: usize = 10;

/// Each frame of the snippet in an error's backtrace: its function's name, and its offset in the pasted text.
pub(super) fn places<'js>(host: HostRef<'js>, error: &Value<'js>) -> Vec<(String, u32)> {
    let backtrace = host.backtrace(error);
    let frames =
        backtrace.lines().filter_map(|line| line.strip_prefix("    at ")?.strip_suffix(')')?.rsplit_once(" ("));
    frames.filter_map(|(function, place)| Some((function.to_owned(), host.program.offset_of(place)?))).collect()
}

/// The `at` lines of an error, each after a line break.
pub fn frames<'js>(host: HostRef<'js>, error: &Value<'js>) -> String {
    let file = if host.runtime.is_node() { crate::node::filename(host) } else { "main.js" };
    let lines = places(host, error).into_iter().take(MOST_FRAMES).map(|(function, offset)| {
        let (line, column) = host.program.line_and_column(offset);
        match function.starts_with('<') {
            true => format!("\n    at {file}:{line}:{column}"),
            false => format!("\n    at {function} ({file}:{line}:{column})"),
        }
    });
    lines.collect()
}

/// The standard's `Error.prototype.toString`.
pub fn heading<'js>(host: HostRef<'js>, error: &Value<'js>) -> Result<String> {
    explain(host, error);
    let part = |key, default: &str| {
        let value = host.get(error, key)?;
        if value.is_undefined() { Ok(default.to_owned()) } else { host.text(&value) }
    };
    let (name, message) = (part("name", "Error")?, part("message", "")?);
    Ok(if name.is_empty() || message.is_empty() { name + &message } else { format!("{name}: {message}") })
}

pub(super) fn install(host: HostRef) -> Result<()> {
    let class: Object = host.ctx.globals().get("Error")?;
    let prototype: Object = class.get("prototype")?;
    host.method(&prototype, "toString", move |call| match call.this.is_object() {
        true => host.value(heading(host, &call.this)?),
        false => Err(host.type_error("Error.prototype.toString called on a value that is not an object")),
    })?;
    host.accessor(&prototype, "stack", move |call| {
        let Some(error) = call.this.as_object().filter(|error| error.is_error() || !call.args.is_empty()) else {
            return call.done();
        };
        match call.args.first() {
            Some(stack) => host.define(error, "stack", stack, false).and(call.done()),
            None if host.runtime == Runtime::Firefox => host.value(frames(host, error).trim_start_matches('\n')),
            None => host.value(heading(host, error)? + &frames(host, error)),
        }
    })?;
    host.method(&class, "captureStackTrace", move |call| {
        if let Some(target) = call.arg(0).as_object().filter(|target| !target.is_error()) {
            let stack = heading(host, target)? + &frames(host, &quickjs::new_error(&host.ctx)?);
            host.define(target, "stack", &host.value(stack)?, false)?;
        }
        call.done()
    })
}
