//! The parts of QuickJS that `rquickjs` does not wrap. All of the engine's `unsafe` is here.
#![allow(unsafe_code)]

mod bare_functions;
mod heap;
mod hooks;
mod jobs;
mod objects;

pub use bare_functions::BareFunctions;
pub use jobs::*;
pub use objects::*;

use crate::host::{Host, HostRef, Meter};
use heap::{Blocks, Heap};
use hooks::{HOST, on_call, on_interrupt, on_rejection};
use rquickjs::context::intrinsic;
use rquickjs::{Context, Ctx, Error, Result, Runtime, Value, qjs};
use smallvec::SmallVec;
use std::ffi::{CStr, CString, c_int};
use std::ptr::{self, null_mut};
use std::rc::Rc;
use tickline_trace::limits;

/// On wasm this counts the shadow stack only, and should trip before the worker's own small stack does. In the release
/// build it allows about 860 of the smallest frames; a Chromium worker holds 1,000 to 1,200 of them. Generators and
/// QuickJS's parsers can still fill that first: see [`crate::Program::with_stack`].
const STACK_BYTES: usize = if cfg!(target_arch = "wasm32") { 136 * 1024 } else { 640 * 1024 };

const LARGE_HEAP_BYTES: usize = 1024 * 1024;
/// A run is short and its heap is dropped whole, so looking for cycles is worth its time only as the cap comes near.
const FIRST_COLLECTION_BYTES: usize = limits::MEMORY_BYTES * 3 / 4;

/// Runs `body` in a fresh realm. The host outlives every call into JavaScript, so closures may keep its reference.
pub fn with_host<R>(
    stack_percent: u8,
    make: impl for<'js> FnOnce(Ctx<'js>, Rc<Meter>) -> Host<'js>,
    body: impl for<'js> FnOnce(HostRef<'js>) -> R,
) -> R {
    let meter = Rc::new(Meter::default());
    let blocks = Rc::new(Blocks::default());
    let heap = Heap { meter: meter.clone(), blocks: blocks.clone() };
    let runtime = Runtime::new_with_alloc(heap).expect("an empty runtime fits in the heap");
    let context = Context::full(&runtime).expect("an empty context fits in the heap");
    let result = context.with(|ctx| {
        let host = Box::into_raw(Box::new(make(ctx.clone(), meter.clone())));
        HOST.set(host.cast());
        // SAFETY: `R` cannot hold the reference, the hooks are removed before the host is freed, and no JavaScript
        // runs after that. Closures that are dropped with the host do not use it while they drop.
        unsafe {
            let runtime = runtime_of(&ctx);
            qjs::JS_UpdateStackTop(runtime);
            qjs::JS_SetMaxStackSize(runtime, (STACK_BYTES * usize::from(stack_percent) / 100) as _);
            qjs::JS_SetGCThreshold(runtime, FIRST_COLLECTION_BYTES as _);
            qjs::JS_SetInterruptHandler(runtime, Some(on_interrupt), null_mut());
            qjs::JS_SetHostPromiseRejectionTracker(runtime, Some(on_rejection), null_mut());
            let result = body(&*host);
            qjs::JS_SetInterruptHandler(runtime, None, null_mut());
            qjs::JS_SetHostPromiseRejectionTracker(runtime, None, null_mut());
            qjs::JS_SetPromiseHook(runtime, None, null_mut());
            HOST.set(ptr::null());
            drop(Box::from_raw(host));
            result
        }
    });
    // QuickJS would visit every object to free it. Skipping that leaks only rquickjs's few bytes of bookkeeping.
    if meter.live_bytes() > LARGE_HEAP_BYTES {
        std::mem::forget((context, runtime));
        // SAFETY: nothing can reach the runtime any more.
        unsafe { blocks.free() };
    }
    result
}

fn raw(ctx: &Ctx) -> *mut qjs::JSContext {
    ctx.as_raw().as_ptr()
}

fn runtime_of(ctx: &Ctx) -> *mut qjs::JSRuntime {
    unsafe { qjs::JS_GetRuntime(raw(ctx)) }
}

unsafe fn borrowed<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Value<'js> {
    unsafe { Value::from_raw(ctx.clone(), qjs::JS_DupValue(raw(ctx), value)) }
}

