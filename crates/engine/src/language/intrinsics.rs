//! Built-ins that the engine uses itself, taken before a snippet can replace them.

use crate::host::{Host, HostRef};
use crate::quickjs::{self, Slot};
use rquickjs::atom::PredefinedAtom;
use rquickjs::{Atom, Object, Result, Value};
use std::cell::RefCell;
use std::rc::Rc;

const PATHS: [&str; 22] = [
    "Array.prototype.entries",
    "Array.prototype.forEach",
    "Array.prototype.values",
    "DOMException",
    "Date",
    "Date.prototype.getTime",
    "Date.prototype.toISOString",
    "Date.prototype.toString",
    "Error.prototype",
    "Function.prototype.toString",
    "Map",
    "Map.prototype.forEach",
    "Map.prototype.set",
    "Proxy",
    "RegExp",
    "RegExp.prototype.toString",
    "Set",
    "Set.prototype.add",
    "Set.prototype.forEach",
    "decodeURIComponent",
    "parseFloat",
    "parseInt",
];

pub(super) fn at_path<'js>(host: HostRef<'js>, path: &str) -> Result<Value<'js>> {
    path.split('.').try_fold(host.ctx.globals().into_value(), |owner, name| host.get(&owner, name))
}

pub(super) fn keep(host: HostRef) -> Result<()> {
    let values = PATHS.iter().map(|path| at_path(host, path)).collect::<Result<_>>()?;
    host.intrinsics.get_or_init(|| values);
    Ok(())
}

impl<'js> Host<'js> {
    /// `path` must be one of [`PATHS`].
    pub(crate) fn intrinsic(&self, path: &str) -> Value<'js> {
        let index = PATHS.iter().position(|known| *known == path);
        let kept = self.intrinsics.get().zip(index).map(|(values, index)| values[index].clone());
        debug_assert!(kept.is_some(), "{path} was not kept");
        kept.unwrap_or_else(|| self.undefined())
    }

    pub(crate) fn new_intrinsic(&self, class: &str, args: &[Value<'js>]) -> Result<Value<'js>> {
        let class = self.intrinsic(class);
        quickjs::construct(&class, &class, args)
    }

    /// Sets `Symbol.toStringTag`.
    pub(crate) fn set_string_tag(&self, object: &Object<'js>, tag: &str) -> Result<()> {
        let key = Atom::from_predefined(self.ctx.clone(), PredefinedAtom::SymbolToStringTag).to_value()?;
        quickjs::define(object, &key, Slot::Data(&self.value(tag)?), false)
    }

    /// A function's text, whatever its own `toString` says.
    pub(crate) fn source_of(&self, function: &Value<'js>) -> Result<String> {
        self.text(&quickjs::call(&self.intrinsic("Function.prototype.toString"), function, &[])?)
    }

    /// A map's or set's values, each with its key.
    pub(crate) fn members_of(&self, collection: &Value<'js>, is_map: bool) -> Result<Vec<[Value<'js>; 2]>> {
        let members = Rc::new(RefCell::new(Vec::new()));
        let found = members.clone();
        let collect = self.function("", move |call| {
            found.borrow_mut().push([call.arg(0), call.arg(1)]);
            call.done()
        })?;
        let each = self.intrinsic(if is_map { "Map.prototype.forEach" } else { "Set.prototype.forEach" });
        quickjs::call(&each, collection, &[collect])?;
        Ok(members.take())
    }
}
