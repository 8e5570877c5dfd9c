//! The browser glue in `web/glue`, which the bundler links in.

use gloo_events::EventListener;
use js_sys::{Function, Promise};
use std::rc::Rc;
use tickline_draw::Words;
use tickline_trace::Language;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event, Window, Worker};

#[wasm_bindgen(raw_module = "tickline:glue")]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    pub fn start_worker() -> Worker;
    #[wasm_bindgen(js_name = fetchMessages)]
    fn fetch_messages(language: &str) -> Promise;
    #[wasm_bindgen(js_name = fetchJson)]
    pub fn fetch_json(address: &str) -> Promise;
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> Promise;
    #[wasm_bindgen(js_name = setFragment)]
    pub fn set_fragment(fragment: &str);
    #[wasm_bindgen(js_name = formatTime)]
    pub fn format_time(ms: f64, language: &str) -> String;
    #[wasm_bindgen(js_name = isDark)]
    pub fn is_dark() -> bool;
    pub fn glide(root: &Element, duration: u32);
    #[wasm_bindgen(js_name = followOutput)]
    pub fn follow_output(root: &Element);
    pub fn steady(root: &Element, reset: bool);
    #[wasm_bindgen(js_name = watchSize)]
    fn watch_size(element: &Element, report: &Handler) -> Function;
    #[wasm_bindgen(js_name = onTransportKey)]
    fn on_transport_key(handle: &Handler) -> Function;

    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, edit: &Handler, point: &Handler, pick: &Handler) -> Editor;
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = setLabel)]
    pub fn set_label(this: &Editor, label: &str);
    #[wasm_bindgen(method, js_name = addMark)]
    pub fn add_mark(this: &Editor, from: u32, to: u32, class: &str, badges: &str);
    #[wasm_bindgen(method, js_name = showMarks)]
    pub fn show_marks(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    #[derive(Clone)]
    pub type Store;
    #[wasm_bindgen(js_name = sharedStore)]
    pub fn shared_store() -> Store;
    #[wasm_bindgen(js_name = tabStore)]
    pub fn tab_store() -> Store;
    #[wasm_bindgen(method)]
    pub fn keys(this: &Store) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn read(this: &Store, key: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn write(this: &Store, key: &str, value: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn remove(this: &Store, key: &str);
}

/// The one shape of callback that the glue takes, as each shape costs bytes.
pub type Handler = Closure<dyn Fn(JsValue) -> bool>;

pub fn handler(handle: impl Fn(JsValue) + 'static) -> Handler {
    Closure::new(move |value| {
        handle(value);
        true
    })
}

/// Listens until it is dropped.
pub struct Subscription {
    stop: Function,
    _handler: Handler,
}

impl Subscription {
    /// `resized` is also called once at the start.
    pub fn to_size(element: &Element, resized: impl Fn() + 'static) -> Self {
        let handler = handler(move |_| resized());
        Self { stop: watch_size(element, &handler), _handler: handler }
    }

    /// Keys that no control has a use for. `handle` says whether it took one.
    pub fn to_keys(handle: impl Fn(&str) -> bool + 'static) -> Self {
        let handler: Handler = Closure::new(move |key: JsValue| handle(&key.as_string().unwrap_or_default()));
        Self { stop: on_transport_key(&handler), _handler: handler }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let _ = self.stop.call0(&JsValue::NULL);
    }
}

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn on_window(name: &'static str, handle: impl FnMut(&Event) + 'static) -> EventListener {
    EventListener::new_with_options(
        &window(),
        name,
        gloo_events::EventListenerOptions::enable_prevent_default(),
        handle,
    )
}

/// Sets an attribute of `<html>`.
pub fn set_root_attribute(name: &str, value: &str) {
    if let Some(root) = window().document().and_then(|document| document.document_element()) {
        let _ = root.set_attribute(name, value);
    }
}

pub fn browser_language() -> Language {
    window().navigator().language().as_deref().and_then(Language::from_tag).unwrap_or_default()
}

pub async fn load_words(language: Language) -> Result<Rc<Words>, JsValue> {
    let text = JsFuture::from(fetch_messages(language.id())).await?;
    Ok(Rc::new(Words::new(language, &text.as_string().unwrap_or_default())))
}
