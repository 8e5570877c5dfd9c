//! Between the engine's view of a snippet, in UTF-8 bytes, and the editor's, in UTF-16 units.

use tickline_trace::Edit;

const CLICK_COMMENT: &str = "// click:";
/// In bytes. An input method enters a few characters at once.
const LONGEST_KEYSTROKE: usize = 16;

/// Editors hold every line break as one `\n`, and so must we for offsets to agree.
pub fn with_plain_line_breaks(source: &str) -> String {
    let mut previous = ' ';
    let plain = |character| match (std::mem::replace(&mut previous, character), character) {
        ('\r', '\n') => None,
        (_, '\r') => Some('\n'),
        _ => Some(character),
    };
    source.chars().filter_map(plain).collect()
}

/// Whether an edit brings in another snippet, as a paste over everything does: most of the text is new at once.
pub fn is_replacement(old: &str, new: &str) -> bool {
    let same = |(a, b): &(u8, u8)| a == b;
    let start = old.bytes().zip(new.bytes()).take_while(same).count();
    let end = old.bytes().rev().zip(new.bytes().rev()).take_while(same).count();
    new.len().saturating_sub(start + end) > LONGEST_KEYSTROKE.max(new.len() / 2)
}

pub fn to_utf16(source: &str, byte: u32) -> u32 {
    let before = source.char_indices().take_while(|&(at, _)| at < byte as usize);
    before.map(|(_, character)| character.len_utf16() as u32).sum()
}

pub fn from_utf16(source: &str, unit: u32) -> u32 {
    let mut units = 0;
    let found = source.char_indices().find(|(_, character)| {
        units += character.len_utf16() as u32;
        units > unit
    });
    found.map_or(source.len(), |(at, _)| at) as u32
}

/// `None` if the edits, which are in source order, do not fit this source.
pub fn apply(source: &str, edits: &[Edit]) -> Option<String> {
    let mut result = String::new();
    let mut copied = 0;
    for Edit { span, text } in edits {
        result += source.get(copied..span.start as usize)?;
        result += text;
        copied = span.end as usize;
    }
    Some(result + source.get(copied..)?)
}

/// The selector in the snippet's first `// click:` comment.
pub fn click_target(source: &str) -> Option<&str> {
    source.lines().find_map(|line| line.trim_start().strip_prefix(CLICK_COMMENT)).map(str::trim)
}

/// The snippet with its `// click:` comments replaced by one for `selector`, or by none.
pub fn with_click(source: &str, selector: Option<&str>) -> String {
    let mut result: String = source.split_inclusive('\n').filter(|line| click_target(line).is_none()).collect();
    if let Some(selector) = selector {
        // At the end, so that no line changes its number; but a Markdown fence must still close last.
        let at = result.rfind("\n```").map_or(result.len(), |fence| fence + 1);
        let gap = if result[..at].ends_with('\n') { "" } else { "\n" };
        result.insert_str(at, &format!("{gap}{CLICK_COMMENT} {selector}\n"));
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickline_trace::Span;

    #[test]
    fn offsets_cross_chinese_and_emoji() {
        for (byte, unit) in [(0, 0), (1, 1), (4, 2), (8, 4), (9, 5)] {
            assert_eq!(to_utf16("a中🎉b", byte), unit);
            assert_eq!(from_utf16("a中🎉b", unit), byte);
        }
    }

    #[test]
    fn line_breaks_become_line_feeds() {
        assert_eq!(with_plain_line_breaks("a\r\n\r\nb\rc\n"), "a\n\nb\nc\n");
    }

    #[test]
    fn edits_apply_only_where_they_fit() {
        let quote = |start, end| Edit { span: Span { start, end, line: 1 }, text: "'".into() };
        assert_eq!(apply("f(‘x’)", &[quote(2, 5), quote(6, 9)]).as_deref(), Some("f('x')"));
        assert_eq!(apply("f(‘x’)", &[quote(3, 5)]), None);
    }

    #[test]
    fn the_click_comment_is_added_changed_and_removed() {
        let clicked = with_click("go()", Some("#a"));
        assert_eq!((clicked.as_str(), click_target(&clicked)), ("go()\n// click: #a\n", Some("#a")));
        assert_eq!(with_click(&clicked, Some(".b")), "go()\n// click: .b\n");
        assert_eq!(with_click(&clicked, None), "go()\n");
        assert_eq!(with_click("```js\ngo()\n```", Some("p")), "```js\ngo()\n// click: p\n```");
    }
}
