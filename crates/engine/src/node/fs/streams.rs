//! `ReadStream` and `WriteStream`. Each open, read, write and close is one thread-pool request.

use super::operations::{self, Fault, failing};
use super::{pooled, system_error, with_disk};
use crate::host::{Call, HostRef, is_truthy};
use crate::node::members::{self, Table, count};
use crate::node::stream::{Stream, readable, writable};
use crate::node::{buffer, events};
use rquickjs::{Object, Result, Value};
use std::rc::Rc;

const READ_BYTES: usize = 64 * 1024;

const SHARED: Table = &[
    ("_construct@15", |call| open(&Stream::of(call)?, Some(call.arg(0))).and_then(|()| call.done())),
    ("_destroy", |call| when_open(call, close)),
    ("close", |call| {
        let stream = Stream::of(call)?;
        events::add_optional(call.host, &call.this, "once", "close", members::last_function(call))?;
        if stream.writer.exists.get() { stream.end(None) } else { stream.destroy(None) }.and_then(|()| call.done())
    }),
];

const READING: Table = &[("_read", |call| when_open(call, read))];

const WRITING: Table = &[("_write _writev", |call| when_open(call, write))];

pub(super) fn read_class(host: HostRef) -> Result<Value> {
    members::once(host, "ReadStream", |host| class(host, "ReadStream", readable::class(host)?, init_reader, READING))
}

pub(super) fn write_class(host: HostRef) -> Result<Value> {
    members::once(host, "WriteStream", |host| class(host, "WriteStream", writable::class(host)?, init_writer, WRITING))
}

fn class<'js>(
    host: HostRef<'js>,
    name: &str,
    parent: Value<'js>,
    init: members::Init,
    table: Table,
) -> Result<Value<'js>> {
    let class = members::class(host, name, Some(parent), init, table)?;
    members::methods(host, &members::prototype_of(&class)?, SHARED)?;
    Ok(class)
}

fn init<'js>(call: &Call<'js>, this: &Object<'js>, flags: &str, counter: &str) -> Result<Rc<Stream<'js>>> {
    let (host, options) = (call.host, call.arg(1));
    if host.get(&options, "fd")?.is_number() || members::flag(host, &options, "autoClose")? == Some(false) {
        return Err(host.unsupported("a file stream with `fd` or `autoClose: false`"));
    }
    host.set(this, "fd", host.null())?;
    host.set(this, "path", operations::path_of(host, &call.arg(0))?)?;
    host.set(this, "flags", operations::flags(host, &host.get(&options, "flags")?, flags)?)?;
    host.set(this, "start", host.get(&options, "start")?)?;
    host.set(this, counter, 0)?;
    let stream = Stream::init(host, this, &options)?;
    if !stream.is_modern() {
        stream.emits_close.set(false);
        open(&stream, None)?;
    }
    Ok(stream)
}

fn init_reader<'js>(call: &Call<'js>, this: &Object<'js>) -> Result<()> {
    let (host, options, stream) = (call.host, call.arg(1), init(call, this, "r", "bytesRead")?);
    stream.init_reader(&options)?;
    stream.reader.high_water_mark.set(count(&host.get(&options, "highWaterMark")?).unwrap_or(READ_BYTES));
    host.set(this, "end", count(&host.get(&options, "end")?).map_or(f64::INFINITY, |end| end as f64))?;
    if stream.is_modern() { Ok(()) } else { stream.listen("on", "end", |stream| stream.destroy(None)) }
}

fn init_writer<'js>(call: &Call<'js>, this: &Object<'js>) -> Result<()> {
    let stream = init(call, this, "w", "bytesWritten")?;
    stream.init_writer(&call.arg(1))?;
    if stream.is_modern() {
        return Ok(());
    }
    call.host.method(this, "_final", |call| {
        Stream::of(call)?.destroy(None)?;
        call.host.call(&call.arg(0), &[])
    })
}

fn number(stream: &Stream, name: &str) -> Result<Option<usize>> {
    Ok(count(&stream.host.get(&stream.object, name)?))
}

