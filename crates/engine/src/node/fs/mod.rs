//! `fs` on an in-memory disk, with callbacks, with promises and blocking.

mod disk;
mod operations;
mod stats;
mod streams;

pub(super) use disk::Disk;

use super::io::{self, Route};
use super::members::{self, Table};
use super::waiting::{self, Outcome};
use super::{errors, path, process, util};
use crate::host::{Call, HostRef, Work};
use crate::language;
use operations::{Fault, OPERATIONS, Operation, Started};
use rquickjs::{Object, Result, Value};
use std::cell::RefCell;
use std::rc::Rc;

/// Node's code for reading a file runs for the first time, which takes longer than its requests do.
const READ_FILE_MS: f64 = 0.5;

const OTHERS: &str = "watch watchFile unwatchFile chmod chmodSync chown chownSync link linkSync symlink symlinkSync \
    readlink readlinkSync truncate truncateSync ftruncate ftruncateSync utimes utimesSync mkdtemp mkdtempSync \
    fdatasync fdatasyncSync opendir@12 opendirSync@12 writev@12 readv@13 cp@16 cpSync@16 statfs@19 glob@22 \
    globSync@22 openAsBlob@19 Dirent@10";

const FUNCTIONS: Table = &[
    ("createReadStream", |call| members::construct(call, streams::read_class)),
    ("createWriteStream", |call| members::construct(call, streams::write_class)),
    ("existsSync", |call| call.host.value(is_there(call))),
    ("exists", |call| {
        let (host, callback, found) = (call.host, call.callback(1)?, is_there(call));
        pooled(host, "exists", 1, Box::new(move || host.call(&callback, &[host.value(found)?]).map(drop)));
        call.done()
    }),
];

/// Runs `act` on the disk, and pays for what it did.
fn with_disk<R>(host: HostRef, act: impl FnOnce(&mut Disk) -> R) -> R {
    let mut borrowed = host.node.disk.borrow_mut();
    let disk = borrowed.get_or_insert_with(|| Disk::new(host));
    let (result, bill) = (act(disk), std::mem::take(&mut disk.bill));
    drop(borrowed);
    host.spend(bill.fuel.get());
    host.release(bill.freed);
    host.count_held(bill.taken);
    result
}

pub(super) fn exists(host: HostRef, name: &str) -> bool {
    !name.is_empty() && with_disk(host, |disk| disk.find(&path::resolve(name)).is_ok())
}

fn is_there(call: &Call) -> bool {
    let name = operations::path_of(call.host, &call.arg(0)).map_err(|error| call.host.thrown(error));
    name.is_ok_and(|name| exists(call.host, &name))
}

fn pooled<'js>(host: HostRef<'js>, name: &str, turns: u8, work: Work<'js>) {
    let takes_ms = if name == "readFile" && turns > 1 { READ_FILE_MS } else { 0.0 };
    io::request(host, name, Route { turns, takes_ms, is_pooled: true }, work);
}

pub(super) fn module(host: HostRef) -> Result<Value> {
    let fs = members::module(host, "fs", FUNCTIONS, OTHERS)?;
    for (name, operation) in operations_of(host) {
        let function = host.function(name, move |call| with_callback(call, name, operation))?;
        if count_name(name).is_some() {
            let promised = host.function(name, move |call| with_promise(call, name, operation))?;
            members::set_hidden(&function, &util::promisify_key(host)?, &promised)?;
        }
        host.set(&fs, name, function)?;
        host.method(&fs, &format!("{name}Sync"), move |call| {
            (operation(call)?.finish)()?.map_err(|fault| host.throw(system_error(host, &fault, true)))
        })?;
    }
    let promised_exists = host.function("exists", move |call| {
        let (deferred, found) = (host.deferred()?, host.value(is_there(call))?);
        let promise = deferred.promise.clone();
        pooled(host, "exists", 1, Box::new(move || deferred.resolve(found)));
        Ok(promise)
    })?;
    members::set_hidden(&fs.get("exists")?, &util::promisify_key(host)?, &promised_exists)?;
    host.lazy(&fs, "constants", constants)?;
    host.lazy(&fs, "ReadStream", streams::read_class)?;
    host.lazy(&fs, "WriteStream", streams::write_class)?;
    host.lazy(&fs, "Stats", stats::class)?;
    if host.version() >= 10 {
        host.lazy(&fs, "promises", promises_module)?;
    }
    Ok(fs.into_value())
}

fn operations_of(host: HostRef) -> impl Iterator<Item = (&'static str, Operation)> {
    OPERATIONS.iter().filter_map(move |&(names, operation)| Some((members::present(host, names).next()?, operation)))
}

fn constants(host: HostRef) -> Result<Value> {
    let constants = members::numbers(host, &[("F_OK", 0.0), ("R_OK", 4.0), ("W_OK", 2.0), ("X_OK", 1.0)])?;
    let others = "O_RDONLY O_WRONLY O_RDWR O_CREAT O_EXCL O_TRUNC O_APPEND COPYFILE_EXCL";
    members::unmodelled(host, &constants, "fs.constants", others)?;
    Ok(constants.into_value())
}

pub(super) fn promises_module(host: HostRef) -> Result<Value> {
    members::once(host, "file promises", |host| {
        let others = "watch@15 chmod chown link symlink readlink truncate utimes mkdtemp opendir@12 cp@16 glob@22";
        let module = members::module(host, "fs.promises", &[], others)?;
        for (name, operation) in operations_of(host).filter(|(name, _)| handle_method(name).is_none()) {
            host.set(&module, name, host.function(name, move |call| with_promise(call, name, operation))?)?;
        }
        host.lazy(&module, "constants", constants)?;
        Ok(module.into_value())
    })
}

