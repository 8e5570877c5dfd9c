//! The state of the one walk over the syntax tree, and the ways in which it takes notes. `probes` steers it.

use super::Reading;
use super::calls::Calls;
use super::facts::{Usage, Use};
use super::rewrite::Edits;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use std::ops::Range;
use tickline_trace::{Problem, ProblemKind, Span};

#[derive(Default)]
pub(super) struct Found {
    pub edits: Edits,
    pub calls: Calls,
    pub imports: String,
    pub awaits_at_top: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    Top,
    Function,
    AsyncFunction,
    /// A statement of an async function that may run code after a `return`.
    Cleanup,
    AsyncGenerator,
}

pub(super) struct Walker<'r, 'text> {
    pub reading: &'r mut Reading<'text>,
    pub found: Found,
    pub code: &'text str,
    /// Reading a variable could run the snippet's code.
    pub may_have_accessor_variables: bool,
    /// Where type arguments were read as comparisons.
    pub type_arguments: Option<Span>,
    /// Where the last `new` names its class.
    pub class_start: Option<u32>,
    pub base: u32,
    pub within: Within,
    /// This async generator has had a `yield*`, which throws a signal where it returns.
    pub has_delegated: bool,
    /// Where the last probe closed.
    pub probe_end: u32,
    /// Where the last labelled statement and its body start.
    pub labelled: Option<(u32, u32)>,
}

pub(super) fn insert(program: &Program, reading: &mut Reading, script: Range<usize>) -> Result<Found, Problem> {
    let (text, cleaned) = (reading.text, reading.cleaned);
    let mut walker = Walker {
        reading,
        found: Found::default(),
        code: &text[script.clone()],
        may_have_accessor_variables: ["definePropert", "__define"].iter().any(|name| text.contains(name)),
        type_arguments: None,
        class_start: None,
        base: script.start as u32,
        within: Within::Top,
        has_delegated: false,
        probe_end: 0,
        labelled: None,
    };
    if let Some(hashbang) = &program.hashbang {
        walker.found.edits.replace(hashbang.span.start..hashbang.span.end, "");
    }
    let top = program.body.first().map(|statement| walker.base + statement.span().start);
    walker.reading.facts.top = walker.reading.facts.top.or(top);
    walker.visit_program(program);
    for (tag, address) in cleaned.external.iter().filter(|(tag, _)| (script.start..=script.end).contains(&tag.start)) {
        let (start, end) = ((tag.start - script.start) as u32, (tag.end - script.start) as u32);
        let (site, probes) = (walker.site(oxc_span::Span::new(start, end)), walker.reading.probes);
        let address = address.replace(|letter: char| letter.is_control() || matches!(letter, '"' | '\\'), "");
        walker.found.edits.insert(start, format!(";{probes}.load(\"{address}\",{site});"));
    }
    match walker.type_arguments {
        Some(span) => Err(Problem { kind: ProblemKind::TypeScript, span: Some(span), fix: Vec::new() }),
        None => Ok(walker.found),
    }
}

impl<'a> Walker<'_, '_> {
    pub fn span(&self, span: oxc_span::Span) -> Span {
        self.reading.lines.span(self.base + span.start, self.base + span.end)
    }

    pub fn site(&mut self, span: oxc_span::Span) -> usize {
        let span = self.span(span);
        self.reading.facts.sites.push(span);
        self.reading.facts.sites.len() - 1
    }

    /// Passes `operand` through the probe `name`, with the site as the second argument.
    pub fn probe(&mut self, name: &str, operand: &Expression<'a>, site: oxc_span::Span) {
        let (site, span) = (self.site(site), operand.span());
        self.found.edits.insert(span.start, format!(" {}.{name}((", self.reading.probes));
        self.visit_expression(operand);
        self.found.edits.insert(span.end, format!("),{site})"));
        self.probe_end = span.end;
    }

    pub fn note_name(&mut self, name: &str, span: oxc_span::Span) {
        let span = self.span(span);
        match self.reading.facts.names.get_mut(name) {
            Some((first, last)) => (*first, *last) = (span.min(*first), span.max(*last)),
            None => drop(self.reading.facts.names.insert(name.to_owned(), (span, span))),
        }
    }

    pub fn note_identifier(&mut self, name: &str, span: oxc_span::Span) {
        self.note_name(name, span);
        if name == "eval" {
            let span = self.span(span);
            self.reading.facts.loose_evals.push(span);
        }
    }

    pub fn note_syntax(&mut self, name: &'static str, since: u8, span: oxc_span::Span) {
        let span = self.span(span);
        self.reading.facts.new_syntax.entry(name).or_insert((since, span));
    }

    pub fn note_use(&mut self, usage: Usage, operand: &Expression, whole: oxc_span::Span) {
        let range = |span: oxc_span::Span| self.base + span.start..self.base + span.end;
        self.reading.facts.uses.push(Use { usage, operand: range(operand.span()), whole: range(whole) });
    }

    pub fn note_call(&mut self, mut span: oxc_span::Span, callee: &Expression) {
        let name = match callee {
            Expression::StaticMemberExpression(member) => {
                // In a chain, each call is its own link and not all that came before.
                if matches!(member.object, Expression::CallExpression(_) | Expression::NewExpression(_)) {
                    span.start = member.property.span.start;
                }
                member.property.span
            }
            other => other.span(),
        };
        let span = self.span(span);
        self.found.calls.add_call(span, self.base + name.start..self.base + name.end);
    }

    pub fn note_await(&mut self) {
        self.found.awaits_at_top |= self.within == Within::Top;
    }

    pub fn inside(&mut self, is_async: bool, is_generator: bool, walk: impl FnOnce(&mut Self)) {
        let within = match (is_async, is_generator) {
            (true, true) => Within::AsyncGenerator,
            (true, false) => Within::AsyncFunction,
            (false, _) => Within::Function,
        };
        self.reading.facts.has_async_generators |= within == Within::AsyncGenerator;
        let outer = (self.within, self.has_delegated);
        (self.within, self.has_delegated) = (within, false);
        walk(self);
        (self.within, self.has_delegated) = outer;
    }
}
