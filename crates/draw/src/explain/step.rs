//! What has just happened in a lane, and why.

use super::reference::{self as see, Reference};
use super::{Sentence, capitalised};
use crate::names::{self, whole};
use crate::{Text, Words};
use tickline_trace::{
    Action, AwaitSteps, DelayRule, Drain, EventId, Job, JobId, JobKind, Loaded, Moment, NoteKind, Playback, Queue,
    RejectionPolicy, Runtime, Stage,
};

/// A timer is called late from here on. Less is the clock's grain.
const LATE_MS: f64 = 3.0;
/// The same where the snippet never blocks. Less is the runtime's own work, such as setting up its first print.
const LATE_UNBLOCKED_MS: f64 = 8.0;

/// A message's id, and where its rule is written.
type Rule = (&'static str, Reference);

pub fn step(words: &Words, lane: &Playback, moment: Moment) -> Sentence {
    let state = lane.state(moment);
    let Some(current) = lane.job_at(state.callback) else {
        let text = match state.stage {
            Stage::Ended => super::end(words, lane.trace()),
            _ => words.text("step-not-started", &[]),
        };
        return Sentence { text, reference: None };
    };
    let action = state.event.map_or(Action::Start(current), |event| lane.event(event).action);
    let id = match action {
        Action::Wait(job) | Action::Enqueue(job) | Action::Start(job) | Action::End(job) | Action::Cancel(job) => job,
        Action::Print(_) => current,
    };
    let step = Step { words, lane, runtime: lane.trace().runtime, id, job: lane.job(id) };
    let (what, why) = match action {
        Action::Start(_) => step.runs(state.callback),
        Action::Wait(_) => (step.waits(), step.delay_rule()),
        Action::Enqueue(_) => (step.joins(state.event), None),
        Action::End(_) => (("event-end", step.own_loop()), None),
        Action::Cancel(_) => (("event-cancel", step.own_loop()), None),
        Action::Print(line) if lane.is_report(line as usize) => (("event-report", step.own_loop()), None),
        Action::Print(_) => (("event-print", see::CONSOLE), None),
    };
    let mut text = step.say(what.0);
    if let Some((why, _)) = why {
        words.append(&mut text, step.say(why));
    }
    Sentence { text, reference: Some(why.unwrap_or(what).1) }
}

struct Step<'a> {
    words: &'a Words,
    lane: &'a Playback,
    runtime: Runtime,
    id: JobId,
    job: &'a Job,
}

