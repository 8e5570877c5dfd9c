//! Finds in the source what an error's message has to name.

use crate::host::HostRef;
use crate::language::{apis, stack};
use crate::quickjs;
use crate::source::{Usage, Use, describe};
use rquickjs::{Result, Value};
use tickline_trace::{NoteKind, Runtime, Span};

/// A method of one of these is most likely there.
const COMMON_OWNERS: [&str; 5] =
    ["Promise.prototype", "Array.prototype", "String.prototype", "Function.prototype", "JSON"];

pub struct Fault<'js> {
    host: HostRef<'js>,
    /// Where the snippet was when the error was made.
    offset: Option<u32>,
    /// The function that was running, and whether that is a built-in.
    function: String,
    is_native: bool,
}

impl<'js> Fault<'js> {
    pub fn of(host: HostRef<'js>, value: &Value<'js>) -> Self {
        // Naming the fault takes a few searches of the source.
        host.spend(host.program.text().len() as u64 / 256);
        let backtrace = host.backtrace(value);
        let (function, place) = backtrace
            .lines()
            .next()
            .and_then(|line| line.trim().strip_prefix("at ")?.rsplit_once(" ("))
            .unwrap_or_default();
        let offset = stack::places(host, value).first().map(|(_, offset)| *offset);
        Self { host, offset, function: function.to_owned(), is_native: place == "native)" }
    }

    fn span(&self) -> Option<Span> {
        self.offset.map(|offset| self.host.program.span_at(offset))
    }

    /// A snippet may happen to word an error just as QuickJS does.
    pub fn is_snippets_own(&self, message: &str) -> bool {
        let makes_error = |found: &&Use| {
            let callee = self.source(found.operand.clone());
            callee.ends_with("Error") || callee.ends_with("Exception") || callee == "super"
        };
        let is_written = |quote| self.host.program.text().contains(&format!("{quote}{message}{quote}"));
        self.uses(&[Usage::Call, Usage::New]).iter().take(3).any(makes_error)
            && ['\'', '"', '`'].into_iter().any(is_written)
    }

    fn source(&self, range: std::ops::Range<u32>) -> &str {
        &self.host.program.text()[range.start as usize..range.end as usize]
    }

    /// The uses around the fault, innermost first.
    fn uses(&self, usages: &[Usage]) -> Vec<&Use> {
        let is_around = |found: &&Use| self.offset.is_some_and(|offset| found.whole.contains(&offset));
        let all = &self.host.program.facts().uses;
        self.host.spend(all.len() as u64 / 16);
        let mut uses: Vec<_> = all.iter().filter(|found| usages.contains(&found.usage)).filter(is_around).collect();
        uses.sort_by_key(|found| found.whole.len());
        uses
    }

    /// A declaration's pattern has no position of its own, and gets that of the statement before.
    fn pattern(&self, usage: Usage) -> Option<&Use> {
        let nearby = self.offset?..self.offset? + 200;
        let follows = |found: &&Use| found.usage == usage && nearby.contains(&found.whole.start);
        self.uses(&[usage]).first().copied().or_else(|| self.host.program.facts().uses.iter().find(follows))
    }

    fn operand(&self, found: &Use) -> String {
        describe(self.source(found.operand.clone()))
    }

    /// The first argument of the call of the running built-in, where the source shows its value.
    fn argument(&self) -> String {
        let calls = self.uses(&[Usage::Call, Usage::New]);
        let call = calls.iter().find(|call| self.source(call.operand.clone()).ends_with(&self.function));
        let arguments = call.map_or("", |call| self.source(call.operand.end..call.whole.end)).trim();
        let inside = arguments.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or_default().trim();
        match inside.chars().next() {
            None => "undefined".to_owned(),
            Some('{') => "#<Object>".to_owned(),
            Some(_) => describe(inside.split(',').next().unwrap_or(inside)),
        }
    }

    /// QuickJS places a failed call at its last argument, which may hold calls that went well.
    fn failed_call(&self) -> Option<(Usage, String)> {
        let host = self.host;
        let is_function = |path: &str| {
            let own = path.split('.').try_fold(host.ctx.globals().into_value(), |owner, key| {
                Some(
                    quickjs::own_property(owner.as_object().filter(|_| !owner.is_proxy())?, &host.value(key).ok()?)
                        .ok()??
                        .value,
                )
            });
            own.is_some_and(|own| own.is_function())
        };
        let looks_sound = |callee: &str| match callee.rsplit_once('.') {
            _ if is_function(callee) => true,
            Some((owner, _)) if is_function(owner) => false,
            Some((_, method)) => COMMON_OWNERS.iter().any(|owner| is_function(&format!("{owner}.{method}"))),
            None => ["function ", "class "]
                .iter()
                .any(|keyword| host.program.text().contains(&format!("{keyword}{callee}"))),
        };
        // A call that was only handed the failing function is not the one.
        let is_in_same_function = |call: &&Use| {
            let before = self.source(call.operand.end..self.offset.unwrap_or_default().max(call.operand.end));
            !before.contains("=>") && !before.contains("function")
        };
        let all = self.uses(&[Usage::Call, Usage::New]);
        let outer = all.iter().copied().skip(1).take(8).take_while(is_in_same_function);
        let calls = all.first().copied().into_iter().chain(outer);
        let calls: Vec<_> = calls.map(|call| (call.usage, self.operand(call))).collect();
        calls.iter().find(|(_, callee)| !looks_sound(callee)).or(calls.first()).cloned()
    }

