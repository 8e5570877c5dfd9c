//! Finds loops that only count, and puts code before each that skips to its last round.
//!
//! That code checks that every variable holds a number, so that no operator can call the snippet. The last round
//! really runs, and so sets whatever does not depend on the rounds before it.

mod forms;

use super::tokens::code_tokens;
use super::walker::Walker;
use forms::{Test, addition, name, statement_step, statements, target, test};
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use std::collections::BTreeSet;

/// Fewer rounds cost less than skipping them.
const FEWEST_ROUNDS: u32 = 1000;
const DEEPEST: usize = 12;

/// A loop's test and update.
type Clauses<'e, 'a> = [Option<&'e Expression<'a>>; 2];

/// A loop's head. The strings are JavaScript.
struct Range<'a> {
    counter: &'a str,
    /// The bound, the step and whether the bound is included.
    limits: String,
    bound: String,
    step: f64,
}

#[derive(Default)]
struct Counting<'a> {
    text: &'a str,
    counter: &'a str,
    /// What this round has added to the counter so far.
    stepped: f64,
    /// Variables from outside the loop that it reads.
    inputs: BTreeSet<&'a str>,
    /// Those that it changes.
    outputs: Vec<&'a str>,
    /// Those that it adds to, each with the arguments for the `skip` probe.
    sums: Vec<(&'a str, String)>,
    in_scope: Vec<&'a str>,
    locals: Vec<&'a str>,
    functions: BTreeSet<&'a str>,
    /// The rounds of the inner loops around the statement being read, and of all inner loops.
    times: String,
    weight: String,
    probes: &'a str,
}

impl<'a> Counting<'a> {
    fn source(&self, expression: &Expression) -> String {
        format!("({})", expression.span().source_text(self.text))
    }

    /// Accepts arithmetic on numbers, and says whether its value differs between rounds.
    fn varies(&mut self, expression: &Expression<'a>, depth: usize) -> Option<bool> {
        let deeper = Some(depth + 1).filter(|&depth| depth < DEEPEST)?;
        match expression.without_parentheses() {
            Expression::NumericLiteral(_) => Some(false),
            Expression::Identifier(identifier) => {
                let name = identifier.name.as_str();
                let varies = name == self.counter || self.in_scope.contains(&name);
                self.inputs.extend((!varies).then_some(name));
                Some(varies)
            }
            Expression::UnaryExpression(unary) if unary.operator.is_arithmetic() => {
                self.varies(&unary.argument, deeper)
            }
            Expression::BinaryExpression(binary) if binary.operator.is_arithmetic() || binary.operator.is_bitwise() => {
                Some(self.varies(&binary.left, deeper)? | self.varies(&binary.right, deeper)?)
            }
            Expression::CallExpression(call) => {
                let Expression::StaticMemberExpression(member) = &call.callee else { return None };
                let function = Some(member.property.name.as_str()).filter(|_| name(&member.object) == Some("Math"))?;
                self.functions.insert(function);
                let mut arguments = call.arguments.iter();
                arguments.try_fold(function == "random", |varies, argument| {
                    Some(varies | self.varies(argument.as_expression()?, deeper)?)
                })
            }
            _ => None,
        }
    }

    fn fixed(&mut self, expression: &Expression<'a>) -> Option<String> {
        (!self.varies(expression, 0)?).then(|| self.source(expression))
    }

