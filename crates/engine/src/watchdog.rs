//! The last resort against code that is slow for its fuel, such as an endless loop of heavy built-ins.
//!
//! The engine has no clock of its own, so its caller lends one. A run cut here does not replay exactly.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Once one run has met a limit, the snippet's other runs most likely will too, so they get this share of the time.
const SHARE_AFTER_LIMIT: f64 = 0.2;

pub struct Watchdog {
    now_ms: fn() -> f64,
    patience_ms: f64,
    has_met_limit: AtomicBool,
}

impl Watchdog {
    pub fn new(now_ms: fn() -> f64, patience_ms: f64) -> Self {
        Self { now_ms, patience_ms, has_met_limit: AtomicBool::new(false) }
    }

    /// How long a run that starts now may take.
    pub fn patience_ms(&self) -> f64 {
        self.patience_ms * if self.has_met_limit.load(Relaxed) { SHARE_AFTER_LIMIT } else { 1.0 }
    }

    pub fn note_limit(&self) {
        self.has_met_limit.store(true, Relaxed);
    }

    pub(crate) fn deadline(&self) -> Deadline {
        Deadline { now_ms: self.now_ms, at_ms: (self.now_ms)() + self.patience_ms() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    now_ms: fn() -> f64,
    at_ms: f64,
}

impl Deadline {
    pub fn has_passed(self) -> bool {
        (self.now_ms)() > self.at_ms
    }
}
