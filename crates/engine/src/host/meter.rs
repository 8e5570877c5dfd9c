//! One run's budgets. They count work and not wall time, so that a cut run replays too.

use std::cell::Cell;
use tickline_trace::{Limit, limits};

/// Fuel is in calls and jumps, of which QuickJS makes this many between two polls.
const FUEL_PER_POLL: u64 = 10_000;
/// Enough for a loop of ten million rounds with a test in it.
const FUEL_PER_RUN: u64 = 3_500 * FUEL_PER_POLL;
/// Filling a big string or array is one call, but not one call's work.
const BYTES_PER_FUEL: usize = 16;
/// Room to say where the run stopped, once it is out of memory.
const RESERVE_BYTES: usize = 1024 * 1024;
/// A callback's first polls take no virtual time, so that the watcher's own calls cannot move the clock.
const FREE_POLLS: u32 = 5;
/// What V8 needs for one poll's worth of simple code.
const MS_PER_POLL: f64 = 0.01;

#[derive(Default)]
pub struct Meter {
    fuel: Cell<u64>,
    live_bytes: Cell<usize>,
    polls_in_job: Cell<u32>,
    exceeded: Cell<Option<Limit>>,
}

impl Meter {
    pub fn exceeded(&self) -> Option<Limit> {
        self.exceeded.get()
    }

    pub fn exceed(&self, limit: Limit) {
        self.exceeded.set(self.exceeded.get().or(Some(limit)));
    }

    pub fn spent(&self) -> u64 {
        self.fuel.get()
    }

    pub fn spent_share(&self) -> f64 {
        self.fuel.get() as f64 / FUEL_PER_RUN as f64
    }

    pub fn spend(&self, fuel: u64) {
        self.fuel.set(self.fuel.get().saturating_add(fuel));
        if self.fuel.get() > FUEL_PER_RUN {
            self.exceed(Limit::Fuel);
        }
    }

    /// Returns the virtual time that the computing took.
    pub fn poll(&self) -> Option<f64> {
        self.spend(FUEL_PER_POLL);
        self.polls_in_job.set(self.polls_in_job.get() + 1);
        self.is_job_long().then_some(MS_PER_POLL)
    }

    pub fn is_job_long(&self) -> bool {
        self.polls_in_job.get() > FREE_POLLS
    }

    pub fn start_job(&self) {
        self.polls_in_job.set(0);
    }

    /// May a block of `size` bytes be made, which adds `growth` to the heap?
    pub fn allows(&self, size: usize, growth: usize) -> bool {
        let total = self.live_bytes.get().saturating_add(growth);
        if total > limits::MEMORY_BYTES {
            self.exceed(Limit::Memory);
        }
        if self.exceeded().is_some() {
            return size < RESERVE_BYTES / 64 && total < limits::MEMORY_BYTES + RESERVE_BYTES;
        }
        // Small objects come in pages, and their making is already counted in calls.
        if growth > 8192 {
            self.spend((growth / BYTES_PER_FUEL) as u64);
        }
        true
    }

    pub fn live_bytes(&self) -> usize {
        self.live_bytes.get()
    }

    pub fn allocated(&self, bytes: usize) {
        self.live_bytes.set(self.live_bytes.get() + bytes);
    }

    pub fn freed(&self, bytes: usize) {
        self.live_bytes.set(self.live_bytes.get() - bytes);
    }
}
