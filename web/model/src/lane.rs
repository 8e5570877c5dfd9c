//! One runtime's column: the orders found so far, and the one on show.

use std::rc::Rc;
use tickline_protocol::FirstRun;
use tickline_trace::{Choices, JobId, LaneChoice, LaneOrders, Playback, Runtime, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Running,
    Complete,
    /// More orders may exist.
    Cut,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub runtime: Runtime,
    /// The usual one first. Empty until the engine has answered.
    pub orders: Rc<Vec<Rc<Playback>>>,
    pub chosen: usize,
    pub search: Search,
    /// The jobs that the reader is pointing at, here or in another lane.
    pub lit: Rc<[JobId]>,
    /// The order to ask for at the next run.
    pub(crate) choices: Choices,
    /// The last order came from a link, and the search has not reached it yet.
    ahead_of_search: bool,
}

impl From<LaneChoice> for Lane {
    fn from(LaneChoice { runtime, choices }: LaneChoice) -> Self {
        let (orders, lit) = Default::default();
        Self { runtime, orders, chosen: 0, search: Search::Running, lit, choices, ahead_of_search: false }
    }
}

fn same_outcome(one: &Trace, other: &Trace) -> bool {
    one.console == other.console && one.end == other.end && one.uncaught == other.uncaught
}

impl Lane {
    pub fn playback(&self) -> Option<&Rc<Playback>> {
        self.orders.get(self.chosen)
    }

    pub(crate) fn lane_orders(&self) -> Option<LaneOrders<'_>> {
        Some(LaneOrders { shown: self.playback()?, all: self.orders.iter().map(|order| order.trace()).collect() })
    }

    pub(crate) fn choice(&self) -> LaneChoice {
        LaneChoice { runtime: self.runtime, choices: self.choices.clone() }
    }

    pub(crate) fn start(&mut self, FirstRun { usual, chosen }: FirstRun) {
        let chosen = chosen.filter(|chosen| !same_outcome(chosen, &usual));
        self.ahead_of_search = chosen.is_some();
        self.orders = Rc::new([usual].into_iter().chain(chosen).map(|trace| Rc::new(Playback::new(trace))).collect());
        self.search = Search::Running;
        self.choose(self.orders.len() - 1);
    }

    /// Keeps the orders in the search's sequence, so that a link's order has the same number for everyone.
    pub(crate) fn add(&mut self, trace: Trace) {
        let orders = Rc::make_mut(&mut self.orders);
        let at = orders.len() - usize::from(self.ahead_of_search);
        if orders.get(at).is_some_and(|linked| same_outcome(linked.trace(), &trace)) {
            self.ahead_of_search = false;
        } else {
            orders.insert(at, Rc::new(Playback::new(trace)));
            self.chosen += usize::from(self.chosen == at);
        }
    }

    pub(crate) fn choose(&mut self, order: usize) {
        if let Some(playback) = self.orders.get(order) {
            self.choices = playback.trace().choices.clone();
            self.chosen = order;
            self.lit = Rc::default();
        }
    }
}
