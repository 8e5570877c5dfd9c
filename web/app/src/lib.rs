//! Tickline's screens, in Yew.
//!
//! It knows nothing of running JavaScript: the engine is in a worker. `parts` and `driver` also know nothing of
//! storage or of the page around them, so that the playground and the widget can share them.

mod driver;
mod engine;
mod frame;
mod glue;
mod parts;
mod playground;
mod publish;
mod view;
