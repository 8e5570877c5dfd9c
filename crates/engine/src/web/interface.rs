//! Classes from tables: a list of members, and one function that serves them all.

use super::target;
use crate::host::{Call, HostRef, is_nullish, is_truthy};
use crate::quickjs::{self, Slot};
use rquickjs::{Error, IntoJs, Object, Result, Symbol, Value};
use std::ops::Deref;

pub struct Interface {
    pub name: &'static str,
    pub parent: Option<&'static Interface>,
    /// Separated by spaces:
    ///
    /// | Form | Meaning |
    /// |---|---|
    /// | `new` | It can be constructed; `serve` sets up the new object, or returns another. |
    /// | `name()`, `::name()` | A method, and a static one. |
    /// | `name` | A property that `serve` gets and sets. |
    /// | `name=JSON` | A read-only property: the slot of that name, or else this value. |
    /// | `@type` | The `ontype` event handler. |
    ///
    /// Members that are not modelled are listed too, and `serve` ends in [`Member::unmodelled`].
    pub members: &'static str,
    pub serve: for<'js> fn(&Member<'_, 'js>) -> Result<Value<'js>>,
}

/// One use of a member.
pub struct Member<'a, 'js> {
    call: &'a Call<'js>,
    pub name: &'static str,
    pub own: Slots<'js>,
    pub interface: &'static Interface,
}

impl<'js> Deref for Member<'_, 'js> {
    type Target = Call<'js>;

    fn deref(&self) -> &Call<'js> {
        self.call
    }
}

impl<'js> Member<'_, 'js> {
    pub fn unmodelled(&self) -> Result<Value<'js>> {
        Err(self.host.unsupported(&format!("{}.{}", self.interface.name, self.name)))
    }

    /// For a property: is this its setter?
    pub fn is_set(&self) -> bool {
        !self.args.is_empty()
    }

    /// A property that only keeps what it is given.
    pub fn stored(&self, default: impl IntoJs<'js>) -> Result<Value<'js>> {
        if self.is_set() {
            self.own.put(self.name, &self.arg(0))?;
        }
        let value = self.own.get(self.name);
        if value.is_undefined() { self.host.value(default) } else { Ok(value) }
    }
}

/// An object's internal state. It lives on the JavaScript heap, out of a snippet's sight.
#[derive(Clone)]
pub struct Slots<'js> {
    pub host: HostRef<'js>,
    pub owner: Value<'js>,
    state: Object<'js>,
}

impl<'js> Slots<'js> {
    pub(super) fn add_to(host: HostRef<'js>, owner: &Object<'js>) -> Result<Self> {
        let state = host.bare_object()?;
        quickjs::define(owner, host.web.slots_key.get().ok_or(Error::Unknown)?, Slot::Data(&state), false)?;
        Ok(Self { host, owner: owner.clone().into_value(), state })
    }

    pub fn of(host: HostRef<'js>, owner: &Value<'js>) -> Option<Self> {
        let object = owner.as_object().filter(|_| !owner.is_proxy())?;
        let state = quickjs::own_property(object, host.web.slots_key.get()?).ok()??.value.into_object()?;
        Some(Self { host, owner: owner.clone(), state })
    }

    pub fn global(host: HostRef<'js>) -> Result<Self> {
        Self::of(host, &host.ctx.globals()).ok_or(Error::Unknown)
    }

    pub fn get(&self, key: &str) -> Value<'js> {
        self.state.get(key).unwrap_or_else(|_| self.host.undefined())
    }

    pub fn is(&self, key: &str) -> bool {
        is_truthy(&self.get(key))
    }

    pub fn index(&self, key: &str) -> Option<usize> {
        self.get(key).as_int().map(|index| index as usize)
    }

    /// Empty unless the slot holds a string.
    pub fn text(&self, key: &str) -> String {
        let value = self.get(key);
        if value.is_string() { self.host.text(&value).unwrap_or_default() } else { String::new() }
    }

    pub fn slots(&self, key: &str) -> Option<Self> {
        Self::of(self.host, &self.get(key))
    }

    pub fn set(&self, key: &str, value: impl IntoJs<'js>) -> Result<()> {
        self.put(key, &self.host.value(value)?)
    }

    pub fn put(&self, key: &str, value: &Value<'js>) -> Result<()> {
        self.host.define(&self.state, key, value, true)
    }
}

