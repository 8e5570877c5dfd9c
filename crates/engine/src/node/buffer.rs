//! The common part of `Buffer`.

use super::errors;
use super::members::{self, Table, count};
use crate::host::{Call, HostRef};
use crate::{console, quickjs};
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use rquickjs::convert::Coerced;
use rquickjs::{Object, Result, TypedArray, Value};

const BYTES_INSPECTED: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
    Latin1,
    Ascii,
    Hex,
    Base64,
    Base64Url,
}

impl Encoding {
    /// `None` for anything but a name, such as a callback in the place of one.
    pub fn named<'js>(host: HostRef<'js>, name: &Value<'js>) -> Result<Option<Self>> {
        let name = if name.is_string() { host.text(name)? } else { String::new() };
        Ok(Some(match name.to_ascii_lowercase().as_str() {
            "" | "buffer" => return Ok(None),
            "utf8" | "utf-8" => Self::Utf8,
            "utf16le" | "utf-16le" | "ucs2" | "ucs-2" => Self::Utf16,
            "latin1" | "binary" => Self::Latin1,
            "ascii" => Self::Ascii,
            "hex" => Self::Hex,
            "base64" => Self::Base64,
            "base64url" if host.version() >= 15 => Self::Base64Url,
            _ => return Err(errors::throw_coded(host, "ERR_UNKNOWN_ENCODING", &format!("Unknown encoding: {name}"))),
        }))
    }

    /// From an encoding's name, or from options with an `encoding`.
    pub fn from_options<'js>(host: HostRef<'js>, options: &Value<'js>) -> Result<Option<Self>> {
        Self::named(host, &if options.is_string() { options.clone() } else { host.get(options, "encoding")? })
    }

    fn encode(self, text: String) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into_bytes(),
            Self::Utf16 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Latin1 | Self::Ascii => text.encode_utf16().map(|unit| unit as u8).collect(),
            Self::Hex => (0..).map_while(|at| u8::from_str_radix(text.get(2 * at..2 * at + 2)?, 16).ok()).collect(),
            Self::Base64 | Self::Base64Url => {
                // Node takes both alphabets, skips what is in neither, and drops bits that are left over.
                let digits = text.split('=').next().unwrap_or_default().replace('+', "-").replace('/', "_");
                let mut digits = digits.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_', "");
                let length = digits.len() * 3 / 4;
                digits += &"AAA"[..digits.len().next_multiple_of(4) - digits.len()];
                let mut bytes = BASE64_URL_SAFE_NO_PAD.decode(digits).unwrap_or_default();
                bytes.truncate(length);
                bytes
            }
        }
    }

    /// How many of `bytes` can be decoded without those that follow.
    pub fn whole_characters(self, bytes: &[u8]) -> usize {
        let unfinished = match self {
            Self::Utf8 => bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len()),
            Self::Utf16 => bytes.len() % 2,
            Self::Base64 | Self::Base64Url => bytes.len() % 3,
            Self::Latin1 | Self::Ascii | Self::Hex => 0,
        };
        bytes.len() - unfinished
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Utf16 => String::from_utf16_lossy(&Vec::from_iter(
                bytes.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)),
            )),
            Self::Latin1 => bytes.iter().copied().map(char::from).collect(),
            Self::Ascii => bytes.iter().map(|byte| char::from(byte & 0x7f)).collect(),
            Self::Hex => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
            Self::Base64 => BASE64_STANDARD.encode(bytes),
            Self::Base64Url => BASE64_URL_SAFE_NO_PAD.encode(bytes),
        }
    }
}

const STATICS: Table = &[
    ("from", from),
    ("alloc allocUnsafe allocUnsafeSlow", allocate),
    ("isBuffer", |call| {
        call.host.value(members::inherits_from(&call.arg(0), &members::prototype_of(&class(call.host)?)?))
    }),
    ("byteLength", |call| call.host.value(data(call.host, "string", &call.arg(0), &call.arg(1))?.len())),
    ("compare", |call| call.host.value(bytes(call.host, &call.arg(0))?.cmp(&bytes(call.host, &call.arg(1))?) as i32)),
    ("concat", |call| {
        let mut joined = join(call.host, &members::items(call.host, &call.arg(0))?)?;
        let length = count(&call.arg(1)).unwrap_or(joined.len());
        members::reserve(call.host, length)?;
        joined.resize(length, 0);
        new(call.host, &joined)
    }),
];

const METHODS: Table = &[
    ("toString", |call| {
        let (all, encoding) = (own(call)?, Encoding::named(call.host, &call.arg(0))?);
        call.host.value(encoding.unwrap_or(Encoding::Utf8).decode(&all[range(call, 1, all.len())]))
    }),
    ("toJSON", |call| {
        let json = call.host.object()?;
        call.host.set(&json, "type", "Buffer")?;
        call.host.set(&json, "data", call.host.array(members::items(call.host, &call.this)?)?)?;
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
            more => format!(" ... {more} more byte{}", if more > 1 { "s" } else { "" }),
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
    encoding.map_or_else(|| new(host, bytes), |encoding| host.value(encoding.decode(bytes)))
}

pub(super) fn is_bytes(value: &Value) -> bool {
    value.as_object().is_some_and(Object::is_typed_array::<u8>)
}

pub(super) fn bytes<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<Vec<u8>> {
    let wrong = || errors::wrong_type(host, "buffer", "an instance of Buffer or Uint8Array", value);
    let bytes = quickjs::bytes_of(value).ok_or_else(wrong)?;
    members::reserve(host, bytes.len())?;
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
    join(host, &members::items(host, given)?.iter().map(|write| host.get(write, "chunk")).collect::<Result<Vec<_>>>()?)
}

/// Of a string or a buffer.
pub(super) fn length<'js>(host: HostRef<'js>, chunk: &Value<'js>) -> Result<usize> {
    if chunk.is_string() {
        Ok(host.text(chunk)?.encode_utf16().count())
    } else {
        Ok(chunk.get::<TypedArray<u8>>()?.len())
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
    members::reserve(call.host, length)?;
    Ok(pattern(call, index)?.into_iter().cycle().chain(std::iter::repeat(0)).take(length).collect())
}

fn find(call: &Call) -> Result<Option<usize>> {
    let (all, wanted) = (own(call)?, pattern(call, 0)?);
    members::reserve(call.host, all.len().saturating_mul(wanted.len() / 64))?;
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
