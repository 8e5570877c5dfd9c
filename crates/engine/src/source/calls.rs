//! Finds the call that a stack frame is making.
//!
//! QuickJS gives the last position that it passed before the call, which may lie inside an argument. The name of the
//! function that was called settles which of the calls around that position is meant.

use std::cmp::Reverse;
use std::ops::Range;
use tickline_trace::Span;

#[derive(Default)]
pub struct Calls(Vec<Place>);

struct Place {
    span: Span,
    /// Where the callee's name is written. `None` for a statement, which no call around it can be part of.
    callee: Option<Range<u32>>,
}

impl Calls {
    pub fn add_call(&mut self, span: Span, callee: Range<u32>) {
        self.0.push(Place { span, callee: Some(callee) });
    }

    pub fn add_statement(&mut self, span: Span) {
        self.0.push(Place { span, callee: None });
    }

    pub fn sorted(mut self) -> Self {
        self.0.sort_by_key(|place| (place.span.start, Reverse(place.span.end), place.callee.is_some()));
        self
    }

    pub fn at(&self, offset: u32, called: &str, text: &str) -> Option<Span> {
        let begun = &self.0[..self.0.partition_point(|place| place.span.start <= offset)];
        let mut outermost = None;
        for place in begun.iter().rev().filter(|place| offset < place.span.end) {
            match &place.callee {
                None => return outermost.or(Some(place.span)),
                Some(name) if text[name.start as usize..name.end as usize] == *called => return Some(place.span),
                Some(_) => outermost = Some(place.span),
            }
        }
        outermost
    }
}
