//! A snippet that is ready to run.

use crate::host::{Flow, Host, HostRef, Run};
use crate::source::{self, Facts, Lines, Page, Reading, Script};
use crate::watchdog::{Deadline, Watchdog};
use crate::{browser, console, language, node, promises, quickjs};
use rquickjs::Value;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;
use tickline_trace::{Departure, Edit, End, Loaded, Problem, ProblemKind, Runtime, SourceKind, Span, Trace, limits};

#[derive(Clone)]
pub struct Program(Arc<Prepared>, Bounds);

/// What the machine that runs it adds to the limits.
#[derive(Clone)]
struct Bounds {
    watchdog: Option<Arc<Watchdog>>,
    stack_percent: u8,
}

struct Prepared {
    text: String,
    lines: Lines,
    probes: String,
    /// All of the code as one script.
    whole: Script,
    /// A pasted page's scripts, which a browser runs one by one.
    parts: Vec<Script>,
    page: Page,
    facts: Facts,
}

/// Cleans and parses a snippet. Every span refers to `source` as it is given.
pub fn prepare(source: &str, kind: SourceKind) -> Result<Program, Problem> {
    if source.len() > limits::SOURCE_BYTES {
        return Err(Problem { kind: ProblemKind::TooLarge, span: None, fix: Vec::new() });
    }
    read(source, kind).map_err(|mut problem| {
        // A place in the cleaned text may lie inside a character that was blanked.
        if let Some(Span { start, end, .. }) = &mut problem.span {
            *start = source.floor_char_boundary(*start as usize) as u32;
            *end = source.ceil_char_boundary(*end as usize) as u32;
        }
        problem
    })
}

fn read(source: &str, kind: SourceKind) -> Result<Program, Problem> {
    let cleaned = source::clean(source)?;
    let (lines, probes) = (Lines::of(source), probes_name(source));
    let mut reading =
        Reading { text: &cleaned.text, cleaned: &cleaned, lines: &lines, probes: &probes, facts: Facts::default() };
    let is_module = kind == SourceKind::Module;
    let parts = (1..).zip(cleaned.scripts.clone()).map(|(number, (range, is_module_tag))| {
        reading.script(range, is_module || is_module_tag, &format!("script{number}.js"))
    });
    let parts = parts.collect::<Result<Vec<_>, _>>()?;
    let is_module = is_module || parts.iter().any(|part| part.is_module);
    let whole = reading.script(0..source.len(), is_module, "main.js")?;
    if let Some((offset, message)) = early_error(&whole) {
        let end = cleaned.text.ceil_char_boundary(offset as usize + 1) as u32;
        return Err(reading.syntax_problem(offset..end, message));
    }
    let facts = reading.facts;
    Ok(Program(
        Arc::new(Prepared { text: cleaned.text, lines, probes, whole, parts, page: cleaned.page, facts }),
        Bounds { watchdog: None, stack_percent: 100 },
    ))
}

/// A name that the source cannot hold, since it would have to hold its own hash.
fn probes_name(source: &str) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(source.as_bytes());
    format!("${:016x}", hasher.finish())
}

/// Mistakes that need scopes to find, such as a name declared twice, which the parser leaves to QuickJS.
fn early_error(script: &Script) -> Option<(u32, String)> {
    let code = match script.is_module {
        true => script.code(Loaded::Module),
        false => format!("(function () {{{}\n}})", script.code(Loaded::Script)),
    };
    let (message, stack) = quickjs::compile_error(&code, &script.file)?;
    let offset = stack.lines().find_map(|line| script.offset_of(line.trim().strip_prefix("at ")?));
    Some((offset.unwrap_or(script.span.start), message))
}

impl Program {
    pub fn watched_by(self, watchdog: Arc<Watchdog>) -> Self {
        Self(self.0, Bounds { watchdog: Some(watchdog), ..self.1 })
    }

    /// Keeps to a part of the usual stack, for a snippet that has overflowed the machine's own.
    pub fn with_stack(self, stack_percent: u8) -> Self {
        Self(self.0, Bounds { stack_percent, ..self.1 })
    }

    pub(crate) fn deadline(&self) -> Option<Deadline> {
        self.1.watchdog.as_ref().map(|watchdog| watchdog.deadline())
    }

    /// Replays one order.
    pub fn run(&self, runtime: Runtime, choices: &[Departure]) -> Trace {
        self.execute(runtime, choices, true).trace
    }

    /// The same with nothing watching: the trace has only the console, notes and end.
    pub fn run_untraced(&self, runtime: Runtime, choices: &[Departure]) -> Trace {
        self.execute(runtime, choices, false).trace
    }

    pub(crate) fn execute(&self, runtime: Runtime, choices: &[Departure], tracing: bool) -> Run {
        let began = self.1.watchdog.as_ref().map(|watchdog| (watchdog, watchdog.now_ms()));
        let run = quickjs::with_host(
            self.1.stack_percent,
            |ctx, meter| Host::new(ctx, meter, self.clone(), runtime, choices, tracing),
            |host| {
                // The host knows why a run halted.
                let _ = self.start(host);
                host.finish()
            },
        );
        if let (Some((watchdog, began_ms)), End::Limit { limit, span }) = (began, &run.trace.end) {
            watchdog.waste(watchdog.now_ms() - began_ms, *limit, *span);
        }
        run
    }

    fn start(&self, host: HostRef) -> Flow {
        host.surely(self.install(host))?;
        if host.runtime.is_node() { node::run(host) } else { browser::run(host) }
    }

