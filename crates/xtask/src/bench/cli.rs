//! The `tickline` command, from start to exit, beside one run of the same file by real Node.

use crate::{case::Snippet, record, tools, workspace::build_cli};
use anyhow::Result;
use std::{process::Command, time::Instant};
use tickline_trace::Runtime;

const ROUNDS: usize = 3;
const BASE: &str = "--base=https://example.org/";
const COMMANDS: [(&str, &[&str]); 8] = [
    ("`run`", &["run"]),
    ("`link`", &["link", BASE]),
    ("`embed`", &["embed", BASE]),
    ("`embed` as Markdown", &["embed", BASE, "--format=markdown"]),
    ("`render` to SVG", &["render", "-o", "out.svg"]),
    ("`render` to animated SVG", &["render", "-o", "out.svg", "--animate"]),
    ("`render` to PNG", &["render", "-o", "out.png"]),
    ("`render` to GIF", &["render", "-o", "out.gif"]),
];

pub fn rows() -> Result<Vec<String>> {
    let cli = build_cli(true)?;
    let node = tools::runtime(Runtime::Node26)?;
    let time_node = |snippet: &Snippet| quickest(Command::new(&node), snippet);
    let time_cli = |snippet: &Snippet, arguments: &[&str]| {
        let mut command = Command::new(&cli);
        command.args(arguments);
        quickest(command, snippet)
    };

    let mut cases = Vec::new();
    for path in record::snippets(&[])? {
        let snippet = Snippet::read(&path)?;
        if snippet.runtimes()?.contains(&Runtime::Node26) {
            cases.push((time_cli(&snippet, &["run"])?, time_node(&snippet)?));
        }
    }
    cases.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    let ranks = [("median", 50, "0.2×"), ("90th percentile", 90, ""), ("worst", 100, "")];
    let mut rows = Vec::from(ranks.map(|(rank, percent, target)| {
        let (ours, nodes) = cases[(cases.len() - 1) * percent / 100];
        row(&format!("`run`, three runtimes, all orders: {rank} of {} cases", cases.len()), ours, nodes, target)
    }));

    for (size, rounds) in [("8 lines", 2), ("2,000 lines", 500)] {
        let snippet = Snippet { source: (0..rounds).map(round).collect(), module: false };
        let nodes = time_node(&snippet)?;
        for (name, arguments) in COMMANDS {
            rows.push(row(&format!("{name}, {size}"), time_cli(&snippet, arguments)?, nodes, ""));
        }
    }
    Ok(rows)
}

/// Four lines, and two callbacks.
fn round(number: usize) -> String {
    format!(
        "setTimeout(() => {{\n  console.log('timer {number}')\n  \
         Promise.resolve({number}).then(value => console.log('promise', value))\n}})\n"
    )
}

fn row(what: &str, ours: f64, nodes: f64, target: &str) -> String {
    format!("| {what} | {ours:.1} ms | {nodes:.1} ms for Node 26 | {:.2}× | {target} |", ours / nodes)
}

/// The best time in milliseconds.
fn quickest(mut command: Command, snippet: &Snippet) -> Result<f64> {
    let (folder, name) = snippet.in_empty_folder()?;
    command.current_dir(&folder).arg(name);
    let mut best = f64::MAX;
    for _ in 0..ROUNDS {
        let began = Instant::now();
        let output = command.output()?;
        best = best.min(began.elapsed().as_secs_f64() * 1000.0);
        // Some cases crash Node on purpose, with code 1. A refusal would be quick and mean nothing.
        anyhow::ensure!(output.status.code() != Some(2), "refused: {}", String::from_utf8_lossy(&output.stderr));
    }
    Ok(best)
}
