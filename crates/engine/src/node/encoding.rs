//! Text as bytes, in the encodings that Node names.

use super::errors;
use crate::host::HostRef;
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use rquickjs::{Result, Value};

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

    pub fn encode(self, text: String) -> Vec<u8> {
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
            Self::Hex => {
                let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
                digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])).collect()
            }
            Self::Base64 => BASE64_STANDARD.encode(bytes),
            Self::Base64Url => BASE64_URL_SAFE_NO_PAD.encode(bytes),
        }
    }
}