/// The name on a `FileHandle` of an operation that takes only a descriptor.
fn handle_method(name: &str) -> Option<&str> {
    matches!(name, "close" | "read" | "write" | "fstat" | "fsync").then(|| name.trim_start_matches('f'))
}

/// The name of the count that an operation gives along with its buffer.
fn count_name(name: &str) -> Option<&'static str> {
    match name {
        "read" => Some("bytesRead"),
        "write" => Some("bytesWritten"),
        _ => None,
    }
}

fn file_handle<'js>(host: HostRef<'js>, descriptor: Value<'js>) -> Result<Value<'js>> {
    let others =
        "truncate chmod chown utimes datasync readv writev createReadStream@16 createWriteStream@16 readLines@18";
    let handle: Object = members::module(host, "FileHandle", &[], others)?;
    host.set(&handle, "fd", &descriptor)?;
    for (name, operation) in operations_of(host) {
        let is_whole_file = matches!(name, "readFile" | "writeFile" | "appendFile");
        let Some(method) = handle_method(name).or(is_whole_file.then_some(name)) else { continue };
        let descriptor = descriptor.clone();
        host.method(&handle, method, move |call| {
            let args = [vec![descriptor.clone()], call.rest(0)].concat();
            with_promise(&Call { host, this: host.undefined(), args, bound: None }, name, operation)
        })?;
    }
    Ok(handle.into_value())
}

/// An error from the thread pool has no stack frames, which shows when it is printed.
fn system_error<'js>(host: HostRef<'js>, fault: &Fault, has_frames: bool) -> Result<Value<'js>> {
    let (Fault { code, syscall, paths }, (number, words)) = (fault, errors::errno(fault.code));
    let named = if paths.is_empty() { String::new() } else { format!(" '{}'", paths.join("' -> '")) };
    let message = format!("{code}: {words}, {syscall}{named}");
    let error = errors::plain(host, &message)?;
    host.set(&error, "errno", number)?;
    let mut texts = vec![("code", *code), ("syscall", syscall)];
    if has_frames && (10..12).contains(&host.version()) {
        texts.reverse();
    }
    texts.extend(["path", "dest"].into_iter().zip(paths.iter().map(String::as_str)));
    members::set_all(host, &error, &texts)?;
    if !has_frames {
        host.define(&error, "stack", &host.value(format!("Error: {message}"))?, false)?;
    }
    Ok(error.into_value())
}

/// Hands `deliver` the outcome in a poll phase, or the error of a signal among the options.
fn run<'js>(
    call: &Call<'js>,
    name: &str,
    started: Started<'js>,
    has_frames: bool,
    deliver: impl FnOnce(Outcome<'js>) -> Result<()> + 'js,
) -> Result<()> {
    let (host, aborted) = (call.host, Rc::new(RefCell::new(None)));
    if let Some(options) = call.args.last().filter(|_| name.ends_with("File")) {
        let aborted = aborted.clone();
        waiting::on_abort(host, options, move |error| {
            aborted.replace(Some(error));
            Ok(())
        })?;
    }
    let work = move || match ((started.finish)()?, aborted.take()) {
        (Err(fault), _) => deliver(Err(system_error(host, &fault, has_frames)?)),
        (Ok(value), aborted) => deliver(aborted.map_or(Ok(value), Err)),
    };
    pooled(host, name, started.requests, Box::new(work));
    Ok(())
}

fn with_callback<'js>(call: &Call<'js>, name: &'static str, operation: Operation) -> Result<Value<'js>> {
    let (host, mut args) = (call.host, call.rest(0));
    let callback = args.pop_if(|last| last.is_function());
    match host.version() {
        _ if callback.is_some() => {}
        ..10 => {
            let message = "Calling an asynchronous function without callback is deprecated.";
            process::warn(host, format!("[DEP0013] DeprecationWarning: {message}"));
        }
        10..12 => return Err(language::not_a_callback(host, &host.undefined())),
        _ if name == "close" => {}
        _ => return errors::function(host, "cb", call.arg(args.len().max(2) - 1)),
    }
    let call = Call { host, this: host.undefined(), args, bound: None };
    let buffer = count_name(name).map(|_| call.arg(1));
    run(&call, name, operation(&call)?, false, move |outcome| {
        let Some(callback) = callback else { return outcome.map(drop).map_err(|error| host.ctx.throw(error)) };
        let args = match outcome {
            Err(error) => vec![error],
            Ok(value) if value.is_undefined() => vec![host.null()],
            Ok(value) => [host.null(), value].into_iter().chain(buffer).collect(),
        };
        host.call(&callback, &args).map(drop)
    })?;
    call.done()
}

fn with_promise<'js>(call: &Call<'js>, name: &'static str, operation: Operation) -> Result<Value<'js>> {
    let (host, deferred, buffer) = (call.host, call.host.deferred()?, call.arg(1));
    let mut started = match operation(call) {
        Ok(started) => started,
        Err(error) => return host.settled(Err(host.thrown(error))),
    };
    // Up to Node 12 it reads once more, to find the end of the file.
    started.requests += u8::from(name == "readFile" && started.requests > 1 && host.version() <= 12);
    let promise = deferred.promise.clone();
    run(call, name, started, host.version() >= 12, move |outcome| match (outcome, count_name(name)) {
        (Ok(count), Some(key)) => {
            let result = host.bare_object()?;
            host.set(&result, key, count)?;
            host.set(&result, "buffer", buffer)?;
            deferred.resolve(result.into_value())
        }
        (Ok(descriptor), _) if name == "open" => deferred.resolve(file_handle(host, descriptor)?),
        (outcome, _) => deferred.settle(outcome),
    })?;
    Ok(promise)
}
