//! Who was in one queue at any event, in logarithmic time.

use crate::{EventId, JobId};

/// The front of a queue, and its full length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub first: Vec<JobId>,
    pub count: usize,
}

/// Every stay of a job in one queue. Filled in event order, then sealed.
#[derive(Debug, Default)]
pub(super) struct Stays {
    jobs: Vec<JobId>,
    arrivals: Vec<EventId>,
    /// In event order, so not parallel to `jobs`.
    exits: Vec<EventId>,
    /// Once sealed, a binary tree whose leaves are each job's exit and whose nodes hold the latest exit below them.
    latest_exit: Vec<EventId>,
}

impl Stays {
    /// Returns the ticket for [`Stays::leave`].
    pub fn arrive(&mut self, job: JobId, event: EventId) -> u32 {
        self.jobs.push(job);
        self.arrivals.push(event);
        self.latest_exit.push(EventId::MAX);
        self.jobs.len() as u32 - 1
    }

    pub fn leave(&mut self, ticket: u32, event: EventId) {
        self.exits.push(event);
        self.latest_exit[ticket as usize] = event;
    }

    pub fn seal(&mut self) {
        let leaves = self.jobs.len().next_power_of_two();
        let mut tree = vec![0; 2 * leaves];
        tree[leaves..][..self.jobs.len()].copy_from_slice(&self.latest_exit);
        for node in (1..leaves).rev() {
            tree[node] = tree[2 * node].max(tree[2 * node + 1]);
        }
        self.latest_exit = tree;
    }

    pub fn is_unused(&self) -> bool {
        self.jobs.is_empty()
    }

    /// The contents once `played` events have happened, oldest first unless `newest_first`.
    pub fn after(&self, played: u32, limit: usize, newest_first: bool) -> Contents {
        let arrived = self.arrivals.partition_point(|&event| event < played);
        let count = arrived - self.exits.partition_point(|&event| event < played);
        let mut first = Vec::new();
        let mut pending = vec![(1, 0, self.latest_exit.len() / 2)];
        while first.len() < limit.min(count)
            && let Some((node, start, width)) = pending.pop()
        {
            if start >= arrived || self.latest_exit[node] < played {
                continue;
            }
            if width == 1 {
                first.push(self.jobs[start]);
                continue;
            }
            let (older, newer) = ((2 * node, start, width / 2), (2 * node + 1, start + width / 2, width / 2));
            pending.extend(if newest_first { [older, newer] } else { [newer, older] });
        }
        Contents { first, count }
    }
}
