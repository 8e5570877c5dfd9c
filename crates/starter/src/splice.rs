//! Changes to a wasm file, and the way back.

use crate::layout::{Layout, Part};
use std::ops::Range;
use wasm_encoder::Encode;

pub struct Splice {
    pub old: Range<usize>,
    pub new: Vec<u8>,
}

pub fn leb(number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    number.encode(&mut bytes);
    bytes
}

/// Sorts the splices, and adds those that keep the sizes of functions and sections true.
pub fn with_sizes(mut splices: Vec<Splice>, layout: &Layout) -> Vec<Splice> {
    let bodies = layout.functions.iter().map(|function| &function.body).collect();
    for parts in [bodies, vec![&layout.code, &layout.globals]] {
        splices.sort_by_key(|splice| splice.old.start);
        let sizes: Vec<_> = parts.into_iter().filter_map(|part| resize(part, &splices)).collect();
        splices.extend(sizes);
    }
    splices.sort_by_key(|splice| splice.old.start);
    splices
}

fn resize(Part { size, contents }: &Part, sorted: &[Splice]) -> Option<Splice> {
    let later = &sorted[sorted.partition_point(|splice| splice.old.start < contents.start)..];
    let inside = later.iter().take_while(|splice| splice.old.end <= contents.end);
    let length = inside.fold(contents.len(), |length, splice| length + splice.new.len() - splice.old.len());
    (length != contents.len()).then(|| Splice { old: size.clone(), new: leb(length) })
}

pub fn apply(wasm: &[u8], sorted: &[Splice]) -> Vec<u8> {
    let (mut changed, mut at) = (Vec::new(), 0);
    for Splice { old, new } in sorted {
        changed.extend([&wasm[at..old.start], new].concat());
        at = old.end;
    }
    changed.extend(&wasm[at..]);
    changed
}

/// What restores `wasm` from its spliced form: the number of splices, three columns of that many numbers, and the old
/// bytes. For each splice, the columns say how many bytes to keep, to drop, and to take from the old ones.
pub fn undoing(wasm: &[u8], sorted: &[Splice]) -> Vec<u8> {
    let ends = [0].into_iter().chain(sorted.iter().map(|splice| splice.old.end));
    let kept = sorted.iter().zip(ends).map(|(splice, end)| splice.old.start - end);
    let dropped = sorted.iter().map(|splice| splice.new.len());
    let taken = sorted.iter().map(|splice| splice.old.len());
    let numbers = [sorted.len()].into_iter().chain(kept).chain(dropped).chain(taken);
    let old = sorted.iter().flat_map(|splice| &wasm[splice.old.clone()]).copied();
    numbers.flat_map(|number| (number as u32).to_le_bytes()).chain(old).collect()
}