unsafe fn owned<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Result<Value<'js>> {
    unsafe { if qjs::JS_IsException(value) { Err(Error::Exception) } else { Ok(Value::from_raw(ctx.clone(), value)) } }
}

fn raw_values(values: &[Value]) -> SmallVec<[qjs::JSValue; 4]> {
    values.iter().map(Value::as_raw).collect()
}

/// A function that calls the host's `native`th closure. The collector sees `bound`, unlike a closure's captures.
pub fn function<'js>(
    ctx: &Ctx<'js>,
    native: usize,
    name: &str,
    length: u8,
    bound: Option<[&Value<'js>; 2]>,
) -> Result<Value<'js>> {
    let name = CString::new(name)?;
    let [first, second] = bound.map_or([qjs::JS_UNDEFINED; 2], |values| values.map(Value::as_raw));
    let mut data = [qjs::JS_MKVAL(qjs::JS_TAG_INT, native as i32), first, second];
    let has_bound = c_int::from(bound.is_some());
    let (length, count) = (length.into(), 1 + 2 * has_bound);
    unsafe {
        let data = data.as_mut_ptr();
        owned(ctx, qjs::JS_NewCFunctionData2(raw(ctx), Some(on_call), name.as_ptr(), length, has_bound, count, data))
    }
}

pub fn call<'js>(function: &Value<'js>, this: &Value<'js>, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    let (ctx, mut arguments) = (function.ctx(), raw_values(arguments));
    let count = arguments.len() as c_int;
    unsafe { owned(ctx, qjs::JS_Call(raw(ctx), function.as_raw(), this.as_raw(), count, arguments.as_mut_ptr())) }
}

pub fn construct<'js>(class: &Value<'js>, new_target: &Value<'js>, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    let (ctx, mut arguments) = (class.ctx(), raw_values(arguments));
    let (count, arguments) = (arguments.len() as c_int, arguments.as_mut_ptr());
    unsafe { owned(ctx, qjs::JS_CallConstructor2(raw(ctx), class.as_raw(), new_target.as_raw(), count, arguments)) }
}

/// Runs `code` as a sloppy global script.
pub fn evaluate<'js>(ctx: &Ctx<'js>, code: &str, file: &CStr) -> Result<Value<'js>> {
    let terminated = [code.as_bytes(), b"\0"].concat();
    let flags = qjs::JS_EVAL_TYPE_GLOBAL as c_int;
    unsafe { owned(ctx, qjs::JS_Eval(raw(ctx), terminated.as_ptr().cast(), code.len() as _, file.as_ptr(), flags)) }
}

/// The message and stack of the error in `function`, the text of a function expression, if it has one.
pub fn compile_error(function: &str, file: &CStr) -> Option<(String, String)> {
    let runtime = Runtime::new().ok()?;
    runtime.set_max_stack_size(STACK_BYTES);
    Context::custom::<(intrinsic::Eval, intrinsic::RegExpCompiler)>(&runtime).ok()?.with(|ctx| {
        evaluate(&ctx, function, file).err()?;
        let error = ctx.catch().into_exception()?;
        Some((error.message()?, error.stack().unwrap_or_default()))
    })
}

/// An `Error` with no message, whose `stack` is the current one.
pub fn new_error<'js>(ctx: &Ctx<'js>) -> Result<Value<'js>> {
    unsafe { owned(ctx, qjs::JS_NewError(raw(ctx))) }
}

/// QuickJS frees a page of small blocks the moment it is empty, so where the other pages are full, each short-lived
/// block makes and frees one. This opens a page for each such size, and keeps it until the run ends.
pub fn hold_pages_open(ctx: &Ctx) {
    (8..=256).step_by(8).for_each(|size| _ = unsafe { qjs::js_malloc_rt(runtime_of(ctx), size) });
}

/// Unwinds all JavaScript: no `catch` or `finally` runs.
pub fn throw_uncatchable(ctx: &Ctx) -> Error {
    let Ok(error) = new_error(ctx) else { return Error::Exception };
    unsafe { qjs::JS_SetUncatchableError(raw(ctx), error.as_raw()) };
    ctx.throw(error)
}

/// Makes every later call of a JavaScript function fail. Promise executors and async generators swallow even an
/// uncatchable error, and would otherwise let a stopped snippet go on.
pub fn refuse_calls(ctx: &Ctx) {
    unsafe { qjs::JS_SetMaxStackSize(runtime_of(ctx), 1) };
}
