//! The sentences: for each step, for where the lanes part, and for whatever else a lane must say.

mod parting;
mod reference;
mod remarks;
mod step;

pub use parting::*;
pub use reference::Reference;
pub use remarks::*;
pub use step::step;

use crate::{Style, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: Text,
    /// Where the rule is written down.
    pub reference: Option<Reference>,
}

/// Any sentence of a message may open with "the browser".
fn capitalised(mut text: Text) -> Text {
    for (index, (_, run)) in text.0.iter_mut().enumerate().filter(|(_, (style, _))| *style == Style::Plain) {
        let starts: Vec<_> = run.match_indices(". ").map(|(at, _)| at + 2).chain((index == 0).then_some(0)).collect();
        for start in starts {
            if let Some(letter) = run.get_mut(start..=start) {
                letter.make_ascii_uppercase();
            }
        }
    }
    text
}
