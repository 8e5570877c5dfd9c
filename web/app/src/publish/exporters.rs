//! The page's end of `web/export`.

use crate::glue;
use js_sys::Promise;
use tickline_model::{Player, Search};
use tickline_protocol::export::{Exhibit, ExhibitLane};
use tickline_trace::{Language, Link, Theme};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "tickline:glue")]
extern "C" {
    /// Gives [`Exporters`].
    #[wasm_bindgen(js_name = loadExporters)]
    pub fn load() -> Promise;

    pub type Exporters;
    /// The widget's HTML, the iframe's, and Markdown.
    #[wasm_bindgen(method, catch)]
    pub fn texts(this: &Exporters, exhibit: &JsValue) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(method)]
    pub fn save(this: &Exporters, exhibit: &JsValue, file: &str) -> Promise;
}

/// `link` has the widget's options. Where it leaves language or theme open, the page's own are used.
pub fn exhibit(player: &Player, link: &Link, page_language: Language) -> Option<JsValue> {
    let lanes = player.lanes.iter().map(|lane| ExhibitLane {
        orders: lane.orders.iter().map(|order| order.trace()).collect(),
        chosen: lane.chosen,
        complete: lane.search == Search::Complete,
    });
    let exhibit = Exhibit {
        site: glue::window().location().href().ok()?,
        link: link.encode().ok()?,
        language: link.language.unwrap_or(page_language).id().into(),
        dark: link.theme.map_or_else(glue::is_dark, |theme| theme == Theme::Dark),
        lanes: lanes.collect(),
    };
    tickline_protocol::seal(player.run, &exhibit)
}
