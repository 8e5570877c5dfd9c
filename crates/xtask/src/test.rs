//! `cargo xtask test`: every check that a change must pass.

use crate::{
    flags::Test,
    fuzz,
    process::Run,
    site,
    tools::{self, Tools},
    workspace::{Metadata, WASM, cargo},
};
use anyhow::{Context, Result};
use std::{str::FromStr, time::Instant};

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    name: &'static str,
    run: fn() -> Result<()>,
}

/// The quickest to fail come first.
const STAGES: [Stage; 4] = [
    Stage { name: "lint", run: lint },
    Stage { name: "rust", run: rust },
    Stage { name: "real", run: fuzz::quick_round },
    Stage { name: "browser", run: browser },
];

impl FromStr for Stage {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = STAGES.into_iter().find(|stage| stage.name == name);
        known.ok_or_else(|| format!("`{name}` is none of {}", STAGES.map(|stage| stage.name).join(", ")))
    }
}

pub fn run(flags: &Test) -> Result<()> {
    for Stage { name, run } in if flags.stages.is_empty() { &STAGES[..] } else { &flags.stages } {
        eprintln!("\n== {name} ==");
        let began = Instant::now();
        run().with_context(|| format!("`cargo xtask test {name}` failed"))?;
        eprintln!("== {name} passed in {} s ==", began.elapsed().as_secs());
    }
    Ok(())
}

fn lint() -> Result<()> {
    const DENY: [&str; 4] = ["--all-targets", "--locked", "--", "--deny=warnings"];
    let members = Metadata::members()?;
    tools::rust_linters()?;
    cargo().args(["fmt", "--all", "--check"]).run()?;

    let node = Tools::default().with_npm_packages()?;
    for script in ["lint", "typecheck"] {
        node.command("npm")?.args(["run", script]).run()?;
    }

    cargo().args(["clippy", "--workspace"]).args(members.web_crates("--exclude")).args(DENY).run()?;
    // Clippy also lints the crates of ours that these depend on.
    let mut wasm = Tools::default().with_clang()?.with_wasm_target()?.command("cargo")?;
    wasm.args(["clippy", "--target", WASM]).args(members.web_crates("--package")).args(DENY).run()
}

fn rust() -> Result<()> {
    tools::chinese_fonts()?;
    cargo().args(["test", "--workspace", "--locked", "--no-fail-fast"]).run()
}

fn browser() -> Result<()> {
    site::playwright("test")?.run()
}
