//! The panel that says where the lanes part and why, or that they agree.

use super::capitalised;
use super::reference::{self as see, Reference};
use crate::{Text, Words, names};
use tickline_trace::{
    Comparison, DelayRule, End, LaneOrders, Parting, Queue, Reason, RejectionPolicy, Runtime, first_difference,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// "They part at output line 2".
    pub title: String,
    /// The rule behind it, then whether another order matches.
    pub paragraphs: Vec<Text>,
    pub reference: Option<Reference>,
}

/// One verdict for each of the comparison's partings, or a single one that says that the lanes agree.
///
/// A lane that lacks an API says nothing about order, so then a last verdict says that the others agree.
pub fn comparison(words: &Words, lanes: &[LaneOrders], comparison: &Comparison) -> Vec<Verdict> {
    if comparison.partings.is_empty() {
        return vec![agreement(words, lanes, "agree-title")];
    }
    let partings = comparison.partings.iter();
    let mut verdicts: Vec<_> =
        partings.enumerate().map(|(index, one)| parting(words, lanes, one, index == 0)).collect();
    if comparison.partings.iter().all(|one| matches!(one.reason, Reason::AbsentApi { .. })) {
        let reference = lanes[comparison.reference].shown.trace();
        let agrees = |lane: &&LaneOrders| first_difference(lane.shown.trace(), reference).is_none();
        let rest: Vec<_> = lanes.iter().filter(agrees).cloned().collect();
        if rest.len() > 1 && !reference.uncaught && !reference.console.is_empty() {
            verdicts.push(agreement(words, &rest, "agree-rest"));
        }
    }
    verdicts
}

fn agreement(words: &Words, lanes: &[LaneOrders], usual_title: &str) -> Verdict {
    let traces = || lanes.iter().map(|lane| lane.shown.trace());
    let title = if traces().all(|trace| trace.console.is_empty()) {
        "agree-silent"
    } else if lanes.len() == 1 {
        "agree-alone"
    } else if traces().any(|trace| matches!(trace.end, End::Limit { .. } | End::Unsupported { .. })) {
        "agree-so-far"
    } else {
        usual_title
    };
    let racing: Vec<String> = lanes
        .iter()
        .filter(|lane| lane.all.len() > 1)
        .map(|lane| names::in_sentence(words, lane.shown.trace().runtime))
        .collect();
    let body = match title {
        _ if !racing.is_empty() => "agree-but-races",
        "agree-silent" => "agree-silent-body",
        "agree-alone" => "agree-alone-body",
        _ => "agree-body",
    };
    let runtimes = match racing.split_last() {
        Some((last, others @ [_, ..])) => {
            words.format("agree-and", &[("others", &others.join(&words.plain("agree-comma"))), ("last", last)])
        }
        _ => racing.concat(),
    };
    let mut paragraph = words.text(body, &[("runtimes", &runtimes)]);
    if let Some(cause) = shared_cause(words, lanes) {
        words.append(&mut paragraph, cause);
    }
    Verdict { title: words.plain(title), paragraphs: vec![paragraph], reference: None }
}

/// What the likeliest order that is not on show needs, if that is the same in every lane that has one.
fn shared_cause(words: &Words, lanes: &[LaneOrders]) -> Option<Text> {
    let mut causes = lanes.iter().filter(|lane| lane.all.len() > 1).map(|lane| {
        let shows_usual = lane.shown.trace().causes.is_empty();
        super::causes(words, lane.all[usize::from(shows_usual)])
    });
    let first = causes.next()?;
    causes.all(|cause| cause == first).then_some(first)
}

