//! Names the rule behind one differing line.

use super::overtaking::Overtaking;
use super::{LaneOrders, first_difference};
use crate::{DelayRule, End, JobKind, Level, Note, NoteKind, Playback, Queue, Runtime};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// `runtime` ran on through a batch from `queue` while ticks or microtasks waited.
    Drain {
        runtime: Runtime,
        queue: Queue,
    },
    /// `runtime` wraps an awaited promise in another.
    AwaitWraps {
        runtime: Runtime,
    },
    /// `runtime` copies a settled promise's state where others take two steps.
    ResolveCopies {
        runtime: Runtime,
    },
    /// `runtime` takes hidden promise steps that the other does not, for a reason besides `await`.
    PromiseSteps {
        runtime: Runtime,
    },
    /// `module` ran the snippet as an ES module, and `common` as CommonJS.
    ModuleKind {
        module: Runtime,
        common: Runtime,
    },
    AbsentApi {
        runtime: Runtime,
        name: String,
    },
    /// They treat an unhandled rejection differently.
    RejectionPolicy,
    /// `runtime` died of an uncaught exception that the other survived or had not reached.
    Crash {
        runtime: Runtime,
    },
    /// `runtime` reports an uncaught error or a warning where the other does not.
    Throws {
        runtime: Runtime,
    },
    /// Both report the same uncaught error, in their own words.
    ErrorReport,
    /// Tickline stopped this lane.
    Stopped {
        runtime: Runtime,
    },
    /// `runtime` can go either way here.
    Race {
        runtime: Runtime,
    },
    /// `runtime` changed a timer's delay.
    Delay {
        runtime: Runtime,
        rule: DelayRule,
    },
    /// They pick among timers differently.
    TimerOrder,
    /// They pick among different kinds of task differently.
    TaskOrder,
    /// I/O takes a different number of turns.
    IoTurns,
    /// The same call prints the same value with other quotes or spacing.
    Formatting,
    /// The same call prints something else.
    Value,
    Unknown,
}

/// The reason, and whether it is sure.
pub(super) fn find(lanes: [&LaneOrders; 2], line: usize) -> (Reason, bool) {
    let shown = lanes.map(|lane| lane.shown);
    let both_ways = [shown, [shown[1], shown[0]]];
    let either = |rule: fn([&Playback; 2], usize) -> Option<Reason>| both_ways.iter().find_map(|&way| rule(way, line));
    // A lane that has some order which gets past this line in agreement with the other.
    let can_agree = |side: usize, orders: usize| {
        let agrees = |order| first_difference(order, shown[1 - side].trace()).is_none_or(|first| first > line);
        let runtime = shown[side].trace().runtime;
        lanes[side].all.iter().copied().take(orders).any(agrees).then_some(Reason::Race { runtime })
    };
    let race = |orders: usize| can_agree(0, orders).or_else(|| can_agree(1, orders));

    let absent = both_ways.into_iter().find_map(|way| absent_api(way, line));
    if let Some(reason) = either(stopped).or_else(|| race(1)) {
        return (reason, true);
    }
    if let Some(named @ (_, true)) = absent {
        return named;
    }
    if let Some(reason) = either(rejection).or_else(|| formatting(shown, line)).or_else(|| error_report(shown, line)) {
        return (reason, true);
    }
    let direct = Overtaking::of_line(shown, line);
    let sure = direct.is_some();
    if !sure && let Some(reason) = either(crash) {
        return (reason, true);
    }
    match direct.or_else(|| Overtaking::first_before(shown, line)).map(Overtaking::reason) {
        Some((vague @ (Reason::TimerOrder | Reason::TaskOrder | Reason::IoTurns | Reason::Unknown), _)) => {
            race(usize::MAX).map(|race| (race, sure)).or(absent).unwrap_or((vague, false))
        }
        Some((reason, true)) if sure => (reason, true),
        Some((reason, _)) => absent.unwrap_or((reason, false)),
        None if absent.is_none() && same_call(shown, line) => (Reason::Value, true),
        None => (absent.or_else(|| Some((either(throws)?, true))))
            .or_else(|| Some((race(usize::MAX)?, false)))
            .unwrap_or((Reason::Unknown, false)),
    }
}

fn stopped([lane, _]: [&Playback; 2], line: usize) -> Option<Reason> {
    let trace = lane.trace();
    (matches!(trace.end, End::Limit { .. } | End::Unsupported { .. }) && line >= trace.console.len())
        .then_some(Reason::Stopped { runtime: trace.runtime })
}

/// Sure when the differing line names the API, as its `ReferenceError` does.
fn absent_api([lane, other]: [&Playback; 2], line: usize) -> Option<(Reason, bool)> {
    let trace = lane.trace();
    trace.notes.iter().find_map(|note| {
        let NoteKind::AbsentApi { name } = &note.kind else { return None };
        let lacks_it_too = |note: &Note| {
            matches!(&note.kind, NoteKind::AbsentApi { name: own } | NoteKind::UndeclaredModule { name: own, .. } if own == name)
        };
        if other.trace().notes.iter().any(lacks_it_too) {
            return None;
        }
        let sure = trace.console.get(line).is_some_and(|line| {
            (line.level == Level::Error || line.text.contains(" is not "))
                && name.rsplit('.').next().is_some_and(|last| line.text.contains(last))
        });
        Some((Reason::AbsentApi { runtime: trace.runtime, name: name.clone() }, sure))
    })
}

/// The runtime itself, and no call in the snippet, printed this line.
fn is_report(lane: &Playback, line: usize) -> bool {
    lane.trace().console.get(line).is_some_and(|line| line.level == Level::Error) && lane.span_of_line(line).is_none()
}

fn rejection([lane, other]: [&Playback; 2], line: usize) -> Option<Reason> {
    let trace = lane.trace();
    let died = trace.end == End::Crashed && line >= trace.console.len();
    let job = if died { lane.job_at(lane.callbacks()) } else { lane.job_of_line(line) }?;
    (lane.job(job).kind == JobKind::Rejection
        && trace.runtime.rejection_policy() != other.trace().runtime.rejection_policy())
    .then_some(Reason::RejectionPolicy)
}

fn crash([lane, _]: [&Playback; 2], line: usize) -> Option<Reason> {
    let trace = lane.trace();
    (trace.end == End::Crashed && line >= trace.console.len()).then_some(Reason::Crash { runtime: trace.runtime })
}

fn throws([lane, other]: [&Playback; 2], line: usize) -> Option<Reason> {
    (is_report(lane, line) && !is_report(other, line)).then_some(Reason::Throws { runtime: lane.trace().runtime })
}

fn error_report(lanes: [&Playback; 2], line: usize) -> Option<Reason> {
    (same_call(lanes, line) && lanes.iter().all(|lane| is_report(lane, line))).then_some(Reason::ErrorReport)
}

fn formatting(lanes: [&Playback; 2], line: usize) -> Option<Reason> {
    let [one, other] = lanes.map(|lane| lane.trace().console.get(line).map(|line| line.text.bytes()));
    let matters = |byte: &u8| !b" \n'\"`".contains(byte);
    (same_call(lanes, line) && one?.filter(matters).eq(other?.filter(matters))).then_some(Reason::Formatting)
}

fn same_call(lanes: [&Playback; 2], line: usize) -> bool {
    let [one, other] = lanes.map(|lane| lane.job_of_line(line).map(|job| (lane.key(job), lane.span_of_line(line))));
    one.is_some() && one == other
}
