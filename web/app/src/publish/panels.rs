//! The Export menu and the Embed dialog.

use super::{Message, Options, Panel, Publish};
use crate::glue;
use crate::parts::dialog::Dialog;
use crate::view::{View, button, classed, control, element, list, on, select};
use tickline_trace::{Language, Theme};
use yew::prelude::*;

/// The files that `export.ts` can save, each with its message.
const FILES: [(&str, &str); 4] = [
    ("tickline.png", "export-png"),
    ("tickline.gif", "export-gif"),
    ("tickline.svg", "export-svg"),
    ("tickline-animated.svg", "export-animated-svg"),
];
/// The messages for the exporters' texts, in their order.
const FORMS: [&str; 3] = ["embed-widget", "embed-iframe", "embed-markdown"];
const MARKDOWN: usize = 2;

impl Publish {
    pub(super) fn dialog(&self, context: &Context<Self>, panel: Panel) -> Html {
        let view = context.props();
        let (class, title) = if panel == Panel::Export { ("export", "export") } else { ("embed", "embed-title") };
        let body = match panel {
            _ if !view.player.is_fresh() => classed("p", "publish-note", view.say("export-no-result").into()),
            Panel::Export => self.export_menu(context),
            Panel::Embed => self.embed_dialog(context),
        };
        let status = self.status.map(|id| view.say(id)).unwrap_or_default();
        let status = element("p", vec![("class", "publish-status".into()), ("role", "status".into())], status.into());
        html! {
            <Dialog {class} title={view.say(title)} close_label={view.say("close")} on_close={on(context, Message::Show(None))}>
                { list([classed("div", "publish-body", body), status]) }
            </Dialog>
        }
    }

    fn export_menu(&self, context: &Context<Self>) -> Html {
        let view = context.props();
        let item = |(message, id): (Message, &str)| {
            let mut attributes = vec![("class", "export-item".into())];
            attributes.extend(self.texts.is_empty().then(|| ("disabled", String::new())));
            control(attributes, view.rich(id, &[]), on(context, message))
        };
        let items = FILES.map(|(file, id)| (Message::Save(file), id)).into_iter();
        let items = items.chain([(Message::Copy(MARKDOWN), "export-markdown")]).map(item);
        list([list(items), self.switch(context, "export-at-step", |options| &mut options.at_step)])
    }

    fn embed_dialog(&self, context: &Context<Self>) -> Html {
        let view = context.props();
        let address = self.link(view).url("embed.html").unwrap_or_default();
        // A new frame for each address: changing one's `src` would add to the page's history.
        let preview =
            html! { <iframe key={address.clone()} src={address.clone()} title={view.say("embed-preview")} /> };
        let form = |(index, id): (usize, &str)| {
            let text = self.texts.get(index).cloned().unwrap_or_default();
            let copy = button("button", view.say("share-copy"), on(context, Message::Copy(index)));
            let text = html! { <textarea readonly=true wrap="off" value={text} aria-label={view.say(id)} /> };
            classed("div", "embed-form", list([classed("p", "", view.rich(id, &[])), copy, text]))
        };
        let host = glue::window().location().hostname().unwrap_or_default();
        let notes = [
            (["localhost", "127.0.0.1", "[::1]"].contains(&host.as_str()), "embed-local"),
            (view.player.lanes.iter().any(|lane| lane.chosen > 0), "embed-usual-order"),
        ];
        let notes = notes.into_iter().filter(|(applies, _)| *applies);
        list([
            classed("div", "embed-preview", list([self.embed_options(context, view), list([preview])])),
            classed(
                "div",
                "embed-forms",
                list([
                    list(FORMS.into_iter().enumerate().map(form)),
                    list(notes.map(|(_, id)| classed("p", "publish-note", view.rich(id, &[])))),
                ]),
            ),
        ])
    }

    fn embed_options(&self, context: &Context<Self>, view: &View) -> Html {
        let options = self.options;
        let picker = |ids: [&str; 3], chosen: Option<usize>, pick: fn(Options, Option<usize>) -> Options| {
            let on_pick = context.link().callback(move |at: usize| Message::Choose(pick(options, at.checked_sub(1))));
            select(
                "button",
                view.say(ids[0]),
                ids.map(|id| view.say(id)).into(),
                chosen.map_or(0, |at| at + 1),
                on_pick,
            )
        };
        let controls = [
            picker(
                ["embed-any-language", "embed-english", "embed-chinese"],
                Language::ALL.iter().position(|&language| Some(language) == options.language),
                |options, at| Options { language: at.map(|at| Language::ALL[at]), ..options },
            ),
            picker(
                ["embed-any-theme", "embed-light", "embed-dark"],
                Theme::ALL.iter().position(|&theme| Some(theme) == options.theme),
                |options, at| Options { theme: at.map(|at| Theme::ALL[at]), ..options },
            ),
            self.switch(context, "embed-at-step", |options| &mut options.at_step),
            self.switch(context, "embed-autoplay", |options| &mut options.autoplay),
            self.switch(context, "embed-quiz", |options| &mut options.quiz),
            self.switch(context, "embed-editable", |options| &mut options.editable),
        ];
        classed("div", "embed-options", list(controls))
    }

    fn switch(&self, context: &Context<Self>, id: &str, field: fn(&mut Options) -> &mut bool) -> Html {
        let mut flipped = self.options;
        let checked = *field(&mut flipped);
        *field(&mut flipped) = !checked;
        let input = html! { <input type="checkbox" {checked} onchange={on(context, Message::Choose(flipped))} /> };
        classed("label", "publish-switch", list([input, context.props().say(id).into()]))
    }
}
