//! The `return` of an async function.

use super::walker::{Walker, Within};
use oxc_ast::ast::{Expression, Statement};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

impl<'a> Walker<'_, '_> {
    /// Walks a statement at the top of an async function.
    ///
    /// Node 8 looks at a returned promise only after the `finally` blocks and the closing of iterators, which may settle
    /// it (await/finally-settles-the-returned-promise). So a `return` among those becomes a `break` out of the whole
    /// statement, which runs the same code, and the probe comes after it.
    pub(super) fn visit_in_async_function(&mut self, statement: &Statement<'a>) {
        let (span, probes) = (statement.span(), self.reading.probes);
        let is_simple = statement.is_declaration()
            || matches!(statement, Statement::ExpressionStatement(_) | Statement::ReturnStatement(_));
        let has = |word| span.source_text(self.code).contains(word);
        if is_simple || !(has("return") && (has("finally") || has("for"))) {
            return self.visit_statement(statement);
        }
        self.found.edits.insert(span.start, format!("{{ let {probes}_result, {probes}_site; {probes}_leave: {{"));
        self.within = Within::Cleanup;
        self.visit_statement(statement);
        self.within = Within::AsyncFunction;
        // A `finally` can call a return off.
        let leave = format!("if ({probes}_site >= 0) return {probes}.return({probes}_result, {probes}_site)");
        self.found.edits.insert(span.end, format!(";{probes}_site = -1 }} {leave} }}"));
    }

    pub(super) fn put_off_return(&mut self, statement: Span, operand: &Expression<'a>) {
        let (site, probes) = (self.site(statement), self.reading.probes);
        // The comma keeps a function from being named after the variable.
        self.found.edits.replace(statement.start..operand.span().start, format!("{{ {probes}_result = (0,"));
        self.visit_expression(operand);
        self.found.edits.insert(operand.span().end, format!("); {probes}_site = {site}; break {probes}_leave"));
        self.found.edits.insert(statement.end, "}");
        // The block needs no semicolon, and one would cut off an `else`.
        self.probe_end = 0;
    }
}
