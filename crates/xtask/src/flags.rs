//! The command line.

use crate::{bench::Part, test::Stage};
use std::{path::PathBuf, str::FromStr};
use tickline_trace::Runtime;

xflags::xflags! {
    /// Tickline's repository chores. Missing tools are fetched into .tools/.
    cmd xtask {
        /// Builds the playground, serves it on this machine and rebuilds it on every change.
        cmd serve {
            /// The port to listen on.
            optional --port port: u16
            /// Serves the optimised build.
            optional --release
        }
        /// Runs every check, or only the named stages.
        cmd test {
            /// lint, rust, real or browser.
            repeated stages: Stage
        }
        /// Measures the release builds, and prints the tables of docs/performance.md.
        cmd bench {
            /// sizes, cli, engine or page. Default: all.
            repeated parts: Part
        }
        /// Builds the site into dist/, with its licences, and packs that as an npm tarball in target/.
        cmd dist {}
        /// Runs snippets on real runtimes, and writes what they print to NAME.json beside each.
        cmd record {
            /// Files, folders, or names under tests/cases. Default: every case.
            repeated cases: PathBuf
            /// Comma-separated runtimes. Default: those of the snippet's `// on:` comment, or all.
            optional --on runtimes: Runtimes
            /// Runs on each runtime. Default: 12.
            optional --runs count: usize
            /// Writes nothing, and holds `tickline run` against the fresh recording.
            optional --check
            /// The `tickline` command to check. Default: a debug build of this checkout.
            optional --cli path: PathBuf
        }
        /// Compares the engine with real runtimes on generated programs, and shrinks the mismatches.
        cmd fuzz {
            /// The first program's seed; each next one adds 1. Default: from the clock.
            optional --seed seed: u64
            /// Programs for each runtime. Default: 200.
            optional --programs count: u64
            /// Comma-separated runtimes. Default: chromium,node8,node10,node11,node26.
            optional --on runtimes: Runtimes
            /// Requires a real run to print the engine's first order, not just any that it lists.
            optional --usual
            /// How many mismatches to shrink for each runtime, shortest first. Default: 3.
            optional --shrink count: usize
            /// Where to save mismatches. Default: target/mismatches.
            optional --out folder: PathBuf
            /// The `tickline` command to check. Default: a debug build of this checkout.
            optional --cli path: PathBuf
        }
    }
}

/// A list such as `node10,browser`. As in a case's `// on:` comment, `node` and `browser` mean all of that kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Runtimes(pub Vec<Runtime>);

impl FromStr for Runtimes {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut chosen = Vec::new();
        for name in list.split([',', ' ']).filter(|name| !name.is_empty()) {
            match name {
                "node" | "browser" => {
                    chosen.extend(Runtime::ALL.into_iter().filter(|runtime| runtime.is_node() == (name == "node")));
                }
                _ => chosen.push(Runtime::from_id(name).ok_or_else(|| {
                    format!("`{name}` is none of node, browser, {}", Runtime::ALL.map(Runtime::id).join(", "))
                })?),
            }
        }
        chosen.sort();
        chosen.dedup();
        if chosen.is_empty() { Err("no runtime is named".into()) } else { Ok(Self(chosen)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_stands_for_all_its_runtimes() {
        let expected = vec![Runtime::Chromium, Runtime::Firefox, Runtime::Node10];
        assert_eq!("node10 browser,firefox".parse(), Ok(Runtimes(expected)));
    }

    #[test]
    fn unknown_and_empty_lists_are_refused() {
        assert!("node9".parse::<Runtimes>().unwrap_err().contains("`node9`"));
        assert!(",".parse::<Runtimes>().is_err());
    }
}
