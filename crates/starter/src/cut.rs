//! Decides what the starter goes without.

use crate::layout::Layout;
use crate::marks::Used;
use crate::splice::{self, Splice};
use std::ops::Range;

/// Cutting a shorter stretch saves next to nothing, and one more snippet may need the rest for it.
const SHORTEST_CUT: usize = 64;
const SHORTEST_BLANK: usize = 24;
const UNREACHABLE: u8 = 0;
const NO_LOCALS: u8 = 0;
/// Unlike zeros, these would upset any answer that came from them, which the build looks for.
const BLANK: u8 = 0xff;

pub fn unused(layout: &Layout, used: &Used) -> Vec<Splice> {
    let mut splices = unused_code(layout, &used.stretches);
    let is_kept = |at: usize| {
        let before = splices.partition_point(|splice| splice.old.start <= at);
        !splices[..before].last().is_some_and(|splice| splice.old.contains(&at))
    };
    let named = layout.addresses.iter().filter(|(at, _)| is_kept(*at)).map(|(_, address)| *address).collect();
    splices.extend(unused_data(layout, &reachable(layout, &used.constants, named)));
    splice::with_sizes(splices, layout)
}

fn unused_code(layout: &Layout, has_run: &[bool]) -> Vec<Splice> {
    let mut splices: Vec<Splice> = Vec::new();
    for (index, stretch) in layout.stretches.iter().enumerate() {
        if has_run[index] || splices.last().is_some_and(|outer| stretch.start < outer.old.end) {
            continue;
        }
        if let Ok(function) = layout.functions.binary_search_by_key(&index, |function| function.stretch) {
            let old = layout.functions[function].body.contents.start..stretch.end;
            splices.push(Splice { old, new: vec![NO_LOCALS, UNREACHABLE] });
        } else if stretch.len() >= SHORTEST_CUT || names_a_constant(layout, stretch) {
            splices.push(Splice { old: stretch.clone(), new: vec![UNREACHABLE] });
        }
    }
    splices
}

/// A compiler may write `table[i - 3]` with an address outside the table. Only running it shows which table is meant.
fn names_a_constant(layout: &Layout, code: &Range<usize>) -> bool {
    let first = layout.addresses.partition_point(|(at, _)| *at < code.start);
    layout.addresses.get(first).is_some_and(|(at, _)| code.contains(at))
}

/// The constants that were read, those that `addresses` point at, and all that any of them could point at.
fn reachable(layout: &Layout, is_read: &[bool], mut addresses: Vec<u32>) -> Vec<bool> {
    let constants = &layout.constants;
    addresses.extend(constants.iter().zip(is_read).filter(|(_, is_read)| **is_read).map(|(read, _)| read.start));
    let mut is_reached = vec![false; constants.len()];
    while let Some(address) = addresses.pop() {
        let index = constants.partition_point(|constant| constant.end <= address);
        if constants.get(index).is_some_and(|constant| constant.contains(&address)) && !is_reached[index] {
            is_reached[index] = true;
            let words = layout.data[layout.in_data(&constants[index])].as_chunks().0;
            addresses.extend(words.iter().map(|&word| u32::from_le_bytes(word)));
        }
    }
    is_reached
}

fn unused_data(layout: &Layout, is_reached: &[bool]) -> Vec<Splice> {
    let constants: Vec<_> = layout.constants.iter().zip(is_reached).collect();
    let unused = constants.chunk_by(|(_, one), (_, next)| one == next).filter(|run| !run[0].1);
    let blank = |run: &[(&Range<u32>, &bool)]| {
        let Range { start, end } = layout.in_data(&(run[0].0.start..run[run.len() - 1].0.end));
        Splice { old: layout.data_offset + start..layout.data_offset + end, new: vec![BLANK; end - start] }
    };
    unused.map(blank).filter(|splice| splice.old.len() >= SHORTEST_BLANK).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four constants of 32 bytes from address 100. The first points into the third.
    fn layout(stretches: Vec<Range<usize>>, addresses: Vec<(usize, u32)>) -> Layout {
        let mut data = vec![0; 128];
        data[4..8].copy_from_slice(&170_u32.to_le_bytes());
        let constants = (0..4).map(|nth| 100 + 32 * nth..132 + 32 * nth).collect();
        Layout { stretches, addresses, constants, data, data_offset: 5000, ..Layout::default() }
    }

    fn cuts(layout: &Layout, stretches: &[bool], constants: [bool; 4]) -> Vec<Range<usize>> {
        let used = Used { stretches: stretches.into(), constants: constants.into() };
        unused(layout, &used).into_iter().map(|splice| splice.old).collect()
    }

    #[test]
    fn only_the_outermost_stretch_that_never_ran_is_cut() {
        let layout = layout(vec![10..900, 100..500, 200..400, 600..610], Vec::new());
        assert_eq!(cuts(&layout, &[true, false, false, false], [true, true, true, false]), [100..500, 5096..5128]);
    }

    #[test]
    fn a_short_stretch_that_never_ran_goes_with_the_constant_that_it_names() {
        let layout = layout(vec![10..900, 600..610], vec![(602, 140)]);
        assert_eq!(cuts(&layout, &[true, false], [true, false, true, true]), [600..610, 5032..5064]);
    }

    #[test]
    fn a_constant_stays_if_code_or_data_that_stays_points_into_it() {
        let layout = layout(vec![10..900, 600..610], vec![(20, 110)]);
        assert_eq!(cuts(&layout, &[true, true], [false; 4]), [5032..5064, 5096..5128]);
    }
}
