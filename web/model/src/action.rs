//! Everything that can happen to a [`Player`](crate::Player).

use crate::Failure;
use tickline_protocol::{Reply, RunId};
use tickline_trace::{Edit, JobId, Link, Moment, Runtime, SourceKind, StepMode};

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

    pub fn only_points(&self) -> bool {
        matches!(self, Self::PointAtJob { .. } | Self::PointAtCode(_) | Self::PointAway)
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
