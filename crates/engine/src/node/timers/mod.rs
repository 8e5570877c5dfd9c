//! Node's timers: one first-in, first-out list for each duration, and the lists in order of expiry.

mod api;
mod handle_per_list;
mod one_handle;

pub use api::describe_timer;
pub(super) use api::{clear, install, set, unref};
pub(super) use handle_per_list::resume_list;

use super::{Unwind, drain, event_loop};
use crate::host::{Flow, HostRef, Instant};
use rquickjs::Result;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use tickline_trace::{DelayRule, Drain, JobId, JobKind, Phase, Queue, limits};

type Callback<'js> = Rc<dyn Fn() -> Result<()> + 'js>;
/// Orders the lists: by expiry, then by which was armed first.
type Place = (u64, u64);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ListKey {
    /// The bits of a duration.
    Duration(u64),
    /// Up to Node 10, `unref` gives a timer a libuv handle of its own.
    Alone(usize),
}

#[derive(Default)]
pub(super) struct Timers<'js> {
    all: Vec<Timer<'js>>,
    lists: FxHashMap<ListKey, List>,
    armed: BTreeMap<Place, ListKey>,
    armings: u64,
    referenced: usize,
    /// How many timers are set, and how many of those are intervals.
    set: usize,
    intervals: usize,
    /// libuv's copy of the clock, which only some calls refresh.
    cached: Instant,
    /// From Node 11, when the one libuv timer behind all the lists fires.
    handle: Option<Instant>,
    /// A list has been discarded. Up to Node 10 its handle is closing, so poll does not sleep.
    has_closed: bool,
    /// The clock at which the trace last showed which timers are due.
    shown_at: f64,
    /// In `armed`, the trace shows every timer of the lists ahead of this place as due.
    shown_up_to: Place,
}

struct Timer<'js> {
    /// `None` once it is cleared.
    callback: Option<Callback<'js>>,
    delay: f64,
    adjusted: Option<DelayRule>,
    repeats: Option<u32>,
    is_referenced: bool,
    is_alone: bool,
    /// It has been turned into a number, which can now clear it.
    has_id: bool,
    entry: Option<Entry>,
    last_job: Option<JobId>,
}

/// A timer's place in a list.
#[derive(Clone, Copy)]
struct Entry {
    job: JobId,
    list: ListKey,
    due: Instant,
    is_shown_due: bool,
}

#[derive(Default)]
struct List {
    /// A timer that has left stays here until it reaches the front, and is known by its job.
    timers: VecDeque<(usize, JobId)>,
    expiry: Instant,
    /// Its place in `armed`.
    place: Option<Place>,
    /// On Node 8, a throw in a shorter list has put this one off until a tick.
    is_put_off: bool,
}

