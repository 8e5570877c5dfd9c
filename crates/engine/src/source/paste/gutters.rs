//! Line numbers that were copied along with the code.

use super::labels::is_label;
use super::{Cleaned, lines};
use std::ops::Range;

impl Cleaned {
    pub(super) fn blank_gutter(&mut self) {
        let beside = numbers_beside(&self.text).filter(|numbers| numbers.len() > 1);
        self.gutters = beside.unwrap_or_else(|| numbers_above(&self.text));
        for range in self.gutters.clone() {
            self.blank(range);
        }
    }
}

/// Each line that has anything on it begins with the next number. Empty lines may or may not use one up.
fn numbers_beside(text: &str) -> Option<Vec<Range<usize>>> {
    let (mut found, mut expected, mut is_spaced) = (Vec::new(), None::<Range<u32>>, None);
    for (start, line) in lines(text) {
        let numbered = line.trim_start();
        if numbered.is_empty() || is_label(numbered.trim_end()) {
            expected = expected.map(|numbers| numbers.start..numbers.end + 1);
            continue;
        }
        let digits = numbered.len() - numbered.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
        // The code may begin with a digit too.
        let (length, number) = (1..=digits.min(6)).rev().find_map(|length| {
            let number = numbered[..length].parse().ok()?;
            expected.as_ref().is_none_or(|numbers| numbers.contains(&number)).then_some((length, number))
        })?;
        let rest = &numbered[length..];
        let separator = [" |", " │", "|", "│", ".", ":", "、"].iter().find_map(|mark| {
            // In `2.then()`, the dot is the code's.
            rest.strip_prefix(mark)
                .filter(|code| *mark != "." || !code.starts_with(char::is_alphabetic) || dotted(text))
        });
        let code = separator.unwrap_or(rest);
        // The first line shows whether a space belongs to the gutter.
        let unspaced = code.strip_prefix([' ', '\t', '\u{a0}']);
        let code = unspaced.filter(|_| *is_spaced.get_or_insert(true)).unwrap_or(code);
        is_spaced.get_or_insert(false);
        found.push(start..start + line.len() - code.len());
        expected = Some(number + 1..number + 2);
    }
    Some(found)
}

/// Does a dot follow the first number?
fn dotted(text: &str) -> bool {
    text.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit()).starts_with('.')
}

/// Where the numbers are a table's first column, they all come before the code.
fn numbers_above(text: &str) -> Vec<Range<usize>> {
    let filled = lines(text).filter(|(_, line)| !line.trim().is_empty());
    let counting = filled.zip(1u32..).take_while(|((_, line), number)| line.trim().parse() == Ok(*number));
    counting.map(|((start, line), _)| start..start + line.len()).collect()
}
