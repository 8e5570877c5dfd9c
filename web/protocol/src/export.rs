//! What the page hands to the exporters, which are a download of their own.

use serde::{Deserialize, Serialize};

/// `T` is a trace: borrowed on the way out, and owned on the way in.
#[derive(Serialize, Deserialize)]
pub struct Exhibit<T> {
    /// The address of the page.
    pub site: String,
    /// The snippet and the widget's options, as a link's fragment. A still picture shows its cursor, if it has one.
    pub link: String,
    /// The tag of the language for pictures and Markdown.
    pub language: String,
    pub dark: bool,
    pub lanes: Vec<ExhibitLane<T>>,
}

#[derive(Serialize, Deserialize)]
pub struct ExhibitLane<T> {
    pub orders: Vec<T>,
    pub chosen: usize,
    pub complete: bool,
}
