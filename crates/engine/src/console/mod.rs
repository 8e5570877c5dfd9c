//! `console` and `alert`.

use crate::host::HostRef;
use rquickjs::{Result, Value};
use tickline_trace::Level;

/// What `console.log` prints for these arguments.
pub fn format<'js>(host: HostRef<'js>, args: &[Value<'js>]) -> Result<String> {
    Ok(args.iter().map(|arg| host.text(arg)).collect::<Result<Vec<_>>>()?.join(" "))
}

pub fn install(host: HostRef) -> Result<()> {
    let console = host.object()?;
    for (name, level) in [
        ("log", Level::Log),
        ("info", Level::Info),
        ("debug", Level::Debug),
        ("warn", Level::Warn),
        ("error", Level::Error),
    ] {
        host.method(&console, name, move |call| {
            host.print(level, format(host, &call.args)?);
            call.done()
        })?;
    }
    host.define(&host.ctx.globals(), "console", console.as_value(), false)
}
