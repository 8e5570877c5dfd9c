//! Snippets that never end, or would take too much. The browser tests try the same list in the page.

use serde::Deserialize;
use tickline_engine::prepare;
use tickline_trace::{End, Runtime, SourceKind, Trace, limits};

#[derive(Deserialize)]
struct Excess {
    name: String,
    /// Any of these.
    ends: String,
    on: Option<String>,
    source: String,
}

fn run(source: &str, runtime: Runtime) -> Trace {
    prepare(source, SourceKind::Detect).unwrap().run(runtime, &[])
}

#[test]
fn each_excess_ends_with_its_reason_and_the_trace_so_far() {
    let list = std::fs::read_to_string("../../tests/limits.json").unwrap();
    for Excess { name, ends, on, source } in serde_json::from_str::<Vec<Excess>>(&list).unwrap() {
        for runtime in Runtime::DEFAULT_LANES.into_iter().filter(|runtime| on.is_none() || runtime.is_node()) {
            let trace = run(&format!("console.log('before');\n{source}"), runtime);
            let (end, line) = match &trace.end {
                End::Limit { limit, span } => (format!("{limit:?}"), span.map(|span| span.line)),
                other => (format!("{other:?}"), Some(2)),
            };
            assert!(ends.split(' ').any(|wanted| wanted == end), "{name} on {runtime:?}: {end}");
            assert!(line >= Some(2), "{name} on {runtime:?} is blamed on line {line:?}");
            assert_eq!(trace.console[0].text, "before", "{name} on {runtime:?}");
        }
    }
}

#[test]
fn the_stated_number_of_callbacks_fits() {
    let shapes = [
        "let n = 0; (function again() { ++n < 1e5 ? setTimeout(again) : console.log(n) })()",
        "let p = Promise.resolve(0); for (let i = 0; i < 1e5; i++) p = p.then((n) => n + 1); p.then(console.log)",
        "(async () => { let n = 0; while (n < 1e5) n += await Promise.resolve(1); console.log(n) })()",
    ];
    for (source, runtime) in shapes.into_iter().flat_map(|shape| Runtime::DEFAULT_LANES.map(|lane| (shape, lane))) {
        let trace = run(source, runtime);
        assert_eq!((&trace.end, &*trace.console[0].text), (&End::Finished, "100000"), "{source} on {runtime:?}");
        assert!(trace.jobs.len() >= 100_000);
    }
}

#[test]
fn the_stated_call_depth_fits_and_going_past_it_can_be_caught() {
    let source = "let depth = 0; function down() { depth++; down() } \
                  try { down() } catch (e) { console.log(e instanceof RangeError); console.log(depth) }";
    let console = run(source, Runtime::Node26).console;
    assert_eq!(console[0].text, "true");
    assert!(console[1].text.parse::<usize>().unwrap() >= limits::CALL_DEPTH);
}
