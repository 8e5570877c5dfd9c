//! The compact layout: the code beside the orders, the transport, then the queues.

use super::{Frame, Message};
use crate::parts::cards::{self, paragraph};
use crate::parts::{editor::Editor, lane, outputs::outputs, quiz, transport};
use crate::view::{View, button, classed, control, element, list, rich};
use std::rc::Rc;
use tickline_draw::{LaneView, Text, Words, explain, names};
use tickline_model::Status;
use tickline_trace::Link;
use yew::prelude::*;

const MAX_CHIPS: usize = 4;

impl Frame {
    pub(super) fn content(&self, context: &Context<Self>, words: &Rc<Words>) -> Html {
        let (link, driver) = match &self.snippet {
            Ok(snippet) => snippet,
            Err(error) => {
                let bar = classed("div", "frame-bar", playground_link(words, None));
                return list([banner(&explain::link_error(words, *error)), bar]);
            }
        };
        let view = &driver.view(words);
        let hidden = view.player.hides_answer();
        let mistake = self.mistake.as_ref().map(|mistake| {
            banner(&words.text(&["frame-bad-", mistake.attribute].concat(), &[("value", &mistake.value)]))
        });
        let answer = match cards::trouble(view) {
            Some(trouble) => trouble,
            None if hidden => html! { <quiz::Puzzle ..view.clone() /> },
            None if view.player.status == Status::Loading => classed("p", "frame-loading", view.say("loading").into()),
            None => {
                // A reader cannot add the second lane that the card would ask for.
                let comparison = || (view.player.lanes.len() > 1).then(|| cards::comparison(view));
                list([outputs(view), quiz::verdict(view).or_else(comparison).unwrap_or_default()])
            }
        };
        let answer = element("div", vec![("class", "frame-answer".into()), ("tabindex", "0".into())], answer);
        let controls = (!hidden).then(|| {
            let position = classed("span", "position", transport::position(view).into());
            list([transport::buttons(view), transport::scrubber(view), position])
        });
        let opened = Link { language: Some(words.language()), ..view.player.link() };
        list([
            mistake.unwrap_or_default(),
            classed("div", "frame-top", list([self.code(context, view, link.editable), answer])),
            // Above the lanes, so that a longer sentence never moves a button from under the pointer.
            classed("div", "frame-bar", list([controls.unwrap_or_default(), playground_link(words, Some(opened))])),
            if hidden { Html::default() } else { self.lanes(context, view) },
            transport::announcer(view),
        ])
    }

    /// Inside `.reading`, the editor is a plain listing and CodeMirror stays unloaded.
    fn code(&self, context: &Context<Self>, view: &View, editable: bool) -> Html {
        let (class, id, message) = match self.editing {
            true => ("frame-code", "frame-reset", Message::Reset),
            false => ("frame-code reading", "frame-edit", Message::Edit),
        };
        let switch = button("pill frame-edit", view.say(id), context.link().callback(move |_| message.clone()));
        let editor = html! { <Editor key={class} ..view.clone() /> };
        classed("div", class, list([list([editor]), if editable { switch } else { Html::default() }]))
    }

    fn lanes(&self, context: &Context<Self>, view: &View) -> Html {
        let player = &view.player;
        let lane = |index: usize| {
            let playback = player.lanes[index].playback()?;
            let live = LaneView::new(&view.words, playback, player.moment(), MAX_CHIPS);
            let title = classed("h2", "", (&live.title).into());
            let parts = [
                classed("div", "lane-header", list([title, lane::orders(view, index)])),
                lane::phases(view, &live),
                lane::queues(view, index, &live),
                lane::sentence(&live),
                lane::notes(view, index),
            ];
            let attributes = vec![
                ("class", if index == self.picked { "frame-lane picked" } else { "frame-lane" }.into()),
                ("data-runtime", playback.trace().runtime.id().into()),
            ];
            Some(element("section", attributes, list(parts)))
        };
        let tab = |index: usize| {
            let name = names::lane(&view.words, player.lanes[index].runtime);
            let pick = context.link().callback(move |_| Message::PickLane(index));
            control(vec![("aria-pressed", (index == self.picked).to_string())], name.into(), pick)
        };
        let all = 0..player.playbacks().count();
        let tabs = vec![("class", "tabs".into()), ("role", "group".into()), ("aria-label", view.say("lane-tabs"))];
        let class = if player.status == Status::Ran { "frame-lanes" } else { "frame-lanes stale" };
        list([element("div", tabs, list(all.clone().map(tab))), classed("div", class, list(all.filter_map(lane)))])
    }
}

fn banner(text: &Text) -> Html {
    cards::banner(paragraph(rich(text)))
}

fn playground_link(words: &Words, link: Option<Link>) -> Html {
    let address = link.and_then(|link| link.url("index.html").ok()).unwrap_or_else(|| "index.html".into());
    let attributes = vec![
        ("class", "frame-open".into()),
        ("href", address),
        ("target", "_blank".into()),
        ("title", words.plain("frame-open")),
        ("aria-label", words.plain("frame-open")),
    ];
    element("a", attributes, "Tickline ↗".into())
}
