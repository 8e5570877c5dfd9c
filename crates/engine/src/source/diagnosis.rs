//! Names the usual reasons why pasted text does not parse.

use super::tokens::{Kind, Token, code_tokens, straight_quote};
use super::{Reading, parses_as};
use oxc_span::SourceType;
use std::ops::Range;
use tickline_trace::{Edit, Problem, ProblemKind, limits};

/// The plain punctuation that an input method or a word processor has replaced.
fn narrow(letter: char) -> Option<char> {
    match letter {
        '！'..='～' => char::from_u32(letter as u32 - 0xfee0).filter(char::is_ascii_punctuation),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '–' | '−' => Some('-'),
        _ => None,
    }
}

impl Reading<'_> {
    /// `error` is where the parser gave up on `script`.
    pub(super) fn diagnose(&self, script: Range<usize>, error: Range<u32>, message: String) -> Problem {
        let tokens: Vec<_> = code_tokens(self.text).collect();
        let line = self.lines.line(error.start);
        let problem = |kind, span| Problem { kind, span: Some(span), fix: Vec::new() };
        let fix: Vec<_> = tokens.iter().flat_map(|token| self.straighten(token)).collect();
        let wrong =
            fix.iter().map(|edit| edit.span).find(|span| !self.text[span.start as usize..span.end as usize].is_ascii());
        if let Some(span) = wrong.filter(|span| span.line <= line) {
            let found = self.text[span.start as usize..].chars().next().unwrap_or_default();
            let is_quote = straight_quote(found).is_some();
            let kind = if is_quote { ProblemKind::CurlyQuote { found } } else { ProblemKind::FullWidth { found } };
            return Problem { fix, ..problem(kind, span) };
        }
        // The parser stops at the dots, or at what follows them.
        let stopped_at = tokens.partition_point(|token| token.range().end <= error.start as usize);
        if let Some(dots) = (stopped_at.saturating_sub(1)..=stopped_at).find_map(|index| elision(&tokens, index)) {
            return problem(ProblemKind::Elision, self.lines.span(dots.start as u32, dots.end as u32));
        }
        match dialect(&self.text[script], &tokens) {
            Some(kind) => problem(kind, self.lines.span(error.start, error.end)),
            None => self.syntax_problem(error, message),
        }
    }

    fn straighten(&self, token: &Token) -> Vec<Edit> {
        let quote = token.text.chars().next().and_then(straight_quote);
        let edits = token.text.char_indices().filter_map(|(at, letter)| {
            let end = at + letter.len_utf8();
            let is_quote = at == 0 || (token.kind == Kind::CurlyString && end == token.text.len());
            let text = match quote {
                Some(quote) if is_quote => (letter != quote).then(|| quote.to_string())?,
                Some(quote)
                    if token.kind == Kind::CurlyString && letter == quote && !token.text[..at].ends_with('\\') =>
                {
                    format!("\\{quote}")
                }
                None if token.kind == Kind::Mark => narrow(letter)?.to_string(),
                _ => return None,
            };
            Some(Edit { span: self.lines.span((token.start + at) as u32, (token.start + end) as u32), text })
        });
        edits.collect()
    }
}

/// Dots that spread nothing, or that stand where a statement should.
fn elision(tokens: &[Token], index: usize) -> Option<Range<usize>> {
    let dots = tokens.get(index).filter(|token| matches!(token.text, "..." | "…" | "⋯"))?;
    let spreads = |next: &Token| !next.begins_line && (next.kind != Kind::Mark || matches!(next.text, "(" | "[" | "{"));
    (dots.begins_line || !tokens.get(index + 1).is_some_and(spreads)).then(|| dots.range())
}

fn dialect(code: &str, tokens: &[Token]) -> Option<ProblemKind> {
    // Types and elements nest in ways that the bound on nesting does not count.
    const MOST_TOKENS: usize = 5000;
    let nests = tokens.iter().filter(|token| matches!(token.text, "keyof" | "readonly" | "unique")).count();
    if tokens.len() > MOST_TOKENS || nests + code.matches('<').count() > limits::NESTING {
        return None;
    }
    if parses_as(code, SourceType::ts()) {
        return Some(ProblemKind::TypeScript);
    }
    parses_as(code, SourceType::tsx()).then_some(ProblemKind::Jsx)
}
