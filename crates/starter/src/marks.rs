//! A form of the engine that marks what it uses, at the bottom of its memory: the far end of a stack that never gets
//! so deep. There is a byte for each stretch of code, and then one for each byte of data.

use crate::layout::Layout;
use crate::splice::{self, Splice};
use std::ops::Range;
use wasm_encoder::{ConstExpr, Encode, GlobalType, InstructionSink, MemArg, ValType};

pub fn bytes(layout: &Layout) -> usize {
    layout.stretches.len() + layout.data.len()
}

pub fn insert(wasm: &[u8], layout: &Layout) -> Vec<u8> {
    let before = |at: usize, write: &dyn Fn(&mut InstructionSink)| {
        let mut new = Vec::new();
        write(&mut InstructionSink::new(&mut new));
        Splice { old: at..at, new }
    };
    let byte = |offset: usize| MemArg { offset: offset as u64, align: 0, memory_index: 0 };
    let runs = layout.stretches.iter().enumerate().map(|(index, stretch)| {
        before(stretch.start, &|code| _ = code.i32_const(0).i32_const(1).i32_store8(byte(index)))
    });
    // The address is on top of the operands, and a new global holds it meanwhile. A read elsewhere marks byte 0.
    let address = layout.global_count;
    let reads = layout.loads.iter().map(|&(at, displacement)| {
        let into_data = displacement.wrapping_sub(layout.data_address()) as i32;
        before(at, &|code| {
            code.global_set(address).global_get(address).i32_const(into_data).i32_add();
            code.global_get(address).i32_const(into_data).i32_add().i32_const(layout.data.len() as i32).i32_lt_u();
            code.i32_mul().i32_const(1).i32_store8(byte(layout.stretches.len())).global_get(address);
        })
    });
    let splices = runs.chain(reads).chain(one_more_global(layout)).collect();
    splice::apply(wasm, &splice::with_sizes(splices, layout))
}

fn one_more_global(Layout { globals, global_count, .. }: &Layout) -> [Splice; 2] {
    let (Range { start, end }, count) = (globals.contents.clone(), *global_count as usize);
    let mut new = Vec::new();
    GlobalType { val_type: ValType::I32, mutable: true, shared: false }.encode(&mut new);
    ConstExpr::i32_const(0).encode(&mut new);
    [
        Splice { old: start..start + splice::leb(count).len(), new: splice::leb(count + 1) },
        Splice { old: end..end, new },
    ]
}

/// By index in the layout.
pub struct Used {
    pub stretches: Vec<bool>,
    pub constants: Vec<bool>,
}

impl Used {
    pub fn new(layout: &Layout, marked: &[usize]) -> Self {
        let mut marks = vec![false; bytes(layout)];
        marked.iter().for_each(|&index| marks[index] = true);
        let data = marks.split_off(layout.stretches.len());
        let is_read = |constant: &Range<u32>| data[layout.in_data(constant)].contains(&true);
        Self { stretches: marks, constants: layout.constants.iter().map(is_read).collect() }
    }
}
