//! `require` and `import`. There are only built-in modules: no package is installed, and the snippet is alone.

use super::main_module::{self, DIRECTORY};
use super::members::{self, Build, Table};
use super::{assert, buffer, errors, events, fs, machine, net, path, process, stream, timer_modules, util, waiting};
use crate::host::HostRef;
use crate::language;
use percent_encoding::percent_decode_str;
use rquickjs::{Object, Result, Value};
use tickline_trace::{Loaded, NoteKind};

/// Microtasks until `import()` settles: for a built-in's first import, for a later one, and for a missing module.
const STEPS_TO_LOAD: usize = 10;
const STEPS_TO_LOAD_AGAIN: usize = 7;
const STEPS_TO_FAIL: usize = 4;

const MODELLED: &[(&str, Build)] = &[
    ("fs", fs::module),
    ("fs/promises@14", fs::promises_module),
    ("events", events::class),
    ("stream", stream::module),
    ("stream/promises@15", stream::promises_module),
    ("net", net::module),
    ("http", net::http::module),
    ("https", net::http::secure_module),
    ("dgram", net::dgram::module),
    ("util", util::module),
    ("path path/posix@15", path::module),
    ("os", machine::os),
    ("process", process::object),
    ("buffer", buffer::module),
    ("timers", timer_modules::module),
    ("timers/promises@15", timer_modules::promises_module),
    ("assert", assert::module),
    ("assert/strict@15", assert::strict_module),
    ("console", |host| host.ctx.globals().get("console")),
    ("perf_hooks", perf_hooks),
    ("url", url),
    ("module", |host| {
        let table: Table = &[("createRequire@12", |call| require_function(call.host, None))];
        Ok(members::module(host, "module", table, "builtinModules isBuiltin@18 register@20 Module")?.into_value())
    }),
];

const UNMODELLED: &str = "async_hooks child_process cluster constants crypto diagnostics_channel@15 dns \
    dns/promises@15 domain http2 inspector path/win32@15 punycode querystring readline \
    readline/promises@17 repl stream/consumers@16 stream/web@16 string_decoder sys tls \
    trace_events@10 tty util/types@15 v8 vm wasi@13 worker_threads@11 zlib";
const ONLY_WITH_PREFIX: [&str; 4] = ["node:test", "node:test/reporters", "node:sqlite", "node:sea"];

fn perf_hooks(host: HostRef) -> Result<Value> {
    let others = "PerformanceObserver monitorEventLoopDelay@11 createHistogram@15 constants";
    let module = members::module(host, "perf_hooks", &[], others)?;
    let global: Value = host.ctx.globals().get("performance")?;
    host.set(&module, "performance", if global.is_object() { global } else { language::performance(host)? })?;
    Ok(module.into_value())
}

fn url(host: HostRef) -> Result<Value> {
    let table: Table = &[("fileURLToPath@10", |call| call.host.value(path_of_url(call.host, &call.arg(0))?))];
    let module = members::module(host, "url", table, "parse format resolve pathToFileURL@10")?;
    for name in ["URL", "URLSearchParams"] {
        members::getter(host, &module, name, move |_| {
            let global: Value = host.ctx.globals().get(name)?;
            if global.is_function() { Ok(global) } else { Err(host.unsupported(&format!("url.{name}"))) }
        })?;
    }
    Ok(module.into_value())
}

pub(super) fn path_of_url<'js>(host: HostRef<'js>, url: &Value<'js>) -> Result<String> {
    let url = host.text(url)?;
    let wrong = || errors::throw_coded(host, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
    Ok(percent_decode_str(url.strip_prefix("file://").ok_or_else(wrong)?).decode_utf8_lossy().into_owned())
}

fn is_file_name(specifier: &str) -> bool {
    specifier.starts_with(['.', '/'])
}

