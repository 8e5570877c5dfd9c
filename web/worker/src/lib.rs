//! The engine behind the worker's messages.
//!
//! It knows nothing of the screen, and never waits: `web/glue/worker.ts` calls it for one slice at a time.

mod session;

use session::Session;
use tickline_protocol::{RunId, open, seal};
use wasm_bindgen::prelude::*;

/// How long the search runs before a newer edit gets its turn.
const SLICE_MS: f64 = 12.0;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    run: RunId,
    session: Option<Session>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops the request in hand for this one.
    pub fn accept(&mut self, envelope: JsValue) {
        let request = open(envelope, |run| {
            self.run = run;
            true
        });
        self.session = request.map(Session::new);
    }

    /// Works for one slice and gives the reply to post, or `undefined` when there is nothing left to do.
    pub fn step(&mut self) -> JsValue {
        let deadline = js_sys::Date::now() + SLICE_MS;
        let reply = self.session.as_mut().and_then(|session| session.step(|| js_sys::Date::now() < deadline));
        reply.and_then(|reply| seal(self.run, &reply)).unwrap_or(JsValue::UNDEFINED)
    }
}
