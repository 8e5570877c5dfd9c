//! Traces as pictures and words: one drawing for the page, the widget and the exports.
//!
//! It knows nothing of JavaScript execution, the DOM or the wall clock.
//!
//! - [`Words`] holds one language's messages, and [`explain`] finds the sentences.
//! - [`LaneView`] is the live part of a lane: phases, sentence and queues.
//! - [`Timeline`] is the whole run, as [`Shape`]s for an SVG element.
//! - `styles/palette.css` has the colours and `styles/drawing.css` the shapes' classes. Exports read the same files.

pub mod explain;
#[cfg(feature = "export")]
pub mod export;
mod lane;
pub mod names;
mod shape;
mod timeline;
pub mod typeset;
mod words;

pub use lane::*;
pub use shape::*;
pub use timeline::*;
pub use words::*;
