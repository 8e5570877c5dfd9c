//! Builds the built-in modules' objects and classes from tables.
//!
//! A table's key is a list of names with spaces between them. `rm@14` exists from Node 14 on.

use crate::host::{Call, HostRef, Tag, is_truthy};
use crate::quickjs::{self, Slot};
use rquickjs::{Object, Result, Value};
use std::cell::RefCell;
use std::rc::Rc;

pub(super) type Method = for<'js> fn(&Call<'js>) -> Result<Value<'js>>;
pub(super) type Table = &'static [(&'static str, Method)];
pub(super) type Build = for<'js> fn(HostRef<'js>) -> Result<Value<'js>>;
pub(super) type Init = for<'js> fn(&Call<'js>, &Object<'js>) -> Result<()>;

/// Those of `names` that this version has.
pub(super) fn present(host: HostRef, names: &'static str) -> impl Iterator<Item = &'static str> + use<> {
    let version = host.version();
    names.split_whitespace().filter_map(move |entry| {
        let (name, since) = entry.split_once('@').unwrap_or((entry, "0"));
        since.parse().is_ok_and(|since: u8| since <= version).then_some(name)
    })
}

pub(super) fn methods<'js>(host: HostRef<'js>, object: &Object<'js>, table: Table) -> Result<()> {
    for &(names, body) in table {
        let Some(first) = present(host, names).next() else { continue };
        let function = host.function(first, body)?;
        present(host, names).try_for_each(|name| host.set(object, name, &function))?;
    }
    Ok(())
}

/// Properties that are computed at each read. Assigning to one replaces it.
pub(super) fn getters<'js>(host: HostRef<'js>, object: &Object<'js>, table: Table) -> Result<()> {
    table
        .iter()
        .try_for_each(|&(names, body)| present(host, names).try_for_each(|name| getter(host, object, name, body)))
}

pub(super) fn getter<'js>(
    host: HostRef<'js>,
    object: &Object<'js>,
    name: &'static str,
    read: impl Fn(&Call<'js>) -> Result<Value<'js>> + 'js,
) -> Result<()> {
    host.accessor(object, name, move |call| match call.args.first() {
        Some(value) => host.set(&call.this.get()?, name, value).and_then(|()| call.done()),
        None => read(call),
    })
}

/// Real members that stop the lane when they are read.
pub(super) fn unmodelled<'js>(
    host: HostRef<'js>,
    object: &Object<'js>,
    owner: &'static str,
    names: &'static str,
) -> Result<()> {
    present(host, names)
        .try_for_each(|name| getter(host, object, name, move |_| Err(host.unsupported(&format!("{owner}.{name}")))))
}

pub(super) fn module<'js>(
    host: HostRef<'js>,
    name: &'static str,
    table: Table,
    others: &'static str,
) -> Result<Object<'js>> {
    let module = host.object()?;
    methods(host, &module, table)?;
    unmodelled(host, &module, name, others)?;
    Ok(module)
}

/// Builds a module or class once a run.
pub(super) fn once<'js>(host: HostRef<'js>, key: &'static str, build: Build) -> Result<Value<'js>> {
    if let Some(built) = host.node.built.borrow().get(key) {
        return Ok(built.clone());
    }
    let built = build(host)?;
    host.node.built.borrow_mut().insert(key, built.clone());
    Ok(built)
}

pub(super) fn prototype_of<'js>(class: &Value<'js>) -> Result<Object<'js>> {
    class.get::<Object>()?.get("prototype")
}

pub(super) fn inherits_from<'js>(value: &Value<'js>, prototype: &Object<'js>) -> bool {
    let plain = |object: &Object<'js>| !object.is_proxy();
    std::iter::successors(value.as_object().cloned().filter(plain), |object| object.get_prototype().filter(plain))
        .any(|ancestor| ancestor == *prototype)
}

