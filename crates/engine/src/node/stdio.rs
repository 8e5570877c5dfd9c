//! `process.stdout` and `process.stderr`. The console shows lines, so a part of one waits for its end.

use super::members::{self, Table};
use super::{buffer, drain, events};
use crate::host::{Call, HostRef};
use rquickjs::{Result, Value};
use std::cell::RefCell;
use tickline_trace::{Level, limits};

/// What has been written since the last line break, to standard output and to standard error.
#[derive(Default)]
pub struct PartialLines([RefCell<String>; 2]);

impl PartialLines {
    fn of(&self, level: Level) -> &RefCell<String> {
        &self.0[usize::from(matches!(level, Level::Warn | Level::Error))]
    }

    pub fn complete(&self, level: Level, end: String) -> String {
        let start = self.of(level).take();
        if start.is_empty() { end } else { start + &end }
    }

    /// Prints the lines that never got their end.
    pub fn flush(&self, host: HostRef) {
        for level in [Level::Log, Level::Error] {
            if !self.of(level).borrow().is_empty() {
                host.print(level, String::new());
            }
        }
    }
}

pub(super) fn stdout(host: HostRef) -> Result<Value> {
    stream(host, 1, &[("write", |call| write(call, Level::Log))])
}

pub(super) fn stderr(host: HostRef) -> Result<Value> {
    stream(host, 2, &[("write", |call| write(call, Level::Error))])
}

fn stream(host: HostRef, descriptor: i32, table: Table) -> Result<Value> {
    let stream = members::instance(&events::class(host)?)?;
    members::methods(host, &stream, table)?;
    members::unmodelled(host, &stream, "process.stdout", "end destroy cork uncork clearLine cursorTo moveCursor")?;
    host.set(&stream, "fd", descriptor)?;
    host.set(&stream, "writable", true)?;
    host.set(&stream, "_isStdio", true)?;
    Ok(stream.into_value())
}

fn write<'js>(call: &Call<'js>, level: Level) -> Result<Value<'js>> {
    let host = call.host;
    print(host, level, &buffer::data(host, "chunk", &call.arg(0), &call.arg(1))?);
    if let Some(callback) = members::last_function(call) {
        drain::later(host, "write", move || host.call(&callback, &[]).map(drop));
    }
    host.value(true)
}

pub(super) fn print(host: HostRef, level: Level, bytes: &[u8]) {
    let (text, partial) = (String::from_utf8_lossy(bytes), host.node.partial_lines.of(level));
    let (lines, rest) = text.rsplit_once('\n').map_or((None, &*text), |(lines, rest)| (Some(lines), rest));
    if let Some(lines) = lines {
        host.print(level, lines.to_owned());
    }
    partial.borrow_mut().push_str(rest);
    if partial.borrow().len() > limits::OUTPUT_BYTES {
        host.print(level, String::new());
    }
}
