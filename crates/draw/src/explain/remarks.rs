//! Words for the causes of an order, a lane's notes and end, and refusals.

use super::capitalised;
use crate::names::{self, whole};
use crate::{Text, Words};
use tickline_trace::{
    Cause, End, Limit, LinkError, Note, NoteKind, Problem, ProblemKind, Race, Runtime, Span, Trace, limits,
};

const KIB: usize = 1024;

/// 0 where there is none, for a message to select on.
fn line_of(span: Option<Span>) -> u32 {
    span.map_or(0, |span| span.line)
}

/// What it takes for a run to go this way: one sentence. For the usual order, it says so.
pub fn causes(words: &Words, trace: &Trace) -> Text {
    if trace.causes.is_empty() {
        return words.text("cause-usual", &[]);
    }
    let clauses: Vec<String> = trace.causes.iter().map(|one| cause(words, trace, one)).collect();
    words.text("cause-sentence", &[("causes", &clauses.join(&words.plain("cause-and")))])
}

/// A clause, such as "1 ms passes between the timer calls on lines 1 and 8".
pub fn cause(words: &Words, trace: &Trace, cause: &Cause) -> String {
    let (answer, usual) = (cause.departure.answer, cause.usual);
    let line = line_of(cause.job.and_then(|job| trace.jobs.get(job as usize)?.site));
    let after = line_of(cause.after);
    let id = match cause.departure.race {
        Race::BeforeTimerCall if line > 0 && after > 0 && line != after => "cause-between-timer-calls",
        Race::BeforeTimerCall => "cause-before-timer-call",
        Race::BeforeLoop if answer < usual => "cause-quick-start",
        Race::BeforeLoop => "cause-slow-start",
        Race::DuringTurn => "cause-during-turn",
        Race::LateWake => "cause-late-wake",
        Race::SlowIo => "cause-slow-io",
        Race::IoOvertakes => "cause-io-overtakes",
        Race::FramePhase => "cause-frame-phase",
        Race::IdleBeforeFrame => "cause-idle-before-frame",
        Race::FirstPrint => "cause-first-print",
        Race::TaskBeforeLoad => "cause-task-before-load",
        Race::RandomSeed => "cause-random",
    };
    words.format(id, &[("ms", &answer), ("line", &line), ("after", &after)])
}

pub fn note(words: &Words, runtime: Runtime, note: &Note) -> Text {
    let (id, name, ms) = match &note.kind {
        NoteKind::AbsentApi { name } => ("note-absent-api", name.as_str(), 0),
        NoteKind::UndeclaredModule { name, .. } => ("note-undeclared-module", name.as_str(), 0),
        NoteKind::Transpiled { feature } => ("note-transpiled", feature.as_str(), 0),
        NoteKind::ModuleAsCommonJs => ("note-module-as-commonjs", "", 0),
        NoteKind::MissingFile { path, .. } => ("note-missing-file", path.as_str(), 0),
        NoteKind::SimulatedNetwork { url, delay_ms } => ("note-simulated-network", url.as_str(), u64::from(*delay_ms)),
        NoteKind::MissingElement { selector, .. } => ("note-missing-element", selector.as_str(), 0),
        NoteKind::SimulatedClick { selector } => ("note-simulated-click", selector.as_str(), 0),
        NoteKind::Blocked { ms } => ("note-blocked", "", whole(*ms)),
        NoteKind::Random => ("note-random", "", 0),
        NoteKind::CallDepth => ("note-call-depth", "", 0),
    };
    let (runtime, line) = (names::in_sentence(words, runtime), line_of(note.span));
    capitalised(words.text(
        id,
        &[("runtime", &runtime), ("name", &name), ("ms", &ms), ("line", &line), ("depth", &limits::CALL_DEPTH)],
    ))
}

/// How a run ended.
pub fn end(words: &Words, trace: &Trace) -> Text {
    let (id, name, span, size) = match &trace.end {
        End::Finished if trace.uncaught && trace.runtime.is_node() => ("end-failed", "", None, 0),
        End::Finished if trace.uncaught => ("end-survived", "", None, 0),
        End::Finished if trace.runtime.is_node() => ("end-exited", "", None, 0),
        End::Finished => ("end-finished", "", None, 0),
        End::Crashed => ("end-crashed", "", None, 0),
        End::Unsupported { api, span } => ("end-unsupported", api.as_str(), *span, 0),
        End::Limit { limit, span } => match limit {
            Limit::Fuel => ("end-fuel", "", *span, 0),
            Limit::Starved => ("end-starved", "", *span, 0),
            Limit::Endless => ("end-endless", "", *span, 0),
            Limit::Listening => ("end-listening", "", *span, 0),
            Limit::Memory => ("end-memory", "", *span, limits::MEMORY_BYTES),
            Limit::Output => ("end-output", "", *span, limits::OUTPUT_BYTES),
        },
    };
    words.text(id, &[("name", &name), ("line", &line_of(span)), ("size", &(size / KIB / KIB))])
}

/// Why a snippet was refused. The place is left to the caller.
pub fn problem(words: &Words, problem: &Problem) -> Text {
    let (id, detail) = match &problem.kind {
        ProblemKind::TooLarge => ("problem-too-large", (limits::SOURCE_BYTES / KIB).to_string()),
        ProblemKind::TooDeep => ("problem-too-deep", limits::NESTING.to_string()),
        ProblemKind::Syntax { message } => ("problem-syntax", message.clone()),
        ProblemKind::CurlyQuote { found } => ("problem-curly-quote", found.to_string()),
        ProblemKind::FullWidth { found } => ("problem-full-width", found.to_string()),
        ProblemKind::TypeScript => ("problem-typescript", String::new()),
        ProblemKind::Jsx => ("problem-jsx", String::new()),
        ProblemKind::Elision => ("problem-elision", String::new()),
        ProblemKind::NoScript => ("problem-no-script", String::new()),
        ProblemKind::SeveralBlocks => ("problem-several-blocks", String::new()),
    };
    words.text(id, &[("detail", &detail)])
}

pub fn link_error(words: &Words, error: LinkError) -> Text {
    let id = match error {
        LinkError::NotALink => "link-not-a-link",
        LinkError::Cut => "link-cut",
        LinkError::Damaged => "link-damaged",
        LinkError::Newer => "link-newer",
        LinkError::TooLarge => "link-too-large",
    };
    words.text(id, &[("size", &(limits::SOURCE_BYTES / KIB))])
}
