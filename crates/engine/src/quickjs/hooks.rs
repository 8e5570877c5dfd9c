//! What QuickJS calls, and how that finds the host.

use super::{Address, borrowed};
use crate::host::{Call, HostRef};
use rquickjs::qjs;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr;

thread_local! {
    pub static HOST: Cell<*const c_void> = const { Cell::new(ptr::null()) };
}

/// QuickJS's only use of the real clock. The host replaces everything that a snippet could read it through.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    0.0
}

/// # Safety
/// Only from a callback that QuickJS makes inside [`with_host`].
unsafe fn host<'js>() -> HostRef<'js> {
    unsafe { &*HOST.get().cast() }
}

pub unsafe extern "C" fn on_interrupt(_: *mut qjs::JSContext, _: *mut c_void) -> c_int {
    unsafe { host() }.on_poll().into()
}

pub unsafe extern "C" fn on_rejection(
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

pub unsafe extern "C" fn on_promise(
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

pub unsafe extern "C" fn on_own_job(_: *mut qjs::JSContext, _: c_int, _: *mut qjs::JSValue) -> qjs::JSValue {
    unsafe { host() }.on_own_job();
    qjs::JS_UNDEFINED
}

pub unsafe extern "C" fn on_call(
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
