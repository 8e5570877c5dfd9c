//! What is known of a snippet without running it.

use std::collections::BTreeMap;
use std::ops::Range;
use tickline_trace::Span;

#[derive(Default)]
pub struct Facts {
    /// A probe's last argument is an index into this.
    pub sites: Vec<Span>,
    /// The heads of `for await` loops, each with the end of its body.
    pub async_loops: Vec<(Span, u32)>,
    /// Each name that is read, as a variable or a property, or could be through a string, with its first and last place.
    pub names: BTreeMap<String, (Span, Span)>,
    /// The loops that a clock could end.
    pub open_loops: Vec<Span>,
    /// Syntax that old Nodes lack, each kind with the first version that has it and its first place.
    pub new_syntax: BTreeMap<&'static str, (u8, Span)>,
    /// What the message of a `TypeError` may have to name.
    pub uses: Vec<Use>,
    /// Where `eval` is named without being called.
    pub loose_evals: Vec<Span>,
    pub has_async_generators: bool,
    pub has_throw: bool,
    /// Where the first statement begins.
    pub top: Option<u32>,
    /// Some statement decides whether, or how often, other code runs.
    pub has_branches: bool,
}

pub struct Use {
    pub usage: Usage,
    pub operand: Range<u32>,
    /// An error in this range may be about the operand.
    pub whole: Range<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Call,
    New,
    Iterate,
    Destructure,
}