impl Interface {
    /// Makes it a global, which is built at its first use.
    pub fn expose(&'static self, host: HostRef) -> Result<()> {
        host.lazy_with(&host.ctx.globals(), self.name, Box::new(move || Ok(self.class(host)?.0)))
    }

    pub fn instance<'js>(&'static self, host: HostRef<'js>) -> Result<Slots<'js>> {
        Slots::add_to(host, &Object::new_proto(host.ctx.clone(), Some(&self.class(host)?.1))?)
    }

    /// The names of its read-only properties, and their defaults.
    pub(super) fn fields(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.members.split_ascii_whitespace().filter_map(|member| member.split_once('='))
    }

    pub fn class<'js>(&'static self, host: HostRef<'js>) -> Result<(Value<'js>, Object<'js>)> {
        if let Some((_, class, prototype)) = host.web.classes.borrow().iter().find(|built| built.0 == self.name) {
            return Ok((class.clone(), prototype.clone()));
        }
        let class = host.function(self.name, move |call| self.construct(call))?;
        let (statics, prototype): (Object, _) = (class.get()?, host.object()?);
        if let Some(parent) = self.parent {
            let (parent, inherited) = parent.class(host)?;
            statics.set_prototype(parent.as_object())?;
            prototype.set_prototype(Some(&inherited))?;
        }
        host.make_class(&class, &prototype)?;
        host.set_string_tag(&prototype, self.name)?;
        for member in self.members.split_ascii_whitespace().filter(|member| *member != "new") {
            self.define(host, if member.starts_with("::") { &statics } else { &prototype }, member)?;
        }
        if self.members.contains("forEach()") {
            let values = host.intrinsic("Array.prototype.values");
            quickjs::define(&prototype, &Symbol::iterator(host.ctx.clone()), Slot::Data(&values), false)?;
        }
        host.web.classes.borrow_mut().push((self.name, class.clone(), prototype.clone()));
        Ok((class, prototype))
    }

    fn construct<'js>(&'static self, call: &Call<'js>) -> Result<Value<'js>> {
        let host = call.host;
        if !call.this.is_constructor() || !self.members.starts_with("new") {
            return Err(host.type_error("Illegal constructor"));
        }
        let object = Object::new_proto(host.ctx.clone(), host.get(&call.this, "prototype")?.as_object())?;
        let made = (self.serve)(&Member { call, name: "new", own: Slots::add_to(host, &object)?, interface: self })?;
        Ok(if made.is_object() { made } else { object.into_value() })
    }

    pub fn define<'js>(&'static self, host: HostRef<'js>, object: &Object<'js>, member: &'static str) -> Result<()> {
        let (name, default) = member.split_once('=').unwrap_or((member, ""));
        let name = name.trim_matches([':', '@', '(', ')']);
        let body = move |call: &Call<'js>| {
            let own = match member.starts_with("::") || is_nullish(&call.this) {
                true => Slots::global(host)?,
                false => Slots::of(host, &call.this).ok_or_else(|| host.illegal_invocation())?,
            };
            if member.starts_with('@') {
                target::handler_property(&own, name, call.args.first())
            } else if default.is_empty() {
                (self.serve)(&Member { call, name, own, interface: self })
            } else {
                let value = own.get(name);
                if value.is_undefined() { host.ctx.json_parse(default) } else { Ok(value) }
            }
        };
        if member.ends_with(')') {
            host.method(object, name, body)
        } else {
            host.accessor(object, &[if member.starts_with('@') { "on" } else { "" }, name].concat(), body)
        }
    }
}
