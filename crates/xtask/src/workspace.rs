//! The checkout, as Cargo sees it.

use crate::process::Run;
use anyhow::Result;
use serde::Deserialize;
use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf},
    process::Command,
};

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask is in crates/")
}

/// The Cargo that started us, at the root.
pub fn cargo() -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root());
    command
}

/// Builds the `tickline` command, and gives its path.
pub fn build_cli(is_release: bool) -> Result<PathBuf> {
    cargo().args(["build", "--package", "tickline"]).args(is_release.then_some("--release")).run()?;
    let folder = Metadata::members()?.target_directory.join(if is_release { "release" } else { "debug" });
    Ok(folder.join(format!("tickline{EXE_SUFFIX}")))
}

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    /// `None` for our own crates.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
}

impl Metadata {
    /// Our own crates.
    pub fn members() -> Result<Self> {
        Self::read(&["--no-deps"])
    }

    /// With all that they may depend on when built for wasm.
    pub fn with_wasm_dependencies() -> Result<Self> {
        Self::read(&["--filter-platform", WASM])
    }

    fn read(options: &[&str]) -> Result<Self> {
        Ok(serde_json::from_str(&cargo().args(["metadata", "--format-version=1"]).args(options).read()?)?)
    }

    /// `flag NAME` for each crate that is built for wasm alone.
    pub fn web_crates<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        let in_web = |package: &&Package| package.manifest_path.starts_with(root().join("web"));
        self.packages.iter().filter(in_web).flat_map(move |package| [flag, &package.name])
    }
}
