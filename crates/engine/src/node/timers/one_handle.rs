//! The timers phase from Node 11: one libuv timer serves all lists, and each timer is followed by a drain.

use super::{ListKey, fire, first_list, is_due, refresh_clock, show_due};
use crate::host::{Flow, HostRef, Instant};
use crate::node::{Unwind, completed, drain};

pub(super) fn run_phase(host: HostRef) -> Flow {
    let timers = &host.node.timers;
    loop {
        let (handle, now) = (timers.borrow().handle, timers.borrow().cached);
        if !handle.is_some_and(|handle| is_due(host, handle, now, None)) {
            return Ok(());
        }
        show_due(host, now);
        // After a throw Node calls in again, and goes on with no drain.
        while !completed(run_lists(host, now))? {}
        {
            let timers = &mut *timers.borrow_mut();
            timers.handle = timers.first_list().map(|(_, expiry)| expiry.max(timers.cached + 1.0));
        }
        completed(drain::drain(host))?;
        // Before libuv 1.48 the phase goes on while anything is due (timers/clock-reread-in-last-drain).
        if host.version() >= 22 {
            return Ok(());
        }
    }
}

/// Node's `processTimers`.
fn run_lists(host: HostRef, now: Instant) -> Unwind {
    let mut has_run_one = false;
    while let Some((key, expiry)) = first_list(host) {
        if !is_due(host, expiry, now, None) {
            break;
        }
        if std::mem::replace(&mut has_run_one, true) {
            drain::drain(host)?;
        }
        run_list(host, key, now)?;
    }
    Ok(())
}

/// Node's `listOnTimeout`.
fn run_list(host: HostRef, key: ListKey, now: Instant) -> Unwind {
    let timers = &host.node.timers;
    let mut has_run_one = false;
    while let Some((index, entry)) = { timers.borrow_mut().head(key) } {
        if !is_due(host, entry.due, now, Some(key)) {
            timers.borrow_mut().arm(key, entry.due.max(now + 1.0));
            return Ok(());
        }
        // The timer is chosen before this drain, which can clear it but not put it off.
        if std::mem::replace(&mut has_run_one, true) {
            drain::drain(host)?;
        }
        let repeats = timers.borrow().all[index].repeats.is_some();
        let start = repeats.then(|| refresh_clock(host));
        fire(host, index, |_| start)?;
    }
    timers.borrow_mut().discard_if_empty(key);
    Ok(())
}
