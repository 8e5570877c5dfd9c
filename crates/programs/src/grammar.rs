//! The forms that programs are made of. To exercise one more API, add a row.
//!
//! In a template, `#` is the number of this use of the form, and these are holes:
//!
//! | Hole | Filled with |
//! |---|---|
//! | `$S` | statements in the same function |
//! | `$F`, `$A`, `$G` | the body of a plain function, an async function, an async generator |
//! | `$V`, `$P`, `$I`, `$D` | any value, a promise, an async iterable, a delay |

use tickline_trace::Runtime;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// A statement that comes first in a program.
    Listener,
    Statement,
    Value,
    Promise,
    Iterable,
    Delay,
}

/// Each allows what those before it do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scope {
    Top,
    Function,
    Async,
    Generator,
}

/// How much of the loop a program uses. Below `Clock` nothing can race, so a stall cannot hide a fault.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    Promises,
    Queues,
    Clock,
    Files,
}

pub struct Form {
    pub template: &'static str,
    pub sort: Sort,
    pub weight: u32,
    /// The least that it needs around it.
    pub scope: Scope,
    pub reach: Reach,
    first_node: Option<u8>,
    in_browsers: bool,
}

#[derive(Clone, Copy)]
pub struct Hole {
    pub sort: Sort,
    scope: Option<Scope>,
}

impl Hole {
    pub const PROGRAM: Self = Self { sort: Sort::Statement, scope: Some(Scope::Top) };

    fn named(letter: char) -> Self {
        let (sort, scope) = match letter {
            'S' => (Sort::Statement, None),
            'F' => (Sort::Statement, Some(Scope::Function)),
            'A' => (Sort::Statement, Some(Scope::Async)),
            'G' => (Sort::Statement, Some(Scope::Generator)),
            'V' => (Sort::Value, None),
            'P' => (Sort::Promise, None),
            'I' => (Sort::Iterable, None),
            'D' => (Sort::Delay, None),
            _ => panic!("${letter} is no hole"),
        };
        Self { sort, scope }
    }

    pub fn is_block(self) -> bool {
        self.sort == Sort::Statement
    }

    pub fn scope(self, outer: Scope) -> Scope {
        self.scope.unwrap_or(outer)
    }

    pub fn takes(self, form: &Form) -> bool {
        form.sort == self.sort || matches!((self.sort, form.sort), (Sort::Value, Sort::Promise))
    }

    /// What stands in it where there is no room for more.
    pub fn simplest(self) -> &'static Form {
        FORMS.iter().find(|form| form.sort == self.sort).expect("each sort has forms")
    }
}

impl Form {
    /// The text up to the first hole, then each hole with the text that follows it.
    pub fn parts(&self) -> (&'static str, impl Iterator<Item = (Hole, &'static str)> + use<>) {
        let mut pieces = self.template.split('$');
        let lead = pieces.next().expect("one piece at least");
        (lead, pieces.map(|piece| (Hole::named(piece.as_bytes()[0].into()), &piece[1..])))
    }

    pub fn holes(&self) -> impl Iterator<Item = Hole> + use<> {
        self.parts().1.map(|(hole, _)| hole)
    }

    pub fn works_on(&self, runtime: Runtime) -> bool {
        match runtime.node_version() {
            Some(version) => self.first_node.is_some_and(|first| first <= version),
            None => self.in_browsers,
        }
    }

    const fn within(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    const fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    const fn since(self, node: u8) -> Self {
        Self { first_node: Some(node), ..self }
    }

    const fn node_only(self) -> Self {
        Self { in_browsers: false, ..self }
    }

    const fn browser_only(self) -> Self {
        Self { first_node: None, ..self }
    }
}

const fn form(sort: Sort, weight: u32, template: &'static str) -> Form {
    Form { template, sort, weight, scope: Top, reach: Promises, first_node: Some(8), in_browsers: true }
}

