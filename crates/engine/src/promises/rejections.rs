//! Which rejected promises have no handler. Each loop decides when to report them.

use crate::host::Host;
use crate::quickjs::{self, Address};
use rquickjs::Value;
use rustc_hash::FxHashMap;
use tickline_trace::Span;

#[derive(Clone)]
pub struct Rejection<'js> {
    pub promise: Value<'js>,
    pub reason: Value<'js>,
    pub site: Option<Span>,
}

#[derive(Default)]
pub(super) struct Rejections<'js> {
    /// With whether each has been reported.
    unhandled: FxHashMap<Address, (Rejection<'js>, bool)>,
    fresh: Vec<Value<'js>>,
}

impl<'js> Host<'js> {
    pub(crate) fn on_rejection(&'js self, promise: Value<'js>, reason: Value<'js>, handled: bool) {
        let address = quickjs::address(&promise);
        if self.note_answer(address) || self.is_stopped() {
            return;
        }
        crate::language::explain(self, &reason);
        let mut rejections = self.promises.rejections.borrow_mut();
        if !handled {
            rejections.fresh.push(promise.clone());
            rejections.unhandled.insert(address, (Rejection { promise, reason, site: self.birth_of(address) }, false));
            drop(rejections);
            crate::node::on_unhandled_rejection(self);
        } else if let Some((rejection, true)) = rejections.unhandled.remove(&address) {
            drop(rejections);
            if self.runtime.is_node() {
                crate::node::on_handled_late(self, rejection);
            } else {
                crate::browser::on_handled_late(self, rejection);
            }
        }
    }

    /// The promises rejected since the last call that still have no handler.
    pub fn take_fresh_rejections(&self) -> Vec<Rejection<'js>> {
        let fresh = std::mem::take(&mut self.promises.rejections.borrow_mut().fresh);
        let rejections = self.promises.rejections.borrow();
        fresh
            .iter()
            .filter_map(|promise| Some(rejections.unhandled.get(&quickjs::address(promise))?.0.clone()))
            .collect()
    }

    pub fn is_unhandled(&self, rejection: &Rejection<'js>) -> bool {
        self.promises.rejections.borrow().unhandled.contains_key(&quickjs::address(&rejection.promise))
    }

    /// From now on, a handler comes late.
    pub fn mark_reported(&self, rejection: &Rejection<'js>) {
        let mut rejections = self.promises.rejections.borrow_mut();
        if let Some((_, reported)) = rejections.unhandled.get_mut(&quickjs::address(&rejection.promise)) {
            *reported = true;
        }
    }
}
