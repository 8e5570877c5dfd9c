//! Markdown's code fences.

use super::{Cleaned, lines};
use std::ops::Range;
use tickline_trace::ProblemKind;

const SCRIPT_LANGUAGES: [&str; 12] =
    ["js", "javascript", "mjs", "cjs", "node", "nodejs", "es6", "jsx", "ts", "tsx", "typescript", "ecmascript"];

struct Block {
    language: String,
    code: Range<usize>,
}

/// A fence's run of marks, and its language.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let run = &line[..line.len() - info.len()];
    // `~~~x` could be code.
    let is_fence = run.len() >= 3 && !info.contains(if mark == '`' { &['`'][..] } else { &['(', ';', '~'][..] });
    is_fence
        .then(|| (run, info.trim_start().split(|letter: char| !letter.is_ascii_alphanumeric()).next().unwrap_or("")))
}

impl Cleaned {
    pub(super) fn keep_fenced_block(&mut self) -> Result<(), ProblemKind> {
        let mut blocks = self.fenced_blocks();
        let text = &self.text;
        let is_alone = blocks.len() == 1;
        let code = |block: &Block| &text[block.code.clone()];
        // The other blocks hold the output, a command or the page's markup.
        let is_script = |block: &mut Block| match block.language.as_str() {
            "html" | "vue" => code(block).contains("<script"),
            language => {
                SCRIPT_LANGUAGES.contains(&language) || is_alone || (language.is_empty() && code(block).contains('('))
            }
        };
        let scripts: Vec<_> = blocks.extract_if(.., is_script).collect();
        let kept = match &scripts[..] {
            [] if blocks.is_empty() => return Ok(()),
            [] => return Err(ProblemKind::NoScript),
            [block] => block.code.clone(),
            _ => return Err(ProblemKind::SeveralBlocks),
        };
        self.page.html = blocks.iter().filter(|block| block.language == "html").map(code).collect();
        self.blank(kept.end..self.text.len());
        self.blank(0..kept.start);
        Ok(())
    }

    fn fenced_blocks(&self) -> Vec<Block> {
        let (in_comment, in_text) = (self.quoted(false), self.quoted(true));
        let (mut blocks, mut open) = (Vec::new(), None::<(&str, &str, Range<usize>)>);
        for (start, line) in lines(&self.text) {
            let Some((run, language)) = fence(line) else { continue };
            let is_quoted = if run.starts_with('`') { in_comment(start) } else { in_text(start) };
            match &open {
                None if blocks.is_empty() && is_quoted => {}
                None => open = Some((run, language, start..start + line.len())),
                Some((opening, language, head)) if run.starts_with(opening) => {
                    blocks.push(Block { language: language.to_lowercase(), code: head.end..start });
                    open = None;
                }
                Some(_) => {}
            }
        }
        // A selection may have missed one of the two fences.
        match open {
            Some((_, "", head)) if blocks.is_empty() && self.text[..head.start].contains('(') => {
                let is_last = !self.text[head.end..].contains('(');
                blocks.push(Block { language: String::new(), code: 0..head.start });
                blocks.extend((!is_last).then(|| Block { language: String::new(), code: head.end..self.text.len() }));
            }
            Some((_, language, head)) => {
                blocks.push(Block { language: language.to_lowercase(), code: head.end..self.text.len() })
            }
            None => {}
        }
        blocks
    }
}
