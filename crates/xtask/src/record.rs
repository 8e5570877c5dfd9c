//! `cargo xtask record`: what real runtimes print for a snippet.

use crate::{case::Snippet, engine::Engine, flags::Record, real::Real, workspace::root};
use anyhow::{Context, Result, ensure};
use std::{
    collections::{BTreeMap, btree_map::Entry},
    fs,
    path::{Path, PathBuf},
    time::Duration,
};
use tickline_recordings::{Recording, layout};
use walkdir::WalkDir;

const RUNS: usize = 12;
/// Long enough for what the page does not track, such as messages and `fetch` replies.
const QUIET: Duration = Duration::from_millis(300);

pub fn run(flags: &Record) -> Result<()> {
    let runs = flags.runs.unwrap_or(RUNS);
    ensure!(runs > 0, "--runs must be at least 1");
    let paths = snippets(&flags.cases)?;
    let engine = flags.check.then(|| Engine::new(flags.cli.as_deref())).transpose()?;
    let mut reals = BTreeMap::new();
    let (mut checked, mut faults) = (0, 0);

    for path in &paths {
        println!("{}", path.strip_prefix(root()).unwrap_or(path).display());
        let snippet = Snippet::read(path)?;
        let mut runtimes = snippet.runtimes()?;
        if let Some(chosen) = &flags.on {
            runtimes.retain(|runtime| chosen.0.contains(runtime));
        }
        let mut recording = Recording::new();
        for runtime in runtimes {
            let real = match reals.entry(runtime) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Real::find(runtime, QUIET)?),
            };
            recording.insert(runtime, real.record(&snippet, runs)?);
        }
        checked += recording.len();
        match &engine {
            _ if recording.is_empty() => println!("skipped: its `// on:` comment names none of these runtimes"),
            Some(engine) => faults += check(engine, &snippet, &recording),
            None => save(&path.with_extension("json"), recording)?,
        }
    }
    ensure!(checked > 0, "nothing was run");
    ensure!(faults == 0, "the engine disagrees with {faults} of {checked} recordings");
    Ok(())
}

/// Prints a verdict for each runtime, and counts the bad ones.
fn check(engine: &Engine, snippet: &Snippet, recording: &Recording) -> usize {
    let mut faults = 0;
    for (&runtime, record) in recording {
        let (fault, detail) = match engine.ask(snippet, runtime) {
            Ok(answer) => (record.fault(|real| answer.position(real)), answer.beside(record)),
            Err(error) => (Some("no answer"), format!("  {error:#}\n")),
        };
        print!("{}: {}\n{detail}", runtime.id(), fault.unwrap_or("ok"));
        faults += usize::from(fault.is_some());
    }
    faults
}

/// Runtimes that were not run this time keep their old record.
fn save(path: &Path, fresh: Recording) -> Result<()> {
    print!("{}", layout(&fresh));
    let mut recording = Recording::new();
    if path.exists() {
        recording = serde_json::from_str(&fs::read_to_string(path)?)
            .with_context(|| format!("{} is not a recording, so it was left alone", path.display()))?;
    }
    recording.extend(fresh);
    Ok(fs::write(path, layout(&recording))?)
}

pub fn snippets(names: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let cases = root().join("tests/cases");
    let mut found = Vec::new();
    for name in if names.is_empty() { std::slice::from_ref(&cases) } else { names } {
        let case = cases.join(name);
        let places = [name.clone(), case.clone(), case.with_added_extension("js"), case.with_added_extension("mjs")];
        let place = places.into_iter().find(|place| place.exists());
        let before = found.len();
        for entry in place.into_iter().flat_map(|place| WalkDir::new(place).sort_by_file_name()) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "js" || extension == "mjs") {
                found.push(path);
            }
        }
        ensure!(found.len() > before, "{} is no .js or .mjs file, folder of them, or case", name.display());
    }
    Ok(found)
}
