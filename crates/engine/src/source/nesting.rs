//! Bounds nesting before parsing, since a parser that runs out of stack takes the whole process with it.

use tickline_trace::limits::NESTING;

/// The offset at which brackets nest too deeply.
pub fn too_deep(code: &str) -> Option<u32> {
    let mut depth = 0usize;
    let offset = code.bytes().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > NESTING
    });
    offset.map(|offset| offset as u32)
}
