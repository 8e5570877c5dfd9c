//! The last resort against code that is slow for its fuel, such as an endless loop of heavy built-ins.
//!
//! The engine has no clock of its own, so its caller lends one. A run cut here does not replay exactly.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use tickline_trace::{Limit, Span};

/// However much time a snippet's other runs have wasted, a run gets this share.
const LEAST_SHARE: f64 = 0.15;

pub struct Watchdog {
    now_ms: fn() -> f64,
    patience_ms: f64,
    extra_ms: f64,
    wasted_ms: AtomicU32,
    first_limit: OnceLock<(Limit, Span)>,
}

impl Watchdog {
    pub fn new(now_ms: fn() -> f64, patience_ms: f64) -> Self {
        Self { now_ms, patience_ms, extra_ms: 0.0, wasted_ms: AtomicU32::new(0), first_limit: OnceLock::new() }
    }

    /// Gives a run up to this much longer as it uses its budgets, so that one that is only long ends on a slow machine.
    pub fn allowing(self, extra_ms: f64) -> Self {
        Self { extra_ms, ..self }
    }

    /// How long a run that starts now may take. Once one has met a limit, the others most likely will too.
    pub fn patience_ms(&self) -> f64 {
        (self.patience_ms - f64::from(self.wasted_ms.load(Relaxed))).max(self.patience_ms * LEAST_SHARE)
    }

    /// A run has taken this long to meet a limit.
    pub fn waste(&self, ms: f64, limit: Limit, span: Option<Span>) {
        self.wasted_ms.fetch_add(ms as u32, Relaxed);
        if let Some(span) = span {
            self.first_limit.get_or_init(|| (limit, span));
        }
    }

    pub(crate) fn now_ms(&self) -> f64 {
        (self.now_ms)()
    }

    pub(crate) fn deadline(&self) -> Deadline {
        let patience_ms = self.patience_ms();
        let extra_ms = self.extra_ms * (patience_ms / self.patience_ms).powi(2);
        Deadline {
            now_ms: self.now_ms,
            at_ms: self.now_ms() + patience_ms,
            extra_ms,
            first_limit: self.first_limit.get().copied(),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    now_ms: fn() -> f64,
    at_ms: f64,
    extra_ms: f64,
    first_limit: Option<(Limit, Span)>,
}

impl Deadline {
    /// The limit that an earlier run met on this line. One with less time would blame only the time.
    pub fn limit_ahead(self, site: Option<Span>) -> Option<Limit> {
        self.first_limit.filter(|(_, span)| Some(span.line) == site.map(|site| site.line)).map(|(limit, _)| limit)
    }

    pub fn has_passed(self, used_share: f64) -> bool {
        (self.now_ms)() > self.at_ms + self.extra_ms * used_share
    }
}
