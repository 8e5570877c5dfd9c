//! What each file function does, whichever way it gives its result.

use super::disk::{self, Attempt, Disk, Entry};
use super::{stats, with_disk};
use crate::host::{Call, HostRef};
use crate::node::encoding::Encoding;
use crate::node::members::{self, count};
use crate::node::{buffer, errors, modules, path, stdio};
use crate::quickjs;
use rquickjs::{Result, Value};
use tickline_trace::Level;

/// Linux's `PATH_MAX`.
const LONGEST_PATH: usize = 4096;

/// A failed system call.
pub(super) struct Fault {
    pub code: &'static str,
    pub syscall: &'static str,
    pub paths: Vec<String>,
}

pub(super) type Outcome<'js> = std::result::Result<Value<'js>, Fault>;

/// An operation that has begun.
pub(super) struct Started<'js> {
    /// Its successive thread-pool requests.
    pub requests: u8,
    pub finish: Box<dyn FnOnce() -> Result<Outcome<'js>> + 'js>,
}

pub(super) type Operation = for<'js> fn(&Call<'js>) -> Result<Started<'js>>;

pub(super) const OPERATIONS: &[(&str, Operation)] = &[
    ("readFile", read_file),
    ("writeFile", |call| write_file(call, "w")),
    ("appendFile", |call| write_file(call, "a")),
    ("open", |call| {
        let flags = flags(call.host, &call.arg(1), "r")?;
        on_path(call, "open", |disk, name| disk.open(name, &flags), |descriptor| call.host.value(descriptor))
    }),
    ("close", |call| on_descriptor(call, "close", Disk::close, |()| call.done())),
    ("fsync", |call| on_descriptor(call, "fsync", Disk::entry_of, |_| call.done())),
    ("read", read),
    ("write", write),
    ("stat", |call| stat(call, "stat")),
    ("lstat", |call| stat(call, "lstat")),
    ("fstat", |call| on_descriptor(call, "fstat", Disk::entry_of, |entry| stats::stats(call.host, entry))),
    ("access", |call| on_path(call, "access", |disk, name| disk.find(name), |_| call.done())),
    ("realpath", |call| {
        on_path(call, "lstat", |disk, name| disk.find(name).map(|_| name.to_owned()), |name| call.host.value(name))
    }),
    ("readdir", list),
    ("mkdir", |call| {
        let is_recursive = call.host.version() >= 10 && call.host.option(&call.arg(1), "recursive")?;
        let make = |disk: &mut Disk, name: &str| match is_recursive {
            true => disk.make_folders(name),
            false => disk.make_folder(name).map(|()| None),
        };
        on_path(call, "mkdir", make, |first| call.host.value(first.filter(|_| call.host.version() >= 13)))
    }),
    ("unlink", |call| on_path(call, "unlink", Disk::remove_file, |()| call.done())),
    ("rmdir", |call| on_path(call, "rmdir", Disk::remove_folder, |()| call.done())),
    ("rm@14", |call| {
        let (is_recursive, is_forced) =
            (call.host.option(&call.arg(1), "recursive")?, call.host.option(&call.arg(1), "force")?);
        let remove = |disk: &mut Disk, name: &str| match disk.find(name) {
            Err(_) if is_forced => Ok(()),
            _ if is_recursive => disk.remove_all(name),
            _ => disk.remove_file(name),
        };
        Ok(Started { requests: 3, ..on_path(call, "lstat", remove, |()| call.done())? })
    }),
    ("rename", |call| on_two_paths(call, "rename", Disk::rename)),
    ("copyFile", |call| {
        on_two_paths(call, "copyfile", |disk, from, to| {
            let content = disk.content(disk.find(from)?)?.to_vec();
            call.host.spend(content.len() as u64 / 16);
            let descriptor = disk.open(to, "w")?;
            disk.write(descriptor, &content, None).and_then(|()| disk.close(descriptor))
        })
    }),
];

pub(super) fn path_of<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<String> {
    let name = if value.is_string() {
        host.text(value)?
    } else if buffer::is_bytes(value) {
        Encoding::Utf8.decode(&buffer::bytes(host, value)?)
    } else if host.get(value, "href")?.is_string() {
        modules::path_of_url(host, value)?
    } else {
        return Err(errors::wrong_type(host, "path", "of type string or an instance of Buffer or URL", value));
    };
    if name.len() > LONGEST_PATH { Err(host.unsupported("a path of more than 4096 bytes")) } else { Ok(name) }
}

