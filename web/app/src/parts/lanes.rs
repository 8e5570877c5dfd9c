//! The lanes side by side. Where they do not all fit, their outputs still do, above as many whole lanes as there is
//! room for.

use super::{lane::lane, outputs::outputs, timelines::Timelines};
use crate::glue::{self, Subscription};
use crate::view::{View, classed, control, element, list};
use std::ops::Range;
use tickline_draw::names;
use tickline_model::{Player, Status};
use web_sys::Element;
use yew::prelude::*;

const NARROWEST_LANE: i32 = 228;
/// Wide enough for a lane's name and its orders to share a line.
const ROOMY_LANE: i32 = 310;
/// As in `lanes.css`.
const GAP: i32 = 10;
const BORDERS: i32 = 2;
const CHIP_WIDTH: i32 = 52;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    /// Shows the outputs as a table in place of the timelines.
    pub only_outputs: bool,
}

pub enum Message {
    Resized,
    Show(usize),
}

#[derive(Default)]
pub struct Lanes {
    root: NodeRef,
    width: i32,
    /// The first lane on show when not all fit.
    first: usize,
    motion: Motion,
    size: Option<Subscription>,
}

/// Moves the chips under an element after each render, and keeps its layout steady.
#[derive(Default)]
pub struct Motion {
    /// The player and layout last drawn.
    drawn: Option<(View, [usize; 2])>,
}

impl Motion {
    /// `layout` is whatever else moves chips when it changes, such as a width. They do not glide for that.
    pub fn rendered(&mut self, root: &Element, view: &View, layout: [usize; 2]) {
        let before = self.drawn.replace((view.clone(), layout));
        let same_run = |old: &Player| old.playbacks().eq(view.player.playbacks());
        let before = before.filter(|(old, was)| *was == layout && old.words == view.words && same_run(&old.player));
        if before.as_ref().is_some_and(|(old, _)| old.player.moment() == view.player.moment()) {
            return;
        }
        glue::steady(root, before.is_none());
        glue::follow_output(root);
        let duration = if before.is_some() { (view.player.step_ms() * 2 / 3).min(520) } else { 0 };
        glue::glide(root, duration);
    }
}

impl Lanes {
    fn shown(&self, player: &Player) -> Range<usize> {
        let count = player.lanes.len();
        let fit = (((self.width + GAP) / (NARROWEST_LANE + GAP)) as usize).clamp(1, count);
        let first = self.first.min(count - fit);
        first..first + fit
    }

    /// Inside its borders.
    fn lane_width(&self, player: &Player) -> i32 {
        (self.width + GAP) / self.shown(player).len() as i32 - GAP - BORDERS
    }

    fn tabs(&self, context: &Context<Self>, shown: &Range<usize>) -> Html {
        let view = &context.props().view;
        let tabs = view.player.lanes.iter().enumerate().map(|(index, lane)| {
            let first =
                if index < shown.start { index } else { (index + 1).saturating_sub(shown.len()).max(shown.start) };
            let attributes = vec![("aria-pressed", shown.contains(&index).to_string())];
            let name = names::lane(&view.words, lane.runtime);
            control(attributes, name.into(), context.link().callback(move |_| Message::Show(first)))
        });
        let attributes =
            vec![("class", "tabs".into()), ("role", "group".into()), ("aria-label", view.say("lane-tabs"))];
        element("div", attributes, list(tabs))
    }

    fn content(&self, context: &Context<Self>) -> Html {
        let Props { view, only_outputs } = context.props();
        let shown = self.shown(&view.player);
        let all_fit = shown.len() == view.player.lanes.len();
        let width = self.lane_width(&view.player);
        let max_chips = (width / CHIP_WIDTH).clamp(3, 12) as usize;
        let run = match only_outputs {
            true if all_fit => outputs(view),
            true => Html::default(),
            false => html! { <Timelines view={view.clone()} lanes={shown.clone()} {width} /> },
        };
        let status = match view.player.status {
            Status::Loading => Some("loading"),
            Status::Ran => None,
            Status::Refused(_) | Status::Failed(_) => view.player.playbacks().next().map(|_| "stale"),
        };
        list([
            status.map(|id| classed("p", &["lanes-status ", id].concat(), view.say(id).into())).unwrap_or_default(),
            if all_fit { Html::default() } else { list([outputs(view), self.tabs(context, &shown)]) },
            classed("div", "lane-grid live", list(shown.map(|index| lane(view, index, max_chips)))),
            run,
        ])
    }
}

impl Component for Lanes {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        let before = (self.width, self.first);
        match message {
            Message::Resized => self.width = self.root.cast::<Element>().map_or(0, |root| root.client_width()),
            Message::Show(first) => self.first = first,
        }
        (self.width, self.first) != before
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        // A lane that was just added must be seen.
        let count = context.props().view.player.lanes.len();
        if count > old.view.player.lanes.len() {
            self.first = count;
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let player = &context.props().view.player;
        let state = match player.status {
            _ if !player.is_answered() && matches!(player.status, Status::Loading | Status::Ran) => "running",
            Status::Ran => "fresh",
            _ => "stale",
        };
        let style = format!("--lanes: {}; --width: {}px", self.shown(player).len(), self.width);
        let narrow = if self.lane_width(player) < ROOMY_LANE { " narrow" } else { "" };
        let class = ["lanes", narrow, if state == "stale" { " stale" } else { "" }].concat();
        html! {
            <div {class} ref={&self.root} data-state={state} {style}>
                { if self.width > 0 { self.content(context) } else { Html::default() } }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Some(root) = self.root.cast::<Element>() else { return };
        let view = &context.props().view;
        if first {
            let link = context.link().clone();
            link.send_message(Message::Resized);
            self.size = Some(Subscription::to_size(&root, move || link.send_message(Message::Resized)));
        }
        self.motion.rendered(&root, view, [self.width as usize, self.shown(&view.player).start]);
    }
}
