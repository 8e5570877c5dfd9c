//! Where the lanes' outputs part, and why.

mod overtaking;
mod reason;
mod rules;

pub use reason::Reason;

use crate::{End, Limit, Playback, Trace};

/// A lane as it is shown, beside every order found for it so far, the usual one first.
#[derive(Clone, Debug)]
pub struct LaneOrders<'a> {
    pub shown: &'a Playback,
    pub all: Vec<&'a Trace>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    /// The lane that the others' ≠ marks refer to: one of the majority, if there is one.
    pub reference: usize,
    /// Empty when all agree. After the first come the partings of the lanes that had still agreed.
    pub partings: Vec<Parting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The first console line that differs, from 0.
    pub line: usize,
    /// The step to jump to: the callback in which `lane` prints that line, or `other` does if `lane` has ended.
    pub callback: u32,
    /// The lane that goes its own way.
    pub lane: usize,
    /// A lane that it parts from.
    pub other: usize,
    pub reason: Reason,
    /// The traces show the reason at work on this very line. Otherwise it is only the likeliest.
    pub sure: bool,
    pub matching: Option<Matching>,
}

/// Another order of `lane`, by its index in [`LaneOrders::all`], that prints just what the parting's other lane shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matching {
    pub lane: usize,
    pub order: usize,
}

/// The first console line at which two runs differ, from 0.
pub fn first_difference(one: &Trace, other: &Trace) -> Option<usize> {
    let shared = one.console.iter().zip(&other.console).take_while(|(a, b)| a == b).count();
    (differs_at(one, other, shared) || differs_at(other, one, shared)).then_some(shared)
}

/// Whether a run prints a line that `reference` does not have there. Where two runs were both cut for going on too
/// long, the place of the cut is Tickline's doing and no difference.
pub fn differs_at(trace: &Trace, reference: &Trace, line: usize) -> bool {
    let is_cut = |trace: &Trace| matches!(trace.end, End::Limit { limit: Limit::Endless | Limit::Output, .. });
    match (trace.console.get(line), reference.console.get(line)) {
        (None, _) => false,
        (Some(_), None) => !(is_cut(trace) && is_cut(reference)),
        (printed, expected) => printed != expected,
    }
}

fn first_parting(lanes: &[LaneOrders], among: &[usize]) -> Option<usize> {
    // A lane that was cut early differs from nothing after the cut, so the longest is the one to compare with.
    let traces = among.iter().map(|&lane| lanes[lane].shown.trace());
    let longest = traces.clone().max_by_key(|trace| trace.console.len())?;
    traces.filter_map(|trace| first_difference(longest, trace)).min()
}

impl Comparison {
    pub fn new(lanes: &[LaneOrders]) -> Self {
        let trace = |lane: usize| lanes[lane].shown.trace();
        let mut together: Vec<usize> = (0..lanes.len()).collect();
        let mut partings = Vec::new();
        while let Some(line) = first_parting(lanes, &together) {
            let agree = |a: usize, b: usize| trace(a).console.get(line) == trace(b).console.get(line);
            // In a tie, the lane that failed, or the old runtime, is the one that a reader sees as the exception.
            let standing = |&lane: &usize| {
                let allies = together.iter().filter(|&&ally| agree(lane, ally)).count();
                (allies, !trace(lane).uncaught, trace(lane).runtime.loads_modules(), lanes.len() - lane)
            };
            let lane = together.iter().copied().min_by_key(standing).unwrap_or(0);
            let other = together.iter().copied().filter(|&other| !agree(lane, other)).max_by_key(standing).unwrap_or(0);
            let parting = Parting::new(lanes, lane, other, line);
            if !partings.last().is_some_and(|last| parting.repeats(last)) {
                partings.push(parting);
            }
            together.retain(|&ally| !agree(lane, ally));
        }
        Self { reference: together.first().copied().unwrap_or(0), partings }
    }
}

impl Parting {
    /// One line that reads differently in three lanes is one finding.
    fn repeats(&self, last: &Self) -> bool {
        (self.line, &self.reason) == (last.line, &last.reason)
            && matches!(self.reason, Reason::Formatting | Reason::Number | Reason::Value | Reason::ErrorReport)
    }

    fn new(lanes: &[LaneOrders], lane: usize, other: usize, line: usize) -> Self {
        let (reason, sure) = rules::find([&lanes[lane], &lanes[other]], line);
        let printer = if line < lanes[lane].shown.trace().console.len() { lane } else { other };
        let matching = [(lane, other), (other, lane)].into_iter().find_map(|(lane, like)| {
            let order = lanes[lane].all.iter().position(|order| order.console == lanes[like].shown.trace().console)?;
            Some(Matching { lane, order })
        });
        Self { line, callback: lanes[printer].shown.moment_of_line(line).callback, lane, other, reason, sure, matching }
    }
}
