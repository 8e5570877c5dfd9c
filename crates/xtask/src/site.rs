//! Building and serving the site with Trunk.

use crate::{
    flags::Serve,
    process::Run,
    tools::{self, Tools},
    workspace::root,
};
use anyhow::Result;
use std::{
    process::Command,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};
use tickline_trace::Runtime;

pub fn serve(flags: &Serve) -> Result<()> {
    let mut trunk = trunk("serve", flags.release)?;
    if let Some(port) = flags.port {
        trunk.arg(format!("--port={port}"));
    }
    trunk.run()
}

/// Builds the optimised site into dist/.
pub fn build() -> Result<()> {
    let mut trunk = trunk("build", true)?;
    // A panic names its file, which would publish the builder's user name. Cargo splits these flags at spaces.
    if let Some(home) = std::env::home_dir().filter(|home| !home.to_string_lossy().contains(' ')) {
        let remap = format!("--remap-path-prefix={}=~", home.display());
        trunk.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", remap);
    }
    trunk.run()
}

/// Builds the site, once, and gives the npm script that drives browsers on it.
pub fn playwright(script: &str) -> Result<Command> {
    static IS_BUILT: AtomicBool = AtomicBool::new(false);
    if !IS_BUILT.swap(true, Relaxed) {
        build()?;
    }
    tools::chinese_fonts()?;
    let mut npm = Tools::default().with_npm_packages()?.command("npm")?;
    npm.env("TICKLINE_DIST", root().join("dist"));
    for browser in [Runtime::Chromium, Runtime::Firefox] {
        npm.env(tools::setting(browser), tools::runtime(browser)?);
    }
    npm.args(["run", script, "--"]);
    Ok(npm)
}

fn trunk(action: &str, release: bool) -> Result<Command> {
    // The slow installs come last, so that a tool that cannot be fetched is named at once.
    let mut tools = Tools::default().with_clang()?.with_npm_packages()?.with_wasm_target()?;
    if release {
        tools = tools.with_wasm_opt()?;
    }
    let mut trunk = tools.with_trunk()?.with_wasm_bindgen()?.command("trunk")?;
    trunk.args([action, "--skip-version-check"]).args(release.then_some("--release"));
    // Trunk refuses the conventional NO_COLOR=1.
    if std::env::var_os("NO_COLOR").is_some() {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}
