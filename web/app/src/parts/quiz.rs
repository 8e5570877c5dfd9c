//! Guess the order: the output lines to arrange by dragging, buttons or arrow keys, and then the verdict.

use super::cards::{card, paragraph};
use crate::glue;
use crate::view::{View, classed, element, icon, icon_button, icons, list, rich, select};
use tickline_draw::{explain, names, typeset};
use tickline_model::quiz::{PUZZLE_LINES, Verdict};
use tickline_model::{Action, Search};
use tickline_trace::Moment;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const GLIDE_MS: u32 = 160;

/// What came of the guess, once it has been checked.
pub fn verdict(view: &View) -> Option<Html> {
    let quiz = view.player.quiz.as_ref()?;
    let lane = &view.player.lanes[quiz.lane];
    let playback = lane.playback()?;
    let trace = playback.trace();
    let runtime = names::lane(&view.words, lane.runtime);
    let done = view.button("button", "quiz-done", Action::EndQuiz);
    let card = match quiz.verdict? {
        Verdict::Right { .. } => {
            let mut text = view.words.text("quiz-right", &[("runtime", &runtime)]);
            view.words.append(&mut text, explain::causes(&view.words, trace));
            card("agreeing", view.say("quiz-right-title"), paragraph(rich(&text)), vec![done])
        }
        Verdict::Wrong { line, .. } => {
            let guessed = quiz.texts(&view.player.lanes).get(line).copied().unwrap_or_default();
            let printed = trace.console.get(line).map_or("", |line| &line.text);
            let mut text =
                view.words.text("quiz-wrong", &[("runtime", &runtime), ("guessed", &guessed), ("printed", &printed)]);
            let step = Moment::at(playback.moment_of_line(line).callback);
            view.words.append(&mut text, explain::step(&view.words, playback, step).text);
            if lane.search != Search::Complete {
                view.words.append(&mut text, view.words.text("search-cut", &[]));
            }
            let title = view.words.format("quiz-wrong-title", &[("line", &(line + 1))]);
            let again = view.button("button primary", "try-again", Action::GuessAgain);
            card("parting", title, paragraph(rich(&text)), vec![again, done])
        }
    };
    Some(element("div", vec![("class", "verdict".into()), ("role", "alert".into())], card))
}

pub enum Message {
    Grab(PointerEvent),
    Drag(PointerEvent),
    Drop,
    Move { from: usize, to: usize },
}

#[derive(Default)]
pub struct Puzzle {
    root: NodeRef,
    list: NodeRef,
    /// The place of the line that is being dragged.
    held: Option<usize>,
    /// The place that a line has just moved to, where the focus must follow it.
    moved: Option<usize>,
    announcement: String,
}

impl Puzzle {
    /// The place at a pointer's height. All the rows are equally tall.
    fn place_at(&self, event: &PointerEvent, count: usize) -> Option<usize> {
        let list = self.list.cast::<Element>()?;
        let y = f64::from(event.client_y()) - list.get_bounding_client_rect().top();
        Some(((y / f64::from(list.client_height()) * count as f64) as usize).min(count.checked_sub(1)?))
    }

    fn row(&self, context: &Context<Self>, place: usize, line: usize, text: &str) -> Html {
        let view = context.props();
        let shift = move |by: isize| Message::Move { from: place, to: place.saturating_add_signed(by) };
        let button = |id, path, by| {
            let label = view.words.format(id, &[("text", &text)]);
            icon_button("quiet", label, path, context.link().callback(move |_| shift(by)))
        };
        let onkeydown = context.link().batch_callback(move |event: KeyboardEvent| {
            let by = [("ArrowUp", -1), ("ArrowDown", 1)].into_iter().find(|(key, _)| *key == event.key())?.1;
            event.prevent_default();
            Some(shift(by))
        });
        let class = if self.held == Some(place) { "guess held" } else { "guess" };
        html! {
            <li {class} tabindex="0" data-chip={line.to_string()} {onkeydown}>
                { list([
                    classed("span", "grip", icon(icons::GRIP)),
                    classed("span", "text", typeset::visible(&typeset::shorten(text, 200)).into()),
                    button("quiz-up", icons::UP, -1),
                    button("quiz-down", icons::DOWN, 1),
                ]) }
            </li>
        }
    }
}

