//! Bounds nesting before parsing, since a parser that runs out of stack takes the whole process with it.
//!
//! Chains that lean left, such as `a + b + c` and `a.then().then()`, need no bound: every pass loops over them.

use super::tokens::{HEADS, Kind, Token, code_tokens};
use tickline_trace::limits::NESTING;

/// Brackets and all else together. A callback takes an arrow along with its two brackets, and much more than this
/// overflows the stack of Chromium's workers.
const MOST_IN_ALL: usize = NESTING + NESTING / 2;

/// What is still waiting for its end, inside one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Level {
    outside: usize,
    /// `if`, `for`, labels and their like.
    statements: usize,
    /// `=`, `=>`, `?` and the other operators that lean right.
    operators: usize,
    prefixes: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.outside + self.statements + self.operators + self.prefixes
    }

    fn count(&mut self, token: &Token, last: Option<&Token>, is_label: bool) {
        let (follows_operand, last) = last.map_or((false, ""), |last| (last.ends_operand, last.text));
        let is_infix = matches!(token.text, "in" | "instanceof" | "of" | "extends");
        let starts_operand = matches!(token.kind, Kind::Word | Kind::Literal) && !token.text.starts_with(['`', '}']);
        if last == ";" || (follows_operand && starts_operand && !is_infix && (token.begins_line || last == "}")) {
            (self.operators, self.prefixes) = (0, 0);
            if !matches!(token.text, "else" | "catch" | "finally") {
                self.statements = 0;
            }
        }
        match token.text {
            _ if matches!(last, "." | "?.") => {}
            "," => (self.operators, self.prefixes) = (0, 0),
            ":" if is_label && self.operators == 0 => self.statements += 1,
            word if HEADS.contains(&word) || word == "do" => self.statements += 1,
            "=" | "=>" | "?" | "**" | "**=" | "??=" | "yield" | "extends" => self.operators += 1,
            "new" | "typeof" | "void" | "delete" | "await" | "!" | "~" | "@" => self.prefixes += 1,
            "+" | "-" | "++" | "--" if !follows_operand || token.begins_line && token.text.len() == 2 => {
                self.prefixes += 1
            }
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<" | ">" | "??" | "==" | "===" | "!=" | "!==" | ":" => {
                self.prefixes = 0;
            }
            _ => {}
        }
    }
}

/// The offset at which the code nests too deeply.
pub fn too_deep(code: &str) -> Option<u32> {
    let (mut outer, mut level) = (Vec::new(), Level::default());
    let mut before: [Option<Token>; 2] = [None; 2];
    for token in code_tokens(code) {
        let is_label = before[0].is_some_and(|token| token.text == ":");
        level.count(&token, before[1].as_ref(), is_label);
        if token.text.starts_with([')', ']', '}']) {
            level = outer.pop().unwrap_or(level);
        }
        if token.kind == Kind::TemplateOpening || matches!(token.text, "(" | "[" | "{") {
            outer.push(level);
            level = Level { outside: level.depth(), ..Level::default() };
        }
        if outer.len() > NESTING || outer.len() + level.depth() > MOST_IN_ALL {
            return Some(token.start as u32);
        }
        before = [before[1], Some(token)];
    }
    None
}
