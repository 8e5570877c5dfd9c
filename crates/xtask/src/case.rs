//! A case's snippet. tests/cases/README.md describes its comments.

use crate::flags::Runtimes;
use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use std::{fs, path::Path};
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snippet_without_an_on_comment_is_for_every_runtime() {
        let runtimes = |source: &str| Snippet { source: source.into(), module: false }.runtimes().unwrap();
        assert_eq!(runtimes("// once: more\nf();"), Runtime::ALL);
        assert_eq!(runtimes("// A title.\r\n// on: node8 node26\r\n"), [Runtime::Node8, Runtime::Node26]);
    }
}