fn parting(words: &Words, lanes: &[LaneOrders], parting: &Parting, first: bool) -> Verdict {
    let runtime = |lane: usize| lanes[lane].shown.trace().runtime;
    let pair = [runtime(parting.lane), runtime(parting.other)];
    let (id, subject, reference) = rule(&parting.reason, pair[0]);
    let name = if let Reason::AbsentApi { name, .. } = &parting.reason { name.as_str() } else { "" };
    let say = |id: &str, subject: Runtime| {
        let other = pair[usize::from(subject == pair[0])];
        // "Browser" would not tell two browsers apart.
        let [subject, other] = [subject, other].map(|one| {
            if pair.contains(&Runtime::Firefox) { names::runtime(one) } else { names::in_sentence(words, one) }
        });
        let line = parting.line + 1;
        capitalised(words.text(id, &[("runtime", &subject), ("other", &other), ("name", &name), ("line", &line)]))
    };

    let mut why =
        if parting.sure || parting.reason == Reason::Unknown { Text::default() } else { say("part-likely", subject) };
    words.append(&mut why, say(id, subject));
    if parting.reason == Reason::RejectionPolicy {
        for runtime in pair {
            let policy = match runtime.rejection_policy() {
                RejectionPolicy::Event => "part-policy-event",
                RejectionPolicy::Warn => "part-policy-warn",
                RejectionPolicy::Crash => "part-policy-crash",
            };
            words.append(&mut why, say(policy, runtime));
        }
    }
    let mut paragraphs = vec![why];
    if let Some(matching) = parting.matching {
        let mut text = say("part-matching", runtime(matching.lane));
        words.append(&mut text, super::causes(words, lanes[matching.lane].all[matching.order]));
        paragraphs.push(text);
    }
    Verdict {
        title: say(if first { "part-title" } else { "part-title-again" }, pair[0]).to_string(),
        paragraphs,
        reference,
    }
}

/// The message, the runtime that it is about, and where the rule is written.
fn rule(reason: &Reason, odd: Runtime) -> (&'static str, Runtime, Option<Reference>) {
    match *reason {
        Reason::Drain { runtime, queue: Queue::Timers } => ("part-drain-timers", runtime, Some(see::NODE_11)),
        Reason::Drain { runtime, .. } => ("part-drain-immediates", runtime, Some(see::NODE_11)),
        Reason::AwaitWraps { runtime } => ("part-await-wraps", runtime, Some(see::OLD_AWAIT)),
        Reason::ResolveCopies { runtime } => ("part-resolve-copies", runtime, Some(see::OLD_AWAIT)),
        Reason::PromiseSteps { runtime } => ("part-promise-steps", runtime, Some(see::THENABLE)),
        Reason::ModuleKind { module } => ("part-module-kind", module, Some(see::TICKS_AND_MICROTASKS)),
        Reason::AbsentApi { runtime, .. } => ("part-absent-api", runtime, None),
        Reason::RejectionPolicy => ("part-rejection", odd, Some(see::NODE_REJECTION)),
        Reason::Crash { runtime } => ("part-crash", runtime, Some(see::UNCAUGHT)),
        Reason::Throws { runtime } => ("part-throws", runtime, None),
        Reason::ErrorReport => ("part-error-report", odd, None),
        Reason::Stopped { runtime } => ("part-stopped", runtime, None),
        Reason::Race { runtime } => ("part-race", runtime, None),
        Reason::Delay { runtime, rule: DelayRule::AtLeastOne } => {
            ("part-at-least-one", runtime, Some(see::NODE_TIMERS))
        }
        Reason::Delay { runtime, rule: DelayRule::NestingClamp } => ("part-clamp", runtime, Some(see::BROWSER_TIMERS)),
        Reason::NeverRuns { runtime } => ("part-never-runs", runtime, None),
        Reason::RejectionJumps { runtime } => ("part-rejection-jumps", runtime, None),
        Reason::ThrowSkipsDrain { runtime } => ("part-throw-skips-drain", runtime, None),
        Reason::ThrowEndsInterval { runtime } => ("part-throw-ends-interval", runtime, None),
        Reason::ListenersTogether { runtime } => ("part-listeners", runtime, Some(see::CHECKPOINT)),
        Reason::PortStarts { runtime } => ("part-port-starts", runtime, Some(see::MESSAGES)),
        Reason::PortOrder { runtime } => ("part-port-order", runtime, Some(see::MESSAGES)),
        Reason::ReplyTask { runtime } => ("part-reply-task", runtime, None),
        Reason::PendingPhase { runtime } => ("part-pending-phase", runtime, Some(see::NODE_LOOP)),
        Reason::TimerOrder => ("part-timer-order", odd, Some(see::BROWSER_TIMERS)),
        Reason::TaskOrder => ("part-task-order", odd, None),
        Reason::IoTurns => ("part-io-turns", odd, Some(see::NODE_LOOP)),
        Reason::Formatting => ("part-formatting", odd, None),
        Reason::Number => ("part-number", odd, None),
        Reason::Value => ("part-value", odd, None),
        Reason::Unknown => ("part-unknown", odd, None),
    }
}