    /// Firefox names what was `undefined` or `null`.
    fn failed_access(&self, message: &str) -> Option<String> {
        let (key, value) = message.strip_prefix("cannot ")?.split_once(" property '")?.1.split_once("' of ")?;
        let (text, offset) = (self.host.program.text(), self.offset? as usize);
        let end = offset + text.get(offset..)?.lines().next()?.find(&format!(".{key}"))?;
        let start =
            text[..end].trim_end_matches(|letter: char| letter.is_alphanumeric() || "._$".contains(letter)).len();
        let object = Some(&text[start..end]).filter(|object| !object.is_empty() && !object.starts_with('.'))?;
        Some(format!("can't access property \"{key}\", {object} is {value}"))
    }

    /// The messages that name something from the source.
    pub fn with_names(&self, message: &str) -> Result<Option<String>> {
        let Self { host, function, is_native, .. } = self;
        let is_firefox = host.runtime == Runtime::Firefox;
        let first = |usage| self.uses(&[usage]).first().map(|found| self.operand(found));
        if let Some(name) = message.strip_suffix(" is not defined") {
            apis::note_undefined(host, name, self.span());
        }
        if let Some(name) = message.strip_prefix('\'').and_then(|rest| rest.strip_suffix("' is read-only")) {
            let rest = host.program.text().get(self.offset.unwrap_or_default() as usize..).unwrap_or_default();
            let statement = rest.split([';', '\n']).next().unwrap_or_default();
            let is_property = *is_native || statement.contains(&format!(".{name}")) || name.parse::<u32>().is_ok();
            return Ok(is_property.then(|| match is_firefox {
                true => format!("\"{name}\" is read-only"),
                false => format!("Cannot assign to read only property '{name}' of object '#<Object>'"),
            }));
        }
        if is_firefox && let Some(message) = self.failed_access(message) {
            return Ok(Some(message));
        }
        Ok(match message {
            "not a function" if function == "Promise" && !is_firefox => {
                Some(format!("Promise resolver {} is not a function", self.argument()))
            }
            "not a function" if *is_native => Some(format!("{} is not a function", self.argument())),
            "not a function" => self.failed_call().map(|(usage, callee)| {
                apis::note_missing_method(host, &callee, self.span());
                format!("{callee} is not a {}", if usage == Usage::New { "constructor" } else { "function" })
            }),
            "not a constructor" => first(Usage::New).map(|class| format!("{class} is not a constructor")),
            "value is not iterable" | "cannot read property 'Symbol.iterator' of undefined" => match is_native {
                true => Some(not_iterable(host, &self.argument())),
                false => self.pattern(Usage::Iterate).map(|list| format!("{} is not iterable", self.operand(list))),
            },
            "Cannot convert undefined or null to object" if !is_native => {
                self.pattern(Usage::Destructure).map(|found| {
                    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '$';
                    let key = self
                        .source(found.whole.clone())
                        .split(is_gap)
                        .find(|word| !word.is_empty())
                        .unwrap_or_default();
                    let object = self.operand(found);
                    let value = if object == "null" { "null" } else { "undefined" };
                    match host.version() {
                        _ if is_firefox => format!("{object} is {value}"),
                        ..12 => format!("Cannot destructure property `{key}` of 'undefined' or 'null'."),
                        _ => format!("Cannot destructure property '{key}' of '{object}' as it is {value}."),
                    }
                })
            }
            "class constructors must be invoked with 'new'" if !is_firefox => {
                Some(format!("Class constructor {function} cannot be invoked without 'new'"))
            }
            "must be called with new" => first(Usage::Call).map(|class| match class.as_str() {
                _ if is_firefox => format!("calling a builtin {class} constructor without new is forbidden"),
                "Promise" if host.version() < 12 => "undefined is not a promise".to_owned(),
                "Promise" => "Promise constructor cannot be invoked without 'new'".to_owned(),
                _ => format!("Constructor {class} requires 'new'"),
            }),
            "Maximum call stack size exceeded" => {
                host.note_at(NoteKind::CallDepth, self.span());
                None
            }
            _ => None,
        })
    }
}

fn not_iterable(host: HostRef, value: &str) -> String {
    let kind = if value.starts_with(|first: char| first.is_ascii_digit()) { "number " } else { "" };
    match (host.version(), value) {
        (..12, "undefined") => "Cannot read property 'Symbol(Symbol.iterator)' of undefined".to_owned(),
        (..10, _) => "undefined is not a function".to_owned(),
        (..12, _) => format!("{value} is not iterable"),
        _ => format!(
            "{kind}{} is not iterable (cannot read property Symbol(Symbol.iterator))",
            value.replace("#<Object>", "object")
        ),
    }
}
