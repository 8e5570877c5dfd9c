//! Repository chores, run as `cargo xtask`.
//!
//! It knows nothing of the engine's insides: it asks the `tickline` command, as a user would.

mod bench;
mod case;
mod dist;
mod engine;
mod flags;
mod fuzz;
mod notices;
mod process;
mod real;
mod record;
mod site;
mod test;
mod tools;
mod workspace;

use flags::{Xtask, XtaskCmd};
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match Xtask::from_env_or_exit().subcommand {
        XtaskCmd::Serve(flags) => site::serve(&flags),
        XtaskCmd::Test(flags) => test::run(&flags),
        XtaskCmd::Record(flags) => record::run(&flags),
        XtaskCmd::Fuzz(flags) => fuzz::run(&flags),
        XtaskCmd::Bench(flags) => bench::run(&flags),
        XtaskCmd::Dist(_) => dist::run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
