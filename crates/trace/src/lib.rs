//! The vocabulary that the engine writes and the pictures read.
//!
//! It knows nothing of JavaScript execution, the DOM, files, the wall clock or translated text.

mod compare;
mod job;
pub mod limits;
mod link;
mod note;
mod playback;
mod preferences;
mod problem;
mod race;
mod runtime;
mod source;
mod trace;
mod transport;

pub use compare::*;
pub use job::*;
pub use link::*;
pub use note::*;
pub use playback::*;
pub use preferences::*;
pub use problem::*;
pub use race::*;
pub use runtime::*;
pub use source::*;
pub use trace::*;
pub use transport::*;
