//! The output of `run --json`. Scripts depend on it, so it has types of its own and fields are only ever added.

use crate::Catalogue;
use crate::snippet::Snippet;
use serde::Serialize;
use std::fmt::Write;
use tickline_draw::explain;
use tickline_draw::typeset::is_unsafe;
use tickline_trace::{End, Level, Trace};

#[derive(Serialize)]
struct Answer {
    runtimes: Vec<Lane>,
}

#[derive(Serialize)]
struct Lane {
    runtime: &'static str,
    complete: bool,
    orders: Vec<Order>,
}

#[derive(Serialize)]
struct Order {
    console: Vec<Line>,
    end: &'static str,
    uncaught: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

#[derive(Serialize)]
struct Line {
    level: Level,
    text: String,
}

pub fn answer(snippet: &Snippet, catalogue: &Catalogue) -> String {
    let lanes = snippet.runtimes.iter().map(|&runtime| {
        let found = snippet.orders(runtime);
        let orders = found.traces.into_iter().map(|trace| order(trace, catalogue)).collect();
        Lane { runtime: runtime.id(), complete: found.complete, orders }
    });
    let json =
        serde_json::to_string(&Answer { runtimes: lanes.collect() }).expect("strings and lists always serialise");
    // JSON lets DEL, the C1 controls and bidi overrides through. They can only be inside strings.
    let mut safe = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if is_unsafe(character) {
            _ = write!(safe, "\\u{:04x}", character as u32);
        } else {
            safe.push(character);
        }
    }
    safe + "\n"
}

fn order(trace: Trace, catalogue: &Catalogue) -> Order {
    let (end, stopped) = match trace.end {
        End::Finished => ("finished", false),
        End::Crashed => ("crashed", false),
        End::Limit { .. } => ("limit", true),
        End::Unsupported { .. } => ("unsupported", true),
    };
    Order {
        end,
        uncaught: trace.uncaught,
        causes: trace.causes.iter().map(|cause| explain::cause(catalogue.words(), &trace, cause)).collect(),
        notes: trace
            .notes
            .iter()
            .map(|note| explain::note(catalogue.words(), trace.runtime, note).to_string())
            .collect(),
        stopped: stopped.then(|| explain::end(catalogue.words(), &trace).to_string()),
        console: trace.console.into_iter().map(|line| Line { level: line.level, text: line.text }).collect(),
    }
}
