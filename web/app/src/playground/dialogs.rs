//! The lessons, the drafts and the share link.

use super::{Message, Panel, Playground};
use crate::glue;
use crate::parts::{cards::paragraph, dialog::Dialog};
use crate::view::{View, button, classed, control, element, list, on, rich};
use tickline_draw::{explain, typeset};
use tickline_lessons::{Group, Lesson};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A lesson's text, whose code is between backticks.
pub fn with_code(text: &str) -> Html {
    list(text.split('`').enumerate().map(|(nth, run)| classed(["span", "code"][nth % 2], "", run.into())))
}

fn input_of(event: &Event) -> HtmlInputElement {
    event.target_unchecked_into()
}

impl Playground {
    pub(super) fn dialog(&self, context: &Context<Self>, view: &View) -> Html {
        let (class, body) = match self.panel {
            Some(Panel::Lessons) => ("lessons", self.lessons(context, view)),
            Some(Panel::Drafts) => ("drafts", self.drafts(context, view)),
            Some(Panel::Share) => ("share", self.share(context, view)),
            None => return Html::default(),
        };
        html! {
            <Dialog {class} title={view.say(class)} close_label={view.say("close")} on_close={on(context, Message::Show(None))}>
                { body }
            </Dialog>
        }
    }

    fn lessons(&self, context: &Context<Self>, view: &View) -> Html {
        let entry = |Lesson { id, title, text, .. }: &Lesson| {
            let attributes =
                vec![("class", "entry".into()), ("aria-current", (self.lesson.as_ref() == Some(id)).to_string())];
            let words = list([classed("strong", "", title.into()), classed("small", "", with_code(text))]);
            classed("li", "", control(attributes, words, on(context, Message::OpenLesson(id.clone()))))
        };
        let group = |Group { title, lessons }: &Group| {
            list([classed("h3", "", title.into()), classed("ul", "", list(lessons.iter().map(entry)))])
        };
        let found = match self.lessons.as_ref().map(|(_, groups)| tickline_lessons::search(groups, &self.query)) {
            None => classed("p", "empty", view.say("loading").into()),
            Some(groups) if groups.is_empty() => classed("p", "empty", view.say("lessons-none").into()),
            Some(groups) => list(groups.iter().map(group)),
        };
        let oninput = context.link().callback(|event: InputEvent| Message::Search(input_of(&event).value()));
        let label = view.say("lessons-search");
        list([
            html! {
                <input type="search" autofocus=true placeholder={label.clone()} aria-label={label}
                    value={self.query.clone()} {oninput} />
            },
            classed("div", "entries", found),
        ])
    }

    fn drafts(&self, context: &Context<Self>, view: &View) -> Html {
        let entries = self.drafts.iter().enumerate().map(|(index, draft)| {
            let lines: Vec<_> = draft.source.lines().map(str::trim).filter(|line| !line.is_empty()).take(6).collect();
            let time = glue::format_time(draft.saved as f64, view.words.language().tag());
            let about = view.words.format("draft-about", &[("time", &time), ("count", &draft.source.lines().count())]);
            let preview = typeset::visible(&typeset::shorten(&lines.join(" "), 160));
            let words = list([classed("code", "", preview.into()), classed("small", "", about.into())]);
            let open = control(vec![("class", "entry".into())], words, on(context, Message::OpenDraft(index)));
            let (class, id) = match self.deleting == Some(index) {
                true => ("subtle danger", "draft-delete-sure"),
                false => ("subtle", "draft-delete"),
            };
            classed("li", "", list([open, button(class, view.say(id), on(context, Message::DeleteDraft(index)))]))
        });
        let body = match self.drafts.is_empty() {
            true => classed("p", "empty", view.say("drafts-none").into()),
            false => classed("ul", "", list(entries)),
        };
        list([paragraph(view.say("drafts-about").into()), classed("div", "entries", body)])
    }

    fn share(&self, context: &Context<Self>, view: &View) -> Html {
        let url = match self.share_url() {
            Ok(url) => url,
            Err(error) => return paragraph(rich(&explain::link_error(&view.words, error))),
        };
        let status = self.copied.map(|copied| view.say(if copied { "share-copied" } else { "share-not-copied" }));
        let onchange = context.link().callback(|event: Event| Message::ShareAsQuiz(input_of(&event).checked()));
        html! {
            <>
                { paragraph(view.say("share-about").into()) }
                <div class="copyable">
                    <input readonly=true autofocus=true aria-label={view.say("share-link")} value={url}
                        onfocus={|event: FocusEvent| input_of(&event).select()} />
                    { button("button primary", view.say("share-copy"), on(context, Message::Copy)) }
                </div>
                <label><input type="checkbox" checked={self.share_as_quiz} {onchange} />{ view.say("share-quiz") }</label>
                { element("p", vec![("class", "copied".into()), ("role", "status".into())], status.unwrap_or_default().into()) }
            </>
        }
    }
}
