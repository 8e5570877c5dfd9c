//! The parts of QuickJS that `rquickjs` does not wrap. All of the engine's `unsafe` is here.
#![allow(unsafe_code)]

use crate::host::{Call, Host, HostRef, Meter};
use rquickjs::allocator::{Allocator, RustAllocator};
use rquickjs::context::intrinsic;
use rquickjs::{Context, Ctx, Error, Object, Result, Runtime, Value, qjs};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_int, c_void};
use std::ptr::{self, null_mut};
use std::rc::Rc;
use tickline_trace::Limit;

/// On wasm this counts the shadow stack only, and must trip before the worker's own small stack does. In the release
/// build it allows about 860 of the smallest frames; a Chromium worker holds 1,000 to 1,200 of them.
const STACK_BYTES: usize = if cfg!(target_arch = "wasm32") { 136 * 1024 } else { 640 * 1024 };

const LARGE_HEAP_BYTES: usize = 8 * 1024 * 1024;

thread_local! {
    static HOST: Cell<*const c_void> = const { Cell::new(ptr::null()) };
}

/// QuickJS's only use of the real clock. The host replaces everything that a snippet could read it through.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    0.0
}

/// Runs `body` in a fresh realm. The host outlives every call into JavaScript, so closures may keep its reference.
pub fn with_host<R>(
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
            qjs::JS_SetMaxStackSize(runtime, STACK_BYTES as _);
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

/// Counts what JavaScript allocates, and frees whatever a cycle through Rust closures would leave behind.
struct Heap {
    meter: Rc<Meter>,
    blocks: Rc<Blocks>,
}

#[derive(Default)]
struct Blocks(RefCell<BTreeSet<*mut u8>>);

impl Blocks {
    /// # Safety
    /// The runtime that they belong to must never be used again.
    unsafe fn free(&self) {
        self.0.take().into_iter().for_each(|block| unsafe { RustAllocator.dealloc(block) });
    }
}

impl Heap {
    fn keep(&mut self, block: *mut u8) -> *mut u8 {
        if block.is_null() {
            self.meter.exceed(Limit::Memory);
        } else {
            self.blocks.0.borrow_mut().insert(block);
            // SAFETY: the block has just come from `RustAllocator`.
            self.meter.allocated(unsafe { RustAllocator::usable_size(block) });
        }
        block
    }

    unsafe fn forget(&mut self, block: *mut u8) {
        self.blocks.0.borrow_mut().remove(&block);
        // SAFETY: the caller passes a live block.
        self.meter.freed(unsafe { RustAllocator::usable_size(block) });
    }
}

// SAFETY: every block comes from, and goes back to, `RustAllocator`.
unsafe impl Allocator for Heap {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        if self.meter.allows(size, size) { self.keep(RustAllocator.alloc(size)) } else { null_mut() }
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        let bytes = count.saturating_mul(size);
        if self.meter.allows(bytes, bytes) { self.keep(RustAllocator.calloc(count, size)) } else { null_mut() }
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        unsafe {
            self.forget(block);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        if block.is_null() {
            return self.alloc(size);
        }
        unsafe {
            if !self.meter.allows(size, size.saturating_sub(RustAllocator::usable_size(block))) {
                return null_mut();
            }
            self.forget(block);
            let moved = RustAllocator.realloc(block, size);
            if moved.is_null() {
                self.keep(block);
            }
            self.keep(moved)
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        unsafe { RustAllocator::usable_size(block) }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        // SAFETY: the runtime has just been freed.
        unsafe { self.blocks.free() };
    }
}

/// # Safety
/// Only from a callback that QuickJS makes inside [`with_host`].
unsafe fn host<'js>() -> HostRef<'js> {
    unsafe { &*HOST.get().cast() }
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

fn raw_values(values: &[Value]) -> Vec<qjs::JSValue> {
    values.iter().map(Value::as_raw).collect()
}

unsafe extern "C" fn on_interrupt(_: *mut qjs::JSContext, _: *mut c_void) -> c_int {
    unsafe { host() }.on_poll().into()
}

unsafe extern "C" fn on_rejection(
    _: *mut qjs::JSContext,
    promise: qjs::JSValue,
    reason: qjs::JSValue,
    handled: bool,
    _: *mut c_void,
) {
    unsafe {
        let host = host();
        host.on_rejection(borrowed(&host.ctx, promise), borrowed(&host.ctx, reason), handled);
    }
}

unsafe extern "C" fn on_promise(
    _: *mut qjs::JSContext,
    hook: qjs::JSPromiseHookType,
    promise: qjs::JSValue,
    _parent: qjs::JSValue,
    _: *mut c_void,
) {
    let (host, promise) = unsafe { (host(), qjs::JS_VALUE_GET_PTR(promise) as Address) };
    match hook {
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_INIT => host.on_promise_made(promise),
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_BEFORE => host.on_thenable_job(promise),
        qjs::JSPromiseHookType_JS_PROMISE_HOOK_RESOLVE => host.on_fulfilled(promise),
        _ => {}
    }
}

unsafe extern "C" fn on_own_job(_: *mut qjs::JSContext, _: c_int, _: *mut qjs::JSValue) -> qjs::JSValue {
    unsafe { host() }.on_own_job();
    qjs::JS_UNDEFINED
}

unsafe extern "C" fn on_call(
    context: *mut qjs::JSContext,
    this: qjs::JSValue,
    count: c_int,
    arguments: *mut qjs::JSValue,
    bound: c_int,
    data: *mut qjs::JSValue,
) -> qjs::JSValue {
    unsafe {
        let host = host();
        let read = |values: *mut qjs::JSValue, index| borrowed(&host.ctx, *values.add(index));
        let call = Call {
            host,
            this: borrowed(&host.ctx, this),
            args: (0..count as usize).map(|index| read(arguments, index)).collect(),
            bound: (bound > 0).then(|| [read(data, 1), read(data, 2)]),
        };
        match host.on_call(qjs::JS_VALUE_GET_INT(*data) as usize, &call) {
            Ok(value) => qjs::JS_DupValue(context, value.as_raw()),
            Err(error) => {
                host.raise(error);
                qjs::JS_EXCEPTION
            }
        }
    }
}

/// Tells objects apart for as long as they live.
pub type Address = usize;

pub fn address(object: &Value) -> Address {
    unsafe { qjs::JS_VALUE_GET_PTR(object.as_raw()) as Address }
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

/// The standard's ToObject.
pub fn to_object<'js>(value: &Value<'js>) -> Result<Object<'js>> {
    unsafe { owned(value.ctx(), qjs::JS_ToObject(raw(value.ctx()), value.as_raw())) }?.get()
}

/// A key that no JavaScript can list or guess.
pub fn private_symbol<'js>(ctx: &Ctx<'js>) -> Result<Value<'js>> {
    unsafe { owned(ctx, qjs::JS_NewPrivateSymbol(raw(ctx), c"tag".as_ptr())) }
}

