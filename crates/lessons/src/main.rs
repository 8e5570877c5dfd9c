//! Writes the lessons, one file for each language, into the site that Trunk is building.

use anyhow::{Context, Result};
use std::{env, fs, path::PathBuf};
use tickline_lessons::{address, syllabus::Syllabus};
use tickline_trace::Language;

fn main() -> Result<()> {
    let site = PathBuf::from(env::var_os("TRUNK_STAGING_DIR").context("set TRUNK_STAGING_DIR to the site's folder")?);
    let syllabus = Syllabus::load()?;
    for language in Language::ALL {
        let path = site.join(address(language));
        fs::create_dir_all(path.parent().unwrap_or(&site))?;
        fs::write(&path, serde_json::to_vec(&syllabus.groups(language)?)?)?;
    }
    Ok(())
}
