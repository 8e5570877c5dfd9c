//! The editor, with each lane's running code lit.

use crate::glue::{self, Handler, handler};
use crate::view::View;
use std::rc::Rc;
use tickline_draw::names;
use tickline_model::{Action, Player, Status, text};
use tickline_trace::{Playback, Queue, Span};
use yew::prelude::*;

/// Code in a loop can stand for thousands of jobs, all with the same few spans.
const LIT_JOBS: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Mark {
    pub span: Span,
    pub class: String,
    /// The lanes that are running it, separated by spaces.
    pub badges: String,
}

/// What to light in the source: a problem, or else each lane's running code and whatever is pointed at.
pub fn marks(player: &Player) -> Vec<Mark> {
    let plain = |span, class: &str| Mark { span, class: class.into(), badges: String::new() };
    if let (Status::Refused(problem), true) = (&player.status, player.is_answered()) {
        return problem.span.map(|span| plain(span, "code-problem")).into_iter().collect();
    }
    let mut marks: Vec<Mark> = Vec::new();
    if !player.is_fresh() || player.hides_answer() {
        return marks;
    }
    for playback in player.playbacks() {
        let state = playback.state(player.moment());
        let Some(span) = state.span else { continue };
        let badge = names::badge(playback.trace().runtime);
        let tone = names::tone(state.running.map_or(Queue::Script, |job| playback.job(job).queue));
        match marks.iter_mut().find(|mark| mark.span == span) {
            Some(mark) => mark.badges.extend([" ", badge]),
            None => marks.push(Mark { span, class: ["code-running ", tone].concat(), badges: badge.into() }),
        }
    }
    for lane in &player.lanes {
        let Some(playback) = lane.playback() else { continue };
        for span in lane.lit.iter().take(LIT_JOBS).flat_map(|&job| spans_of(playback, job)) {
            let mark = plain(span, "code-lit");
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
    }
    marks
}

/// The code that asked for a job, and the calls with which it printed.
fn spans_of(playback: &Playback, job: u32) -> impl Iterator<Item = Span> {
    let site = playback.job(job).site.filter(|_| names::line(playback, job).is_some());
    let lines = playback.callback_of(job).map_or(0..0, |callback| playback.lines_of(callback));
    site.into_iter().chain(lines.take(LIT_JOBS).filter_map(|line| playback.span_of_line(line)))
}

#[derive(Default)]
pub struct Editor {
    parent: NodeRef,
    editor: Option<(glue::Editor, [Handler; 3])>,
    source: Option<Rc<str>>,
    label: String,
    marks: Vec<Mark>,
}

impl Component for Editor {
    type Message = ();
    type Properties = View;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <div class="editor" ref={&self.parent} /> }
    }

    /// Here and not after a render, so that the layout which the lanes force covers the editor too.
    fn changed(&mut self, context: &Context<Self>, _: &View) -> bool {
        self.show(context.props());
        false
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        self.show(context.props());
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.editor.iter().for_each(|(editor, _)| editor.destroy());
    }
}

impl Editor {
    fn show(&mut self, view: &View) {
        let Some(parent) = self.parent.cast() else { return };
        let (editor, _) = self.editor.get_or_insert_with(|| {
            let actions: [fn(wasm_bindgen::JsValue) -> Action; 3] = [
                |text| Action::Edit(text.as_string().unwrap_or_default()),
                |offset| offset.as_f64().map_or(Action::PointAway, |offset| Action::PointAtCode(offset as u32)),
                |offset| Action::GoToCode(offset.as_f64().unwrap_or_default() as u32),
            ];
            let handlers = actions.map(|action| {
                let send = view.send.clone();
                handler(move |value| send.emit(action(value)))
            });
            (glue::Editor::new(&parent, &handlers[0], &handlers[1], &handlers[2]), handlers)
        });

        let source = &view.player.source;
        if !self.source.replace(source.clone()).is_some_and(|shown| Rc::ptr_eq(&shown, source)) {
            editor.set_text(source);
        }
        let label = view.say("editor-label");
        if label != self.label {
            editor.set_label(&label);
            self.label = label;
        }
        let marks = marks(&view.player);
        if marks != self.marks {
            for Mark { span, class, badges } in &marks {
                editor.add_mark(text::to_utf16(source, span.start), text::to_utf16(source, span.end), class, badges);
            }
            editor.show_marks();
            self.marks = marks;
        }
    }
}