impl Timers<'_> {
    pub fn keep_loop_alive(&self) -> bool {
        self.referenced > 0
    }

    pub fn take_has_closed(&mut self) -> bool {
        std::mem::take(&mut self.has_closed)
    }

    pub fn is_due_soon(&self, now: Instant) -> bool {
        self.first_list().is_some_and(|(_, expiry)| expiry.ms <= now.ms + 1.0)
    }

    fn first_list(&self) -> Option<(ListKey, Instant)> {
        self.armed.values().next().map(|key| (*key, self.lists[key].expiry))
    }

    fn arm(&mut self, key: ListKey, expiry: Instant) {
        self.disarm(key);
        self.armings += 1;
        let (list, place) = (self.lists.entry(key).or_default(), (expiry.ms as u64, self.armings));
        (list.expiry, list.place) = (expiry, Some(place));
        self.armed.insert(place, key);
        self.shown_up_to = self.shown_up_to.min(place);
    }

    fn disarm(&mut self, key: ListKey) {
        if let Some(place) = self.lists.get_mut(&key).and_then(|list| list.place.take()) {
            self.armed.remove(&place);
        }
    }

    fn head(&mut self, key: ListKey) -> Option<(usize, Entry)> {
        let timers = &mut self.lists.get_mut(&key)?.timers;
        loop {
            let &(index, job) = timers.front()?;
            match self.all[index].entry {
                Some(entry) if entry.job == job && entry.list == key => return Some((index, entry)),
                _ => timers.pop_front(),
            };
        }
    }

    fn discard_if_empty(&mut self, key: ListKey) {
        if self.head(key).is_none() {
            self.disarm(key);
            self.has_closed |= self.lists.remove(&key).is_some();
        }
    }

    fn enter(&mut self, index: usize, entry: Entry) {
        let timer = &mut self.all[index];
        (timer.entry, timer.last_job) = (Some(entry), Some(entry.job));
        self.referenced += usize::from(timer.is_referenced);
        self.set += 1;
        self.intervals += usize::from(timer.repeats.is_some());
        let list = self.lists.entry(entry.list).or_default();
        list.timers.push_back((index, entry.job));
        self.shown_up_to = self.shown_up_to.min(list.place.unwrap_or(self.shown_up_to));
    }

    fn leave(&mut self, index: usize) -> Option<Entry> {
        let timer = &mut self.all[index];
        let entry = timer.entry.take()?;
        self.referenced -= usize::from(timer.is_referenced);
        self.set -= 1;
        self.intervals -= usize::from(timer.repeats.is_some());
        Some(entry)
    }

    pub fn set_referenced(&mut self, index: usize, is_referenced: bool) {
        let timer = &mut self.all[index];
        if std::mem::replace(&mut timer.is_referenced, is_referenced) != is_referenced && timer.entry.is_some() {
            self.referenced = if is_referenced { self.referenced + 1 } else { self.referenced - 1 };
        }
    }
}

fn has_one_handle(host: HostRef) -> bool {
    host.runtime.drain() == Drain::AfterEach
}

/// Node's `getLibuvNow`, which refreshes the loop's copy of the clock.
fn refresh_clock(host: HostRef) -> Instant {
    cache(host, host.read_clock())
}

fn cache(host: HostRef, now: Instant) -> Instant {
    host.node.timers.borrow_mut().cached = now.floor();
    now.floor()
}

/// Puts a timer at the end of its list, counting from `start`.
fn insert(host: HostRef, index: usize, start: Instant) {
    let left = host.node.timers.borrow_mut().leave(index);
    let Timer { delay, adjusted, repeats, is_alone, .. } = host.node.timers.borrow().all[index];
    if let Some(old) = left {
        host.cancel(old.job);
    }
    let job = host.job(if repeats.is_some() { JobKind::Interval } else { JobKind::Timeout }, Queue::Timers);
    let (due, list) =
        (start + delay, if is_alone { ListKey::Alone(index) } else { ListKey::Duration(delay.to_bits()) });
    host.wait_for_timer(job, delay, due, adjusted);
    let timers = &mut *host.node.timers.borrow_mut();
    if has_one_handle(host) && !timers.lists.contains_key(&list) {
        timers.arm(list, due);
        let fires = timers.cached + delay;
        timers.handle = timers.handle.filter(|handle| handle.ms <= fires.ms).or(Some(fires));
    } else if is_alone || !timers.lists.contains_key(&list) {
        timers.arm(list, timers.cached + delay.trunc());
    }
    timers.enter(index, Entry { job, list, due, is_shown_due: false });
}

/// The list that expires first. A list just behind it could have been first, with a stall.
fn first_list(host: HostRef) -> Option<(ListKey, Instant)> {
    let timers = host.node.timers.borrow();
    let mut armed = timers.armed.iter();
    let (&(first_ms, first_arming), key) = armed.next()?;
    let expiry = timers.lists[key].expiry;
    host.decided(first_arming);
    for (&(_, arming), rival) in armed.take_while(|((ms, _), _)| *ms <= first_ms + u64::from(limits::STALL_MS)).take(8)
    {
        // A tie goes to the list that was armed first.
        host.is_by(expiry + f64::from(arming < first_arming), timers.lists[rival].expiry, true);
    }
    Some((*key, expiry))
}

