//! libuv's `uv_run`, and the life of the process around it.

use super::{completed, drain, immediates, io, main_module, process, timers};
use crate::host::{Flow, HostRef};
use tickline_trace::{End, Limit, Phase, Race};

/// An otherwise empty turn takes about this long.
const TURN_MS: f64 = 0.01;
/// libuv's bound on going back to the pending queue after poll.
const PENDING_ROUNDS: usize = 8;

/// From libuv 1.45 (Node 20), timers come at the end of a turn, and once before the first.
fn runs_timers_last(host: HostRef) -> bool {
    host.version() >= 20
}

pub fn run(host: HostRef) -> Flow {
    main_module::run(host)?;
    host.pass(Race::BeforeLoop, 1, 0);
    loop {
        if runs_timers_last(host) && is_alive(host) {
            timers::run_phase(host)?;
        }
        while is_alive(host) {
            turn(host)?;
        }
        host.set_phase(Phase::Exit);
        if completed(process::emit_before_exit(host))? {
            completed(drain::drain(host))?;
        }
        if !is_alive(host) {
            return process::exit_naturally(host);
        }
    }
}

fn turn(host: HostRef) -> Flow {
    host.begin_turn()?;
    host.advance(TURN_MS);
    if !runs_timers_last(host) {
        timers::run_phase(host)?;
    }
    io::run_pending(host)?;
    poll(host)?;
    // From libuv 1.44.2, pending callbacks also run straight after poll.
    if host.version() >= 18 {
        (0..PENDING_ROUNDS).try_for_each(|_| io::run_pending(host))?;
    }
    immediates::run_phase(host)?;
    io::run_close_callbacks(host)?;
    if runs_timers_last(host) {
        timers::run_phase(host)?;
    }
    Ok(())
}

fn is_alive(host: HostRef) -> bool {
    let node = &host.node;
    node.timers.borrow().keep_loop_alive()
        || node.immediates.borrow().keep_loop_alive()
        || node.io.borrow().is_busy()
        || node.network.holder().is_some()
}

/// Idle time passes here.
fn poll(host: HostRef) -> Flow {
    host.set_phase(Phase::Poll);
    let node = &host.node;
    let has_closed_list = node.timers.borrow_mut().take_has_closed() && host.version() <= 10;
    let has_work = node.immediates.borrow().keep_loop_alive() || node.io.borrow().has_callbacks() || has_closed_list;
    let may_sleep = !has_work && is_alive(host);
    let timer = may_sleep.then(|| timers::next_wake(host)).flatten();
    if may_sleep && timer.is_none() && !node.io.borrow().is_busy() {
        return Err(host.stop(End::Limit { limit: Limit::Listening, span: node.network.holder().flatten() }));
    }
    io::poll(host, may_sleep, timer)
}

/// Could anything but a timer get in between two timers? If not, it does not matter which turn a timer fires in.
pub(super) fn has_other_work(host: HostRef) -> bool {
    let node = &host.node;
    let has_undrained = host.has_microtasks() || !node.ticks.borrow().is_empty();
    node.immediates.borrow().has_any()
        || node.io.borrow().is_busy()
        || (has_undrained && host.runtime.drain() == tickline_trace::Drain::AfterBatch)
}
