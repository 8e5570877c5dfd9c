//! Holds the engine to what real runtimes did with each lesson.

use tickline_lessons::syllabus::{Claim, Ending, Syllabus};
use tickline_trace::{Action, End, Level, Limit, Phase, SourceKind, Trace};

fn output(trace: &Trace) -> Vec<String> {
    trace.console.iter().filter(|line| line.level != Level::Error).map(|line| line.text.clone()).collect()
}

fn phase_of(trace: &Trace, text: &str) -> Option<Phase> {
    let line = trace.console.iter().position(|line| line.text == text)?;
    trace.events.iter().find(|event| event.action == Action::Print(line as u32)).map(|event| event.phase)
}

fn ending(trace: &Trace) -> Option<Ending> {
    match trace.end {
        End::Finished | End::Crashed => Some(if trace.uncaught { Ending::Uncaught } else { Ending::Cleanly }),
        End::Limit { limit: Limit::Starved, .. } => Some(Ending::Never),
        End::Limit { .. } | End::Unsupported { .. } => None,
    }
}

fn check(claim: &Claim, traces: &[Trace]) -> Result<(), String> {
    let mut listed: Vec<_> = traces.iter().map(output).collect();
    let mut claimed = [std::slice::from_ref(&claim.prints), &claim.or].concat();
    let first_unranked = usize::from(!claim.toss_up);
    listed[first_unranked..].sort();
    claimed[first_unranked..].sort();
    if listed != claimed {
        return Err(format!("lists {listed:?}, not {claimed:?}, and ends {:?}", traces[0].end));
    }
    for trace in traces {
        if ending(trace) != Some(claim.ends) {
            return Err(format!("ends {:?}, not {:?}", trace.end, claim.ends));
        }
        if let Some((text, phase)) = claim.phases.iter().find(|(text, phase)| phase_of(trace, text) != Some(**phase)) {
            return Err(format!("prints {text:?} in {:?}, not {phase:?}", phase_of(trace, text)));
        }
    }
    Ok(())
}

#[test]
fn the_engine_agrees_with_every_claim() {
    let mut faults = Vec::new();
    for entry in Syllabus::load().unwrap().entries {
        let program = tickline_engine::prepare(&entry.source().unwrap(), SourceKind::Detect).unwrap();
        for claim in &entry.claims {
            for &runtime in &claim.on {
                let fault = check(claim, &program.orders(runtime).traces).err();
                faults.extend(fault.map(|fault| format!("{} on {}: {fault}", entry.file, runtime.id())));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
