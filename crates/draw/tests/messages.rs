//! Covers every message file and every Rust file of the repository.

use crate::files;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;
use std::path::PathBuf;
use tickline_draw::{Style, Text, Words};
use tickline_trace::Language;

fn everywhere(extension: &str) -> Vec<PathBuf> {
    let folders = ["crates", "web"].map(|folder| files(folder, &[extension]));
    folders.concat().into_iter().filter(|path| !path.iter().any(|part| part == "tests")).collect()
}

/// Adds its variables, with `$`, and the messages that it refers to. Fails on what `Words` cannot read.
fn add_names(pattern: &Pattern<&str>, names: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                variants.iter().for_each(|variant| add_names(&variant.value, names));
                selector
            }
        };
        match inline {
            InlineExpression::VariableReference { id } => _ = names.insert(format!("${}", id.name)),
            InlineExpression::MessageReference { id, attribute: None } => _ = names.insert(id.name.into()),
            InlineExpression::StringLiteral { value } if !value.contains('\\') => {}
            other => panic!("not supported: {other:?}"),
        }
    }
}

/// Each message's file, and the names that it uses.
fn catalogue(language: Language) -> BTreeMap<String, (String, BTreeSet<String>)> {
    let mut messages = BTreeMap::new();
    for path in everywhere("ftl").iter().filter(|path| path.parent().unwrap().ends_with(language.id())) {
        let text = read_to_string(path).unwrap();
        let resource = fluent_syntax::parser::parse_runtime(text.as_str())
            .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", path.display()));
        for entry in resource.body {
            let Entry::Message(message) = entry else { panic!("not supported: {entry:?}") };
            assert!(message.attributes.is_empty(), "{} has attributes", message.id.name);
            let mut names = BTreeSet::new();
            add_names(&message.value.unwrap(), &mut names);
            let file = path.file_name().unwrap().display().to_string();
            assert!(messages.insert(message.id.name.to_owned(), (file, names)).is_none(), "{} twice", message.id.name);
        }
    }
    messages
}

/// String literals that are shaped like an id, each with the code before it.
fn literals(code: &str) -> Vec<(&str, &str)> {
    let parts: Vec<_> = code.split('"').collect();
    let is_id = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && !text.ends_with('-')
            && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    };
    parts.windows(2).filter(|pair| is_id(pair[1])).map(|pair| (pair[0].trim_end(), pair[1])).collect()
}

#[test]
fn both_languages_have_the_same_messages_and_variables() {
    let [english, chinese] = Language::ALL.map(catalogue);
    assert!(english.len() > 100);
    let unequal: BTreeSet<_> =
        english.keys().chain(chinese.keys()).filter(|id| english.get(*id) != chinese.get(*id)).collect();
    assert_eq!(unequal, BTreeSet::new());
}

#[test]
fn every_message_that_is_used_is_defined() {
    let messages = catalogue(Language::English);
    let family = |id: &str| id.split_once('-').map(|(family, _)| family.to_owned());
    let families: BTreeSet<_> = messages.keys().filter_map(|id| family(id)).collect();
    let mut used: BTreeSet<_> = messages.values().flat_map(|(_, names)| names.clone()).collect();
    used.retain(|name| !name.starts_with('$'));
    let styles: String = files("web/styles", &["css"]).iter().map(|path| read_to_string(path).unwrap()).collect();
    for path in everywhere("rs") {
        // Elsewhere, other names look like ids too. In the app, so do its classes.
        let is_in = |folder: &str| path.ancestors().any(|up| up.ends_with(folder));
        let is_class = |id: &str| is_in("web/app/src") && styles.contains(&format!(".{id}"));
        let only_ids = ["crates/draw/src", "crates/cli/src", "web/app/src"].into_iter().any(is_in);
        for (before, id) in literals(&read_to_string(&path).unwrap()) {
            let is_looked_up = ["words.text(", "words().text(", ".plain(", ".format(", ".say(", ".rich("]
                .iter()
                .any(|call| before.ends_with(call));
            if is_looked_up
                || (only_ids && !is_class(id) && family(id).is_some_and(|family| families.contains(&family)))
            {
                used.insert(id.into());
            }
        }
    }
    assert_eq!(used.iter().filter(|id| !messages.contains_key(*id)).collect::<Vec<_>>(), [""; 0]);
    let own = messages.iter().filter(|(_, (file, _))| ["draw.ftl", "export.ftl", "cli.ftl"].contains(&file.as_str()));
    assert_eq!(own.map(|(id, _)| id).filter(|id| !used.contains(*id)).collect::<Vec<_>>(), [""; 0], "unused");
}

#[test]
fn a_variable_is_never_markup() {
    let words = Words::new(Language::English, "a = **{ $x }** `c` { b }\nb = { $n ->\n [one] item\n *[other] items\n}");
    let text = |n: u32| words.text("a", &[("x", &"**`<b>\u{202e}"), ("n", &n)]);
    let runs = [(Style::Strong, "**`<b>\\u202e"), (Style::Plain, " "), (Style::Code, "c"), (Style::Plain, " item")];
    assert_eq!(text(1), Text(runs.map(|(style, run)| (style, run.to_owned())).into()));
    assert!(text(2).to_string().ends_with("items"));
}

#[test]
fn chinese_has_spaces_only_beside_latin() {
    let words = Words::new(Language::Chinese, "a = 在 { $x } 中");
    assert_eq!(["Node", "浏览器"].map(|x| words.format("a", &[("x", &x)])), ["在 Node 中", "在浏览器中"]);
    let words = Words::new(Language::Chinese, "a = { $x } **没有** `f`");
    assert_eq!(words.format("a", &[("x", &"浏览器")]), "浏览器没有 f");
}
