//! Growing a program from a seed.

use crate::{
    Node, Program,
    grammar::{FORMS, Form, Hole, RULER, Reach, Scope, Sort},
};
use fastrand::Rng;
use tickline_trace::Runtime;

const DEEPEST: u32 = 4;
/// With more timers and file calls, there are too many orders to list, and a real one says little.
const MOST_WAITS: u32 = 5;

impl Program {
    /// The same seed and runtime always give the same program.
    pub fn generate(seed: u64, runtime: Runtime) -> Self {
        let mut random = Rng::with_seed(seed);
        let reaches = [Reach::Promises, Reach::Promises, Reach::Queues, Reach::Clock, Reach::Clock, Reach::Files];
        let reach = reaches[random.u8(..reaches.len() as u8) as usize];
        let mut grower = Grower { random, runtime, reach, room: 0, waits: 0 };

        let mut statements = Vec::new();
        for _ in 0..grower.random.u8(0..=2) {
            let form = grower.pick(|form| form.sort == Sort::Listener);
            statements.push(Node::leaf(form));
        }
        for _ in 0..grower.random.u8(2..=5) {
            grower.room = grower.random.u32(3..=10);
            statements.push(grower.node(Hole::PROGRAM, Scope::Top, 0));
        }
        if reach == Reach::Promises || grower.random.u8(..4) == 0 {
            statements.push(Node::leaf(&RULER));
        }
        Self { statements }
    }
}

impl Node {
    pub(crate) fn leaf(form: &'static Form) -> Self {
        Self { form, fillings: Vec::new() }
    }
}

struct Grower {
    random: Rng,
    runtime: Runtime,
    reach: Reach,
    /// How many more forms with holes the statement at hand may have.
    room: u32,
    waits: u32,
}

impl Grower {
    fn node(&mut self, hole: Hole, scope: Scope, depth: u32) -> Node {
        let may_branch = self.room > 0 && depth < DEEPEST;
        let form = self.pick(|form| hole.takes(form) && form.scope <= scope && (may_branch || form.is_flat()));
        self.room = self.room.saturating_sub(u32::from(!form.is_flat()));
        self.waits += u32::from(form.reach >= Reach::Clock);
        if self.waits == MOST_WAITS {
            self.reach = Reach::Queues;
        }
        Node { form, fillings: form.holes().map(|hole| self.filling(hole, hole.scope(scope), depth + 1)).collect() }
    }

    fn filling(&mut self, hole: Hole, scope: Scope, depth: u32) -> Vec<Node> {
        if !hole.is_block() {
            return vec![self.node(hole, scope, depth)];
        }
        let length = if scope >= Scope::Async { self.random.u8(1..=3) } else { self.random.u8(0..=2) };
        let mut block: Vec<Node> = Vec::new();
        while block.len() < length.into() && !block.last().is_some_and(|last| last.form.leaves_block()) {
            block.push(self.node(hole, scope, depth));
        }
        block
    }

    fn pick(&mut self, wanted: impl Fn(&Form) -> bool) -> &'static Form {
        let usable = |form: &&Form| wanted(form) && form.reach <= self.reach && form.works_on(self.runtime);
        let tickets: Vec<_> =
            FORMS.iter().filter(usable).flat_map(|form| (0..form.weight).map(move |_| form)).collect();
        // Not `usize`, whose draws differ between 32 and 64 bits.
        tickets[self.random.u32(..tickets.len() as u32) as usize]
    }
}

impl Form {
    /// It has no holes, or is a statement around one value. Values end in flat forms without holes.
    fn is_flat(&self) -> bool {
        let is_statement = self.sort == Sort::Statement;
        self.holes().all(|hole| hole.sort == Sort::Delay || (is_statement && hole.sort == Sort::Value))
    }

    fn leaves_block(&self) -> bool {
        self.template.starts_with("return") || self.template.starts_with("throw")
    }
}
