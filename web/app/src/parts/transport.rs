//! One transport for all lanes, and the words that a screen reader hears as it moves.

use crate::view::{View, classed, control, element, icon, icon_button, icons, list, select};
use tickline_draw::{explain, names};
use tickline_model::{Action, SPEEDS};
use tickline_trace::{Moment, StepMode};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MODES: [(StepMode, &str); 2] = [(StepMode::Callback, "mode-callback"), (StepMode::Event, "mode-event")];

pub fn buttons(view: &View) -> Html {
    let button = |id, path, action| icon_button("button square", view.say(id), path, view.on(action));
    let (id, path) = if view.player.playing { ("pause", icons::PAUSE) } else { ("play", icons::PLAY) };
    let play = list([icon(path), classed("span", "play-label", view.say(id).into())]);
    let buttons = [
        button("first-step", icons::FIRST, Action::Seek(0)),
        button("step-back", icons::BACK, Action::Step(-1)),
        control(vec![("class", "button primary play".into())], play, view.on(Action::TogglePlay)),
        button("step-forward", icons::FORWARD, Action::Step(1)),
        button("last-step", icons::LAST, Action::Seek(u32::MAX)),
    ];
    classed("div", "transport-buttons", list(buttons))
}

/// "Callback 3 of 5".
pub fn position(view: &View) -> String {
    let (cursor, last) = (view.player.shown_cursor(), view.player.last_step());
    let id = match (cursor.step, cursor.mode) {
        (0, _) => "position-start",
        (step, _) if step == last => "position-end",
        (_, StepMode::Callback) => "position-callback",
        (_, StepMode::Event) => "position-event",
    };
    view.words.format(id, &[("step", &cursor.step), ("count", &(last - 1))])
}

pub fn scrubber(view: &View) -> Html {
    let player = &view.player;
    let (cursor, last) = (player.shown_cursor(), player.last_step());
    // CSS divides, which keeps float formatting out of the wasm.
    let at = |step: u32| format!("--at: calc({step} / {last})");
    let oninput = view.send.reform(|event: InputEvent| {
        Action::Seek(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32)
    });
    let parting = player.comparison.as_ref().and_then(|comparison| comparison.partings.first());
    let mark = parting.zip(player.parting_moment(0)).map(|(parting, moment): (_, Moment)| {
        let label = view.words.format("part-title", &[("line", &(parting.line + 1))]);
        let attributes = vec![
            ("class", "parting-mark".into()),
            ("style", at(player.transport.cursor(moment, cursor.mode).step)),
            ("title", label.clone()),
            ("aria-label", label),
        ];
        control(attributes, "≠".into(), view.on(Action::GoTo(moment)))
    });
    html! {
        <div class="scrubber">
            <input type="range" max={last.to_string()} value={cursor.step.to_string()} style={at(cursor.step)}
                aria-label={view.say("scrubber")} aria-valuetext={position(view)} {oninput} />
            { mark }
        </div>
    }
}

pub fn settings(view: &View) -> Html {
    let mode = MODES.iter().position(|(mode, _)| *mode == view.player.cursor().mode).unwrap_or(0);
    let speed = SPEEDS.iter().position(|speed| *speed == view.player.speed).unwrap_or(0);
    let speeds =
        SPEEDS.map(|speed| if speed < 100 { format!("0.{}×", speed / 10) } else { format!("{}×", speed / 100) });
    let on_mode = view.send.reform(|index: usize| Action::SetMode(MODES[index].0));
    let on_speed = view.send.reform(|index: usize| Action::SetSpeed(SPEEDS[index]));
    list([
        select("button", view.say("mode"), MODES.map(|(_, id)| view.say(id)).into(), mode, on_mode),
        select("button", view.say("speed"), speeds.into(), speed, on_speed),
    ])
}

/// Unseen. While playing it only names the callbacks, as there is no time to read out sentences.
pub fn announcer(view: &View) -> Html {
    let player = &view.player;
    let mut lines = Vec::new();
    if !player.hides_answer() && player.comparison.is_some() {
        lines.push(position(view));
        for playback in player.playbacks() {
            let what = match playback.job_at(player.moment().callback).filter(|_| player.playing) {
                Some(job) => names::callback(&view.words, playback, job),
                None => explain::step(&view.words, playback, player.moment()).text.to_string(),
            };
            lines.push([&names::lane(&view.words, playback.trace().runtime), ": ", &what].concat());
        }
    }
    element("div", vec![("class", "unseen announcer".into()), ("role", "status".into())], lines.join("\n").into())
}
