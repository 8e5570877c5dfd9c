//! One language's messages, read from Fluent (`.ftl`) text.
//!
//! A message may use variables, other messages, string literals and selectors. `**bold**` and `` `code` `` are read
//! from the message's own text alone, so a variable can never turn into markup.
//!
//! Fluent's parser does the reading. Its `fluent-bundle` layer is left out: float formatting and the plural rules of
//! every language make the compressed wasm about 36 KB larger.

use crate::typeset::{shorten, visible};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use std::collections::HashMap;
use std::fmt::{self, Display};
use tickline_trace::Language;

/// A message's variables, such as `&[("line", &3), ("name", &name)]`.
pub type Args<'a> = &'a [(&'a str, &'a dyn Display)];

/// A variable may hold a snippet's text, which has no bound of its own.
const MAX_VARIABLE_CHARS: usize = 240;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Strong,
    Code,
}

/// Runs of text, each to be written as text and never as markup. `to_string` drops the styles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<(Style, String)>);

impl Text {
    pub fn push(&mut self, style: Style, text: &str) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some((last, run)) if *last == style => run.push_str(text),
            _ => self.0.push((style, text.into())),
        }
    }
}

impl Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(_, run)| formatter.write_str(run))
    }
}

#[derive(Debug, Default)]
pub struct Words {
    language: Language,
    messages: HashMap<String, Pattern<String>>,
}

/// Two catalogues are equal only when they are the same one, so that a user interface can compare them for nothing.
impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Words {
    /// `ftl` is the text of any number of message files. This crate's own functions need `draw.ftl`.
    pub fn new(language: Language, ftl: &str) -> Self {
        let mut words = Self { language, messages: HashMap::new() };
        words.add(ftl);
        words
    }

    /// With `draw.ftl` compiled in, for programs that do not count bytes.
    pub fn built_in(language: Language) -> Self {
        let ftl = match language {
            Language::English => include_str!("../messages/en/draw.ftl"),
            Language::Chinese => include_str!("../messages/zh/draw.ftl"),
        };
        Self::new(language, ftl)
    }

    /// Adds the messages of a file that was loaded later.
    pub fn add(&mut self, ftl: &str) {
        let resource = fluent_syntax::parser::parse_runtime(ftl.to_owned()).unwrap_or_else(|(readable, _)| readable);
        for entry in resource.body {
            if let Entry::Message(message) = entry
                && let Some(pattern) = message.value
            {
                self.messages.insert(message.id.name, pattern);
            }
        }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// A message with its styles. An unknown message gives its id.
    pub fn text(&self, id: &str, args: Args) -> Text {
        let mut writer = Writer { words: self, args, style: Style::Plain, text: Text::default() };
        writer.message(id);
        if self.language == Language::Chinese {
            close_up(&mut writer.text);
        }
        writer.text
    }

    /// A message without its styles.
    pub fn format(&self, id: &str, args: Args) -> String {
        self.text(id, args).to_string()
    }

    /// A message that has no variables, without its styles.
    pub fn plain(&self, id: &str) -> String {
        self.format(id, &[])
    }

    /// Adds a sentence, after a space in the languages that use one.
    pub fn append(&self, text: &mut Text, sentence: Text) {
        if !text.0.is_empty() && self.language != Language::Chinese {
            text.push(Style::Plain, " ");
        }
        for (style, run) in &sentence.0 {
            text.push(*style, run);
        }
    }
}

/// Chinese messages put spaces around a variable for when it is Latin. Between Chinese characters they must go.
fn close_up(Text(runs): &mut Text) {
    let is_chinese = |character: Option<char>| character.is_some_and(|character| character >= '\u{2e80}');
    let mut before = None;
    for index in 0..runs.len() {
        let next_run = runs.get(index + 1).and_then(|(_, run)| run.chars().next());
        let (style, run) = &mut runs[index];
        let mut closed = String::new();
        for (at, character) in run.char_indices() {
            let is_gap = character == ' ' && *style != Style::Code;
            if !(is_gap && is_chinese(before) && is_chinese(run[at + 1..].chars().next().or(next_run))) {
                closed.push(character);
            }
            before = Some(character);
        }
        *run = closed;
    }
}

struct Writer<'a> {
    words: &'a Words,
    args: Args<'a>,
    style: Style,
    text: Text,
}

impl Writer<'_> {
    fn message(&mut self, id: &str) {
        match self.words.messages.get(id) {
            Some(pattern) => self.pattern(pattern),
            None => self.text.push(self.style, id),
        }
    }

    fn pattern(&mut self, pattern: &Pattern<String>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.marked_up(value),
                PatternElement::Placeable { expression } => self.expression(expression),
            }
        }
    }

    fn marked_up(&mut self, mut rest: &str) {
        while let Some(character) = rest.chars().next() {
            let (toggled, length) = match character {
                '`' => (Some(Style::Code), 1),
                '*' if self.style != Style::Code && rest.starts_with("**") => (Some(Style::Strong), 2),
                _ => (None, character.len_utf8()),
            };
            match toggled {
                Some(style) => self.style = if self.style == style { Style::Plain } else { style },
                None => self.text.push(self.style, &rest[..length]),
            }
            rest = &rest[length..];
        }
    }

    fn expression(&mut self, expression: &Expression<String>) {
        match expression {
            Expression::Inline(InlineExpression::MessageReference { id, .. }) => self.message(&id.name),
            Expression::Inline(inline) => self.text.push(self.style, &self.value(inline)),
            Expression::Select { selector, variants } => {
                let value = self.value(selector);
                let chosen = variants.iter().find(|variant| match &variant.key {
                    VariantKey::NumberLiteral { value: key } => *key == value,
                    VariantKey::Identifier { name } => *name == value || (name == "one" && value == "1"),
                });
                if let Some(variant) = chosen.or_else(|| variants.iter().find(|variant| variant.default)) {
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn value(&self, inline: &InlineExpression<String>) -> String {
        match inline {
            InlineExpression::StringLiteral { value } => value.clone(),
            InlineExpression::VariableReference { id } => match self.args.iter().find(|(name, _)| *name == id.name) {
                Some((_, value)) => visible(&shorten(&value.to_string(), MAX_VARIABLE_CHARS)),
                None => ["{$", &id.name, "}"].concat(),
            },
            _ => String::new(),
        }
    }
}
