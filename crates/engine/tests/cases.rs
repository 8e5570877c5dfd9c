//! Holds the engine against what real runtimes printed for each snippet in `tests/cases`.
//!
//! `CASES=timers/ cargo test -p tickline-engine --test cases -- --nocapture` runs some of them, and also lists the
//! orders that the engine finds but no recording has.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tickline_engine::prepare;
use tickline_trace::{End, Level, Runtime, SourceKind, Trace};

/// An order that is possible but was not seen is fine, as long as there are not many of them.
const MOST_UNSEEN_SHARE: f64 = 0.15;

#[derive(Deserialize)]
struct Recording {
    orderings: Vec<Ordering>,
}

#[derive(Deserialize)]
struct Ordering {
    seen: u32,
    lines: Vec<String>,
    uncaught: bool,
}

fn printed(trace: &Trace) -> Vec<&str> {
    let lines = trace.console.iter().filter(|line| !matches!(line.level, Level::Warn | Level::Error));
    lines.flat_map(|line| line.text.split('\n')).collect()
}

fn matches(real: &Ordering, ours: &Trace) -> bool {
    let has_ended = matches!(ours.end, End::Finished | End::Crashed);
    let lines = real.lines.iter().flat_map(|line| line.split('\n'));
    has_ended && real.uncaught == ours.uncaught && lines.eq(printed(ours))
}

/// Says whether the engine lists orders that were not seen.
fn check(snippet: &Path, runtime: Runtime, seen: &[Ordering]) -> Result<bool, String> {
    let kind = if snippet.extension().unwrap() == "mjs" { SourceKind::Module } else { SourceKind::Detect };
    let source = std::fs::read_to_string(snippet).unwrap();
    let program = prepare(&source, kind).map_err(|problem| format!("{problem:?}"))?;
    let traces = program.orders(runtime).traces;
    let usual = &traces[0];
    let times_usual: u32 = seen.iter().filter(|real| matches(real, usual)).map(|real| real.seen).sum();
    if 10 * times_usual < seen.iter().map(|real| real.seen).sum() {
        let (ours, last) = (printed(usual), usual.console.last());
        return Err(format!("\n  real {:?}\n  ours {ours:?}\n  {:?} after {last:?}", seen[0].lines, usual.end));
    }
    if let Some(missing) = seen.iter().find(|real| real.seen >= 2 && !traces.iter().any(|ours| matches(real, ours))) {
        return Err(format!("missing {:?}", missing.lines));
    }
    let untraced = program.run_untraced(runtime, &[]);
    if (&untraced.console, untraced.uncaught) != (&usual.console, usual.uncaught) {
        return Err(format!("untraced, it prints {:?}", printed(&untraced)));
    }
    for ours in traces.iter().filter(|ours| !seen.iter().any(|real| matches(real, ours))) {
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
        for (runtime, recording) in serde_json::from_str::<BTreeMap<Runtime, Recording>>(&recorded).unwrap() {
            checked += 1;
            match check(&snippet, runtime, &recording.orderings) {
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
