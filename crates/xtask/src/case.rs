//! A snippet, and what real runtimes printed for it. tests/cases/README.md describes both files.

use crate::flags::Runtimes;
use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, collections::BTreeMap, fs, path::Path};
use tickline_trace::Runtime;

#[derive(Serialize)]
pub struct Snippet {
    pub source: String,
    pub module: bool,
}

impl Snippet {
    pub fn read(path: &Path) -> Result<Self> {
        let source = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { source, module: path.extension().is_some_and(|extension| extension == "mjs") })
    }

    /// The text of each `// NAME:` comment.
    pub fn directives<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let comments = self.source.lines().filter_map(|line| line.trim().strip_prefix("//"));
        comments.filter_map(move |comment| Some(comment.trim().strip_prefix(name)?.strip_prefix(':')?.trim()))
    }

    pub fn runtimes(&self) -> Result<Vec<Runtime>> {
        match self.directives("on").next() {
            Some(list) => Ok(list.parse::<Runtimes>().map_err(|error| anyhow!("in `// on:`, {error}"))?.0),
            None => Ok(Runtime::ALL.into()),
        }
    }

    /// A folder that holds only the snippet, and the snippet's name in it.
    pub fn in_empty_folder(&self) -> Result<(tempfile::TempDir, &'static str)> {
        let (folder, name) = (tempfile::tempdir()?, if self.module { "main.mjs" } else { "main.js" });
        fs::write(folder.path().join(name), &self.source)?;
        Ok((folder, name))
    }
}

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

    #[test]
    fn a_snippet_without_an_on_comment_is_for_every_runtime() {
        let runtimes = |source: &str| Snippet { source: source.into(), module: false }.runtimes().unwrap();
        assert_eq!(runtimes("// once: more\nf();"), Runtime::ALL);
        assert_eq!(runtimes("// A title.\r\n// on: node8 node26\r\n"), [Runtime::Node8, Runtime::Node26]);
    }
}
