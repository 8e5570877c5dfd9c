//! The tools that the chores need: those already installed if they will do, otherwise fetched into .tools/.

mod fetch;
mod system;

pub use system::{chinese_fonts, runtime, setting};

use crate::{
    process::Run,
    workspace::{WASM, cargo, root},
};
use anyhow::{Context, Result};
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};
use tickline_trace::Runtime;

/// conda-forge builds the wasm target for few releases of Rust, and none for the oldest that we support.
const CONDA_RUST: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
const TRUNK: &str = "0.21.14";
const OLDEST_NODE_FOR_NPM_PACKAGES: u8 = 20;
const WASM_CC: &str = "CC_wasm32_unknown_unknown";
const WASM_AR: &str = "AR_wasm32_unknown_unknown";

/// An environment in which commands find the tools that were asked for.
#[derive(Default)]
pub struct Tools {
    /// Searched before `PATH`.
    folders: Vec<PathBuf>,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Tools {
    /// `program`, to be run at the root of the checkout.
    pub fn command(&self, program: &str) -> Result<Command> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(self.folders.iter().cloned().chain(env::split_paths(&inherited)))?;
        let found = which::which_in(program, Some(&path), root()).with_context(|| format!("no `{program}` on PATH"))?;
        let mut command = Command::new(found);
        command.current_dir(root()).env("PATH", path).envs(self.variables.iter().cloned());
        Ok(command)
    }

    fn version(&self, program: &str) -> Option<String> {
        self.command(program).ok()?.arg("--version").read().ok()
    }

    fn with_folder(mut self, folder: PathBuf) -> Self {
        self.folders.push(folder);
        self
    }

    pub fn with_wasm_target(mut self) -> Result<Self> {
        let library = self.command("rustc")?.args(["--print=target-libdir", "--target", WASM]).read()?;
        if Path::new(library.trim()).is_dir() {
            return Ok(self);
        }
        // Once rustup has failed, it is not waited for again.
        let bin = match fetch::fetched("rust", &CONDA_RUST) {
            Some(bin) => bin,
            None if fetch::rustup(&["target", "add", WASM]).is_ok() => return Ok(self),
            None => fetch::conda("rust", &CONDA_RUST)
                .with_context(|| format!("Rust's wasm target is missing: run `rustup target add {WASM}`"))?,
        };
        // Trunk and Clippy would otherwise go back to the Cargo that started us.
        self.variables.push(("CARGO", bin.join("cargo")));
        Ok(self.with_folder(bin))
    }

    /// A C compiler for QuickJS.
    pub fn with_clang(mut self) -> Result<Self> {
        if env::var_os(WASM_CC).is_some() {
            return Ok(self);
        }
        let (clang, archiver) = match installed_clang() {
            Some(pair) => pair,
            None => {
                let bin = fetch::conda("clang", &["clang", "llvm-tools"]).context(
                    "clang with the wasm32 target, and llvm-ar, are missing: \
                     run `apt install clang llvm` or `brew install llvm`",
                )?;
                (bin.join("clang"), bin.join("llvm-ar"))
            }
        };
        self.variables.extend([(WASM_CC, clang), (WASM_AR, archiver)]);
        Ok(self)
    }

    pub fn with_trunk(self) -> Result<Self> {
        let series = TRUNK.rsplit_once('.').expect("three parts").0;
        if self.version("trunk").is_some_and(|found| found.contains(&format!(" {series}."))) {
            return Ok(self);
        }
        let bin = if fetch::has_conda() {
            fetch::conda("trunk", &[&format!("trunk={TRUNK}")])
        } else {
            fetch::cargo_install("trunk", TRUNK, "trunk")
        };
        Ok(self.with_folder(bin.context("Trunk is missing: run `cargo install --locked trunk`")?))
    }

    /// Without conda-forge this is left to Trunk, which downloads a wasm-opt of its own.
    pub fn with_wasm_opt(self) -> Result<Self> {
        if self.version("wasm-opt").is_some() || !fetch::has_conda() {
            return Ok(self);
        }
        let bin = fetch::conda("binaryen", &["binaryen"]).context("wasm-opt is missing: install Binaryen")?;
        Ok(self.with_folder(bin))
    }

    /// The command and the library must be of the very same version.
    pub fn with_wasm_bindgen(self) -> Result<Self> {
        let id = cargo().args(["pkgid", "wasm-bindgen"]).read()?;
        let locked = id.trim().rsplit('@').next().expect("one part at least");
        if self.version("wasm-bindgen").is_some_and(|found| found.split_whitespace().nth(1) == Some(locked)) {
            return Ok(self);
        }
        let bin = fetch::cargo_install("wasm-bindgen-cli", locked, "wasm-bindgen")
            .with_context(|| format!("wasm-bindgen is missing: run `cargo install wasm-bindgen-cli@{locked}`"))?;
        Ok(self.with_folder(bin))
    }

    /// Node, npm, and node_modules as package-lock.json has it.
    pub fn with_npm_packages(mut self) -> Result<Self> {
        let recent = system::node_on_path().is_some_and(|(_, major)| major >= OLDEST_NODE_FOR_NPM_PACKAGES);
        if !recent || self.command("npm").is_err() {
            let bin = system::fetch_node(Runtime::Node24)
                .with_context(|| format!("install Node.js {OLDEST_NODE_FOR_NPM_PACKAGES} or later, with npm"))?;
            self = self.with_folder(bin);
        }
        let modified = |file: &str| fs::metadata(root().join(file)).and_then(|file| file.modified()).ok();
        // npm writes the first of these at the end of each install.
        if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
            self.command("npm")?.arg("ci").run()?;
        }
        Ok(self)
    }
}

/// Apple's clang has no wasm32 target, and Homebrew keeps its own off `PATH`.
fn installed_clang() -> Option<(PathBuf, PathBuf)> {
    ["", "/opt/homebrew/opt/llvm/bin/", "/usr/local/opt/llvm/bin/"].into_iter().find_map(|folder| {
        let find = |program| which::which(format!("{folder}{program}")).ok();
        let (clang, archiver) = (find("clang")?, find("llvm-ar")?);
        Command::new(&clang).arg("--print-targets").read().ok()?.contains("wasm32").then_some((clang, archiver))
    })
}

pub fn rust_linters() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cargo().args([subcommand, "--version"]).read().is_err() {
            fetch::rustup(&["component", "add", component])
                .with_context(|| format!("install {component} for your Rust toolchain"))?;
        }
    }
    Ok(())
}
