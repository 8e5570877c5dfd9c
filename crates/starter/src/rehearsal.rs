//! Runs the common snippets on a form of the engine.

use anyhow::{Result, ensure};
use serde::Deserialize;
use std::process::{Command, Stdio};
use std::{fs, path::Path};

/// What these use is in the starter.
const FOLDERS: [&str; 2] = ["crates/starter/rehearsal", "crates/lessons/snippets"];
const BETWEEN_SNIPPETS: &str = "// ----\n";

#[derive(Deserialize)]
pub struct Rehearsal {
    /// For each snippet, a hash of all that the engine said.
    pub replies: Vec<String>,
    /// The bytes at the bottom of the memory that any snippet set.
    pub marks: Vec<usize>,
}

pub fn snippets() -> Result<Vec<String>> {
    let mut snippets = Vec::new();
    for folder in FOLDERS {
        for file in fs::read_dir(folder)? {
            snippets.extend(fs::read_to_string(file?.path())?.split(BETWEEN_SNIPPETS).flat_map(as_pasted));
        }
    }
    Ok(snippets)
}

/// The parser takes other paths for other quotes, for indents and comments, and near the end of the text.
fn as_pasted(snippet: &str) -> [String; 3] {
    let indented: String = snippet.lines().map(|line| format!("     {line}\r\n")).collect();
    let answer = "\n\n// 输出：\n// \"a\" => 1\n/* 结果 */ // end\n";
    [snippet.trim_end().into(), format!("{}   ", indented.replace('\'', "\"")), format!("{snippet}{answer}")]
}

/// Reads back the first `marks` bytes of the memory.
pub fn run(bindings: &Path, module: &Path, snippets: &[String], marks: usize) -> Result<Rehearsal> {
    let mut node = Command::new("node");
    node.arg("crates/starter/rehearse.mjs").args([bindings, module]).arg(marks.to_string());
    let mut child = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    if let Some(input) = child.stdin.take() {
        serde_json::to_writer(input, snippets)?;
    }
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "the rehearsal failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}
