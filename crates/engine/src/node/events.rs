//! `EventEmitter`.

use crate::host::HostRef;
use crate::quickjs;
use rquickjs::{Object, Result, Value};

pub(super) fn new_emitter<'js>(host: HostRef<'js>) -> Result<Object<'js>> {
    let emitter = host.object()?;
    host.define(&emitter, "_events", host.object()?.as_value(), false)?;
    host.method(&emitter, "on", move |call| {
        let event = call.text(0)?;
        let mut all = listeners(host, &call.this, &event)?;
        all.push(call.callback(1)?);
        host.set(&host.get(&call.this, "_events")?.get()?, &event, host.array(all)?)?;
        Ok(call.this.clone())
    })?;
    Ok(emitter)
}

fn listeners<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &str) -> Result<Vec<Value<'js>>> {
    Ok(host.get(&host.get(emitter, "_events")?, event)?.get::<Option<_>>()?.unwrap_or_default())
}

pub(super) fn has_listeners<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &str) -> bool {
    listeners(host, emitter, event).is_ok_and(|all| !all.is_empty())
}

/// Says whether anyone listened.
pub(super) fn emit<'js>(host: HostRef<'js>, emitter: &Value<'js>, event: &str, args: &[Value<'js>]) -> Result<bool> {
    let all = listeners(host, emitter, event)?;
    all.iter().try_for_each(|listener| quickjs::call(listener, emitter, args).map(drop))?;
    Ok(!all.is_empty())
}
