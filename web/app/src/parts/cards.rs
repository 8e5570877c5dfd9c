//! The card beside the code: why it did not run, or where the lanes part.

use crate::view::{View, classed, element, list, reference, rich};
use tickline_draw::explain;
use tickline_model::{Action, Failure, Status};
use tickline_trace::Problem;
use yew::prelude::*;

/// `kind` is a class that colours its edge.
pub fn card(kind: &str, title: String, body: Html, buttons: Vec<Html>) -> Html {
    let buttons = if buttons.is_empty() { Html::default() } else { classed("div", "card-buttons", list(buttons)) };
    classed("section", &["card ", kind].concat(), list([classed("h2", "", title.into()), body, buttons]))
}

pub fn banner(children: Html) -> Html {
    element("div", vec![("class", "banner".into()), ("role", "alert".into())], children)
}

pub fn paragraph(text: Html) -> Html {
    classed("p", "", text)
}

/// Why there is no fresh result, if there is none.
pub fn trouble(view: &View) -> Option<Html> {
    let card = match &view.player.status {
        Status::Refused(problem) => refusal(view, problem),
        Status::Failed(failure) => {
            let id = if *failure == Failure::Stopped { "engine-stopped" } else { "engine-not-loaded" };
            let retry = view.button("button", "try-again", Action::Retry);
            card("bad", view.say("engine-title"), paragraph(view.rich(id, &[])), vec![retry])
        }
        Status::Loading | Status::Ran => return None,
    };
    Some(element("div", vec![("class", "trouble".into()), ("role", "alert".into())], card))
}

fn refusal(view: &View, problem: &Problem) -> Html {
    let title = view.words.format("problem-title", &[("line", &problem.span.map_or(0, |span| span.line))]);
    let fix = (!problem.fix.is_empty()).then(|| view.button("button primary", "fix", Action::Fix(problem.fix.clone())));
    card("bad", title, paragraph(rich(&explain::problem(&view.words, problem))), fix.into_iter().collect())
}

/// Where the lanes part and why, or that they agree.
pub fn comparison(view: &View) -> Html {
    let player = &view.player;
    let (Some(comparison), Some(lanes)) = (&player.comparison, player.lane_orders()) else { return Html::default() };
    let verdicts = explain::comparison(&view.words, &lanes, comparison).into_iter().enumerate();
    list(verdicts.map(|(index, verdict)| {
        let paragraphs = verdict
            .paragraphs
            .iter()
            .enumerate()
            .map(|(nth, text)| paragraph(list([rich(text), reference(verdict.reference.filter(|_| nth == 0))])));
        let parting = comparison.partings.get(index);
        let go = player.parting_moment(index).map(|moment| view.button("button", "go-to-step", Action::GoTo(moment)));
        let other = match parting {
            Some(parting) => parting.matching.map(|matching| (matching.lane, matching.order)),
            None => (player.lanes.iter().enumerate())
                .find(|(_, lane)| lane.orders.len() > 1)
                .map(|(index, lane)| (index, usize::from(lane.chosen == 0))),
        };
        let other = other.map(|(lane, order)| view.button("button", "play-other", Action::PlayOrder { lane, order }));
        let kind = if parting.is_some() { "parting" } else { "agreeing" };
        card(kind, verdict.title.clone(), list(paragraphs), go.into_iter().chain(other).collect())
    }))
}