/// What a program gets at its top if it uses the name.
pub const DECLARATIONS: [(&str, &str); 3] = [
    ("fs.", "const fs = require('fs');"),
    ("gateA", "const gateA = {}; gateA.promise = new Promise((resolve) => { gateA.open = resolve; });"),
    ("gateB", "const gateB = {}; gateB.promise = new Promise((resolve) => { gateB.open = resolve; });"),
];

use {Reach::*, Scope::*, Sort::*};

/// Prints one line for each microtask step, which shows how many steps everything else takes.
pub static RULER: Form = form(
    Statement,
    0,
    "for (let i = 1, p = Promise.resolve(); i <= 12; i++) p = p.then(() => console.log('step ' + i));",
);

/// The first form of each sort is its simplest.
#[rustfmt::skip]
pub static FORMS: &[Form] = &[
    form(Listener, 3, "process.on('unhandledRejection', () => console.log('unhandled #'));").node_only(),
    form(Listener, 2, "process.on('uncaughtException', () => console.log('uncaught #'));").node_only().reaching(Queues),
    form(Listener, 1, "process.on('exit', () => console.log('exit #'));").node_only(),
    form(Listener, 2, "addEventListener('unhandledrejection', () => console.log('unhandled #'));").browser_only(),
    form(Listener, 2, "addEventListener('error', () => console.log('error #'));").browser_only(),

    form(Statement, 6, "console.log('log #');"),
    form(Statement, 14, "$P.then((v) => { console.log('then # ' + v); $F }).catch((e) => console.log('catch # ' + e));"),
    form(Statement, 6, "$P.then((v) => console.log('then # ' + v), (e) => { console.log('rejected # ' + e); $F });"),
    form(Statement, 4, "Promise.resolve().then(() => { console.log('then #'); $F });"),
    form(Statement, 1, "void $P;"),
    form(Statement, 10, "(async () => { $A })().then((v) => console.log('done # ' + v), (e) => console.log('failed # ' + e));"),
    form(Statement, 4, "queueMicrotask(() => { console.log('microtask #'); $F });").since(11),
    form(Statement, 2, "gateA.open(Promise.resolve(#));"),
    form(Statement, 2, "gateB.open(#);"),
    form(Statement, 2, "try { $S } catch (e) { console.log('caught # ' + e); $S }"),
    form(Statement, 2, "try { $S } finally { console.log('finally #'); $S }"),
    form(Statement, 2, "throw new Error('e#');").within(Function),
    form(Statement, 5, "return $V;").within(Function),
    form(Statement, 1, "try { return gateB.promise; } finally { gateB.open(#); }").within(Function),
    form(Statement, 30, "console.log('await # ' + await $V);").within(Async),
    form(Statement, 4, "return await $V;").within(Async),
    form(Statement, 10, "for await (const v of $I) { console.log('item # ' + v); $S }").within(Async).since(10),
    form(Statement, 4, "for await (const v of $I) { console.log('first # ' + v); break; }").within(Async).since(10),
    form(Statement, 3, "for await (const v of [$V, $V]) console.log('item # ' + v);").within(Async).since(10),
    form(Statement, 50, "console.log('resumed # ' + (yield $V));").within(Generator),
    form(Statement, 14, "console.log('delegated # ' + (yield* $I));").within(Generator),
    form(Statement, 4, "yield* [$V, $V];").within(Generator),
    form(Statement, 3, "yield* (function* () { try { yield $V; } finally { console.log('closed #'); } })();").within(Generator),
    form(Statement, 3, "{ const it = $I; for (const ask of [it.next(), it.next(), it.next()]) ask.then((r) => console.log('next # ' + r.value + ' ' + r.done), (e) => console.log('next # ' + e)); }").since(10),
    form(Statement, 2, "{ const it = $I; for (const ask of [it.next(), it.return($V), it.next()]) ask.then((r) => console.log('return # ' + r.value + ' ' + r.done), (e) => console.log('return # ' + e)); }").since(10),
    form(Statement, 1, "{ const it = (async function* () { try { yield #; } catch (e) { $G } })(); for (const ask of [it.next(), it.throw('t#')]) ask.then((r) => console.log('throw # ' + r.value), (e) => console.log('throw # ' + e)); }").since(10),
    form(Statement, 20, "process.nextTick(() => { console.log('tick #'); $F });").node_only().reaching(Queues),
    form(Statement, 20, "setImmediate(() => { console.log('immediate #'); $F });").node_only().reaching(Queues),
    form(Statement, 2, "{ setImmediate(() => { clearImmediate(id); $F }); const id = setImmediate(() => console.log('cleared #')); }").node_only().reaching(Queues),
    form(Statement, 30, "setTimeout(() => { console.log('timeout #'); $F }, $D);").reaching(Clock),
    form(Statement, 6, "{ let n = 0; const id = setInterval(() => { if (++n === 2) clearInterval(id); console.log('interval # ' + n); $F }, $D); }").reaching(Clock),
    form(Statement, 3, "{ const id = setTimeout(() => console.log('not cleared #'), $D); setTimeout(() => { clearTimeout(id); $F }, $D); }").reaching(Clock),
    form(Statement, 14, "fs.readFile(__filename, () => { console.log('read #'); $F });").node_only().reaching(Files),
    form(Statement, 4, "fs.stat(__filename, () => { console.log('stat #'); $F });").node_only().reaching(Files),

    form(Value, 30, "#"),
    form(Value, 6, "({ then(resolve) { console.log('thenable #'); resolve(#); } })"),
    form(Value, 3, "({ then(resolve, reject) { try { $F } finally { resolve(#); } } })"),
    form(Value, 2, "({ then(resolve) { resolve($V); } })"),
    form(Value, 1, "({ then(resolve, reject) { reject('r#'); } })"),

    form(Promise, 14, "Promise.resolve(#)"),
    form(Promise, 4, "Promise.resolve($V)"),
    form(Promise, 3, "Promise.reject(new Error('e#'))"),
    form(Promise, 6, "new Promise((resolve) => { resolve($V); $F })"),
    form(Promise, 8, "(async () => { $A })()"),
    form(Promise, 8, "$P.then(() => { console.log('then #'); $F })"),
    form(Promise, 4, "$P.then(() => $V)"),
    form(Promise, 3, "$P.catch(() => { console.log('catch #'); $F })"),
    form(Promise, 4, "$P.finally(() => { console.log('finally #'); $F })").since(10),
    form(Promise, 3, "Promise.all([$V, $V])"),
    form(Promise, 3, "Promise.race([$V, $V])"),
    form(Promise, 2, "Promise.allSettled([$V, $V])").since(12),
    // Engines word the AggregateError's message differently.
    form(Promise, 2, "Promise.any([$V, $V]).catch((e) => e.errors)").since(15),
    form(Promise, 1, "Array.fromAsync($I, () => $V)").since(22),
    form(Promise, 1, "Array.fromAsync([$V, $V])").since(22),
    form(Promise, 1, "gateA.promise"),
    form(Promise, 2, "gateB.promise"),
    form(Promise, 3, "new Promise((resolve) => process.nextTick(resolve, #))").node_only().reaching(Queues),
    form(Promise, 3, "new Promise((resolve) => setImmediate(resolve, #))").node_only().reaching(Queues),
    form(Promise, 5, "new Promise((resolve) => setTimeout(resolve, $D, #))").reaching(Clock),
    form(Promise, 2, "fs.promises.readFile(__filename).then(() => #)").node_only().since(10).reaching(Files),

    form(Iterable, 1, "(async function* () { yield #; })()"),
    form(Iterable, 5, "(async function* () { $G })()"),
    form(Iterable, 2, "(async function* () { try { yield* $I; } finally { $G } })()"),

    // Either within a millisecond of each other or far apart: in between, the speed of the machine decides.
    form(Delay, 6, "0"),
    form(Delay, 2, "1"),
    form(Delay, 2, "25"),
];
