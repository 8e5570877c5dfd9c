//! The live part of one lane: its runtime and orders, phases, sentence, queues and notes.

use crate::view::{View, classed, control, element, icon_button, icons, list, reference, rich, select};
use tickline_draw::{Chip, LaneView, Place, QueueView, explain, names};
use tickline_model::{Action, Lane, Search};
use tickline_trace::{End, NoteKind, Runtime, Stage};
use yew::prelude::*;

/// With more orders than this, the races go in a menu.
const ORDER_PILLS: usize = 2;
/// A loop can make a note at every turn.
const MAX_NOTES: usize = 12;

/// Four children, which a row of lanes keeps level.
pub fn lane(view: &View, index: usize, max_chips: usize) -> Html {
    let lane = &view.player.lanes[index];
    let name = names::lane(&view.words, lane.runtime);
    let body = lane.playback().map(|playback| {
        let live = LaneView::new(&view.words, playback, view.player.moment(), max_chips);
        let rest = classed("div", "", list([queues(view, index, &live), notes(view, index)]));
        list([phases(view, &live), sentence(&live), rest])
    });
    let attributes = vec![("class", "lane".into()), ("aria-label", name), ("data-runtime", lane.runtime.id().into())];
    element("section", attributes, list([header(view, index), body.unwrap_or_default()]))
}

fn header(view: &View, index: usize) -> Html {
    let lane = &view.player.lanes[index];
    let name = |runtime| names::lane(&view.words, runtime);
    let chosen = Runtime::ALL.iter().position(|&runtime| runtime == lane.runtime).unwrap_or(0);
    let on_pick = view.send.reform(move |picked: usize| Action::SwitchLane(index, Runtime::ALL[picked]));
    let label = view.words.format("lane-runtime", &[("number", &(index + 1))]);
    let remove = (view.player.lanes.len() > 1).then(|| {
        let label = view.words.format("lane-remove", &[("runtime", &name(lane.runtime))]);
        icon_button("quiet remove", label, icons::CLOSE, view.on(Action::RemoveLane(index)))
    });
    let runtime = select("runtime", label, Runtime::ALL.map(name).into(), chosen, on_pick);
    classed("div", "lane-header", list([runtime, orders(view, index), remove.unwrap_or_default()]))
}

pub fn orders(view: &View, index: usize) -> Html {
    let Lane { orders, chosen, search, .. } = &view.player.lanes[index];
    if orders.is_empty() {
        return Html::default();
    }
    let (state, id) = match search {
        Search::Running => ("running", "search-running"),
        Search::Complete => ("complete", "search-complete"),
        Search::Cut => ("cut", "search-cut"),
    };
    let count = element(
        "span",
        vec![("class", "order-count".into()), ("data-search", state.into()), ("title", view.say(id))],
        names::order_count(&view.words, orders.len(), *search == Search::Complete).into(),
    );
    let name = |order| names::order(&view.words, order, orders.len());
    let pill = |order: usize| {
        let attributes = vec![
            ("class", "pill".into()),
            ("aria-pressed", (order == *chosen).to_string()),
            ("title", explain::causes(&view.words, orders[order].trace()).to_string()),
        ];
        control(attributes, name(order).into(), view.on(Action::Choose { lane: index, order }))
    };
    let choice = match orders.len() {
        1 => Html::default(),
        count @ ..=ORDER_PILLS => list((0..count).map(pill)),
        count => {
            let on_pick = view.send.reform(move |order| Action::Choose { lane: index, order });
            select("pill", view.say("order"), (0..count).map(name).collect(), *chosen, on_pick)
        }
    };
    classed("div", "orders", list([count, classed("span", "unseen", view.say(id).into()), choice]))
}

pub fn phases(view: &View, live: &LaneView) -> Html {
    let phases = live
        .phases
        .iter()
        .map(|phase| element("li", vec![("aria-current", phase.active.to_string())], phase.label.as_str().into()));
    element("ol", vec![("class", "phases".into()), ("aria-label", view.say("phases"))], list(phases))
}

pub fn sentence(live: &LaneView) -> Html {
    let text = list([rich(&live.sentence.text), reference(live.sentence.reference)]);
    element("p", vec![("class", "sentence".into()), ("data-steady", String::new())], text)
}

/// Whatever holds for the whole run: this order's cause, a bad end, the engine's notes, a search that was cut.
pub fn notes(view: &View, index: usize) -> Html {
    let lane = &view.player.lanes[index];
    let Some(playback) = lane.playback() else { return Html::default() };
    let trace = playback.trace();
    let mut notes = Vec::new();
    if lane.chosen > 0 {
        notes.push(classed("li", "cause", rich(&explain::causes(&view.words, trace))));
    }
    // At the end, the step's own sentence says it.
    if trace.end != End::Finished && playback.state(view.player.moment()).stage != Stage::Ended {
        notes.push(classed("li", "bad", rich(&explain::end(&view.words, trace))));
    }
    for note in trace.notes.iter().take(MAX_NOTES) {
        let fix = match &note.kind {
            NoteKind::UndeclaredModule { fix, .. }
            | NoteKind::MissingFile { fix, .. }
            | NoteKind::MissingElement { fix: Some(fix), .. } => {
                view.button("pill fix", "fix", Action::Fix(vec![fix.clone()]))
            }
            _ => Html::default(),
        };
        notes.push(classed("li", "", list([rich(&explain::note(&view.words, lane.runtime, note)), fix])));
    }
    if lane.search == Search::Cut {
        notes.push(classed("li", "", view.say("search-cut").into()));
    }
    // A long list scrolls, which a keyboard must be able to do.
    let mut attributes = vec![("class", "notes".into())];
    attributes.extend((notes.len() > 1).then(|| ("tabindex", "0".into())));
    element("ul", attributes, list(notes))
}

/// The board on which `glue::glide` moves the chips.
pub fn queues(view: &View, index: usize, live: &LaneView) -> Html {
    let row = |QueueView { place, label, chips, more }: &QueueView| {
        let chips = list(chips.iter().map(|each| chip(view, index, each)));
        let more = if *more > 0 { classed("span", "more", format!("+{more}").into()) } else { Html::default() };
        let class = match place {
            Place::Stack => "queue stack",
            Place::Queue(_) => "queue",
            Place::Waiting => "queue waiting",
        };
        let contents = element("dd", vec![("data-steady", String::new())], list([chips, more]));
        classed("div", class, list([classed("dt", "", label.into()), contents]))
    };
    let rows = classed("dl", "", list(live.rows.iter().map(row)));
    classed("div", "board", list([rows, classed("div", "ghosts", Html::default())]))
}

fn chip(view: &View, lane: usize, Chip { key, job, label, detail, tone }: &Chip) -> Html {
    let lit = if view.player.lanes[lane].lit.contains(job) { " lit" } else { "" };
    let attributes = vec![("class", ["chip ", tone, lit].concat()), ("data-chip", key.to_string())];
    let detail = detail.as_ref().map(|detail| classed("small", "", detail.into()));
    view.job("button", lane, *job, attributes, list([label.into(), detail.unwrap_or_default()]))
}