/// `None` if real Node would not find it either.
fn load<'js>(host: HostRef<'js>, specifier: &str) -> Result<Option<Value<'js>>> {
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    let is_among = |names| members::present(host, names).any(|known| known == name);
    if let Some(&(names, build)) = MODELLED.iter().find(|(names, _)| is_among(names)) {
        if name != specifier && host.version() < 16 {
            host.note(NoteKind::Transpiled { feature: specifier.to_owned() });
        }
        return members::once(host, names, build).map(Some);
    }
    let is_on_disk = |ending: &&str| fs::exists(host, &format!("{specifier}{ending}"));
    let is_file = is_file_name(specifier) && ["", ".js", ".json"].iter().any(is_on_disk);
    if is_file || is_among(UNMODELLED) || (host.version() >= 18 && ONLY_WITH_PREFIX.contains(&specifier)) {
        return Err(host.unsupported(&format!("require('{specifier}')")));
    }
    if host.version() < 16 && MODELLED.iter().any(|(names, _)| names.split(['@', ' ']).any(|known| known == name)) {
        host.note(NoteKind::AbsentApi { name: name.to_owned() });
    }
    Ok(None)
}

fn not_found<'js>(host: HostRef<'js>, specifier: &str, is_import: bool) -> Result<Value<'js>> {
    let from = main_module::filename(host);
    if host.version() >= 16 && specifier.starts_with("node:") {
        return errors::coded(host, "ERR_UNKNOWN_BUILTIN_MODULE", &format!("No such built-in module: {specifier}"));
    }
    if is_import && host.runtime.loads_modules() {
        let what = match is_file_name(specifier) {
            true => format!("module '{}'", path::resolve(specifier)),
            false => format!("package '{specifier}'"),
        };
        return errors::coded(host, "ERR_MODULE_NOT_FOUND", &format!("Cannot find {what} imported from {from}"));
    }
    let stack = if host.version() >= 12 { format!("\nRequire stack:\n- {from}") } else { String::new() };
    let error = errors::plain(host, &format!("Cannot find module '{specifier}'{stack}"))?;
    host.set(&error, "code", "MODULE_NOT_FOUND")?;
    if host.version() >= 12 {
        host.set(&error, "requireStack", members::strings(host, [from])?)?;
    }
    Ok(error.into_value())
}

pub(super) fn require_function<'js>(host: HostRef<'js>, main: Option<&Object<'js>>) -> Result<Value<'js>> {
    let function = host.function("require", move |call| {
        let specifier = errors::string(host, "id", &call.arg(0))?;
        load(host, &specifier)?.ok_or_else(|| host.throw(not_found(host, &specifier, false)))
    })?;
    host.set(&function.get()?, "main", main.cloned())?;
    members::unmodelled(host, &function.get()?, "require", "resolve cache")?;
    Ok(function)
}

/// The module's namespace, and whether it has been imported before.
fn import<'js>(host: HostRef<'js>, specifier: &str) -> Result<(Value<'js>, bool)> {
    let module = load(host, specifier)?.ok_or_else(|| host.throw(not_found(host, specifier, true)))?;
    if let Some((_, namespace)) = host.node.namespaces.borrow().iter().find(|(known, _)| *known == module) {
        return Ok((namespace.clone(), true));
    }
    // Inheriting keeps the module's lazy and unmodelled members as they are.
    let namespace = Object::new_proto(host.ctx.clone(), module.as_object())?;
    host.set(&namespace, "default", &module)?;
    host.node.namespaces.borrow_mut().push((module, namespace.clone().into_value()));
    Ok((namespace.into_value(), false))
}

fn meta(host: HostRef) -> Result<Value> {
    let (meta, file) = (host.bare_object()?, main_module::filename(host));
    members::set_all(host, &meta, &[("dirname", DIRECTORY), ("filename", file), ("url", &format!("file://{file}"))])?;
    host.set(&meta, "main", host.program.loaded(host.runtime) == Loaded::Module)?;
    members::unmodelled(host, &meta, "import.meta", "resolve")?;
    Ok(meta.into_value())
}

pub(super) fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    host.lazy(probes, "meta", meta)?;
    host.method(probes, "import", move |call| Ok(import(host, &call.text(0)?)?.0))?;
    host.method(probes, "importLater", move |call| {
        if !host.runtime.loads_modules() {
            host.note(NoteKind::Transpiled { feature: "import()".to_owned() });
        }
        let (outcome, steps) = match call.text(0).and_then(|specifier| import(host, &specifier)) {
            Ok((namespace, is_known)) => (Ok(namespace), if is_known { STEPS_TO_LOAD_AGAIN } else { STEPS_TO_LOAD }),
            Err(error) => (Err(host.thrown(error)), STEPS_TO_FAIL),
        };
        let deferred = host.deferred()?;
        waiting::settle_after(host, steps, deferred.clone(), outcome)?;
        Ok(deferred.promise)
    })
}
