//! Cuts a run whose callbacks never stop coming.

use super::{Flow, Host};
use crate::Program;
use crate::watchdog::Deadline;
use std::cell::Cell;
use tickline_trace::{AwaitSteps, Limit, Runtime, limits};

/// An endless run is shown only this far: the rest would repeat it, at great cost to the page.
pub(super) const JOBS_SHOWN: usize = 1000;
const REPEATS_SHOWN: u32 = 50;
/// A timer costs a turn to sleep in, as well as the one that it runs in.
const MOST_TURNS: usize = 4 * limits::CALLBACKS;
/// The share of the watchdog's extra time that all of the fuel earns. An endless loop burns fuel too, so it is small.
const FUEL_WEIGHT: f64 = 0.06;

pub(super) struct Progress {
    most_jobs: usize,
    deadline: Option<Deadline>,
    turns: Cell<usize>,
    /// How many jobs had started when this turn began.
    turn_began: Cell<usize>,
}

impl Progress {
    pub fn new(program: &Program, runtime: Runtime) -> Self {
        let most_jobs = if program.cannot_end_a_chain() {
            // Helpers that call helpers can multiply what a finite source asks for, hence the margin.
            (JOBS_SHOWN + 4 * program.text().len()).min(limits::CALLBACKS)
        } else if program.awaits() && runtime.await_steps() != AwaitSteps::Direct {
            3 * limits::CALLBACKS
        } else {
            limits::CALLBACKS
        };
        Self { most_jobs, deadline: program.deadline(), turns: Cell::new(0), turn_began: Cell::new(0) }
    }

    /// Jobs that wait are held outside the JavaScript heap and its cap.
    pub fn most_jobs_made(&self) -> usize {
        self.most_jobs.max(limits::CALLBACKS) + 3 * limits::CALLBACKS / 2
    }
}

impl<'js> Host<'js> {
    /// The loop goes round, or takes its next task.
    pub fn begin_turn(&'js self) -> Flow {
        let Progress { turns, turn_began, .. } = &self.progress;
        turns.set(turns.get() + 1);
        turn_began.set(self.recorder.borrow().started);
        if turns.get() > MOST_TURNS { Err(self.cut(Limit::Endless)) } else { self.check() }
    }

    pub(super) fn count_jobs(&'js self) -> Flow {
        let started = self.recorder.borrow().started;
        if started > self.progress.most_jobs { Err(self.cut(self.kind_of_endless())) } else { Ok(()) }
    }

    pub(super) fn check_deadline(&'js self) {
        let Ok((made, started)) = self.recorder.try_borrow().map(|recorder| (recorder.made, recorder.started)) else {
            return;
        };
        let callbacks = (f64::from(made) / limits::CALLBACKS as f64).min(1.0);
        let used_share = callbacks.max(self.meter.spent_share() * FUEL_WEIGHT);
        if let Some(deadline) = self.progress.deadline.filter(|deadline| deadline.has_passed(used_share)) {
            let is_one_job = self.meter.is_job_long() || started < JOBS_SHOWN;
            let limit = if is_one_job { Limit::Fuel } else { self.kind_of_endless() };
            self.meter.exceed(deadline.limit_ahead(self.site_now()).unwrap_or(limit));
        }
    }

    fn kind_of_endless(&self) -> Limit {
        let started = self.recorder.borrow().started;
        if started - self.progress.turn_began.get() > started / 2 { Limit::Starved } else { Limit::Endless }
    }

    /// Cuts an interval that nothing in the source can stop, once it has shown what it does.
    pub fn cut_if_unstoppable(&'js self, repeats: u32, is_all_that_is_left: bool) -> Flow {
        if repeats >= REPEATS_SHOWN && is_all_that_is_left && !self.program.can_stop_intervals() {
            return Err(self.cut(Limit::Endless));
        }
        Ok(())
    }
}
