//! The common part of `Buffer`.

use super::encoding::Encoding;
use super::errors;
use super::members::{self, Table, count};
use crate::host::{Call, HostRef};
use crate::{console, quickjs};
use rquickjs::convert::Coerced;
use rquickjs::{Object, Result, TypedArray, Value};

const BYTES_INSPECTED: usize = 50;

const STATICS: Table = &[
    ("from", from),
    ("alloc allocUnsafe allocUnsafeSlow", allocate),
    ("isBuffer", |call| {
        call.host.value(members::inherits_from(&call.arg(0), &members::prototype_of(&class(call.host)?)?))
    }),
    ("byteLength", |call| call.host.value(data(call.host, "string", &call.arg(0), &call.arg(1))?.len())),
    ("compare", |call| call.host.value(bytes(call.host, &call.arg(0))?.cmp(&bytes(call.host, &call.arg(1))?) as i32)),
    ("concat", |call| {
        if !call.arg(0).is_array() {
            return Err(errors::wrong_type(call.host, "list", "an instance of Array", &call.arg(0)));
        }
        let mut joined = join(call.host, &call.host.items(&call.arg(0))?)?;
        let length = count(&call.arg(1)).unwrap_or(joined.len());
        call.host.reserve(length)?;
        joined.resize(length, 0);
        new(call.host, &joined)
    }),
];

const METHODS: Table = &[
    ("toString", |call| {
        let (all, encoding) = (own(call)?, Encoding::named(call.host, &call.arg(0))?);
        decoded(call.host, &all[range(call, 1, all.len())], encoding.or(Some(Encoding::Utf8)))
    }),
    ("toJSON", |call| {
        let json = call.host.object()?;
        call.host.set(&json, "type", "Buffer")?;
        call.host.set(&json, "data", call.host.array(call.host.items(&call.this)?)?)?;
        Ok(json.into_value())
    }),
    ("equals", |call| call.host.value(own(call)? == bytes(call.host, &call.arg(0))?)),
    ("compare", |call| call.host.value(own(call)?.cmp(&bytes(call.host, &call.arg(0))?) as i32)),
    ("slice", |call| call.host.call_method(&call.this, "subarray", &call.args)),
    ("indexOf", |call| call.host.value(find(call)?.map_or(-1, |index| index as i32))),
    ("includes", |call| call.host.value(find(call)?.is_some())),
    ("write", |call| {
        let mut text = data(call.host, "string", &call.arg(0), &call.arg(call.args.len().max(2) - 1))?;
        text.truncate(count(&call.arg(2)).unwrap_or(text.len()));
        call.host.value(quickjs::write_bytes(&call.this, count(&call.arg(1)).unwrap_or(0), &text))
    }),
    ("copy", |call| {
        let all = own(call)?;
        call.host.value(quickjs::write_bytes(
            &call.arg(0),
            count(&call.arg(1)).unwrap_or(0),
            &all[range(call, 2, all.len())],
        ))
    }),
    ("fill", |call| {
        let range = range(call, 1, own(call)?.len());
        quickjs::write_bytes(&call.this, range.start, &repeated(call, 0, range.len())?);
        members::this(call)
    }),
    ("inspect", |call| {
        let all = own(call)?;
        let shown = Vec::from_iter(all.chunks(1).take(BYTES_INSPECTED).map(|byte| Encoding::Hex.decode(byte)));
        let more = match all.len().saturating_sub(BYTES_INSPECTED) {
            0 => String::new(),
            _ if call.host.version() < 11 => " ... ".to_owned(),
            more => format!(" ... {}", console::counted(more, "more byte")),
        };
        call.host.value(format!("<Buffer {}{more}>", shown.join(" ")))
    }),
];

pub(super) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "Buffer", |host| {
        let class =
            host.function("Buffer", |call| if call.arg(0).is_number() { allocate(call) } else { from(call) })?;
        let inherited = TypedArray::<u8>::new_copy(host.ctx.clone(), [])?.as_object().get_prototype();
        let (prototype, statics) = (Object::new_proto(host.ctx.clone(), inherited.as_ref())?, class.get::<Object>()?);
        statics.set_prototype(Some(&prototype.get("constructor")?))?;
        host.make_class(&class, &prototype)?;
        members::methods(host, &statics, STATICS)?;
        members::unmodelled(host, &statics, "Buffer", "isEncoding poolSize copyBytesFrom@19")?;
        members::methods(host, &prototype, METHODS)?;
        members::set_hidden(&prototype, &console::inspect_key(host)?, &prototype.get("inspect")?)?;
        let others = "lastIndexOf swap16 swap32 readInt8 readUInt8 readInt16BE readInt16LE readUInt16BE readUInt16LE \
                      readInt32BE readInt32LE readUInt32BE readUInt32LE readFloatBE readFloatLE readDoubleBE \
                      readDoubleLE writeInt8 writeUInt8 writeInt16BE writeInt16LE writeUInt16BE writeUInt16LE \
                      writeInt32BE writeInt32LE writeUInt32BE writeUInt32LE writeFloatBE writeFloatLE writeDoubleBE \
                      writeDoubleLE readIntBE readIntLE readUIntBE readUIntLE writeIntBE writeIntLE writeUIntBE writeUIntLE";
        members::unmodelled(host, &prototype, "Buffer", others)?;
        Ok(class)
    })
}

pub(super) fn module(host: HostRef) -> Result<Value> {
    let module =
        members::module(host, "buffer", &[], "constants kMaxLength transcode Blob@15 File@19 atob@15 btoa@15")?;
    host.set(&module, "Buffer", class(host)?)?;
    Ok(module.into_value())
}

