//! The installers, each with its own configuration and download cache.

use crate::{
    process::{self, Run},
    workspace::{cargo, root},
};
use anyhow::{Context, Result, bail, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

/// Behind some firewalls rustup neither succeeds nor fails.
const RUSTUP_PATIENCE: Duration = Duration::from_secs(120);
/// Written last, so that an interrupted or outdated install is done again.
const RECEIPT: &str = ".fetched";

fn prefix(name: &str) -> PathBuf {
    root().join(".tools").join(name)
}

/// The folder of programs in .tools/NAME, if exactly `packages` were fetched into it.
pub fn fetched(name: &str, packages: &[&str]) -> Option<PathBuf> {
    let prefix = prefix(name);
    (fs::read_to_string(prefix.join(RECEIPT)).ok()? == receipt(&prefix, packages)).then(|| prefix.join("bin"))
}

/// It names the folder too, because conda's packages do not survive a move.
fn receipt(prefix: &Path, packages: &[&str]) -> String {
    format!("{}\n{}\n", prefix.display(), packages.join("\n"))
}

fn fetch_once(name: &str, packages: &[&str], install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    if let Some(bin) = fetched(name, packages) {
        return Ok(bin);
    }
    let prefix = prefix(name);
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    install(&prefix)?;
    fs::write(prefix.join(RECEIPT), receipt(&prefix, packages))?;
    Ok(prefix.join("bin"))
}

fn conda_client() -> Option<PathBuf> {
    ["micromamba", "mamba", "conda"].into_iter().find_map(|client| which::which(client).ok())
}

pub fn has_conda() -> bool {
    conda_client().is_some()
}

pub fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    fetch_once(name, packages, |prefix| {
        let client = conda_client().context("with micromamba on PATH, it would be fetched from conda-forge")?;
        let create = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"];
        Command::new(client).args(create).arg(prefix).args(packages).run()
    })
}

pub fn cargo_install(name: &str, version: &str, program: &str) -> Result<PathBuf> {
    let package = format!("{name}@{version}");
    fetch_once(name, &[&package], |prefix| {
        // Waiting for full optimisation would cost more than the tool ever saves by it.
        let quick = ["--config", "profile.release.opt-level=1", "--config", "profile.release.lto=false"];
        cargo().args(["install", "--locked", &package, "--bin", program]).args(quick).arg("--root").arg(prefix).run()
    })
}

pub fn rustup(arguments: &[&str]) -> Result<()> {
    eprintln!("$ rustup {}", arguments.join(" "));
    let done = Command::new("rustup").current_dir(root()).args(arguments).capture(RUSTUP_PATIENCE)?;
    match done.status {
        Some(status) if status.success() => Ok(()),
        Some(_) => bail!("rustup failed: {}", done.stderr.trim()),
        None => bail!("rustup gave no answer in {} s", RUSTUP_PATIENCE.as_secs()),
    }
}

/// For root alone, as in a container: we never ask for a password.
pub fn apt(packages: &[&str]) -> Result<()> {
    ensure!(which::which("apt-get").is_ok() && process::is_root(), "only root on Debian gets it installed unasked");
    Command::new("apt-get").args(["update", "-qq"]).run()?;
    let install = ["install", "--yes", "-qq", "--no-install-recommends"];
    Command::new("apt-get").env("DEBIAN_FRONTEND", "noninteractive").args(install).args(packages).run()
}
