//! The ways to write a counter's step and test.

use oxc_ast::ast::*;

pub fn name<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    expression.without_parentheses().get_identifier_reference().map(|identifier| identifier.name.as_str())
}

pub fn target<'a>(target: &SimpleAssignmentTarget<'a>) -> Option<&'a str> {
    let SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier) = target else { return None };
    Some(identifier.name.as_str())
}

/// `x++`, `x -= amount` or `x = x + amount`, as the variable, the sign and the amount.
pub fn addition<'e, 'a>(expression: &'e Expression<'a>) -> Option<(&'a str, f64, Option<&'e Expression<'a>>)> {
    let sign = |operator: &str| {
        [("+", 1.0), ("-", -1.0)].iter().find(|(mark, _)| operator.starts_with(mark)).map(|pair| pair.1)
    };
    match expression.without_parentheses() {
        Expression::UpdateExpression(update) => {
            Some((target(&update.argument)?, sign(update.operator.as_str())?, None))
        }
        Expression::AssignmentExpression(assignment) => {
            let variable = target(assignment.left.as_simple_assignment_target()?)?;
            match (assignment.operator, &assignment.right) {
                (AssignmentOperator::Assign, Expression::BinaryExpression(sum))
                    if name(&sum.left) == Some(variable) =>
                {
                    Some((variable, sign(sum.operator.as_str())?, Some(&sum.right)))
                }
                (operator, amount) => Some((variable, sign(operator.as_str())?, Some(amount))),
            }
        }
        _ => None,
    }
}

/// An addition of a fixed number.
pub fn step<'a>(expression: &Expression<'a>) -> Option<(&'a str, f64)> {
    match addition(expression)? {
        (variable, sign, None) => Some((variable, sign)),
        (variable, sign, Some(Expression::NumericLiteral(amount)))
            if amount.value.fract() == 0.0 && amount.value < 1e9 =>
        {
            Some((variable, sign * amount.value))
        }
        _ => None,
    }
}

pub fn statements<'s, 'a>(body: &'s Statement<'a>) -> &'s [Statement<'a>] {
    if let Statement::BlockStatement(block) = body { &block.body } else { std::slice::from_ref(body) }
}

pub fn statement_step<'a>(statement: &Statement<'a>) -> Option<(&'a str, f64)> {
    if let Statement::ExpressionStatement(statement) = statement { step(&statement.expression) } else { None }
}

/// A test that compares a counter with a bound.
pub struct Test<'e, 'a> {
    pub counter: &'a str,
    pub step: f64,
    /// The test itself moves the counter: `Some(true)` if it does so before comparing.
    pub steps_first: Option<bool>,
    pub operator: &'static str,
    /// `None` for zero.
    pub bound: Option<&'e Expression<'a>>,
}

pub fn test<'e, 'a>(
    test: &'e Expression<'a>,
    update: Option<&Expression<'a>>,
    body: &Statement<'a>,
) -> Option<Test<'e, 'a>> {
    let (left, operator, bound) = match test {
        Expression::BinaryExpression(test) => (&test.left, test.operator.as_str(), Some(&test.right)),
        other => (other, ">", None),
    };
    let (counter, step, steps_first) = match (left, update) {
        (Expression::UpdateExpression(inside), None) => {
            step(left).map(|(name, step)| (name, step, Some(inside.prefix)))?
        }
        (_, Some(update)) => {
            step(update).filter(|step| name(left) == Some(step.0)).map(|(name, step)| (name, step, None))?
        }
        (_, None) => {
            let (name, step) =
                statements(body).iter().filter_map(statement_step).find(|step| name(left) == Some(step.0))?;
            (name, step, None)
        }
    };
    let leads_there = (operator.starts_with('<') && step > 0.0) || (operator.starts_with('>') && step < 0.0);
    (leads_there && matches!(operator, "<" | "<=" | ">" | ">=")).then_some(Test {
        counter,
        step,
        steps_first,
        operator,
        bound,
    })
}
