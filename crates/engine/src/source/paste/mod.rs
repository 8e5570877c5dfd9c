//! Takes away what comes with a snippet but is not its code. Offsets never move: what goes is blanked.

mod fences;
mod gutters;
mod html;
mod labels;

pub use html::start_tag;

use super::tokens::{Kind, is_invisible, tokens};
use std::{cell::LazyCell, ops::Range};
use tickline_trace::{Problem, ProblemKind};

/// What a browser has around the snippet.
#[derive(Default)]
pub struct Page {
    /// The markup of a pasted page, or of `// html:` comments.
    pub html: String,
    /// The selectors of `// click:` comments.
    pub clicks: Vec<String>,
}

#[derive(Default)]
pub struct Cleaned {
    /// As long as the pasted text.
    pub text: String,
    /// A pasted page's scripts, each with whether it is a module. Empty for a plain snippet.
    pub scripts: Vec<(Range<usize>, bool)>,
    /// The start tags of scripts that have a `src`, each with that address.
    pub external: Vec<(Range<usize>, String)>,
    /// Blanked line numbers, which a template of several lines must not keep as spaces.
    pub gutters: Vec<Range<usize>>,
    pub page: Page,
}

pub fn clean(source: &str) -> Result<Cleaned, Problem> {
    let mut cleaned = Cleaned { text: without_lone_returns(source), ..Cleaned::default() };
    let padding = source.len() - source.trim_start_matches(is_invisible).len();
    cleaned.blank(0..padding);
    cleaned.keep_fenced_block().map_err(refusal)?;
    cleaned.blank_heading();
    cleaned.blank_gutter();
    cleaned.keep_scripts().map_err(refusal)?;
    cleaned.blank_invisibles();
    cleaned.blank_copy_labels();
    cleaned.read_directives();
    Ok(cleaned)
}

fn refusal(kind: ProblemKind) -> Problem {
    Problem { kind, span: None, fix: Vec::new() }
}

/// QuickJS does not count them as lines inside comments.
fn without_lone_returns(source: &str) -> String {
    source.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

/// Each line with its offset, and without its ending.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some((start, line.trim_end_matches(['\r', '\n'])))
    })
}

impl Cleaned {
    fn blank(&mut self, range: Range<usize>) {
        let blanks = self.text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        self.text.replace_range(range, &blanks.collect::<String>());
    }

    /// Blanks `range` and writes `text` at its start, where there must be room for it.
    fn overwrite(&mut self, range: Range<usize>, text: &str) {
        self.blank(range.clone());
        self.text.replace_range(range.start..range.start + text.len(), text);
    }

    /// Strings keep theirs. Inside a name, the letters close up.
    fn blank_invisibles(&mut self) {
        let is_joiner = |letter| matches!(letter, '\u{200c}' | '\u{200d}');
        let is_junk = |letter| is_invisible(letter) || is_joiner(letter);
        if !self.text.contains(is_junk) {
            return;
        }
        let text = self.text.clone();
        let mut end = 0;
        for token in tokens(&text) {
            let gap = std::mem::replace(&mut end, token.range().end)..token.start;
            if text[gap.clone()].contains(is_invisible) {
                self.blank(gap);
            }
            // Some scripts need joiners in their names.
            let is_code = matches!(token.kind, Kind::Word | Kind::Mark)
                && (!token.text.contains(is_joiner)
                    || token.text.chars().all(|letter| letter.is_ascii() || is_junk(letter)));
            if is_code && token.text.contains(is_junk) {
                self.overwrite(token.range(), &token.text.replace(is_junk, ""));
            }
        }
        self.blank(end..text.len());
    }

    fn read_directives(&mut self) {
        if !self.text.contains("html") && !self.text.contains("click") {
            return;
        }
        for comment in tokens(&self.text).filter(|token| token.kind == Kind::Comment && token.begins_line) {
            match comment.text[2..].split_once(':').map(|(name, value)| (name.trim(), value.trim())) {
                _ if !comment.text.starts_with("//") => {}
                Some(("html", markup)) => self.page.html += markup,
                Some(("click", selector)) => self.page.clicks.push(selector.to_owned()),
                _ => {}
            }
        }
    }

    /// The offsets of the comments and strings, where a line that looks like markup is none.
    fn quoted(&self, with_templates: bool) -> impl Fn(usize) -> bool {
        let is_quoted = move |kind| {
            kind == Kind::Comment || with_templates && matches!(kind, Kind::Literal | Kind::TemplateOpening)
        };
        let quoted = tokens(&self.text).filter(move |token| is_quoted(token.kind));
        let ranges = LazyCell::new(|| quoted.map(|token| token.range()).collect::<Vec<_>>());
        move |offset| {
            ranges.get(ranges.partition_point(|range| range.end <= offset)).is_some_and(|range| range.start < offset)
        }
    }
}
