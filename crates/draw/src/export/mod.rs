//! What leaves Tickline for a blog post: embed HTML, Markdown and pictures.
//!
//! - [`Site`] writes the link, the widget and the iframe, which need no run.
//! - [`Report`] holds the runs, and writes Markdown.
//! - [`Poster`] draws a report as SVG: still, animated, or as frames to rasterise for a PNG or `GifEncoder`.
//!
//! All of them need only the messages in `draw.ftl`; they bring their own few.

#[cfg(feature = "gif")]
mod gif;
mod markdown;
pub mod palette;
mod poster;
mod site;

#[cfg(feature = "gif")]
pub use gif::GifEncoder;
pub use poster::{Frame, Poster};
pub use site::Site;

use crate::explain::{self, Verdict};
use crate::{Text, Words, names};
use std::rc::Rc;
use tickline_trace::{Comparison, End, LaneOrders, Language, Playback, Trace};

#[derive(Clone, Debug)]
pub struct Lane<'a> {
    pub shown: Rc<Playback>,
    /// Every order found, the usual one first.
    pub all: Vec<&'a Trace>,
    /// The search for orders was not cut short.
    pub complete: bool,
}

/// A snippet with its runs, compared and explained.
pub struct Report<'a> {
    pub words: &'a Words,
    pub source: &'a str,
    pub lanes: Vec<Lane<'a>>,
    pub comparison: Comparison,
    pub verdicts: Vec<Verdict>,
    own_words: Words,
}

impl<'a> Report<'a> {
    /// There must be at least one lane.
    pub fn new(words: &'a Words, source: &'a str, lanes: Vec<Lane<'a>>) -> Self {
        let orders: Vec<_> =
            lanes.iter().map(|lane| LaneOrders { shown: &lane.shown, all: lane.all.clone() }).collect();
        let comparison = Comparison::new(&orders);
        let verdicts = explain::comparison(words, &orders, &comparison);
        Self { words, source, lanes, comparison, verdicts, own_words: own_words(words.language()) }
    }

    /// The run that the ≠ marks refer to.
    pub fn reference(&self) -> &Trace {
        self.lanes[self.comparison.reference].shown.trace()
    }

    /// What a reader must know of a lane besides its order: its notes, an unusual end, a search that was cut.
    pub fn remarks(&self, lane: &Lane) -> Vec<Text> {
        let trace = lane.shown.trace();
        let mut remarks: Vec<_> =
            trace.notes.iter().map(|note| explain::note(self.words, trace.runtime, note)).collect();
        if trace.end != End::Finished || trace.uncaught {
            remarks.push(explain::end(self.words, trace));
        }
        if !lane.complete && matches!(trace.end, End::Finished | End::Crashed) {
            remarks.push(self.own_words.text("export-incomplete", &[]));
        }
        remarks
    }

    /// "Node 10", or "Node 10 (race 2)" for one of several orders.
    pub fn order_title(&self, lane: &Lane, order: usize) -> String {
        let runtime = names::lane(self.words, lane.shown.trace().runtime);
        if lane.all.len() <= 1 {
            return runtime;
        }
        let order = names::order(self.words, order, lane.all.len());
        self.own_words.format("export-order", &[("runtime", &runtime), ("order", &order)])
    }
}

fn own_words(language: Language) -> Words {
    let ftl = match language {
        Language::English => include_str!("../../messages/en/export.ftl"),
        Language::Chinese => include_str!("../../messages/zh/export.ftl"),
    };
    Words::new(language, ftl)
}

/// Text for an XML or HTML element or quoted attribute. It must already be free of control characters.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The lines of a snippet, without the blank ones at its end.
fn source_lines(source: &str) -> Vec<String> {
    let unified = source.trim_start_matches('\u{feff}').trim_end().replace("\r\n", "\n");
    unified.split(['\n', '\r']).map(str::to_owned).collect()
}