pub(super) fn new<'js>(host: HostRef<'js>, bytes: &[u8]) -> Result<Value<'js>> {
    let buffer = TypedArray::<u8>::new_copy(host.ctx.clone(), bytes)?.into_object();
    buffer.set_prototype(Some(&members::prototype_of(&class(host)?)?))?;
    Ok(buffer.into_value())
}

/// A string if there is an encoding, or else a `Buffer`.
pub(super) fn decoded<'js>(host: HostRef<'js>, bytes: &[u8], encoding: Option<Encoding>) -> Result<Value<'js>> {
    let Some(encoding) = encoding else { return new(host, bytes) };
    host.reserve(bytes.len().saturating_mul(if encoding == Encoding::Hex { 2 } else { 1 }))?;
    host.value(encoding.decode(bytes))
}

pub(super) fn is_bytes(value: &Value) -> bool {
    value.as_object().is_some_and(Object::is_typed_array::<u8>)
}

pub(super) fn bytes<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<Vec<u8>> {
    let wrong = || errors::wrong_type(host, "buffer", "an instance of Buffer or Uint8Array", value);
    let bytes = quickjs::bytes_of(value).ok_or_else(wrong)?;
    host.reserve(bytes.len())?;
    Ok(bytes)
}

/// The bytes of a string or buffer that was given as the argument `name`.
pub(super) fn data<'js>(host: HostRef<'js>, name: &str, value: &Value<'js>, options: &Value<'js>) -> Result<Vec<u8>> {
    if value.is_string() {
        Ok(Encoding::from_options(host, options)?.unwrap_or(Encoding::Utf8).encode(host.text(value)?))
    } else if is_bytes(value) {
        bytes(host, value)
    } else {
        Err(errors::wrong_type(host, name, "of type string or an instance of Buffer, TypedArray, or DataView", value))
    }
}

pub(super) fn join<'js>(host: HostRef<'js>, parts: &[Value<'js>]) -> Result<Vec<u8>> {
    let mut joined = Vec::new();
    for part in parts {
        joined.append(&mut bytes(host, part)?);
    }
    Ok(joined)
}

/// The bytes of the first argument of a stream's `_write` or `_writev`.
pub(super) fn written<'js>(host: HostRef<'js>, given: &Value<'js>) -> Result<Vec<u8>> {
    if !given.is_array() {
        return data(host, "chunk", given, &host.undefined());
    }
    join(host, &host.items(given)?.iter().map(|write| host.get(write, "chunk")).collect::<Result<Vec<_>>>()?)
}

/// Of a string or a buffer.
pub(super) fn length<'js>(host: HostRef<'js>, chunk: &Value<'js>) -> Result<usize> {
    if chunk.is_string() {
        Ok(host.text(chunk)?.encode_utf16().count())
    } else {
        // `TypedArray::len` reads the `length` property, and panics if that fails.
        Ok(chunk.get::<TypedArray<u8>>()?.as_raw().map_or(0, |bytes| bytes.len()))
    }
}

/// A string or a buffer, cut in two.
pub(super) fn split<'js>(host: HostRef<'js>, chunk: &Value<'js>, at: usize) -> Result<[Value<'js>; 2]> {
    if !chunk.is_string() {
        let part = |args: &[Value<'js>]| host.call_method(chunk, "subarray", args);
        return Ok([part(&[host.value(0)?, host.value(at)?])?, part(&[host.value(at)?])?]);
    }
    let units = Vec::from_iter(host.text(chunk)?.encode_utf16());
    let (start, rest) = units.split_at(at.min(units.len()));
    Ok([host.value(String::from_utf16_lossy(start))?, host.value(String::from_utf16_lossy(rest))?])
}

fn own(call: &Call) -> Result<Vec<u8>> {
    bytes(call.host, &call.this)
}

/// The optional start and end at argument `first`.
fn range(call: &Call, first: usize, length: usize) -> std::ops::Range<usize> {
    let end = count(&call.arg(first + 1)).unwrap_or(length).min(length);
    count(&call.arg(first)).unwrap_or(0).min(end)..end
}

fn pattern(call: &Call, index: usize) -> Result<Vec<u8>> {
    match call.arg(index) {
        value if value.is_string() || value.is_object() => {
            data(call.host, "value", &value, &call.arg(call.args.len().max(index + 2) - 1))
        }
        value => Ok(vec![value.get::<Coerced<i32>>()?.0 as u8]),
    }
}

fn repeated(call: &Call, index: usize, length: usize) -> Result<Vec<u8>> {
    call.host.reserve(length)?;
    let pattern = pattern(call, index)?;
    let mut bytes = pattern.repeat(length.div_ceil(pattern.len().max(1)));
    bytes.resize(length, 0);
    Ok(bytes)
}

fn find(call: &Call) -> Result<Option<usize>> {
    let (all, wanted) = (own(call)?, pattern(call, 0)?);
    call.host.reserve(all.len().saturating_mul(wanted.len() / 64))?;
    let from = call.arg(1).as_number().map_or(0.0, |from| if from < 0.0 { from + all.len() as f64 } else { from });
    Ok((from as usize..=all.len()).find(|&index| all[index..].starts_with(&wanted)))
}

fn allocate<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let size =
        count(&call.arg(0)).ok_or_else(|| errors::wrong_type(call.host, "size", "of type number", &call.arg(0)))?;
    new(call.host, &repeated(call, 1, size)?)
}

fn from<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let (host, source) = (call.host, call.arg(0));
    if !source.is_object() {
        return new(host, &data(host, "value", &source, &call.arg(1))?);
    }
    let (class, json) = (class(host)?, host.get(&source, "data")?);
    let array = class.get::<Object>()?.get_prototype().ok_or(rquickjs::Error::Unknown)?;
    quickjs::construct(&array, &class, &if json.is_array() { vec![json] } else { call.rest(0) })
}
