//! `require` and `import`, of built-in modules.

use super::{fs, process};
use crate::host::HostRef;
use crate::promises;
use rquickjs::{Object, Result, Value};
use std::cell::RefCell;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Modules<'js> {
    loaded: RefCell<HashMap<String, Value<'js>>>,
}

fn require<'js>(host: HostRef<'js>, specifier: &str) -> Result<Value<'js>> {
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    if let Some(module) = host.node.modules.loaded.borrow().get(name) {
        return Ok(module.clone());
    }
    let module = match name {
        "fs" => fs::module(host)?,
        "process" => process::object(host)?,
        _ => return Err(host.unsupported(specifier)),
    };
    host.node.modules.loaded.borrow_mut().insert(name.to_owned(), module.clone());
    Ok(module)
}

pub(super) fn require_function<'js>(host: HostRef<'js>, main: &Object<'js>) -> Result<Value<'js>> {
    let function = host.function("require", move |call| require(host, &call.text(0)?))?;
    host.set(&function.get()?, "main", main.as_value())?;
    Ok(function)
}

fn namespace<'js>(host: HostRef<'js>, specifier: &str) -> Result<Value<'js>> {
    let module = require(host, specifier)?;
    let namespace = Object::new_proto(host.ctx.clone(), module.as_object())?;
    host.set(&namespace, "default", module)?;
    Ok(namespace.into_value())
}

pub(super) fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    host.method(probes, "import", move |call| namespace(host, &call.text(0)?))?;
    host.method(probes, "importLater", move |call| {
        let (loaded, imported) = (host.settled(Ok(namespace(host, &call.text(0)?)?))?, host.deferred()?);
        let promise = imported.promise.clone();
        promises::after_steps(host, loaded, 8, move |outcome| imported.settle(outcome))?;
        Ok(promise)
    })
}
