//! Two callbacks that two lanes run in opposite orders, followed back to the pair that first swapped.

use super::Reason;
use crate::{AwaitSteps, Drain, JobId, JobKind, Loaded, Playback, Queue, Runtime};

/// One callback's job in each of the two lanes.
type Twins = [JobId; 2];

#[derive(Clone, Copy)]
pub(super) struct Overtaking<'a> {
    lanes: [&'a Playback; 2],
    /// `winners[side]` is the callback that runs first in `lanes[side]`.
    winners: [Twins; 2],
}

fn twins(lanes: [&Playback; 2], side: usize, job: JobId) -> Option<Twins> {
    let mut twins = [job; 2];
    twins[1 - side] = lanes[1 - side].job_with_key(lanes[side].key(job))?;
    Some(twins)
}

impl<'a> Overtaking<'a> {
    fn new(lanes: [&'a Playback; 2], winners: [Twins; 2]) -> Option<Self> {
        let turn = |side: usize, callback: Twins| lanes[side].callback_of(callback[side]).unwrap_or(u32::MAX);
        (0..2).all(|side| turn(side, winners[side]) < turn(side, winners[1 - side])).then_some(Self { lanes, winners })
    }

    /// The two callbacks that print this line.
    pub fn of_line(lanes: [&'a Playback; 2], line: usize) -> Option<Self> {
        let printer = |side: usize| {
            let (lane, other) = (lanes[side], lanes[1 - side]);
            let job = lane.job_of_line(line)?;
            // Runtimes make their hidden steps in different ways, so one that prints is known by what it prints.
            if !lane.job(job).kind.is_hidden_step() {
                return twins(lanes, side, job);
            }
            let is_same = |&later: &usize| {
                other.trace().console[later] == lane.trace().console[line]
                    && other.span_of_line(later) == lane.span_of_line(line)
            };
            let mut twins = [job; 2];
            twins[1 - side] = other.job_of_line((line..other.trace().console.len()).find(is_same)?)?;
            Some(twins)
        };
        Self::new(lanes, [printer(0)?, printer(1)?])
    }

    /// The first swap of any two callbacks before this line, silent ones included.
    pub fn first_before(lanes: [&'a Playback; 2], line: usize) -> Option<Self> {
        let [one, other] = [0, 1].map(|side| {
            (1..=lanes[side].moment_of_line(line).callback)
                .filter_map(move |callback| twins(lanes, side, lanes[side].job_at(callback)?))
        });
        one.zip(other).find_map(|(one, other)| Self::new(lanes, [one, other]))
    }

    /// The nearest callback that both lanes have among those that led to `callback` in one of them, and the number of
    /// hidden promise steps on the way.
    fn origin(&self, side: usize, callback: Twins) -> (Option<Twins>, usize) {
        let lane = self.lanes[side];
        let (mut job, mut steps) = (callback[side], 0);
        while let Some(parent) = lane.job(job).trigger() {
            if lane.job(parent).kind.is_hidden_step() {
                steps += 1;
            } else if let Some(shared) = twins(self.lanes, side, parent) {
                return (Some(shared), steps);
            }
            job = parent;
        }
        (None, steps)
    }

    /// The callback that cancelled `callback` in one lane.
    fn canceller(&self, side: usize, callback: Twins) -> Option<Twins> {
        let lane = self.lanes[side];
        let cancel = lane.job(callback[side]).left.filter(|_| lane.callback_of(callback[side]).is_none())?;
        twins(self.lanes, side, lane.job_at(lane.moment_of(cancel).callback)?)
    }

    /// An earlier swap that forced this one.
    fn earlier(&self) -> Option<Self> {
        let [first, second] = self.winners;
        // Each callback's origin in the lane where it loses.
        let (before_first, before_second) = (self.origin(1, first).0, self.origin(0, second).0);
        let one_queue = self.lanes[0].job(first[0]).queue == self.lanes[0].job(second[0]).queue;
        [
            (Some(first), before_second),
            (before_first, Some(second)),
            (Some(first), self.canceller(1, first).filter(|&canceller| canceller != second)),
            (self.canceller(0, second).filter(|&canceller| canceller != first), Some(second)),
            (before_first.filter(|_| one_queue), before_second),
        ]
        .into_iter()
        .find_map(|(first, second)| Self::new(self.lanes, [first?, second?]))
    }

    /// The reason, and whether it is sure.
    pub fn reason(mut self) -> (Reason, bool) {
        // Only a cancellation can lead to a later pair, so this bound is a formality.
        for _ in 0..self.lanes[0].callbacks() + self.lanes[1].callbacks() {
            let Some(earlier) = self.earlier() else { break };
            self = earlier;
        }
        let either = |rule: fn(&Self, usize) -> Option<Reason>| rule(&self, 0).or_else(|| rule(&self, 1));
        if let Some(reason) = either(Self::drain).or_else(|| either(Self::module_kind)).or_else(|| self.extra_steps()) {
            return (reason, true);
        }
        let jobs = self.winners.map(|callback| self.lanes[0].job(callback[0]));
        if jobs.iter().any(|job| job.queue.is_drained()) {
            (either(Self::rejection_jumps).unwrap_or(Reason::Unknown), false)
        } else if jobs.iter().all(|job| job.timer.is_some()) {
            let delay = either(Self::changed_delay);
            delay.map_or((Reason::TimerOrder, false), |reason| (reason, jobs[0].created_by == jobs[1].created_by))
        } else if jobs.iter().any(|job| job.kind == JobKind::Io) {
            (Reason::IoTurns, false)
        } else {
            (if jobs[0].kind == jobs[1].kind { Reason::Unknown } else { Reason::TaskOrder }, false)
        }
    }

    /// The queues of the winner and of the loser in one lane.
    fn queues(&self, side: usize) -> [Queue; 2] {
        [side, 1 - side].map(|callback| self.lanes[side].job(self.winners[callback][side]).queue)
    }

    fn drain(&self, side: usize) -> Option<Reason> {
        let [runtime, other] = [side, 1 - side].map(|side| self.lanes[side].trace().runtime);
        let [queue, overtaken] = self.queues(side);
        let lane = self.lanes[side];
        let start = lane.job(self.winners[side][side]).left?;
        let before = lane.job_at(lane.moment_of(start).callback - 1)?;
        let waited = [Queue::Ticks, Queue::Microtasks].iter().any(|&queue| lane.queue(queue, start, 0).count > 0);
        (runtime.drain() == Drain::AfterBatch
            && other.drain() == Drain::AfterEach
            && matches!(queue, Queue::Timers | Queue::Immediates)
            && lane.job(before).queue == queue
            && overtaken.is_drained()
            && waited)
            .then_some(Reason::Drain { runtime, queue })
    }

    fn rejection_jumps(&self, side: usize) -> Option<Reason> {
        let runtime = self.lanes[side].trace().runtime;
        (runtime == Runtime::Node8 && self.queues(side) == [Queue::Microtasks, Queue::Ticks])
            .then_some(Reason::RejectionJumps { runtime })
    }

    fn module_kind(&self, side: usize) -> Option<Reason> {
        let [module, common] = [side, 1 - side].map(|side| self.lanes[side].trace());
        (module.loaded == Loaded::Module
            && common.loaded == Loaded::CommonJs
            && self.queues(side) == [Queue::Microtasks, Queue::Ticks]
            && self.lanes[side].job(self.winners[1 - side][side]).created_by == self.lanes[side].job_at(1))
        .then_some(Reason::ModuleKind { module: module.runtime, common: common.runtime })
    }

    fn extra_steps(&self) -> Option<Reason> {
        if self.queues(0) != [Queue::Microtasks; 2] {
            return None;
        }
        // How many more steps a lane's loser takes there than in the other lane.
        let handicap = |side: usize| {
            let loser = self.winners[1 - side];
            self.origin(side, loser).1.saturating_sub(self.origin(1 - side, loser).1)
        };
        let slow = (0..2).find(|&side| handicap(side) > handicap(1 - side))?;
        let [runtime, fast] = [slow, 1 - slow].map(|side| self.lanes[side].trace().runtime);
        Some(match (runtime.await_steps(), fast.await_steps()) {
            (AwaitSteps::Wrap | AwaitSteps::WrapAndCopy, AwaitSteps::Direct) => Reason::AwaitWraps { runtime },
            (AwaitSteps::Wrap | AwaitSteps::Direct, AwaitSteps::WrapAndCopy) => Reason::ResolveCopies { runtime: fast },
            _ => Reason::PromiseSteps { runtime },
        })
    }

    /// This lane lengthened the delay of the timer that loses in it, by more than that of the winner.
    fn changed_delay(&self, side: usize) -> Option<Reason> {
        let timer = |callback: usize, side: usize| self.lanes[side].job(self.winners[callback][side]).timer;
        let added = |callback: usize| Some(timer(callback, side)?.delay_ms - timer(callback, 1 - side)?.delay_ms);
        let rule = timer(1 - side, side)?.adjusted.or(timer(side, side)?.adjusted)?;
        (added(1 - side)? > added(side)?).then_some(Reason::Delay { runtime: self.lanes[side].trace().runtime, rule })
    }
}
