//! Functions for QuickJS alone to call. With no name, prototype or stack frame, one costs a third of an ordinary one.

use super::hooks::on_call;
use super::{owned, raw, runtime_of};
use rquickjs::{Ctx, Error, Result, Value, qjs};
use std::ffi::c_int;
use std::ptr::null_mut;

/// What [`on_call`] reads: the index of the host's closure, and two bound values.
type Data = [qjs::JSValue; 3];

#[derive(Clone, Copy)]
pub struct BareFunctions(qjs::JSClassID);

impl BareFunctions {
    pub fn new(ctx: &Ctx) -> Self {
        let class = qjs::JSClassDef {
            class_name: c"Function".as_ptr(),
            finalizer: Some(on_free),
            gc_mark: Some(on_mark),
            call: Some(on_bare_call),
            exotic: null_mut(),
        };
        unsafe {
            let id = qjs::JS_NewClassID(runtime_of(ctx), &mut 0);
            assert!(qjs::JS_NewClass(runtime_of(ctx), id, &class) == 0, "a class fits in the empty heap");
            Self(id)
        }
    }

    /// Like [`super::function`].
    pub fn make<'js>(self, ctx: &Ctx<'js>, native: usize, bound: [&Value<'js>; 2]) -> Result<Value<'js>> {
        // SAFETY: the data is written before the object can reach it, and `on_free` gives back what is taken here.
        unsafe {
            let function = owned(ctx, qjs::JS_NewObjectClass(raw(ctx), self.0 as _))?;
            let data = qjs::js_malloc(raw(ctx), size_of::<Data>() as _).cast::<Data>();
            if data.is_null() {
                return Err(Error::Exception);
            }
            let [first, second] = bound.map(|value| qjs::JS_DupValue(raw(ctx), value.as_raw()));
            data.write([qjs::JS_MKVAL(qjs::JS_TAG_INT, native as i32), first, second]);
            qjs::JS_SetOpaque(function.as_raw(), data.cast());
            Ok(function)
        }
    }
}

/// Null if memory ran out while the function was being made.
unsafe fn data_of(function: qjs::JSValue) -> *mut Data {
    unsafe { qjs::JS_GetAnyOpaque(function, &mut 0) }.cast()
}

unsafe extern "C" fn on_bare_call(
    context: *mut qjs::JSContext,
    function: qjs::JSValue,
    this: qjs::JSValue,
    count: c_int,
    arguments: *mut qjs::JSValue,
    _flags: c_int,
) -> qjs::JSValue {
    unsafe { on_call(context, this, count, arguments, 1, data_of(function).cast()) }
}

unsafe extern "C" fn on_mark(runtime: *mut qjs::JSRuntime, function: qjs::JSValue, mark: qjs::JS_MarkFunc) {
    unsafe {
        data_of(function).as_ref().into_iter().flatten().for_each(|&value| qjs::JS_MarkValue(runtime, value, mark))
    }
}

unsafe extern "C" fn on_free(runtime: *mut qjs::JSRuntime, function: qjs::JSValue) {
    unsafe {
        let data = data_of(function);
        data.as_ref().into_iter().flatten().for_each(|&value| qjs::JS_FreeValueRT(runtime, value));
        qjs::js_free_rt(runtime, data.cast());
    }
}