    fn install(&self, host: HostRef) -> rquickjs::Result<()> {
        let probes = host.bare_object()?;
        promises::install(host, &probes)?;
        console::install(host)?;
        crate::web::install(host)?;
        if host.runtime.is_node() {
            node::install(host, &probes)?
        } else {
            browser::install(host, &probes)?
        }
        language::install(host, &probes)?;
        // A global `const` is no property of the global object, so a snippet cannot come across it.
        let (globals, name) = (host.ctx.globals(), &self.0.probes);
        host.set(&globals, "probes", probes)?;
        quickjs::evaluate(&host.ctx, &format!("const {name} = probes"), c"")?;
        globals.remove("probes")
    }

    pub(crate) fn scripts(&self, runtime: Runtime) -> &[Script] {
        if runtime.is_node() || self.0.parts.is_empty() { std::slice::from_ref(&self.0.whole) } else { &self.0.parts }
    }

    pub(crate) fn loaded(&self, runtime: Runtime) -> Loaded {
        match runtime {
            _ if self.0.whole.is_module && runtime.loads_modules() => Loaded::Module,
            _ if runtime.is_node() => Loaded::CommonJs,
            _ => Loaded::Script,
        }
    }

    /// The snippet without what was pasted around it.
    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn page(&self) -> &Page {
        &self.0.page
    }

    pub(crate) fn is_page(&self) -> bool {
        !self.0.parts.is_empty()
    }

    /// Is this written anywhere, be it in a string or in the markup?
    pub(crate) fn may_name(&self, name: &str) -> bool {
        self.text().contains(name) || self.page().html.contains(name)
    }

    /// The first place where the source reads this variable or property.
    pub(crate) fn mention(&self, name: &str) -> Option<Span> {
        self.0.facts.names.get(name).map(|(first, _)| *first)
    }

    /// Does nothing outside `span` name this variable?
    pub(crate) fn is_private_to(&self, span: Span, name: &str) -> bool {
        let is_inside = |place: &Span| span.start <= place.start && place.end <= span.end;
        !self.makes_code()
            && self.0.facts.names.get(name).is_some_and(|(first, last)| is_inside(first) && is_inside(last))
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.0.facts
    }

    pub(crate) fn makes_code(&self) -> bool {
        ["eval", "Function", "constructor"].iter().any(|name| self.mention(name).is_some())
    }

    pub(crate) fn may_have_async_generators(&self) -> bool {
        self.0.facts.has_async_generators || self.makes_code()
    }

    pub(crate) fn can_stop_intervals(&self) -> bool {
        const STOPPERS: [&str; 6] = ["clearInterval", "clearTimeout", "close", "exit", "unref", "reject"];
        self.0.facts.has_throw || self.makes_code() || STOPPERS.iter().any(|name| self.mention(name).is_some())
    }

    /// Callbacks that keep coming can only do so for ever: nothing counts, decides or stops them.
    pub(crate) fn cannot_end_a_chain(&self) -> bool {
        let has_operator = ["?", "&&", "||"].iter().any(|operator| self.text().contains(operator));
        let has_long_list = ["Array", "length", "repeat", "pipe"].iter().any(|name| self.mention(name).is_some());
        !(self.0.facts.has_branches || has_operator || has_long_list || self.can_stop_intervals())
    }

    pub(crate) fn awaits(&self) -> bool {
        !self.0.facts.sites.is_empty()
    }

    pub(crate) fn probe_site(&self, index: &Value) -> Option<Span> {
        self.0.facts.sites.get(index.as_int()? as usize).copied()
    }

    fn all_scripts(&self) -> impl Iterator<Item = &Script> {
        [&self.0.whole].into_iter().chain(&self.0.parts)
    }

    /// The pasted offset of a backtrace's `file:line:column`.
    pub(crate) fn offset_of(&self, place: &str) -> Option<u32> {
        self.all_scripts().find_map(|script| script.offset_of(place))
    }

    pub(crate) fn span_at(&self, offset: u32) -> Span {
        let rest = self.text().get(offset as usize..).unwrap_or_default();
        let word = rest.len() - rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len();
        self.0.lines.span(offset, offset + word as u32)
    }

    /// The edit that puts `line` on a line of its own: before the first statement, but after any directive.
    pub(crate) fn line_at_top(&self, line: &str) -> Edit {
        let offset = self.0.facts.top.unwrap_or_default();
        let before = self.text()[..offset as usize].rsplit('\n').next().unwrap_or_default();
        let gap = if before.trim().is_empty() { "" } else { "\n" };
        Edit { span: self.0.lines.span(offset, offset), text: format!("{gap}{line}\n") }
    }

    /// Both count from 1.
    pub(crate) fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let line = self.0.lines.line(offset);
        (line, 1 + offset - self.0.lines.start(line as usize - 1).unwrap_or_default())
    }

    /// The call at a backtrace's `file:line:column`, which has called the function named `callee`.
    pub(crate) fn call_at(&self, place: &str, callee: &str) -> Option<Span> {
        let span = self
            .all_scripts()
            .find_map(|script| Some(script.call_at(script.offset_of(place)?, callee, self.text())))?;
        // QuickJS places a `for await`'s own call of `next` at the end of the loop's body.
        let is_hidden = callee == "next" && !self.text()[span.start as usize..span.end as usize].contains(callee);
        self.loop_around(span).filter(|_| is_hidden).or(Some(span))
    }

    /// The head of the innermost `for await` around `span`.
    pub(crate) fn loop_around(&self, span: Span) -> Option<Span> {
        let mut loops = self.0.facts.async_loops.iter().rev();
        loops.find(|(head, end)| head.start <= span.start && span.start < *end).map(|(head, _)| *head)
    }

    /// A function's text as it was written, from QuickJS's, which has the probes in it.
    pub(crate) fn without_probes(&self, code: &str) -> Option<&str> {
        self.text().get(self.all_scripts().find_map(|script| script.original_of(code))?)
    }
}
