//! The pending, poll and close phases, and the requests that feed them.

use super::drain;
use crate::host::{Flow, HostRef, Instant, Work};
use std::collections::VecDeque;
use tickline_trace::{JobId, JobKind, Phase, Queue, Race, limits};

/// A request older than this has finished, however slow its thread was.
const SURELY_DONE_MS: f64 = limits::STALL_MS as f64 + 1.0;

#[derive(Default)]
pub(super) struct Io<'js> {
    requests: VecDeque<Request<'js>>,
    pending: VecDeque<(JobId, Work<'js>)>,
    closing: Vec<(JobId, Work<'js>)>,
}

/// How an operation gets to its callback.
#[derive(Clone, Copy)]
pub(super) struct Route {
    /// Each of its successive requests needs a poll phase of its own.
    pub turns: u8,
    /// From the first of those to its end.
    pub takes_ms: f64,
    /// It runs on the thread pool, so it may be slow, or overtake another.
    pub is_pooled: bool,
}

struct Request<'js> {
    job: JobId,
    work: Work<'js>,
    route: Route,
    /// When its last step began.
    began: Instant,
    ready: Option<Instant>,
}

impl Io<'_> {
    pub fn is_busy(&self) -> bool {
        !self.requests.is_empty() || self.has_callbacks()
    }

    pub fn has_callbacks(&self) -> bool {
        !self.pending.is_empty() || !self.closing.is_empty()
    }
}

/// Starts an operation whose callback runs in a poll phase.
pub(super) fn request<'js>(host: HostRef<'js>, name: &str, route: Route, work: Work<'js>) {
    let job = host.named_job(JobKind::Io, Queue::Poll, name);
    host.wait(job);
    host.node.io.borrow_mut().requests.push_back(Request { job, work, route, began: host.now(), ready: None });
}

/// Defers a callback to the next pending phase.
pub(super) fn defer<'js>(host: HostRef<'js>, name: &str, work: Work<'js>) {
    let job = host.named_job(JobKind::Io, Queue::Pending, name);
    host.enqueue(job);
    host.node.io.borrow_mut().pending.push_back((job, work));
}

/// Closes a handle, whose callback runs in the next close phase.
pub(super) fn close<'js>(host: HostRef<'js>, name: &str, work: Work<'js>) {
    let job = host.named_job(JobKind::Close, Queue::Close, name);
    host.enqueue(job);
    host.node.io.borrow_mut().closing.push((job, work));
}

fn run_each<'js>(host: HostRef<'js>, phase: Phase, jobs: impl IntoIterator<Item = (JobId, Work<'js>)>) -> Flow {
    host.set_phase(phase);
    jobs.into_iter()
        .try_for_each(|(job, work)| drain::make_callback(host, || drain::run_job(host, job, work)).map(drop))
}

pub(super) fn run_pending(host: HostRef) -> Flow {
    let pending = std::mem::take(&mut host.node.io.borrow_mut().pending);
    run_each(host, Phase::Pending, pending)
}

/// libuv keeps closing handles on a stack.
pub(super) fn run_close_callbacks(host: HostRef) -> Flow {
    let closing = std::mem::take(&mut host.node.io.borrow_mut().closing);
    run_each(host, Phase::Close, closing.into_iter().rev())
}

/// Takes one snapshot of what has finished, after sleeping until there is something if the loop has nothing else to do.
pub(super) fn poll(host: HostRef, may_sleep: bool, timer: Option<Instant>) -> Flow {
    let mut requests = std::mem::take(&mut host.node.io.borrow_mut().requests);
    let now = if requests.is_empty() { host.now() } else { host.read_clock() };
    host.spend(requests.len() as u64);
    for request in &mut requests {
        let is_old = now.ms - request.began.ms > SURELY_DONE_MS.max(request.route.takes_ms);
        request.ready.get_or_insert(if is_old { request.began } else { now + request.route.takes_ms });
    }
    if may_sleep {
        let next_step = |request: &Request| request.ready.filter(|_| request.route.turns == 1).unwrap_or(now);
        let io = requests.iter().map(next_step).min_by(|a, b| a.ms.total_cmp(&b.ms));
        match (io, timer) {
            (Some(io), Some(timer)) => host.sleep_until(if host.is_by(io, timer, true) { io } else { timer }),
            (Some(wake), None) | (None, Some(wake)) => host.sleep_until(wake),
            (None, None) => {}
        }
    }
    let finished = take_finished(host, &mut requests);
    host.node.io.borrow_mut().requests = requests;
    finished.iter().for_each(|request| host.enqueue(request.job));
    run_each(host, Phase::Poll, finished.into_iter().map(|request| (request.job, request.work)))
}

fn take_finished<'js>(host: HostRef<'js>, requests: &mut VecDeque<Request<'js>>) -> Vec<Request<'js>> {
    let now = host.now();
    let has_immediates = host.node.immediates.borrow().has_any();
    let has_rivals = has_immediates || requests.len() > 1 || host.node.timers.borrow().is_due_soon(now);
    let may_vary = |request: &Request| request.route.is_pooled && now.ms - request.began.ms <= SURELY_DONE_MS;
    let mut finished: Vec<Request> = Vec::new();
    for mut request in std::mem::take(requests) {
        if request.route.turns > 1 {
            request.route.turns -= 1;
            request.began = now;
            requests.push_back(request);
        } else if !host.is_by(request.ready.unwrap_or(now), now, has_immediates)
            || (may_vary(&request) && host.departs(Race::SlowIo, Some(request.job), has_rivals))
        {
            requests.push_back(request);
        } else {
            let overtakes = finished.last().is_some_and(may_vary)
                && request.route.is_pooled
                && host.departs(Race::IoOvertakes, Some(request.job), true);
            finished.insert(finished.len() - usize::from(overtakes), request);
        }
    }
    finished
}
