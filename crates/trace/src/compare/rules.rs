//! Names the rule behind one differing line.

use super::overtaking::{Overtaking, prints_later, twin};
use super::{LaneOrders, Reason, first_difference};
use crate::{Drain, End, JobKind, Level, Note, NoteKind, Playback};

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
        .or_else(|| either(listeners_together))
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
            (
                specific
                    .or_else(|| either(throw_ends_interval))
                    .or_else(|| race(usize::MAX))
                    .or(swap)
                    .unwrap_or(Reason::Unknown),
                false,
            )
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
    let twin = twin(lane, lane.job_of_line(line)?, other)?;
    (other.callback_of(twin).is_none() && other.trace().end == End::Finished)
        .then_some(Reason::NeverRuns { runtime: other.trace().runtime })
}

fn rejection([lane, other]: [&Playback; 2], line: usize) -> Option<Reason> {
    let trace = lane.trace();
    let died = trace.end == End::Crashed && line >= trace.console.len();
    let job = if died { lane.job_at(lane.callbacks()) } else { lane.job_of_line(line) }?;
    // An old Node prints its warning from a tick.
    let warned_of = lane.job(job).trigger().filter(|_| lane.is_report(line) && other.is_report(line));
    ([Some(job), warned_of].into_iter().flatten().any(|job| lane.job(job).kind == JobKind::Rejection)
        && trace.runtime.rejection_policy() != other.trace().runtime.rejection_policy())
    .then_some(Reason::RejectionPolicy)
}

/// Node's job goes on to a line that has a listener's job of its own in the browser, behind a microtask.
fn listeners_together([node, browser]: [&Playback; 2], line: usize) -> Option<Reason> {
    let runtime = node.trace().runtime;
    if !runtime.is_node() || browser.trace().runtime.is_node() {
        return None;
    }
    let microtask = node.job(prints_later(browser, line, node)?);
    (microtask.queue.is_drained()
        && microtask.trigger() == node.job_of_line(line)
        && browser.job(prints_later(node, line, browser)?).kind == JobKind::Event)
        .then_some(Reason::ListenersTogether { runtime })
}

/// The other lane prints this line from a repeat of an interval that this one ran, and did not set again.
fn throw_ends_interval([lane, other]: [&Playback; 2], line: usize) -> Option<Reason> {
    let (runtime, repeat) = (lane.trace().runtime, other.job_of_line(line)?);
    let before = twin(other, other.job(repeat).created_by?, lane)?;
    (runtime.drain() == Drain::AfterBatch
        && [other.job(repeat).kind, lane.job(before).kind] == [JobKind::Interval; 2]
        && lane.job(before).ended.is_some()
        && twin(other, repeat, lane).is_none())
    .then_some(Reason::ThrowEndsInterval { runtime })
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
