//! `fs`.

use super::io::{self, Route};
use crate::host::HostRef;
use rquickjs::{Result, Value};

pub(super) fn module<'js>(host: HostRef<'js>) -> Result<Value<'js>> {
    let fs = host.object()?;
    for (name, turns, takes_ms) in [("stat", 1, 0.0), ("readFile", if host.version() < 26 { 4 } else { 1 }, 0.5)] {
        host.method(&fs, name, move |call| {
            let callback = call.callback(call.args.len().saturating_sub(1))?;
            let args = [Value::new_null(host.ctx.clone()), host.value(host.program.text())?];
            let route = Route { turns, takes_ms, is_pooled: true };
            io::request(host, name, route, Box::new(move || host.call(&callback, &args).map(drop)));
            call.done()
        })?;
    }
    Ok(fs.into_value())
}
