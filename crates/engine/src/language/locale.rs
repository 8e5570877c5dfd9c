//! `toLocaleString` and its kin in the commonest locales, the default being American English. QuickJS has no `Intl`.

use super::intrinsics::at_path;
use crate::host::{Call, HostRef};
use crate::quickjs;
use rquickjs::{Filter, Object, Result, Value};

const DATE_PARTS: [&str; 6] = ["getFullYear", "getMonth", "getDate", "getHours", "getMinutes", "getSeconds"];

#[derive(PartialEq)]
enum Locale {
    American,
    British,
    Chinese,
}

pub(super) fn install<'js>(host: HostRef<'js>) -> Result<()> {
    let methods =
        [("toLocaleString", true, true), ("toLocaleDateString", true, false), ("toLocaleTimeString", false, true)];
    for (name, has_date, has_time) in methods.into_iter().filter(|(name, ..)| host.program.mention(name).is_some()) {
        let prototype = at_path(host, "Date.prototype")?;
        let getters = DATE_PARTS.iter().map(|getter| host.get(&prototype, getter)).collect::<Result<Vec<_>>>()?;
        host.method(&prototype.get()?, name, move |call| {
            let mut parts = [0; 6];
            for (part, getter) in parts.iter_mut().zip(&getters) {
                let number = quickjs::call(getter, &call.this, &[])?.as_number().filter(|number| !number.is_nan());
                let Some(number) = number else { return host.value("Invalid Date") };
                *part = number as i32;
            }
            let (locale, is_twelve_hour) = settings(call, name)?;
            let pieces = [has_date.then(|| date(&locale, parts)), has_time.then(|| time(is_twelve_hour, parts))];
            host.value(pieces.into_iter().flatten().collect::<Vec<_>>().join(if locale == Locale::Chinese {
                " "
            } else {
                ", "
            }))
        })?;
    }
    if host.program.mention("toLocaleString").is_none() {
        return Ok(());
    }
    let to_fixed = at_path(host, "Number.prototype.toFixed")?;
    host.method(&at_path(host, "Number.prototype")?.get()?, "toLocaleString", move |call| {
        settings(call, "toLocaleString")?;
        host.value(grouped(&host.text(&quickjs::call(&to_fixed, &call.this, &[host.value(3)?])?)?))
    })
}

/// The locale, and whether its clock has twelve hours. Any other locale or option stops the lane.
fn settings(call: &Call, method: &str) -> Result<(Locale, bool)> {
    let (host, options): (_, Value) = (call.host, call.arg(1));
    let name = if call.arg(0).is_undefined() { String::new() } else { call.text(0)?.to_lowercase() };
    let locale = match name.as_str() {
        "" | "en" | "en-us" | "default" => Locale::American,
        "en-gb" => Locale::British,
        "zh" | "zh-cn" => Locale::Chinese,
        _ => return Err(host.unsupported(&format!("{method}('{}')", call.text(0)?))),
    };
    let keys = options.as_object().map(|options: &Object| options.own_keys::<String>(Filter::new().string()));
    let is_twelve_hour = host.get(&options, "hour12")?.as_bool().unwrap_or(locale == Locale::American);
    match keys
        .into_iter()
        .flatten()
        .flatten()
        .find(|key| key != "hour12" || (is_twelve_hour && locale != Locale::American))
    {
        Some(option) => Err(host.unsupported(&format!("{method}({{ {option} }})"))),
        None => Ok((locale, is_twelve_hour)),
    }
}

fn date(locale: &Locale, [year, month, day, ..]: [i32; 6]) -> String {
    let month = month + 1;
    match locale {
        Locale::American => format!("{month}/{day}/{year}"),
        Locale::British => format!("{day:02}/{month:02}/{year}"),
        Locale::Chinese => format!("{year}/{month}/{day}"),
    }
}

fn time(is_twelve_hour: bool, [.., hour, minute, second]: [i32; 6]) -> String {
    match is_twelve_hour {
        true => format!("{}:{minute:02}:{second:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" }),
        false => format!("{hour:02}:{minute:02}:{second:02}"),
    }
}

/// From a number with three decimals.
fn grouped(fixed: &str) -> String {
    let Some((whole, decimals)) = fixed.split_once('.').filter(|_| !fixed.contains('e')) else {
        return fixed.replace("Infinity", "∞");
    };
    let mut text = whole.to_owned();
    for at in (1 + usize::from(whole.starts_with('-'))..whole.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    format!("{text}.{decimals}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
