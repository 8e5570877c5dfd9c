//! Memory that Rust keeps for a snippet, outside the JavaScript heap and its cap.

use super::Host;
use crate::quickjs;
use rquickjs::convert::Coerced;
use rquickjs::{Result, Value};
use std::cell::Cell;
use std::rc::Rc;
use tickline_trace::{Limit, limits};

/// What one value costs in a list, on any target.
const VALUE_BYTES: usize = 32;

/// Bytes that count until this is dropped, which may be while the host is.
pub struct Loan {
    held: Rc<Cell<usize>>,
    bytes: usize,
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.held.update(|held| held.saturating_sub(self.bytes));
    }
}

impl<'js> Host<'js> {
    /// Counts `bytes` until they are released, or the run ends.
    pub(crate) fn count_held(&'js self, bytes: usize) {
        self.held_bytes.update(|held| held.saturating_add(bytes));
        if self.held_bytes.get() > limits::MEMORY_BYTES {
            self.cut(Limit::Memory);
        }
    }

    pub(crate) fn release(&self, bytes: usize) {
        self.held_bytes.update(|held| held.saturating_sub(bytes));
    }

    /// [`Self::count_held`] for a native function, which must not go on once the run has stopped.
    pub(crate) fn hold(&'js self, bytes: usize) -> Result<()> {
        self.count_held(bytes);
        self.unless_halted(self.check())
    }

    /// The same for what a job keeps while it waits.
    pub(crate) fn lend(&'js self, bytes: usize) -> Result<Loan> {
        self.hold(bytes).map(|()| Loan { held: self.held_bytes.clone(), bytes })
    }

    /// Pays for `bytes` that are about to be made or copied in Rust.
    pub(crate) fn reserve(&'js self, bytes: usize) -> Result<()> {
        if bytes > limits::MEMORY_BYTES {
            self.cut(Limit::Memory);
        }
        self.afford(bytes as u64 / 16)
    }

    /// A call to make later.
    pub(crate) fn keep_call(
        &'js self,
        function: Value<'js>,
        this: Value<'js>,
        args: Vec<Value<'js>>,
    ) -> Result<impl Fn() -> Result<()> + use<'js>> {
        let loan = self.lend(args.len() * VALUE_BYTES)?;
        Ok(move || {
            let _kept = &loan;
            quickjs::call(&function, &this, &args).map(drop)
        })
    }

    /// The items of an array, or of anything like one.
    pub(crate) fn items(&'js self, list: &Value<'js>) -> Result<Vec<Value<'js>>> {
        let Some(object) = list.as_object() else { return Ok(Vec::new()) };
        let length = object.get::<_, Coerced<f64>>("length")?.0 as u32;
        self.reserve((length as usize).saturating_mul(VALUE_BYTES))?;
        (0..length).map(|index| object.get(index)).collect()
    }
}
