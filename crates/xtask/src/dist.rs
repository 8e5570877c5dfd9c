//! `cargo xtask dist`: the site as a static folder, and as an npm tarball.

use crate::{
    notices,
    process::Run,
    site,
    tools::Tools,
    workspace::{Metadata, root},
};
use anyhow::Result;
use serde_json::json;
use std::fs;

pub fn run() -> Result<()> {
    site::build()?;
    let (dist, node) = (root().join("dist"), Tools::default().with_npm_packages()?);
    fs::write(dist.join("THIRD-PARTY-NOTICES.txt"), notices::text(&node)?)?;
    fs::copy(root().join("LICENSE"), dist.join("LICENSE"))?;
    fs::copy(root().join("web/widget/embed.d.ts"), dist.join("embed.d.ts"))?;

    // The folder is the package itself, so its files have the same addresses on a CDN as on any other host.
    let version = env!("CARGO_PKG_VERSION");
    let manifest = json!({
        "name": "tickline",
        "version": version,
        "description": "A playground for JavaScript's event loop, and the <tickline-embed> element",
        "license": env!("CARGO_PKG_LICENSE"),
        "types": "embed.d.ts",
        "unpkg": "embed.js",
        "jsdelivr": "embed.js",
    });
    fs::write(dist.join("package.json"), format!("{manifest:#}\n"))?;
    let target = Metadata::members()?.target_directory;
    node.command("npm")?.current_dir(&dist).args(["pack", "--silent", "--pack-destination"]).arg(&target).run()?;

    println!("Static site: {}", dist.display());
    println!("npm package: {}", target.join(format!("tickline-{version}.tgz")).display());
    Ok(())
}
