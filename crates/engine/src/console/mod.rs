//! `console` and `alert`, and values as each runtime prints them.

mod format;
mod inspect;
mod layout;
mod primitives;
mod shapes;
mod table;

pub use format::format;
pub use inspect::{inspect, inspect_key, inspect_with};
pub use primitives::counted;

use crate::host::{Call, HostRef, is_truthy};
use crate::{language, quickjs};
use rquickjs::{Result, Value};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use tickline_trace::{Level, Runtime};

/// Each method with the first Node in which it does anything.
const METHODS: [(&str, u8); 19] = [
    ("log", 0),
    ("info", 0),
    ("debug", 0),
    ("warn", 0),
    ("error", 0),
    ("dir", 0),
    ("dirxml", 9),
    ("table", 10),
    ("trace", 0),
    ("assert", 0),
    ("clear", 0),
    ("count", 0),
    ("countReset", 0),
    ("group", 0),
    ("groupCollapsed", 0),
    ("groupEnd", 0),
    ("time", 0),
    ("timeLog", 10),
    ("timeEnd", 0),
];
const DEEPEST_GROUP: usize = 100;

#[derive(Default)]
struct State {
    groups: usize,
    counts: BTreeMap<String, u32>,
    started_ms: BTreeMap<String, f64>,
}

struct Console<'js> {
    host: HostRef<'js>,
    state: RefCell<State>,
}

pub fn install(host: HostRef) -> Result<()> {
    let (globals, object) = (host.ctx.globals(), host.object()?);
    let console = Rc::new(Console { host, state: RefCell::default() });
    for (name, since) in METHODS.into_iter().filter(|&(name, _)| name != "timeLog" || host.version() >= 10) {
        let console = console.clone();
        let native = host.native(move |call| {
            if host.version() >= since {
                console.run(name, call)?;
            }
            call.done()
        });
        host.set(&object, name, host.method_of(native, name, 0)?)?;
    }
    if !host.runtime.is_node() {
        host.method(&globals, "alert", move |call| {
            host.print(Level::Alert, if call.args.is_empty() { String::new() } else { call.text(0)? });
            call.done()
        })?;
    }
    host.define(&globals, "console", object.as_value(), false)
}

impl<'js> Console<'js> {
    fn run(&self, method: &str, call: &Call<'js>) -> Result<()> {
        let host = self.host;
        let all = || format(host, &call.args);
        match method {
            "info" => self.print(Level::Info, all()?),
            "debug" => self.print(Level::Debug, all()?),
            "warn" => self.print(Level::Warn, all()?),
            "error" => self.print(Level::Error, all()?),
            "dir" if host.runtime.is_node() => self.print(Level::Log, inspect_with(host, &call.arg(0), &call.arg(1))?),
            "dir" => self.print(Level::Log, format(host, &[call.arg(0)])?),
            "table" => self.print(Level::Log, table::draw(host, &call.arg(0), &call.arg(1))?),
            "trace" => self.trace(all()?)?,
            "assert" => self.assert(call)?,
            "group" | "groupCollapsed" => {
                if !call.args.is_empty() {
                    self.print(Level::Log, all()?);
                }
                self.state.borrow_mut().groups += 1;
            }
            "groupEnd" => {
                let groups = &mut self.state.borrow_mut().groups;
                *groups = groups.saturating_sub(1);
            }
            "log" | "dirxml" => self.print(Level::Log, all()?),
            "clear" => {}
            _ => self.run_labelled(method, call)?,
        }
        Ok(())
    }

    fn print(&self, level: Level, text: String) {
        let groups = self.state.borrow().groups.min(DEEPEST_GROUP);
        if groups == 0 {
            return self.host.print(level, text);
        }
        let indent = "  ".repeat(groups);
        let text = &text[..text.floor_char_boundary(tickline_trace::limits::OUTPUT_BYTES / groups)];
        self.host.print(level, format!("{indent}{}", text.replace('\n', &format!("\n{indent}"))));
    }