/// The same for all objects of one built-in kind, whatever their prototype.
pub fn class_id(value: &Value) -> u32 {
    unsafe { qjs::JS_GetClassID(value.as_raw()) }
}

/// `Object.is` if strict, or else `==`.
pub fn is_equal<'js>(a: &Value<'js>, b: &Value<'js>, is_strict: bool) -> Result<bool> {
    let (context, a, b) = (raw(a.ctx()), a.as_raw(), b.as_raw());
    match unsafe { if is_strict { qjs::JS_IsSameValue(context, a, b).into() } else { qjs::JS_IsEqual(context, a, b) } }
    {
        ..0 => Err(Error::Exception),
        answer => Ok(answer > 0),
    }
}

/// A copy of a `Uint8Array`'s bytes.
pub fn bytes_of(array: &Value) -> Option<Vec<u8>> {
    // SAFETY: no JavaScript runs while the bytes are borrowed.
    Some(unsafe { array.as_object()?.as_typed_array::<u8>()?.as_bytes() }?.to_vec())
}

/// Writes as many of `bytes` into a `Uint8Array` as fit after `offset`, and says how many.
pub fn write_bytes(array: &Value, offset: usize, bytes: &[u8]) -> usize {
    let Some(mut target) = array.as_object().and_then(|array| array.as_typed_array::<u8>()?.as_raw()) else { return 0 };
    // SAFETY: no JavaScript runs while the bytes are borrowed, and `bytes` is not in the JavaScript heap.
    let target = unsafe { target.as_mut() }.get_mut(offset..).unwrap_or_default();
    let count = target.len().min(bytes.len());
    target[..count].copy_from_slice(&bytes[..count]);
    count
}

pub struct Property<'js> {
    pub value: Value<'js>,
    pub getter: Value<'js>,
    pub setter: Value<'js>,
    pub enumerable: bool,
}

fn with_atom<R>(key: &Value, body: impl FnOnce(*mut qjs::JSContext, qjs::JSAtom) -> R) -> R {
    let context = raw(key.ctx());
    unsafe {
        let atom = qjs::JS_ValueToAtom(context, key.as_raw());
        let result = body(context, atom);
        qjs::JS_FreeAtom(context, atom);
        result
    }
}

/// Reads an own property without running its getter.
pub fn own_property<'js>(object: &Object<'js>, key: &Value<'js>) -> Result<Option<Property<'js>>> {
    let (ctx, undefined) = (object.ctx(), qjs::JS_UNDEFINED);
    let mut found = qjs::JSPropertyDescriptor { flags: 0, value: undefined, getter: undefined, setter: undefined };
    unsafe {
        match with_atom(key, |context, atom| qjs::JS_GetOwnProperty(context, &mut found, object.as_raw(), atom)) {
            ..0 => Err(Error::Exception),
            0 => Ok(None),
            _ => Ok(Some(Property {
                value: owned(ctx, found.value)?,
                getter: owned(ctx, found.getter)?,
                setter: owned(ctx, found.setter)?,
                enumerable: found.flags & qjs::JS_PROP_ENUMERABLE as c_int != 0,
            })),
        }
    }
}

