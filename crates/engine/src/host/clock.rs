//! Virtual time, which remembers the stalls that could have moved it.
//!
//! Wherever real time may slip, the loop calls [`Host::pass`], and the chooser says by how much. Each instant keeps
//! the chain of such places that led to it. When the loop compares two instants and the call is close, the places
//! on one chain but not on the other are exactly those where a stall would turn it, and go to the search.

use super::Host;
use super::chooser::{Chooser, Exploration};
use std::ops::{Add, RangeInclusive};
use tickline_trace::{Departure, JobId, Race, limits};

const STALL: u8 = limits::STALL_MS;
/// The longest wait for a frame, and so the widest gap that one answer can close.
const FRAME_WAIT: u8 = 16;
const LONGEST_CHAIN: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Instant {
    pub ms: f64,
    /// The last link of its chain, from 1.
    link: u32,
}

impl Instant {
    /// libuv counts whole milliseconds.
    pub fn floor(self) -> Self {
        Self { ms: self.ms.floor(), ..self }
    }

    pub fn ceil(self) -> Self {
        Self { ms: self.ms.ceil(), ..self }
    }

    pub fn max(self, other: Self) -> Self {
        if other.ms > self.ms { other } else { self }
    }
}

impl Add<f64> for Instant {
    type Output = Self;

    fn add(self, ms: f64) -> Self {
        Self { ms: self.ms + ms, ..self }
    }
}

struct Link {
    before: u32,
    asked: Departure,
    usual: u8,
    range: RangeInclusive<u8>,
}

pub struct Clock {
    now: Instant,
    links: Vec<Link>,
    chooser: Chooser,
    /// A callback has run since the last link. Without one, a stall there does what one here would.
    has_worked: bool,
}

impl Clock {
    pub(super) fn new(choices: &[Departure]) -> Self {
        Self { now: Instant::default(), links: Vec::new(), chooser: Chooser::new(choices), has_worked: false }
    }

    pub fn advance(&mut self, ms: f64) {
        self.now.ms += ms;
    }

    pub(super) fn note_work(&mut self, ms: f64) {
        self.advance(ms);
        self.has_worked = true;
    }

    pub(super) fn choices(&self) -> &[Departure] {
        &self.chooser.choices
    }

    pub(super) fn exploration(&mut self) -> Exploration {
        self.chooser.exploration()
    }

    /// Suggests each answer that would bring `behind` forward, or `ahead` back, by `gap` milliseconds.
    fn suggest_closing(&mut self, behind: Instant, ahead: Instant, gap: u8) {
        let (mut behind, mut ahead) = (behind.link, ahead.link);
        for _ in 0..LONGEST_CHAIN {
            if behind == ahead || self.chooser.is_full() {
                return;
            }
            let delays = behind > ahead;
            let side = if delays { &mut behind } else { &mut ahead };
            let link = &self.links[*side as usize - 1];
            *side = link.before;
            let answer = link.asked.answer;
            if delays && link.range.contains(&answer.saturating_add(gap)) {
                self.chooser.suggest(link.asked, link.usual, answer + gap);
            } else if !delays && (gap <= STALL || answer >= gap) && answer <= link.usual {
                // Going part of the way may let a stall elsewhere go the rest.
                self.chooser.suggest(link.asked, link.usual, answer.saturating_sub(gap).max(*link.range.start()));
            }
        }
        if gap <= STALL {
            self.chooser.give_up();
        }
    }
}

impl<'js> Host<'js> {
    pub fn now(&self) -> Instant {
        self.clock.borrow().now
    }

    /// Time that surely passes.
    pub fn advance(&self, ms: f64) {
        self.clock.borrow_mut().advance(ms);
    }

