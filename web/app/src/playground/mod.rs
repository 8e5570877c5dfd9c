//! The playground: the page around the parts, with its drafts, links, lessons and preferences.

mod dialogs;
mod layout;
mod storage;

use crate::driver::Driver;
use crate::glue;
use gloo_events::EventListener;
use std::rc::Rc;
use storage::Storage;
use tickline_draw::Words;
use tickline_lessons::{DEFAULT_SNIPPET, Group};
use tickline_model::Action;
use tickline_model::drafts::Draft;
use tickline_trace::{LaneChoice, Language, Link, LinkError, Runtime, SourceKind, Theme};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

/// Draws the playground in place of `root`'s children, once its messages have loaded.
#[wasm_bindgen(js_name = mountPlayground)]
pub async fn mount_playground(root: web_sys::Element) -> Result<(), JsValue> {
    let linked = link_in_address().ok().and_then(|link| link.language);
    let language = linked.or_else(storage::language).unwrap_or_else(glue::browser_language);
    let words = glue::load_words(language).await?;
    yew::Renderer::<Playground>::with_root_and_props(root, Props { words }).render();
    Ok(())
}

fn link_in_address() -> Result<Link, LinkError> {
    Link::decode(&glue::window().location().hash().unwrap_or_default())
}

fn link_to(source: &str, kind: SourceKind, lanes: &[Runtime]) -> Link {
    let mut link = Link { kind, ..Link::new(source) };
    if !lanes.is_empty() {
        link.lanes = lanes.iter().copied().map(LaneChoice::from).collect();
    }
    link
}

#[derive(PartialEq, Properties)]
pub struct Props {
    words: Rc<Words>,
}

#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Lessons,
    Drafts,
    Share,
}

#[derive(Clone, Copy, PartialEq)]
enum Notice {
    BadLink(LinkError),
    DownloadFailed,
}

#[derive(Clone)]
enum Message {
    Play(Action),
    AddressChanged,
    Show(Option<Panel>),
    Search(String),
    OpenLesson(String),
    CloseLesson,
    OpenDraft(usize),
    /// The first asks; the second, for the same draft, deletes.
    DeleteDraft(usize),
    ShareAsQuiz(bool),
    Copy,
    Copied(bool),
    SwitchLanguage,
    SwitchTheme,
    OnlyOutputs(bool),
    GotWords(Rc<Words>),
    GotLessons(Language, Rc<Vec<Group>>),
    Tell(Option<Notice>),
}

struct Playground {
    driver: Driver,
    words: Rc<Words>,
    storage: Rc<Storage>,
    panel: Option<Panel>,
    notice: Option<Notice>,
    only_outputs: bool,
    lessons: Option<(Language, Rc<Vec<Group>>)>,
    /// The id of the lesson that is open and not yet edited.
    lesson: Option<String>,
    query: String,
    /// As listed when their panel opened.
    drafts: Vec<Draft>,
    deleting: Option<usize>,
    share_as_quiz: bool,
    /// Whether the link reached the clipboard, once that is known.
    copied: Option<bool>,
    _listeners: [EventListener; 2],
}

impl Playground {
    /// The link in the address; failing that the draft, or the default snippet.
    fn opening(storage: &Storage) -> (Link, Option<Notice>) {
        match link_in_address() {
            Ok(link) => {
                link.theme.iter().for_each(|theme| glue::set_root_attribute("data-theme", theme.id()));
                (link, None)
            }
            Err(error) => {
                let draft = storage.current().map(|draft| link_to(&draft.source, draft.kind, &draft.lanes));
                let notice = (error != LinkError::NotALink).then_some(Notice::BadLink(error));
                (draft.unwrap_or_else(|| Link::new(DEFAULT_SNIPPET)), notice)
            }
        }
    }

    fn play(&mut self, action: Action) {
        let source = self.driver.player().source.clone();
        let is_change = action.changes_draft();
        self.driver.apply(action);
        if is_change {
            let player = self.driver.player();
            let lanes = player.lanes.iter().map(|lane| lane.runtime).collect();
            let saved = js_sys::Date::now() as u64;
            self.storage.save(&Draft { source: player.source.to_string(), kind: player.kind, lanes, saved });
            // The address would bring the link's text back at a reload.
            glue::set_fragment("");
            self.lesson.take_if(|_| player.source != source);
        }
    }

    fn open(&mut self, link: Link) {
        self.storage.begin_another();
        self.driver.apply(Action::Open(Box::new(link)));
        (self.lesson, self.panel, self.notice) = (None, None, None);
    }

    fn load_lessons(&self, context: &Context<Self>) {
        let language = self.words.language();
        if self.lessons.as_ref().is_none_or(|(loaded, _)| *loaded != language) {
            context.link().send_future(async move {
                let json = JsFuture::from(glue::fetch_json(&tickline_lessons::address(language))).await.ok();
                let groups = json.and_then(|json| serde_wasm_bindgen::from_value(json).ok());
                groups.map_or(Message::Tell(Some(Notice::DownloadFailed)), |groups| {
                    Message::GotLessons(language, Rc::new(groups))
                })
            });
        }
    }

