//! Prints requests for generated programs and a few others, each with the reply that the native engine gives, as the worker's bytes.
//! `web/tests/agreement.spec.ts` holds the wasm build against them.

use serde_json::{Value, json};
use tickline_engine::{Progress, Search, prepare};
use tickline_programs::Program;
use tickline_protocol::{FirstRun, Reply, Request};
use tickline_trace::{Runtime, SourceKind};

const PROGRAMS: u64 = 30;
const SEARCH_STEPS: usize = 8;
/// Each reads a table that the engine's starter lacks, from code that it may have.
const TABLE_READERS: [&str; 12] = [
    "Math.log(7).toFixed(9)",
    "(2 ** 0.5).toFixed(9)",
    "Math.sin(1e22).toFixed(9)",
    "1.2345678901234567e-200",
    "Number('9007199254740993.5')",
    "'é'.normalize('NFD').length",
    "/\\p{Script=Han}/u.test('中')",
    "/k/i.test('K')",
    "'Ǆß'.toUpperCase() + 'Σ'.toLowerCase()",
    "(变量 => 变量)('ა')",
    "['宽', 'ｗ', '🎉', 1, 2, 3, 4]",
    "new Date(2020, 1, 29).toDateString()",
];

/// Asks for the usual order, and for an unusual one if the program has any.
fn exchange(name: String, source: String, runtime: Runtime) -> Value {
    let kind = SourceKind::Detect;
    let mut search = Search::new(prepare(&source, kind).expect("it parses"), runtime);
    let steps = (0..SEARCH_STEPS).map(|_| search.step()).take_while(|step| !matches!(step, Progress::Done { .. }));
    let mut orders = steps.filter_map(|step| if let Progress::Found(trace) = step { Some(*trace) } else { None });
    let (usual, chosen) = (orders.next().expect("the usual order"), orders.last());

    let choices = chosen.as_ref().map(|trace| trace.choices.clone()).unwrap_or_default();
    json!({
        "name": format!("{name} on {}", runtime.id()),
        "request": postcard::to_allocvec(&Request::new(source, kind, vec![(runtime, choices)])).unwrap(),
        "reply": postcard::to_allocvec(&Reply::Ran(vec![FirstRun { usual, chosen }])).unwrap(),
    })
}

fn main() {
    let generated =
        |seed, runtime| exchange(format!("seed {seed}"), Program::generate(seed, runtime).source(), runtime);
    let programs = (0..PROGRAMS).flat_map(|seed| Runtime::ALL.map(|runtime| generated(seed, runtime)));
    let readers = TABLE_READERS.map(|value| exchange(value.into(), format!("console.log({value})"), Runtime::Node26));
    println!("{}", Value::from_iter(programs.chain(readers)));
}
