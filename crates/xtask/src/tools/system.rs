//! Real runtimes, and the fonts that they draw with.

use super::fetch;
use crate::process::Run;
use anyhow::{Context, Result};
use std::{env, path::PathBuf, process::Command};
use tickline_trace::Runtime;

const CHROMIUM: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];
const FIREFOX: [&str; 4] = [
    "firefox",
    "firefox-esr",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
];

/// The environment variable that names a runtime's program, such as `TICKLINE_NODE10`.
pub fn setting(runtime: Runtime) -> String {
    format!("TICKLINE_{}", runtime.id().to_uppercase())
}

/// The program of the real `runtime`.
pub fn runtime(runtime: Runtime) -> Result<PathBuf> {
    let setting = setting(runtime);
    if let Some(program) = env::var_os(&setting) {
        return which::which(&program).with_context(|| format!("{setting} names no program: {}", program.display()));
    }
    let found = match runtime {
        Runtime::Chromium => browser(&CHROMIUM, "chromium"),
        Runtime::Firefox => {
            browser(&FIREFOX, "firefox-esr").or_else(|_| Ok(fetch::conda("firefox", &["firefox"])?.join("firefox")))
        }
        _ => match node_on_path() {
            Some((node, major)) if Some(major) == runtime.node_version() => Ok(node),
            _ => fetch_node(runtime).map(|bin| bin.join("node")),
        },
    };
    found.with_context(|| format!("{} is missing: install it, and put it on PATH or in {setting}", runtime.id()))
}

fn browser(names: &[&str], debian_package: &str) -> Result<PathBuf> {
    if let Some(found) = names.iter().find_map(|name| which::which(name).ok()) {
        return Ok(found);
    }
    fetch::apt(&[debian_package])?;
    Ok(which::which(debian_package)?)
}

/// With its major version.
pub fn node_on_path() -> Option<(PathBuf, u8)> {
    let node = which::which("node").ok()?;
    let version = Command::new(&node).arg("--version").read().ok()?;
    Some((node, version.strip_prefix('v')?.split('.').next()?.parse().ok()?))
}

/// The release that the cases were recorded on.
pub fn fetch_node(runtime: Runtime) -> Result<PathBuf> {
    let release = runtime.node_release().context("not a Node")?;
    fetch::conda(runtime.id(), &[&format!("nodejs={release}")])
}

/// macOS and Windows come with them.
pub fn chinese_fonts() -> Result<()> {
    let listed = || Command::new("fc-list").arg(":lang=zh-cn").read().is_ok_and(|fonts| !fonts.is_empty());
    if !cfg!(target_os = "linux") || listed() {
        return Ok(());
    }
    fetch::apt(&["fontconfig", "fonts-noto-cjk", "fonts-dejavu-core"])
        .context("no font has Chinese: install Noto Sans CJK (`apt install fontconfig fonts-noto-cjk`)")
}