pub enum Slot<'a, 'js> {
    Data(&'a Value<'js>),
    Accessor { getter: &'a Value<'js>, setter: &'a Value<'js> },
}

/// Defines a configurable own property, past any setter that a snippet put on a prototype.
pub fn define<'js>(object: &Object<'js>, key: &Value<'js>, slot: Slot<'_, 'js>, enumerable: bool) -> Result<()> {
    let undefined = qjs::JS_UNDEFINED;
    let (kind, value, getter, setter) = match slot {
        Slot::Data(value) => {
            let flags = qjs::JS_PROP_HAS_VALUE | qjs::JS_PROP_HAS_WRITABLE | qjs::JS_PROP_WRITABLE;
            (flags, value.as_raw(), undefined, undefined)
        }
        Slot::Accessor { getter, setter } => {
            (qjs::JS_PROP_HAS_GET | qjs::JS_PROP_HAS_SET, undefined, getter.as_raw(), setter.as_raw())
        }
    };
    let shown = if enumerable { qjs::JS_PROP_ENUMERABLE } else { 0 };
    let flags = kind | shown | qjs::JS_PROP_HAS_ENUMERABLE | qjs::JS_PROP_HAS_CONFIGURABLE | qjs::JS_PROP_CONFIGURABLE;
    let status = with_atom(key, |context, atom| unsafe {
        qjs::JS_DefineProperty(context, object.as_raw(), atom, value, getter, setter, flags as c_int)
    });
    if status < 0 { Err(Error::Exception) } else { Ok(()) }
}

pub fn watch_promises(ctx: &Ctx) {
    unsafe { qjs::JS_SetPromiseHook(runtime_of(ctx), Some(on_promise), null_mut()) };
}

/// `None` while it is pending.
pub fn promise_outcome<'js>(promise: &Value<'js>) -> Option<std::result::Result<Value<'js>, Value<'js>>> {
    let ctx = promise.ctx();
    unsafe {
        let result = || Value::from_raw(ctx.clone(), qjs::JS_PromiseResult(raw(ctx), promise.as_raw()));
        match qjs::JS_PromiseState(raw(ctx), promise.as_raw()) {
            qjs::JSPromiseStateEnum_JS_PROMISE_FULFILLED => Some(Ok(result())),
            qjs::JSPromiseStateEnum_JS_PROMISE_REJECTED => Some(Err(result())),
            _ => None,
        }
    }
}

/// The standard's PerformPromiseThen: it reads nothing that a snippet can replace.
pub fn perform_then<'js>(promise: &Value<'js>, fulfilled: &Value<'js>, rejected: &Value<'js>) -> Result<Value<'js>> {
    let ctx = promise.ctx();
    unsafe { owned(ctx, qjs::JS_PromiseThen(raw(ctx), promise.as_raw(), fulfilled.as_raw(), rejected.as_raw())) }
}

pub fn mark_handled(promise: &Value) {
    unsafe { qjs::JS_PromiseMarkAsHandled(raw(promise.ctx()), promise.as_raw()) };
}

/// Queues a job that only calls [`Host::on_own_job`]. False if memory has run out.
pub fn enqueue_own_job(ctx: &Ctx) -> bool {
    unsafe { qjs::JS_EnqueueJob(raw(ctx), Some(on_own_job), 0, null_mut()) == 0 }
}

pub fn has_jobs(ctx: &Ctx) -> bool {
    unsafe { qjs::JS_IsJobPending(runtime_of(ctx)) }
}

/// Runs the first job in the queue. Only a stopped run makes one throw, so that is dropped.
pub fn run_one_job(ctx: &Ctx) {
    if unsafe { qjs::JS_ExecutePendingJob(runtime_of(ctx), &mut null_mut()) } < 0 {
        ctx.catch();
    }
}

/// The name of an object's built-in kind, such as `Map`, whatever its prototype.
pub fn class_name(object: &Value) -> String {
    let ctx = object.ctx();
    let name = unsafe {
        let atom = qjs::JS_GetClassName(runtime_of(ctx), class_id(object) as _);
        let name = owned(ctx, qjs::JS_AtomToString(raw(ctx), atom));
        qjs::JS_FreeAtom(raw(ctx), atom);
        name
    };
    name.and_then(|name| name.get()).unwrap_or_default()
}

/// The prototype that objects of this one's built-in kind start with.
pub fn class_prototype<'js>(object: &Value<'js>) -> Value<'js> {
    let ctx = object.ctx();
    unsafe { Value::from_raw(ctx.clone(), qjs::JS_GetClassProto(raw(ctx), class_id(object) as _)) }
}

/// Looks past proxies, whose traps could throw.
pub fn prototype<'js>(object: &Object<'js>) -> Option<Object<'js>> {
    let mut object = object.clone();
    while let Some(proxy) = object.as_proxy() {
        object = proxy.target().map_err(|_| object.ctx().catch()).ok()?;
    }
    object.get_prototype()
}