/// A class of Node's old kind, which works with `new`, with `extends`, as `Class.call(this)` and as a plain call.
pub(super) fn class<'js>(
    host: HostRef<'js>,
    name: &str,
    parent: Option<Value<'js>>,
    init: Init,
    table: Table,
) -> Result<Value<'js>> {
    let prototype = host.object()?;
    let own = prototype.clone();
    let class = host.function(name, move |call| {
        let this = if inherits_from(&call.this, &own) {
            call.this.get()?
        } else {
            let wanted = call.this.is_constructor().then(|| prototype_of(&call.this).ok()).flatten();
            let wanted = wanted.filter(|wanted| inherits_from(wanted, &own));
            Object::new_proto(host.ctx.clone(), Some(wanted.as_ref().unwrap_or(&own)))?
        };
        init(call, &this)?;
        Ok(this.into_value())
    })?;
    host.make_class(&class, &prototype)?;
    if let Some(parent) = parent {
        prototype.set_prototype(Some(&prototype_of(&parent)?))?;
        class.get::<Object>()?.set_prototype(parent.as_object())?;
    }
    methods(host, &prototype, table)?;
    Ok(class)
}

/// `new Class(...)` with the call's own arguments.
pub(super) fn construct<'js>(call: &Call<'js>, class: Build) -> Result<Value<'js>> {
    let class = class(call.host)?;
    quickjs::construct(&class, &class, &call.args)
}

/// Keeps the state behind `object` in one of the run's tables.
pub(super) fn register<'js, T>(
    host: HostRef<'js>,
    table: &RefCell<Vec<Rc<T>>>,
    object: &Object<'js>,
    tag: Tag,
    state: Rc<T>,
) -> Result<()> {
    let index = table.borrow().len();
    table.borrow_mut().push(state);
    host.tag(object, tag, index)
}

/// The state behind a call's `this`.
pub(super) fn registered<T>(call: &Call, table: &RefCell<Vec<Rc<T>>>, tag: Tag) -> Result<Rc<T>> {
    let state = call.host.tagged(&call.this, tag).and_then(|index| table.borrow().get(index).cloned());
    state.ok_or_else(|| call.host.type_error("The constructor of this object's class was not called"))
}

/// An object of `class` on which no constructor has run.
pub(super) fn instance<'js>(class: &Value<'js>) -> Result<Object<'js>> {
    Object::new_proto(class.ctx().clone(), Some(&prototype_of(class)?))
}

pub(super) fn set_all<'js>(host: HostRef<'js>, object: &Object<'js>, texts: &[(&str, &str)]) -> Result<()> {
    texts.iter().try_for_each(|&(key, text)| host.set(object, key, text))
}

pub(super) fn numbers<'js>(host: HostRef<'js>, numbers: &[(&str, f64)]) -> Result<Object<'js>> {
    let object = host.object()?;
    numbers.iter().try_for_each(|&(key, number)| host.set(&object, key, number))?;
    Ok(object)
}

pub(super) fn strings<'js, 'a>(host: HostRef<'js>, texts: impl IntoIterator<Item = &'a str>) -> Result<Value<'js>> {
    host.array(texts.into_iter().map(|text| host.value(text)).collect::<Result<_>>()?)
}

/// An optional size or position.
pub(super) fn count(value: &Value) -> Option<usize> {
    value.as_number().filter(|number| *number >= 0.0).map(|number| number.min(f64::from(i32::MAX)) as usize)
}

/// A yes-or-no option, if it is given.
pub(super) fn flag<'js>(host: HostRef<'js>, options: &Value<'js>, key: &str) -> Result<Option<bool>> {
    let value = host.get(options, key)?;
    Ok((!value.is_undefined()).then(|| is_truthy(&value)))
}

pub(super) fn this<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    Ok(call.this.clone())
}

/// The optional callback that ends a call's arguments.
pub(super) fn last_function<'js>(call: &Call<'js>) -> Option<Value<'js>> {
    call.args.last().filter(|last| last.is_function()).cloned()
}

pub(super) fn set_hidden<'js>(object: &Value<'js>, key: &Value<'js>, value: &Value<'js>) -> Result<()> {
    quickjs::define(&object.get()?, key, Slot::Data(value), false)
}
