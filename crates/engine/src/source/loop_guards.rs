//! What goes around a loop: its place, for when it is endless, and the closing of a `for await`.

use super::walker::{Walker, Within};
use oxc_ast::ast::{Expression, ForOfStatement, Statement};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

impl Walker<'_, '_> {
    /// Call this before a statement is walked. Returns the text that must follow the statement.
    pub(super) fn open_statement(&mut self, statement: &Statement) -> Option<String> {
        let span = statement.span();
        self.reading.facts.has_branches |= match statement {
            Statement::WhileStatement(it) => !matches!(it.test, Expression::BooleanLiteral(_)),
            Statement::ForStatement(it) => it.test.is_some(),
            Statement::IfStatement(_) | Statement::SwitchStatement(_) | Statement::TryStatement(_) => true,
            other => other.is_iteration_statement(),
        };
        // A label must stay right before its loop, so a block goes around both.
        let start = self.labelled.filter(|(_, body)| *body == span.start).map_or(span.start, |(label, _)| label);
        if let Statement::LabeledStatement(labelled) = statement {
            self.labelled = Some((start, labelled.body.span().start));
        }
        if !statement.is_iteration_statement() {
            return None;
        }
        // QuickJS notes where it is only at steps that can throw, and a bare loop has none.
        let probes = self.reading.probes;
        self.found.edits.insert(start, format!("{{ 0 in {probes};"));
        if !matches!(statement, Statement::ForOfStatement(it) if self.breaks_on_throw(it)) {
            return Some("}".to_owned());
        }
        self.found.edits.insert(start, format!("let {probes}_thrown; try {{"));
        // An error in closing gives way to one from the body, but not to a return.
        let thrown = format!("{probes}_thrown");
        let keep = format!("if (!{thrown} || {probes}.isReturn({thrown}[0])) {thrown} = [error]");
        Some(format!("}} catch (error) {{ {keep} }} if ({thrown}) throw {thrown}[0] }}"))
    }

    /// QuickJS awaits an iterator's `return()` after a `break`, but not after a throw (await/for-await-left-by-a-throw).
    /// And the return that a `yield*` throws must close an iterator as a `break` does.
    fn breaks_on_throw(&self, it: &ForOfStatement) -> bool {
        it.r#await || self.within == Within::AsyncGenerator
    }

    /// Where need be, a throw becomes a `break`, and is thrown again after the loop.
    pub(super) fn visit_for_of_body(&mut self, it: &ForOfStatement) {
        let (probes, body) = (self.reading.probes, &it.body);
        if !self.breaks_on_throw(it) {
            return self.visit_statement(body);
        }
        self.found.edits.insert(body.span().start, "try {");
        self.visit_statement(body);
        self.found.edits.insert(body.span().end, format!("}} catch (error) {{ {probes}_thrown = [error]; break }}"));
    }
}
