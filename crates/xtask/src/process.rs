//! Running other programs.

use anyhow::{Context, Result, ensure};
use std::{
    io::Read,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};
use wait_timeout::ChildExt;

/// Ample for any result that we read, while a flood of output cannot fill the memory.
const OUTPUT_BYTES: u64 = 64 * 1024 * 1024;

pub trait Run {
    /// Shows the command and its output, and fails if it does.
    fn run(&mut self) -> Result<()>;
    /// Its standard output, if it succeeds.
    fn read(&mut self) -> Result<String>;
    /// What it printed until it ended, or was killed for taking longer than `limit`.
    fn capture(&mut self, limit: Duration) -> Result<Captured>;
}

pub struct Captured {
    /// `None` if it was killed.
    pub status: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        eprintln!("$ {}", describe(self));
        let status = start(self)?.wait()?;
        ensure!(status.success(), "`{}` failed ({status})", describe(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = start(self.stdout(Stdio::piped()).stderr(Stdio::piped()))?.wait_with_output()?;
        ensure!(output.status.success(), "`{}` failed: {}", describe(self), String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn capture(&mut self, limit: Duration) -> Result<Captured> {
        let mut child = start(self.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (stdout, stderr) = (child.stdout.take().expect("piped"), child.stderr.take().expect("piped"));
        thread::scope(|scope| {
            let (stdout, stderr) = (scope.spawn(|| drain(stdout)), scope.spawn(|| drain(stderr)));
            let status = child.wait_timeout(limit)?;
            if status.is_none() {
                child.kill()?;
                child.wait()?;
            }
            Ok(Captured {
                status,
                stdout: stdout.join().expect("no panic")?,
                stderr: stderr.join().expect("no panic")?,
            })
        })
    }
}

fn drain(pipe: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    pipe.take(OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn start(command: &mut Command) -> Result<Child> {
    command.spawn().with_context(|| format!("cannot start `{}`", describe(command)))
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().into_iter();
    program.chain(command.get_args()).map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Windows has no such user.
pub fn is_root() -> bool {
    Command::new("id").arg("-u").read().is_ok_and(|id| id.trim() == "0")
}
