//! Errors as real runtimes word them.

use crate::host::HostRef;
use rquickjs::{Error, Value};

pub fn not_a_callback<'js>(host: HostRef<'js>, _received: &Value<'js>) -> Error {
    host.type_error("The \"callback\" argument must be of type function")
}

/// The text of an uncaught exception or unhandled rejection.
pub fn describe_uncaught<'js>(host: HostRef<'js>, error: &Value<'js>) -> String {
    host.text(error).map_err(|error| host.thrown(error)).unwrap_or_default()
}

pub fn explain<'js>(_host: HostRef<'js>, _error: &Value<'js>) {}
