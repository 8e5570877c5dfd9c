//! The one walk over the syntax tree: it places the probes and notes what the engine needs to know.
//!
//! Probes go only around what suspends or resolves. Plain code gets none.

use super::Reading;
use super::calls::Calls;
use super::rewrite::Edits;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;
use std::collections::BTreeMap;
use tickline_trace::{Problem, Span};

/// What is known of a snippet without running it.
#[derive(Default)]
pub struct Facts {
    /// A probe's last argument is an index into this.
    pub sites: Vec<Span>,
    /// The heads of `for await` loops, each with the end of its body.
    pub async_loops: Vec<(Span, u32)>,
    /// Each name that is read, as a variable or a property, with its first place.
    pub names: BTreeMap<String, Span>,
    pub has_async_generators: bool,
    pub has_throw: bool,
    /// Some statement decides whether, or how often, other code runs.
    pub has_branches: bool,
}

#[derive(Default)]
pub(super) struct Found {
    pub edits: Edits,
    pub calls: Calls,
    pub imports: String,
    pub awaits_at_top: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Top,
    Function,
    AsyncFunction,
    AsyncGenerator,
}

pub(super) struct Walker<'r, 'text> {
    pub reading: &'r mut Reading<'text>,
    pub found: Found,
    base: u32,
    within: Within,
    /// Where the last probe closed.
    probe_end: u32,
    /// Where the body of the last labelled statement starts.
    pub labelled_start: Option<u32>,
}

pub(super) fn insert(program: &Program, reading: &mut Reading, base: u32) -> Result<Found, Problem> {
    let mut walker =
        Walker { reading, found: Found::default(), base, within: Within::Top, probe_end: 0, labelled_start: None };
    if let Some(hashbang) = &program.hashbang {
        walker.found.edits.replace(hashbang.span.start..hashbang.span.end, "");
    }
    walker.visit_program(program);
    Ok(walker.found)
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

    /// Passes `operand` through the probe `name`, with the site and then `extra` as further arguments.
    fn probe(&mut self, name: &str, operand: &Expression<'a>, site: oxc_span::Span, extra: &str) {
        let (site, span) = (self.site(site), operand.span());
        self.found.edits.insert(span.start, format!(" {}.{name}((", self.reading.probes));
        self.visit_expression(operand);
        self.found.edits.insert(span.end, format!("),{site}{extra})"));
        self.probe_end = span.end;
    }

    fn note_name(&mut self, name: &str, span: oxc_span::Span) {
        if !self.reading.facts.names.contains_key(name) {
            let span = self.span(span);
            self.reading.facts.names.insert(name.to_owned(), span);
        }
    }

    fn note_call(&mut self, mut span: oxc_span::Span, callee: &Expression) {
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

    fn note_await(&mut self) {
        self.found.awaits_at_top |= self.within == Within::Top;
    }

    fn inside(&mut self, is_async: bool, is_generator: bool, walk: impl FnOnce(&mut Self)) {
        let within = match (is_async, is_generator) {
            (true, true) => Within::AsyncGenerator,
            (true, false) => Within::AsyncFunction,
            (false, _) => Within::Function,
        };
        self.reading.facts.has_async_generators |= within == Within::AsyncGenerator;
        let outer = std::mem::replace(&mut self.within, within);
        walk(self);
        self.within = outer;
    }
}

impl<'a> Visit<'a> for Walker<'_, '_> {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        let span = it.span();
        let place = self.span(span);
        self.found.calls.add_statement(place);
        if let Some(declaration) = it.as_module_declaration() {
            self.lower_module_declaration(declaration);
        }
        let has_block = self.open_statement(it);
        walk::walk_statement(self, it);
        if has_block {
            self.found.edits.insert(span.end, "}");
        }
        // A probe's `)` must not join the next line to a statement that relied on an automatic semicolon.
        let ends_by_itself = matches!(
            it,
            Statement::ExpressionStatement(_)
                | Statement::VariableDeclaration(_)
                | Statement::ReturnStatement(_)
                | Statement::ThrowStatement(_)
                | Statement::ExportDeclaration(_)
                | Statement::ExportDefaultDeclaration(_)
        );
        if ends_by_itself && self.probe_end == span.end {
            self.found.edits.insert(span.end, ";");
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.inside(it.r#async, it.generator, |walker| walk::walk_function(walker, it, flags));
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.inside(it.r#async, false, |walker| {
            let Some(body) = it.body.as_expression() else { return walk::walk_arrow_function_expression(walker, it) };
            let place = walker.span(body.span());
            walker.found.calls.add_statement(place);
            walker.visit_formal_parameters(&it.params);
            if it.r#async { walker.probe("return", body, body.span(), "") } else { walker.visit_expression(body) }
        });
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.note_await();
        self.probe("await", &it.argument, it.span, "");
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        match (&it.argument, self.within) {
            (Some(operand), Within::AsyncGenerator) if it.delegate => self.probe("iterate", operand, it.span, ",1"),
            (Some(operand), Within::AsyncGenerator) => self.probe("await", operand, it.span, ""),
            _ => walk::walk_yield_expression(self, it),
        }
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        match (&it.argument, self.within) {
            (Some(operand), Within::AsyncGenerator) => self.probe("await", operand, it.span, ""),
            (Some(operand), Within::AsyncFunction) => self.probe("return", operand, it.span, ""),
            _ => walk::walk_return_statement(self, it),
        }
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        if !it.r#await {
            return walk::walk_for_of_statement(self, it);
        }
        self.note_await();
        let head = oxc_span::Span::new(it.span.start, it.right.span().end);
        let async_loop = (self.span(head), self.base + it.span.end);
        self.reading.facts.async_loops.push(async_loop);
        self.visit_for_statement_left(&it.left);
        self.probe("iterate", &it.right, head, "");
        self.visit_statement(&it.body);
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        self.reading.facts.has_throw = true;
        walk::walk_throw_statement(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.note_call(it.span, &it.callee);
        walk::walk_call_expression(self, it);
        // QuickJS gives a `(` the position of the last word or space, which would lie inside the called function.
        if it.callee.without_parentheses().is_function() {
            self.found.edits.insert(it.callee.span().end, " ");
        }
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.note_call(it.span, &it.callee);
        walk::walk_new_expression(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.note_name(&it.name, it.span);
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.note_name(&it.name, it.span);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.lower_dynamic_import(it);
        walk::walk_import_expression(self, it);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        self.found.edits.replace(it.span.start..it.span.end, format!("{}.meta", self.reading.probes));
    }
}
