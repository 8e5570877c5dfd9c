//! What the loops and APIs tell the trace: jobs made, queued and run, lines printed, notes.

use super::{Flow, Host, Instant, StackId};
use rquickjs::{Result, Value};
use tickline_trace::{
    Action, DelayRule, End, JobId, JobKind, Level, Limit, Line, Note, NoteKind, Phase, Queue, Race, Span, TimerInfo,
    limits,
};

/// What a queued job will do. An error is an uncaught exception.
pub type Work<'js> = Box<dyn FnOnce() -> Result<()> + 'js>;

/// Virtual costs, about those of real runtimes. They let a timer end a chain of other callbacks.
const JOB_MS: f64 = 0.001;
const PRINT_MS: f64 = 0.03;
const MOST_NOTES: usize = 20;
/// A line costs the page memory however short it is.
const MOST_LINES: usize = 2 * limits::CALLBACKS;

impl<'js> Host<'js> {
    pub fn set_phase(&self, phase: Phase) -> Phase {
        std::mem::replace(&mut self.recorder.borrow_mut().phase, phase)
    }

    pub fn running(&self) -> Option<JobId> {
        self.recorder.borrow().running
    }

    /// A job that the running code asks for. Follow it with [`Self::wait`] or [`Self::enqueue`].
    pub fn job(&'js self, kind: JobKind, queue: Queue) -> JobId {
        self.job_at(kind, queue, self.site())
    }

    pub fn named_job(&'js self, kind: JobKind, queue: Queue, name: &str) -> JobId {
        self.named_job_at(kind, queue, Some(name), self.site())
    }

    pub fn named_job_at(&'js self, kind: JobKind, queue: Queue, name: Option<&str>, site: Option<Span>) -> JobId {
        let job = self.job_at(kind, queue, site);
        if let Some(name) = name {
            self.recorder.borrow_mut().name(job, name);
        }
        job
    }

    pub fn job_at(&'js self, kind: JobKind, queue: Queue, site: Option<Span>) -> JobId {
        self.open_unnamed_step();
        let job = self.recorder.borrow_mut().add_job(kind, queue, site);
        if job as usize > self.progress.most_jobs_made() {
            self.meter.exceed(Limit::Memory);
        }
        job
    }

    pub fn site_of_job(&self, job: JobId) -> Option<Span> {
        self.recorder.borrow_mut().job(job)?.site
    }

    /// Where the snippet sets a timer: time may have passed since the last such call.
    pub fn timer_call(&'js self, most_stall: u8) -> Instant {
        self.open_unnamed_step();
        let now = self.pass_within(Race::BeforeTimerCall, 0, 0..=most_stall);
        let site = self.site();
        self.recorder.borrow_mut().last_timer_call = site;
        now
    }

    /// Shows `job` as counting down.
    pub fn wait_for_timer(&'js self, job: JobId, delay_ms: f64, due: Instant, adjusted: Option<DelayRule>) {
        if let Some(job) = self.recorder.borrow_mut().job(job) {
            job.timer = Some(TimerInfo { delay_ms, due_ms: due.ms, adjusted });
        }
        self.wait(job);
    }

    pub fn wait(&'js self, job: JobId) {
        self.record(Action::Wait(job), self.stack().id);
    }

    pub fn enqueue(&'js self, job: JobId) {
        self.record(Action::Enqueue(job), self.stack().id);
    }

    pub fn cancel(&'js self, job: JobId) {
        self.record(Action::Cancel(job), self.stack().id);
    }

    pub(crate) fn record(&'js self, action: Action, stack: StackId) {
        if self.is_stopped() {
            return;
        }
        self.open_unnamed_step();
        self.recorder.borrow_mut().add_event(action, self.now().ms, stack);
        self.mark_queue();
    }

    pub fn start(&'js self, job: JobId) {
        self.meter.start_job();
        self.record(Action::Start(job), 0);
    }

    /// Ends the running job, if there is one.
    pub fn end(&'js self) -> Flow {
        self.check()?;
        if let Some(job) = self.running() {
            self.clock.borrow_mut().note_work(JOB_MS);
            self.record(Action::End(job), 0);
        }
        self.count_jobs()
    }

    /// Runs a job. `report` deals with what it throws, as part of the job; the result says whether it threw.
    pub fn run(
        &'js self,
        job: JobId,
        work: impl FnOnce() -> Result<()>,
        report: fn(&'js Self, Value<'js>) -> Flow,
    ) -> Flow<bool> {
        self.start(job);
        let thrown = self.caught(work())?.err();
        let threw = thrown.is_some();
        if let Some(error) = thrown {
            report(self, error)?;
        }
        self.end()?;
        Ok(threw)
    }

    pub fn print(&'js self, level: Level, text: String) {
        self.print_from(self.stack().id, level, text);
    }

    /// Prints the report of an error that nothing caught, from the place where it was made.
    pub fn print_uncaught(&'js self, prefix: &str, error: &Value<'js>) {
        let text = format!("{prefix} {}", crate::language::describe_uncaught(self, error));
        self.print_from(self.stack_of_error(error), Level::Error, text);
    }

    fn print_from(&'js self, stack: StackId, level: Level, text: String) {
        const LONGEST_LINE_OF_FLOOD: usize = 10_000;
        if self.is_stopped() {
            return;
        }
        self.open_unnamed_step();
        let mut text = self.node.partial_lines.complete(level, text);
        let mut recorder = self.recorder.borrow_mut();
        let is_first = recorder.trace.console.is_empty();
        let is_flood =
            recorder.output_bytes + text.len() > limits::OUTPUT_BYTES || recorder.trace.console.len() > MOST_LINES;
        if is_flood {
            text.truncate(text.floor_char_boundary(LONGEST_LINE_OF_FLOOD));
        }
        let line = recorder.add_line(Line { level, text });
        drop(recorder);
        self.record(Action::Print(line), stack);
        self.advance(PRINT_MS);
        if is_flood {
            self.stop(End::Limit { limit: Limit::Output, span: self.site() });
        } else if is_first && self.runtime.is_node() {
            // Node loads its stream code now: about 1 ms up to Node 11, and 4 ms since.
            let (usual, least) = if self.version() <= 11 { (1, 0) } else { (4, 2) };
            self.pass(Race::FirstPrint, usual, least);
        }
    }

    /// Tells the reader something once, at the running call.
    pub fn note(&'js self, kind: NoteKind) {
        self.note_at(kind, self.site());
    }

    pub fn note_at(&self, kind: NoteKind, span: Option<Span>) {
        let notes = &mut self.recorder.borrow_mut().trace.notes;
        if notes.len() < MOST_NOTES && notes.iter().all(|note| note.kind != kind) {
            notes.push(Note { kind, span });
        }
    }

    /// Adds to the time that the code at `span` has kept the thread busy.
    pub fn note_blocked(&self, span: Option<Span>, more_ms: f64) {
        let mut recorder = self.recorder.borrow_mut();
        for note in recorder.trace.notes.iter_mut().filter(|note| note.span == span) {
            if let NoteKind::Blocked { ms } = &mut note.kind {
                *ms += more_ms;
                return;
            }
        }
        if recorder.trace.notes.len() < MOST_NOTES {
            recorder.trace.notes.push(Note { kind: NoteKind::Blocked { ms: more_ms }, span });
        }
    }

    /// The snippet has read something that differs from run to run, so the numbers that it prints may too.
    pub fn note_noise(&self) {
        self.recorder.borrow_mut().is_noisy = true;
    }
}
