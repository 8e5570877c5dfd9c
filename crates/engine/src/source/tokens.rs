//! A forgiving tokenizer, for the work that comes before parsing or after it has failed.

use oxc_syntax::identifier::{is_identifier_part, is_irregular_whitespace};
use oxc_syntax::line_terminator::is_line_terminator;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    /// A string, a regular expression or the last piece of a template.
    Literal,
    /// A string with a curly quote at either end.
    CurlyString,
    /// A piece of a template that ends in `${`.
    TemplateOpening,
    Comment,
    /// Punctuation, or a character that JavaScript has no use for.
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub begins_line: bool,
    /// An operand is complete after it, so that a `/` would divide.
    pub ends_operand: bool,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub const HEADS: [&str; 4] = ["if", "for", "while", "with"];
const OPEN_KEYWORDS: [&str; 18] = [
    "await",
    "case",
    "class",
    "delete",
    "do",
    "else",
    "extends",
    "function",
    "in",
    "instanceof",
    "new",
    "of",
    "return",
    "throw",
    "typeof",
    "var",
    "void",
    "yield",
];
const LONG_MARKS: [&str; 15] =
    ["...", "===", "!==", "**=", "??=", "==", "!=", "<=", ">=", "=>", "++", "--", "**", "??", "?."];

pub fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}'
    )
}

/// The plain quote that a character is, or stands for.
pub fn straight_quote(letter: char) -> Option<char> {
    match letter {
        '\'' | '‘' | '’' | '＇' => Some('\''),
        '"' | '“' | '”' | '„' | '＂' => Some('"'),
        _ => None,
    }
}

#[derive(PartialEq)]
enum Open {
    Bracket,
    /// The parenthesis after `if` and its like, which a statement follows.
    Head,
    Template,
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut at, mut open, mut last, mut was_operand) = (0, Vec::new(), "", false);
    let mut begins_line = true;
    std::iter::from_fn(move || {
        let is_space = |letter: char| letter.is_whitespace() || is_irregular_whitespace(letter);
        let rest = text[at..].trim_start_matches(is_space);
        let start = text.len() - rest.len();
        begins_line |= text[at..start].contains(is_line_terminator);
        let first = rest.chars().next()?;
        let line = || rest.find(is_line_terminator).unwrap_or(rest.len());
        let starts_statement = !was_operand || (last == "}" && begins_line);
        let (kind, length) = match first {
            '/' if rest.starts_with("//") => (Kind::Comment, line()),
            '/' if rest.starts_with("/*") => (Kind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
            '<' if rest.starts_with("<!--") => (Kind::Comment, line()),
            '/' if starts_statement => regular_expression(rest),
            '`' => template(rest),
            '}' if open.pop_if(|open| *open == Open::Template).is_some() => template(rest),
            _ if straight_quote(first).is_some() => string(rest, first),
            _ if is_identifier_part(first) => {
                let is_inside = |letter| is_identifier_part(letter) || is_invisible(letter);
                (Kind::Word, rest.find(|letter| !is_inside(letter)).unwrap_or(rest.len()))
            }
            _ => (
                Kind::Mark,
                LONG_MARKS.iter().find(|mark| rest.starts_with(**mark)).map_or(first.len_utf8(), |mark| mark.len()),
            ),
        };
        let piece = &rest[..length];
        let ends_operand = match (kind, piece) {
            (Kind::Comment, _) => was_operand,
            (Kind::Word, _) => matches!(last, "." | "?.") || !OPEN_KEYWORDS.contains(&piece),
            (Kind::Literal | Kind::CurlyString, _) => true,
            (_, ")" | "]" | "}") => open.pop() != Some(Open::Head),
            (_, "++" | "--") => was_operand && !begins_line,
            (_, "）" | "】") => true,
            _ => false,
        };
        match (kind, piece) {
            (Kind::TemplateOpening, _) => open.push(Open::Template),
            (_, "(") if HEADS.contains(&last) => open.push(Open::Head),
            (_, "(" | "[" | "{") => open.push(Open::Bracket),
            _ => {}
        }
        let token = Token { kind, text: piece, start, begins_line, ends_operand };
        if kind != Kind::Comment {
            let is_property = kind == Kind::Word && matches!(last, "." | "?.");
            (last, was_operand, begins_line) = (if is_property { "" } else { piece }, ends_operand, false);
        }
        at = start + length;
        Some(token)
    })
}

/// The characters after the first, less those that a backslash escapes.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut letters = text.char_indices().skip(1).peekable();
    std::iter::from_fn(move || {
        while letters.next_if(|&(_, letter)| letter == '\\').is_some() {
            if let Some((_, '\r')) = letters.next() {
                letters.next_if(|&(_, letter)| letter == '\n');
            }
        }
        letters.next()
    })
}

fn string(text: &str, opening: char) -> (Kind, usize) {
    let mut curly_end = None;
    for (at, letter) in unescaped(text) {
        let end = at + letter.len_utf8();
        let is_apostrophe = || text[end..].starts_with(|next: char| next.is_ascii_alphanumeric());
        match letter {
            '\n' | '\r' => return curly_end.map_or((Kind::Literal, at), |end| (Kind::CurlyString, end)),
            _ if letter == opening && opening.is_ascii() => return (Kind::Literal, end),
            _ if straight_quote(letter) != straight_quote(opening) || is_apostrophe() => {}
            _ if opening.is_ascii() => curly_end = Some(end),
            _ => return (Kind::CurlyString, end),
        }
    }
    curly_end.map_or((Kind::Literal, text.len()), |end| (Kind::CurlyString, end))
}

fn template(text: &str) -> (Kind, usize) {
    let end = unescaped(text).find_map(|(at, letter)| match letter {
        '`' => Some((Kind::Literal, at + 1)),
        '$' if text[at..].starts_with("${") => Some((Kind::TemplateOpening, at + 2)),
        _ => None,
    });
    end.unwrap_or((Kind::Literal, text.len()))
}

fn regular_expression(text: &str) -> (Kind, usize) {
    let mut in_class = false;
    let end = unescaped(text).find_map(|(at, letter)| {
        in_class = (in_class || letter == '[') && letter != ']';
        if letter == '/' && !in_class { Some(at + 1) } else { is_line_terminator(letter).then_some(at) }
    });
    (Kind::Literal, end.unwrap_or(text.len()))
}

/// The tokens that the parser sees.
pub fn code_tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.kind != Kind::Comment)
}
