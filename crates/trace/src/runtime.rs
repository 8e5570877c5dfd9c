//! The runtimes, each a row of rules that one of the two loops reads.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runtime {
    Chromium,
    Firefox,
    Node8,
    Node10,
    Node11,
    Node24,
    Node26,
}

impl Runtime {
    pub const ALL: [Self; 7] =
        [Self::Chromium, Self::Firefox, Self::Node8, Self::Node10, Self::Node11, Self::Node24, Self::Node26];
    pub const DEFAULT_LANES: [Self; 3] = [Self::Chromium, Self::Node10, Self::Node26];

    /// The name in links, attributes and the CLI.
    pub fn id(self) -> &'static str {
        match self {
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
            Self::Node8 => "node8",
            Self::Node10 => "node10",
            Self::Node11 => "node11",
            Self::Node24 => "node24",
            Self::Node26 => "node26",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        match id {
            "browser" => Some(Self::Chromium),
            "node" => Some(Self::Node26),
            _ => Self::ALL.into_iter().find(|runtime| runtime.id() == id),
        }
    }

    /// The major version, or `None` in a browser.
    pub fn node_version(self) -> Option<u8> {
        match self {
            Self::Chromium | Self::Firefox => None,
            Self::Node8 => Some(8),
            Self::Node10 => Some(10),
            Self::Node11 => Some(11),
            Self::Node24 => Some(24),
            Self::Node26 => Some(26),
        }
    }

    /// The release that is modelled, and that the cases were recorded on.
    pub fn node_release(self) -> Option<&'static str> {
        match self {
            Self::Chromium | Self::Firefox => None,
            Self::Node8 => Some("8.10.0"),
            Self::Node10 => Some("10.22.0"),
            Self::Node11 => Some("11.14.0"),
            Self::Node24 => Some("24.16.0"),
            Self::Node26 => Some("26.10.0"),
        }
    }

    pub fn is_node(self) -> bool {
        self.node_version().is_some()
    }

    fn is_node_before(self, version: u8) -> bool {
        self.node_version().is_some_and(|own| own < version)
    }

    pub fn drain(self) -> Drain {
        if self.is_node_before(11) { Drain::AfterBatch } else { Drain::AfterEach }
    }

    pub fn await_steps(self) -> AwaitSteps {
        match self.node_version() {
            Some(..10) => AwaitSteps::WrapAndCopy,
            Some(10..12) => AwaitSteps::Wrap,
            _ => AwaitSteps::Direct,
        }
    }

    pub fn rejection_policy(self) -> RejectionPolicy {
        match self.node_version() {
            None => RejectionPolicy::Event,
            Some(..15) => RejectionPolicy::Warn,
            Some(_) => RejectionPolicy::Crash,
        }
    }

    pub fn loads_modules(self) -> bool {
        !self.is_node_before(12)
    }
}

/// When ticks and microtasks run during a batch of timers or immediates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drain {
    AfterEach,
    /// After each timer list, and after all the immediates.
    AfterBatch,
}

/// What `await` does with a native promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AwaitSteps {
    /// Waits on it: one step.
    Direct,
    /// Resolves a fresh promise with it: three steps.
    Wrap,
    /// As `Wrap`, but resolving anything with a settled promise copies its state at once.
    WrapAndCopy,
}

/// What becomes of a rejection that nobody handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionPolicy {
    /// An `unhandledrejection` task.
    Event,
    Warn,
    Crash,
}
