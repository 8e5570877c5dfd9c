//! Makes QuickJS's built-ins behave as those of the modelled runtimes do.

mod apis;
mod counting;
mod errors;
mod intrinsics;
mod json;
mod locale;
mod stack;
mod time;

pub use errors::{describe_uncaught, explain, not_a_callback};
pub use stack::{frames, heading};
pub use time::{EPOCH_MS, Reads, performance, read_clock};

use crate::host::HostRef;
use crate::quickjs;
use rquickjs::{Function, Object, Result, Value};
use tickline_trace::{End, Runtime};

/// Runs last, when the runtime's own globals are in place.
pub fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    intrinsics::keep(host)?;
    stack::install(host)?;
    time::install(host)?;
    hide_probes(host)?;
    locale::install(host)?;
    if host.program.mention("JSON").is_some() {
        json::install(host)?;
    }
    counting::install(host, probes)?;
    apis::install(host)?;
    errors::install(host, probes)?;
    host.method(probes, "load", move |call| {
        let api = format!("<script src=\"{}\">", call.text(0)?);
        Err(host.abort(End::Unsupported { api, span: host.program.probe_site(&call.arg(1)) }))
    })?;
    if host.version() < 10 && !host.program.may_have_async_generators() {
        hide_async_iterator_symbol(host)?;
    }
    Ok(())
}

fn hide_probes(host: HostRef) -> Result<()> {
    let prototype = Function::prototype(host.ctx.clone());
    let original: Value = prototype.get("toString")?;
    host.method(&prototype, "toString", move |call| {
        let code = quickjs::call(&original, &call.this, &[])?;
        let text = host.text(&code)?;
        if let Some(head) = text.strip_suffix(" {\n    [native code]\n}")
            && host.runtime != Runtime::Firefox
        {
            return host.value(format!("{head} {{ [native code] }}"));
        }
        host.program.without_probes(&text).map_or(Ok(code), |written| host.value(written.replace("\r\n", "\n")))
    })
}

/// The property cannot be deleted, so `Symbol` gets a stand-in that shadows it.
fn hide_async_iterator_symbol(host: HostRef) -> Result<()> {
    if host.program.mention("asyncIterator").is_none() || host.program.text().contains("for await") {
        return Ok(());
    }
    let original: Object = host.ctx.globals().get("Symbol")?;
    let make = original.clone().into_value();
    let stand_in = host.function("Symbol", move |call| host.call(&make, &call.args))?;
    let object: Object = stand_in.get()?;
    object.set_prototype(Some(&original))?;
    host.define(&object, "asyncIterator", &host.undefined(), false)?;
    host.define(&host.ctx.globals(), "Symbol", &stand_in, false)
}
