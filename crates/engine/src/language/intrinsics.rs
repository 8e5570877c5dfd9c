//! Built-ins that the engine uses itself, taken before a snippet can replace them.

use crate::host::HostRef;
use rquickjs::{Result, Value};

#[derive(Clone, Copy)]
pub enum Intrinsic {
    ParseInt,
    ParseFloat,
    FunctionSource,
    MapForEach,
    SetForEach,
    RegExpToString,
    DateToString,
    DateToIsoString,
    ErrorPrototype,
}

const PATHS: [&str; 9] = [
    "parseInt",
    "parseFloat",
    "Function.prototype.toString",
    "Map.prototype.forEach",
    "Set.prototype.forEach",
    "RegExp.prototype.toString",
    "Date.prototype.toString",
    "Date.prototype.toISOString",
    "Error.prototype",
];

pub(super) fn at_path<'js>(host: HostRef<'js>, path: &str) -> Result<Value<'js>> {
    path.split('.').try_fold(host.ctx.globals().into_value(), |owner, name| host.get(&owner, name))
}

pub(super) fn keep(host: HostRef) -> Result<()> {
    let values = PATHS.iter().map(|path| at_path(host, path)).collect::<Result<_>>()?;
    host.intrinsics.get_or_init(|| values);
    Ok(())
}

pub fn intrinsic<'js>(host: HostRef<'js>, which: Intrinsic) -> Value<'js> {
    host.intrinsics.get().map_or_else(|| host.undefined(), |values| values[which as usize].clone())
}
