//! The reducer: a snippet, its lanes, and one cursor over them all.

use crate::quiz::{Quiz, Verdict};
use crate::{Lane, Search, text};
use std::rc::Rc;
use tickline_protocol::{Finding, Reply, Request, RunId};
use tickline_trace::{
    Comparison, Cursor, Edit, JobId, LaneChoice, LaneOrders, Link, MAX_LANES, Moment, Playback, Problem, Runtime,
    SourceKind, StepMode, Trace, Transport,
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
pub enum Action {
    Open(Box<Link>),
    Edit(String),
    Fix(Vec<Edit>),
    Click(Option<String>),
    SetKind(SourceKind),
    Retry,
    AddLane,
    RemoveLane(usize),
    SwitchLane(usize, Runtime),
    Choose {
        lane: usize,
        order: usize,
    },
    /// Chooses an order and plays it from the start.
    PlayOrder {
        lane: usize,
        order: usize,
    },
    Heard(RunId, Result<Reply, Failure>),
    TogglePlay,
    /// The next step of playing.
    Tick,
    Step(i32),
    Seek(u32),
    GoTo(Moment),
    GoToJob {
        lane: usize,
        job: JobId,
    },
    /// To the next run of the code at this UTF-16 offset.
    GoToCode(u32),
    /// Shows the page of output that has this line.
    TurnTo(usize),
    SetMode(StepMode),
    SetSpeed(u32),
    PointAtJob {
        lane: usize,
        job: JobId,
    },
    PointAtCode(u32),
    PointAway,
    /// Hides the answer and asks about this lane.
    StartQuiz(usize),
    MoveGuess {
        from: usize,
        to: usize,
    },
    CheckGuess,
    /// Hides the answer again, and keeps the lines as they were arranged.
    GuessAgain,
    EndQuiz,
}

impl Action {
    /// Whether it changes the source, its kind or the lanes.
    pub fn changes_draft(&self) -> bool {
        use Action::*;
        matches!(self, Edit(_) | Fix(_) | Click(_) | SetKind(_) | AddLane | RemoveLane(_) | SwitchLane(..))
    }

    /// What a key does outside the editor.
    pub fn for_key(key: &str) -> Option<Self> {
        match key {
            " " => Some(Self::TogglePlay),
            "ArrowLeft" => Some(Self::Step(-1)),
            "ArrowRight" => Some(Self::Step(1)),
            "Home" => Some(Self::Seek(0)),
            "End" => Some(Self::Seek(u32::MAX)),
            _ => None,
        }
    }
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
        Request { source: self.source.to_string(), kind: self.kind, lanes }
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

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Open(link) => *self = Self { run: self.run + 1, speed: self.speed, ..Self::new(*link) },
            Action::Edit(source) => self.edit(Some(source)),
            Action::Fix(edits) => self.edit(text::apply(&self.source, &edits).filter(|_| self.is_answered())),
            Action::Click(selector) => self.edit(Some(text::with_click(&self.source, selector.as_deref()))),
            Action::SetKind(kind) => {
                self.kind = kind;
                self.change_snippet();
            }
            Action::Retry => self.run += 1,
            Action::AddLane => self.change_lanes(|lanes| {
                let unused = Runtime::ALL.into_iter().find(|&each| lanes.iter().all(|lane| lane.runtime != each));
                lanes.extend(unused.filter(|_| lanes.len() < MAX_LANES).map(|each| LaneChoice::from(each).into()));
            }),
            Action::RemoveLane(lane) if self.lanes.len() > 1 && lane < self.lanes.len() => {
                self.change_lanes(|lanes| drop(lanes.remove(lane)));
            }
            Action::SwitchLane(lane, runtime) if lane < self.lanes.len() => {
                self.change_lanes(|lanes| lanes[lane] = LaneChoice::from(runtime).into());
            }
            Action::RemoveLane(_) | Action::SwitchLane(..) => {}
            Action::Choose { lane, order } => self.choose(lane, order),
            Action::PlayOrder { lane, order } => {
                self.choose(lane, order);
                self.go_to(Moment::at(1));
                self.playing = true;
            }
            Action::Heard(run, heard) if run == self.run => self.hear(heard),
            Action::Heard(..) => {}
            Action::TogglePlay => {
                self.playing = !self.playing;
                if self.playing && self.cursor.step >= self.last_step() {
                    self.cursor.step = 0;
                }
            }
            Action::Tick if self.playing => {
                self.seek(self.cursor().step + 1);
                self.playing = self.cursor.step < self.last_step();
            }
            Action::Tick => {}
            Action::Step(by) => self.seek(self.cursor().step.saturating_add_signed(by)),
            Action::Seek(step) => self.seek(step),
            Action::GoTo(moment) => self.go_to(moment),
            Action::GoToJob { lane, job } => self.go_to_job(lane, job),
            Action::GoToCode(offset) => self.go_to_code(offset),
            Action::TurnTo(line) => self.turned_to = Some(line),
            Action::SetMode(mode) => self.cursor = self.transport.cursor_at(self.moment().callback, mode),
            Action::SetSpeed(speed) => self.speed = speed.max(1),
            Action::PointAtJob { lane, job } => {
                let key = self.playback_with(lane, job).map(|playback| playback.key(job));
                self.light(|playback| key.and_then(|key| playback.job_with_key(key)).into_iter().collect());
            }
            Action::PointAtCode(offset) => {
                let byte = self.is_fresh().then(|| text::from_utf16(&self.source, offset));
                self.light(|playback| byte.map_or(Vec::new(), |byte| playback.jobs_at(byte)));
            }
            Action::PointAway => self.light(|_| Vec::new()),
            Action::StartQuiz(lane) => {
                self.playing = false;
                self.quiz = Some(Quiz::new(lane, &self.lanes));
            }
            Action::MoveGuess { from, to } => self.quiz.iter_mut().for_each(|quiz| quiz.shift(from, to)),
            Action::CheckGuess => self.check_guess(),
            Action::GuessAgain => self.quiz.iter_mut().for_each(|quiz| quiz.verdict = None),
            Action::EndQuiz => self.quiz = None,
        }
    }

    fn edit(&mut self, source: Option<String>) {
        if let Some(source) = source.filter(|source| **source != *self.source) {
            self.source = source.into();
            self.change_snippet();
            self.typed = self.run;
        }
    }

    /// Choices answer one program's races, so they mean nothing to another.
    fn change_snippet(&mut self) {
        self.lanes.iter_mut().for_each(|lane| lane.choices.clear());
        self.playing = false;
        self.run += 1;
    }

    fn change_lanes(&mut self, change: impl FnOnce(&mut Vec<Lane>)) {
        change(&mut self.lanes);
        self.run += 1;
        self.rebuild_transport();
        self.restart_quiz();
    }

    fn restart_quiz(&mut self) {
        self.quiz = self.quiz.as_ref().map(|quiz| Quiz::new(quiz.lane, &self.lanes));
    }

    fn rebuild_transport(&mut self) {
        self.transport = Rc::new(Transport::new(&self.playbacks().collect::<Vec<_>>()));
        self.compare();
    }

    fn compare(&mut self) {
        self.comparison = self.lane_orders().map(|lanes| Rc::new(Comparison::new(&lanes)));
    }

    fn choose(&mut self, lane: usize, order: usize) {
        if let Some(lane) = self.lanes.get_mut(lane) {
            lane.choose(order);
            self.rebuild_transport();
        }
    }

    fn hear(&mut self, heard: Result<Reply, Failure>) {
        match heard {
            Ok(Reply::Working | Reply::Finished) => return,
            Ok(Reply::Ran(runs)) => {
                self.lanes.iter_mut().zip(runs).for_each(|(lane, run)| lane.start(run));
                self.status = Status::Ran;
                self.rebuild_transport();
                self.restart_quiz();
            }
            Ok(Reply::Searched(findings)) => {
                for finding in findings {
                    match finding {
                        Finding::Order { lane, trace } => self.lanes[lane].add(*trace),
                        Finding::Done { lane, complete: true } => self.lanes[lane].search = Search::Complete,
                        Finding::Done { lane, complete: false } => self.lanes[lane].search = Search::Cut,
                    }
                }
                self.compare();
            }
            Ok(Reply::Refused(problem)) => self.give_up(Status::Refused(Rc::new(problem))),
            // What was found before the search died still stands.
            Err(_) if self.is_fresh() => self.give_up(Status::Ran),
            Err(failure) => self.give_up(Status::Failed(failure)),
        }
        self.answered = self.run;
    }

    fn give_up(&mut self, status: Status) {
        self.status = status;
        self.playing = false;
        for lane in self.lanes.iter_mut().filter(|lane| lane.search == Search::Running) {
            lane.search = Search::Cut;
        }
    }

    fn seek(&mut self, step: u32) {
        self.cursor.step = step.min(self.last_step());
        self.turned_to = None;
        self.playing = false;
    }

    fn go_to(&mut self, moment: Moment) {
        self.seek(self.transport.cursor(moment, self.cursor.mode).step);
    }

    /// An event from the screen can arrive just after its lane was replaced.
    fn playback_with(&self, lane: usize, job: JobId) -> Option<&Rc<Playback>> {
        self.lanes.get(lane)?.playback().filter(|playback| (job as usize) < playback.trace().jobs.len())
    }

    fn go_to_job(&mut self, lane: usize, job: JobId) {
        if let Some(moment) = self.playback_with(lane, job).map(|playback| moment_of_job(playback, job)) {
            self.go_to(moment);
        }
    }

    fn go_to_code(&mut self, offset: u32) {
        if !self.is_fresh() || self.hides_answer() {
            return;
        }
        let byte = text::from_utf16(&self.source, offset);
        let moments = |playback: &Playback| -> Vec<Moment> {
            playback.jobs_at(byte).into_iter().map(|job| moment_of_job(playback, job)).collect()
        };
        let runs = self.playbacks().map(moments).find(|runs| !runs.is_empty()).unwrap_or_default();
        let now = self.moment().callback;
        if let Some(&moment) = runs.iter().find(|run| run.callback > now).or(runs.first()) {
            self.go_to(moment);
        }
    }

    fn light(&mut self, jobs: impl Fn(&Playback) -> Vec<JobId>) {
        for lane in &mut self.lanes {
            lane.lit = lane.playback().map_or(Vec::new(), |playback| jobs(playback)).into();
        }
    }

    fn check_guess(&mut self) {
        let Some(quiz) = &mut self.quiz else { return };
        let (lane, verdict) = (quiz.lane, quiz.mark(&self.lanes));
        quiz.verdict = Some(verdict);
        let (Verdict::Right { order } | Verdict::Wrong { order, .. }) = verdict;
        self.choose(lane, order);
        self.go_to(match (verdict, self.lanes[lane].playback()) {
            (Verdict::Wrong { line, .. }, Some(playback)) => playback.moment_of_line(line),
            _ => Moment::END,
        });
    }
}

/// Where it starts, or for a job that never did, where it was asked for.
fn moment_of_job(playback: &Playback, job: JobId) -> Moment {
    let start = playback.callback_of(job).and_then(|callback| playback.start_of(callback));
    playback.moment_of(start.unwrap_or(playback.job(job).created))
}
