//! Where things are in a wasm file.

use crate::splice::{self, Splice};
use anyhow::{Result, bail, ensure};
use std::ops::Range;
use wasm_encoder::{ConstExpr, DataSection, Encode};
use wasmparser::{DataKind, FunctionBody, MemArg, Operator, Parser, Payload};

/// Offsets are in the file, and addresses in the module's memory.
#[derive(Default)]
pub struct Layout {
    pub functions: Vec<Function>,
    /// Sorted by where they start, so one comes before those inside it.
    pub stretches: Vec<Range<usize>>,
    /// The offset of each load, and the displacement that it adds to its address.
    pub loads: Vec<(usize, u32)>,
    /// Each instruction that holds a number which could be the address of a constant.
    pub addresses: Vec<(usize, u32)>,
    pub code: Part,
    pub globals: Part,
    pub global_count: u32,
    /// The addresses of each of the linker's constants and statics, in order.
    pub constants: Vec<Range<u32>>,
    /// The bytes of them all, and the offset of the first.
    pub data: Vec<u8>,
    pub data_offset: usize,
}

/// A section or a function's body, which comes after its size.
#[derive(Clone, Default)]
pub struct Part {
    pub size: Range<usize>,
    pub contents: Range<usize>,
}

pub struct Function {
    pub body: Part,
    /// The index of the stretch that is all of its code.
    pub stretch: usize,
}

impl Part {
    /// `wasm-opt` writes each size in as few bytes as it can.
    fn of(contents: Range<usize>) -> Self {
        Self { size: contents.start - splice::leb(contents.len()).len()..contents.start, contents }
    }
}

impl Layout {
    /// `wasm` and `constants` come from [`join_constants`].
    pub fn of(wasm: &[u8], constants: Vec<Range<u32>>) -> Result<Self> {
        let mut layout = Self { constants, ..Self::default() };
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::GlobalSection(globals) => {
                    (layout.globals, layout.global_count) = (Part::of(globals.range()), globals.count());
                }
                Payload::CodeSectionStart { range, .. } => layout.code = Part::of(range),
                Payload::CodeSectionEntry(body) => layout.add_function(&body)?,
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let segment = segment?;
                        (layout.data, layout.data_offset) =
                            (segment.data.to_vec(), segment.range.end - segment.data.len());
                    }
                }
                _ => {}
            }
        }
        Ok(layout)
    }

    /// The address of the first constant.
    pub fn data_address(&self) -> u32 {
        self.constants[0].start
    }

    /// The place of these addresses in `data`.
    pub fn in_data(&self, addresses: &Range<u32>) -> Range<usize> {
        (addresses.start - self.data_address()) as usize..(addresses.end - self.data_address()) as usize
    }

    /// A stretch runs from where control may or may not arrive to the end of its block. Wasm has no jump into a
    /// block, so none of a stretch can run unless its first instruction does.
    fn add_function(&mut self, body: &FunctionBody) -> Result<()> {
        let first = self.stretches.len();
        let mut reader = body.get_operators_reader()?;
        let mut blocks = vec![vec![reader.original_position()]];
        while !reader.eof() {
            let (operator, at) = reader.read_with_offset()?;
            let next = reader.original_position();
            if matches!(operator, Operator::End | Operator::Else) {
                let starts = blocks.pop().into_iter().flatten();
                self.stretches.extend(starts.filter(|&start| start < at).map(|start| start..at));
            }
            match operator {
                Operator::If { .. } | Operator::Else => blocks.push(vec![next]),
                Operator::Block { .. } | Operator::Loop { .. } => blocks.push(Vec::new()),
                Operator::End | Operator::BrIf { .. } => blocks.last_mut().into_iter().for_each(|open| open.push(next)),
                Operator::I32Const { value } => self.add_number(at, value as u32),
                _ => {}
            }
            if let Some(MemArg { offset, .. }) = load_of(&operator) {
                self.loads.push((at, offset as u32));
                self.add_number(at, offset as u32);
            }
        }
        self.stretches[first..].sort_by_key(|stretch| stretch.start);
        if first < self.stretches.len() {
            self.functions.push(Function { body: Part::of(body.range()), stretch: first });
        }
        Ok(())
    }

    fn add_number(&mut self, at: usize, number: u32) {
        if self.constants.last().is_some_and(|last| (self.data_address()..=last.end).contains(&number)) {
            self.addresses.push((at, number));
        }
    }
}

fn load_of(operator: &Operator) -> Option<MemArg> {
    use Operator::*;
    match *operator {
        I32Load { memarg } | I32Load8S { memarg } | I32Load8U { memarg } | I32Load16S { memarg } => Some(memarg),
        I32Load16U { memarg } | I64Load { memarg } | I64Load8S { memarg } | I64Load8U { memarg } => Some(memarg),
        I64Load16S { memarg } | I64Load16U { memarg } | I64Load32S { memarg } | I64Load32U { memarg } => Some(memarg),
        F32Load { memarg } | F64Load { memarg } => Some(memarg),
        _ => None,
    }
}

/// The same module with its data as one segment, and the addresses that the linker's segments had.
pub fn join_constants(wasm: &[u8]) -> Result<(Vec<u8>, Vec<Range<u32>>)> {
    let (mut splices, mut constants) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::DataCountSection { range, .. } => {
                splices.push(Splice { old: Part::of(range.clone()).size.start..range.end, new: vec![1, 1] });
            }
            Payload::DataSection(segments) => {
                let (range, mut memory) = (segments.range(), Vec::new());
                for segment in segments {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else { bail!("a segment has no address") };
                    let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
                        bail!("a segment's address is not fixed");
                    };
                    ensure!(memory.len() <= value as usize, "the segments are out of order");
                    memory.resize(value as usize, 0);
                    memory.extend(segment.data);
                    constants.push(value as u32..memory.len() as u32);
                }
                let start = constants.first().map_or(0, |first| first.start);
                let mut new = Vec::new();
                let data = memory.drain(start as usize..);
                DataSection::new().active(0, &ConstExpr::i32_const(start as i32), data).encode(&mut new);
                splices.push(Splice { old: Part::of(range.clone()).size.start..range.end, new });
            }
            _ => {}
        }
    }
    Ok((splice::apply(wasm, &splices), constants))
}
