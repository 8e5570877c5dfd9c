//! Reads the call stack from QuickJS's own backtraces, so that plain code needs no probes and runs at full speed.

use super::Host;
use crate::quickjs;
use rquickjs::{Ctx, Object, Value};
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

const CALLERS_OF_THEN: [&str; 5] = ["finally", "all", "allSettled", "any", "race"];

pub(super) struct Reader<'js> {
    /// `Error.prototype.stack`'s own getter.
    getter: Value<'js>,
    parsed: RefCell<FxHashMap<Box<[u8]>, Stack>>,
    /// The stack of the native call that is under way, once read.
    pub known: Cell<Option<Stack>>,
}

impl<'js> Reader<'js> {
    pub fn new(ctx: &Ctx<'js>) -> Self {
        let getter = (|| {
            let error: Object = ctx.globals().get("Error")?;
            // Cut these loose from the engine, so that a snippet can neither blind nor hear the reading.
            error.set("stackTraceLimit", 16)?;
            error.remove("stackTraceLimit")?;
            error.remove("prepareStackTrace")?;
            error.set("stackTraceLimit", 10)?;
            let key = rquickjs::String::from_str(ctx.clone(), "stack")?;
            quickjs::own_property(&error.get("prototype")?, &key)
        })();
        let getter = getter.ok().flatten().expect("QuickJS has an accessor for `stack`").getter;
        Self { getter, parsed: RefCell::default(), known: Cell::new(None) }
    }
}

impl<'js> Host<'js> {
    /// The stack of the native call that is under way.
    pub(crate) fn stack(&'js self) -> Stack {
        if !self.tracing || !self.is_inside_call() {
            return Stack::default();
        }
        let stack = self.stack_reader.known.get().unwrap_or_else(|| self.stack_now());
        self.stack_reader.known.set(Some(stack));
        stack
    }

    /// The same from a hook, which can fire anywhere.
    pub(crate) fn stack_now(&'js self) -> Stack {
        // A backtrace would swallow the exception that is on its way.
        if self.ctx.has_exception() {
            return Stack::default();
        }
        match quickjs::new_error(&self.ctx) {
            Ok(error) => self.stack_of(&error),
            Err(error) => {
                self.thrown(error);
                Stack::default()
            }
        }
    }

    /// QuickJS's own text for where an error was made.
    pub fn backtrace(&self, error: &Value<'js>) -> String {
        let text = quickjs::call(&self.stack_reader.getter, error, &[]).map_err(|error| self.thrown(error));
        text.ok().filter(Value::is_string).and_then(|text| self.text(&text).ok()).unwrap_or_default()
    }

    fn stack_of(&self, error: &Value<'js>) -> Stack {
        let text = quickjs::call(&self.stack_reader.getter, error, &[]).map_err(|error| self.thrown(error));
        let Some(text) = text.ok().and_then(Value::into_string).and_then(|text| text.to_cstring().ok()) else {
            return Stack::default();
        };
        if let Some(&stack) = self.stack_reader.parsed.borrow().get(text.as_bytes()) {
            return stack;
        }
        let stack = self.parse_stack(&String::from_utf8_lossy(text.as_bytes()));
        self.stack_reader.parsed.borrow_mut().insert(text.as_bytes().into(), stack);
        stack
    }

    fn parse_stack(&self, backtrace: &str) -> Stack {
        let (mut frames, mut through, mut callee) = (Vec::new(), None, "");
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
        if error.is_error() { self.stack_of(error).id } else { 0 }
    }
}