/// Is a timer or list due? `running` is the list that is being run, if a timer of that is meant.
fn is_due(host: HostRef, due: Instant, now: Instant, running: Option<ListKey>) -> bool {
    let timers = host.node.timers.borrow();
    let is_near = |((ms, _), key): (&Place, &ListKey)| {
        Some(*key) != running && *ms as f64 <= now.ms + f64::from(limits::STALL_MS)
    };
    let has_rival_list = running.is_some() && timers.armed.iter().take(2).any(is_near);
    let has_unreferenced = timers.referenced < timers.set;
    host.is_by(due, now, has_rival_list || has_unreferenced || event_loop::has_other_work(host))
}

/// Moves the timers that are due from "waiting" to their queue in the trace, in the order in which they will run.
fn show_due(host: HostRef, now: Instant) {
    let mut borrowed = host.node.timers.borrow_mut();
    let Timers { all, lists, armed, shown_at, shown_up_to, .. } = &mut *borrowed;
    if !host.tracing || std::mem::replace(shown_at, now.ms) == now.ms {
        return;
    }
    let (mut jobs, mut is_all_shown) = (Vec::new(), true);
    for (&place, key) in armed.range(*shown_up_to..).take_while(|((ms, _), _)| *ms as f64 <= now.ms) {
        if is_all_shown {
            *shown_up_to = place;
        }
        for &(index, job) in &lists[key].timers {
            match all[index].entry.as_mut().filter(|entry| entry.job == job) {
                Some(entry) if entry.due.ms > now.ms => {
                    is_all_shown = false;
                    break;
                }
                Some(entry) if !entry.is_shown_due => {
                    entry.is_shown_due = true;
                    jobs.push(job);
                }
                _ => {}
            }
        }
    }
    drop(borrowed);
    jobs.into_iter().for_each(|job| host.enqueue(job));
}

/// Runs a timer. `rearm` gives the start of an interval's next period, or none, and is told whether the callback threw.
fn fire(host: HostRef, index: usize, rearm: impl FnOnce(bool) -> Option<Instant>) -> Unwind {
    let timers = &host.node.timers;
    let (entry, callback) = {
        let mut timers = timers.borrow_mut();
        (timers.leave(index), timers.all[index].callback.clone())
    };
    let (Some(entry), Some(callback)) = (entry, callback) else { return Ok(()) };
    if !entry.is_shown_due {
        host.enqueue(entry.job);
    }
    drain::run_job(host, entry.job, || {
        let result = callback();
        let mut borrowed = timers.borrow_mut();
        let timer = &mut borrowed.all[index];
        let goes_on = timer.callback.is_some() && timer.repeats.as_mut().map(|repeats| *repeats += 1).is_some();
        drop(borrowed);
        if let Some(start) = goes_on.then(|| rearm(result.is_err())).flatten() {
            insert(host, index, start);
        }
        result
    })?;
    let timers = timers.borrow();
    let is_all_that_is_left = timers.set == timers.intervals && !event_loop::has_other_work(host);
    Ok(host.cut_if_unstoppable(timers.all[index].repeats.unwrap_or(0), is_all_that_is_left)?)
}

pub(super) fn run_phase(host: HostRef) -> Flow {
    host.set_phase(Phase::Timers);
    if host.node.timers.borrow().lists.is_empty() {
        host.node.timers.borrow_mut().handle = None;
        return Ok(());
    }
    refresh_clock(host);
    if has_one_handle(host) { one_handle::run_phase(host) } else { handle_per_list::run_phase(host) }
}

/// When poll must stop sleeping for the sake of a timer.
pub(super) fn next_wake(host: HostRef) -> Option<Instant> {
    let timers = host.node.timers.borrow();
    let expiry = if has_one_handle(host) { timers.handle? } else { timers.first_list()?.1 };
    if expiry.ms <= timers.cached.ms {
        return Some(host.now());
    }
    // Up to Node 11, the length of the sleep comes from the cached clock, however stale that is.
    let stale_ms = if host.version() < 12 { host.now().floor().ms - timers.cached.ms } else { 0.0 };
    // Linux lets a sleep overrun by a thousandth, up to 100 ms.
    let slack_ms = ((expiry.ms - host.now().ms) / 1000.0).clamp(0.0, 100.0).round();
    Some(expiry + stale_ms + slack_ms)
}
