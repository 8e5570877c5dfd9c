//! The bounds that messages quote and the engine enforces.

/// Bytes of source, also after a link is inflated.
pub const SOURCE_BYTES: usize = 256 * 1024;
/// Levels of nested syntax.
pub const NESTING: usize = 200;
/// Calls deep that always fit; deeper ones may throw a `RangeError`.
pub const CALL_DEPTH: usize = 400;
/// Callbacks in one run.
pub const CALLBACKS: usize = 110_000;
/// Bytes of console output in one run.
pub const OUTPUT_BYTES: usize = 4 * 1024 * 1024;
/// Bytes of JavaScript heap in one run.
pub const MEMORY_BYTES: usize = 160 * 1024 * 1024;
/// Milliseconds that the unplanned stalls of one run may add up to.
pub const STALL_MS: u8 = 3;
/// Races that may go the unusual way in one run.
pub const DEPARTURES: usize = 3;
