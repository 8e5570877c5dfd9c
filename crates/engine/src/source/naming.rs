//! An expression as V8 writes it into an error's message.

use super::tokens::{Kind, code_tokens};

const UNNAMED: &str = "(intermediate value)";

pub fn describe(code: &str) -> String {
    let (mut text, mut depth, mut is_new) = (String::new(), 0usize, false);
    for token in code_tokens(code) {
        depth = depth.saturating_sub(usize::from(matches!(token.text, ")" | "}")));
        match token.text {
            _ if depth > 0 => {}
            "new" | "await" | "function" | "async" if text.is_empty() => is_new = true,
            "(" | "{" if text.is_empty() || is_new => (text, is_new) = (UNNAMED.to_owned(), false),
            "(" => text += "(...)",
            ")" | "}" | "{" => {}
            // `a['b']` is `a.b`.
            string if token.kind == Kind::Literal && string.starts_with(['\'', '"']) => {
                let inside = string.get(1..string.len() - 1).unwrap_or_default();
                text = text
                    .strip_suffix('[')
                    .filter(|object| !object.is_empty())
                    .map_or_else(|| format!("{text}\"{inside}\""), |object| format!("{object}.{inside}"));
            }
            "]" if text.matches('[').count() == text.matches(']').count() => {}
            other => text += other,
        }
        depth += usize::from(matches!(token.text, "(" | "{"));
        if text.len() > 300 {
            return UNNAMED.to_owned();
        }
    }
    text
}
