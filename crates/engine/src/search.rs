//! Lists every order: reruns the snippet with the answers that earlier runs say could matter, fewest departures first.

use crate::Program;
use crate::host::{Run, Suggestion};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use tickline_trace::{Choices, End, Race, Runtime, Trace, limits};

/// For one runtime's whole search, in the meter's units.
const FUEL: u64 = 6_000_000;
/// What a run costs before the snippet does anything.
const FUEL_PER_REALM: u64 = 8_000;
const FUEL_PER_SOURCE_BYTE: u64 = 3;
/// What a job costs outside the interpreter.
const FUEL_PER_JOB: u64 = 60;
const MOST_ORDERS: usize = 24;

pub struct Orders {
    /// The usual one first, then by fewest departures from it.
    pub traces: Vec<Trace>,
    /// No other order is possible within the bounds on stalls and departures.
    pub complete: bool,
}

pub enum Progress {
    Found(Box<Trace>),
    Searching,
    Done { complete: bool },
}

/// The search, one run at a time.
pub struct Search {
    program: Program,
    runtime: Runtime,
    untried: VecDeque<Vec<Suggestion>>,
    tried: FxHashSet<Choices>,
    decisions: FxHashSet<u64>,
    output_keys: FxHashSet<u64>,
    /// A hash for each trace given out.
    outputs: FxHashSet<u64>,
    fuel: u64,
    complete: bool,
}

impl Search {
    pub fn new(program: Program, runtime: Runtime) -> Self {
        Self {
            program,
            runtime,
            untried: VecDeque::new(),
            tried: FxHashSet::default(),
            decisions: FxHashSet::default(),
            output_keys: FxHashSet::default(),
            outputs: FxHashSet::default(),
            fuel: 0,
            complete: true,
        }
    }

    /// The first step always finds the usual order.
    pub fn step(&mut self) -> Progress {
        if self.outputs.is_empty() {
            let run = self.run(&[], true);
            self.complete = !run.exploration.is_partial && has_ended(&run.trace);
            // Only untraced runs can be compared with each other, so the search begins with one.
            if !run.exploration.suggestions.is_empty() && !matches!(run.trace.end, End::Limit { .. }) {
                self.untried.push_back(Vec::new());
            }
            return self.offer(run.trace);
        }
        if self.fuel > FUEL || self.outputs.len() == MOST_ORDERS {
            self.complete &= self.untried.is_empty();
            self.untried.clear();
        }
        let Some(plan) = self.untried.pop_front() else { return Progress::Done { complete: self.complete } };
        let run = self.run(&plan, false);
        self.complete &= !run.exploration.is_partial && has_ended(&run.trace);
        // A run that decided everything as an earlier one did has nothing new to suggest.
        if self.decisions.insert(run.exploration.decisions) {
            run.exploration.suggestions.iter().for_each(|&suggestion| self.extend(&plan, suggestion));
        }
        // Where a run is cut says nothing of its order.
        let is_cut = matches!(run.trace.end, End::Limit { .. });
        if !self.output_keys.insert(run.output_key) || plan.is_empty() || is_cut {
            return Progress::Searching;
        }
        let trace = self.run(&plan, true).trace;
        self.offer(trace)
    }

    /// Will the next step run the snippet again?
    pub fn has_untried(&self) -> bool {
        !self.untried.is_empty()
    }

    fn run(&mut self, plan: &[Suggestion], tracing: bool) -> Run {
        let run = self.program.execute(self.runtime, &choices_of(plan), tracing);
        let setup = FUEL_PER_REALM + FUEL_PER_SOURCE_BYTE * self.program.text().len() as u64;
        self.fuel += setup + run.fuel + FUEL_PER_JOB * run.jobs;
        run
    }

    fn offer(&mut self, trace: Trace) -> Progress {
        let mut output = DefaultHasher::new();
        trace.console.iter().for_each(|line| (line.level as u8, &line.text).hash(&mut output));
        trace.uncaught.hash(&mut output);
        if self.outputs.insert(output.finish()) { Progress::Found(Box::new(trace)) } else { Progress::Searching }
    }

    fn extend(&mut self, plan: &[Suggestion], added: Suggestion) {
        let question = |suggestion: &Suggestion| (suggestion.departure.race, suggestion.departure.nth);
        let mut plan: Vec<_> = plan.iter().copied().filter(|old| question(old) != question(&added)).collect();
        plan.insert(plan.partition_point(|old| question(old) < question(&added)), added);
        let is_within_bounds = plan.len() <= limits::DEPARTURES && stalled_ms(&plan) <= u32::from(limits::STALL_MS);
        if is_within_bounds && self.tried.insert(choices_of(&plan)) {
            self.untried.push_back(plan);
        }
    }
}

fn has_ended(trace: &Trace) -> bool {
    matches!(trace.end, End::Finished | End::Crashed)
}

fn choices_of(plan: &[Suggestion]) -> Choices {
    plan.iter().map(|suggestion| suggestion.departure).collect()
}

fn stalled_ms(plan: &[Suggestion]) -> u32 {
    use Race::{BeforeLoop, BeforeTimerCall, DuringTurn, FirstPrint, LateWake};
    let stalls = plan.iter().filter(|stall| {
        matches!(stall.departure.race, BeforeLoop | BeforeTimerCall | DuringTurn | FirstPrint | LateWake)
    });
    stalls.map(|stall| u32::from(stall.departure.answer.saturating_sub(stall.usual))).sum()
}

impl Program {
    pub fn orders(&self, runtime: Runtime) -> Orders {
        let (mut search, mut traces) = (Search::new(self.clone(), runtime), Vec::new());
        loop {
            match search.step() {
                Progress::Found(trace) => traces.push(*trace),
                Progress::Searching => {}
                Progress::Done { complete } => return Orders { traces, complete },
            }
        }
    }
}
