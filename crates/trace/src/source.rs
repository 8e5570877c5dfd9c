//! Places in a snippet, and how the snippet is loaded.

use serde::{Deserialize, Serialize};

/// UTF-8 byte offsets into the source as it was pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// The line to name, from 1. In a chain of calls it is the line of the last method's name.
    pub line: u32,
}

/// Replaces `span` with `text`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// How the user wants the snippet loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SourceKind {
    /// A classic script or CommonJS, unless the source has module syntax.
    #[default]
    Detect,
    Module,
}

/// How a runtime did load it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loaded {
    Script,
    CommonJs,
    Module,
}
