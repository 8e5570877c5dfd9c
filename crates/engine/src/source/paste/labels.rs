//! The captions that sites put on a code block, such as the one of its "copy code" button.

use super::super::tokens::{Kind, code_tokens};
use super::{Cleaned, lines};

const LABELS: [&str; 5] = ["复制代码", "複製代碼", "複製程式碼", "代码解读", "AI写代码"];
/// These are captions only at the very top, on a line of their own.
const CAPTIONS: [&str; 12] =
    ["js", "javascript", "html", "node", "nodejs", "copy", "copy code", "copyedit", "edit", "复制", "运行", "code"];

pub(super) fn is_label(text: &str) -> bool {
    LABELS.contains(&text)
}

fn has_label(text: &str) -> bool {
    LABELS.iter().any(|label| text.contains(label))
}

/// The length of the labels that `text` begins with, along with a language's name before them.
fn leading_labels(text: &str) -> usize {
    let mut rest = text.trim_start().trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let mut length = 0;
    while let Some(after) = LABELS.iter().find_map(|label| rest.trim_start().strip_prefix(label)) {
        (rest, length) = (after, text.len() - after.len());
    }
    length
}

impl Cleaned {
    pub(super) fn blank_heading(&mut self) {
        let is_caption =
            |line: &str| line.is_empty() || CAPTIONS.iter().any(|caption| caption.eq_ignore_ascii_case(line));
        let first_code = lines(&self.text).find(|(_, line)| !is_caption(line.trim()));
        let Some((start, _)) = first_code.filter(|(_, line)| !line.trim_start().starts_with(['.', '='])) else {
            return;
        };
        let labels = if self.has_stray_labels() { leading_labels(&self.text[start..]) } else { 0 };
        self.blank(0..start + labels);
        let start = self.text.len() - self.text.trim_start().len();
        if self.text[start..].starts_with("#!") {
            self.overwrite(start..start + 2, "//");
        }
    }

    /// A label ends one block of code, and another may follow.
    pub(super) fn blank_copy_labels(&mut self) {
        if !self.has_stray_labels() {
            return;
        }
        let text = self.text.clone();
        let mut is_first = true;
        for word in code_tokens(&text) {
            for (at, label) in
                LABELS.iter().flat_map(|label| word.text.match_indices(label)).filter(|_| word.kind == Kind::Word)
            {
                let is_language = word.begins_line && CAPTIONS[..2].contains(&&word.text[..at]);
                let start = word.start + if is_language { 0 } else { at };
                // A semicolon at the very top would disarm a `'use strict'`.
                self.overwrite(
                    start..word.start + at + label.len(),
                    if is_first && start == word.start { "" } else { ";" },
                );
            }
            is_first = false;
        }
    }

    fn has_stray_labels(&self) -> bool {
        has_label(&self.text) && !self.names_a_label()
    }

    /// Is a label really one of the snippet's own names?
    fn names_a_label(&self) -> bool {
        let tokens: Vec<_> = code_tokens(&self.text).collect();
        tokens.windows(2).any(|pair| match (pair[0].text, pair[1].text) {
            ("const" | "let" | "var" | "function" | "class" | "(" | "," | "{", name) => {
                pair[1].kind == Kind::Word && has_label(name)
            }
            (name, "=" | "=>") => LABELS.iter().any(|label| name.ends_with(label)),
            _ => false,
        })
    }
}
