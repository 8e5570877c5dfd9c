//! The timers phase up to Node 10: each list has a libuv timer of its own, and is followed by one drain.

use super::{ListKey, fire, first_list, is_due, refresh_clock, show_due};
use crate::host::{Flow, HostRef, Instant};
use crate::node::drain::{self, Tick};
use crate::node::{Escape, Unwind, event_loop};

/// libuv's `uv__run_timers`, which goes on while anything is due by its copy of the clock.
pub(super) fn run_phase(host: HostRef) -> Flow {
    let timers = &host.node.timers;
    while let Some((key, expiry)) = first_list(host) {
        let cached = timers.borrow().cached;
        if !is_due(host, expiry, cached, None) {
            break;
        }
        let now = refresh_clock(host);
        show_due(host, now);
        timers.borrow_mut().disarm(key);
        if host.version() < 10 {
            drain::make_callback(host, || run_list_of_node_8(host, key, now))?;
        } else {
            // After a throw Node 10 calls in again, with the time as it is then.
            let mut now = now;
            while !drain::make_callback(host, || run_list(host, key, now))? {
                now = refresh_clock(host);
                show_due(host, now);
            }
        }
        host.begin_turn()?;
    }
    Ok(())
}

pub(in crate::node) fn resume_list(host: HostRef, key: ListKey) -> Unwind {
    run_list_of_node_8(host, key, refresh_clock(host))
}

/// After a throw, Node 8 leaves the rest of the list, and all longer lists, to ticks.
fn run_list_of_node_8(host: HostRef, key: ListKey, now: Instant) -> Unwind {
    let timers = &host.node.timers;
    let is_put_off = timers.borrow_mut().lists.get_mut(&key).is_some_and(|list| std::mem::take(&mut list.is_put_off));
    let result = if is_put_off { Ok(()) } else { run_list(host, key, now) };
    let threw = matches!(result, Err(Escape::Threw));
    if let (true, ListKey::Duration(thrower)) = (threw, key) {
        host.spend(timers.borrow().lists.len() as u64 / 4);
        for (key, list) in &mut timers.borrow_mut().lists {
            list.is_put_off |= matches!(*key, ListKey::Duration(duration) if duration > thrower);
        }
    }
    if threw || is_put_off {
        host.node.ticks.borrow_mut().push(Tick::TimerList(key));
    }
    result
}

/// Node's `listOnTimeout`.
fn run_list(host: HostRef, key: ListKey, now: Instant) -> Unwind {
    let timers = &host.node.timers;
    while let Some((index, entry)) = { timers.borrow_mut().head(key) } {
        if !is_due(host, entry.due, now, Some(key)) {
            rearm_list(host, key, entry.due.ceil());
            return Ok(());
        }
        let (delay, repeats) = (timers.borrow().all[index].delay, timers.borrow().all[index].repeats);
        let began = repeats.filter(|_| host.version() >= 10).map(|_| refresh_clock(host));
        fire(host, index, |threw| {
            let ended = (!threw).then(|| refresh_clock(host))?;
            // Node 10 counts from the callback's start, but leaves at least 1 ms. Node 8 counts from its end.
            Some(began.map_or(ended, |began| began.max(ended + (1.0 - delay))))
        })?;
    }
    timers.borrow_mut().discard_if_empty(key);
    Ok(())
}

/// Node 8 can restart a list with 0 ms left, which runs it again in this very phase. Node 10 leaves 1 ms.
fn rearm_list(host: HostRef, key: ListKey, due: Instant) {
    let now = refresh_clock(host);
    let latest = if host.version() < 10 { due } else { due + -1.0 };
    let is_in_time = host.is_by(now, latest, host.version() < 10 && event_loop::has_other_work(host));
    host.node.timers.borrow_mut().arm(key, if is_in_time { due } else { now + 1.0 });
}
