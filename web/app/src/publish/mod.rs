//! The toolbar's Export and Embed buttons, and what they open.

mod exporters;
mod panels;

use crate::glue;
use crate::view::{View, button, list, on};
use exporters::Exporters;
use js_sys::Promise;
use std::rc::Rc;
use tickline_model::Action;
use tickline_trace::{Language, Link, StepMode, Theme};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Export,
    Embed,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    at_step: bool,
    autoplay: bool,
    quiz: bool,
    editable: bool,
    language: Option<Language>,
    theme: Option<Theme>,
}

#[derive(Clone)]
pub enum Message {
    Show(Option<Panel>),
    Loaded(JsValue),
    Choose(Options),
    /// An index into the exporters' texts.
    Copy(usize),
    Save(&'static str),
    /// The id of a message.
    Tell(&'static str),
}

#[derive(Default)]
pub struct Publish {
    panel: Option<Panel>,
    options: Options,
    exporters: Option<Exporters>,
    /// Made ahead of a click, since browsers allow copying only straight after one.
    texts: Vec<String>,
    status: Option<&'static str>,
}

impl Publish {
    fn link(&self, view: &View) -> Link {
        let (player, options) = (&view.player, self.options);
        let mut link = player.link();
        link.cursor.take_if(|_| !options.at_step);
        if self.panel == Some(Panel::Export) {
            return link;
        }
        // The element steps by callback.
        let cursor = link.cursor.map(|_| player.transport.cursor_at(player.moment().callback, StepMode::Callback));
        let Options { autoplay, quiz, editable, language, theme, .. } = options;
        Link { cursor, autoplay, quiz, editable, language, theme, ..link }
    }

    /// There is something to export only while the lanes are about the code on screen.
    fn ready(&self, view: &View) -> Option<(&Exporters, JsValue)> {
        let exporters = self.exporters.as_ref().filter(|_| self.panel.is_some() && view.player.is_fresh())?;
        Some((exporters, exporters::exhibit(&view.player, &self.link(view), view.words.language())?))
    }

    fn write_texts(&mut self, view: &View) {
        let texts = self.ready(view).map(|(exporters, exhibit)| exporters.texts(&exhibit));
        self.status = matches!(texts, Some(Err(_))).then_some("export-failed");
        self.texts = texts.and_then(Result::ok).unwrap_or_default();
    }

    /// Says that work is under way, then sends what `done` makes of the promise's value, or says `failed`.
    fn wait(&mut self, context: &Context<Self>, promise: Promise, done: fn(JsValue) -> Message, failed: &'static str) {
        self.status = Some("export-working");
        context.link().send_future(async move { JsFuture::from(promise).await.map_or(Message::Tell(failed), done) });
    }
}

impl Component for Publish {
    type Message = Message;
    type Properties = View;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let view = context.props();
        match message {
            Message::Show(panel) => {
                self.panel = panel;
                self.options.quiz = view.player.hides_answer();
                self.write_texts(view);
                if panel.is_some() && view.player.playing {
                    view.send.emit(Action::TogglePlay);
                }
                if panel.is_some() && self.exporters.is_none() {
                    self.wait(context, exporters::load(), Message::Loaded, "download-failed");
                }
            }
            Message::Loaded(exporters) => {
                self.exporters = Some(exporters.unchecked_into());
                self.write_texts(view);
            }
            Message::Choose(options) => {
                self.options = options;
                self.write_texts(view);
            }
            Message::Copy(index) => {
                if let Some(text) = self.texts.get(index) {
                    self.wait(context, glue::copy_text(text), |_| Message::Tell("share-copied"), "export-not-copied");
                }
            }
            Message::Save(file) => {
                if let Some(saving) = self.ready(view).map(|(exporters, exhibit)| exporters.save(&exhibit, file)) {
                    self.wait(context, saving, |_| Message::Tell("export-saved"), "export-failed");
                }
            }
            Message::Tell(status) => self.status = Some(status),
        }
        true
    }

    /// The search may still be finding orders.
    fn changed(&mut self, context: &Context<Self>, old: &View) -> bool {
        let view = context.props();
        if !Rc::ptr_eq(&view.player, &old.player) {
            self.write_texts(view);
        }
        self.panel.is_some() || view.words != old.words
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let view = context.props();
        list([
            button("button menu", view.say("export"), on(context, Message::Show(Some(Panel::Export)))),
            button("button", view.say("embed"), on(context, Message::Show(Some(Panel::Embed)))),
            self.panel.map(|panel| self.dialog(context, panel)).unwrap_or_default(),
        ])
    }
}