    fn trace(&self, text: String) -> Result<()> {
        let frames = language::frames(self.host, &quickjs::new_error(&self.host.ctx)?);
        let (level, heading) = match (self.host.runtime.is_node(), text.is_empty()) {
            (true, true) => (Level::Error, "Trace"),
            (true, false) => (Level::Error, "Trace: "),
            (false, true) => (Level::Log, "console.trace"),
            (false, false) => (Level::Log, ""),
        };
        self.print(level, format!("{heading}{text}{frames}"));
        Ok(())
    }

    fn assert(&self, call: &Call<'js>) -> Result<()> {
        let host = self.host;
        if is_truthy(&call.arg(0)) {
            return Ok(());
        }
        let message = format(host, &call.rest(1))?;
        if host.version() < 10 {
            let error = rquickjs::Exception::from_message(host.ctx.clone(), &message)?;
            host.set(&error, "name", "AssertionError [ERR_ASSERTION]")?;
            return Err(error.throw());
        }
        let level = if host.runtime.is_node() { Level::Warn } else { Level::Error };
        self.print(level, format!("Assertion failed{}{message}", if message.is_empty() { "" } else { ": " }));
        Ok(())
    }

    /// Counters and timers.
    fn run_labelled(&self, method: &str, call: &Call<'js>) -> Result<()> {
        let host = self.host;
        let is_unnamed = call.arg(0).is_undefined() && (host.version() >= 10 || method.starts_with("count"));
        let label = if is_unnamed { "default".to_owned() } else { call.text(0)? };
        host.spend(8 + label.len() as u64 / 4);
        let now = if method.starts_with("time") { language::read_clock(host) } else { 0.0 };
        let mut state = self.state.borrow_mut();
        let started = state.started_ms.get(&label).copied();
        let (level, text) = match (method, started) {
            ("count", _) => {
                let count = state.counts.entry(label.clone()).or_default();
                *count += 1;
                (Level::Log, format!("{label}: {count}"))
            }
            ("countReset", _) => {
                state.counts.remove(&label);
                return Ok(());
            }
            ("time", Some(_)) if host.version() >= 11 => {
                (Level::Warn, format!("Warning: Label '{label}' already exists for console.time()"))
            }
            ("time", _) => {
                state.started_ms.insert(label, now);
                return Ok(());
            }
            (_, None) => (Level::Warn, format!("Warning: No such label '{label}' for console.{method}()")),
            (_, Some(started)) => {
                if method == "timeEnd" {
                    state.started_ms.remove(&label);
                }
                (Level::Log, format!("{label}: {}", duration(host.runtime, now - started)))
            }
        };
        drop(state);
        let extra: Vec<Value> = if method == "timeLog" { call.rest(1) } else { Vec::new() };
        self.print(level, format(host, &[vec![host.value(text)?], extra].concat())?);
        Ok(())
    }
}

fn duration(runtime: Runtime, ms: f64) -> String {
    let thousandths = |number: f64| {
        let whole = (number * 1000.0).round().max(1.0) as u64;
        format!("{}.{:03}", whole / 1000, whole % 1000)
    };
    let short = thousandths(ms).trim_end_matches('0').trim_end_matches('.').to_owned();
    let (minutes, seconds) = ((ms / 60_000.0) as u64, thousandths(ms % 60_000.0 / 1000.0));
    match runtime.node_version() {
        None if runtime == Runtime::Firefox => format!("{}ms", ms.round() as u64),
        None => format!("{short} ms"),
        Some(..13) => format!("{}ms", thousandths(ms)),
        _ if minutes >= 60 => format!("{}:{:02}:{seconds:0>6} (h:mm:ss.mmm)", minutes / 60, minutes % 60),
        _ if minutes > 0 => format!("{minutes}:{seconds:0>6} (m:ss.mmm)"),
        _ if ms >= 1000.0 => format!("{seconds}s"),
        _ => format!("{short}ms"),
    }
}
