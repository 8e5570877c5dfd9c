//! `Date`, `performance` and `Math.random` on the virtual clock and a seed.

use crate::host::HostRef;
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use std::cell::Cell;
use tickline_trace::{JobId, NoteKind, Race, Span};

/// 2026-01-01T00:00:00Z.
pub const EPOCH_MS: f64 = 1_767_225_600_000.0;
/// A loop that reads the clock more often than this is waiting on it, unless its rounds are counted.
const READS_BEFORE_HURRY: u32 = 1000;
/// Finding the loop takes a backtrace, which is too dear for every read.
const READS_PER_LOOK: u32 = 100;
const MS_PER_READ: f64 = 0.0001;
const RANDOM_SEEDS: u8 = 6;

/// The running callback's reads of the clock.
#[derive(Clone, Copy, Default)]
pub struct Reads {
    job: Option<JobId>,
    count: u32,
    step_ms: f64,
    waited_ms: f64,
    /// The loop that is waiting.
    site: Option<Span>,
}

/// Virtual milliseconds, as a snippet sees them. Reading in a loop speeds the clock up, so a busy-wait ends at once.
pub fn read_clock(host: HostRef) -> f64 {
    host.open_unnamed_step();
    host.note_noise();
    let mut reads = host.clock_reads.get();
    if reads.job != host.running() {
        reads = Reads { job: host.running(), ..Reads::default() };
    }
    reads.count += 1;
    if reads.count >= READS_BEFORE_HURRY && reads.count.is_multiple_of(READS_PER_LOOK) {
        reads.site = waiting_loop(host);
    }
    if reads.site.is_some() {
        // Steps stay under 1 ms, so that a wait ends on time, until it has lasted 10 s.
        reads.step_ms = (reads.step_ms * 1.05).min((reads.waited_ms / 20_000.0).max(0.5));
        reads.waited_ms += reads.step_ms;
        host.note_blocked(reads.site, reads.step_ms);
    } else {
        reads.step_ms = MS_PER_READ;
    }
    host.advance(reads.step_ms);
    host.clock_reads.set(reads);
    host.now().ms
}

/// The innermost running loop that the clock could end.
fn waiting_loop(host: HostRef) -> Option<Span> {
    let here = quickjs::new_error(&host.ctx).map_err(|error| host.thrown(error)).ok()?;
    let loops = &host.program.facts().open_loops;
    let around = |offset| loops.iter().rev().find(|span| (span.start..span.end).contains(&offset)).copied();
    super::stack::places(host, &here).into_iter().find_map(|(_, offset)| around(offset))
}

pub(super) fn install(host: HostRef) -> Result<()> {
    let globals = host.ctx.globals();
    install_date(host, &globals)?;
    globals.remove("performance")?;
    if host.version() >= 16 {
        host.lazy(&globals, "performance", performance)?;
    }
    install_random(host, &globals.get("Math")?)
}

fn install_date<'js>(host: HostRef<'js>, globals: &Object<'js>) -> Result<()> {
    let now = move || host.value((EPOCH_MS + read_clock(host)).floor());
    let intrinsic: Object = globals.get("Date")?;
    let original = intrinsic.clone().into_value();
    let date = host.function("Date", move |call| match &call.args[..] {
        _ if !call.this.is_constructor() => {
            host.value(host.text(&quickjs::construct(&original, &original, &[now()?])?)?)
        }
        [] => quickjs::construct(&original, &call.this, &[now()?]),
        args => quickjs::construct(&original, &call.this, args),
    })?;
    host.make_class(&date, &intrinsic.get("prototype")?)?;
    let statics: Object = date.get()?;
    host.define(&statics, "length", &intrinsic.get("length")?, false)?;
    host.method(&statics, "now", move |_| now())?;
    for name in ["parse", "UTC"] {
        host.define(&statics, name, &intrinsic.get(name)?, false)?;
    }
    host.define(globals, "Date", &date, false)
}

pub fn performance(host: HostRef) -> Result<Value> {
    let performance = host.object()?;
    host.set(&performance, "timeOrigin", EPOCH_MS)?;
    host.method(&performance, "now", move |_| host.value((read_clock(host) * 1e4).round() / 1e4))?;
    Ok(performance.into_value())
}

fn install_random<'js>(host: HostRef<'js>, math: &Object<'js>) -> Result<()> {
    let generator = Cell::new(None);
    host.method(math, "random", move |_| {
        let mut random = generator.take().unwrap_or_else(|| {
            host.note(NoteKind::Random);
            host.note_noise();
            host.give_up_completeness();
            fastrand::Rng::with_seed(host.pick(Race::RandomSeed, RANDOM_SEEDS, None, true).into())
        });
        let number = random.f64();
        generator.set(Some(random));
        host.value(number)
    })
}
