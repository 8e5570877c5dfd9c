//! Looking at objects, and changing them, past whatever a snippet has done to the built-ins.

use super::{owned, raw, runtime_of};
use rquickjs::{Ctx, Error, Object, Result, Value, qjs};
use std::ffi::c_int;

/// Tells objects apart for as long as they live.
pub type Address = usize;

pub fn address(object: &Value) -> Address {
    unsafe { qjs::JS_VALUE_GET_PTR(object.as_raw()) as Address }
}

/// The standard's ToObject.
pub fn to_object<'js>(value: &Value<'js>) -> Result<Object<'js>> {
    unsafe { owned(value.ctx(), qjs::JS_ToObject(raw(value.ctx()), value.as_raw())) }?.get()
}

/// A key that no JavaScript can list or guess.
pub fn private_symbol<'js>(ctx: &Ctx<'js>) -> Result<Value<'js>> {
    unsafe { owned(ctx, qjs::JS_NewPrivateSymbol(raw(ctx), c"tag".as_ptr())) }
}

/// The same for all objects of one built-in kind, whatever their prototype.
pub fn class_id(value: &Value) -> u32 {
    unsafe { qjs::JS_GetClassID(value.as_raw()) }
}

/// `Object.is` if strict, or else `==`.
pub fn is_equal<'js>(a: &Value<'js>, b: &Value<'js>, is_strict: bool) -> Result<bool> {
    let (context, a, b) = (raw(a.ctx()), a.as_raw(), b.as_raw());
    match unsafe { if is_strict { qjs::JS_IsSameValue(context, a, b).into() } else { qjs::JS_IsEqual(context, a, b) } }
    {
        ..0 => Err(Error::Exception),
        answer => Ok(answer > 0),
    }
}

/// A copy of a `Uint8Array`'s bytes.
pub fn bytes_of(array: &Value) -> Option<Vec<u8>> {
    // SAFETY: no JavaScript runs while the bytes are borrowed.
    Some(unsafe { array.as_object()?.as_typed_array::<u8>()?.as_bytes() }?.to_vec())
}

/// Writes as many of `bytes` into a `Uint8Array` as fit after `offset`, and says how many.
pub fn write_bytes(array: &Value, offset: usize, bytes: &[u8]) -> usize {
    let Some(mut target) = array.as_object().and_then(|array| array.as_typed_array::<u8>()?.as_raw()) else { return 0 };
    // SAFETY: no JavaScript runs while the bytes are borrowed, and `bytes` is not in the JavaScript heap.
    let target = unsafe { target.as_mut() }.get_mut(offset..).unwrap_or_default();
    let count = target.len().min(bytes.len());
    target[..count].copy_from_slice(&bytes[..count]);
    count
}

pub struct Property<'js> {
    pub value: Value<'js>,
    pub getter: Value<'js>,
    pub setter: Value<'js>,
    pub enumerable: bool,
}

fn with_atom<R>(key: &Value, body: impl FnOnce(*mut qjs::JSContext, qjs::JSAtom) -> R) -> R {
    let context = raw(key.ctx());
    unsafe {
        let atom = qjs::JS_ValueToAtom(context, key.as_raw());
        let result = body(context, atom);
        qjs::JS_FreeAtom(context, atom);
        result
    }
}

/// Reads an own property without running its getter.
pub fn own_property<'js>(object: &Object<'js>, key: &Value<'js>) -> Result<Option<Property<'js>>> {
    let (ctx, undefined) = (object.ctx(), qjs::JS_UNDEFINED);
    let mut found = qjs::JSPropertyDescriptor { flags: 0, value: undefined, getter: undefined, setter: undefined };
    unsafe {
        match with_atom(key, |context, atom| qjs::JS_GetOwnProperty(context, &mut found, object.as_raw(), atom)) {
            ..0 => Err(Error::Exception),
            0 => Ok(None),
            _ => Ok(Some(Property {
                value: owned(ctx, found.value)?,
                getter: owned(ctx, found.getter)?,
                setter: owned(ctx, found.setter)?,
                enumerable: found.flags & qjs::JS_PROP_ENUMERABLE as c_int != 0,
            })),
        }
    }
}

pub enum Slot<'a, 'js> {
    Data(&'a Value<'js>),
    Accessor { getter: &'a Value<'js>, setter: &'a Value<'js> },
}

/// Defines a configurable own property, past any setter that a snippet put on a prototype.
pub fn define<'js>(object: &Object<'js>, key: &Value<'js>, slot: Slot<'_, 'js>, enumerable: bool) -> Result<()> {
    let undefined = qjs::JS_UNDEFINED;
    let (kind, value, getter, setter) = match slot {
        Slot::Data(value) => {
            let flags = qjs::JS_PROP_HAS_VALUE | qjs::JS_PROP_HAS_WRITABLE | qjs::JS_PROP_WRITABLE;
            (flags, value.as_raw(), undefined, undefined)
        }
        Slot::Accessor { getter, setter } => {
            (qjs::JS_PROP_HAS_GET | qjs::JS_PROP_HAS_SET, undefined, getter.as_raw(), setter.as_raw())
        }
    };
    let shown = if enumerable { qjs::JS_PROP_ENUMERABLE } else { 0 };
    let flags = kind | shown | qjs::JS_PROP_HAS_ENUMERABLE | qjs::JS_PROP_HAS_CONFIGURABLE | qjs::JS_PROP_CONFIGURABLE;
    let status = with_atom(key, |context, atom| unsafe {
        qjs::JS_DefineProperty(context, object.as_raw(), atom, value, getter, setter, flags as c_int)
    });
    if status < 0 { Err(Error::Exception) } else { Ok(()) }
}

/// The name of an object's built-in kind, such as `Map`, whatever its prototype.
pub fn class_name(object: &Value) -> String {
    let ctx = object.ctx();
    let name = unsafe {
        let atom = qjs::JS_GetClassName(runtime_of(ctx), class_id(object) as _);
        let name = owned(ctx, qjs::JS_AtomToString(raw(ctx), atom));
        qjs::JS_FreeAtom(raw(ctx), atom);
        name
    };
    name.and_then(|name| name.get()).unwrap_or_default()
}

/// The prototype that objects of this one's built-in kind start with.
pub fn class_prototype<'js>(object: &Value<'js>) -> Value<'js> {
    let ctx = object.ctx();
    unsafe { Value::from_raw(ctx.clone(), qjs::JS_GetClassProto(raw(ctx), class_id(object) as _)) }
}

/// Looks past proxies, whose traps could throw.
pub fn prototype<'js>(object: &Object<'js>) -> Option<Object<'js>> {
    let mut object = object.clone();
    while let Some(proxy) = object.as_proxy() {
        object = proxy.target().map_err(|_| object.ctx().catch()).ok()?;
    }
    object.get_prototype()
}
