//! Holds the engine against what real runtimes printed for each snippet in `tests/cases`.
//!
//! `CASES=timers/ cargo test -p tickline-engine --test cases -- --nocapture` runs some of them, and also lists the
//! orders that the engine finds but no recording has.

use std::path::{Path, PathBuf};
use tickline_engine::prepare;
use tickline_recordings::{Output, Record, Recording, recordable};
use tickline_trace::{End, Runtime, SourceKind, Trace};

/// An order that is possible but was not seen is fine, as long as there are not many of them.
const MOST_UNSEEN_SHARE: f64 = 0.15;

fn printed(trace: &Trace) -> Vec<&str> {
    recordable(&trace.console).flat_map(|line| line.split('\n')).collect()
}

fn matches(real: &Output, ours: &Trace) -> bool {
    let has_ended = matches!(ours.end, End::Finished | End::Crashed);
    let lines = real.lines.iter().flat_map(|line| line.split('\n'));
    has_ended && real.uncaught == ours.uncaught && lines.eq(printed(ours))
}

/// Says whether the engine lists orders that were not seen.
fn check(snippet: &Path, runtime: Runtime, record: &Record) -> Result<bool, String> {
    let kind = if snippet.extension().unwrap() == "mjs" { SourceKind::Module } else { SourceKind::Detect };
    let source = std::fs::read_to_string(snippet).unwrap();
    let program = prepare(&source, kind).map_err(|problem| format!("{problem:?}"))?;
    let traces = program.orders(runtime).traces;
    let (usual, seen) = (&traces[0], &record.orderings);
    if let Some(fault) = record.fault(|real| traces.iter().position(|ours| matches(real, ours))) {
        let real: String = seen.iter().map(|real| format!("\n  real {real}")).collect();
        let (ours, last) = (printed(usual), usual.console.last());
        return Err(format!("{fault}{real}\n  ours {ours:?}\n  {:?} after {last:?}", usual.end));
    }
    let untraced = program.run_untraced(runtime, &[]);
    if (&untraced.console, untraced.uncaught) != (&usual.console, usual.uncaught) {
        return Err(format!("untraced, it prints {:?}", printed(&untraced)));
    }
    for ours in traces.iter().filter(|ours| !seen.iter().any(|real| matches(&real.output, ours))) {
        println!("unseen: {} on {}: {:?} by {:?}", snippet.display(), runtime.id(), printed(ours), ours.choices);
    }
    Ok(traces.len() > seen.len())
}

fn snippets() -> Vec<PathBuf> {
    let list = |folder: PathBuf| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let wanted = std::env::var("CASES").unwrap_or_default();
    let mut snippets: Vec<_> = list("../../tests/cases".into()).flat_map(list).collect();
    snippets.retain(|path| path.to_str().is_some_and(|path| path.ends_with("js") && path.contains(&wanted)));
    snippets.sort();
    snippets
}

#[test]
fn agrees_with_real_runtimes() {
    let (mut checked, mut unseen, mut failures) = (0, 0, Vec::new());
    for snippet in snippets() {
        let recorded = std::fs::read_to_string(snippet.with_extension("json")).unwrap();
        for (runtime, record) in serde_json::from_str::<Recording>(&recorded).unwrap() {
            checked += 1;
            match check(&snippet, runtime, &record) {
                Ok(lists_more) => unseen += u32::from(lists_more),
                Err(fault) => failures.push(format!("{} on {}: {fault}", snippet.display(), runtime.id())),
            }
        }
    }
    println!("{checked} recordings, {} failed, {unseen} with more orders than were seen", failures.len());
    assert!(checked > 0, "no case was found");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(f64::from(unseen) <= (MOST_UNSEEN_SHARE * f64::from(checked)).max(5.0));
}
