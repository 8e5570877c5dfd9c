//! The error for a callback that is no function.

use crate::console::inspect;
use crate::host::HostRef;
use crate::language::stack;
use crate::quickjs;
use rquickjs::{Error, Exception, Result, Value};

/// What an API throws when its callback is no function.
pub fn not_a_callback<'js>(host: HostRef<'js>, received: &Value<'js>) -> Error {
    let coded = |code: &str, message: &str| {
        Exception::throw_type(&host.ctx, "");
        let error = quickjs::to_object(&host.ctx.catch())?;
        host.define(&error, "message", &host.value(message)?, false)?;
        let name = format!("TypeError [{code}]");
        if host.version() < 12 {
            host.define(&error, "name", &host.value(name)?, false)?;
            host.define(&error, "code", &host.value(code)?, false)?;
        } else {
            host.define(
                &error,
                "stack",
                &host.value(format!("{name}: {message}{}", stack::frames(host, &error)))?,
                false,
            )?;
            host.set(&error, "code", code)?;
        }
        Result::<()>::Err(host.ctx.throw(error.into_value()))
    };
    let thrown = match host.runtime.node_version() {
        None => Err(host.type_error("The callback provided as parameter 1 is not a function.")),
        Some(..10) => Err(host.type_error("\"callback\" argument must be a function")),
        Some(..12) => coded("ERR_INVALID_CALLBACK", "Callback must be a function"),
        Some(_) => describe_received(host, received).and_then(|received| {
            coded(
                "ERR_INVALID_ARG_TYPE",
                &format!("The \"callback\" argument must be of type function. Received {received}"),
            )
        }),
    };
    thrown.err().unwrap_or(Error::Exception)
}

fn describe_received<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<String> {
    let kind = match value.type_name() {
        _ if value.is_object() => {
            return Ok(format!("an instance of {}", host.text(&host.get(&host.get(value, "constructor")?, "name")?)?));
        }
        "undefined" | "null" => return host.text(value),
        "int" | "float" => "number",
        "bool" => "boolean",
        "big_int" => "bigint",
        other => other,
    };
    Ok(format!("type {kind} ({})", inspect(host, value)?))
}
