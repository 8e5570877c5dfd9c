//! Node's error objects.

use crate::host::{HostRef, is_nullish};
use crate::{console, language};
use rquickjs::{Error, Object, Result, Value};

/// Linux's numbers, with libuv's words.
const SYSTEM_ERRORS: [(&str, i32, &str); 12] = [
    ("ENOENT", 2, "no such file or directory"),
    ("EBADF", 9, "bad file descriptor"),
    ("EEXIST", 17, "file already exists"),
    ("ENOTDIR", 20, "not a directory"),
    ("EISDIR", 21, "illegal operation on a directory"),
    ("EINVAL", 22, "invalid argument"),
    ("EPIPE", 32, "broken pipe"),
    ("ENOTEMPTY", 39, "directory not empty"),
    ("EADDRINUSE", 98, "address already in use"),
    ("ECONNRESET", 104, "connection reset by peer"),
    ("ECONNREFUSED", 111, "connection refused"),
    ("EBUSY", 16, "resource busy or locked"),
];

pub(super) fn errno(code: &str) -> (i32, &'static str) {
    SYSTEM_ERRORS.iter().find(|(known, ..)| *known == code).map_or((0, ""), |&(_, number, words)| (-number, words))
}

pub(super) fn plain<'js>(host: HostRef<'js>, message: &str) -> Result<Object<'js>> {
    let error = crate::quickjs::new_error(&host.ctx)?.get()?;
    host.define(&error, "message", &host.value(message)?, false)?;
    Ok(error)
}

/// One of Node's `ERR_` errors. Node 8 has few codes, and up to Node 11 the code is part of the name.
pub(super) fn coded<'js>(host: HostRef<'js>, code: &str, message: &str) -> Result<Value<'js>> {
    let is_type_error = code.contains("INVALID") || code.ends_with("ENCODING") || code.ends_with("NULL_VALUES");
    let error = if is_type_error { host.thrown(host.type_error(message)).get()? } else { plain(host, message)? };
    if (10..12).contains(&host.version()) {
        let name = format!("{}Error [{code}]", if is_type_error { "Type" } else { "" });
        host.define(&error, "name", &host.value(name)?, false)?;
    }
    if host.version() >= 12 {
        let heading = language::heading(host, &error)?.replacen(':', &format!(" [{code}]:"), 1);
        host.define(&error, "stack", &host.value(heading + &language::frames(host, &error))?, false)?;
    }
    if host.version() >= 10 {
        host.define(&error, "code", &host.value(code)?, host.version() >= 12)?;
    }
    Ok(error.into_value())
}

pub fn throw_coded(host: HostRef, code: &str, message: &str) -> Error {
    host.throw(coded(host, code, message))
}

/// `expected` follows "must be", as in "of type string".
pub fn wrong_type<'js>(host: HostRef<'js>, name: &str, expected: &str, value: &Value<'js>) -> Error {
    let error = received(host, value).and_then(|received| {
        coded(host, "ERR_INVALID_ARG_TYPE", &format!("The \"{name}\" argument must be {expected}. Received {received}"))
    });
    host.throw(error)
}

fn received<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<String> {
    let kind = match value.type_name() {
        _ if value.is_function() => "function",
        _ if value.is_object() || value.is_null() => "object",
        "int" | "float" => "number",
        "bool" => "boolean",
        "big_int" => "bigint",
        other => other,
    };
    Ok(match kind {
        _ if host.version() < 12 => format!("type {kind}"),
        _ if is_nullish(value) => host.text(value)?,
        "function" => format!("function {}", host.text(&host.get(value, "name")?)?),
        "object" => format!("an instance of {}", host.text(&host.get(&host.get(value, "constructor")?, "name")?)?),
        _ => format!("type {kind} ({})", console::inspect(host, value)?),
    })
}

pub(super) fn function<'js>(host: HostRef<'js>, name: &str, value: Value<'js>) -> Result<Value<'js>> {
    let expected = if host.version() < 12 { "of type Function" } else { "of type function" };
    if value.is_function() { Ok(value) } else { Err(wrong_type(host, name, expected, &value)) }
}

pub(super) fn string<'js>(host: HostRef<'js>, name: &str, value: &Value<'js>) -> Result<String> {
    if value.is_string() { host.text(value) } else { Err(wrong_type(host, name, "of type string", value)) }
}

/// What an operation fails with when its signal is aborted.
pub(super) fn aborted<'js>(host: HostRef<'js>, signal: &Value<'js>) -> Result<Value<'js>> {
    let error = plain(host, "The operation was aborted")?;
    host.set(&error, "code", "ABORT_ERR")?;
    host.set(&error, "name", "AbortError")?;
    host.define(&error, "cause", &host.get(signal, "reason")?, false)?;
    Ok(error.into_value())
}
