//! `os`, and the members of `process` that describe the machine: always the same small Linux one.

use super::main_module::{self, DIRECTORY};
use super::members::{self, Table};
use crate::host::{Call, HostRef};
use crate::language;
use rquickjs::{BigInt, Object, Result, Value};

const NODE_PATH: &str = "/usr/local/bin/node";
const HOME: &str = "/home/user";
const MEBIBYTE: f64 = 1024.0 * 1024.0;
/// How long Node takes to get to a script's first line.
const STARTUP_MS: f64 = 30.0;

const OS: Table = &[
    ("platform", |call| call.host.value("linux")),
    ("type", |call| call.host.value("Linux")),
    ("arch", |call| call.host.value("x64")),
    ("endianness", |call| call.host.value("LE")),
    ("hostname", |call| call.host.value("localhost")),
    ("homedir", |call| call.host.value(HOME)),
    ("tmpdir", |call| call.host.value("/tmp")),
    ("totalmem", |call| call.host.value(8192.0 * MEBIBYTE)),
    ("freemem", |call| call.host.value(4096.0 * MEBIBYTE)),
    ("uptime", uptime),
    ("availableParallelism@18", |call| call.host.value(2)),
    ("cpus", |call| {
        let cpu = members::numbers(call.host, &[("speed", 2000.0)])?;
        call.host.set(&cpu, "model", "Simulated CPU")?;
        members::unmodelled(call.host, &cpu, "os.cpus()", "times")?;
        call.host.array(vec![cpu.into_value(); 2])
    }),
];

const PROCESS: Table = &[
    ("cwd", |call| call.host.value(DIRECTORY)),
    ("uptime", uptime),
    ("hrtime", hrtime),
    ("memoryUsage", |call| {
        let sizes = [("rss", 40.0), ("heapTotal", 6.0), ("heapUsed", 4.0), ("external", 1.0), ("arrayBuffers", 0.25)];
        let sizes = sizes.map(|(name, size)| (name, size * MEBIBYTE));
        Ok(members::numbers(call.host, &sizes[..if call.host.version() < 13 { 4 } else { 5 }])?.into_value())
    }),
];

pub(super) fn os(host: HostRef) -> Result<Value> {
    let others = "release version@13 machine@18 loadavg networkInterfaces userInfo constants devNull@16 \
                  getPriority@10 setPriority@10";
    let os = members::module(host, "os", OS, others)?;
    host.set(&os, "EOL", "\n")?;
    Ok(os.into_value())
}

pub(super) fn describe<'js>(host: HostRef<'js>, process: &Object<'js>) -> Result<()> {
    let version = host.runtime.node_release().unwrap_or_default();
    let (versions, env, tagged) = (host.object()?, host.object()?, format!("v{version}"));
    host.set(&versions, "node", version)?;
    members::unmodelled(host, &versions, "process.versions", "v8 uv")?;
    members::set_all(host, &env, &[("HOME", HOME), ("PATH", "/usr/local/bin:/usr/bin:/bin"), ("PWD", DIRECTORY)])?;
    members::set_all(
        host,
        process,
        &[("title", "node"), ("version", &tagged), ("arch", "x64"), ("platform", "linux")],
    )?;
    members::set_all(host, process, &[("argv0", "node"), ("execPath", NODE_PATH)])?;
    host.set(process, "versions", versions)?;
    host.set(process, "env", env)?;
    host.set(process, "pid", 4242)?;
    host.set(process, "ppid", 4241)?;
    host.set(process, "argv", members::strings(host, [NODE_PATH, main_module::filename(host)])?)?;
    host.set(process, "execArgv", host.array(Vec::new())?)?;
    members::methods(host, process, PROCESS)?;
    let bigint: Table = &[("bigint@10", |call| {
        Ok(BigInt::from_i64(call.host.ctx.clone(), nanoseconds(call.host) as i64)?.into_value())
    })];
    members::methods(host, &process.get("hrtime")?, bigint)
}

fn nanoseconds(host: HostRef) -> f64 {
    ((STARTUP_MS + language::read_clock(host)) * 1e6).round()
}

fn uptime<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    call.host.value(nanoseconds(call.host) / 1e9)
}

fn hrtime<'js>(call: &Call<'js>) -> Result<Value<'js>> {
    let host = call.host;
    let part = |index| Ok::<_, rquickjs::Error>(host.get(&call.arg(0), index)?.as_number().unwrap_or(0.0));
    let since = nanoseconds(host) - part("0")? * 1e9 - part("1")?;
    let seconds = (since / 1e9).floor();
    host.array(vec![host.value(seconds)?, host.value(since - seconds * 1e9)?])
}
