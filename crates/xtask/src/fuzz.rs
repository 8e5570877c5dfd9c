//! `cargo xtask fuzz`: the engine against real runtimes, on generated programs.

use crate::{
    case::Snippet,
    engine::Engine,
    flags::{Fuzz, Runtimes},
    real::Real,
    workspace::Metadata,
};
use anyhow::{Result, ensure};
use std::{
    collections::HashSet,
    env, fs,
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::{Duration, Instant, SystemTime},
};
use tickline_programs::Program;
use tickline_recordings::{Record, Recording, layout};
use tickline_trace::Runtime;

const RUNTIMES: [Runtime; 5] = [Runtime::Chromium, Runtime::Node8, Runtime::Node10, Runtime::Node11, Runtime::Node26];
const PROGRAMS: u64 = 200;
const QUICK_PROGRAMS: u64 = 40;
/// A busy machine stalls for longer than the engine allows for, but not in this many runs out of as many.
const RUNS: usize = 16;
const RUNS_WITHOUT_RACES: usize = 2;
const SHRUNK: usize = 3;
/// A generated program waits only on timers, which the page tracks, and on the report of a rejection.
const QUIET: Duration = Duration::from_millis(15);

/// The round in the test command. Its seed is fixed, so it fails for a change and not by chance.
pub fn quick_round() -> Result<()> {
    let mut runtimes = Vec::new();
    for runtime in RUNTIMES {
        match Real::find(runtime, QUIET) {
            Ok(_) => runtimes.push(runtime),
            // Old Node is not to be had on every machine, such as an ARM Mac. CI skips nothing.
            Err(error) if runtime.is_node() && env::var_os("CI").is_none() => eprintln!("SKIPPED: {error:#}"),
            Err(error) => return Err(error),
        }
    }
    let on = Some(Runtimes(runtimes));
    run(&Fuzz {
        seed: Some(1),
        programs: Some(QUICK_PROGRAMS),
        on,
        usual: false,
        shrink: Some(1),
        out: None,
        cli: None,
    })
}

pub fn run(flags: &Fuzz) -> Result<()> {
    let seed = match flags.seed {
        Some(seed) => seed,
        None => SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64,
    };
    let programs = flags.programs.unwrap_or(PROGRAMS);
    ensure!(programs > 0, "--programs must be at least 1");
    let out = match &flags.out {
        Some(folder) => folder.clone(),
        None => Metadata::members()?.target_directory.join("mismatches"),
    };
    let judge = Judge { engine: Engine::new(flags.cli.as_deref())?, usual: flags.usual };
    println!("--seed {seed} --programs {programs}");

    let (mut failed, mut undecided) = (0, 0);
    let runtimes = flags.on.as_ref().map_or(&RUNTIMES[..], |chosen| &chosen.0);
    for &runtime in runtimes {
        let began = Instant::now();
        let verdicts = judge.round(runtime, seed, programs)?;
        let count = |wanted: fn(&Verdict) -> bool| verdicts.iter().filter(|(_, verdict)| wanted(verdict)).count();
        undecided += count(|verdict| matches!(verdict, Verdict::Undecided));
        println!(
            "{}: {} usual order, {} another listed order, {} agreed on a rerun, {} undecided, {} mismatched, in {} s",
            runtime.id(),
            count(|verdict| matches!(verdict, Verdict::Usual)),
            count(|verdict| matches!(verdict, Verdict::Listed)),
            count(|verdict| matches!(verdict, Verdict::OnRerun)),
            count(|verdict| matches!(verdict, Verdict::Undecided)),
            count(|verdict| matches!(verdict, Verdict::Mismatch(_))),
            began.elapsed().as_secs(),
        );
        let mismatches: Vec<_> =
            verdicts.into_iter().filter_map(|(seed, verdict)| Some((seed, verdict.mismatch()?))).collect();
        failed += mismatches.len();
        judge.report(runtime, mismatches, flags.shrink.unwrap_or(SHRUNK), &out)?;
    }
    println!(
        "{} passed, {failed} failed, {undecided} skipped",
        runtimes.len() * programs as usize - failed - undecided
    );
    ensure!(failed == 0, "the mismatches are in {}", out.display());
    Ok(())
}

enum Verdict {
    Usual,
    Listed,
    OnRerun,
    /// The engine gave up listing orders, and the real runs scatter too.
    Undecided,
    Mismatch(Mismatch),
}

