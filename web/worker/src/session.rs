//! One request, answered in slices: every lane's first run, then the search for other orders.

use std::{collections::VecDeque, sync::Arc};
use tickline_engine::{Program, Progress, Search, Watchdog, prepare};
use tickline_protocol::{Finding, FirstRun, Reply, Request};

/// For one run. An unoptimised build is many times slower.
const PATIENCE_MS: f64 = if cfg!(debug_assertions) { 30_000.0 } else { 1_000.0 };
/// For the most callbacks that a run may have, which take about 1 s on a desktop.
const EXTRA_MS: f64 = 8.0 * PATIENCE_MS;

pub struct Session {
    request: Request,
    watchdog: Arc<Watchdog>,
    stage: Stage,
    /// The lanes whose search is unfinished. They take turns.
    searches: VecDeque<(usize, Search)>,
}

enum Stage {
    Received,
    Acknowledged,
    Running(Program, Vec<FirstRun>),
    Searching,
    Over,
}

impl Session {
    pub fn new(request: Request, now_ms: fn() -> f64) -> Self {
        let watchdog = Arc::new(Watchdog::new(now_ms, PATIENCE_MS).allowing(EXTRA_MS));
        Self { request, watchdog, stage: Stage::Received, searches: VecDeque::new() }
    }

    /// Does at least one run, and more while `has_time`. `None` once the last reply is out.
    pub fn step(&mut self, has_time: impl Fn() -> bool) -> Option<Reply> {
        let (stage, reply) = match std::mem::replace(&mut self.stage, Stage::Over) {
            // Said before any of the snippet is read, so that the page knows which one killed a worker.
            Stage::Received => (Stage::Acknowledged, Reply::Working),
            Stage::Acknowledged => match prepare(&self.request.source, self.request.kind) {
                Ok(program) => {
                    let program = program.watched_by(self.watchdog.clone()).with_stack(self.request.stack_percent);
                    self.run_lanes(program, Vec::new(), has_time)
                }
                Err(problem) => (Stage::Over, Reply::Refused(problem)),
            },
            Stage::Running(program, runs) => self.run_lanes(program, runs, has_time),
            Stage::Searching if self.searches.is_empty() => (Stage::Over, Reply::Finished),
            Stage::Searching => (Stage::Searching, Reply::Searched(self.search(has_time))),
            Stage::Over => return None,
        };
        self.stage = stage;
        Some(reply)
    }

    pub fn has_untried(&self) -> bool {
        self.searches.iter().any(|(_, search)| search.has_untried())
    }

    fn run_lanes(&mut self, program: Program, mut runs: Vec<FirstRun>, has_time: impl Fn() -> bool) -> (Stage, Reply) {
        while let Some((runtime, choices)) = self.request.lanes.get(runs.len()) {
            let mut search = Search::new(program.clone(), *runtime);
            let Progress::Found(usual) = search.step() else { unreachable!("a search starts with the usual order") };
            let chosen = (!choices.is_empty()).then(|| program.run(*runtime, choices));
            self.searches.push_back((runs.len(), search));
            runs.push(FirstRun { usual: *usual, chosen });
            if runs.len() < self.request.lanes.len() && !has_time() {
                return (Stage::Running(program, runs), Reply::Working);
            }
        }
        (Stage::Searching, Reply::Ran(runs))
    }

    fn search(&mut self, has_time: impl Fn() -> bool) -> Vec<Finding> {
        let mut findings = Vec::new();
        while let Some((lane, mut search)) = self.searches.pop_front() {
            match search.step() {
                Progress::Done { complete } => findings.push(Finding::Done { lane, complete }),
                Progress::Found(trace) => {
                    findings.push(Finding::Order { lane, trace });
                    self.searches.push_back((lane, search));
                }
                Progress::Searching => self.searches.push_back((lane, search)),
            }
            if !has_time() {
                break;
            }
        }
        findings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    use tickline_trace::{End, Runtime, SourceKind};

    fn replies(source: &str, has_time: bool) -> Vec<Reply> {
        let lanes = vec![(Runtime::Node10, Vec::new()), (Runtime::Node26, Vec::new())];
        let mut session = Session::new(Request::new(source.into(), SourceKind::Detect, lanes), || 0.0);
        std::iter::from_fn(|| session.step(|| has_time)).collect()
    }

    fn findings(replies: Vec<Reply>) -> Vec<Finding> {
        let slices = replies.into_iter().filter_map(|reply| match reply {
            Reply::Searched(findings) => Some(findings),
            _ => None,
        });
        slices.flatten().collect()
    }

    #[test]
    fn short_slices_find_what_one_long_slice_does() {
        let race = "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'))";
        let (sliced, whole) = (replies(race, false), replies(race, true));
        assert!(sliced.len() > whole.len());
        assert_eq!(sliced.last(), Some(&Reply::Finished));
        let found = findings(sliced);
        assert_eq!(found.iter().filter(|finding| matches!(finding, Finding::Order { .. })).count(), 2);
        assert_eq!(found, findings(whole));
    }

    #[test]
    fn a_run_that_outlasts_the_watchdog_gives_its_trace_so_far() {
        static SECONDS: AtomicU32 = AtomicU32::new(0);
        let source =
            "console.log('before'); const f = n => n && f(n - 1) + f(n - 1); f(18); console.log('after')".into();
        let request = Request::new(source, SourceKind::Detect, vec![(Runtime::Node26, Vec::new())]);
        let mut session = Session::new(request, || f64::from(SECONDS.fetch_add(1, Relaxed)) * PATIENCE_MS);
        let Some(Reply::Ran(runs)) = std::iter::from_fn(|| session.step(|| true)).nth(1) else { panic!("no run") };
        assert!(matches!(runs[0].usual.end, End::Limit { .. }));
        assert_eq!(runs[0].usual.console.iter().map(|line| &line.text).collect::<Vec<_>>(), ["before"]);
    }

    #[test]
    fn a_refusal_is_the_last_reply() {
        assert!(matches!(replies("let = ;", true)[..], [Reply::Working, Reply::Refused(_)]));
    }
}
