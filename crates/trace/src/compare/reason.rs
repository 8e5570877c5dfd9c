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
    /// `runtime` has the callback that the other runs here, and never runs it.
    NeverRuns {
        runtime: Runtime,
    },
    /// `runtime` runs microtasks amid its ticks once a promise with no handler is rejected.
    RejectionJumps {
        runtime: Runtime,
    },
    /// They pick among timers differently.
    TimerOrder,
    /// They pick among different kinds of task differently.
    TaskOrder,
    /// I/O takes a different number of turns.
    IoTurns,
    /// The same call prints the same value with other quotes or spacing.
    Formatting,
    /// The same call prints the same text around other numbers, as it does with readings of the clock.
    Number,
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
    let swap = Overtaking::of_line(shown, line).map(Overtaking::reason);

    // First, what the traces show at work on this very line. A lane whose usual order agrees is off on a race.
    let proven = (either(stopped).or_else(|| race(1)))
        .or_else(|| absent.clone().filter(|(_, sure)| *sure).map(|(reason, _)| reason))
        .or_else(|| either(rejection))
        .or_else(|| formatting(shown, line))
        .or_else(|| error_report(shown, line))
        .or_else(|| swap.clone().filter(|(_, sure)| *sure).map(|(reason, _)| reason))
        .or_else(|| either(crash))
        .or_else(|| can_agree(0, usize::MAX).filter(|_| can_agree(1, usize::MAX).is_some()));
    if let Some(reason) = proven {
        return (reason, true);
    }
    if let Some(absent) = absent {
        return absent;
    }
    // Then what can be seen, though not why; last, what only may be the cause.
    let swap = swap.or_else(|| Overtaking::first_before(shown, line).map(Overtaking::reason)).map(|(reason, _)| reason);
    let value = || if alike_without(shown, line, b"0123456789") { Reason::Number } else { Reason::Value };
    let same_order = || (swap.is_none() && same_call(shown, line)).then(value);
    match either(never_runs).or_else(same_order).or_else(|| either(throws).filter(|_| swap.is_none())) {
        Some(seen) => (seen, true),
        None => {
            let specific = swap.clone().filter(|reason| !matches!(reason, Reason::Unknown | Reason::TaskOrder));
            (specific.or_else(|| race(usize::MAX)).or(swap).unwrap_or(Reason::Unknown), false)
        }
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

/// The other lane has the callback that prints this line, but cancels it or ends without it.
fn never_runs([lane, other]: [&Playback; 2], line: usize) -> Option<Reason> {
    let twin = other.job_with_key(lane.key(lane.job_of_line(line)?))?;
    (other.callback_of(twin).is_none() && other.trace().end == End::Finished)
        .then_some(Reason::NeverRuns { runtime: other.trace().runtime })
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
    (lane.is_report(line) && !other.is_report(line)).then_some(Reason::Throws { runtime: lane.trace().runtime })
}

fn error_report(lanes: [&Playback; 2], line: usize) -> Option<Reason> {
    let [one, other] =
        lanes.map(|lane| lane.job_of_line(line).filter(|_| lane.is_report(line)).map(|job| lane.key(job)));
    (one.is_some() && one == other).then_some(Reason::ErrorReport)
}

fn formatting(lanes: [&Playback; 2], line: usize) -> Option<Reason> {
    (same_call(lanes, line) && alike_without(lanes, line, b" \n'\"`")).then_some(Reason::Formatting)
}

fn alike_without(lanes: [&Playback; 2], line: usize, ignored: &[u8]) -> bool {
    let [one, other] = lanes.map(|lane| lane.trace().console.get(line).map(|line| line.text.bytes()));
    let matters = |byte: &u8| !ignored.contains(byte);
    one.zip(other).is_some_and(|(one, other)| one.filter(matters).eq(other.filter(matters)))
}

fn same_call(lanes: [&Playback; 2], line: usize) -> bool {
    let [one, other] = lanes.map(|lane| lane.job_of_line(line).map(|job| (lane.key(job), lane.span_of_line(line))));
    one.is_some() && one == other
}