impl Verdict {
    fn mismatch(self) -> Option<Mismatch> {
        if let Self::Mismatch(mismatch) = self { Some(mismatch) } else { None }
    }
}

struct Mismatch {
    program: Program,
    record: Record,
    /// The real orders beside the engine's.
    detail: String,
}

struct Judge {
    engine: Engine,
    /// Only the engine's first order counts.
    usual: bool,
}

impl Judge {
    /// Each seed with its verdict.
    fn round(&self, runtime: Runtime, first_seed: u64, programs: u64) -> Result<Vec<(u64, Verdict)>> {
        let next = AtomicU64::new(0);
        let work = |mut real: Real| -> Result<Vec<_>> {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let seeds = indexes.take_while(|&index| index < programs).map(|index| first_seed.wrapping_add(index));
            seeds.map(|seed| Ok((seed, self.verdict(&mut real, &Program::generate(seed, runtime))?))).collect()
        };
        // More runs at once would stall each other.
        let reals = (0..thread::available_parallelism()?.get().min(4)).map(|_| Real::find(runtime, QUIET));
        let reals = reals.collect::<Result<Vec<_>>>()?;
        thread::scope(|scope| {
            let workers: Vec<_> = reals.into_iter().map(|real| scope.spawn(|| work(real))).collect();
            let mut verdicts = Vec::new();
            for worker in workers {
                verdicts.extend(worker.join().expect("no panic")?);
            }
            Ok(verdicts)
        })
    }

    /// A mismatch is a program for which no real run prints a listed order, or which the engine cannot run.
    fn verdict(&self, real: &mut Real, program: &Program) -> Result<Verdict> {
        let snippet = Snippet { source: program.source(), module: false };
        let answer = self.engine.ask(&snippet, real.runtime).and_then(|answer| {
            ensure!(!answer.is_unsupported(), "the engine stopped at something that it does not model");
            Ok(answer)
        });
        let mut record = real.empty_record();
        for run in 0..if answer.is_ok() && program.can_race() { RUNS } else { RUNS_WITHOUT_RACES } {
            let output = real.run(&snippet)?;
            let place = answer.as_ref().ok().and_then(|answer| answer.position(&output));
            match place.filter(|&place| place == 0 || !self.usual) {
                None => record.add(output),
                Some(_) if run > 0 => return Ok(Verdict::OnRerun),
                Some(0) => return Ok(Verdict::Usual),
                Some(_) => return Ok(Verdict::Listed),
            }
        }
        if answer.as_ref().is_ok_and(|answer| !answer.complete) && 2 * record.orderings[0].seen < record.runs() {
            return Ok(Verdict::Undecided);
        }
        let detail = answer.map_or_else(|error| format!("  {error:#}\n"), |answer| answer.beside(&record));
        Ok(Verdict::Mismatch(Mismatch { program: program.clone(), record, detail }))
    }

    /// Saves each as a case, after shrinking the `shrunk` shortest.
    fn report(&self, runtime: Runtime, mut mismatches: Vec<(u64, Mismatch)>, shrunk: usize, out: &Path) -> Result<()> {
        mismatches.sort_by_cached_key(|(seed, mismatch)| (mismatch.program.source().len(), *seed));
        let mut real = Real::find(runtime, QUIET)?;
        let mut shown = HashSet::new();
        for (index, (seed, mismatch)) in mismatches.into_iter().enumerate() {
            let Mismatch { program, record, detail } =
                if index < shrunk { self.shrink(&mut real, mismatch) } else { mismatch };
            let (id, source) = (runtime.id(), program.source());
            if !shown.insert(source.clone()) {
                continue;
            }
            let folder = if index < shrunk { out.into() } else { out.join("unshrunk") };
            let path = folder.join(format!("{id}-{seed}.js"));
            fs::create_dir_all(&folder)?;
            fs::write(&path, format!("// on: {id}\n{source}"))?;
            fs::write(path.with_extension("json"), layout(&Recording::from([(runtime, record)])))?;
            fs::write(path.with_extension("txt"), &detail)?;
            if index < shrunk {
                println!("\n{}\n{source}{detail}", path.display());
            }
        }
        Ok(())
    }

    fn shrink(&self, real: &mut Real, mut smallest: Mismatch) -> Mismatch {
        smallest.program.clone().shrink(|candidate| {
            let Ok(Verdict::Mismatch(mismatch)) = self.verdict(real, candidate) else { return false };
            smallest = mismatch;
            true
        });
        smallest
    }
}
