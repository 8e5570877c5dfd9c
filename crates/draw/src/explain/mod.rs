//! The sentences: for each step, for where the lanes part, and for whatever else a lane must say.

mod parting;
mod reference;
mod remarks;
mod step;

pub use parting::*;
pub use reference::Reference;
pub use remarks::*;
pub use step::step;

use crate::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: Text,
    /// Where the rule is written down.
    pub reference: Option<Reference>,
}