    fn range(&mut self, test: &Test<'_, 'a>) -> Option<Range<'a>> {
        let bound = test.bound.map_or(Some("0".to_owned()), |bound| self.fixed(bound))?;
        let lead = if test.steps_first == Some(true) { test.step as i64 } else { 0 };
        let limits = format!("{bound}-({lead}),{},{}", test.step as i64, u8::from(test.operator.ends_with('=')));
        Some(Range { counter: test.counter, limits, bound, step: test.step })
    }

    /// An amount as `slope, intercept` in the counter. `NaN` where it has no such form.
    fn line(&mut self, amount: Option<&Expression<'a>>) -> Option<(String, String)> {
        let Some(amount) = amount else { return Some(("0".to_owned(), "1".to_owned())) };
        let is_counter = |expression| name(expression) == Some(self.counter);
        let other_side = match amount.without_parentheses() {
            _ if is_counter(amount) => return Some(("1".to_owned(), "0".to_owned())),
            Expression::BinaryExpression(both) if is_counter(&both.left) => Some((both.operator, &both.right)),
            Expression::BinaryExpression(both) if is_counter(&both.right) => Some((both.operator, &both.left)),
            _ => None,
        };
        if !self.varies(amount, 0)? {
            return Some(("0".to_owned(), self.source(amount)));
        }
        Some(match other_side.and_then(|(operator, side)| Some((operator, self.fixed(side)?))) {
            Some((BinaryOperator::Multiplication, factor)) => (factor, "0".to_owned()),
            Some((BinaryOperator::Addition, term)) => ("1".to_owned(), term),
            _ => ("0/0".to_owned(), "0/0".to_owned()),
        })
    }

    fn effect(&mut self, expression: &Expression<'a>) -> Option<()> {
        if let Some((variable, sign, amount)) = addition(expression) {
            let ((slope, intercept), sign) = (self.line(amount)?, sign as i64);
            let (times, stepped) = (&self.times, self.stepped as i64);
            self.sums
                .push((variable, format!("{variable},{sign}*{slope},{sign}*({intercept}+{slope}*{stepped}),1{times}")));
            self.outputs.push(variable);
        } else if let Expression::AssignmentExpression(assignment) = expression {
            let variable = target(assignment.left.as_simple_assignment_target()?)?;
            self.outputs.push(Some(variable).filter(|_| assignment.operator == AssignmentOperator::Assign)?);
            self.varies(&assignment.right, 0)?;
        } else {
            self.varies(expression, 0)?;
        }
        Some(())
    }

    fn declare(&mut self, declarator: &VariableDeclarator<'a>) -> Option<&'a str> {
        let local = declarator.id.get_binding_identifier()?.name.as_str();
        self.varies(declarator.init.as_ref()?, 0)?;
        let is_new = local != self.counter && !self.in_scope.contains(&local);
        self.in_scope.push(local);
        self.locals.push(local);
        is_new.then_some(local)
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Option<()> {
        match statement {
            Statement::EmptyStatement(_) => Some(()),
            Statement::ExpressionStatement(statement) => self.effect(&statement.expression),
            Statement::VariableDeclaration(declaration) if !declaration.kind.is_using() => {
                declaration.declarations.iter().try_for_each(|declarator| self.declare(declarator).map(drop))
            }
            Statement::ForStatement(inner) if self.in_scope.len() < DEEPEST => self.inner_loop(inner),
            _ => None,
        }
    }

    fn inner_loop(&mut self, inner: &ForStatement<'a>) -> Option<()> {
        let Some(ForStatementInit::VariableDeclaration(init)) = &inner.init else { return None };
        let ([declarator], false) = (&init.declarations[..], init.kind.is_const()) else { return None };
        let (outer_scope, start) = (self.in_scope.len(), self.fixed(declarator.init.as_ref()?)?);
        let counter = self.declare(declarator)?;
        let test = test(inner.test.as_ref()?, Some(inner.update.as_ref()?), &inner.body)?;
        let range = self.range(&test).filter(|range| range.counter == counter)?;
        let times = format!("{}*{}.rounds({start},{})", self.times, self.probes, range.limits);
        self.weight += &format!("+1{times}");
        let outer_times = std::mem::replace(&mut self.times, times);
        statements(&inner.body).iter().try_for_each(|statement| self.statement(statement))?;
        self.times = outer_times;
        self.in_scope.truncate(outer_scope);
        Some(())
    }

    /// The code that skips the loop.
    fn shortcut(
        mut self,
        test: &Test<'_, 'a>,
        steps_in_body: bool,
        body: &Statement<'a>,
        site: usize,
    ) -> Option<String> {
        let Range { counter, limits, bound, step } = self.range(test)?;
        self.stepped = if test.steps_first.is_some() { step } else { 0.0 };
        for statement in statements(body) {
            if steps_in_body && self.stepped == 0.0 && statement_step(statement) == Some((counter, step)) {
                self.stepped = step;
            } else {
                self.statement(statement)?;
            }
        }
        self.outputs.push(counter);
        let names = || self.outputs.iter().chain(&self.inputs);
        let is_tangled = names().collect::<BTreeSet<_>>().len() < names().count()
            || self.locals.iter().any(|local| *local == "Math" || names().any(|name| name == local));
        if is_tangled {
            return None;
        }
        let (probes, weight) = (self.probes, &self.weight);
        let numbers = self.inputs.iter().chain(self.sums.iter().map(|(name, _)| name)).chain([&counter]);
        let mut checks: String = numbers.map(|name| format!("typeof {name}=='number'&&")).collect();
        checks.extend(self.functions.iter().map(|name| format!("{probes}.isMath(Math.{name},'{name}')&&")));
        let least = if weight.is_empty() { FEWEST_ROUNDS } else { 1 };
        // Assigning to a constant throws here, and leaves the loop to throw for itself.
        let rewrites: String = self.outputs.iter().map(|name| format!("{name}={name};")).collect();
        let sums: String = self.sums.iter().map(|(name, arguments)| format!(",'{name}',{arguments}")).collect();
        let names = [counter].into_iter().chain(self.sums.iter().map(|(name, _)| *name));
        let results: String = names.enumerate().map(|(index, name)| format!("{name}={probes}_[{index}];")).collect();
        Some(format!(
            "try{{if({checks}({bound}-{counter})/{}>{least}){{{rewrites}\
             const {probes}_={probes}.skip({site},1{weight},{counter},{limits}{sums});if({probes}_){{{results}}}}}}}catch{{}}",
            step as i64
        ))
    }
}

impl<'a> Walker<'_, '_> {
    /// Walks a `for` or `while` loop.
    pub(super) fn visit_loop(
        &mut self,
        span: Span,
        init: Option<&ForStatementInit<'a>>,
        clauses: Clauses<'_, 'a>,
        body: &Statement<'a>,
    ) {
        // The first clause is about to become a statement.
        let is_movable = init.is_none_or(|init| {
            !matches!(
                code_tokens(init.span().source_text(self.code)).next().map(|word| word.text),
                Some("{" | "function" | "class" | "async" | "using" | "await")
            )
        });
        let shortcut = self.shortcut(span, clauses, body).filter(|_| is_movable);
        if shortcut.is_some() {
            self.found.edits.replace(span.start..init.map_or(span.start, |init| init.span().start), "{");
        }
        if let Some(init) = init {
            self.visit_for_statement_init(init);
        }
        match (&shortcut, init) {
            (Some(shortcut), Some(init)) => self.found.edits.insert(init.span().end, format!(";{shortcut}for(")),
            (Some(shortcut), None) => self.found.edits.insert(span.start, shortcut),
            (None, _) => {}
        }
        clauses.into_iter().flatten().for_each(|clause| self.visit_expression(clause));
        self.visit_statement(body);
        if shortcut.is_some() {
            self.found.edits.insert(span.end, "}");
        }
    }

    fn shortcut(&mut self, span: Span, [condition, update]: Clauses<'_, 'a>, body: &Statement<'a>) -> Option<String> {
        let test = condition.and_then(|condition| test(condition, update, body));
        let mut words = code_tokens(span.source_text(self.code));
        let has_fixed_rounds = test
            .as_ref()
            .is_some_and(|test| test.bound.is_none_or(|bound| !bound.span().source_text(self.code).contains('(')))
            && !words.any(|word| matches!(word.text, "break" | "return" | "throw"));
        if !has_fixed_rounds {
            let span = self.span(span);
            self.reading.facts.open_loops.push(span);
        }
        let test = test.filter(|_| !self.may_have_accessor_variables)?;
        let site = self.site(span);
        let counting =
            Counting { text: self.code, counter: test.counter, probes: self.reading.probes, ..Counting::default() };
        counting.shortcut(&test, update.is_none() && test.steps_first.is_none(), body, site)
    }
}
