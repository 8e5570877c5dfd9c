//! The engine behind the worker's messages.
//!
//! It knows nothing of the screen, and never waits: `web/glue/worker.ts` calls it for one slice at a time.

mod session;

use session::Session;
use std::cell::Cell;
use tickline_protocol::{Reply, Request, RunId, open, seal};
use tickline_trace::{Runtime, SourceKind};
use wasm_bindgen::prelude::*;

/// How long the search runs before a newer edit gets its turn.
const SLICE_MS: f64 = 12.0;
/// With few cores, a search that began at once would slow the page as it draws the usual orders.
const DRAWING_MS: u32 = 16;
const HEARTBEAT_MS: f64 = 500.0;
const WARM_UP: &str = "async function f() { await Promise.resolve(); console.log('a') }
    setTimeout(() => { f().then(function () { return new Promise(done => done(1)) }) }, 0);
    setImmediate(() => process.nextTick(console.log, 2))";

thread_local! {
    static LAST_SPOKE_MS: Cell<f64> = const { Cell::new(0.0) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(alive: bool);
}

/// The watchdog's clock. A run that reads it can still be stopped, so the page hears that it need not step in.
fn now_ms() -> f64 {
    let now = js_sys::Date::now();
    if now - LAST_SPOKE_MS.get() > HEARTBEAT_MS {
        LAST_SPOKE_MS.set(now);
        post_message(true);
    }
    now
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    run: RunId,
    session: Option<Session>,
    /// How long to wait before the next step.
    #[wasm_bindgen(readonly, js_name = restMs)]
    pub rest_ms: u32,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The browser compiles wasm as it is first called, which would make the next edit the slowest by far.
    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up(&mut self) {
        self.accept(request(WARM_UP.into()));
        while !self.step().is_undefined() {}
    }

    /// Drops the request in hand for this one.
    pub fn accept(&mut self, envelope: JsValue) {
        let request = open(envelope, |run| {
            self.run = run;
            true
        });
        self.session = request.map(|request| Session::new(request, now_ms));
    }

    /// Works for one slice and gives the reply to post, or `undefined` when there is nothing left to do.
    pub fn step(&mut self) -> JsValue {
        LAST_SPOKE_MS.set(js_sys::Date::now());
        let deadline = LAST_SPOKE_MS.get() + SLICE_MS;
        let reply = self.session.as_mut().and_then(|session| session.step(|| js_sys::Date::now() < deadline));
        let will_search = self.session.as_ref().is_some_and(Session::has_untried);
        self.rest_ms = if will_search && matches!(reply, Some(Reply::Ran(_))) { DRAWING_MS } else { 0 };
        reply.and_then(|reply| seal(self.run, &reply)).unwrap_or(JsValue::UNDEFINED)
    }
}

/// What a page with every lane would send for `source`. The build rehearses with it: see `crates/starter`.
#[wasm_bindgen]
pub fn request(source: String) -> JsValue {
    let lanes = Runtime::ALL.map(|runtime| (runtime, Vec::new())).into();
    seal(0, &Request::new(source, SourceKind::Detect, lanes)).unwrap_or(JsValue::UNDEFINED)
}