impl Component for Puzzle {
    type Message = Message;
    type Properties = View;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let view = context.props();
        let count = view.player.quiz.as_ref().map_or(0, |quiz| quiz.guess.len());
        match message {
            Message::Grab(event) => {
                let on_button = event.target_unchecked_into::<Element>().closest("button").is_ok_and(|it| it.is_some());
                if let Some(list) = self.list.cast::<Element>().filter(|_| !on_button) {
                    let _ = list.set_pointer_capture(event.pointer_id());
                    self.held = self.place_at(&event, count);
                }
            }
            Message::Drag(event) => {
                let Some((from, to)) = self.held.zip(self.place_at(&event, count)) else { return false };
                self.held = Some(to);
                return Component::update(self, context, Message::Move { from, to });
            }
            Message::Drop => self.held = None,
            Message::Move { from, to } if from == to || to >= count => return false,
            Message::Move { from, to } => {
                self.moved = Some(to);
                self.announcement = view.words.format("quiz-moved", &[("place", &(to + 1)), ("count", &count)]);
                view.send.emit(Action::MoveGuess { from, to });
                return false;
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let view = context.props();
        let player = &view.player;
        let Some(quiz) = &player.quiz else { return Html::default() };
        let lane = &player.lanes[quiz.lane];
        let runtimes = player.lanes.iter().map(|lane| names::lane(&view.words, lane.runtime)).collect();
        let picker =
            select("button", view.say("quiz-runtime"), runtimes, quiz.lane, view.send.reform(Action::StartQuiz));
        let hint = match lane.playback() {
            None => view.say("loading"),
            Some(_) if quiz.guess.is_empty() => {
                view.words.format("quiz-unfit", &[("least", PUZZLE_LINES.start()), ("most", PUZZLE_LINES.end())])
            }
            Some(_) => view.say("quiz-hint"),
        };
        let lines = quiz.guess.iter().zip(quiz.texts(&player.lanes)).enumerate();
        let rows = list(lines.map(|(place, (&line, text))| self.row(context, place, line, text)));
        let link = context.link();
        // Until the search ends, a right guess could be marked wrong.
        let is_ready = player.is_fresh() && !quiz.guess.is_empty() && lane.search != Search::Running;
        html! {
            <section class="quiz" ref={&self.root}>
                { classed("header", "", list([classed("h2", "", view.say("quiz-title").into()), picker])) }
                { paragraph(hint.into()) }
                <div class="board">
                    <ol ref={&self.list} onpointerdown={link.callback(Message::Grab)}
                        onpointermove={link.callback(Message::Drag)} onlostpointercapture={link.callback(|_| Message::Drop)}>
                        { rows }
                    </ol>
                </div>
                <div class="card-buttons">
                    <button type="button" class="button primary" disabled={!is_ready} onclick={view.on(Action::CheckGuess)}>
                        { view.say("quiz-check") }
                    </button>
                    { view.button("button", "quiz-give-up", Action::EndQuiz) }
                </div>
                { element("p", vec![("class", "unseen".into()), ("role", "status".into())], (&self.announcement).into()) }
            </section>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let (Some(root), Some(list)) = (self.root.cast::<Element>(), self.list.cast::<Element>()) else { return };
        let moved = self.moved.take();
        glue::glide(&root, if moved.is_some() { GLIDE_MS } else { 0 });
        let row = moved.and_then(|place| list.query_selector(&format!("li:nth-child({})", place + 1)).ok()?);
        if let Some(row) = row {
            let _ = row.unchecked_into::<HtmlElement>().focus();
        }
    }
}
