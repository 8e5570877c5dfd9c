//! What both loops and every API stand on: one run's realm, clock and recorder.

mod bindings;
mod chooser;
mod clock;
mod endless;
mod held;
mod jobs;
mod meter;
mod recorder;
mod stacks;
mod values;

pub use bindings::{Call, Tag};
pub use chooser::{Exploration, Suggestion};
pub use clock::{Clock, Instant};
pub use jobs::Work;
pub use meter::Meter;
pub use recorder::Mark;
pub use stacks::StackId;
pub use values::{is_nullish, is_truthy};

use crate::browser::Browser;
use crate::node::Node;
use crate::promises::Promises;
use crate::{Program, quickjs};
use recorder::Recorder;
use rquickjs::{Ctx, Error, Value};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use tickline_trace::{Departure, End, Limit, Runtime, Trace};

pub type HostRef<'js> = &'js Host<'js>;

/// The run is over; [`Host::stop`] has the reason.
pub struct Halt;

pub type Flow<T = ()> = Result<T, Halt>;

/// No `RefCell` here may stay borrowed while JavaScript runs.
pub struct Host<'js> {
    pub ctx: Ctx<'js>,
    pub program: Program,
    pub runtime: Runtime,
    pub tracing: bool,
    pub clock: RefCell<Clock>,
    pub promises: Promises<'js>,
    pub node: Node<'js>,
    pub browser: Browser<'js>,
    pub web: crate::web::Web<'js>,
    /// Node's exit code is not 0, or the browser fired `error` or `unhandledrejection`.
    pub uncaught: Cell<bool>,
    pub clock_reads: Cell<crate::language::Reads>,
    pub intrinsics: OnceCell<Vec<Value<'js>>>,
    pub(crate) recorder: RefCell<Recorder>,
    meter: Rc<Meter>,
    held_bytes: Rc<Cell<usize>>,
    natives: bindings::Natives<'js>,
    stack_reader: stacks::Reader<'js>,
    end: RefCell<Option<End>>,
    progress: endless::Progress,
}

/// What a run gives back.
pub struct Run {
    pub trace: Trace,
    pub exploration: Exploration,
    /// Equal for runs that differ at most in the clock readings or random numbers that they print.
    pub output_key: u64,
    pub fuel: u64,
    pub jobs: u64,
}

impl<'js> Host<'js> {
    pub fn new(
        ctx: Ctx<'js>,
        meter: Rc<Meter>,
        program: Program,
        runtime: Runtime,
        choices: &[Departure],
        tracing: bool,
    ) -> Self {
        Self {
            progress: endless::Progress::new(&program, runtime),
            program,
            runtime,
            tracing,
            clock: RefCell::new(Clock::new(choices)),
            promises: Promises::new(&ctx),
            node: Node::default(),
            browser: Browser::default(),
            web: Default::default(),
            uncaught: Cell::new(false),
            clock_reads: Cell::default(),
            intrinsics: OnceCell::new(),
            recorder: RefCell::new(Recorder::new(runtime, tracing)),
            meter,
            held_bytes: Rc::default(),
            natives: bindings::Natives::new(&ctx),
            stack_reader: stacks::Reader::new(&ctx),
            end: RefCell::new(None),
            ctx,
        }
    }

    /// Node's major version; browsers count as newer than any.
    pub fn version(&self) -> u8 {
        self.runtime.node_version().unwrap_or(u8::MAX)
    }

    pub fn is_stopped(&self) -> bool {
        self.end.borrow().is_some()
    }

    /// Ends the run. The first reason stands.
    pub fn stop(&'js self, end: End) -> Halt {
        self.node.partial_lines.flush(self);
        if !self.is_stopped() {
            self.mark_stop();
            self.end.replace(Some(end));
            quickjs::refuse_calls(&self.ctx);
        }
        Halt
    }

    /// Ends the run from inside a native function: return this error.
    pub fn abort(&'js self, end: End) -> Error {
        self.stop(end);
        quickjs::throw_uncatchable(&self.ctx)
    }

    /// Stops the lane at a real API that is not modelled: return this error.
    pub fn unsupported(&'js self, api: &str) -> Error {
        self.abort(End::Unsupported { api: api.to_owned(), span: self.site() })
    }

    pub fn cut(&'js self, limit: Limit) -> Halt {
        if self.is_stopped() { Halt } else { self.stop(End::Limit { limit, span: self.site_now() }) }
    }

    /// Fails once the run has been stopped, or has passed a limit.
    pub fn check(&'js self) -> Flow {
        match self.meter.exceeded() {
            Some(limit) => Err(self.cut(limit)),
            None if self.is_stopped() => Err(Halt),
            None => Ok(()),
        }
    }

    /// Counts work done in Rust on a snippet's behalf, in units of about one interpreted call.
    pub fn spend(&self, fuel: u64) {
        self.meter.spend(fuel);
    }

    /// [`Self::spend`] for a native function, which must not go on once the run has stopped.
    pub fn afford(&'js self, fuel: u64) -> rquickjs::Result<()> {
        self.spend(fuel);
        self.unless_halted(self.check())
    }

    /// Carries a halt out through code that returns JavaScript's errors.
    pub fn unless_halted<T>(&self, flow: Flow<T>) -> rquickjs::Result<T> {
        flow.map_err(|_| quickjs::throw_uncatchable(&self.ctx))
    }

    /// QuickJS calls this every 10,000 calls and jumps. True stops the script.
    pub(crate) fn on_poll(&'js self) -> bool {
        if let (Some(ms), Ok(mut clock)) = (self.meter.poll(), self.clock.try_borrow_mut()) {
            clock.advance(ms);
        }
        self.check_deadline();
        self.check().is_err()
    }

    /// Splits a call's result into its value and what it threw, unless the run is over.
    pub fn caught<T>(&'js self, result: rquickjs::Result<T>) -> Flow<Result<T, Value<'js>>> {
        let result = result.map_err(|error| self.thrown(error));
        // The stack has gone, but the error for running out of memory knows where it was.
        if let (Err(error), Some(limit)) = (&result, self.meter.exceeded()) {
            self.stop(End::Limit { limit, span: self.site_of_error(error).or_else(|| self.site()) });
        }
        self.check()?;
        Ok(result)
    }

    /// For the loop's own calls into QuickJS, which fail only when a limit has been passed.
    pub fn surely<T>(&'js self, result: rquickjs::Result<T>) -> Flow<T> {
        self.caught(result)?.map_err(|_| self.cut(Limit::Memory))
    }

    pub fn finish(&'js self) -> Run {
        self.node.partial_lines.flush(self);
        self.name_leftover_microtasks();
        let end = self.end.borrow().clone().unwrap_or(End::Finished);
        let exploration = self.clock.borrow_mut().exploration();
        let mut recorder = self.recorder.replace(Recorder::new(self.runtime, false));
        recorder.trace.loaded = self.program.loaded(self.runtime);
        recorder.trace.choices = self.clock.borrow().choices().to_vec();
        recorder.trace.uncaught = self.uncaught.get();
        let (output_key, jobs) = (recorder.output_key(), recorder.started as u64);
        Run { trace: recorder.finish(end), exploration, output_key, fuel: self.meter.spent(), jobs }
    }
}
