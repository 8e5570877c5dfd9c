//! The pieces of a screen. Each is drawn from a [`View`](crate::view::View) and speaks only in actions.

pub mod cards;
pub mod dialog;
pub mod editor;
pub mod lane;
pub mod lanes;
pub mod outputs;
pub mod quiz;
pub mod timelines;
pub mod transport;
