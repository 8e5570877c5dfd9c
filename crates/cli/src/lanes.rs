//! Searches one runtime, within the time that the command promises.

use cpu_time::{ProcessTime, ThreadTime};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use tickline_engine::{Orders, Program, Progress, Search, Watchdog};
use tickline_trace::{End, Limit, Runtime, Trace};

/// Processor time for one run, so that a busy machine changes no answer. An unoptimised build is many times slower.
const PATIENCE_MS: f64 = if cfg!(debug_assertions) { 30_000.0 } else { 1_200.0 };
/// How long a run gets to notice that its time is up, as a share of that time.
const GRACE: f64 = 0.2;
/// The interpreter keeps to a small part of this.
const STACK_BYTES: usize = 8 * 1024 * 1024;
const LOOK_EVERY: Duration = Duration::from_millis(20);

pub fn watchdog() -> Arc<Watchdog> {
    Arc::new(Watchdog::new(|| ThreadTime::now().as_duration().as_secs_f64() * 1000.0, PATIENCE_MS))
}

/// Only the usual order keeps its events, as no other is played here and they take most of the memory.
pub fn orders(program: &Program, watchdog: &Watchdog, runtime: Runtime) -> Orders {
    let (sender, steps) = channel();
    let mut search = Search::new(program.clone(), runtime);
    let patience = Duration::from_secs_f64(watchdog.patience_ms() * (1.0 + GRACE) / 1000.0);
    // A built-in cannot be interrupted, so the search has a thread that can be left behind.
    let searcher = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        loop {
            let step = search.step();
            let is_last = matches!(step, Progress::Done { .. });
            if sender.send(step).is_err() || is_last {
                return;
            }
        }
    });
    let searcher = searcher.expect("the system has room for a thread");
    let (mut traces, mut last_step) = (Vec::new(), ProcessTime::now());
    while last_step.elapsed() < patience {
        match steps.recv_timeout(LOOK_EVERY) {
            Ok(Progress::Found(trace)) if traces.is_empty() => traces.push(*trace),
            Ok(Progress::Found(trace)) => traces.push(Trace { events: Vec::new(), ..*trace }),
            Ok(Progress::Searching) => {}
            Ok(Progress::Done { complete }) => {
                // The next thread then reuses this one's memory.
                _ = searcher.join();
                return Orders { traces, complete };
            }
            Err(RecvTimeoutError::Disconnected) => panic!("the engine failed on {}", runtime.id()),
            Err(RecvTimeoutError::Timeout) => continue,
        }
        last_step = ProcessTime::now();
    }
    watchdog.waste(patience.as_secs_f64() * 1000.0, Limit::Fuel, None);
    if traces.is_empty() {
        traces.push(Trace { end: End::Limit { limit: Limit::Fuel, span: None }, ..Trace::empty(runtime) });
    }
    Orders { traces, complete: false }
}