/// Makes one request, whose system call has had this outcome.
fn request<'js, T: 'js>(
    stream: &Rc<Stream<'js>>,
    name: &str,
    outcome: std::result::Result<T, Fault>,
    callback: Option<Value<'js>>,
    then: impl FnOnce(&Rc<Stream<'js>>, T) -> Result<()> + 'js,
) {
    let (host, stream) = (stream.host, stream.clone());
    let work = move || {
        let error = match outcome {
            Ok(result) => return then(&stream, result),
            Err(fault) => system_error(host, &fault, false)?,
        };
        match callback {
            Some(callback) => host.call(&callback, &[error]).map(drop),
            None if stream.is_modern() => stream.fail(error),
            None => stream.destroy(None).and_then(|()| stream.emit("error", &[error])),
        }
    };
    pooled(host, name, 1, Box::new(work));
}

fn open<'js>(stream: &Rc<Stream<'js>>, constructed: Option<Value<'js>>) -> Result<()> {
    let host = stream.host;
    let (path, flags) =
        (operations::path_of(host, &host.get(&stream.object, "path")?)?, host.get(&stream.object, "flags")?);
    let flags = host.text(&flags)?;
    let opened = operations::at_path(host, "open", &path, |disk, name| disk.open(name, &flags));
    request(stream, "open", opened, constructed.clone(), move |stream, descriptor| {
        host.set(&stream.object.get()?, "fd", descriptor)?;
        constructed.map_or(Ok(()), |callback| host.call(&callback, &[]).map(drop))?;
        stream.emit("open", &[host.value(descriptor)?])?;
        if host.version() >= 10 {
            stream.emit("ready", &[])?;
        }
        if stream.reader.exists.get() && !stream.is_modern() { stream.read(None).map(drop) } else { Ok(()) }
    });
    Ok(())
}

type Step = for<'js> fn(&Rc<Stream<'js>>, usize, &[Value<'js>]) -> Result<()>;

/// An old stream's hooks are called before its file is open. A modern one's only if that has failed.
fn when_open<'js>(call: &Call<'js>, step: Step) -> Result<Value<'js>> {
    let (stream, args) = (Stream::of(call)?, vec![call.arg(0), call.arg(call.args.len().max(1) - 1)]);
    match number(&stream, "fd")? {
        Some(descriptor) => step(&stream, descriptor, &args)?,
        None if stream.is_modern() => call.host.call(&args[1], &args[..1]).map(drop)?,
        None => stream.listen("once", "open", move |stream| step(stream, number(stream, "fd")?.unwrap_or(0), &args))?,
    }
    call.done()
}

fn add_to(stream: &Stream, counter: &str, more: usize) -> Result<()> {
    stream.host.set(&stream.object.get()?, counter, number(stream, counter)?.unwrap_or(0) + more)
}

fn read<'js>(stream: &Rc<Stream<'js>>, descriptor: usize, args: &[Value<'js>]) -> Result<()> {
    let host = stream.host;
    if stream.is_destroyed.get() {
        return Ok(());
    }
    let position = number(stream, "start")?.unwrap_or(0) + number(stream, "bytesRead")?.unwrap_or(0);
    let left = (number(stream, "end")?.unwrap_or(0) + 1).saturating_sub(position);
    let most = count(&args[0]).unwrap_or(READ_BYTES).min(left);
    if most == 0 {
        return stream.push(host.null()).map(drop);
    }
    let bytes = with_disk(host, |disk| disk.read(descriptor, most, Some(position))).map_err(failing("read"));
    request(stream, "read", bytes, None, move |stream, bytes| {
        add_to(stream, "bytesRead", bytes.len())?;
        stream.push(if bytes.is_empty() { host.null() } else { buffer::new(host, &bytes)? }).map(drop)
    });
    Ok(())
}

fn write<'js>(stream: &Rc<Stream<'js>>, descriptor: usize, args: &[Value<'js>]) -> Result<()> {
    let (host, callback) = (stream.host, args[1].clone());
    let bytes = buffer::written(host, &args[0])?;
    let position = number(stream, "start")?.zip(number(stream, "bytesWritten")?).map(|(start, done)| start + done);
    host.reserve(position.unwrap_or(0))?;
    let written = operations::write_bytes(host, descriptor, &bytes, position);
    let length = bytes.len();
    request(stream, "write", written, Some(callback.clone()), move |stream, ()| {
        add_to(stream, "bytesWritten", length)?;
        host.call(&callback, &[]).map(drop)
    });
    Ok(())
}

fn close<'js>(stream: &Rc<Stream<'js>>, descriptor: usize, args: &[Value<'js>]) -> Result<()> {
    let (host, error, callback) = (stream.host, args[0].clone(), args[1].clone());
    host.set(&stream.object.get()?, "fd", host.null())?;
    let closed = with_disk(host, |disk| disk.close(descriptor)).map_err(failing("close"));
    request(stream, "close", closed, Some(callback.clone()), move |stream, ()| {
        host.call(&callback, std::slice::from_ref(&error))?;
        if stream.is_modern() || is_truthy(&error) { Ok(()) } else { stream.emit("close", &[]) }
    });
    Ok(())
}
