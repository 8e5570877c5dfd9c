//! Text edits that can be traced back.

use super::Lines;
use std::ops::Range;

/// Edits at the same offset apply in the order in which they were made.
#[derive(Default)]
pub struct Edits(Vec<(Range<u32>, String)>);

pub struct Rewritten {
    text: String,
    lines: Lines,
    /// The stretches that were copied unchanged.
    copies: Vec<Stretch>,
}

struct Stretch {
    start: u32,
    original: Range<u32>,
}

impl Edits {
    pub fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    pub fn replace(&mut self, range: Range<u32>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// `base` is where `code` begins in the pasted text.
    pub fn apply(mut self, code: &str, base: u32) -> Rewritten {
        self.insert(code.len() as u32, "");
        self.0.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copies, mut copied) = (String::with_capacity(code.len() + 64), Vec::new(), 0);
        for (range, replacement) in self.0 {
            let until = range.start.max(copied);
            copies.push(Stretch { start: text.len() as u32, original: base + copied..base + until });
            text.push_str(&code[copied as usize..until as usize]);
            text.push_str(&replacement);
            copied = range.end.max(until);
        }
        Rewritten { lines: Lines::of(&text), text, copies }
    }
}

impl Rewritten {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// `line` counts from 0, and `column` in bytes from 1.
    pub fn original_offset(&self, line: usize, column: u32) -> Option<u32> {
        Some(self.original(self.lines.start(line)? + column.saturating_sub(1)))
    }

    /// An offset inside a probe maps to the probe's place.
    fn original(&self, offset: u32) -> u32 {
        let Stretch { start, original } = &self.copies[self.copies.partition_point(|copy| copy.start <= offset) - 1];
        original.end.min(original.start + offset - start)
    }

    pub fn original_range(&self, piece: &str) -> Option<Range<usize>> {
        let start = self.text.find(piece)?;
        Some(self.original(start as u32) as usize..self.original((start + piece.len()) as u32) as usize)
    }
}
