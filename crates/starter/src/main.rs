//! A step of `web/bundle.mjs`: splits the engine's wasm in two, so that a first result need not wait for all of it.
//!
//! It knows nothing of what the engine does: only which of its bytes a rehearsal of common snippets uses. The starter
//! traps wherever it lacks something, and `web/glue/engines.ts` then restores the whole from it and the rest.

mod cut;
mod layout;
mod marks;
mod rehearsal;
mod splice;

use anyhow::{Context, Result, ensure};
use layout::Layout;
use std::{env, fs, path::Path};

fn main() -> Result<()> {
    let site = env::var("TRUNK_STAGING_DIR").context("this runs as one of Trunk's hooks")?;
    let file = |name: &str| Path::new(&site).join(format!("tickline-worker{name}"));
    let engine = fs::read(file("_bg.wasm"))?;
    // A debug build is too slow to rehearse, so its starter is whole.
    let (starter, rest) = match env::var("TRUNK_PROFILE")?.as_str() {
        "release" => split(&engine, &file(".js"), &file("-rehearsed.wasm"))?,
        _ => (engine, splice::undoing(&[], &[])),
    };
    fs::write(file("-starter.wasm"), starter)?;
    // It is no module, but under this name hosts compress it.
    fs::write(file("-rest.wasm"), rest)?;
    Ok(())
}

fn split(engine: &[u8], bindings: &Path, scratch: &Path) -> Result<(Vec<u8>, Vec<u8>)> {
    let (whole, constants) = layout::join_constants(engine)?;
    let layout = Layout::of(&whole, constants)?;
    let snippets = rehearsal::snippets()?;
    let rehearse = |module: &[u8], marks| {
        fs::write(scratch, module)?;
        rehearsal::run(bindings, scratch, &snippets, marks)
    };

    let marked = rehearse(&marks::insert(&whole, &layout), marks::bytes(&layout))?;
    let splices = cut::unused(&layout, &marks::Used::new(&layout, &marked.marks));
    let starter = splice::apply(&whole, &splices);
    ensure!(rehearse(&starter, 0)?.replies == marked.replies, "the starter does not answer as the whole engine does");
    Ok((starter, splice::undoing(&whole, &splices)))
}
