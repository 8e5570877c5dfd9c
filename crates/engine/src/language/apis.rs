//! Which runtime has which API: for taking away what it lacks, explaining that, and stopping at what is not modelled.

use super::intrinsics::at_path;
use crate::host::HostRef;
use crate::quickjs::{self, Slot};
use rquickjs::{Result, Value};
use tickline_trace::{Edit, NoteKind, Runtime, Span};

/// As a first Node version: only browsers have it.
const NO_NODE: u8 = u8::MAX;

/// Built-ins by the first Node that has them. `#` stands for `.prototype.`.
const NEWER_BUILT_INS: [(u8, &str); 13] = [
    (10, "Promise#finally String#trimStart String#trimEnd BigInt"),
    (11, "Array#flat Array#flatMap Symbol#description"),
    (12, "Promise.allSettled Object.fromEntries String#matchAll globalThis"),
    (14, "WeakRef FinalizationRegistry"),
    (15, "Promise.any String#replaceAll AggregateError"),
    (16, "Array#at String#at Object.hasOwn atob btoa"),
    (17, "DOMException"),
    (18, "Array#findLast Array#findLastIndex"),
    (20, "Array#toSorted Array#toReversed Array#toSpliced Array#with"),
    (21, "Object.groupBy Map.groupBy"),
    (22, "Promise.withResolvers Array.fromAsync Set#union Set#intersection Set#difference Iterator"),
    (23, "Promise.try"),
    (24, "Error.isError RegExp.escape DisposableStack AsyncDisposableStack SuppressedError Float16Array"),
];

/// Browsers' globals by the first Node that has them. Those with a capital, or marked `()`, are functions.
const WEB_GLOBALS: [(u8, &str); 11] = [
    (0, "Intl WebAssembly"),
    (10, "URL URLSearchParams"),
    (11, "queueMicrotask() TextEncoder TextDecoder"),
    (15, "AbortController AbortSignal Event EventTarget MessageChannel MessagePort MessageEvent"),
    (16, "performance"),
    (17, "structuredClone()"),
    (
        18,
        "fetch() Request Response Headers FormData Blob BroadcastChannel ReadableStream WritableStream TransformStream \
          CompressionStream DecompressionStream TextEncoderStream TextDecoderStream",
    ),
    (19, "crypto CustomEvent PerformanceObserver"),
    (22, "File WebSocket navigator"),
    (25, "sessionStorage ErrorEvent"),
    (
        NO_NODE,
        "window self document location history screen localStorage indexedDB caches customElements scheduler CSS \
        speechSynthesis visualViewport alert() confirm() prompt() postMessage() addEventListener() removeEventListener() \
        dispatchEvent() requestAnimationFrame() cancelAnimationFrame() requestIdleCallback() cancelIdleCallback() \
        getComputedStyle() matchMedia() getSelection() createImageBitmap() reportError() scrollTo() scrollBy() open() \
        Worker SharedWorker XMLHttpRequest EventSource MutationObserver ResizeObserver IntersectionObserver Notification \
        Image Audio AudioContext FileReader DOMParser XMLSerializer OffscreenCanvas RTCPeerConnection Animation Range \
        Node NodeList Element Text Document DocumentFragment HTMLElement HTMLDivElement HTMLButtonElement \
        HTMLInputElement MouseEvent KeyboardEvent PointerEvent TaskController",
    ),
];

const NODE_GLOBALS: &str = "process global setImmediate() clearImmediate() Buffer";
const COMMONJS_NAMES: &str = "require module exports __dirname __filename";
const MODULES: &str = "fs path util os events http https net stream url dns zlib readline assert child_process timers";

fn listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|entry| entry.trim_end_matches("()") == name)
}

fn last_name(path: &str) -> &str {
    path.rsplit(['.', '#']).next().unwrap_or(path)
}

fn lacking(host: HostRef) -> impl Iterator<Item = &'static str> {
    NEWER_BUILT_INS.iter().filter(move |(since, _)| host.version() < *since).flat_map(|(_, paths)| paths.split(' '))
}

