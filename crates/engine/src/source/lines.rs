//! Line numbers for offsets.

use tickline_trace::Span;

/// Where each line starts.
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        Self([0].into_iter().chain((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1)).collect())
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.0.partition_point(|&start| start <= offset) as u32
    }

    /// `index` counts from 0.
    pub fn start(&self, index: usize) -> Option<u32> {
        self.0.get(index).copied()
    }

    pub fn span(&self, start: u32, end: u32) -> Span {
        Span { start, end, line: self.line(start) }
    }
}