    fn find_lesson(&self, id: &str) -> Option<&tickline_lessons::Lesson> {
        self.lessons.as_ref()?.1.iter().flat_map(|group| &group.lessons).find(|lesson| lesson.id == id)
    }

    fn other_language(&self) -> Language {
        if self.words.language() == Language::English { Language::Chinese } else { Language::English }
    }

    fn share_url(&self) -> Result<String, LinkError> {
        let link = Link { quiz: self.share_as_quiz, ..self.driver.player().link() };
        link.url(&glue::window().location().href().unwrap_or_default())
    }

    fn copy_link(&mut self, context: &Context<Self>) {
        self.copied = None;
        if let Ok(url) = self.share_url() {
            let copying = JsFuture::from(glue::copy_text(&url));
            context.link().send_future(async { Message::Copied(copying.await.is_ok()) });
        }
    }

    fn show(&mut self, context: &Context<Self>, panel: Option<Panel>) {
        self.panel = panel;
        if panel.is_some() && self.driver.player().playing {
            self.driver.apply(Action::TogglePlay);
        }
        match panel {
            Some(Panel::Lessons) => self.load_lessons(context),
            Some(Panel::Drafts) => (self.drafts, self.deleting) = (self.storage.list(), None),
            Some(Panel::Share) => {
                self.share_as_quiz = self.driver.player().hides_answer();
                self.copy_link(context);
            }
            None => {}
        }
    }
}

impl Component for Playground {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let storage = Rc::new(storage::drafts());
        let (link, notice) = Self::opening(&storage);
        let (scope, guarded) = (context.link().clone(), storage.clone());
        let words = context.props().words.clone();
        glue::set_root_attribute("lang", words.language().tag());
        Self {
            driver: Driver::new(link, None, context.link().callback(Message::Play)),
            words,
            storage,
            panel: None,
            notice,
            only_outputs: false,
            lessons: None,
            lesson: None,
            query: String::new(),
            drafts: Vec::new(),
            deleting: None,
            share_as_quiz: false,
            copied: None,
            _listeners: [
                glue::on_window("hashchange", move |_| scope.send_message(Message::AddressChanged)),
                glue::on_window("beforeunload", move |event| {
                    if guarded.at_risk() {
                        event.prevent_default();
                    }
                }),
            ],
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Play(action) => self.play(action),
            Message::AddressChanged => match Self::opening(&self.storage) {
                (_, Some(notice)) => self.notice = Some(notice),
                (link, None) => self.open(link),
            },
            Message::Show(panel) => self.show(context, panel),
            Message::Search(query) => self.query = query,
            Message::OpenLesson(id) => {
                if let Some(lesson) = self.find_lesson(&id) {
                    let link = link_to(&lesson.source, SourceKind::Detect, &lesson.lanes);
                    self.open(Link { quiz: self.driver.player().quiz.is_some(), ..link });
                    self.lesson = Some(id);
                    glue::set_fragment("");
                }
            }
            Message::CloseLesson => self.lesson = None,
            Message::OpenDraft(index) => {
                if let Some(draft) = self.drafts.get(index).cloned() {
                    self.open(link_to(&draft.source, draft.kind, &draft.lanes));
                    self.storage.turn_to(&draft.source);
                    glue::set_fragment("");
                }
            }
            Message::DeleteDraft(index) if self.deleting == Some(index) => {
                self.storage.delete(&self.drafts.remove(index).source);
                self.deleting = None;
            }
            Message::DeleteDraft(index) => self.deleting = Some(index),
            Message::ShareAsQuiz(quiz) => {
                self.share_as_quiz = quiz;
                self.copy_link(context);
            }
            Message::Copy => self.copy_link(context),
            Message::Copied(copied) => self.copied = Some(copied),
            Message::SwitchLanguage => {
                let other = self.other_language();
                context.link().send_future(async move {
                    glue::load_words(other).await.map_or(Message::Tell(Some(Notice::DownloadFailed)), Message::GotWords)
                });
            }
            Message::SwitchTheme => {
                let theme = if glue::is_dark() { Theme::Light } else { Theme::Dark };
                glue::set_root_attribute("data-theme", theme.id());
                storage::keep_theme(theme);
            }
            Message::OnlyOutputs(only) => self.only_outputs = only,
            Message::GotWords(words) => {
                glue::set_root_attribute("lang", words.language().tag());
                storage::keep_language(words.language());
                self.words = words;
                if self.lesson.is_some() {
                    self.load_lessons(context);
                }
            }
            Message::GotLessons(language, groups) => self.lessons = Some((language, groups)),
            Message::Tell(notice) => (self.notice, self.panel) = (notice, None),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.page(context)
    }
}
