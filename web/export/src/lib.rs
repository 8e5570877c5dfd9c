//! The exporters of `tickline_draw`, as a wasm module that loads only when something is embedded or exported.
//!
//! It knows nothing of the DOM: `export.ts` rasterises its pictures and saves its files.

use std::rc::Rc;
use tickline_draw::Words;
use tickline_draw::export::{Frame, GifEncoder, Lane, Poster, Report, Site};
use tickline_protocol::export::{Exhibit, ExhibitLane};
use tickline_trace::{Language, Link, LinkError, Playback, Theme, Trace, Transport};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Exporter {
    exhibit: Exhibit<Trace>,
    site: Site,
    link: Link,
    words: Words,
}

fn link_error(error: LinkError) -> JsError {
    JsError::new(&format!("no link: {error:?}"))
}

#[wasm_bindgen]
impl Exporter {
    #[wasm_bindgen(constructor)]
    pub fn new(envelope: JsValue) -> Result<Self, JsError> {
        let exhibit: Exhibit<Trace> =
            tickline_protocol::open(envelope, |_| true).ok_or_else(|| JsError::new("not an exhibit"))?;
        Ok(Self {
            site: Site::new(&exhibit.site).ok_or_else(|| JsError::new("not served over HTTP"))?,
            link: Link::decode(&exhibit.link).map_err(link_error)?,
            words: Words::built_in(Language::from_tag(&exhibit.language).unwrap_or_default()),
            exhibit,
        })
    }

    pub fn widget(&self) -> String {
        self.site.widget(&self.link)
    }

    pub fn iframe(&self) -> Result<String, JsError> {
        self.site.iframe(&self.link).map_err(link_error)
    }

    pub fn markdown(&self) -> Result<String, JsError> {
        Ok(self.report().markdown(&self.site.link(&self.link).map_err(link_error)?))
    }

    pub fn still(&self) -> Picture {
        let report = self.report();
        let lanes: Vec<_> = report.lanes.iter().map(|lane| &*lane.shown).collect();
        let moment = self.link.cursor.map(|cursor| Transport::new(&lanes).moment(cursor));
        Poster::new(&report, self.theme()).still(moment).into()
    }

    pub fn animated(&self) -> String {
        Poster::new(&self.report(), self.theme()).animated()
    }

    pub fn frames(&self) -> Vec<Picture> {
        Poster::new(&self.report(), self.theme()).frames().into_iter().map(Picture::from).collect()
    }

    pub fn gif(&self, width: u16, height: u16) -> Result<Gif, JsError> {
        Ok(Gif(GifEncoder::new(width, height, self.theme())?))
    }

    fn theme(&self) -> Theme {
        if self.exhibit.dark { Theme::Dark } else { Theme::Light }
    }

    fn report(&self) -> Report<'_> {
        let lanes = self.exhibit.lanes.iter().map(|ExhibitLane { orders, chosen, complete }| Lane {
            shown: Rc::new(Playback::new(orders[*chosen].clone())),
            all: orders.iter().collect(),
            complete: *complete,
        });
        Report::new(&self.words, &self.link.source, lanes.collect())
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Picture {
    pub svg: String,
    pub width: u32,
    pub height: u32,
    pub delay: u32,
}

impl From<Frame> for Picture {
    fn from(Frame { svg, width, height, delay_ms }: Frame) -> Self {
        Self { svg, width, height, delay: delay_ms }
    }
}

#[wasm_bindgen]
pub struct Gif(GifEncoder);

#[wasm_bindgen]
impl Gif {
    pub fn push(&mut self, rgba: &[u8], delay_ms: u32) -> Result<(), JsError> {
        Ok(self.0.push(rgba, delay_ms)?)
    }

    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.finish()?)
    }
}
