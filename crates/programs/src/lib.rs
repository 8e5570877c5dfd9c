//! Seeded random programs that exercise an event loop, and their shrinking.
//!
//! It knows nothing of how a program runs or what it should print: only what each runtime can parse and call.
//! Every program ends by itself, and prints nothing that depends on the clock or the machine.

mod generate;
mod grammar;
mod render;
mod shrink;

use grammar::{Form, Reach};

/// A tree of the grammar's forms.
#[derive(Clone)]
pub struct Program {
    statements: Vec<Node>,
}

#[derive(Clone)]
struct Node {
    form: &'static Form,
    /// What fills each of the form's holes: any number of statements for a block, otherwise one expression.
    fillings: Vec<Vec<Node>>,
}

impl Program {
    /// It uses a timer or a file, so real runs may differ from each other.
    pub fn can_race(&self) -> bool {
        self.statements.iter().any(Node::can_race)
    }
}

impl Node {
    fn can_race(&self) -> bool {
        self.form.reach >= Reach::Clock || self.fillings.iter().flatten().any(Self::can_race)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickline_trace::Runtime;

    fn sources(runtime: Runtime) -> String {
        (0..300).map(|seed| Program::generate(seed, runtime).source()).collect()
    }

    #[test]
    fn the_seed_decides_the_program() {
        let source = |seed| Program::generate(seed, Runtime::Node26).source();
        assert_eq!(source(7), source(7));
        assert_ne!(source(7), source(8));
    }

    #[test]
    fn a_runtime_gets_only_what_it_has() {
        let newest = sources(Runtime::Node26);
        let absent = [
            (Runtime::Node8, &["function*", "for await", ".finally(", "queueMicrotask", "fs.promises"][..]),
            (Runtime::Node10, &["queueMicrotask", "allSettled", "Promise.any"]),
            (Runtime::Chromium, &["process.", "setImmediate", "require("]),
        ];
        for (runtime, words) in absent {
            let own = sources(runtime);
            for word in words {
                assert!(newest.contains(word) && !own.contains(word), "{word} on {runtime:?}");
            }
        }
    }

    #[test]
    fn only_timers_and_files_can_race() {
        for program in (0..300).map(|seed| Program::generate(seed, Runtime::Node26)) {
            let source = program.source();
            let waits = ["setTimeout", "setInterval", "fs."].iter().any(|word| source.contains(word));
            assert_eq!(program.can_race(), waits, "{source}");
        }
    }

    #[test]
    fn shrinking_keeps_only_what_the_failure_needs() {
        let fails = |program: &Program| program.source().contains("yield*");
        let failing = (0..300).map(|seed| Program::generate(seed, Runtime::Node26)).filter(fails);
        let large = failing.max_by_key(|program| program.source().len()).unwrap();
        let small = large.clone().shrink(fails).source();
        assert!(large.source().lines().count() > 20 && small.lines().count() <= 4, "{small}");
        assert!(small.contains("async function*") && small.contains("yield*"), "{small}");
    }
}
