//! What the page and the engine's worker say to each other.
//!
//! It knows nothing of the engine or the screen. Both ends are always built together, so nothing here is versioned.

pub mod export;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tickline_trace::{Choices, Problem, Runtime, SourceKind, Trace};
use wasm_bindgen::JsValue;

/// Counts requests, so that replies about an edited snippet can be dropped.
pub type RunId = u32;

/// Replaces whatever the worker was doing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub source: String,
    pub kind: SourceKind,
    /// Each lane's runtime, and the order that it wants to show first.
    pub lanes: Vec<(Runtime, Choices)>,
    /// How much of its stack the engine may use.
    pub stack_percent: u8,
}

impl Request {
    pub fn new(source: String, kind: SourceKind, lanes: Vec<(Runtime, Choices)>) -> Self {
        Self { source, kind, lanes, stack_percent: 100 }
    }

    /// What to ask after this one has overflowed the worker's own stack, while there is still stack to give up.
    pub fn with_less_stack(&self) -> Option<Self> {
        // The first step still leaves room for `limits::CALL_DEPTH`. Only QuickJS's parsers need the others.
        let stack_percent = [66, 16, 4].into_iter().find(|&less| less < self.stack_percent)?;
        Some(Self { stack_percent, ..self.clone() })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// Nothing new, but the worker is alive.
    Working,
    Refused(Problem),
    /// Every lane at once, so that the screen never mixes two snippets.
    Ran(Vec<FirstRun>),
    /// One slice of the search for other orders.
    Searched(Vec<Finding>),
    Finished,
}

impl Reply {
    /// Whether the page can go without drawing again.
    pub fn changes_nothing(&self) -> bool {
        match self {
            Self::Searched(findings) => findings.is_empty(),
            other => matches!(other, Self::Working | Self::Finished),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstRun {
    pub usual: Trace,
    /// The replay of the choices in the request, if there were any.
    pub chosen: Option<Trace>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    Order { lane: usize, trace: Box<Trace> },
    Done { lane: usize, complete: bool },
}

/// The body travels as bytes in a transferred buffer: as objects, a long trace would take seconds to copy.
#[derive(Serialize, Deserialize)]
struct Envelope {
    run: RunId,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    body: Uint8Array,
}

pub fn seal(run: RunId, message: &impl Serialize) -> Option<JsValue> {
    let body = Uint8Array::from(postcard::to_allocvec(message).ok()?.as_slice());
    serde_wasm_bindgen::to_value(&Envelope { run, body }).ok()
}

/// Opens a message only if `wanted` accepts its run, which saves decoding a trace that nobody will see.
pub fn open<T: DeserializeOwned>(envelope: JsValue, wanted: impl FnOnce(RunId) -> bool) -> Option<T> {
    let Envelope { run, body } = serde_wasm_bindgen::from_value(envelope).ok()?;
    wanted(run).then(|| postcard::from_bytes(&body.to_vec()).ok())?
}
