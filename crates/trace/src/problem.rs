//! Why a snippet was refused.

use crate::{Edit, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Option<Span>,
    /// Edits that repair it, in source order. Empty when there is no sure repair.
    pub fix: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ProblemKind {
    TooLarge,
    TooDeep,
    /// `message` is the parser's own, in English.
    Syntax {
        message: String,
    },
    CurlyQuote {
        found: char,
    },
    FullWidth {
        found: char,
    },
    TypeScript,
    Jsx,
    /// `...` stands for code that was left out.
    Elision,
    /// A page or Markdown text with no script in it.
    NoScript,
    /// Markdown with several code blocks: it is not clear which one to run.
    SeveralBlocks,
}
