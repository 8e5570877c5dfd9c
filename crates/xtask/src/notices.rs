//! The notices that the libraries in the site require, read from the libraries themselves.

use crate::{
    process::Run,
    tools::Tools,
    workspace::{Metadata, WASM, cargo},
};
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

const OUR_LICENSE: &str = include_str!("../../../LICENSE");
/// Linked into the wasm without being a package, and so without a licence file. Each can be used under MIT.
const UNPACKAGED: [(&str, &str); 3] = [
    ("The Rust standard library", "The Rust Project Contributors"),
    ("wasi-libc, bundled in rquickjs-sys", "the wasi-libc contributors"),
    ("musl, part of wasi-libc", "Rich Felker, et al."),
];

struct Library {
    /// With its version.
    name: String,
    license: String,
    authors: String,
    folder: PathBuf,
}

pub fn text(node: &Tools) -> Result<String> {
    // Many libraries share a text, which is given once.
    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for library in crates()?.into_iter().chain(npm_packages(node)?) {
        for (title, text) in library.notices()? {
            users.entry(text.trim().replace("\r\n", "\n")).or_default().push(title);
        }
    }
    for (title, holder) in UNPACKAGED {
        users.entry(mit(holder)).or_default().push(title.into());
    }
    let rule = "=".repeat(80);
    let sections: BTreeSet<_> =
        users.iter().map(|(text, titles)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", titles.join("\n"))).collect();
    Ok(format!("Tickline's site contains the following software.\n{}", String::from_iter(sections)))
}

/// Those linked into the wasm: no build tools, macros or test helpers.
fn crates() -> Result<Vec<Library>> {
    let metadata = Metadata::with_wasm_dependencies()?;
    let mut tree = cargo();
    tree.args(["tree", "--target", WASM, "--edges=normal,no-proc-macro", "--prefix=none"]);
    let tree = tree.args(metadata.web_crates("--package")).read()?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();

    let libraries = metadata.packages.into_iter().filter(|package| package.source.is_some()).map(|package| Library {
        name: format!("{} v{}", package.name, package.version),
        license: package.license.unwrap_or_default(),
        authors: package.authors.join(", "),
        folder: package.manifest_path.parent().expect("a file").into(),
    });
    Ok(libraries.filter(|library| linked.contains(&library.name)).collect())
}

/// Those that the site's code can import: everything but the development tools.
fn npm_packages(node: &Tools) -> Result<Vec<Library>> {
    #[derive(Deserialize)]
    struct Package {
        name: String,
        version: String,
        #[serde(default)]
        license: String,
        path: PathBuf,
    }
    let found = node.command("npm")?.args(["query", ":root .prod"]).read()?;
    let library = |Package { name, version, license, path }| Library {
        name: format!("{name} v{version}"),
        license,
        authors: String::new(),
        folder: path,
    };
    Ok(serde_json::from_str::<Vec<Package>>(&found)?.into_iter().map(library).collect())
}

impl Library {
    /// Each title with its text. Those in subfolders cover bundled code, such as QuickJS.
    fn notices(&self) -> Result<Vec<(String, String)>> {
        let Self { name, license, authors, folder } = self;
        let (mut notices, mut has_own) = (Vec::new(), false);
        let files = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for file in files.filter_entry(|entry| entry.file_name() != "node_modules") {
            let file = file?;
            if file.file_type().is_file() && is_notice(file.path()) {
                has_own |= file.depth() == 1;
                let title = format!("{name} ({license}): {}", file.path().strip_prefix(folder)?.display());
                notices.push((title, fs::read_to_string(file.path())?));
            }
        }
        if !has_own {
            let offers_mit = !license.contains(" AND ") && license.split([' ', '/']).any(|id| id == "MIT");
            ensure!(offers_mit, "{name} has no licence file, and we have no text for `{license}`");
            let holder = if authors.is_empty() { &format!("the authors of {name}") } else { authors };
            notices.push((format!("{name} ({license})"), mit(holder)));
        }
        Ok(notices)
    }
}

fn is_notice(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_code = [".RS", ".JS", ".TS"].iter().any(|extension| name.ends_with(extension));
    !is_code && ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
}

fn mit(holder: &str) -> String {
    let terms = &OUR_LICENSE[OUR_LICENSE.find("Permission").expect("the MIT terms")..];
    format!("MIT License\n\nCopyright (c) {holder}\n\n{}", terms.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notices(license: &str) -> Result<Vec<(String, String)>> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("vendor"))?;
        fs::write(folder.path().join("vendor/LICENSE"), "bundled terms")?;
        let (name, authors) = ("lib v1".into(), "Its Makers".into());
        Library { name, license: license.into(), authors, folder: folder.path().into() }.notices()
    }

    #[test]
    fn bundled_code_has_its_own_notice_which_does_not_stand_for_the_library() {
        let [bundled, own] = &notices("MIT OR Apache-2.0").unwrap()[..] else { panic!("not two notices") };
        assert_eq!(bundled.1, "bundled terms");
        assert!(own.1.contains("Copyright (c) Its Makers\n\nPermission is hereby granted"));
    }

    #[test]
    fn a_licence_without_a_text_is_an_error() {
        assert!(notices("MIT AND Unicode-3.0").is_err());
        assert!(notices("Apache-2.0").is_err());
    }
}
