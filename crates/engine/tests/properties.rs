//! What holds for every program, checked on generated ones. A failure is shrunk before it is shown.

use std::collections::{HashMap, VecDeque};
use tickline_engine::{Progress, Search, prepare};
use tickline_programs::Program as Generated;
use tickline_trace::{Action, End, EventId, Job, JobId, Queue, Runtime, SourceKind, Trace};

const PROGRAMS: u64 = 60;
/// The usual order, and the likeliest few after it.
const SEARCH_STEPS: usize = 8;

type Property = fn(&tickline_engine::Program, &Trace) -> Result<(), String>;

fn check(property: Property) {
    for runtime in Runtime::ALL {
        let fault = |generated: &Generated| {
            let program = prepare(&generated.source(), SourceKind::Detect).expect("generated programs parse");
            let mut search = Search::new(program.clone(), runtime);
            let steps = (0..SEARCH_STEPS).map(|_| search.step());
            steps.take_while(|step| !matches!(step, Progress::Done { .. })).find_map(|step| match step {
                Progress::Found(trace) => property(&program, &trace).err().map(|why| (why, trace.choices)),
                _ => None,
            })
        };
        for seed in 0..PROGRAMS {
            let generated = Generated::generate(seed, runtime);
            if fault(&generated).is_some() {
                let small = generated.shrink(|candidate| fault(candidate).is_some());
                panic!("seed {seed} on {runtime:?}: {:?}\n{}", fault(&small), small.source());
            }
        }
    }
}

fn require(holds: bool, why: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(why()) }
}

#[test]
fn traced_and_untraced_runs_print_the_same() {
    check(|program, traced| {
        let plain = program.run_untraced(traced.runtime, &traced.choices);
        let [traced, plain] = [traced, &plain].map(|trace| (&trace.console, &trace.end, trace.uncaught));
        require(traced == plain, || format!("traced {traced:?}, untraced {plain:?}"))
    });
}

#[test]
fn replay_is_exact() {
    check(|program, found| {
        require(program.run(found.runtime, &found.choices) == *found, || "the replay differs".into())
    });
}

#[test]
fn generated_programs_run_to_their_end() {
    check(|_, trace| require(matches!(trace.end, End::Finished | End::Crashed), || format!("{:?}", trace.end)));
}

#[test]
fn every_queued_job_is_run_cancelled_or_left_over_in_queue_order() {
    check(|_, trace| {
        let mut lines: HashMap<Line, VecDeque<JobId>> = HashMap::new();
        let mut running = None;
        for (at, event) in (0..).zip(&trace.events) {
            let job = |id: JobId| &trace.jobs[id as usize];
            let is_here = |mark: Option<EventId>| mark == Some(at);
            let in_order = match event.action {
                Action::Wait(id) => job(id).created == at,
                Action::Enqueue(id) => {
                    lines.entry(line(job(id))).or_default().push_back(id);
                    is_here(job(id).queued)
                }
                Action::Start(id) => {
                    let first = lines.entry(line(job(id))).or_default().pop_front();
                    first == Some(id) && running.replace(id).is_none() && is_here(job(id).left)
                }
                Action::End(id) => running.take() == Some(id) && is_here(job(id).ended),
                Action::Cancel(id) => {
                    lines.entry(line(job(id))).or_default().retain(|&queued| queued != id);
                    is_here(job(id).left)
                }
                Action::Print(_) => true,
            };
            require(in_order, || format!("event {at} is out of place: {event:?}"))?;
        }
        // No generated job is unreferenced, so only a crash can leave one in its queue.
        let left_over: Vec<_> = lines.values().flatten().map(|&id| &trace.jobs[id as usize]).collect();
        let may_remain = |job: &&Job| trace.end == End::Crashed && job.left.is_none();
        require(left_over.iter().all(may_remain), || format!("left over: {left_over:?}"))
    });
}

/// Jobs that keep their order: a queue's, but only timers of one delay, since each delay has its own list.
type Line = (Queue, Option<u64>);

fn line(job: &Job) -> Line {
    (job.queue, job.timer.map(|timer| timer.delay_ms.to_bits()))
}
