//! One position for all lanes.
//!
//! Lanes move in step by callback: at callback 3, each shows its own third. Stepping by event keeps them on the same
//! callback, and a lane with fewer events there waits for the others.

use crate::Playback;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepMode {
    #[default]
    Callback,
    Event,
}

/// A place on the scrubber. Step 0 is before anything runs; [`Transport::last_step`] is after everything has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub mode: StepMode,
    pub step: u32,
}

/// What a cursor means to any one lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// From 1. 0 is before the first; past a lane's last, that lane has ended.
    pub callback: u32,
    /// From 0, among the events that lead up to and make up that callback. `None` shows it with all its work done.
    pub event: Option<u32>,
}

impl Moment {
    pub const END: Self = Self::at(u32::MAX);

    pub const fn at(callback: u32) -> Self {
        Self { callback, event: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transport {
    /// The event step at which each callback begins, from callback 0 to the end.
    first_steps: Vec<u32>,
}

impl Transport {
    /// Linear in the callbacks: build it when the lanes change, not on each step.
    pub fn new(lanes: &[&Playback]) -> Self {
        let mut first_steps = vec![0, 1];
        let mut step = 1;
        for callback in 1..=lanes.iter().map(|lane| lane.callbacks()).max().unwrap_or(0) {
            step += lanes.iter().map(|lane| lane.events_of(callback).len() as u32).max().unwrap_or(0);
            first_steps.push(step);
        }
        Self { first_steps }
    }

    /// The callbacks of the longest lane.
    pub fn callbacks(&self) -> u32 {
        self.first_steps.len() as u32 - 2
    }

    /// The step at which every lane has ended: one more than the number of callbacks or events.
    pub fn last_step(&self, mode: StepMode) -> u32 {
        self.cursor_at(u32::MAX, mode).step
    }

    /// A step past the last counts as the last.
    pub fn moment(&self, cursor: Cursor) -> Moment {
        let step = cursor.step.min(self.last_step(cursor.mode));
        match cursor.mode {
            StepMode::Callback => Moment::at(step),
            StepMode::Event => {
                let callback = self.first_steps.partition_point(|&first| first <= step) - 1;
                Moment { callback: callback as u32, event: Some(step - self.first_steps[callback]) }
            }
        }
    }

    /// Where a callback begins. With [`Transport::moment`], it also converts a cursor to the other mode.
    pub fn cursor_at(&self, callback: u32, mode: StepMode) -> Cursor {
        self.cursor(Moment::at(callback), mode)
    }

    /// The inverse of [`Transport::moment`].
    pub fn cursor(&self, moment: Moment, mode: StepMode) -> Cursor {
        let callback = moment.callback.min(self.callbacks() + 1);
        let step = match mode {
            StepMode::Callback => callback,
            StepMode::Event => self.first_steps[callback as usize] + moment.event.unwrap_or(0),
        };
        Cursor { mode, step }
    }
}
