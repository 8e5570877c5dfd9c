//! Promises and async functions are QuickJS's own. This module watches them, and adds the steps of older V8s.

mod awaits;
mod delegation;
mod from_async;
mod generators;
mod iterators;
mod made_code;
mod old_v8;
mod queue;
mod reactions;
mod rejections;

pub use iterators::iterator_result;
pub use made_code::check as check_made_code;
pub use rejections::Rejection;

use crate::host::{Host, HostRef};
use crate::quickjs;
use rquickjs::{Ctx, Object, Result, Value};
use std::cell::{Cell, RefCell};
use tickline_trace::{AwaitSteps, JobKind, Queue};

type Outcome<'js> = std::result::Result<Value<'js>, Value<'js>>;

pub struct Promises<'js> {
    /// The intrinsic `Promise` and its prototype.
    class: Value<'js>,
    prototype: Object<'js>,
    constructor_key: Value<'js>,
    /// Where the signal for a return from a `yield*` has its value.
    return_key: Value<'js>,
    /// The native behind Node 8's `resolve` functions.
    copying_resolve: Cell<usize>,
    queue: queue::Watched<'js>,
    reactions: reactions::Reactions,
    rejections: RefCell<rejections::Rejections<'js>>,
    generators: generators::Generators<'js>,
}

impl<'js> Promises<'js> {
    pub fn new(ctx: &Ctx<'js>) -> Self {
        let intrinsics = || -> Result<_> {
            let class: Object = ctx.globals().get("Promise")?;
            Ok((class.get("prototype")?, class, rquickjs::String::from_str(ctx.clone(), "constructor")?))
        };
        let (prototype, class, constructor_key) = intrinsics().expect("a fresh context has Promise");
        Self {
            class: class.into_value(),
            prototype,
            constructor_key: constructor_key.into_value(),
            return_key: quickjs::private_symbol(ctx).expect("a symbol fits in the empty heap"),
            copying_resolve: Cell::new(0),
            queue: queue::Watched::default(),
            reactions: reactions::Reactions::default(),
            rejections: RefCell::default(),
            generators: generators::Generators::default(),
        }
    }
}

/// A promise and the means to settle it.
#[derive(Clone)]
pub struct Deferred<'js> {
    pub promise: Value<'js>,
    pub resolver: Value<'js>,
    pub rejecter: Value<'js>,
}

impl<'js> Deferred<'js> {
    pub fn resolve(&self, value: Value<'js>) -> Result<()> {
        self.settle(Ok(value))
    }

    pub fn reject(&self, reason: Value<'js>) -> Result<()> {
        self.settle(Err(reason))
    }

    pub fn settle(&self, outcome: Outcome<'js>) -> Result<()> {
        let function = if outcome.is_ok() { &self.resolver } else { &self.rejecter };
        let (Ok(value) | Err(value)) = outcome;
        quickjs::call(function, &Value::new_undefined(function.ctx().clone()), &[value]).map(drop)
    }
}

impl<'js> Host<'js> {
    pub fn deferred(&'js self) -> Result<Deferred<'js>> {
        let (promise, resolver, rejecter) = self.ctx.promise()?;
        Ok(Deferred { promise: promise.into_value(), resolver: resolver.into_value(), rejecter: rejecter.into_value() })
    }

    /// A promise that is already resolved or rejected.
    pub fn settled(&'js self, outcome: Outcome<'js>) -> Result<Value<'js>> {
        let deferred = self.deferred()?;
        deferred.settle(outcome)?;
        Ok(deferred.promise)
    }
}

/// Sets up `Promise` for the runtime, and adds the promise probes to `probes`.
pub fn install<'js>(host: HostRef<'js>, probes: &Object<'js>) -> Result<()> {
    let steps = host.runtime.await_steps();
    if host.tracing {
        reactions::install(host)?;
    }
    if host.program.may_have_async_generators() {
        generators::install(host)?;
    }
    if !host.wraps_awaits() && host.program.may_name("fromAsync") {
        from_async::install(host)?;
    }
    let class: Object = host.promises.class.get()?;
    for (name, since) in [("allSettled", 12), ("any", 15), ("withResolvers", 22), ("try", 23)] {
        if host.version() < since {
            class.remove(name)?;
        }
    }
    if host.version() < 10 {
        host.promises.prototype.remove("finally")?;
    }
    if host.runtime == tickline_trace::Runtime::Chromium {
        pass_promises_through_try(host, &class)?;
    }
    if steps == AwaitSteps::WrapAndCopy {
        old_v8::install_copying_constructor(host)?;
    }
    host.method(probes, "await", move |call| {
        let site = host.program.probe_site(&call.arg(1));
        let operand = if host.wraps_awaits() { old_v8::wrap(host, call.arg(0), site)? } else { call.arg(0) };
        host.watch_await(operand, site)
    })?;
    host.method(probes, "return", move |call| {
        let result = call.arg(0);
        if host.tracing && result.is_promise() {
            host.mark_resolving(host.program.probe_site(&call.arg(1)));
        }
        if steps == AwaitSteps::WrapAndCopy { old_v8::copy_result(host, result) } else { Ok(result) }
    })?;
    host.method(probes, "iterate", move |call| {
        iterators::for_loop(host, &call.arg(0), host.program.probe_site(&call.arg(1)))
    })?;
    delegation::install(host, probes)?;
    made_code::install(host, probes)?;
    host.set(probes, "awaitsAtEnd", host.wraps_awaits())
}

/// Chromium's `Promise.try` ends in `Promise.resolve`, so a returned promise costs no steps
/// (promises/with-resolvers-and-try).
fn pass_promises_through_try<'js>(host: HostRef<'js>, class: &Object<'js>) -> Result<()> {
    let (resolve, reject): (Value, Value) = (class.get("resolve")?, class.get("reject")?);
    let native = host.native(move |call| {
        if !call.this.is_constructor() {
            return Err(host.type_error("Promise.try called on non-object"));
        }
        match host.call(&call.arg(0), &call.rest(1)) {
            Ok(result) => quickjs::call(&resolve, &call.this, &[result]),
            Err(error) => quickjs::call(&reject, &call.this, &[host.thrown(error)]),
        }
    });
    host.define_native(class, "try", 1, native)
}

pub fn install_queue_microtask(host: HostRef) -> Result<()> {
    host.method(&host.ctx.globals(), "queueMicrotask", move |call| {
        let callback = call.callback(0)?;
        let job = host.job(JobKind::Microtask, Queue::Microtasks);
        host.queue_microtask(job, Box::new(move || host.call(&callback, &[]).map(drop)));
        call.done()
    })
}

/// Calls `then` some microtasks after `promise` settles, as a module loader's own promises delay it.
pub fn after_steps<'js>(
    host: HostRef<'js>,
    promise: Value<'js>,
    steps: usize,
    then: impl Fn(Outcome<'js>) -> Result<()> + 'js,
) -> Result<()> {
    let pass_on = |promise| quickjs::perform_then(&promise, &host.undefined(), &host.undefined());
    let last = (1..steps).try_fold(promise, |promise, _| pass_on(promise))?;
    host.when_settled(last, then)
}

/// Calls `report` in the `steps`th microtask after a module's body has thrown.
pub fn on_module_error<'js>(
    host: HostRef<'js>,
    body: Value<'js>,
    steps: usize,
    report: impl Fn(Value<'js>) + 'js,
) -> Result<()> {
    if matches!(quickjs::promise_outcome(&body), Some(Ok(_))) {
        return Ok(());
    }
    after_steps(host, body, steps, move |outcome| {
        outcome.map_or_else(&report, drop);
        Ok(())
    })
}
