//! Prints requests for generated programs, each with the reply that the native engine gives, as the worker's bytes.
//! `web/tests/agreement.spec.ts` holds the wasm build against them.

use serde_json::{Value, json};
use tickline_engine::{Progress, Search, prepare};
use tickline_programs::Program;
use tickline_protocol::{FirstRun, Reply, Request};
use tickline_trace::{Runtime, SourceKind};

const PROGRAMS: u64 = 30;
const SEARCH_STEPS: usize = 8;

/// Asks for the usual order, and for an unusual one if the program has any.
fn exchange(seed: u64, runtime: Runtime) -> Value {
    let (source, kind) = (Program::generate(seed, runtime).source(), SourceKind::Detect);
    let mut search = Search::new(prepare(&source, kind).expect("generated programs parse"), runtime);
    let steps = (0..SEARCH_STEPS).map(|_| search.step()).take_while(|step| !matches!(step, Progress::Done { .. }));
    let mut orders = steps.filter_map(|step| if let Progress::Found(trace) = step { Some(*trace) } else { None });
    let (usual, chosen) = (orders.next().expect("the usual order"), orders.last());

    let choices = chosen.as_ref().map(|trace| trace.choices.clone()).unwrap_or_default();
    json!({
        "name": format!("seed {seed} on {}", runtime.id()),
        "request": postcard::to_allocvec(&Request { source, kind, lanes: vec![(runtime, choices)] }).unwrap(),
        "reply": postcard::to_allocvec(&Reply::Ran(vec![FirstRun { usual, chosen }])).unwrap(),
    })
}

fn main() {
    let exchanges = (0..PROGRAMS).flat_map(|seed| Runtime::ALL.map(|runtime| exchange(seed, runtime)));
    println!("{}", Value::from_iter(exchanges));
}
