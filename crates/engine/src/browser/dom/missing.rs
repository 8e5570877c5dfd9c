//! Articles keep their markup apart from their code. This tells the reader how to add what a snippet looked for.

use super::selectors::{Selector, Test};
use super::tree::{DOCUMENT, Id};
use crate::host::HostRef;
use tickline_trace::{NoteKind, Span};

const MOST_MISSING: usize = 6;
const LONGEST_SELECTOR: usize = 120;

/// One line of bounded length.
pub(super) fn shortened(selector: &str) -> String {
    selector
        .chars()
        .take_while(|c| !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}'))
        .take(LONGEST_SELECTOR)
        .collect()
}

/// A selector that matches at some time in the run names no element that is missing.
pub(super) fn looked_for(host: HostRef, root: Id, selector: &str, is_found: bool) {
    let mut sought = host.browser.dom.sought.borrow_mut();
    let has_room = sought.len() < 10 * MOST_MISSING && root == DOCUMENT;
    match sought.iter_mut().find(|known| known.selector == selector) {
        Some(known) => known.is_found |= is_found,
        None if has_room => {
            let site = if is_found { None } else { host.site() };
            sought.push(Sought { selector: shortened(selector), site, is_found });
        }
        None => {}
    }
}

pub(super) struct Sought {
    selector: String,
    site: Option<Span>,
    is_found: bool,
}

/// The tags of an element that the selector matches, if it is made of a type, an id and classes.
fn tags_for(selector: &str) -> Option<(String, String)> {
    let [row] = &Selector::parse(selector)?.0[..] else { return None };
    let is_button = ["btn", "button"].iter().any(|word| selector.to_ascii_lowercase().contains(word));
    let (mut tag, mut attributes) = (if is_button { "button" } else { "div" }, String::new());
    for test in row {
        match test {
            Test::Tag(name) if name != "*" => tag = name,
            Test::Attribute { name, value, .. } if !selector.contains('[') && !attributes.contains(name) => {
                attributes.extend([" ", name, "=\"", value, "\""]);
            }
            _ => return None,
        }
    }
    Some((format!("<{tag}{attributes}>"), format!("</{tag}>")))
}

/// Every note has the same fix, which adds all the elements at once.
pub fn note_missing_elements(host: HostRef) {
    let sought = host.browser.dom.sought.borrow();
    let missing = || sought.iter().filter(|sought| !sought.is_found).take(MOST_MISSING);
    let is_inner = |selector: &str| ["inner", "child"].iter().any(|word| selector.to_ascii_lowercase().contains(word));
    let (mut markup, mut last_end) = (String::new(), 0);
    for nests in [false, true] {
        let group = missing().filter(|sought| is_inner(&sought.selector) == nests);
        for (start, end) in group.filter_map(|sought| tags_for(&sought.selector)) {
            // Demonstrations of bubbling name their elements after their places.
            let at = if nests { last_end } else { markup.len() };
            markup.insert_str(at, &[&start[..], &end].concat());
            last_end = at + start.len();
        }
    }
    for sought in missing() {
        let fix = (!host.program.is_page() && tags_for(&sought.selector).is_some())
            .then(|| host.program.line_at_top(&format!("// html: {markup}")));
        host.note_at(NoteKind::MissingElement { selector: sought.selector.clone(), fix }, sought.site);
    }
}
