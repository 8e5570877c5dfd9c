//! Primitives and property names inside a printed value.

use crate::host::HostRef;
use rquickjs::{Result, Value};
use tickline_trace::Runtime;

const LONGEST_STRING: usize = 10_000;

/// JavaScript's `length`.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `room` is how long a string may be before Node breaks it at its line ends.
pub fn show<'js>(host: HostRef<'js>, value: &Value<'js>, room: usize, indent: usize) -> Result<String> {
    if let Some(symbol) = value.as_symbol() {
        let description = symbol.description()?;
        let description = if description.is_undefined() { String::new() } else { host.text(&description)? };
        return Ok(format!("Symbol({description})"));
    }
    let text = host.text(value)?;
    Ok(match value.as_number() {
        Some(number) if number == 0.0 && number.is_sign_negative() => "-0".to_owned(),
        _ if value.is_big_int() => text + "n",
        _ if !value.is_string() => text,
        _ if host.version() < 12 || !host.runtime.is_node() => quote(host, &text),
        _ => {
            let (kept, cut) = text.split_at(text.char_indices().nth(LONGEST_STRING).map_or(text.len(), |(at, _)| at));
            let lines = if length(kept) > room.max(16) { kept.split_inclusive('\n').collect() } else { vec![kept] };
            let lines: Vec<_> = lines.into_iter().map(|line| quote(host, line)).collect();
            let more =
                if cut.is_empty() { String::new() } else { format!("... {}", counted(length(cut), "more character")) };
            lines.join(&format!(" +\n{:1$}", "", indent + 2)) + &more
        }
    })
}

pub fn quote(host: HostRef, text: &str) -> String {
    let is_free = |mark: &char| !(text.contains(*mark) || (*mark == '`' && text.contains("${")));
    let mark = match host.runtime {
        Runtime::Firefox => '"',
        Runtime::Node8 | Runtime::Node10 => '\'',
        _ => ['\'', '"', '`'].into_iter().find(is_free).unwrap_or('\''),
    };
    let mut quoted = String::from(mark);
    for letter in text.chars() {
        match letter {
            '\n' => quoted += "\\n",
            '\t' => quoted += "\\t",
            '\r' => quoted += "\\r",
            '\u{8}' => quoted += "\\b",
            '\u{c}' => quoted += "\\f",
            _ if letter == mark || letter == '\\' => quoted.extend(['\\', letter]),
            ..' ' if host.version() < 12 => quoted += &format!("\\u{:04x}", letter as u32),
            _ if letter.is_control() && host.version() >= 12 => quoted += &format!("\\x{:02X}", letter as u32),
            _ => quoted.push(letter),
        }
    }
    quoted.push(mark);
    quoted
}

pub fn key<'js>(host: HostRef<'js>, key: &Value<'js>, is_enumerable: bool) -> Result<String> {
    let name = if key.is_symbol() { show(host, key, 0, 0)? } else { host.text(key)? };
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name.starts_with(|first: char| !first.is_ascii_digit());
    Ok(match key.is_symbol() {
        _ if !is_enumerable => format!("[{name}]"),
        true if host.version() < 24 => format!("[{name}]"),
        false if !is_word && host.runtime.is_node() => quote(host, &name),
        _ => name,
    })
}
