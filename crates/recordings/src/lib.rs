//! What real runtimes printed for a snippet, and whether a list of orders agrees. tests/cases/README.md has the format.
//!
//! It knows nothing of how a snippet runs, in the engine or for real.

use serde::Deserialize;
use std::{cmp::Reverse, collections::BTreeMap};
use tickline_trace::{Level, Line, Runtime};

/// What one real run printed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Output {
    pub lines: Vec<String>,
    pub uncaught: bool,
    /// It was stopped for running too long.
    #[serde(default)]
    pub unfinished: bool,
}

#[derive(Debug, Deserialize)]
pub struct Ordering {
    pub seen: usize,
    #[serde(flatten)]
    pub output: Output,
}

/// Many runs on one runtime.
#[derive(Debug, Deserialize)]
pub struct Record {
    pub version: String,
    /// The most frequent first.
    pub orderings: Vec<Ordering>,
}

impl Record {
    pub fn add(&mut self, output: Output) {
        match self.orderings.iter_mut().find(|ordering| ordering.output == output) {
            Some(ordering) => ordering.seen += 1,
            None => self.orderings.push(Ordering { seen: 1, output }),
        }
        self.orderings.sort_by_key(|ordering| Reverse(ordering.seen));
    }

    pub fn runs(&self) -> usize {
        self.orderings.iter().map(|ordering| ordering.seen).sum()
    }

    /// What is wrong with a list of orders, given each real output's `position` in it. An order seen only once is put
    /// down to a stall of the machine.
    pub fn fault(&self, position: impl Fn(&Output) -> Option<usize>) -> Option<&'static str> {
        let placed = || self.orderings.iter().map(|real| (real.seen, position(&real.output)));
        let as_first: usize = placed().filter(|(_, place)| *place == Some(0)).map(|(seen, _)| seen).sum();
        if 10 * as_first < self.runs() {
            Some("wrong: under a tenth of the real runs printed the first order")
        } else if placed().any(|(seen, place)| seen > 1 && place.is_none()) {
            Some("missing: an order seen twice or more is not listed")
        } else {
            None
        }
    }
}

pub type Recording = BTreeMap<Runtime, Record>;

/// JSON with one ordering to a line, so that orders can be compared by eye and in a diff.
pub fn layout(recording: &Recording) -> String {
    let records = recording.iter().map(|(runtime, Record { version, orderings })| {
        let rows: Vec<_> = orderings.iter().map(|ordering| format!("    {ordering}")).collect();
        let (id, version, rows) = (runtime.id(), quote(version), rows.join(",\n"));
        format!("  \"{id}\": {{ \"version\": {version}, \"orderings\": [\n{rows}\n  ] }}")
    });
    format!("{{\n{}\n}}\n", records.collect::<Vec<_>>().join(",\n"))
}

impl std::fmt::Display for Ordering {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { seen, output: Output { lines, uncaught, unfinished } } = self;
        let unfinished = if *unfinished { r#", "unfinished": true"# } else { "" };
        write!(f, r#"{{"seen": {seen}, "lines": {}, "uncaught": {uncaught}{unfinished}}}"#, list(lines))
    }
}

pub fn list(lines: &[String]) -> String {
    format!("[{}]", lines.iter().map(|line| quote(line)).collect::<Vec<_>>().join(", "))
}

fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The lines that a recording would hold: no warnings and no errors.
pub fn recordable(console: &[Line]) -> impl Iterator<Item = &str> {
    console.iter().filter(|line| !matches!(line.level, Level::Warn | Level::Error)).map(|line| line.text.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_is_written_as_the_cases_are() {
        let text = include_str!("../../../tests/cases/await/nested-async-calls.json");
        assert_eq!(layout(&serde_json::from_str(text).unwrap()), text);
    }

    #[test]
    fn the_most_frequent_order_comes_first() {
        let mut record = Record { version: "1".into(), orderings: Vec::new() };
        for line in ["rare", "usual", "usual"] {
            record.add(Output { lines: vec![line.into()], ..Output::default() });
        }
        let rows: Vec<_> = record.orderings.iter().map(|row| (row.seen, row.output.lines[0].as_str())).collect();
        assert_eq!(rows, [(2, "usual"), (1, "rare")]);
    }
}
