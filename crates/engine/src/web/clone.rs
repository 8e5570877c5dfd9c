//! The structured clone algorithm, for everything but binary data.

use super::Slots;
use crate::host::HostRef;
use crate::quickjs::{self, Address};
use rquickjs::{Exception, Object, Result, Value};
use rustc_hash::FxHashMap;

const DEEPEST: usize = 200;

struct Cloner<'js> {
    host: HostRef<'js>,
    /// Each original, kept so that its address stays its own, and its copy.
    copies: FxHashMap<Address, (Value<'js>, Value<'js>)>,
}

pub fn structured_clone<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<Value<'js>> {
    clone_moving(host, value, &[])
}

/// What is `moved` arrives as itself.
pub(super) fn clone_moving<'js>(host: HostRef<'js>, value: &Value<'js>, moved: &[Value<'js>]) -> Result<Value<'js>> {
    let mut cloner = Cloner { host, copies: FxHashMap::default() };
    moved.iter().filter(|moved| moved.is_object()).for_each(|moved| cloner.remember(moved, moved));
    cloner.copy(value, 0)
}

impl<'js> Cloner<'js> {
    fn remember(&mut self, original: &Value<'js>, copy: &Value<'js>) {
        self.copies.insert(quickjs::address(original), (original.clone(), copy.clone()));
    }

    fn copy(&mut self, value: &Value<'js>, depth: usize) -> Result<Value<'js>> {
        let host = self.host;
        host.afford(4)?;
        if let Some((_, copy)) = self.copies.get(&quickjs::address(value)).filter(|_| value.is_object()) {
            return Ok(copy.clone());
        }
        let is_live = value.is_function() || value.is_promise() || value.is_proxy() || Slots::of(host, value).is_some();
        if is_live || value.is_symbol() {
            let shown = if value.is_function() { host.text(value)? } else { "#<Object>".to_owned() };
            return Err(host.throw_dom("DataCloneError", &format!("{shown} could not be cloned.")));
        }
        let Some(object) = value.as_object() else { return Ok(value.clone()) };
        if depth > DEEPEST {
            return Err(Exception::throw_range(&host.ctx, "Maximum call stack size exceeded"));
        }
        let copy = match value.is_array() {
            true => host.array(Vec::new())?,
            false if value.is_error() => quickjs::new_error(&host.ctx)?,
            false => host.object()?.into_value(),
        };
        if quickjs::class_id(&copy) != quickjs::class_id(value) {
            return self.copy_built_in(value, depth);
        }
        self.remember(value, &copy);
        let target: Object = copy.get()?;
        let keys = if value.is_error() {
            target.set_prototype(object.get_prototype().as_ref())?;
            vec!["message".to_owned(), "stack".to_owned()]
        } else {
            object.keys().collect::<Result<Vec<String>>>()?
        };
        for key in keys {
            host.define(&target, &key, &self.copy(&host.get(value, &key)?, depth + 1)?, !value.is_error())?;
        }
        if value.is_array() {
            target.set("length", host.get(value, "length")?)?;
        }
        Ok(copy)
    }

    fn copy_built_in(&mut self, value: &Value<'js>, depth: usize) -> Result<Value<'js>> {
        let host = self.host;
        let class = &quickjs::class_name(value)[..];
        if !["Map", "Set", "RegExp", "Date"].contains(&class) {
            return Err(host.unsupported(&format!("structuredClone of a {class}")));
        }
        let method = |name| host.intrinsic(&format!("{class}.prototype.{name}"));
        let args = match class {
            "Date" => vec![quickjs::call(&method("getTime"), value, &[])?],
            "RegExp" => vec![value.clone()],
            _ => Vec::new(),
        };
        let copy = host.new_intrinsic(class, &args)?;
        self.remember(value, &copy);
        if args.is_empty() {
            let insert = method(if class == "Map" { "set" } else { "add" });
            for [item, key] in host.members_of(value, class == "Map")? {
                quickjs::call(&insert, &copy, &[self.copy(&key, depth + 1)?, self.copy(&item, depth + 1)?])?;
            }
        }
        Ok(copy)
    }
}
