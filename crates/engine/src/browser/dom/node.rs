//! `Node`, and what elements, texts and fragments have in common: walking, finding and editing.

use super::tree::{DOCUMENT, Id, Kind, Node, Tree};
use super::{document, edits, lists, missing, node_of, object, selector, value_of, with_tree};
use crate::host::{is_nullish, is_truthy};
use crate::web::target::EVENT_TARGET;
use crate::web::{Interface, Member};
use rquickjs::{Result, Value};

/// It also has the members that the standard mixes into some kinds of node only.
pub static NODE: Interface = Interface {
    name: "Node",
    parent: Some(&EVENT_TARGET),
    members: "ELEMENT_NODE=1 TEXT_NODE=3 ::ELEMENT_NODE=1 ::TEXT_NODE=3 nodeType nodeName nodeValue textContent \
        isConnected ownerDocument parentNode parentElement firstChild lastChild previousSibling nextSibling \
        firstElementChild lastElementChild previousElementSibling nextElementSibling childNodes children \
        childElementCount hasChildNodes() contains() cloneNode() appendChild() insertBefore() removeChild() \
        replaceChild() append() prepend() before() after() replaceWith() replaceChildren() remove() querySelector() \
        querySelectorAll() getElementsByTagName() getElementsByClassName() getRootNode() normalize() isEqualNode() \
        compareDocumentPosition()",
    serve,
};

const DATA_MEMBERS: &str = "data length appendData() deleteData() insertData() replaceData() splitText()";

pub static TEXT: Interface = Interface { name: "Text", parent: Some(&DATA), members: "new", serve };
pub static COMMENT: Interface = Interface { name: "Comment", parent: Some(&DATA), members: "new", serve };
static DATA: Interface = Interface { name: "CharacterData", parent: Some(&NODE), members: DATA_MEMBERS, serve };
pub static FRAGMENT: Interface = Interface { name: "DocumentFragment", parent: Some(&NODE), members: "new", serve };

/// The node that a property such as `nextSibling` leads to, if `name` is one of those.
fn relative(tree: &Tree, id: Id, name: &str) -> Option<Option<Id>> {
    let Node { parent, previous, next, first, last, .. } = *tree.get(id);
    Some(match name {
        "parentNode" => parent,
        "parentElement" => parent.filter(|&parent| tree.get(parent).is_element()),
        "firstChild" => first,
        "lastChild" => last,
        "previousSibling" => previous,
        "nextSibling" => next,
        "firstElementChild" => tree.element_along(first, |node| node.next),
        "lastElementChild" => tree.element_along(last, |node| node.previous),
        "previousElementSibling" => tree.element_along(previous, |node| node.previous),
        "nextElementSibling" => tree.element_along(next, |node| node.next),
        "ownerDocument" => (id != DOCUMENT).then_some(DOCUMENT),
        "getRootNode" => tree.ancestors(id).last(),
        _ => return None,
    })
}

pub fn name_of(node: &Node) -> String {
    match node.kind {
        Kind::Element => return node.text.to_ascii_uppercase(),
        Kind::Text => "#text",
        Kind::Comment => "#comment",
        Kind::Document => "#document",
        Kind::Fragment => "#document-fragment",
    }
    .to_owned()
}

/// A setter's text, for which `null` is nothing.
pub fn given_text(member: &Member) -> Result<String> {
    if member.arg(0).is_null() { Ok(String::new()) } else { member.text(0) }
}

/// Puts `nodes` at a place named after the method of `id` that does so.
pub fn place(member: &Member, id: Id, method: &str, nodes: &[Id]) -> Result<()> {
    let host = member.host;
    let (parent, first, next) = with_tree(host, |tree| (tree.get(id).parent, tree.get(id).first, tree.get(id).next))?;
    match (method, parent) {
        ("append", _) => edits::splice(host, id, Vec::new(), nodes, None),
        ("prepend", _) => edits::splice(host, id, Vec::new(), nodes, first),
        ("replaceChildren", _) => edits::replace_children(host, id, nodes),
        ("before", Some(parent)) => edits::splice(host, parent, Vec::new(), nodes, Some(id)),
        ("after", Some(parent)) => edits::splice(host, parent, Vec::new(), nodes, next),
        (_, Some(parent)) => edits::splice(host, parent, vec![id], nodes, next),
        (_, None) => Ok(()),
    }
}

