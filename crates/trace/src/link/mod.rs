//! Share links: everything needed to reopen a snippet, packed into a URL fragment.

mod base62;
mod v1;

use crate::{Choices, Cursor, Language, Runtime, SourceKind, Theme};

/// The most lanes that a link, a page or a picture holds.
pub const MAX_LANES: usize = Runtime::ALL.len();

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub source: String,
    pub kind: SourceKind,
    /// One to [`MAX_LANES`].
    pub lanes: Vec<LaneChoice>,
    /// `None` leaves the opening step to the player.
    pub cursor: Option<Cursor>,
    /// Opens in "guess the order".
    pub quiz: bool,
    /// `None` follows the reader's browser.
    pub language: Option<Language>,
    /// `None` follows the host page or the reader's system.
    pub theme: Option<Theme>,
    pub autoplay: bool,
    pub editable: bool,
}

/// A lane and the order that it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaneChoice {
    pub runtime: Runtime,
    pub choices: Choices,
}

impl From<Runtime> for LaneChoice {
    fn from(runtime: Runtime) -> Self {
        Self { runtime, choices: Choices::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// The fragment is empty or something else, such as a heading's anchor.
    NotALink,
    /// Its end is missing.
    Cut,
    Damaged,
    /// A later release wrote it.
    Newer,
    /// The source is over [`SOURCE_BYTES`](crate::limits::SOURCE_BYTES).
    TooLarge,
}

impl Link {
    /// The default lanes in their usual orders, with no options.
    pub fn new(source: impl Into<String>) -> Self {
        Self {
            source: source.into(),
            kind: SourceKind::Detect,
            lanes: Runtime::DEFAULT_LANES.map(LaneChoice::from).into(),
            cursor: None,
            quiz: false,
            language: None,
            theme: None,
            autoplay: false,
            editable: false,
        }
    }

    /// The fragment, without `#`. Whatever this accepts, [`Link::decode`] opens.
    pub fn encode(&self) -> Result<String, LinkError> {
        Ok(["v1-", &v1::encode(self)?].concat())
    }

    /// Reads a fragment, with or without `#`. Text that a chat app glued to its end is ignored.
    pub fn decode(fragment: &str) -> Result<Self, LinkError> {
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        let versioned = fragment.strip_prefix('v').ok_or(LinkError::NotALink)?;
        let (version, rest) = versioned.split_at(versioned.bytes().take_while(u8::is_ascii_digit).count());
        match (version, rest.strip_prefix('-')) {
            ("1", Some(payload)) => v1::decode(payload),
            ("1", None) if rest.is_empty() => Err(LinkError::Cut),
            ("" | "0", _) | (_, None) => Err(LinkError::NotALink),
            _ => Err(LinkError::Newer),
        }
    }

    /// The address that opens this link on the page at `page`. Any fragment of `page` is replaced.
    pub fn url(&self, page: &str) -> Result<String, LinkError> {
        Ok([page.split('#').next().unwrap_or(page), "#", &self.encode()?].concat())
    }
}