    fn ask(&'js self, race: Race, usual: u8, range: &RangeInclusive<u8>, job: Option<JobId>) -> Departure {
        let mut asked = self.clock.borrow_mut().chooser.ask(race, usual);
        asked.answer = asked.answer.clamp(*range.start(), *range.end());
        if asked.answer != usual {
            self.recorder.borrow_mut().add_cause(asked, usual, job);
        }
        asked
    }

    /// An instant that is an uncertain number of milliseconds after `from`.
    pub fn later(&'js self, from: Instant, race: Race, usual: u8, range: RangeInclusive<u8>) -> Instant {
        let asked = self.ask(race, usual, &range, None);
        let mut clock = self.clock.borrow_mut();
        clock.links.push(Link { before: from.link, asked, usual, range });
        Instant { ms: from.ms + f64::from(asked.answer), link: clock.links.len() as u32 }
    }

    pub fn first_frame(&'js self) -> Instant {
        // Firefox's mostly comes after a timer of 10 ms, and Chromium's before (browser/race-everyday-frame-vs-ten-ms).
        let usual = if self.runtime == tickline_trace::Runtime::Firefox { 12 } else { FRAME_WAIT / 2 };
        self.later(self.now(), Race::FramePhase, usual, 0..=FRAME_WAIT)
    }

    /// Lets an uncertain time pass: at least `least` milliseconds, and most often `usual`.
    pub fn pass(&'js self, race: Race, usual: u8, least: u8) -> Instant {
        self.pass_within(race, usual, least..=usual + STALL)
    }

    pub fn pass_within(&'js self, race: Race, usual: u8, range: RangeInclusive<u8>) -> Instant {
        let now = self.later(self.now(), race, usual, range);
        let mut clock = self.clock.borrow_mut();
        clock.now = now;
        clock.has_worked = false;
        now
    }

    /// The loop looks at the clock between callbacks.
    pub fn read_clock(&'js self) -> Instant {
        if self.clock.borrow().has_worked { self.pass(Race::DuringTurn, 0, 0) } else { self.now() }
    }

    pub fn sleep_until(&'js self, deadline: Instant) {
        if deadline.ms > self.now().ms {
            self.clock.borrow_mut().now = deadline;
            self.pass(Race::LateWake, 0, 0);
        }
    }

    /// Is `first` at or before `second`? Pass `matters: false` only where the answer cannot change the order.
    pub fn is_by(&self, first: Instant, second: Instant, matters: bool) -> bool {
        let holds = first.ms <= second.ms;
        let gap = if holds { (second.ms - first.ms).floor() + 1.0 } else { (first.ms - second.ms).ceil() };
        let mut clock = self.clock.borrow_mut();
        clock.chooser.decided(holds);
        let widest = if self.runtime.is_node() { STALL } else { FRAME_WAIT };
        if matters && gap <= f64::from(widest) {
            let (behind, ahead) = if holds { (first, second) } else { (second, first) };
            clock.suggest_closing(behind, ahead, gap as u8);
        }
        holds
    }

    /// Does this race go its unusual way?
    pub fn departs(&'js self, race: Race, job: Option<JobId>, matters: bool) -> bool {
        self.pick(race, 2, job, matters) == 1
    }

    /// Picks from `0..ways`; zero is the usual outcome.
    pub fn pick(&'js self, race: Race, ways: u8, job: Option<JobId>, matters: bool) -> u8 {
        let asked = self.ask(race, 0, &(0..=ways - 1), job);
        let chooser = &mut self.clock.borrow_mut().chooser;
        chooser.decided(asked.answer);
        if matters && asked.answer == 0 {
            (1..ways).for_each(|answer| chooser.suggest(asked, 0, answer));
        }
        asked.answer
    }

    /// The search cannot list every order of this run.
    pub fn give_up_completeness(&self) {
        self.clock.borrow_mut().chooser.give_up();
    }

    /// Tells runs apart that made their comparisons alike, but about different things.
    pub fn decided(&self, decision: u64) {
        self.clock.borrow_mut().chooser.decided(decision);
    }
}