fn edit_child<'js>(member: &Member<'_, 'js>, id: Id) -> Result<Value<'js>> {
    let (host, node) = (member.host, member.node_argument(0)?);
    let child = match member.name {
        "removeChild" => Some(node),
        "appendChild" => None,
        "insertBefore" if is_nullish(&member.arg(1)) => None,
        _ => Some(member.node_argument(1)?),
    };
    let Some(child) = child else { return place(member, id, "append", &[node]).and(Ok(member.arg(0))) };
    if with_tree(host, |tree| tree.get(child).parent)? != Some(id) {
        return Err(host.throw_dom("NotFoundError", "The node is not a child of this node."));
    }
    match member.name {
        "removeChild" => edits::remove(host, child).and(Ok(member.arg(0))),
        "insertBefore" => place(member, child, "before", &[node]).and(Ok(member.arg(0))),
        _ => place(member, child, "replaceWith", &[node]).and(Ok(member.arg(1))),
    }
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, name) = (member.host, member.name);
    if name == "new" {
        super::document(host)?;
        let text = if member.args.is_empty() { String::new() } else { member.text(0)? };
        return match member.interface.name {
            "Text" => document::create(host, Kind::Text, &text),
            "Comment" => document::create(host, Kind::Comment, &text),
            _ => document::create(host, Kind::Fragment, ""),
        };
    }
    let id = member.node()?;
    let (found, kind) = with_tree(host, |tree| (relative(tree, id, name), tree.get(id).kind))?;
    if let Some(found) = found {
        return value_of(host, found);
    }
    let text = || with_tree(host, |tree| tree.text_content(id));
    match name {
        "nodeType" => host.value(kind as i32),
        "nodeName" => host.value(with_tree(host, |tree| name_of(tree.get(id)))?),
        "nodeValue" if !matches!(kind, Kind::Text | Kind::Comment) => Ok(host.null()),
        "textContent" if id == DOCUMENT => Ok(host.null()),
        "textContent" | "nodeValue" | "data" if member.is_set() => {
            edits::set_text(host, id, given_text(member)?).and(member.done())
        }
        "textContent" | "nodeValue" | "data" => host.value(text()?),
        "length" => host.value(text()?.encode_utf16().count()),
        "appendData" => edits::set_text(host, id, text()? + &member.text(0)?).and(member.done()),
        "isConnected" => host.value(with_tree(host, |tree| tree.contains(DOCUMENT, id))?),
        "hasChildNodes" => host.value(with_tree(host, |tree| tree.get(id).first.is_some())?),
        "childElementCount" => host.get(&lists::live(&member.own, "children", "")?, "length"),
        "childNodes" | "children" => lists::live(&member.own, name, ""),
        "contains" => {
            let inner = node_of(host, &member.arg(0));
            host.value(with_tree(host, |tree| inner.is_some_and(|inner| tree.contains(id, inner)))?)
        }
        "cloneNode" if id != DOCUMENT => Ok(object(host, edits::copy(host, id, is_truthy(&member.arg(0)))?)?.owner),
        "appendChild" | "insertBefore" | "removeChild" | "replaceChild" => edit_child(member, id),
        "remove" => edits::remove(host, id).and(member.done()),
        "append" | "prepend" | "before" | "after" | "replaceWith" | "replaceChildren" => {
            let as_node = |value| node_of(host, value).map_or_else(|| edits::text_node(host, host.text(value)?), Ok);
            place(member, id, name, &member.args.iter().map(as_node).collect::<Result<Vec<_>>>()?).and(member.done())
        }
        "querySelector" | "querySelectorAll" => {
            let (text, is_all) = (member.text(0)?, name == "querySelectorAll");
            let (wanted, most) = (selector(host, &text)?, if is_all { usize::MAX } else { 1 });
            let found: Vec<Id> = with_tree(host, |tree| wanted.below(tree, id).take(most).collect())?;
            missing::looked_for(host, id, &text, !found.is_empty());
            if is_all { lists::fixed(host, &found) } else { value_of(host, found.first().copied()) }
        }
        "getElementsByTagName" | "getElementsByClassName" => {
            let dot = if name == "getElementsByClassName" { "." } else { "" };
            let text: String = member.text(0)?.split_ascii_whitespace().flat_map(|word| [dot, word]).collect();
            let list = lists::live(&member.own, "descendants", &text)?;
            missing::looked_for(host, id, &text, is_truthy(&host.get(&list, "length")?));
            Ok(list)
        }
        _ => member.unmodelled(),
    }
}
