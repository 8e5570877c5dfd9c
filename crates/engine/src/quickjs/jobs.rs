//! Promises and the job queue.

use super::hooks::{on_own_job, on_promise};
use super::{owned, raw, runtime_of};
use rquickjs::{Ctx, Result, Value, qjs};
use std::ptr::null_mut;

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
