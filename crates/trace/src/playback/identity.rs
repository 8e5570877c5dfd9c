//! Finds "the same callback" in another lane, and the callbacks behind a piece of code.

use super::Playback;
use crate::{Action, JobId, JobKind, Span, Trace};
use std::collections::HashMap;

/// Equal in two lanes when the same callback asked for the job at the same place, for the same time in a row.
///
/// Ancestry is part of it, so a helper that is called from two callbacks keeps its jobs apart when they swap places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallbackKey(u64);

#[derive(Debug)]
pub(super) struct Identities {
    keys: Vec<u64>,
    jobs: HashMap<u64, JobId>,
}

impl Identities {
    fn new(trace: &Trace) -> Self {
        let mut keys = vec![0; trace.jobs.len()];
        // What a job hands down to those that it asks for. Runtimes differ in their hidden steps, so those add nothing.
        let mut lineages = vec![0; trace.jobs.len()];
        let mut jobs = HashMap::new();
        let mut siblings: HashMap<u64, u32> = HashMap::new();
        for event in &trace.events {
            let (Action::Wait(id) | Action::Enqueue(id)) = event.action else { continue };
            if keys[id as usize] != 0 {
                continue;
            }
            let job = &trace.jobs[id as usize];
            let parent = job.created_by.map_or(0, |parent| lineages[parent as usize]);
            let origin = if job.kind == JobKind::Script {
                0
            } else {
                let (start, end) = job.site.map_or((0, 0), |site| (site.start, site.end));
                [start, end, job.kind as u32].into_iter().fold(parent, mix)
            };
            let nth = siblings.get(&origin).map_or(0, |nth| nth + 1);
            siblings.insert(origin, nth);
            keys[id as usize] = mix(origin, nth);
            lineages[id as usize] = if job.kind.is_hidden_step() { parent } else { keys[id as usize] };
            jobs.insert(keys[id as usize], id);
        }
        Self { keys, jobs }
    }
}

fn mix(hash: u64, value: u32) -> u64 {
    let product = (hash ^ (u64::from(value) + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

impl Playback {
    fn identities(&self) -> &Identities {
        self.identities.get_or_init(|| Identities::new(&self.trace))
    }

    pub fn key(&self, job: JobId) -> CallbackKey {
        CallbackKey(self.identities().keys[job as usize])
    }

    /// This lane's job for a key from any lane. Hidden steps that only some runtimes take have none.
    pub fn job_with_key(&self, key: CallbackKey) -> Option<JobId> {
        self.identities().jobs.get(&key.0).copied()
    }

    /// The jobs behind the innermost code at a byte offset: those that a call or `await` there asked for, or that
    /// printed from there. Those that ran come first, in the order they ran.
    pub fn jobs_at(&self, offset: u32) -> Vec<JobId> {
        let mut found = Vec::new();
        let mut narrowest = u32::MAX;
        let mut offer = |job: JobId, span: Option<Span>| {
            let Some(span) = span.filter(|span| (span.start..span.end).contains(&offset)) else { return };
            if span.end - span.start < narrowest {
                narrowest = span.end - span.start;
                found.clear();
            }
            if span.end - span.start == narrowest && found.last() != Some(&job) {
                found.push(job);
            }
        };
        for callback in 1..=self.callbacks() {
            let Some(job) = self.job_at(callback) else { continue };
            offer(job, self.job(job).site);
            for line in self.lines_of(callback) {
                offer(job, self.span_of_line(line));
            }
        }
        for job in (0..self.trace.jobs.len() as JobId).filter(|&job| self.callback_of(job).is_none()) {
            offer(job, self.job(job).site);
        }
        found
    }
}
