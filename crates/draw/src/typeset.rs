//! Makes a snippet's text safe to show, and fits text to a width without asking a font.

use std::fmt::Write;

/// Whether a character could move the cursor of a terminal, reorder the text around it, or break XML.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line of text, with each unsafe character spelled as its JavaScript escape and a tab as two spaces.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\t' => shown.push_str("  "),
            '\n' => shown.push_str("\\n"),
            '\r' => shown.push_str("\\r"),
            _ if is_unsafe(character) => _ = write!(shown, "\\u{:04x}", character as u32),
            _ => shown.push(character),
        }
    }
    shown
}

/// At most `limit` characters, then an ellipsis if there were more.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => [&text[..end], "…"].concat(),
        None => text.into(),
    }
}

/// A font and its size in pixels. Widths are estimates that err on the wide side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Sans(i32),
    Mono(i32),
}

impl Font {
    /// In hundredths of a pixel.
    pub(crate) fn advance(self, character: char) -> i32 {
        let (Self::Sans(size) | Self::Mono(size)) = self;
        size * match (self, character) {
            (_, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}') => 130,
            (_, '\u{2e80}'..) | (Self::Sans(_), '\u{2010}'..) => 100,
            (Self::Mono(_), _) => 61,
            (_, ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '!') => 29,
            (_, 'f' | 'r' | 't' | '(' | ')' | '-' | '/') => 39,
            (_, 'm' | 'w' | 'M' | 'W') => 90,
            (_, 'A'..='Z') => 70,
            _ => 59,
        }
    }

    pub fn width(self, text: &str) -> i32 {
        (text.chars().map(|character| self.advance(character)).sum::<i32>() + 99) / 100
    }

    /// The bytes of `text` that fit in `width`: at least one character.
    fn fit(self, text: &str, width: i32) -> usize {
        let mut used = 0;
        let overflow = text.char_indices().find(|&(at, character)| {
            used += self.advance(character);
            at > 0 && used > width * 100
        });
        overflow.map_or(text.len(), |(at, _)| at)
    }

    /// One line that fits in `width`, ending in an ellipsis if it was cut.
    pub fn clip(self, text: &str, width: i32) -> String {
        if self.fit(text, width) == text.len() {
            return text.into();
        }
        [&text[..self.fit(text, width - self.width("…"))], "…"].concat()
    }

    /// A snippet's text as at most `limit` safe lines, broken at spaces where it can be. A cut ends in an ellipsis.
    pub fn wrap(self, text: &str, width: i32, limit: usize) -> Vec<String> {
        let mut lines = Vec::new();
        // No character is narrower than 2 px, so more than this cannot show.
        let shown = shorten(text, limit * (width.max(0) as usize / 2 + 2));
        let mut paragraphs = shown.split('\n').peekable();
        while let Some(paragraph) = paragraphs.next() {
            let paragraph = visible(paragraph);
            let mut rest = paragraph.as_str();
            loop {
                if lines.len() + 1 >= limit {
                    lines.push(self.clip(&[rest, if paragraphs.peek().is_some() { " …" } else { "" }].concat(), width));
                    return lines;
                }
                let fits = self.fit(rest, width);
                if fits == rest.len() {
                    break lines.push(rest.into());
                }
                let space = rest.as_bytes()[..=fits].iter().rposition(|&byte| byte == b' ').filter(|&at| at > fits / 3);
                lines.push(rest[..space.unwrap_or(fits)].into());
                rest = &rest[space.map_or(fits, |at| at + 1)..];
            }
        }
        lines
    }
}
