//! The lessons, as the page fetches and searches them.
//!
//! It knows nothing of the engine or the DOM. The page links only this file: a `post_build` hook in Trunk.toml
//! runs `cargo run -p tickline-lessons`, which writes a JSON list of [`Group`]s to each language's [`address`].

#[cfg(not(target_arch = "wasm32"))]
pub mod syllabus;

use serde::{Deserialize, Serialize};
use tickline_trace::{Language, Runtime};

/// The snippet that a first visit opens: the Node 11 change.
pub const DEFAULT_SNIPPET: &str = include_str!("../snippets/timers-and-promises.js");

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub title: String,
    pub lessons: Vec<Lesson>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    /// The same in every language.
    pub id: String,
    pub title: String,
    /// Two or three sentences, with code between backticks.
    pub text: String,
    /// An ES module among these has module syntax, so all load as `SourceKind::Detect`.
    pub source: String,
    pub lanes: Vec<Runtime>,
}

/// Where the groups for a language are, from the site's root.
pub fn address(language: Language) -> String {
    format!("lessons/{}.json", language.id())
}

/// The groups, cut down to the lessons that have every word of `query` in their group's title, own words or code.
pub fn search(groups: &[Group], query: &str) -> Vec<Group> {
    let query = query.to_ascii_lowercase();
    let narrow = |group: &Group| {
        let matches = |lesson: &&Lesson| {
            let text = format!("{} {} {} {}", group.title, lesson.title, lesson.text, lesson.source);
            let text = text.to_ascii_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        Group { title: group.title.clone(), lessons: group.lessons.iter().filter(matches).cloned().collect() }
    };
    groups.iter().map(narrow).filter(|group| !group.lessons.is_empty()).collect()
}
