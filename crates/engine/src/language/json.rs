//! `JSON.parse`'s errors, whose messages quote the text.

use super::intrinsics::at_path;
use crate::host::HostRef;
use rquickjs::{Result, Value};
use tickline_trace::Runtime;

/// V8 quotes this many characters on either side of the mistake.
const CONTEXT: usize = 10;

pub(super) fn install(host: HostRef) -> Result<()> {
    let original = at_path(host, "JSON.parse")?;
    let native = host.native(move |call| {
        let text = call.arg(0).get::<rquickjs::convert::Coerced<rquickjs::String>>()?.0.into_value();
        host.call(&original, &[text.clone(), call.arg(1)]).or_else(|error| {
            let error = host.thrown(error);
            reword(host, &error, &host.text(&text)?)?;
            Err(host.ctx.throw(error))
        })
    });
    host.define_native(&at_path(host, "JSON")?.get()?, "parse", 2, native)
}

fn reword<'js>(host: HostRef<'js>, error: &Value<'js>, text: &str) -> Result<()> {
    // Any other error is the reviver's.
    let backtrace = if error.is_error() { host.backtrace(error) } else { String::new() };
    let place = backtrace.lines().next().and_then(|line| line.trim().strip_prefix("at <input>:")?.split_once(':'));
    let Some((Ok(line), Ok(column))) = place.map(|(line, column)| (line.parse::<usize>(), column.parse::<usize>()))
    else {
        return Ok(());
    };
    let message = host.text(&host.get(error, "message")?)?;
    let (complaint, stated) = message.split_once(" in JSON at position ").unwrap_or((&message, ""));
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let stated = stated.split(' ').next().and_then(|position| position.parse().ok());
    let byte = if complaint.ends_with("JSON input") {
        text.len()
    } else {
        stated.unwrap_or(line_start + column.saturating_sub(1))
    };
    let message = wording(host, complaint, stated.is_some(), text.split_at(text.floor_char_boundary(byte)));
    host.define(&error.get()?, "message", &host.value(message)?, false)
}

fn wording(host: HostRef, complaint: &str, is_specific: bool, (before, after): (&str, &str)) -> String {
    let is_trailing = complaint.ends_with("at the end");
    // V8 reads as far into a word as it agrees with a keyword.
    let agreed = |keyword: &str| keyword.bytes().zip(after.bytes()).take_while(|(own, given)| own == given).count();
    let keyword =
        ["true", "false", "null"].map(agreed).into_iter().max().filter(|_| !is_specific && !is_trailing).unwrap_or(0);
    let letters: Vec<char> = before.chars().chain(after.chars()).collect();
    let position = before.chars().count() + keyword;
    let (line, column) =
        (before.split('\n').count(), 1 + before.rsplit('\n').next().unwrap_or_default().chars().count());
    let follows_comma = complaint.starts_with("Expected property name") && before.trim_end().ends_with(',');
    let complaint = if follows_comma { "Expected double-quoted property name" } else { complaint };
    if host.runtime == Runtime::Firefox {
        let complaint = match complaint {
            _ if after.is_empty() => "unexpected end of data".to_owned(),
            _ if is_specific => complaint.to_lowercase().replace("property value", "property value in object"),
            _ if is_trailing => "unexpected non-whitespace character after JSON data".to_owned(),
            _ => format!("unexpected {}", if keyword > 0 { "keyword" } else { "character" }),
        };
        return format!("JSON.parse: {complaint} at line {line} column {column} of the JSON data");
    }
    let (text, place) = ([before, after].concat(), format!("at position {position} (line {line} column {column})"));
    match letters.get(position) {
        _ if is_specific && host.version() >= 20 => format!("{complaint} in JSON {place}"),
        None => "Unexpected end of JSON input".to_owned(),
        Some('"') if host.version() < 20 => format!("Unexpected string in JSON at position {position}"),
        Some('0'..='9' | '-') if host.version() < 20 => format!("Unexpected number in JSON at position {position}"),
        Some(found) if host.version() < 20 => format!("Unexpected token {found} in JSON at position {position}"),
        _ if is_trailing => format!("Unexpected non-whitespace character after JSON {place}"),
        _ if matches!(text.as_str(), "undefined" | "NaN" | "Infinity" | "[object Object]") => {
            format!("\"{text}\" is not valid JSON")
        }
        Some(found) => {
            let is_long = letters.len() > 2 * CONTEXT;
            let shown = if is_long {
                position.saturating_sub(CONTEXT)..letters.len().min(position + CONTEXT)
            } else {
                0..letters.len()
            };
            let dots = |is_cut| if is_cut { "..." } else { "" };
            let (head, tail) = (dots(is_long && position >= CONTEXT), dots(shown.end < letters.len()));
            format!(
                "Unexpected token '{found}', {head}\"{}\"{tail} is not valid JSON",
                String::from_iter(&letters[shown])
            )
        }
    }
}