pub(super) fn install(host: HostRef) -> Result<()> {
    let globals = host.ctx.globals();
    globals.remove("InternalError")?;

    for path in lacking(host).filter(|path| host.program.mention(last_name(path)).is_some()) {
        let path = path.replace('#', ".prototype.");
        let owner =
            path.rsplit_once('.').map_or(Ok(globals.clone().into_value()), |(owner, _)| at_path(host, owner))?;
        owner.get::<rquickjs::Object>()?.remove(last_name(&path))?;
    }
    let web = WEB_GLOBALS.iter().filter(|(since, _)| host.version() >= *since).map(|(_, names)| *names);
    for entry in web.chain(host.runtime.is_node().then_some(NODE_GLOBALS)).flat_map(|names| names.split(' ')) {
        let name = entry.trim_end_matches("()");
        if host.program.mention(name).is_some() && !globals.contains_key(name)? {
            let is_class = name.starts_with(char::is_uppercase) && !matches!(name, "Intl" | "WebAssembly" | "CSS");
            host.define(&globals, name, &stand_in(host, name, is_class || entry != name)?, false)?;
        }
    }
    for (&feature, &(_, span)) in
        host.program.facts().new_syntax.iter().filter(|(_, (since, _))| host.version() < *since)
    {
        host.note_at(NoteKind::Transpiled { feature: feature.to_owned() }, Some(span));
    }
    Ok(())
}

/// Has the real `typeof`, and stops the lane at any other use.
fn stand_in<'js>(host: HostRef<'js>, name: &'static str, is_function: bool) -> Result<Value<'js>> {
    let stop = host.function(name, move |_| Err(host.unsupported(name)))?;
    let target = if is_function {
        stop.get::<rquickjs::Function>()?.with_constructor(true).into_inner()
    } else {
        host.object()?
    };
    quickjs::define(&target, &crate::console::inspect_key(host)?, Slot::Data(&stop), false)?;
    let traps = host.object()?;
    for trap in ["set", "has", "ownKeys", "getOwnPropertyDescriptor", "defineProperty", "deleteProperty"] {
        host.set(&traps, trap, &stop)?;
    }
    host.method(&traps, "get", move |call| match call.arg(1).is_string() {
        true => Err(host.unsupported(&format!("{name}.{}", call.text(1)?))),
        false => Err(host.unsupported(name)),
    })?;
    host.new_intrinsic("Proxy", &[target.into_value(), traps.into_value()])
}

/// Tells the reader why `name` is not defined, if another runtime has it or it is a module.
pub(super) fn note_undefined(host: HostRef, name: &str, span: Option<Span>) {
    let is_absent = listed(NODE_GLOBALS, name)
        || listed(COMMONJS_NAMES, name)
        || WEB_GLOBALS.iter().any(|(_, names)| listed(names, name))
        || lacking(host).any(|path| path == name);
    if is_absent {
        host.note_at(NoteKind::AbsentApi { name: name.to_owned() }, span);
    } else if listed(MODULES, name) || name == "EventEmitter" {
        let name = name.to_owned();
        let kind = match host.runtime {
            Runtime::Chromium | Runtime::Firefox => NoteKind::AbsentApi { name },
            _ => NoteKind::UndeclaredModule { fix: declaration(host, &name), name },
        };
        host.note_at(kind, span);
    }
}

fn declaration(host: HostRef, name: &str) -> Edit {
    let module = if name == "EventEmitter" { "events" } else { name };
    let text = match host.program.scripts(host.runtime)[0].is_module {
        true => format!("import {name} from '{module}';"),
        false => format!("const {name} = require('{module}');"),
    };
    host.program.line_at_top(&text)
}

/// The same for a method that is not a function.
pub(super) fn note_missing_method(host: HostRef, callee: &str, span: Option<Span>) {
    let is_meant = |path: &&str| {
        *path == callee || (path.contains('#') && callee.contains('.') && last_name(path) == last_name(callee))
    };
    if let Some(path) = lacking(host).find(is_meant) {
        host.note_at(NoteKind::AbsentApi { name: path.replace('#', ".prototype.") }, span);
    }
}
