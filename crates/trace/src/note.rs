//! What a lane must tell its reader besides the order.

use crate::{Edit, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub kind: NoteKind,
    pub span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoteKind {
    /// This runtime lacks an API that others have, so using it threw.
    AbsentApi { name: String },
    /// A built-in module such as `fs` is used without being loaded; `fix` loads it.
    UndeclaredModule { name: String, fix: Edit },
    /// This Node is too old for the syntax or `node:` name, so it ran as if transpiled.
    Transpiled { feature: String },
    /// This Node has no ES modules, so the snippet ran as CommonJS.
    ModuleAsCommonJs,
    /// The file does not exist here, so the call failed with `ENOENT`; `fix` adds a `// file:` comment that makes it.
    MissingFile { path: String, fix: Edit },
    /// The request got a made-up reply after `delay_ms`.
    SimulatedNetwork { url: String, delay_ms: u32 },
    /// No element matched. `fix` adds a `// html:` comment with all the elements that were missed.
    MissingElement { selector: String, fix: Option<Edit> },
    /// A `// click:` comment asked for a user's click.
    SimulatedClick { selector: String },
    /// The snippet waited on the clock, or counted in a loop with no effect, for this long.
    Blocked { ms: f64 },
    /// `Math.random` is seeded, so the orders are samples.
    Random,
    /// The `RangeError` came from Tickline's call depth, which is lower than a real runtime's.
    CallDepth,
}
