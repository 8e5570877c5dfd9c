//! Reads the call stack from QuickJS's own backtraces, so that plain code needs no probes and runs at full speed.

use super::Host;
use crate::quickjs::{self, Address, Property};
use rquickjs::atom::PredefinedAtom;
use rquickjs::{Ctx, Object, Result, Value};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use tickline_trace::{Frame, Span};

/// An index into `Trace::stacks`.
pub type StackId = u32;

#[derive(Clone, Copy, Default)]
pub struct Stack {
    pub id: StackId,
    /// The promise built-in that made the call for the snippet.
    pub through: Option<&'static str>,
}

const READS_BETWEEN_HOLDS: u32 = 1024;
const CALLERS_OF_THEN: [&str; 5] = ["finally", "all", "allSettled", "any", "race"];

type ByBacktrace = FxHashMap<Box<[u8]>, Stack>;

pub(super) struct Reader<'js> {
    /// `Error.prototype.stack`'s own getter.
    getter: Value<'js>,
    /// The original `Error.captureStackTrace`, and the object that it writes to.
    capture: Value<'js>,
    captured: Object<'js>,
    reads: Cell<u32>,
    /// By the method that the backtraces leave out.
    parsed: RefCell<FxHashMap<Option<Address>, ByBacktrace>>,
    /// The stack of the native call that is under way, once read.
    pub known: Cell<Option<Stack>>,
}

impl<'js> Reader<'js> {
    pub fn new(ctx: &Ctx<'js>) -> Self {
        Self::try_new(ctx).ok().flatten().expect("QuickJS has an accessor for `stack`")
    }

    fn try_new(ctx: &Ctx<'js>) -> Result<Option<Self>> {
        let error: Object = ctx.globals().get("Error")?;
        // Cut these loose from the engine, so that a snippet can neither blind nor hear the reading.
        error.set("stackTraceLimit", 16)?;
        error.remove("stackTraceLimit")?;
        error.remove("prepareStackTrace")?;
        error.set("stackTraceLimit", 10)?;
        let (capture, captured) = (error.get("captureStackTrace")?, Object::new(ctx.clone())?);
        let key = rquickjs::String::from_str(ctx.clone(), "stack")?;
        Ok(quickjs::own_property(&error.get("prototype")?, &key)?.map(|Property { getter, .. }| Self {
            getter,
            capture,
            captured,
            reads: Cell::new(0),
            parsed: RefCell::default(),
            known: Cell::new(None),
        }))
    }
}

impl<'js> Host<'js> {
    /// The stack of the native call that is under way.
    pub(crate) fn stack(&'js self) -> Stack {
        if !self.tracing || !self.is_inside_call() {
            return Stack::default();
        }
        let stack = self.stack_reader.known.get().unwrap_or_else(|| self.stack_under(self.natives.running_method()));
        self.stack_reader.known.set(Some(stack));
        stack
    }

    /// The same from a hook, which can fire anywhere.
    pub(crate) fn stack_now(&'js self) -> Stack {
        self.stack_under(None)
    }

    /// Writing a frame is most of a backtrace's cost, so that of the running `method` is left out.
    fn stack_under(&self, method: Option<Value<'js>>) -> Stack {
        // A backtrace would swallow the exception that is on its way.
        if self.ctx.has_exception() {
            return Stack::default();
        }
        let Reader { capture, captured, reads, .. } = &self.stack_reader;
        // A backtrace's text grows through every size of block.
        if reads.replace(reads.get().wrapping_add(1)) % READS_BETWEEN_HOLDS == 0 {
            quickjs::hold_pages_open(&self.ctx);
        }
        let args = [captured.as_value().clone(), method.clone().unwrap_or_else(|| self.undefined())];
        self.stack_in(self.call(capture, &args).and_then(|_| captured.get(PredefinedAtom::Stack)), method)
    }

    /// QuickJS's own text for where an error was made.
    pub fn backtrace(&self, error: &Value<'js>) -> String {
        let text = quickjs::call(&self.stack_reader.getter, error, &[]).map_err(|error| self.thrown(error));
        text.ok().filter(Value::is_string).and_then(|text| self.text(&text).ok()).unwrap_or_default()
    }

    fn stack_in(&self, backtrace: Result<Value<'js>>, method: Option<Value<'js>>) -> Stack {
        let text = backtrace.map_err(|error| self.thrown(error));
        let Some(text) = text.ok().and_then(Value::into_string).and_then(|text| text.to_cstring().ok()) else {
            return Stack::default();
        };
        let mut parsed = self.stack_reader.parsed.borrow_mut();
        let parsed = parsed.entry(method.as_ref().map(quickjs::address)).or_default();
        if let Some(&stack) = parsed.get(text.as_bytes()) {
            return stack;
        }
        let callee = method.and_then(|method| self.own_name(&method)).unwrap_or_default();
        let stack = self.parse_stack(&String::from_utf8_lossy(text.as_bytes()), &callee);
        parsed.insert(text.as_bytes().into(), stack);
        stack
    }

    /// Runs no getter that a snippet has put in its place.
    fn own_name(&self, function: &Value<'js>) -> Option<String> {
        quickjs::own_property(function.as_object()?, &self.value("name").ok()?).ok()??.value.get().ok()
    }

    fn parse_stack<'a>(&self, backtrace: &'a str, mut callee: &'a str) -> Stack {
        let (mut frames, mut through) = (Vec::new(), None);
        for (function, place) in backtrace.lines().filter_map(|line| line.strip_prefix("    at ")?.rsplit_once(" (")) {
            let function = if matches!(function, "<anonymous>" | "<eval>") { "" } else { function };
            if let Some(span) = self.program.call_at(place.trim_end_matches(')'), callee) {
                frames.push(Frame { function: function.chars().take(80).collect(), span });
            } else if frames.is_empty() {
                through = through.or(CALLERS_OF_THEN.into_iter().find(|&name| name == function));
            }
            callee = function;
        }
        frames.reverse();
        Stack { id: self.recorder.borrow_mut().intern_stack(frames), through }
    }

    /// The snippet's call of the API that is running, or else what asked for the running job.
    pub fn site(&'js self) -> Option<Span> {
        let stack = self.stack();
        self.recorder.borrow().site_of(stack.id)
    }

    pub(super) fn site_now(&'js self) -> Option<Span> {
        let stack = self.stack_now();
        self.recorder.borrow().site_of(stack.id)
    }

    /// Where an `Error` was made.
    pub fn site_of_error(&self, error: &Value<'js>) -> Option<Span> {
        let stack = self.stack_of_error(error);
        self.recorder.borrow().top_of(stack)
    }

    pub(super) fn stack_of_error(&self, error: &Value<'js>) -> StackId {
        let backtrace = || quickjs::call(&self.stack_reader.getter, error, &[]);
        if error.is_error() { self.stack_in(backtrace(), None).id } else { 0 }
    }
}
