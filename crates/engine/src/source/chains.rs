//! The part of the walk that deals with chains of calls, members and operators.

use super::facts::Usage;
use super::walker::Walker;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

/// The operand that a chain such as `a.b().c + d` leans on.
pub(super) fn left_of<'e, 'a>(expression: &'e Expression<'a>) -> Option<&'e Expression<'a>> {
    match expression {
        Expression::BinaryExpression(it) => Some(&it.left),
        Expression::LogicalExpression(it) => Some(&it.left),
        Expression::CallExpression(it) => Some(&it.callee),
        Expression::TaggedTemplateExpression(it) => Some(&it.tag),
        _ => expression.as_member_expression().map(MemberExpression::object),
    }
}

impl<'a> Walker<'_, '_> {
    /// The rest of a link in a chain, once its left operand has been walked.
    pub(super) fn visit_link(&mut self, link: &Expression<'a>) {
        match link {
            Expression::BinaryExpression(it) => {
                self.note_type_arguments(it);
                self.visit_expression(&it.right);
            }
            Expression::LogicalExpression(it) => {
                if it.operator.is_coalesce() {
                    self.note_syntax("??", 14, it.span);
                }
                self.visit_expression(&it.right);
            }
            Expression::CallExpression(it) => self.visit_call_link(it),
            Expression::TaggedTemplateExpression(it) => self.visit_template_literal(&it.quasi),
            Expression::ComputedMemberExpression(it) => self.visit_expression(&it.expression),
            Expression::StaticMemberExpression(it) => {
                self.visit_identifier_name(&it.property);
                self.watch_message(it);
            }
            _ => {}
        }
    }

    pub(super) fn visit_call_link(&mut self, it: &CallExpression<'a>) {
        self.note_call(it.span, &it.callee);
        self.note_use(Usage::Call, &it.callee, it.span);
        // QuickJS gives a `(` the position of the last word or space, which would lie inside the called function.
        if it.callee.without_parentheses().is_function() {
            self.found.edits.insert(it.callee.span().end, " ");
        }
        match it.arguments.first().and_then(Argument::as_expression) {
            Some(code) if self.claim_eval(&it.callee) => {
                self.probe("eval", code, it.span);
                it.arguments[1..].iter().for_each(|argument| self.visit_argument(argument));
            }
            _ => self.visit_arguments(&it.arguments),
        }
    }

    /// Is the callee that has just been walked `eval`, `window.eval` or `(0, eval)`? Then that name is not loose.
    fn claim_eval(&mut self, callee: &Expression) -> bool {
        let end = self.base + callee.without_parentheses().span().end;
        self.reading.facts.loose_evals.pop_if(|name| name.end == end).is_some()
    }

    /// An error is reworded when it is first looked at, which `error.message` does.
    pub(super) fn watch_message(&mut self, member: &StaticMemberExpression<'a>) {
        if member.property.name != "message" || self.class_start == Some(member.span.start) {
            return;
        }
        let is_path =
            std::iter::successors(Some(&member.object), |link| left_of(link)).take(5).try_fold(false, |_, link| {
                match link {
                    Expression::Identifier(_) | Expression::ThisExpression(_) => Some(true),
                    _ => link
                        .as_member_expression()
                        .filter(|member| !member.optional() && member.static_property_name() != Some("message"))
                        .map(|_| false),
                }
            });
        if is_path == Some(true) {
            let span = member.object.span();
            self.found.edits.insert(span.start, format!(" {}.error(", self.reading.probes));
            self.found.edits.insert(span.end, ")");
        }
    }

    /// So does a handler's `({ message })`. The added key binds nothing, and `Error.prototype` has a getter for it.
    pub(super) fn watch_pattern(&mut self, pattern: &BindingPattern<'a>) {
        if let BindingPattern::ObjectPattern(object) = pattern
            && object.properties.iter().any(|property| property.key.is_specific_id("message"))
        {
            self.found.edits.insert(object.span.start + 1, format!("[{}.errorKey]:{{}}={{}},", self.reading.probes));
        }
    }

    /// `new Promise<string>(executor)` is also JavaScript, but not the one that was meant.
    fn note_type_arguments(&mut self, outer: &BinaryExpression<'a>) {
        let Expression::BinaryExpression(inner) = &outer.left else { return };
        let between = |from: u32, to: u32| &self.code[from as usize..to as usize];
        let is_tight = between(inner.left.span().end, inner.right.span().start) == "<"
            && between(inner.span.end, outer.right.span().start) == ">";
        if is_tight
            && inner.right.is_identifier_reference()
            && self.code[outer.right.span().start as usize..].starts_with('(')
        {
            self.type_arguments = self.type_arguments.or(Some(self.span(inner.right.span())));
        }
    }
}
