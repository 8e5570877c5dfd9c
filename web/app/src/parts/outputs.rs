//! What each lane prints, line beside line.

use crate::view::{View, classed, element, list};
use tickline_draw::{names, typeset};
use tickline_model::Action;
use tickline_trace::{Level, Playback, differs_at};
use yew::prelude::*;

/// The table holds one page of lines, and follows the cursor.
const PAGE_LINES: usize = 100;
const LINE_CHARS: usize = 400;

pub fn outputs(view: &View) -> Html {
    let player = &view.player;
    let total = player.playbacks().map(|playback| playback.trace().console.len()).max().unwrap_or(0);
    let printed = |playback: &Playback| playback.state(player.moment()).printed;
    let first = player.outputs_from(PAGE_LINES);
    let lines = first..total.min(first + PAGE_LINES);
    let reference = player.reference();

    let cell = |index: usize, line: usize| {
        let lane = &player.lanes[index];
        let Some((playback, shown)) = lane.playback().and_then(|each| Some((each, each.trace().console.get(line)?)))
        else {
            return classed("td", "", Html::default());
        };
        let job = playback.job_of_line(line).unwrap_or(0);
        let differs = reference.is_some_and(|reference| differs_at(playback.trace(), reference, line));
        let states = [
            (line < printed(playback), " printed"),
            (playback.lines_of(player.moment().callback).contains(&line), " current"),
            (matches!(shown.level, Level::Error | Level::Warn), " error"),
            (differs, " differs"),
            (lane.lit.contains(&job), " lit"),
        ];
        let class = states.iter().filter(|(on, _)| *on).fold(String::from("line"), |class, (_, name)| class + name);
        let text: Vec<_> = typeset::shorten(&shown.text, LINE_CHARS).split('\n').map(typeset::visible).collect();
        let mark = if differs { classed("span", "differs-mark", "≠".into()) } else { Html::default() };
        let text = classed("span", "", list([classed("span", "text", text.join("\n").into()), mark]));
        classed("td", "", view.job("button", index, job, vec![("class", class)], text))
    };
    let row = |line: usize| classed("tr", "", list((0..player.lanes.len()).map(|lane| cell(lane, line))));
    let heading = |runtime| element("th", vec![("scope", "col".into())], names::lane(&view.words, runtime).into());
    let table = list([
        classed("caption", "unseen", view.say("show-outputs").into()),
        classed("thead", "", classed("tr", "", list(player.lanes.iter().map(|lane| heading(lane.runtime))))),
        classed("tbody", "", list(lines.clone().map(row))),
    ]);

    let turn =
        |id, line: Option<usize>| line.map_or_else(Html::default, |line| view.button("pill", id, Action::TurnTo(line)));
    let footer = match total {
        0 if player.comparison.is_some() => classed("p", "outputs-footer", view.say("agree-silent").into()),
        ..=PAGE_LINES => Html::default(),
        _ => {
            let range =
                view.words.format("lines-shown", &[("from", &(first + 1)), ("to", &lines.end), ("count", &total)]);
            let earlier = turn("lines-earlier", first.checked_sub(PAGE_LINES));
            let later = turn("lines-later", Some(lines.end).filter(|&end| end < total));
            classed("p", "outputs-footer", list([earlier, range.into(), later]))
        }
    };
    classed("div", "outputs", list([classed("table", "", table), footer]))
}