pub(super) fn flags<'js>(host: HostRef<'js>, given: &Value<'js>, usual: &str) -> Result<String> {
    if given.is_number() {
        return Err(host.unsupported("numeric open flags"));
    }
    if given.is_string() { host.text(given) } else { Ok(usual.to_owned()) }
}

fn ready(outcome: Outcome) -> Started {
    Started { requests: 1, finish: Box::new(move || Ok(outcome)) }
}

fn present<'js, T>(
    attempt: std::result::Result<T, Fault>,
    show: impl FnOnce(T) -> Result<Value<'js>>,
) -> Result<Outcome<'js>> {
    attempt.map_or_else(|fault| Ok(Err(fault)), |result| show(result).map(Ok))
}

pub(super) fn failing(syscall: &'static str) -> impl Fn(&'static str) -> Fault {
    move |code| Fault { code, syscall, paths: Vec::new() }
}

/// Runs one system call on the path `name`.
pub(super) fn at_path<T>(
    host: HostRef,
    syscall: &'static str,
    name: &str,
    act: impl FnOnce(&mut Disk, &str) -> Attempt<T>,
) -> std::result::Result<T, Fault> {
    host.spend(name.len() as u64);
    let attempt = if name.is_empty() { Err("ENOENT") } else { with_disk(host, |disk| act(disk, &path::resolve(name))) };
    attempt.map_err(|code| {
        if code == "ENOENT" && matches!(syscall, "open" | "stat" | "access" | "unlink" | "rename" | "copyfile") {
            disk::note_missing(host, name);
        }
        Fault { code, syscall, paths: vec![name.to_owned()] }
    })
}

fn on_path<'js, T>(
    call: &Call<'js>,
    syscall: &'static str,
    act: impl FnOnce(&mut Disk, &str) -> Attempt<T>,
    show: impl FnOnce(T) -> Result<Value<'js>>,
) -> Result<Started<'js>> {
    present(at_path(call.host, syscall, &path_of(call.host, &call.arg(0))?, act), show).map(ready)
}

fn on_two_paths<'js>(
    call: &Call<'js>,
    syscall: &'static str,
    act: impl FnOnce(&mut Disk, &str, &str) -> Attempt<()>,
) -> Result<Started<'js>> {
    let (from, to) = (path_of(call.host, &call.arg(0))?, path_of(call.host, &call.arg(1))?);
    let attempt = at_path(call.host, syscall, &from, |disk, from| act(disk, from, &path::resolve(&to)));
    present(attempt.map_err(|fault| Fault { paths: vec![from, to], ..fault }), |()| call.done()).map(ready)
}

fn descriptor(call: &Call) -> Result<usize> {
    match count(&call.arg(0)) {
        Some(0) => Err(call.host.unsupported("standard input")),
        Some(descriptor) => Ok(descriptor),
        None => Err(errors::wrong_type(call.host, "fd", "of type number", &call.arg(0))),
    }
}

fn on_descriptor<'js, T>(
    call: &Call<'js>,
    syscall: &'static str,
    act: impl FnOnce(&mut Disk, usize) -> Attempt<T>,
    show: impl FnOnce(T) -> Result<Value<'js>>,
) -> Result<Started<'js>> {
    let descriptor = descriptor(call)?;
    present(with_disk(call.host, |disk| act(disk, descriptor)).map_err(failing(syscall)), show).map(ready)
}

fn stat<'js>(call: &Call<'js>, syscall: &'static str) -> Result<Started<'js>> {
    let may_miss =
        call.host.version() >= 14 && members::flag(call.host, &call.arg(1), "throwIfNoEntry")? == Some(false);
    let find =
        |disk: &mut Disk, name: &str| if may_miss { Ok(disk.find(name).ok()) } else { disk.find(name).map(Some) };
    on_path(call, syscall, find, |entry| entry.map_or_else(|| call.done(), |entry| stats::stats(call.host, entry)))
}

fn list<'js>(call: &Call<'js>) -> Result<Started<'js>> {
    let (host, has_types) = (call.host, call.host.version() >= 10 && call.host.option(&call.arg(1), "withFileTypes")?);
    if host.version() >= 20 && call.host.option(&call.arg(1), "recursive")? {
        return Err(host.unsupported("recursive fs.readdir"));
    }
    let show = |(name, entry): (String, Entry)| match has_types {
        true => stats::dirent(host, &name, entry, call.arg(0)),
        false => host.value(name),
    };
    on_path(
        call,
        "scandir",
        |disk, name| disk.list(name),
        |all| {
            host.reserve(64 * all.len())?;
            host.array(all.into_iter().map(show).collect::<Result<_>>()?)
        },
    )
}

