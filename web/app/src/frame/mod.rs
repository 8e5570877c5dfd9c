//! The widget's frame: one snippet, from its address or from the loader in the host page. It stores nothing.

mod layout;

use crate::driver::Driver;
use crate::glue::{self, Handler, handler};
use crate::parts::lanes::Motion;
use js_sys::Reflect;
use std::rc::Rc;
use tickline_draw::Words;
use tickline_model::Action;
use tickline_model::widget::{self, Mistake};
use tickline_trace::{Language, Link, LinkError, Theme};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

/// Long enough to keep the worker between keystrokes.
const IDLE_WORKER_MS: u32 = 2_000;

#[wasm_bindgen]
extern "C" {
    /// The page around the frame: see `web/frame/host.ts`.
    #[derive(PartialEq)]
    pub type Host;
    /// Calls `show` with a link's fragment or the loader's message, now and whenever it changes.
    #[wasm_bindgen(method)]
    fn watch(this: &Host, show: &Handler);
    /// Calls `play` once the reader can see the frame, unless they have asked for less motion.
    #[wasm_bindgen(method, js_name = whenSeen)]
    fn when_seen(this: &Host, play: &Handler);
    #[wasm_bindgen(method)]
    fn drawn(this: &Host);
    #[wasm_bindgen(method, js_name = reportFailure)]
    fn report_failure(this: &Host);
}

#[wasm_bindgen(js_name = mountFrame)]
pub fn mount_frame(root: Element, host: Host) {
    yew::Renderer::<Frame>::with_root_and_props(root, Props { host }).render();
}

fn read(shown: &JsValue) -> Result<(Link, Option<Mistake>), LinkError> {
    if let Some(fragment) = shown.as_string() {
        return Ok((Link::decode(&fragment)?, None));
    }
    let field = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).unwrap_or_default();
    let attributes = field(shown, "attributes");
    Ok(widget::read(field(shown, "code").as_string().unwrap_or_default(), &|name| field(&attributes, name).as_string()))
}

#[derive(PartialEq, Properties)]
struct Props {
    host: Host,
}

#[derive(Clone)]
enum Message {
    Show(JsValue),
    GotWords(Rc<Words>),
    NoWords,
    Seen,
    Play(Action),
    PickLane(usize),
    Edit,
    Reset,
}

struct Frame {
    root: NodeRef,
    language: Language,
    words: Option<Rc<Words>>,
    /// What the author wrote, but for language and theme, which can change without losing the reader's place.
    snippet: Result<(Link, Driver), LinkError>,
    mistake: Option<Mistake>,
    editing: bool,
    /// The lane whose queues are on show when there is room for only one.
    picked: usize,
    motion: Motion,
    on_show: Handler,
    on_seen: Handler,
}

impl Frame {
    fn show(&mut self, context: &Context<Self>, shown: &JsValue) {
        let mut language = None;
        match read(shown) {
            Ok((mut link, mistake)) => {
                language = link.language.take();
                glue::set_root_attribute("data-theme", link.theme.take().map_or("", Theme::id));
                self.mistake = mistake;
                if !self.snippet.as_ref().is_ok_and(|(open, _)| *open == link) {
                    self.open(context, link);
                }
            }
            Err(error) => self.snippet = Err(error),
        }
        self.language = language.unwrap_or_else(glue::browser_language);
        if self.words.as_ref().is_none_or(|words| words.language() != self.language) {
            let loading = glue::load_words(self.language);
            context.link().send_future(async { loading.await.map_or(Message::NoWords, Message::GotWords) });
        }
    }

    fn open(&mut self, context: &Context<Self>, link: Link) {
        if link.autoplay && !link.quiz {
            context.props().host.when_seen(&self.on_seen);
        }
        let paused = Link { autoplay: false, ..link.clone() };
        let driver = Driver::new(paused, Some(IDLE_WORKER_MS), context.link().callback(Message::Play));
        (self.snippet, self.editing, self.picked) = (Ok((link, driver)), false, 0);
    }
}

impl Component for Frame {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (show, seen) = (context.link().clone(), context.link().clone());
        let on_show = handler(move |shown| show.send_message(Message::Show(shown)));
        Self {
            root: NodeRef::default(),
            language: Language::default(),
            words: None,
            snippet: Err(LinkError::NotALink),
            mistake: None,
            editing: false,
            picked: 0,
            motion: Motion::default(),
            on_show,
            on_seen: handler(move |_| seen.send_message(Message::Seen)),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match (message, &mut self.snippet) {
            (Message::Show(shown), _) => self.show(context, &shown),
            (Message::GotWords(words), _) if words.language() == self.language => {
                glue::set_root_attribute("lang", words.language().tag());
                self.words = Some(words);
            }
            (Message::NoWords, _) if self.words.is_none() => context.props().host.report_failure(),
            (Message::Seen, Ok((link, driver))) if link.autoplay && !link.quiz && !driver.player().playing => {
                driver.apply(Action::TogglePlay);
            }
            (Message::Play(action), Ok((_, driver))) => driver.apply(action),
            (Message::PickLane(lane), _) => self.picked = lane,
            (Message::Edit, _) => self.editing = true,
            (Message::Reset, Ok((link, driver))) => {
                driver.apply(Action::Open(Box::new(Link { autoplay: false, ..link.clone() })));
                self.editing = false;
            }
            _ => return false,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        html! { <main class="frame" ref={&self.root}>{ self.words.as_ref().map(|words| self.content(context, words)) }</main> }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let host = &context.props().host;
        if first {
            host.watch(&self.on_show);
        }
        let (Some(root), Some(words)) = (self.root.cast::<Element>(), &self.words) else { return };
        if let Ok((_, driver)) = &self.snippet {
            self.motion.rendered(&root, &driver.view(words), [root.client_width() as usize, self.picked]);
        }
        host.drawn();
    }
}
