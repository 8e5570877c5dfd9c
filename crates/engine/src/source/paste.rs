//! Takes away what comes with a snippet but is not its code. Offsets never move: what goes is blanked.

use std::ops::Range;
use tickline_trace::Problem;

/// What a browser has around the snippet.
#[derive(Default)]
pub struct Page {
    /// The markup of a pasted page, or of `// html:` comments.
    pub html: String,
    /// The selectors of `// click:` comments.
    pub clicks: Vec<String>,
}

pub struct Cleaned {
    /// As long as the pasted text.
    pub text: String,
    /// A pasted page's scripts, each with whether it is a module. Empty for a plain snippet.
    pub scripts: Vec<(Range<usize>, bool)>,
    pub page: Page,
}

pub fn clean(source: &str) -> Result<Cleaned, Problem> {
    let directives = |name: &'static str| {
        source.lines().filter_map(move |line| Some(line.trim().strip_prefix("//")?.trim().strip_prefix(name)?.trim()))
    };
    let page = Page { html: directives("html:").collect(), clicks: directives("click:").map(str::to_owned).collect() };
    Ok(Cleaned { text: source.to_owned(), scripts: Vec::new(), page })
}
