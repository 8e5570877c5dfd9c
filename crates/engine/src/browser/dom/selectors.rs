//! The common CSS selectors: types, ids, classes, attributes, places among siblings and the four combinators.

use super::html::is_among;
use super::tree::{Id, Node, Tree};
use std::iter::successors;

const MOST_TESTS: usize = 64;
/// Matching backtracks. Past this many steps it gives up, and the host's bill for them ends the run.
const MOST_STEPS: u64 = 100_000_000;

/// Alternatives, each a row of tests that is read from the right.
pub struct Selector(pub Vec<Vec<Test>>);

pub enum Test {
    Tag(String),
    /// The operator is the character before `=`, `=` itself, or `?` where any value will do.
    Attribute {
        name: String,
        operator: char,
        value: String,
    },
    /// From 1.
    NthChild(usize),
    LastChild,
    Combinator(char),
}

impl Test {
    pub fn attribute(name: &str, operator: char, value: &str) -> Self {
        Self::Attribute { name: name.to_owned(), operator, value: value.to_owned() }
    }
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_".contains(c));
    Some(text.split_at(end.unwrap_or(text.len()))).filter(|(name, _)| !name.is_empty())
}

fn split_test(text: &str) -> Option<(Test, &str)> {
    let after = text.get(1..).unwrap_or_default();
    match text.chars().next()? {
        '#' => split_name(after).map(|(id, rest)| (Test::attribute("id", '=', id), rest)),
        '.' => split_name(after).map(|(class, rest)| (Test::attribute("class", '~', class), rest)),
        '*' => Some((Test::Tag("*".to_owned()), after)),
        '[' => {
            let (inside, rest) = after.split_once(']')?;
            let (name, comparison) = split_name(inside.trim_ascii())?;
            let operator = comparison.trim_ascii().chars().next().unwrap_or('?');
            let value =
                comparison.split_once('=').map_or("", |(_, value)| value.trim_ascii().trim_matches(['"', '\'']));
            "?=~^$*".contains(operator).then(|| (Test::attribute(&name.to_ascii_lowercase(), operator, value), rest))
        }
        ':' => match split_name(after)? {
            ("first-child", rest) => Some((Test::NthChild(1), rest)),
            ("last-child", rest) => Some((Test::LastChild, rest)),
            ("nth-child", rest) => {
                let (place, rest) = rest.strip_prefix('(')?.split_once(')')?;
                Some((Test::NthChild(place.parse().ok()?), rest))
            }
            _ => None,
        },
        ' ' | '>' | '+' | '~' | ',' => {
            let rest = text.trim_ascii_start();
            let sign = rest.chars().next().filter(|&sign| ">+~,".contains(sign));
            Some((Test::Combinator(sign.unwrap_or(' ')), rest[usize::from(sign.is_some())..].trim_ascii_start()))
        }
        _ => split_name(text).map(|(tag, rest)| (Test::Tag(tag.to_ascii_lowercase()), rest)),
    }
}

impl Selector {
    /// `None` for what is not modelled, or no selector at all.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut rows, mut row, mut rest) = (Vec::new(), Vec::new(), text.trim_ascii());
        for _ in 0..MOST_TESTS {
            let (test, after) = split_test(rest)?;
            let is_dangling = after.is_empty() || row.last().is_none_or(|last| matches!(last, Test::Combinator(_)));
            match test {
                Test::Combinator(_) if is_dangling => return None,
                Test::Combinator(',') => rows.push(std::mem::take(&mut row)),
                test => row.push(test),
            }
            rest = after;
            if rest.is_empty() {
                rows.push(row);
                return Some(Self(rows));
            }
        }
        None
    }

    pub fn matches(&self, tree: &Tree, id: Id) -> bool {
        self.0.iter().any(|row| passes(tree, id, row))
    }

    pub fn below<'a>(&'a self, tree: &'a Tree, root: Id) -> impl Iterator<Item = Id> {
        tree.descendants(root).skip(1).filter(move |&id| self.matches(tree, id))
    }
}

/// The element's place among its sibling elements, from 1.
pub fn place(tree: &Tree, id: Id) -> usize {
    successors(Some(id), |&id| tree.get(id).previous).filter(|&id| tree.get(id).is_element()).count()
}

fn passes(tree: &Tree, id: Id, row: &[Test]) -> bool {
    let node = tree.get(id);
    if !node.is_element() || tree.steps.get() > MOST_STEPS {
        return false;
    }
    let Some((test, before)) = row.split_last() else { return true };
    let holds = match test {
        Test::Tag(tag) => tag == "*" || tag == node.tag(),
        Test::Attribute { name, operator, value } => node.attribute(name).is_some_and(|actual| {
            tree.steps.set(tree.steps.get() + actual.len() as u64 / 16);
            match operator {
                '=' => actual == value,
                '~' => is_among(actual, value),
                '^' => actual.starts_with(value),
                '$' => actual.ends_with(value),
                _ => actual.contains(value),
            }
        }),
        Test::NthChild(wanted) => place(tree, id) == *wanted,
        Test::LastChild => tree.element_along(node.next, |node| node.next).is_none(),
        Test::Combinator(sign) => {
            let link: fn(&Node) -> Option<Id> =
                if " >".contains(*sign) { |node| node.parent } else { |node| node.previous };
            let others = successors(Some(id), |&from| tree.element_along(link(tree.get(from)), link)).skip(1);
            let reach = if ">+".contains(*sign) { 1 } else { usize::MAX };
            return others.take(reach).any(|other| passes(tree, other, before));
        }
    };
    holds && passes(tree, id, before)
}
