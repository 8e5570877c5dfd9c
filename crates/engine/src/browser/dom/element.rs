//! `Element` and `HTMLElement`, which stands for every kind of element.

use super::html::{self, is_among};
use super::node::{self, NODE};
use super::tree::{DOCUMENT, Id};
use super::{attributes, click, edits, selector, value_of, with_tree};
use crate::host::is_truthy;
use crate::web::{Interface, Member, Slots, target};
use rquickjs::{Result, Value};

pub static ELEMENT: Interface = Interface {
    name: "Element",
    parent: Some(&NODE),
    members: "id className classList tagName localName innerHTML outerHTML getAttribute() setAttribute() \
        hasAttribute() removeAttribute() toggleAttribute() matches() closest() insertAdjacentHTML() \
        insertAdjacentText() insertAdjacentElement() attributes clientHeight clientWidth scrollHeight scrollWidth \
        scrollTop scrollLeft animate() attachShadow() getBoundingClientRect() scrollIntoView() scrollTo()",
    serve,
};

pub static HTML_ELEMENT: Interface = Interface {
    name: "HTMLElement",
    parent: Some(&ELEMENT),
    members: "title lang dir href src alt name type rel placeholder hidden disabled value checked style dataset \
        innerText click() offsetHeight offsetWidth offsetLeft offsetTop content focus() blur() getContext() play() \
        submit() reset() showModal() cells elements files form naturalHeight naturalWidth options rows selectedIndex \
        shadowRoot insertCell() insertRow() pause() requestSubmit() select()",
    serve,
};

const REFLECTED: &str = "id className title lang dir href src alt name type rel placeholder";

fn serve_attribute<'js>(member: &Member<'_, 'js>, id: Id) -> Result<Value<'js>> {
    let (host, name) = (member.host, member.text(0)?.to_ascii_lowercase());
    let old = edits::attribute(host, id, &name)?;
    match member.name {
        "getAttribute" => old.map_or(Ok(host.null()), |old| host.value(old)),
        "hasAttribute" => host.value(old.is_some()),
        "setAttribute" => edits::set_attribute(host, id, &name, Some(&member.text(1)?)).and(member.done()),
        "removeAttribute" => edits::set_attribute(host, id, &name, None).and(member.done()),
        _ => {
            let is_on = member.args.get(1).map_or(old.is_none(), is_truthy);
            if is_on != old.is_some() {
                edits::set_attribute(host, id, &name, is_on.then_some(""))?;
            }
            host.value(is_on)
        }
    }
}

fn insert_adjacent(member: &Member, id: Id) -> Result<()> {
    let method = match &member.text(0)?.to_ascii_lowercase()[..] {
        "beforebegin" => "before",
        "afterbegin" => "prepend",
        "beforeend" => "append",
        "afterend" => "after",
        _ => return Err(member.host.throw_dom("SyntaxError", "The position is not valid.")),
    };
    let node = match member.name {
        "insertAdjacentHTML" => edits::parse_fragment(member.host, &member.text(1)?)?,
        "insertAdjacentText" => edits::text_node(member.host, member.text(1)?)?,
        _ => member.node_argument(1)?,
    };
    node::place(member, id, method, &[node])
}

/// Whether focus events fire depends on whether the window has the focus, so a listener for them stops the lane.
fn move_focus(member: &Member, id: Id) -> Result<()> {
    let (host, window) = (member.host, Slots::global(member.host)?);
    let is_heard =
        |stop: &Slots| ["focus", "blur", "focusin", "focusout"].iter().any(|kind| target::listens(stop, kind));
    let holder = window.slots("focused");
    if super::event_path(&member.own)?.iter().chain(&holder).any(is_heard) {
        return member.unmodelled().map(drop);
    }
    let takes_focus = with_tree(host, |tree| {
        let node = tree.get(id);
        let is_focusable =
            is_among("a button input select textarea", node.tag()) || node.attribute("tabindex").is_some();
        is_focusable && tree.contains(DOCUMENT, id)
    })?;
    match member.name {
        "focus" if takes_focus => window.put("focused", &member.own.owner),
        "blur" if window.get("focused") == member.own.owner => window.put("focused", &host.undefined()),
        _ => Ok(()),
    }
}

fn set(member: &Member, id: Id) -> Result<()> {
    let host = member.host;
    match member.name {
        name if is_among(REFLECTED, name) => {
            edits::set_attribute(host, id, name.trim_end_matches("Name"), Some(&member.text(0)?))
        }
        "classList" => edits::set_attribute(host, id, "class", Some(&member.text(0)?)),
        "style" => edits::set_attribute(host, id, "style", Some(&member.text(0)?)),
        "hidden" | "disabled" => edits::set_attribute(host, id, member.name, is_truthy(&member.arg(0)).then_some("")),
        "value" => member.own.set("value", node::given_text(member)?),
        "checked" => member.own.set("checked", is_truthy(&member.arg(0))),
        "innerText" => edits::set_text(host, id, node::given_text(member)?),
        "innerHTML" | "outerHTML" => {
            let (markup, is_inner) = (node::given_text(member)?, member.name == "innerHTML");
            if is_inner && !markup.contains(['<', '&']) {
                return edits::set_text(host, id, markup);
            }
            let method = if is_inner { "replaceChildren" } else { "replaceWith" };
            node::place(member, id, method, &[edits::parse_fragment(host, &markup)?])
        }
        "tagName" | "localName" | "dataset" => Ok(()),
        _ => member.unmodelled().map(drop),
    }
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, id, name) = (member.host, member.node()?, member.name);
    let attribute = |name| edits::attribute(host, id, name);
    match name {
        _ if name.ends_with("Attribute") => serve_attribute(member, id),
        _ if name.starts_with("insertAdjacent") => insert_adjacent(member, id).and(member.done()),
        "click" => click::by_script(host, id).and(member.done()),
        "focus" | "blur" => move_focus(member, id).and(member.done()),
        "matches" | "closest" => {
            let wanted = selector(host, &member.text(0)?)?;
            let found = with_tree(host, |tree| tree.ancestors(id).find(|&id| wanted.matches(tree, id)))?;
            if name == "matches" { host.value(found == Some(id)) } else { value_of(host, found) }
        }
        _ if member.is_set() => set(member, id).and(member.done()),
        _ if is_among(REFLECTED, name) => host.value(attribute(name.trim_end_matches("Name"))?.unwrap_or_default()),
        "hidden" | "disabled" => host.value(attribute(name)?.is_some()),
        "value" => match &with_tree(host, |tree| tree.get(id).text.clone())?[..] {
            "select" => member.unmodelled(),
            "textarea" => member.stored(with_tree(host, |tree| tree.text_content(id))?),
            _ => member.stored(attribute(name)?.unwrap_or_default()),
        },
        "checked" => member.stored(attribute(name)?.is_some()),
        "tagName" => host.value(with_tree(host, |tree| node::name_of(tree.get(id)))?),
        "localName" => host.value(with_tree(host, |tree| tree.get(id).text.clone())?),
        "innerText" => host.value(with_tree(host, |tree| tree.text_content(id))?),
        "innerHTML" | "outerHTML" => {
            let markup = with_tree(host, |tree| html::serialize(tree, id, name == "outerHTML"))?;
            host.spend(markup.len() as u64 / 8);
            host.value(markup)
        }
        "classList" | "style" | "dataset" => attributes::view(&member.own, id, name),
        _ => member.unmodelled(),
    }
}
