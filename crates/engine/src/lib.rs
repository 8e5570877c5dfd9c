//! Snippet + runtime + choices -> trace, and the search for every order.
//!
//! It knows nothing of the real DOM, files, the network, the wall clock or translated text.

mod browser;
mod console;
mod host;
mod language;
mod node;
mod program;
mod promises;
mod quickjs;
mod search;
mod source;
mod watchdog;
mod web;

pub use program::{Program, prepare};
pub use search::{Orders, Progress, Search};
pub use watchdog::Watchdog;
