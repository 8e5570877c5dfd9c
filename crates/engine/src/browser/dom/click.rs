//! Clicks: a script's `click()`, and the user's click that a `// click:` comment asks for.

use super::selectors::{self, Selector};
use super::tree::{DOCUMENT, Id, Tree};
use super::{document, edits, missing, object, selector, with_tree};
use crate::browser::{event_loop, frames, timers};
use crate::host::{Flow, HostRef};
use crate::web::target::{self, Send};
use crate::web::{self, EVENT, MOUSE_EVENT, Slots};
use rquickjs::Result;
use std::cell::Cell;
use tickline_trace::{NoteKind, Runtime};

/// A user takes a moment to click, and does not wait for ever on a page that stays busy.
const PAUSE_MS: f64 = 85.0;
const PATIENCE_MS: f64 = 5005.0;
const MOST_TARGETS: usize = 12;
const USER_EVENTS: [&str; 5] = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];

#[derive(Default)]
pub struct Clicks {
    done: Cell<usize>,
    last_ms: Cell<f64>,
}

pub(super) fn by_script(host: HostRef, id: Id) -> Result<()> {
    let element = object(host, id)?;
    if element.is("isBeingClicked") {
        return Ok(());
    }
    element.set("isBeingClicked", true)?;
    click(&element, id, false)?;
    element.set("isBeingClicked", false)
}

fn click<'js>(element: &Slots<'js>, id: Id, is_user: bool) -> Result<()> {
    let host = element.host;
    let send: Send = if is_user { target::fire } else { target::dispatch };
    let (tag, is_connected) = with_tree(host, |tree| (tree.get(id).tag().to_owned(), tree.contains(DOCUMENT, id)))?;
    let is_control = tag == "button" || tag == "input";
    if is_control && edits::attribute(host, id, "disabled")?.is_some() {
        return Ok(());
    }
    let kind = edits::attribute(host, id, "type")?.filter(|_| is_control);
    let kind = kind.as_deref().unwrap_or(if tag == "button" { "submit" } else { "" });
    let was_checked = element.get("checked").as_bool().unwrap_or(edits::attribute(host, id, "checked")?.is_some());
    let toggles = kind == "checkbox" || (kind == "radio" && !was_checked);
    let mut goes_ahead = true;
    for name in &USER_EVENTS[if is_user { 0 } else { 4 }..] {
        let event = web::trusted_event(host, &MOUSE_EVENT, name, &["bubbles", "cancelable", "composed"])?;
        event.set("isTrusted", is_user)?;
        event.set("detail", i32::from(is_user))?;
        if toggles && *name == "click" {
            element.set("checked", !was_checked)?;
        }
        goes_ahead = send(element, &event)?;
    }
    let tell = |to: &Slots<'js>, name| send(to, &web::trusted_event(host, &EVENT, name, &["bubbles", "cancelable"])?);
    let form = with_tree(host, |tree| tree.ancestors(id).find(|&id| tree.get(id).tag() == "form"))?;
    match form.filter(|_| kind == "submit").map(|form| object(host, form)).transpose()? {
        _ if toggles && !goes_ahead => element.set("checked", was_checked),
        _ if !goes_ahead || !is_connected => Ok(()),
        _ if toggles => tell(element, "input").and_then(|_| tell(element, "change")).map(drop),
        Some(form) if tell(&form, "submit")? => Err(host.unsupported("submitting a form")),
        _ if tag == "label" => Err(host.unsupported("a click on a <label>")),
        _ => Ok(()),
    }
}

/// Call this only when nothing is ready to run.
pub fn is_due(host: HostRef) -> bool {
    let clicks = &host.browser.dom.clicks;
    let is_quiet = frames::next_wake(host).is_none() && timers::are_all_repeating(host);
    let is_wanted = clicks.done.get() < host.program.page().clicks.len();
    is_wanted && (is_quiet || host.now().ms > clicks.last_ms.get() + PATIENCE_MS)
}

pub fn by_user(host: HostRef) -> Flow {
    let clicks = &host.browser.dom.clicks;
    let text = &host.program.page().clicks[clicks.done.replace(clicks.done.get() + 1)];
    if timers::next_wake(host).is_none() && frames::next_wake(host).is_none() {
        host.advance(PAUSE_MS);
    } else {
        // A real click could come anywhere among the callbacks that go on.
        host.give_up_completeness();
    }
    clicks.last_ms.set(host.now().ms);
    timers::reset_nesting(host);
    event_loop::run_steps(host, || {
        document(host)?;
        let wanted = selector(host, text)?;
        let found = with_tree(host, |tree| wanted.below(tree, DOCUMENT).next())?;
        missing::looked_for(host, DOCUMENT, text, found.is_some());
        let Some(id) = found else { return Ok(()) };
        host.note_at(NoteKind::SimulatedClick { selector: missing::shortened(text) }, None);
        click(&object(host, id)?, id, true)
    })?;
    if host.runtime == Runtime::Chromium {
        frames::hurry(host);
    }
    Ok(())
}

/// Selectors of the elements whose click someone would hear.
pub fn targets(host: HostRef) -> Vec<String> {
    let (dom, tree) = (&host.browser.dom, host.browser.dom.tree.borrow());
    let hears = |object: &Slots| USER_EVENTS.iter().any(|name| target::listens(object, name));
    let listens = |id| dom.objects.borrow().get(&id).is_some_and(hears);
    let Some(body) = (!tree.is_empty()).then(|| tree.first_with_tag("body")).flatten() else { return Vec::new() };
    let is_all_heard = Slots::global(host).is_ok_and(|window| hears(&window)) || tree.ancestors(body).any(listens);
    let shown = || tree.descendants(body).filter(|&id| !["", "script", "style"].contains(&tree.get(id).tag()));
    // Those with listeners of their own come first, and then those that a listener further out would hear.
    let is_delegated = |id| !listens(id) && (is_all_heard || tree.ancestors(id).take(MOST_TARGETS).any(listens));
    let heard = shown().filter(|&id| listens(id)).chain(shown().filter(|&id| is_delegated(id)));
    heard.take(MOST_TARGETS).filter_map(|id| selector_for(&tree, id)).collect()
}

/// A short selector whose first match is this element.
fn selector_for(tree: &Tree, id: Id) -> Option<String> {
    let node = tree.get(id);
    let class = node.attribute("class").and_then(|classes| classes.split_ascii_whitespace().next());
    let placed = |id| format!("{}:nth-child({})", tree.get(id).tag(), selectors::place(tree, id));
    let mut path: Vec<String> = tree.ancestors(id).filter(|&id| id != DOCUMENT).take(3).map(placed).collect();
    path.reverse();
    let named = [node.attribute("id").map(|id| format!("#{id}")), class.map(|class| format!(".{class}"))];
    let mut candidates = named.into_iter().flatten().chain([node.tag().to_owned(), placed(id), path.join(" > ")]);
    let finds = |wanted: Selector| wanted.below(tree, DOCUMENT).next() == Some(id);
    candidates.find(|text| missing::shortened(text) == *text && Selector::parse(text).is_some_and(finds))
}
