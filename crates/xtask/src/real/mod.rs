//! Running a snippet on a real runtime.

mod browser;

use crate::{case::Snippet, process::Run, tools};
use anyhow::{Context, Result};
use browser::Browser;
use std::{path::PathBuf, process::Command, time::Duration};
use tickline_recordings::{Output, Record};
use tickline_trace::Runtime;

/// A run that takes longer is recorded as unfinished.
const RUN_LIMIT: Duration = Duration::from_secs(20);
/// What is kept of an unfinished run, whose output may be endless.
const UNFINISHED_LINES: usize = 100;

pub struct Real {
    pub runtime: Runtime,
    program: PathBuf,
    version: String,
    /// How long a page with no timer or frame pending must stay silent to count as finished.
    quiet: Duration,
    /// Started on first use, and kept for the next snippet.
    browser: Option<Browser>,
}

impl Real {
    pub fn find(runtime: Runtime, quiet: Duration) -> Result<Self> {
        let program = tools::runtime(runtime)?;
        let banner = Command::new(&program).arg("--version").read()?;
        let is_part = |c: char| c.is_ascii_digit() || (c == '.' && runtime.is_node());
        let version = banner.split(|c| !is_part(c)).find(|part| !part.is_empty());
        let version = version.with_context(|| format!("{} gave no version", program.display()))?.into();
        Ok(Self { runtime, program, version, quiet, browser: None })
    }

    pub fn empty_record(&self) -> Record {
        Record { version: self.version.clone(), orderings: Vec::new() }
    }

    pub fn record(&mut self, snippet: &Snippet, runs: usize) -> Result<Record> {
        let mut record = self.empty_record();
        for _ in 0..runs {
            let output = self.run(snippet)?;
            let endless = output.unfinished;
            record.add(output);
            if endless {
                break;
            }
        }
        Ok(record)
    }

    pub fn run(&mut self, snippet: &Snippet) -> Result<Output> {
        let mut output = if self.runtime.is_node() { self.run_node(snippet)? } else { self.run_page(snippet)? };
        if output.unfinished {
            output.lines.truncate(UNFINISHED_LINES);
        }
        Ok(output)
    }

    fn run_node(&self, snippet: &Snippet) -> Result<Output> {
        let (folder, name) = snippet.in_empty_folder()?;
        let mut node = Command::new(&self.program);
        // These would change what is loaded first, and how values are printed.
        node.env_remove("NODE_OPTIONS").env_remove("FORCE_COLOR");
        let done = node.arg(name).current_dir(&folder).capture(RUN_LIMIT)?;
        Ok(Output {
            lines: done.stdout.lines().map(String::from).collect(),
            uncaught: done.status.is_some_and(|status| !status.success()),
            unfinished: done.status.is_none(),
        })
    }

    fn run_page(&mut self, snippet: &Snippet) -> Result<Output> {
        let mut browser = match self.browser.take() {
            Some(browser) => browser,
            None => Browser::start(self.runtime, &self.program)?,
        };
        // A page that never answers is stuck in the snippet, so that browser is not kept.
        let Some(output) = browser.run(snippet, self.quiet)? else {
            return Ok(Output { unfinished: true, ..Output::default() });
        };
        self.browser = Some(browser);
        Ok(output)
    }
}
