//! The engine's answer, through `tickline run --json`, and whether it is what a real runtime printed.

use crate::{case::Snippet, process::Run, workspace::build_cli};
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde::Deserialize;
use std::{
    fmt,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
    time::Duration,
};
use tickline_recordings::{Output, Record, list, recordable};
use tickline_trace::{Line, Runtime};

const ANSWER_LIMIT: Duration = Duration::from_secs(120);

pub struct Engine {
    cli: PathBuf,
}

impl Engine {
    /// The command at `cli`, or else a fresh debug build.
    pub fn new(cli: Option<&Path>) -> Result<Self> {
        if let Some(cli) = cli {
            return Ok(Self { cli: which::which(cli).with_context(|| format!("{} is no program", cli.display()))? });
        }
        Ok(Self { cli: build_cli(false)? })
    }

    pub fn ask(&self, snippet: &Snippet, runtime: Runtime) -> Result<Answer> {
        #[derive(Deserialize)]
        struct Reply {
            runtimes: [Answer; 1],
        }
        let (folder, name) = snippet.in_empty_folder()?;
        let mut cli = Command::new(&self.cli);
        let done =
            cli.current_dir(&folder).args(["run", name, "--json", "--runtime", runtime.id()]).capture(ANSWER_LIMIT)?;
        let status = done.status.context("tickline took too long")?;
        ensure!(status.success(), "tickline failed ({status}): {}", done.stderr.trim());
        let Reply { runtimes: [answer] } = serde_json::from_str(&done.stdout)?;
        ensure!(!answer.orders.is_empty(), "tickline listed no order");
        Ok(answer)
    }
}

#[derive(Deserialize)]
pub struct Answer {
    pub complete: bool,
    /// Never empty. The usual one first.
    pub orders: Vec<Order>,
}

#[derive(Deserialize)]
pub struct Order {
    console: Vec<Line>,
    end: String,
    uncaught: bool,
}

impl Answer {
    pub fn is_unsupported(&self) -> bool {
        self.orders[0].end == "unsupported"
    }

    /// Where `real` is in the list.
    pub fn position(&self, real: &Output) -> Option<usize> {
        self.orders.iter().position(|order| order.matches(real))
    }

    /// The real orders, each with its place in the list, and then the start of the list.
    pub fn beside(&self, record: &Record) -> String {
        const SHOWN: usize = 8;
        let real = record.orderings.iter().map(|real| {
            let place = self.position(&real.output).map_or("unlisted".into(), |index| format!("order {}", index + 1));
            format!("  real, {place}: {real}\n")
        });
        let listed = self.orders.iter().zip(1..=SHOWN).map(|(order, number)| format!("  order {number}: {order}\n"));
        let cut = if self.complete { "" } else { ", search cut short" };
        format!("{}  {} listed{cut}\n", real.chain(listed).collect::<String>(), self.orders.len())
    }
}

impl Order {
    fn lines(&self) -> Vec<String> {
        recordable(&self.console).map(String::from).collect()
    }

    fn matches(&self, real: &Output) -> bool {
        if real.unfinished {
            return self.end == "limit";
        }
        if !matches!(self.end.as_str(), "finished" | "crashed") || self.uncaught != real.uncaught {
            return false;
        }
        let (ours, real) = (without_stack_frames(&self.lines()), without_stack_frames(&real.lines));
        if !real.contains("<object>") {
            return ours == real;
        }
        // An object takes the rest of its line, and any indented or closing lines after it.
        let pattern = regex_lite::escape(&real).replace("<object>", r"[^\n]+(?:\n[ \]}][^\n]*)*");
        Regex::new(&format!("^{pattern}$")).is_ok_and(|pattern| pattern.is_match(&ours))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}{}", list(&self.lines()), self.end, if self.uncaught { ", uncaught" } else { "" })
    }
}

fn without_stack_frames(lines: &[String]) -> String {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\s+at \S").expect("valid"));
    let parts = lines.iter().flat_map(|line| line.split('\n'));
    parts.filter(|part| !FRAME.is_match(part)).map(str::trim_end).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickline_trace::Level;

    /// Each order is its lines, joined by `|`.
    fn answer(orders: &[&str]) -> Answer {
        let order = |lines: &&str| Order {
            console: lines.split('|').map(|text| Line { level: Level::Log, text: text.into() }).collect(),
            end: "finished".into(),
            uncaught: false,
        };
        Answer { complete: true, orders: orders.iter().map(order).collect() }
    }

    fn output(lines: &str) -> Output {
        Output { lines: lines.split('|').map(String::from).collect(), ..Output::default() }
    }

    fn fault(orders: &[&str], runs: &[&str]) -> Option<&'static str> {
        let mut record = Record { version: String::new(), orderings: Vec::new() };
        runs.iter().for_each(|lines| record.add(output(lines)));
        record.fault(|real| answer(orders).position(real)).and_then(|fault| fault.split(':').next())
    }

    #[test]
    fn faults_are_a_wrong_first_order_or_an_unlisted_one_seen_twice() {
        assert_eq!(fault(&["b|a", "a|b"], &["a|b", "a|b"]), Some("wrong"));
        assert_eq!(fault(&["a|b"], &["a|b", "b|a", "b|a"]), Some("missing"));
        assert_eq!(fault(&["a|b"], &["a|b", "a|b", "b|a"]), None);
        assert_eq!(fault(&["a|b", "b|a"], &["a|b", "b|a", "b|a"]), None);
    }

    #[test]
    fn an_uncaught_error_is_part_of_the_order() {
        assert_eq!(answer(&["a"]).position(&Output { uncaught: true, ..output("a") }), None);
    }

    #[test]
    fn an_object_stands_for_one_value_and_not_for_the_next_line() {
        let real = output("got <object>|end");
        assert_eq!(answer(&["got {\n  a: 1\n}|end"]).position(&real), Some(0));
        assert_eq!(answer(&["got {}|more|end"]).position(&real), None);
    }
}
