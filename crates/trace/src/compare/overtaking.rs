//! Two callbacks that two lanes run in opposite orders, followed back to the pair that first swapped.

use super::Reason;
use crate::{AwaitSteps, Drain, JobId, JobKind, Loaded, Playback, Queue, Runtime};
use std::iter::successors;

/// One callback's job in each of the two lanes.
type Twins = [JobId; 2];

#[derive(Clone, Copy)]
pub(super) struct Overtaking<'a> {
    lanes: [&'a Playback; 2],
    /// `winners[side]` is the callback that runs first in `lanes[side]`.
    winners: [Twins; 2],
}

/// The same callback in the `other` lane.
pub(super) fn twin(lane: &Playback, job: JobId, other: &Playback) -> Option<JobId> {
    other.job_with_key(lane.key(job))
}

/// The job in which `other` prints, here or later, what `lane` prints on this line.
pub(super) fn prints_later(lane: &Playback, line: usize, other: &Playback) -> Option<JobId> {
    let (printed, console) = (lane.trace().console.get(line)?, &other.trace().console);
    let is_same = |&later: &usize| console[later] == *printed && other.span_of_line(later) == lane.span_of_line(line);
    other.job_of_line((line..console.len()).find(is_same)?)
}

fn pair(side: usize, own: JobId, other: JobId) -> Twins {
    if side == 0 { [own, other] } else { [other, own] }
}

fn twins(lanes: [&Playback; 2], side: usize, job: JobId) -> Option<Twins> {
    Some(pair(side, job, twin(lanes[side], job, lanes[1 - side])?))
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
            // Runtimes make their hidden steps, and some callbacks, in different ways. Those are known by what they print.
            let by_key = twin(lane, job, other).filter(|_| !lane.job(job).kind.is_hidden_step());
            Some(pair(side, job, by_key.or_else(|| prints_later(lane, line, other))?))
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
        let proven = [Self::drain, Self::skipped_drain, Self::module_kind, Self::ports].into_iter().find_map(either);
        if let Some(reason) = proven.or_else(|| self.extra_steps()) {
            return (reason, true);
        }
        if let Some(reason) = either(Self::other_source) {
            return (reason, false);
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

    /// The winner is a callback of the loop's that started while ticks or microtasks waited, and the loser is one of
    /// those or follows from them. Says whether the callback before it came from the same queue.
    fn jumps_the_drain(&self, side: usize) -> Option<bool> {
        let [queue, overtaken] = self.queues(side);
        let lane = self.lanes[side];
        let start = lane.job(self.winners[side][side]).left?;
        let before = lane.job_at(lane.moment_of(start).callback - 1)?;
        let waited = [Queue::Ticks, Queue::Microtasks].iter().any(|&queue| lane.queue(queue, start, 0).count > 0);
        (!queue.is_drained() && queue != Queue::Script && overtaken.is_drained() && waited)
            .then(|| lane.job(before).queue == queue && matches!(queue, Queue::Timers | Queue::Immediates))
    }

    fn runtimes(&self, side: usize) -> [Runtime; 2] {
        [side, 1 - side].map(|side| self.lanes[side].trace().runtime)
    }

    fn drain(&self, side: usize) -> Option<Reason> {
        let [runtime, other] = self.runtimes(side);
        (runtime.drain() == Drain::AfterBatch && other.drain() == Drain::AfterEach && self.jumps_the_drain(side)?)
            .then_some(Reason::Drain { runtime, queue: self.queues(side)[0] })
    }

    /// Outside a batch, only an exception makes Node go on without a drain.
    fn skipped_drain(&self, side: usize) -> Option<Reason> {
        let (runtime, is_in_batch) = (self.runtimes(side)[0], self.jumps_the_drain(side)?);
        (runtime.is_node() && !(is_in_batch && runtime.drain() == Drain::AfterBatch))
            .then_some(Reason::ThrowSkipsDrain { runtime })
    }

    /// A message wins in Node, and loses in a browser.
    fn ports(&self, side: usize) -> Option<Reason> {
        let ([runtime, other], browser) = (self.runtimes(side), self.lanes[1 - side]);
        let [message, rival] = [side, 1 - side].map(|callback| self.winners[callback][1 - side]);
        let details = browser.job(message);
        if !runtime.is_node() || other.is_node() || details.kind != JobKind::Message {
            return None;
        }
        // The browser queued it at another call than the one that posted it, so its port had not been started.
        if browser.span_of_event(details.created) != details.site {
            return (details.created_by == Some(rival)).then_some(Reason::PortStarts { runtime });
        }
        (browser.job(rival).kind == JobKind::Message).then_some(Reason::PortOrder { runtime })
    }

    /// The loop's callback whose drain runs `callback` in one lane.
    fn source(&self, side: usize, callback: Twins) -> Option<JobId> {
        let lane = self.lanes[side];
        successors(Some(callback[side]), |&job| lane.job(job).trigger()).find(|&job| !lane.job(job).queue.is_drained())
    }

    /// The loop gets to one of the two callbacks in a different way in each lane.
    fn other_source(&self, side: usize) -> Option<Reason> {
        let [lane, other] = [side, 1 - side].map(|side| self.lanes[side]);
        let [runtime, other_runtime] = self.runtimes(side);
        let sources = |callback: Twins| self.source(side, callback).zip(self.source(1 - side, callback));
        let (own, others) = sources(self.winners[1 - side])?;
        if lane.job(own).kind == JobKind::Network && other_runtime.is_node() {
            return (lane.name_of(own) != other.name_of(others)).then_some(Reason::ReplyTask { runtime });
        }
        let (own, others) = sources(self.winners[side])?;
        ([lane.job(own).queue, other.job(others).queue] == [Queue::Pending, Queue::Poll])
            .then_some(Reason::PendingPhase { runtime })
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
        .then_some(Reason::ModuleKind { module: module.runtime })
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
        let [runtime, fast] = self.runtimes(slow);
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
