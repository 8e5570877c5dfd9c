//! Errors as real runtimes word them. QuickJS's own are reworded when a snippet or its reader first looks at them.

mod fault;
mod messages;

use super::stack;
use crate::console::inspect;
use crate::host::{HostRef, Tag};
use crate::node;
use crate::quickjs::{self, Slot};
use fault::Fault;
use rquickjs::{Error, Object, Result, Value};

pub(super) fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    host.method(probes, "error", move |call| {
        explain(host, &call.arg(0));
        Ok(call.arg(0))
    })?;
    if host.program.mention("message").is_none() {
        return Ok(());
    }
    let getter = host.function("", move |call| {
        explain(host, &call.this);
        call.done()
    })?;
    let (key, slot) = (quickjs::private_symbol(&host.ctx)?, Slot::Accessor { getter: &getter, setter: &getter });
    quickjs::define(&super::intrinsics::at_path(host, "Error.prototype")?.get()?, &key, slot, false)?;
    host.set(probes, "errorKey", key)
}

/// Rewords an error that QuickJS made, and notes what the reader should know of its cause.
pub fn explain<'js>(host: HostRef<'js>, value: &Value<'js>) {
    if value.is_error()
        && let Err(error) = reword(host, value)
    {
        host.thrown(error);
    }
}

fn reword<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<()> {
    let error = quickjs::to_object(value)?;
    let own = |key| Result::Ok(quickjs::own_property(&error, &host.value(key)?)?.map(|own| own.value));
    if host.tagged(value, Tag::Explained).is_some() {
        return Ok(());
    }
    let message = own("message")?.filter(Value::is_string).map_or(Ok(String::new()), |message| host.text(&message))?;
    host.tag(&error, Tag::Explained, 0)?;
    let is_from_any = message.is_empty() && own("errors")?.is_some() && host.program.mention("any").is_some();
    if !is_from_any && (message.is_empty() || !messages::is_from_quickjs(&message)) {
        return Ok(());
    }
    let fault = Fault::of(host, value);
    if !is_from_any && fault.is_snippets_own(&message) {
        return Ok(());
    }
    match fault.with_names(&message)?.or_else(|| messages::translate(host, &message)) {
        Some(message) => host.define(&error, "message", &host.value(message)?, false),
        None => Ok(()),
    }
}

/// What an API throws when its callback is no function.
pub fn not_a_callback<'js>(host: HostRef<'js>, received: &Value<'js>) -> Error {
    match host.runtime.node_version() {
        None => host.type_error("The callback provided as parameter 1 is not a function."),
        Some(..10) => host.type_error("\"callback\" argument must be a function"),
        Some(..12) => node::throw_coded(host, "ERR_INVALID_CALLBACK", "Callback must be a function"),
        Some(_) => node::wrong_type(host, "callback", "of type function", received),
    }
}

/// The text of an uncaught exception or unhandled rejection.
pub fn describe_uncaught<'js>(host: HostRef<'js>, error: &Value<'js>) -> String {
    let text = match error {
        _ if error.is_error() || (error.is_object() && quickjs::class_name(error) == "DOMException") => {
            stack::heading(host, error)
        }
        _ if error.is_string() => host.text(error),
        _ => inspect(host, error),
    };
    text.map_err(|error| host.thrown(error)).unwrap_or_default()
}
