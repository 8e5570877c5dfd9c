//! Reads `lessons.toml`, the snippets and the message files from this crate's folder.

use crate::{Group, Lesson};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::{collections::BTreeMap, fs, path::Path};
use tickline_draw::{Style, Words};
use tickline_trace::{Language, Phase, Runtime};

#[derive(Debug, Deserialize)]
pub struct Syllabus {
    #[serde(rename = "lesson")]
    pub entries: Vec<Entry>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// The name of its file in `snippets/`.
    pub file: String,
    pub group: String,
    pub lanes: Vec<Runtime>,
    pub claims: Vec<Claim>,
}

/// What real runtimes do with a lesson's snippet. `lessons.toml` explains the fields.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Claim {
    pub on: Vec<Runtime>,
    pub prints: Vec<String>,
    #[serde(default)]
    pub or: Vec<Vec<String>>,
    #[serde(default)]
    pub toss_up: bool,
    #[serde(default)]
    pub phases: BTreeMap<String, Phase>,
    #[serde(default)]
    pub ends: Ending,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    #[default]
    Cleanly,
    Uncaught,
    Never,
}

impl Syllabus {
    pub fn load() -> Result<Self> {
        toml::from_str(&read("lessons.toml")?).context("lessons.toml")
    }

    /// Fails if `language` lacks a message.
    pub fn groups(&self, language: Language) -> Result<Vec<Group>> {
        let words = Words::new(language, &read(&format!("messages/{}.ftl", language.id()))?);
        let lesson = |entry: &Entry| {
            Ok(Lesson {
                id: entry.id().to_owned(),
                title: message(&words, entry.id())?,
                text: message(&words, &format!("{}-text", entry.id()))?,
                source: entry.source()?,
                lanes: entry.lanes.clone(),
            })
        };
        let group = |entries: &[Entry]| {
            Ok(Group {
                title: message(&words, &format!("group-{}", entries[0].group))?,
                lessons: entries.iter().map(lesson).collect::<Result<_>>()?,
            })
        };
        let groups = self.entries.chunk_by(|a, b| a.group == b.group).map(group);
        groups.collect::<Result<_>>().with_context(|| format!("the lessons in {language:?}"))
    }
}

impl Entry {
    pub fn id(&self) -> &str {
        self.file.split_once('.').map_or(&self.file, |(stem, _)| stem)
    }

    pub fn source(&self) -> Result<String> {
        read(&format!("snippets/{}", self.file))
    }
}

/// With its code between backticks.
fn message(words: &Words, id: &str) -> Result<String> {
    let runs = words.text(id, &[]).0.into_iter();
    let text: String = runs.map(|(style, run)| if style == Style::Code { format!("`{run}`") } else { run }).collect();
    ensure!(text != id, "{id} is missing");
    Ok(text)
}

fn read(file: &str) -> Result<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}
