//! `cargo xtask bench`: the tables of docs/performance.md.

mod cli;

use crate::{flags::Bench, process::Run, site, workspace::cargo};
use anyhow::{Result, ensure};
use std::{process::Command, str::FromStr, time::Duration};

/// With the build, which may be the first.
const PART_LIMIT: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug)]
pub struct Part {
    name: &'static str,
    title: &'static str,
    rows: fn() -> Result<Vec<String>>,
}

const PARTS: [Part; 4] = [
    Part { name: "sizes", title: "Downloads", rows: || rows_of(site::playwright("test")?.arg("weight.spec")) },
    Part { name: "cli", title: "The command line", rows: cli::rows },
    Part {
        name: "engine",
        title: "The engine",
        rows: || rows_of(cargo().args(["bench", "--package=tickline-engine", "--bench=tracing"])),
    },
    Part { name: "page", title: "The page and the widget", rows: || rows_of(&mut site::playwright("bench")?) },
];

impl FromStr for Part {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = PARTS.map(|part| part.name).join(", ");
        PARTS.into_iter().find(|part| part.name == name).ok_or_else(|| format!("`{name}` is none of {names}"))
    }
}

pub fn run(flags: &Bench) -> Result<()> {
    let mut tables = Vec::new();
    for Part { name, title, rows } in if flags.parts.is_empty() { &PARTS[..] } else { &flags.parts } {
        eprintln!("== {name} ==");
        let rows = rows()?.join("\n");
        tables.push(format!(
            "### {title}\n\n| What | Measured | Beside | Ratio | Target |\n|---|--:|---|--:|---|\n{rows}"
        ));
    }
    // Last, so that no build's messages come between them.
    println!("\n{}", tables.join("\n\n"));
    Ok(())
}

/// The table rows among all that `command` prints.
fn rows_of(command: &mut Command) -> Result<Vec<String>> {
    let done = command.capture(PART_LIMIT)?;
    ensure!(
        done.status.is_some_and(|status| status.success()),
        "the benchmark failed:\n{}{}",
        done.stdout,
        done.stderr
    );
    Ok(done.stdout.lines().filter(|line| line.starts_with("| ")).map(String::from).collect())
}
