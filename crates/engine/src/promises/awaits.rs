//! The parts of an `await`, for the host's own awaits and for those that it prepares for QuickJS.

use super::{Outcome, Promises, old_v8};
use crate::host::Host;
use crate::quickjs;
use rquickjs::{Result, Value};
use std::cell::Cell;
use tickline_trace::{AwaitSteps, Span};

impl<'js> Host<'js> {
    /// Does `await` resolve a fresh promise with its operand?
    pub(super) fn wraps_awaits(&self) -> bool {
        self.runtime.await_steps() != AwaitSteps::Direct
    }

    /// Would `await` take this promise as it is, without running any of the snippet's code to find out?
    pub(super) fn is_plain_promise(&self, value: &Value<'js>) -> bool {
        let Promises { class, prototype, constructor_key, .. } = &self.promises;
        let Some(promise) = value.as_object().filter(|_| value.is_promise()) else { return false };
        let own = |object| quickjs::own_property(object, constructor_key).ok().flatten();
        let inherited = || own(prototype).filter(|_| promise.get_prototype().as_ref() == Some(prototype));
        own(promise).or_else(inherited).is_some_and(|constructor| constructor.value == *class)
    }

    /// Makes a promise of the host's own plain, whatever the snippet did to `Promise.prototype`.
    pub(super) fn made_plain(&self, promise: Value<'js>) -> Result<Value<'js>> {
        if !self.is_plain_promise(&promise) {
            self.define(&promise.get()?, "constructor", &self.promises.class, false)?;
        }
        Ok(promise)
    }

    /// The standard's PromiseResolve.
    pub(super) fn promise_resolve(&'js self, value: Value<'js>) -> Result<Value<'js>> {
        if value.is_promise() && self.get(&value, "constructor")? == self.promises.class {
            return Ok(value);
        }
        self.made_plain(self.settled(Ok(value))?)
    }

    /// The promise that the runtime's `await operand` waits on.
    pub(super) fn promise_to_await(&'js self, operand: Value<'js>, site: Option<Span>) -> Result<Value<'js>> {
        if self.wraps_awaits() && operand.is_object() {
            old_v8::wrap(self, operand, site)
        } else {
            self.promise_resolve(operand)
        }
    }

    /// An `await` of the host's own, which the trace shows at `site`.
    pub(super) fn await_then(
        &'js self,
        operand: Value<'js>,
        site: Option<Span>,
        then: impl Fn(Outcome<'js>) -> Result<()> + 'js,
    ) -> Result<()> {
        self.when_settled(self.watch_await(self.promise_to_await(operand, site)?, site)?, then)
    }

    /// Calls `then` in the microtask in which an `await` of `promise` would resume.
    pub(super) fn when_settled(
        &'js self,
        promise: Value<'js>,
        then: impl Fn(Outcome<'js>) -> Result<()> + 'js,
    ) -> Result<()> {
        // A closure lives until the run ends, so it lets go of what it has waited for.
        let watched = Cell::new(Some(promise.clone()));
        let handler = self.function("", move |call| {
            watched.take().as_ref().and_then(quickjs::promise_outcome).map_or(Ok(()), &then)?;
            call.done()
        })?;
        self.quietly(|| quickjs::perform_then(&promise, &handler, &handler)).map(drop)
    }
}
