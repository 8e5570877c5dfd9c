//! Reads a snippet and runs it, or says where it is wrong.

use crate::arguments::Input;
use crate::{Catalogue, Refusal, lanes};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use tickline_draw::export::{Lane, Report};
use tickline_draw::typeset::{shorten, visible};
use tickline_draw::{Words, explain};
use tickline_engine::{Orders, Program, Watchdog};
use tickline_trace::limits::SOURCE_BYTES;
use tickline_trace::{Playback, Problem, ProblemKind, Runtime, SourceKind};

/// The largest snippet as UTF-16, with its byte order mark.
const FILE_BYTES: usize = 2 * SOURCE_BYTES + 2;
/// Characters quoted on each side of a mistake.
const CONTEXT_CHARS: usize = 50;

pub struct Snippet {
    pub source: String,
    pub kind: SourceKind,
    /// Each once, in the order given.
    pub runtimes: Vec<Runtime>,
    program: Program,
    watchdog: Arc<Watchdog>,
}

impl Snippet {
    pub fn read(input: &Input, catalogue: &Catalogue) -> Result<Self, Refusal> {
        let name = if input.file == Path::new("-") { "<stdin>".into() } else { visible(&input.file.to_string_lossy()) };
        let bytes = read_bytes(&input.file).map_err(|error| {
            Refusal(catalogue.words().format("cli-cannot-read", &[("file", &name), ("error", &error)]))
        })?;
        if bytes.len() > FILE_BYTES {
            let problem = Problem { kind: ProblemKind::TooLarge, span: None, fix: Vec::new() };
            return Err(refuse(catalogue.words(), &name, "", &problem));
        }
        let (source, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            let line = source.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
            return Err(Refusal(catalogue.words().format("cli-not-text", &[("file", &name), ("line", &line)])));
        }
        let is_module = input.module || input.file.extension().is_some_and(|extension| extension == "mjs");
        let kind = if is_module { SourceKind::Module } else { SourceKind::Detect };
        let program = tickline_engine::prepare(&source, kind)
            .map_err(|problem| refuse(catalogue.words(), &name, &source, &problem))?;
        let mut runtimes = Vec::new();
        for runtime in &input.runtimes {
            if !runtimes.contains(runtime) {
                runtimes.push(*runtime);
            }
        }
        let watchdog = lanes::watchdog();
        let program = program.watched_by(watchdog.clone());
        Ok(Self { source: source.into_owned(), kind, runtimes, program, watchdog })
    }

    pub fn orders(&self, runtime: Runtime) -> Orders {
        lanes::orders(&self.program, &self.watchdog, runtime)
    }

    /// Runs every lane, and hands the compared runs to `write`.
    pub fn report<T>(&self, words: &Words, write: impl FnOnce(&Report) -> T) -> T {
        let split = |mut orders: Orders| (Rc::new(Playback::new(orders.traces.remove(0))), orders);
        let runs: Vec<_> = self.runtimes.iter().map(|&runtime| split(self.orders(runtime))).collect();
        let lanes = runs.iter().map(|(usual, others)| Lane {
            shown: usual.clone(),
            all: [usual.trace()].into_iter().chain(&others.traces).collect(),
            complete: others.complete,
        });
        write(&Report::new(words, &self.source, lanes.collect()))
    }
}

/// Stops one byte past the limit.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// "file:line:column: why", then the line with a caret under the place.
fn refuse(words: &Words, file: &str, source: &str, problem: &Problem) -> Refusal {
    let why = explain::problem(words, problem);
    let Some((span, (before, after))) =
        problem.span.and_then(|span| Some((span, source.split_at_checked(span.start as usize)?)))
    else {
        return Refusal(format!("{file}: {why}"));
    };
    let before: Vec<char> = before.rsplit(['\n', '\r']).next().unwrap_or_default().chars().collect();
    let left = visible(&String::from_iter(&before[before.len().saturating_sub(CONTEXT_CHARS)..]));
    let right = visible(&shorten(after.split(['\n', '\r']).next().unwrap_or_default(), CONTEXT_CHARS));
    let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(left.as_str()));
    Refusal(format!("{file}:{}:{}: {why}\n  {left}{right}\n  {indent}^", span.line, before.len() + 1))
}
