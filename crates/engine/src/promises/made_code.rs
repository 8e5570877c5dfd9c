//! Code that a snippet makes from a string has no probes. Where its order depends on them, the lane stops.

use crate::host::HostRef;
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use tickline_trace::{AwaitSteps, End, Span};

/// Proxies can make a chain of prototypes endless.
const DEEPEST_SUBCLASS: usize = 100;
const SAMPLES: &str = "[function () {}, function* () {}, async function () {}, async function* () {}]";

pub(super) fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    if !host.program.makes_code() {
        return Ok(());
    }
    host.method(probes, "eval", move |call| {
        if call.arg(0).is_string() {
            check(host, &call.text(0)?, "eval", host.program.probe_site(&call.arg(1)))?;
        }
        Ok(call.arg(0))
    })?;
    // An `eval` that is handed around could get any of the snippet's text.
    if let Some(&site) = host.program.facts().loose_evals.first() {
        check(host, host.program.text(), "eval", Some(site))?;
    }
    if needs_probes(host, host.program.text()).is_some() { guard_constructors(host) } else { Ok(()) }
}

/// The syntax for which QuickJS alone would not take the runtime's steps. Strings count, since they can be run too.
fn needs_probes(host: HostRef, code: &str) -> Option<&'static str> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let has = |word| code.split(is_gap).any(|found| found == word);
    let follows = |first, next| code.split(first).skip(1).any(|rest| rest.trim_start().starts_with(next));
    match host.runtime.await_steps() {
        _ if !has("async") => None,
        _ if follows("for", "await") => Some("for await"),
        _ if follows("yield", "*") => Some("yield*"),
        AwaitSteps::Direct => None,
        _ if has("await") => Some("await"),
        _ if follows("function", "*") || follows("async", "*") => Some("async function*"),
        // It may return a promise.
        AwaitSteps::WrapAndCopy => Some("async"),
        AwaitSteps::Wrap => None,
    }
}

/// Stops the lane if `code`, which `maker` is about to run, needs probes.
pub fn check(host: HostRef, code: &str, maker: &str, span: Option<Span>) -> Result<()> {
    let stop = |syntax| host.abort(End::Unsupported { api: format!("{maker}('… {syntax} …')"), span });
    needs_probes(host, code).map(stop).map_or(Ok(()), Err)
}

fn guard_constructors<'js>(host: HostRef<'js>) -> Result<()> {
    let mut base: Option<Object> = None;
    for sample in quickjs::evaluate(&host.ctx, SAMPLES, c"")?.get::<Vec<Object>>()? {
        let prototype = sample.get_prototype().ok_or(rquickjs::Error::Unknown)?;
        let original: Value = prototype.get("constructor")?;
        let name = host.text(&host.get(&original, "name")?)?;
        let (maker, shared) = (name.clone(), prototype.clone());
        let native = host.native(move |call| {
            // `this` is `new.target`, except in a call such as `f.constructor(code)`.
            let own = host.get(&call.this, "prototype")?.into_object();
            let mut ancestors = std::iter::successors(own, quickjs::prototype).take(DEEPEST_SUBCLASS);
            let is_subclass = call.this.is_constructor() && ancestors.any(|ancestor| ancestor == shared);
            let made = quickjs::construct(&original, if is_subclass { &call.this } else { &original }, &call.args)?;
            check(host, &host.source_of(&made)?, &maker, host.site()).map(|()| made)
        });
        let guard = quickjs::function(&host.ctx, native, &name, 1, None)?;
        host.make_class(&guard, &prototype)?;
        match &base {
            Some(base) => guard.get::<Object>()?.set_prototype(Some(base))?,
            None => host.define(&host.ctx.globals(), &name, &guard, false)?,
        }
        base.get_or_insert(guard.get()?);
    }
    Ok(())
}
