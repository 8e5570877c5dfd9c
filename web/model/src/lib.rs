//! The state behind the playground and the widget, and every change to it.
//!
//! It knows nothing of the DOM, the engine, clocks or translated text, so all of it is tested natively.

mod action;
pub mod drafts;
mod lane;
mod player;
pub mod quiz;
pub mod text;
pub mod widget;

pub use action::*;
pub use lane::*;
pub use player::*;
