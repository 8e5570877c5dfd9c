//! From pasted text to code that QuickJS can run, with a way back from its positions to the pasted ones.

mod calls;
mod chains;
mod diagnosis;
mod facts;
mod lines;
mod loop_guards;
mod loops;
mod modules;
mod naming;
mod nesting;
mod paste;
mod probes;
mod returns;
mod rewrite;
mod tokens;
mod walker;

pub use facts::{Facts, Usage, Use};
pub use lines::Lines;
pub use naming::describe;
pub use paste::{Cleaned, Page, clean, start_tag};

use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;
use std::ffi::CString;
use std::ops::Range;
use tickline_trace::{Loaded, Problem, ProblemKind, Span};

/// One script, with its probes.
pub struct Script {
    /// Its name in backtraces.
    pub file: CString,
    pub span: Span,
    pub is_module: bool,
    pub awaits_at_top: bool,
    /// Declarations that stand for the module's imports.
    imports: String,
    body: rewrite::Rewritten,
    calls: calls::Calls,
}

/// What the scripts of one snippet share while they are read.
pub struct Reading<'a> {
    /// The cleaned text. Its offsets are those of the pasted one.
    pub text: &'a str,
    pub cleaned: &'a Cleaned,
    pub lines: &'a Lines,
    /// The name that the probes hang on.
    pub probes: &'a str,
    pub facts: Facts,
}

impl Reading<'_> {
    pub fn script(&mut self, range: Range<usize>, is_module: bool, file: &str) -> Result<Script, Problem> {
        let (code, base) = (&self.text[range.clone()], range.start as u32);
        if let Some(offset) = nesting::too_deep(code) {
            let span = self.lines.span(base + offset, base + offset + 1);
            return Err(Problem { kind: ProblemKind::TooDeep, span: Some(span), fix: Vec::new() });
        }
        let allocator = Allocator::default();
        let parse = |source_type| Parser::new(&allocator, code, source_type).parse();
        let mut parsed = parse(if is_module { SourceType::mjs() } else { SourceType::cjs() });
        let mut is_module = is_module;
        if !is_module && (!parsed.diagnostics.is_empty() || parsed.module_record.has_module_syntax) {
            let as_module = parse(SourceType::mjs());
            // Where neither parses, the reading that got further has found the real mistake.
            let reach =
                |parsed: &oxc_parser::ParserReturn| first_error(parsed).map_or(u32::MAX, |(span, _)| span.start);
            if reach(&as_module) > reach(&parsed) || parsed.module_record.has_module_syntax {
                (parsed, is_module) = (as_module, true);
            }
        }
        if let Some((span, message)) = first_error(&parsed) {
            return Err(self.diagnose(range, base + span.start..base + span.end, message));
        }
        let found = walker::insert(&parsed.program, self, range.clone())?;
        Ok(Script {
            file: CString::new(file).unwrap_or_default(),
            span: self.lines.span(base, range.end as u32),
            is_module,
            awaits_at_top: found.awaits_at_top,
            imports: found.imports,
            body: found.edits.apply(code, base),
            calls: found.calls.sorted(),
        })
    }

    pub fn syntax_problem(&self, range: Range<u32>, message: String) -> Problem {
        let span = Some(self.lines.span(range.start, range.end));
        let kind =
            if message.contains("call stack size") { ProblemKind::TooDeep } else { ProblemKind::Syntax { message } };
        Problem { kind, span, fix: Vec::new() }
    }
}

fn parses_as(code: &str, dialect: SourceType) -> bool {
    Parser::new(&Allocator::default(), code, dialect.with_module(true)).parse().diagnostics.is_empty()
}

fn first_error(parsed: &oxc_parser::ParserReturn) -> Option<(Range<u32>, String)> {
    let error = parsed.diagnostics.iter().next()?;
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    let span = label.map_or(0..0, |label| label.offset()..label.offset() + label.len());
    Some((span, error.message.to_string()))
}

impl Script {
    /// Source text that evaluates to a function, or for a classic script runs it. The body begins on line 2.
    pub fn code(&self, loaded: Loaded) -> String {
        const WRAPPER: &str = "exports, require, module, __filename, __dirname";
        let (imports, body) = (&self.imports, self.body.text());
        match loaded {
            Loaded::Script => format!("\n{body}"),
            Loaded::Module => format!("(async function () {{ 'use strict'; {imports}\n{body}\n}})"),
            // A module may declare the wrapper's names for itself, so it gets a scope of its own.
            Loaded::CommonJs if self.is_module => {
                let keyword = if self.awaits_at_top { "async " } else { "" };
                format!("(function ({WRAPPER}) {{ ({keyword}function () {{ 'use strict'; {imports}\n{body}\n}})() }})")
            }
            Loaded::CommonJs => format!("(function ({WRAPPER}) {{\n{body}\n}})"),
        }
    }

    /// The pasted offset of a backtrace's `file:line:column`, if that is in this script.
    pub fn offset_of(&self, place: &str) -> Option<u32> {
        let (line, column) = place.strip_prefix(self.file.to_str().ok()?)?.strip_prefix(':')?.split_once(':')?;
        self.body.original_offset(line.parse::<usize>().ok()?.checked_sub(2)?, column.parse().ok()?)
    }

    pub fn call_at(&self, offset: u32, callee: &str, text: &str) -> Span {
        self.calls.at(offset, callee, text).unwrap_or(self.span)
    }

    /// The pasted range of a piece of the code, such as a function's text.
    pub fn original_of(&self, code: &str) -> Option<Range<usize>> {
        self.body.original_range(code)
    }
}