/// Opens the file now and does `act` when the other requests are over, so that the script cannot see it done early.
fn on_whole_file<'js>(
    call: &Call<'js>,
    flags: &str,
    requests: u8,
    act: impl FnOnce(usize) -> Result<Outcome<'js>> + 'js,
) -> Result<Started<'js>> {
    let host = call.host;
    if call.arg(0).is_number() {
        let descriptor = descriptor(call)?;
        return Ok(Started { requests: requests - 2, finish: Box::new(move || act(descriptor)) });
    }
    let descriptor = match at_path(host, "open", &path_of(host, &call.arg(0))?, |disk, name| disk.open(name, flags)) {
        Ok(descriptor) => descriptor,
        Err(fault) => return Ok(ready(Err(fault))),
    };
    let finish = move || {
        let outcome = act(descriptor)?;
        Ok(with_disk(host, |disk| disk.close(descriptor)).map_err(failing("close")).and(outcome))
    };
    Ok(Started { requests: if host.version() < 26 { requests } else { 1 }, finish: Box::new(finish) })
}

fn read_file<'js>(call: &Call<'js>) -> Result<Started<'js>> {
    let (host, options) = (call.host, call.arg(1));
    let encoding = Encoding::from_options(host, &options)?;
    on_whole_file(call, &flags(host, &host.get(&options, "flag")?, "r")?, 4, move |descriptor| {
        let read = with_disk(host, |disk| disk.read(descriptor, usize::MAX, None));
        present(read.map_err(failing("read")), |bytes| buffer::decoded(host, &bytes, encoding))
    })
}

fn write_file<'js>(call: &Call<'js>, usual_flags: &str) -> Result<Started<'js>> {
    let (host, options, bytes) = (call.host, call.arg(2), content(call, &call.arg(2))?);
    let loan = host.lend(bytes.len())?;
    on_whole_file(call, &flags(host, &host.get(&options, "flag")?, usual_flags)?, 3, move |descriptor| {
        drop(loan);
        Ok(write_bytes(host, descriptor, &bytes, None).map(|()| host.undefined()))
    })
}

/// Up to Node 13, anything is written as its text.
fn content<'js>(call: &Call<'js>, options: &Value<'js>) -> Result<Vec<u8>> {
    let is_coerced = call.host.version() < 14 && !buffer::is_bytes(&call.arg(1));
    buffer::data(call.host, "data", &if is_coerced { call.host.value(call.text(1)?)? } else { call.arg(1) }, options)
}

pub(super) fn write_bytes(
    host: HostRef,
    descriptor: usize,
    bytes: &[u8],
    position: Option<usize>,
) -> std::result::Result<(), Fault> {
    match descriptor {
        1 | 2 => stdio::print(host, if descriptor == 1 { Level::Log } else { Level::Error }, bytes),
        _ => with_disk(host, |disk| disk.write(descriptor, bytes, position)).map_err(failing("write"))?,
    }
    Ok(())
}

/// The offset, length and position that follow a buffer, one by one or as options.
fn placement(call: &Call, size: usize) -> Result<(usize, usize, Option<usize>)> {
    let part = |index, name| match call.arg(2).is_object() {
        true => call.host.get(&call.arg(2), name).map(|value| count(&value)),
        false => Ok(count(&call.arg(index))),
    };
    let offset = part(2, "offset")?.unwrap_or(0).min(size);
    Ok((offset, part(3, "length")?.unwrap_or(size).min(size - offset), part(4, "position")?))
}

fn read<'js>(call: &Call<'js>) -> Result<Started<'js>> {
    let (host, target) = (call.host, call.arg(1));
    if !buffer::is_bytes(&target) {
        return Err(host.unsupported("fs.read without a buffer"));
    }
    let (offset, length, position) = placement(call, buffer::bytes(host, &target)?.len())?;
    on_descriptor(
        call,
        "read",
        |disk, descriptor| disk.read(descriptor, length, position),
        |bytes| host.value(quickjs::write_bytes(&target, offset, &bytes)),
    )
}

fn write<'js>(call: &Call<'js>) -> Result<Started<'js>> {
    let (host, bytes) = (call.host, content(call, &call.arg(3))?);
    let (offset, length, position) = match buffer::is_bytes(&call.arg(1)) {
        true => placement(call, bytes.len())?,
        false => (0, bytes.len(), count(&call.arg(2))),
    };
    host.reserve(position.unwrap_or(0))?;
    let written = write_bytes(host, descriptor(call)?, &bytes[offset..offset + length], position);
    present(written, |()| host.value(length)).map(ready)
}
