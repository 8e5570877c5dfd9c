//! The arguments of `console.log`, and its format strings.

use super::inspect::{Inspector, inspect};
use crate::host::HostRef;
use rquickjs::convert::Coerced;
use rquickjs::{Result, Value};
use tickline_trace::limits;

/// What `console.log` prints for these arguments, which in Node is `util.format`.
pub fn format<'js>(host: HostRef<'js>, args: &[Value<'js>]) -> Result<String> {
    let Some((first, rest)) = args.split_first() else { return Ok(String::new()) };
    let is_old = host.version() < 12;
    let mut rest = rest.iter();
    let mut text = match first.is_string() {
        true if args.len() == 1 => host.text(first)?,
        true => fill(host, &host.text(first)?, &mut rest)?,
        false => argument(host, first)?,
    };
    for value in rest {
        if text.len() > limits::OUTPUT_BYTES {
            break;
        }
        text.push(' ');
        text += &match (is_old, first.is_string()) {
            (true, false) => inspect(host, value)?,
            (true, true) if value.is_function() || !(value.is_object() || value.is_symbol()) => host.text(value)?,
            _ => argument(host, value)?,
        };
    }
    Ok(text)
}

fn argument<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<String> {
    let is_bare = value.is_string() || (value.is_function() && !host.runtime.is_node());
    if is_bare { host.text(value) } else { inspect(host, value) }
}

fn fill<'js>(host: HostRef<'js>, template: &str, values: &mut std::slice::Iter<Value<'js>>) -> Result<String> {
    let known = match host.runtime.node_version() {
        None => "sdifoOc",
        Some(..12) => "sdifoOj",
        Some(_) => "sdifoOjc",
    };
    let (mut text, mut letters) = (String::new(), template.chars());
    while let Some(letter) = letters.next().filter(|_| text.len() <= limits::OUTPUT_BYTES) {
        let Some(code) = (letter == '%').then(|| letters.next()).flatten() else {
            text.push(letter);
            continue;
        };
        match known.contains(code).then(|| values.next()).flatten() {
            Some(value) => text += &substitute(host, code, value)?,
            None if code == '%' => text.push('%'),
            None => text.extend(['%', code]),
        }
    }
    Ok(text)
}

fn substitute<'js>(host: HostRef<'js>, code: char, value: &Value<'js>) -> Result<String> {
    let is_old = host.version() < 12;
    let number = |number: Value<'js>| if is_old { host.text(&number) } else { inspect(host, &number) };
    let parsed = |parser| number(host.call(&host.intrinsic(parser), std::slice::from_ref(value))?);
    match code {
        'c' => Ok(String::new()),
        's' if !is_old && value.is_object() && !value.is_function() && !has_own_to_string(host, value)? => {
            Inspector::new(host, 0.0).show(value)
        }
        's' if value.is_symbol() || (!is_old && (value.is_number() || value.is_big_int())) => inspect(host, value),
        's' => host.text(value),
        'd' | 'i' if value.is_big_int() => inspect(host, value),
        'd' | 'i' | 'f' if value.is_symbol() => Ok("NaN".to_owned()),
        'd' if host.runtime.is_node() => number(Value::new_float(host.ctx.clone(), value.get::<Coerced<f64>>()?.0)),
        'd' | 'i' => parsed("parseInt"),
        'f' => parsed("parseFloat"),
        'j' => match host.ctx.json_stringify(value).map_err(|error| host.thrown(error)) {
            Ok(json) => json.map_or(Ok("undefined".to_owned()), |json| host.text(&json)),
            Err(error) if host.text(&host.get(&error, "message")?)?.contains("circular") => Ok("[Circular]".to_owned()),
            Err(error) => Err(host.ctx.throw(error)),
        },
        'o' if host.runtime.is_node() => Inspector { shows_hidden: true, ..Inspector::new(host, 4.0) }.show(value),
        _ => inspect(host, value),
    }
}

/// Did the snippet write this object's `toString`?
fn has_own_to_string<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<bool> {
    let method = host.get(value, "toString")?;
    Ok(method.is_function() && !host.source_of(&method)?.contains("[native code]"))
}
