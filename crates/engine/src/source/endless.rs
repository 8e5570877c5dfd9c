//! What the engine needs in order to cut an endless snippet early, and to name the line that keeps it going.

use super::probes::Walker;
use oxc_ast::ast::{Expression, Statement};
use oxc_span::GetSpan;

impl Walker<'_, '_> {
    /// Call this before a statement is walked. If it says so, close a block after the statement.
    pub(super) fn open_statement(&mut self, statement: &Statement) -> bool {
        let span = statement.span();
        self.reading.facts.has_branches |= match statement {
            Statement::WhileStatement(it) => !matches!(it.test, Expression::BooleanLiteral(_)),
            Statement::ForStatement(it) => it.test.is_some(),
            Statement::IfStatement(_) | Statement::SwitchStatement(_) | Statement::TryStatement(_) => true,
            other => other.is_iteration_statement(),
        };
        // A label must stay right before its loop.
        let is_labelled = self.labelled_start == Some(span.start);
        if let Statement::LabeledStatement(labelled) = statement {
            self.labelled_start = Some(labelled.body.span().start);
        }
        let is_probed = statement.is_iteration_statement() && !is_labelled;
        if is_probed {
            // QuickJS notes where it is only at steps that can throw, and a bare loop has none.
            self.found.edits.insert(span.start, format!("{{ 0 in {};", self.reading.probes));
        }
        is_probed
    }
}
