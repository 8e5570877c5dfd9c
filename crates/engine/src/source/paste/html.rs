//! A pasted page: its scripts are the code, and the rest is their document.

use super::{Cleaned, lines};
use tickline_trace::ProblemKind;

/// A script inside one of these does not run.
const INERT: [(&str, &str); 6] = [
    ("<!--", "-->"),
    ("<style", "</style"),
    ("<textarea", "</textarea"),
    ("<template", "</template"),
    ("<noscript", "</noscript"),
    ("<title", "</title"),
];

/// A start tag's attributes and length. `tag` begins with its `<`.
pub fn start_tag(tag: &str) -> (Vec<(String, &str)>, usize) {
    let ends_word = |letter: char| letter.is_whitespace() || letter == '>';
    let mut rest = tag.trim_start_matches(|letter| !ends_word(letter));
    let mut attributes = Vec::new();
    loop {
        rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '/');
        if rest.is_empty() || rest.starts_with('>') {
            return (attributes, tag.len() - rest.len().saturating_sub(1));
        }
        let (name, after) = rest.split_at(rest.find(|letter| ends_word(letter) || letter == '=').unwrap_or(rest.len()));
        let value;
        (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(quoted) if quoted.starts_with(['"', '\'']) => quoted[1..].split_once(&quoted[..1]).unwrap_or_default(),
            Some(bare) => bare.split_at(bare.find(ends_word).unwrap_or(bare.len())),
            None => ("", after),
        };
        attributes.push((name.to_ascii_lowercase(), value));
    }
}

fn opens(text: &str, tag: &str) -> bool {
    text.strip_prefix(tag)
        .is_some_and(|rest| tag == "<!--" || rest.starts_with(|next: char| next.is_whitespace() || next == '>'))
}

impl Cleaned {
    fn is_page(&self, lower: &str) -> bool {
        let start = lower.trim_start();
        let starts_with_tag = start.starts_with("<!doctype")
            || start.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_alphabetic));
        let is_quoted = self.quoted(true);
        starts_with_tag
            || (start.starts_with("<!--") && lower.contains("<script"))
            || lines(lower).any(|(start, line)| opens(line.trim_start(), "<script") && !is_quoted(start))
    }

    pub(super) fn keep_scripts(&mut self) -> Result<(), ProblemKind> {
        let (text, lower) = (self.text.clone(), self.text.to_ascii_lowercase());
        if !self.is_page(&lower) {
            return Ok(());
        }
        let find = |from: usize, needle| lower[from..].find(needle).map_or(lower.len(), |at| from + at);
        let (mut at, mut code_end) = (find(0, "<"), 0);
        self.page.html += &text[at..];
        while at < text.len() {
            if let Some((_, closing)) = INERT.iter().find(|(opening, _)| opens(&lower[at..], opening)) {
                at = find(find(at, closing), "<");
                continue;
            }
            let is_tag = lower[at + 1..].starts_with(|letter: char| letter.is_ascii_alphabetic());
            let (attributes, length) = if is_tag { start_tag(&text[at..]) } else { (Vec::new(), 1) };
            let attribute = |name| attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.trim());
            if !opens(&lower[at..], "<script") {
                at = find(at + length, "<");
                continue;
            }
            let body = at + length..find(at + length, "</script");
            let after = text.len().min(find(body.end, ">") + 1);
            let kind = attribute("type").unwrap_or_default().to_ascii_lowercase();
            let is_code =
                kind.is_empty() || kind == "module" || kind.ends_with("/javascript") || kind.ends_with("/ecmascript");
            if is_code && attribute("nomodule").is_none() && (!body.is_empty() || attribute("src").is_some()) {
                let code = attribute("src").map_or(body, |address| {
                    self.external.push((at..at + length, address.to_owned()));
                    at..at
                });
                self.end_script(code_end..code.start);
                self.scripts.push((code.clone(), kind == "module"));
                code_end = code.end;
            }
            at = find(after, "<");
        }
        self.end_script(code_end..text.len());
        if self.scripts.is_empty() { Err(ProblemKind::NoScript) } else { Ok(()) }
    }

    /// Node runs all the scripts as one, so neither a comment nor a statement may reach into the next.
    fn end_script(&mut self, markup: std::ops::Range<usize>) {
        let separator = if markup.start > 0 && markup.len() >= 2 { "\n;" } else { "" };
        self.overwrite(markup, separator);
    }
}
