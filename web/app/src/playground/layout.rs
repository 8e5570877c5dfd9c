//! Where everything goes on the playground's page.

use super::dialogs::with_code;
use super::{Message, Notice, Panel, Playground};
use crate::parts::cards::{self, banner, card, paragraph};
use crate::parts::{editor::Editor, lanes::Lanes, quiz, transport};
use crate::publish::Publish;
use crate::view::{View, button, classed, control, element, icon, icon_button, icons, list, on, rich, select};
use tickline_draw::explain;
use tickline_model::{Action, text};
use tickline_trace::{MAX_LANES, SourceKind};
use yew::prelude::*;

const KINDS: [(SourceKind, &str); 2] = [(SourceKind::Detect, "kind-script"), (SourceKind::Module, "kind-module")];

impl Playground {
    pub(super) fn page(&self, context: &Context<Self>) -> Html {
        let view = &self.driver.view(&self.words);
        let hidden = view.player.hides_answer();
        let editor = list([html! { <Editor ..view.clone() /> }, source_settings(context, view)]);
        let explanation = match cards::trouble(view) {
            Some(trouble) => trouble,
            None if hidden => Html::default(),
            None => quiz::verdict(view).unwrap_or_else(|| cards::comparison(view)),
        };
        let stage = match hidden {
            true => html! { <quiz::Puzzle ..view.clone() /> },
            false => html! { <Lanes view={view.clone()} only_outputs={self.only_outputs} /> },
        };
        let main = [
            self.lesson_card(context, view).filter(|_| !hidden).unwrap_or_default(),
            classed("div", "source", editor),
            element("div", vec![("class", "explanation".into()), ("tabindex", "-1".into())], explanation),
            stage,
        ];
        list([
            self.toolbar(context, view),
            self.banners(context, view),
            classed("main", "", list(main)),
            if hidden { Html::default() } else { self.transport(context, view) },
            transport::announcer(view),
            self.dialog(context, view),
        ])
    }

    fn toolbar(&self, context: &Context<Self>, view: &View) -> Html {
        let in_quiz = view.player.quiz.is_some();
        let quiz = control(
            vec![("class", "button".into()), ("aria-pressed", in_quiz.to_string())],
            view.say("quiz-title").into(),
            view.on(if in_quiz { Action::EndQuiz } else { Action::StartQuiz(0) }),
        );
        let add_lane = (view.player.lanes.len() < MAX_LANES).then(|| {
            let label = list([icon(icons::PLUS), view.say("lane-add").into()]);
            control(vec![("class", "button".into())], label, view.on(Action::AddLane))
        });
        let lessons = button("button menu", view.say("lessons"), on(context, Message::Show(Some(Panel::Lessons))));
        let other = self.other_language();
        let language = control(
            vec![("class", "button".into()), ("lang", other.tag().into())],
            view.say("other-language").into(),
            on(context, Message::SwitchLanguage),
        );
        let theme = icon_button("button square", view.say("theme"), icons::THEME, on(context, Message::SwitchTheme));
        let share = button("button primary", view.say("share"), on(context, Message::Show(Some(Panel::Share))));
        let groups = [
            classed("h1", "", "Tickline".into()),
            classed("div", "tools learning", list([lessons, quiz, add_lane.unwrap_or_default()])),
            classed("div", "tools preferences", list([language, theme])),
            classed("div", "tools sharing", list([html! { <Publish ..view.clone() /> }, share])),
        ];
        classed("header", "toolbar", list(groups))
    }

    fn banners(&self, context: &Context<Self>, view: &View) -> Html {
        let notice = self.notice.map(|notice| {
            let text = match notice {
                Notice::BadLink(error) => {
                    let mut text = explain::link_error(&view.words, error);
                    view.words.append(&mut text, view.words.text("link-harmless", &[]));
                    rich(&text)
                }
                Notice::DownloadFailed => view.rich("download-failed", &[]),
            };
            let close = icon_button("quiet", view.say("close"), icons::CLOSE, on(context, Message::Tell(None)));
            banner(list([paragraph(text), close]))
        });
        let unsaved = self.storage.at_risk().then(|| banner(paragraph(view.rich("drafts-at-risk", &[]))));
        list([notice.unwrap_or_default(), unsaved.unwrap_or_default()])
    }

    fn lesson_card(&self, context: &Context<Self>, view: &View) -> Option<Html> {
        let lesson = self.find_lesson(self.lesson.as_ref()?)?;
        let close = icon_button("quiet", view.say("close"), icons::CLOSE, on(context, Message::CloseLesson));
        Some(card("lesson", lesson.title.clone(), list([close, paragraph(with_code(&lesson.text))]), Vec::new()))
    }

    fn transport(&self, context: &Context<Self>, view: &View) -> Html {
        let options = vec![view.say("show-timelines"), view.say("show-outputs")];
        let on_pick = context.link().callback(|index| Message::OnlyOutputs(index == 1));
        let show = select("button show", view.say("show"), options, self.only_outputs.into(), on_pick);
        let parts = [
            transport::buttons(view),
            transport::scrubber(view),
            classed("span", "position", transport::position(view).into()),
            classed("div", "tools", list([transport::settings(view), show])),
        ];
        classed("footer", "transport", list(parts))
    }
}

/// Under the editor: how the source is loaded, what the user clicks, and earlier drafts.
fn source_settings(context: &Context<Playground>, view: &View) -> Html {
    let player = &view.player;
    let chosen = usize::from(player.kind == SourceKind::Module);
    let on_kind = view.send.reform(|index: usize| Action::SetKind(KINDS[index].0));
    let kind = select("subtle", view.say("kind"), KINDS.map(|(_, id)| view.say(id)).into(), chosen, on_kind);
    let drafts = button("subtle drafts", view.say("drafts"), on(context, Message::Show(Some(Panel::Drafts))));
    classed("div", "source-settings", list([kind, click_picker(view).unwrap_or_default(), drafts]))
}

fn click_picker(view: &View) -> Option<Html> {
    let clicked = text::click_target(&view.player.source);
    let offered = view.player.playbacks().map(|playback| &playback.trace().click_targets).find(|all| !all.is_empty());
    let mut targets = offered.cloned().unwrap_or_default();
    targets.extend(clicked.filter(|clicked| !targets.iter().any(|target| target == clicked)).map(String::from));
    targets.first()?;
    let chosen = targets.iter().position(|target| Some(target.as_str()) == clicked).map_or(0, |index| index + 1);
    let names = targets.iter().map(|selector| view.words.format("click-on", &[("selector", selector)]));
    let options = [view.say("click-none")].into_iter().chain(names).collect();
    let on_pick =
        view.send.reform(move |index: usize| Action::Click(index.checked_sub(1).map(|at| targets[at].clone())));
    Some(select("subtle", view.say("click"), options, chosen, on_pick))
}
