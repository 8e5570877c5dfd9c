//! The one walk over the syntax tree: it places the probes and notes what the engine needs to know.
//!
//! Probes go only around what suspends or resolves, where an error is looked at, and before a loop that only counts.

use super::chains::left_of;
use super::facts::Usage;
use super::walker::{Walker, Within};
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;

impl<'a> Visit<'a> for Walker<'_, '_> {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        let span = it.span();
        let place = self.span(span);
        self.found.calls.add_statement(place);
        if let Some(declaration) = it.as_module_declaration() {
            self.lower_module_declaration(declaration);
        }
        let closing = self.open_statement(it);
        walk::walk_statement(self, it);
        if let Some(closing) = closing {
            self.found.edits.insert(span.end, closing);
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
        if it.r#async && it.generator {
            self.note_syntax("async function*", 10, it.span);
        }
        self.inside(it.r#async, it.generator, |walker| walk::walk_function(walker, it, flags));
        // Old V8 ends an async generator with `return undefined`, which awaits.
        if let Some(body) = it.body.as_ref().filter(|_| it.r#async && it.generator) {
            self.found
                .edits
                .insert(body.span.end - 1, format!(";if ({}.awaitsAtEnd) return void 0", self.reading.probes));
        }
    }

    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        if self.within != Within::AsyncFunction {
            return walk::walk_function_body(self, it);
        }
        it.statements.iter().for_each(|statement| self.visit_in_async_function(statement));
    }

    /// A class's own `constructor` is no way to `Function`, so its name is not noted.
    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        if it.kind.is_constructor() {
            self.visit_function(&it.value, ScopeFlags::Function)
        } else {
            walk::walk_method_definition(self, it)
        }
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.inside(it.r#async, false, |walker| {
            let Some(body) = it.body.as_expression() else { return walk::walk_arrow_function_expression(walker, it) };
            let place = walker.span(body.span());
            walker.found.calls.add_statement(place);
            walker.visit_formal_parameters(&it.params);
            if it.r#async { walker.probe("return", body, body.span()) } else { walker.visit_expression(body) }
        });
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.note_await();
        self.probe("await", &it.argument, it.span);
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        match (&it.argument, self.within) {
            (Some(operand), Within::AsyncGenerator) if it.delegate => {
                self.found.edits.replace(it.span.start..operand.span().start, "yield");
                self.probe("delegate", operand, it.span);
                self.has_delegated = true;
            }
            (Some(operand), Within::AsyncGenerator) => self.probe("await", operand, it.span),
            _ => walk::walk_yield_expression(self, it),
        }
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        match (&it.argument, self.within) {
            (Some(operand), Within::AsyncGenerator) => self.probe("await", operand, it.span),
            (Some(operand), Within::AsyncFunction) => self.probe("return", operand, it.span),
            (Some(operand), Within::Cleanup) => self.put_off_return(it.span, operand),
            _ => walk::walk_return_statement(self, it),
        }
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.note_use(Usage::Iterate, &it.right, oxc_span::Span::new(it.span.start, it.body.span().start));
        self.visit_for_statement_left(&it.left);
        if it.r#await {
            self.note_await();
            self.note_syntax("for await", 10, it.span);
            let head = oxc_span::Span::new(it.span.start, it.right.span().end);
            let async_loop = (self.span(head), self.base + it.span.end);
            self.reading.facts.async_loops.push(async_loop);
            self.probe("iterate", &it.right, head);
        } else {
            self.visit_expression(&it.right);
        }
        self.visit_for_of_body(it);
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        self.reading.facts.has_throw = true;
        walk::walk_throw_statement(self, it);
    }

    /// Loops over a chain, which may be longer than the stack is deep.
    fn visit_expression(&mut self, it: &Expression<'a>) {
        let (mut links, mut first) = (Vec::new(), it);
        while let Some(left) = left_of(first) {
            links.push(std::mem::replace(&mut first, left));
        }
        walk::walk_expression(self, first);
        links.into_iter().rev().for_each(|link| self.visit_link(link));
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.visit_expression(&it.callee);
        self.visit_call_link(it);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        walk::walk_static_member_expression(self, it);
        self.watch_message(it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.note_call(it.span, &it.callee);
        self.note_use(Usage::New, &it.callee, it.span);
        self.class_start = Some(it.callee.span().start);
        walk::walk_new_expression(self, it);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        self.visit_loop(it.span, it.init.as_ref(), [it.test.as_ref(), it.update.as_ref()], &it.body);
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        self.visit_loop(it.span, None, [Some(&it.test), None], &it.body);
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        let span = self.span(it.span);
        self.reading.facts.open_loops.push(span);
        walk::walk_do_while_statement(self, it);
    }

    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        self.may_have_accessor_variables = true;
        walk::walk_with_statement(self, it);
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        let (probes, lets_return_past) = (self.reading.probes, self.has_delegated);
        if lets_return_past {
            let thrown = format!("{probes}_caught");
            let filter = format!("catch ({thrown}) {{ if ({probes}.isReturn({thrown})) throw {thrown};");
            self.found.edits.insert(it.span.start, format!("{filter} try {{ throw {thrown} }}"));
        }
        match it.param.as_ref().map(|param| param.pattern.get_binding_identifier()) {
            Some(Some(error)) => {
                self.found.edits.insert(it.body.span.start + 1, format!("{probes}.error({});", error.name))
            }
            Some(None) => it.param.iter().for_each(|param| self.watch_pattern(&param.pattern)),
            None => self.note_syntax("catch {}", 10, it.span),
        }
        walk::walk_catch_clause(self, it);
        if lets_return_past {
            self.found.edits.insert(it.span.end, "}");
        }
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.watch_pattern(&it.pattern);
        walk::walk_formal_parameter(self, it);
    }

    fn visit_spread_element(&mut self, it: &SpreadElement<'a>) {
        self.note_use(Usage::Iterate, &it.argument, it.span);
        walk::walk_spread_element(self, it);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        match (&it.id, &it.init) {
            (BindingPattern::ArrayPattern(_), Some(list)) => self.note_use(Usage::Iterate, list, it.span),
            (BindingPattern::ObjectPattern(_), Some(object)) => self.note_use(Usage::Destructure, object, it.span),
            _ => {}
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_template_element(&mut self, it: &TemplateElement<'a>) {
        let (gutters, base) = (&self.reading.cleaned.gutters, self.base as usize);
        let inside = gutters[gutters.partition_point(|gutter| gutter.start < base + it.span.start as usize)..].iter();
        for gutter in inside.take_while(|gutter| gutter.end <= base + it.span.end as usize) {
            self.found.edits.replace((gutter.start - base) as u32..(gutter.end - base) as u32, "");
        }
    }

    fn visit_chain_expression(&mut self, it: &ChainExpression<'a>) {
        self.note_syntax("?.", 14, it.span);
        walk::walk_chain_expression(self, it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if it.operator.is_logical() {
            self.note_syntax(it.operator.as_str(), 15, it.span);
        }
        walk::walk_assignment_expression(self, it);
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.note_syntax("class { field }", 12, it.span);
        walk::walk_property_definition(self, it);
    }

    fn visit_private_identifier(&mut self, it: &PrivateIdentifier<'a>) {
        self.note_syntax("#private", 12, it.span);
    }

    fn visit_static_block(&mut self, it: &StaticBlock<'a>) {
        self.note_syntax("static {}", 16, it.span);
        walk::walk_static_block(self, it);
    }

    fn visit_numeric_literal(&mut self, it: &NumericLiteral<'a>) {
        if it.span.source_text(self.code).contains('_') {
            self.note_syntax("1_000", 12, it.span);
        }
    }

    /// As in `'Worker' in window` and `window['fetch']`.
    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        if oxc_syntax::identifier::is_identifier_name(&it.value) {
            self.note_name(&it.value, it.span);
        }
    }

    fn visit_big_int_literal(&mut self, it: &BigIntLiteral<'a>) {
        self.note_syntax("1n", 10, it.span);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.note_identifier(&it.name, it.span);
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.note_identifier(&it.name, it.span);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.note_syntax("import()", 12, it.span);
        self.lower_dynamic_import(it);
        walk::walk_import_expression(self, it);
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        self.found.edits.replace(it.span.start..it.span.end, format!("{}.meta", self.reading.probes));
    }
}
