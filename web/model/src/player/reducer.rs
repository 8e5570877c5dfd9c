//! What each action does to the player.

use super::{Failure, OPENING, Player, Status};
use crate::quiz::{Quiz, Verdict};
use crate::{Action, Lane, Search, text};
use std::rc::Rc;
use tickline_protocol::{Finding, Reply};
use tickline_trace::{Comparison, JobId, LaneChoice, MAX_LANES, Moment, Playback, Runtime, Transport};

impl Player {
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
                self.playing = !self.playing && !self.hides_answer();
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
            if text::is_replacement(&self.source, &source) {
                self.cursor.step = OPENING.step;
            }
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