impl Step<'_> {
    fn say(&self, message: &str) -> Text {
        let (delay, due) = self.job.timer.map_or((0, 0), |timer| (whole(timer.delay_ms), whole(timer.due_ms)));
        let blocker = self.blocker().map(|job| names::chip(self.lane, job)).unwrap_or_default();
        capitalised(self.words.text(
            message,
            &[
                ("job", &names::chip(self.lane, self.id)),
                ("runtime", &names::in_sentence(self.words, self.runtime)),
                ("queue", &self.words.plain(names::queue_messages(self.job.queue).0)),
                ("delay", &delay),
                ("due", &due),
                ("now", &whole(self.start_ms())),
                ("blocker", &blocker),
            ],
        ))
    }

    fn start_ms(&self) -> f64 {
        self.job.left.map_or(0.0, |start| self.lane.event(start).time_ms)
    }

    fn own_loop(&self) -> Reference {
        if self.runtime.is_node() { see::NODE_LOOP } else { see::EVENT_LOOP }
    }

    fn timers(&self) -> Reference {
        if self.runtime.is_node() { see::NODE_TIMERS } else { see::BROWSER_TIMERS }
    }

    /// Whether a queue holds anything as this job starts.
    fn holds(&self, queue: Queue) -> bool {
        self.job.left.is_some_and(|start| self.lane.queue(queue, start + 1, 0).count > 0)
    }

    /// The callback that was running when this timer fell due.
    fn blocker(&self) -> Option<JobId> {
        let due = self.job.timer?.due_ms;
        let passed = self.lane.trace().events.partition_point(|event| event.time_ms < due + LATE_MS) as EventId;
        let callback = self.lane.moment_of(passed).callback;
        self.lane.job_at(callback).filter(|&job| job != self.id && self.lane.start_of(callback) < Some(passed))
    }

    /// What runs and, where there is more to say, why now.
    fn runs(&self, callback: u32) -> (Rule, Option<Rule>) {
        let node = self.runtime.is_node();
        let before = self.lane.job_at(callback - 1).map(|job| self.lane.job(job));
        let what = match self.job.kind {
            JobKind::Script if !node => ("step-script-task", see::EVENT_LOOP),
            JobKind::Script if self.lane.trace().loaded == Loaded::Module => {
                ("step-script-module", see::TICKS_AND_MICROTASKS)
            }
            JobKind::Script => ("step-script-node", see::NODE_LOOP),
            JobKind::Timeout | JobKind::Interval => return self.timer_runs(before),
            JobKind::Immediate => return (("step-immediate", see::IMMEDIATE), self.batch_goes_on(before)),
            JobKind::Tick => {
                let ahead = self.holds(Queue::Microtasks).then_some(("because-ticks-first", see::TICKS_AND_MICROTASKS));
                return (("step-tick", see::NEXT_TICK), self.drain_begins(before).or(ahead));
            }
            JobKind::Microtask => return self.microtask_runs(("step-microtask", see::CHECKPOINT), before),
            JobKind::Then | JobKind::Catch | JobKind::Finally => {
                return self.microtask_runs(("step-reaction", see::REACTION), before);
            }
            JobKind::Await => return self.microtask_runs(("step-await", see::AWAIT), before),
            JobKind::PassThrough => ("step-pass-through", see::REACTION),
            JobKind::CallThen if self.wraps_await() => ("step-wrap-await", see::OLD_AWAIT),
            JobKind::CallThen => ("step-call-then", see::THENABLE),
            JobKind::Adopt => ("step-adopt", see::THENABLE),
            JobKind::Combinator => ("step-combinator", see::COMBINATOR),
            JobKind::PromiseStep => ("step-promise", see::REACTION),
            JobKind::Mutation => ("step-mutation", see::MUTATION),
            JobKind::Io if self.job.queue == Queue::Pending => ("step-pending", see::NODE_LOOP),
            JobKind::Io => ("step-io", see::NODE_LOOP),
            JobKind::Close => ("step-close", see::NODE_LOOP),
            JobKind::Frame => ("step-frame", see::RENDERING),
            JobKind::Resize => ("step-resize", see::RENDERING),
            JobKind::Idle => ("step-idle", see::IDLE),
            JobKind::Message if node => ("step-io", see::NODE_LOOP),
            JobKind::Message => ("step-message", see::MESSAGES),
            JobKind::Scheduler => ("step-scheduler", see::SCHEDULER),
            JobKind::Network => ("step-network", self.own_loop()),
            JobKind::Event if node => ("step-event-node", see::PROCESS_EVENTS),
            JobKind::Event => ("step-event", see::EVENT_LOOP),
            JobKind::Rejection => match self.runtime.rejection_policy() {
                RejectionPolicy::Event => ("step-rejection-event", see::REJECTION_EVENT),
                RejectionPolicy::Warn => ("step-rejection-warn", see::NODE_REJECTION),
                RejectionPolicy::Crash => ("step-rejection-crash", see::NODE_REJECTION),
            },
        };
        (what, None)
    }

    /// Whether this hidden step is the price of an old V8's `await`, which is asked for at the same place.
    fn wraps_await(&self) -> bool {
        let events = &self.lane.trace().events;
        let nearby =
            &events[(self.job.created as usize).saturating_sub(2)..events.len().min(self.job.created as usize + 3)];
        self.runtime.await_steps() != AwaitSteps::Direct
            && nearby.iter().any(|event| match event.action {
                Action::Wait(job) => {
                    self.lane.job(job).kind == JobKind::Await && self.lane.job(job).site == self.job.site
                }
                _ => false,
            })
    }

    fn timer_runs(&self, before: Option<&Job>) -> (Rule, Option<Rule>) {
        if let Some(rule) = self.batch_goes_on(before) {
            return (rule, None);
        }
        let blocks = self.lane.trace().notes.iter().any(|note| matches!(note.kind, NoteKind::Blocked { .. }));
        let allowed = if blocks { LATE_MS } else { LATE_UNBLOCKED_MS };
        if self.job.timer.is_some_and(|timer| self.start_ms() - timer.due_ms >= allowed) {
            let why = if self.blocker().is_some() { "because-busy" } else { "because-minimum" };
            return (("step-timer-late", self.timers()), Some((why, self.timers())));
        }
        if self.waited_for_first_print() {
            return (("step-timer-late", self.timers()), Some(("because-first-print", self.timers())));
        }
        ((if self.runtime.is_node() { "step-timer-node" } else { "step-timer-task" }, self.timers()), self.delay_rule())
    }

    /// The main script set this timer and then made Node's first print, which took until after it was due.
    fn waited_for_first_print(&self) -> bool {
        let Some(script) = self.job.created_by.map(|job| self.lane.job(job)) else { return false };
        let rest_of_script = self.job.created as usize..script.ended.unwrap_or(0) as usize;
        self.runtime.is_node()
            && script.kind == JobKind::Script
            && self.job.timer.is_some_and(|timer| self.start_ms() - timer.due_ms >= LATE_MS)
            && self
                .lane
                .trace()
                .events
                .get(rest_of_script)
                .unwrap_or_default()
                .iter()
                .any(|event| event.action == Action::Print(0))
    }

    fn delay_rule(&self) -> Option<Rule> {
        Some(match self.job.timer?.adjusted? {
            DelayRule::AtLeastOne => ("because-at-least-one", see::NODE_TIMERS),
            DelayRule::NestingClamp => ("because-clamp", see::BROWSER_TIMERS),
        })
    }

    fn batch_goes_on(&self, before: Option<&Job>) -> Option<Rule> {
        let message = if self.job.queue == Queue::Timers { "because-timer-list" } else { "because-immediate-batch" };
        (self.runtime.drain() == Drain::AfterBatch
            && before?.queue == self.job.queue
            && (self.holds(Queue::Ticks) || self.holds(Queue::Microtasks)))
        .then_some((message, see::NODE_11))
    }

    /// Why Node drains just here, between timers or immediates.
    fn drain_begins(&self, before: Option<&Job>) -> Option<Rule> {
        let queue = before?.queue;
        match self.runtime.drain() {
            _ if !matches!(queue, Queue::Timers | Queue::Immediates) => None,
            Drain::AfterEach => Some(("because-after-each", see::NODE_11)),
            Drain::AfterBatch => Some(("because-after-batch", see::NODE_11)),
        }
    }

    fn microtask_runs(&self, what: Rule, before: Option<&Job>) -> (Rule, Option<Rule>) {
        let why = match before.map(|job| job.queue) {
            _ if self.holds(Queue::Ticks) => ("because-ticks-wait", see::TICKS_AND_MICROTASKS),
            Some(Queue::Microtasks) => ("because-until-empty", see::CHECKPOINT),
            Some(Queue::Ticks) => ("because-ticks-done", see::TICKS_AND_MICROTASKS),
            _ if self.runtime.is_node() => self.drain_begins(before).unwrap_or(("because-stack-empty", see::NODE_LOOP)),
            _ => ("because-checkpoint", see::CHECKPOINT),
        };
        (what, Some(why))
    }

    fn waits(&self) -> Rule {
        match self.job.kind {
            JobKind::Timeout | JobKind::Interval => ("event-wait-timer", self.timers()),
            JobKind::Await => ("event-wait-await", see::AWAIT),
            JobKind::Io | JobKind::Network => ("event-wait-io", self.own_loop()),
            JobKind::Frame | JobKind::Resize => ("event-wait-frame", see::RENDERING),
            _ if self.job.queue == Queue::Microtasks => ("event-wait-promise", see::THEN),
            _ => ("event-wait", self.own_loop()),
        }
    }

    fn joins(&self, event: Option<EventId>) -> Rule {
        let waited = event != Some(self.job.created);
        match self.job.kind {
            JobKind::Script => ("event-queue-script", self.own_loop()),
            JobKind::Timeout | JobKind::Interval => ("event-queue-timer", self.timers()),
            JobKind::Io | JobKind::Network if waited => ("event-queue-io", self.own_loop()),
            JobKind::CallThen if self.wraps_await() => ("event-queue-wrap", see::OLD_AWAIT),
            JobKind::CallThen => ("event-queue-call-then", see::THENABLE),
            JobKind::Await if !waited => ("event-queue-await", see::AWAIT),
            JobKind::Then
            | JobKind::Catch
            | JobKind::Finally
            | JobKind::Await
            | JobKind::PassThrough
            | JobKind::Adopt => (if waited { "event-queue-settled" } else { "event-queue-already" }, see::THEN),
            JobKind::Tick => ("event-queue", see::NEXT_TICK),
            _ => ("event-queue", self.own_loop()),
        }
    }
}
