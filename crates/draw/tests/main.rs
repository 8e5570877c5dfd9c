//! The words and drawings, and the index and comparison beneath them, held against real traces.

mod drawing;
mod messages;
mod partings;
mod playback;
mod sentences;

use std::path::{Path, PathBuf};
use tickline_trace::{Playback, Runtime, SourceKind};

const TWO_TIMERS: &str = "\
setTimeout(() => { console.log('t1'); Promise.resolve().then(() => console.log('p1')) })
setTimeout(() => { console.log('t2'); Promise.resolve().then(() => console.log('p2')) })";

fn play(source: &str, runtime: Runtime) -> Playback {
    Playback::new(tickline_engine::prepare(source, SourceKind::Detect).unwrap().run(runtime, &[]))
}

/// The repository's files under `folder` with one of these extensions, without what is built or fetched.
fn files(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)];
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() && !["target", "node_modules", "dist"].iter().any(|name| path.ends_with(name)) {
                folders.push(path);
            } else if path.extension().is_some_and(|own| extensions.iter().any(|extension| own == *extension)) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}

/// Every recorded case in the default lanes, with its name.
fn recorded_runs() -> impl Iterator<Item = (String, Playback)> {
    let cases = files("tests/cases", &["js", "mjs"]);
    assert!(cases.len() > 100);
    cases.into_iter().flat_map(|path| {
        let program = tickline_engine::prepare(&std::fs::read_to_string(&path).unwrap(), SourceKind::Detect);
        let name = path.file_name().unwrap().display().to_string();
        let run = |runtime: Runtime| Some((format!("{name} on {runtime:?}"), program.as_ref().ok()?.run(runtime, &[])));
        let runs = Runtime::DEFAULT_LANES.map(run).into_iter().flatten();
        runs.filter(|(_, trace)| trace.events.len() < 600).map(|(name, trace)| (name, Playback::new(trace)))
    })
}
