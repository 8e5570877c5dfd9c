//! A snippet, its lanes, and one cursor over them all.

mod reducer;

use crate::quiz::Quiz;
use crate::{Lane, text};
use std::rc::Rc;
use tickline_protocol::{Request, RunId};
use tickline_trace::{
    Comparison, Cursor, LaneOrders, Link, Moment, Playback, Problem, SourceKind, StepMode, Trace, Transport,
};

/// Just after the main script, when the queues first have something in them.
const OPENING: Cursor = Cursor { mode: StepMode::Callback, step: 1 };
/// Percentages of the normal pace.
pub const SPEEDS: [u32; 5] = [50, 100, 200, 400, 1600];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    NotLoaded,
    /// The worker died or stopped answering, and was replaced.
    Stopped,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The engine has not answered yet.
    Loading,
    Ran,
    Refused(Rc<Problem>),
    Failed(Failure),
}

#[derive(Clone, Debug)]
pub struct Player {
    pub source: Rc<str>,
    pub kind: SourceKind,
    pub lanes: Vec<Lane>,
    /// The last answer, which may be about an earlier text.
    pub status: Status,
    pub transport: Rc<Transport>,
    /// `None` until every lane has an order.
    pub comparison: Option<Rc<Comparison>>,
    pub playing: bool,
    pub speed: u32,
    pub quiz: Option<Quiz>,
    /// Goes up whenever the engine must run again.
    pub run: RunId,
    /// The run that last came from typing, which is worth a pause.
    typed: RunId,
    answered: RunId,
    /// Not clamped, so that it survives a half-typed snippet with fewer steps.
    cursor: Cursor,
    /// The output line that the reader has turned to since the cursor last moved.
    turned_to: Option<usize>,
}

impl Player {
    pub fn new(link: Link) -> Self {
        Self {
            source: text::with_plain_line_breaks(&link.source).into(),
            kind: link.kind,
            lanes: link.lanes.into_iter().map(Lane::from).collect(),
            status: Status::Loading,
            transport: Rc::new(Transport::new(&[])),
            comparison: None,
            playing: link.autoplay && !link.quiz,
            speed: 100,
            quiz: link.quiz.then(Quiz::default),
            run: 1,
            typed: 0,
            answered: 0,
            cursor: link.cursor.unwrap_or(OPENING),
            turned_to: None,
        }
    }

    /// What is on screen, as a link.
    pub fn link(&self) -> Link {
        let mut lanes: Vec<_> = self.lanes.iter().map(Lane::choice).collect();
        // A link's quiz is about its first lane.
        lanes[..=self.quiz.as_ref().map_or(0, |quiz| quiz.lane)].rotate_right(1);
        let cursor = Some(if self.status == Status::Loading { self.cursor } else { self.cursor() });
        Link { kind: self.kind, lanes, cursor, quiz: self.quiz.is_some(), ..Link::new(&*self.source) }
    }

    pub fn request(&self) -> Request {
        let lanes = self.lanes.iter().map(|lane| (lane.runtime, lane.choices.clone())).collect();
        Request::new(self.source.to_string(), self.kind, lanes)
    }

    pub fn is_typing(&self) -> bool {
        self.typed == self.run
    }

    /// Whether `status` is about the text as it stands.
    pub fn is_answered(&self) -> bool {
        self.answered == self.run
    }

    /// Whether the lanes, and so their spans, are about the text as it stands.
    pub fn is_fresh(&self) -> bool {
        self.is_answered() && self.status == Status::Ran
    }

    pub fn hides_answer(&self) -> bool {
        self.quiz.as_ref().is_some_and(|quiz| quiz.verdict.is_none())
    }

    pub fn last_step(&self) -> u32 {
        self.transport.last_step(self.cursor.mode)
    }

    pub fn cursor(&self) -> Cursor {
        Cursor { step: self.cursor.step.min(self.last_step()), ..self.cursor }
    }

    /// For the transport: with no run, the only step is the end, but nothing has finished.
    pub fn shown_cursor(&self) -> Cursor {
        if self.playbacks().next().is_some() { self.cursor() } else { Cursor { step: 0, ..self.cursor } }
    }

    pub fn moment(&self) -> Moment {
        self.transport.moment(self.cursor)
    }

    /// Milliseconds between two steps of playing.
    pub fn step_ms(&self) -> u32 {
        (if self.cursor.mode == StepMode::Callback { 160_000 } else { 100_000 }) / self.speed
    }

    /// The order on show in each lane that has one.
    pub fn playbacks(&self) -> impl Iterator<Item = &Playback> {
        self.lanes.iter().filter_map(|lane| lane.playback().map(Rc::as_ref))
    }

    /// Every lane's orders, once each lane has one.
    pub fn lane_orders(&self) -> Option<Vec<LaneOrders<'_>>> {
        self.lanes.iter().map(Lane::lane_orders).collect()
    }

    /// The run that the ≠ marks compare with.
    pub fn reference(&self) -> Option<&Trace> {
        Some(self.lanes[self.comparison.as_ref()?.reference].playback()?.trace())
    }

    /// The step at which the lanes part for the `nth` time, from 0.
    pub fn parting_moment(&self, nth: usize) -> Option<Moment> {
        let parting = self.comparison.as_ref()?.partings.get(nth)?;
        let printed = self.lanes[parting.lane].playback()?.moment_of_line(parting.line);
        Some(if printed.callback == parting.callback { printed } else { Moment::at(parting.callback) })
    }

    /// The first line of the page of output to show: the one last turned to, or else the cursor's.
    pub fn outputs_from(&self, page_lines: usize) -> usize {
        let moment = self.moment();
        let first_line = |playback: &Playback| match moment.event {
            None if moment.callback <= playback.callbacks() => playback.lines_of(moment.callback).start,
            _ => playback.state(moment).printed,
        };
        let lines = self.playbacks().map(|playback| playback.trace().console.len()).max().unwrap_or(0);
        let line = self.turned_to.or_else(|| self.playbacks().map(first_line).max()).unwrap_or(0);
        line.min(lines.saturating_sub(1)) / page_lines * page_lines
    }
}
