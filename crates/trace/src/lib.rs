//! The vocabulary that the engine writes and the pictures read.
//!
//! It knows nothing of JavaScript execution, the DOM, files, the wall clock or translated text.

mod job;
pub mod limits;
mod note;
mod problem;
mod race;
mod runtime;
mod source;
mod trace;

pub use job::*;
pub use note::*;
pub use problem::*;
pub use race::*;
pub use runtime::*;
pub use source::*;
pub use trace::*;
