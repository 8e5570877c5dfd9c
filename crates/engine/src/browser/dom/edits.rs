//! Every change to the tree goes through here, so that observers hear of it.

use super::mutations::{self, Change};
use super::tree::{DOCUMENT, Id, Kind};
use super::{html, object, resize, with_tree};
use crate::host::HostRef;
use crate::web::{self, EVENT, Slots, target};
use rquickjs::Result;

pub fn attach_parsed(host: HostRef, parent: Id, id: Id) -> Result<()> {
    let previous = with_tree(host, |tree| {
        tree.attach(parent, id, None);
        tree.get(id).previous
    })?;
    set_handlers(host, id)?;
    mutations::record(host, parent, Change::Children { added: vec![id], removed: Vec::new(), previous, next: None })
}

pub fn fragment(host: HostRef) -> Result<Id> {
    with_tree(host, |tree| tree.add(Kind::Fragment, String::new(), Vec::new()))
}

pub fn parse_fragment(host: HostRef, markup: &str) -> Result<Id> {
    // Refuse markup too big to fit before its nodes are made, and not after.
    host.spend(markup.len() as u64 * 2);
    host.hold(markup.matches('<').count() * 64)?;
    let root = fragment(host)?;
    for (parent, id) in with_tree(host, |tree| html::parse(tree, markup, root))? {
        attach_parsed(host, parent, id)?;
    }
    Ok(root)
}

pub fn remove(host: HostRef, id: Id) -> Result<()> {
    let parent = with_tree(host, |tree| tree.get(id).parent)?;
    parent.map_or(Ok(()), |parent| splice(host, parent, vec![id], &[], None))
}

/// Takes `removed` out of `parent`, and puts `nodes` in ahead of `before`. A fragment stands for its children.
pub fn splice(host: HostRef, parent: Id, mut removed: Vec<Id>, nodes: &[Id], mut before: Option<Id>) -> Result<()> {
    let (mut added, mut is_valid) = (Vec::new(), true);
    with_tree(host, |tree| {
        for &id in nodes {
            is_valid &= !tree.get(parent).has_data() && id != DOCUMENT && !tree.contains(id, parent);
        }
        while let Some(moving) = before.filter(|id| nodes.contains(id)) {
            before = tree.get(moving).next;
        }
    })?;
    if !is_valid {
        return Err(host.throw_dom("HierarchyRequestError", "The new child cannot be inserted here."));
    }
    for (index, &id) in nodes.iter().enumerate() {
        host.spend(nodes.len() as u64 / 64);
        if nodes[index + 1..].contains(&id) {
            continue;
        }
        match with_tree(host, |tree| (tree.get(id).kind == Kind::Fragment).then(|| tree.children(id).collect()))? {
            Some(children) => {
                added.extend(&children);
                splice(host, id, children, &[], None)?;
            }
            None => {
                added.retain(|&earlier| earlier != id);
                remove(host, id)?;
                added.push(id);
            }
        }
    }
    let (previous, next, runs_script) = with_tree(host, |tree| {
        removed.retain(|&id| tree.get(id).parent == Some(parent));
        let next = removed.last().map_or(before, |&last| tree.get(last).next);
        removed.iter().for_each(|&id| tree.detach(id));
        let before = before.filter(|&before| tree.get(before).parent == Some(parent));
        let previous = next.map_or(tree.get(parent).last, |next| tree.get(next).previous);
        for &id in &added {
            tree.detach(id);
            tree.attach(parent, id, before);
        }
        (previous, next, nodes.iter().any(|&id| tree.get(id).tag() == "script" && tree.contains(DOCUMENT, id)))
    })?;
    if runs_script {
        return Err(host.unsupported("a <script> that a script adds"));
    }
    if added.is_empty() && removed.is_empty() {
        return Ok(());
    }
    resize::after_change(host);
    mutations::record(host, parent, Change::Children { added, removed, previous, next })
}

pub fn replace_children(host: HostRef, parent: Id, nodes: &[Id]) -> Result<()> {
    splice(host, parent, with_tree(host, |tree| tree.children(parent).collect())?, nodes, None)
}

pub fn text_node(host: HostRef, text: String) -> Result<Id> {
    with_tree(host, |tree| tree.add(Kind::Text, text, Vec::new()))
}

pub fn set_text(host: HostRef, id: Id, text: String) -> Result<()> {
    let dom = &host.browser.dom;
    let (has_data, only_text) = with_tree(host, |tree| {
        let node = tree.get(id);
        (node.has_data(), node.first.filter(|&first| node.last == Some(first) && tree.get(first).kind == Kind::Text))
    })?;
    // Nodes are never freed, so a counter that is drawn a million times reuses one that nobody has seen.
    let is_unseen = |text: &Id| !dom.objects.borrow().contains_key(text) && dom.mutations.borrow().is_empty();
    let Some(holder) = has_data.then_some(id).or(only_text.filter(|old| !text.is_empty() && is_unseen(old))) else {
        let node = if text.is_empty() { None } else { Some(text_node(host, text)?) };
        return replace_children(host, id, node.as_slice());
    };
    let old = with_tree(host, |tree| {
        tree.bytes += text.len().saturating_sub(tree.get(holder).text.len());
        std::mem::replace(&mut tree.edit(holder).text, text)
    })?;
    mutations::record(host, holder, Change::Data(old))
}

pub fn attribute(host: HostRef, id: Id, name: &str) -> Result<Option<String>> {
    let value = with_tree(host, |tree| tree.get(id).attribute(name).map(str::to_owned))?;
    host.spend(value.as_ref().map_or(0, |value| value.len() as u64 / 8));
    Ok(value)
}

/// Writing an equal value counts as a change too.
pub fn set_attribute(host: HostRef, id: Id, name: &str, value: Option<&str>) -> Result<()> {
    let old = attribute(host, id, name)?;
    if old.is_none() && value.is_none() {
        return Ok(());
    }
    let is_image = with_tree(host, |tree| {
        let before = old.as_ref().map_or(0, |old| old.len() + name.len() + 64);
        tree.bytes += value.map_or(0, |value| value.len() + name.len() + 64).saturating_sub(before);
        let attributes = &mut tree.edit(id).attributes;
        match (attributes.iter_mut().find(|(known, _)| known == name), value) {
            (Some((_, held)), Some(value)) => *held = value.to_owned(),
            (None, Some(value)) => attributes.push((name.to_owned(), value.to_owned())),
            (_, None) => attributes.retain(|(known, _)| known != name),
        }
        tree.get(id).tag() == "img"
    })?;
    if let Some(url) = value.filter(|url| is_image && name == "src" && !url.is_empty()) {
        let image = object(host, id)?;
        let load = move || target::fire(&image, &web::trusted_event(host, &EVENT, "load", &[])?).map(drop);
        web::request(host, "load", url, Box::new(load));
    }
    set_handler(host, id, name, value)?;
    resize::after_change(host);
    mutations::record(host, id, Change::Attribute(name.to_owned(), old))
}

fn set_handler(host: HostRef, id: Id, attribute: &str, code: Option<&str>) -> Result<()> {
    let Some(kind) = attribute.strip_prefix("on") else { return Ok(()) };
    let is_for_window =
        html::is_among("load error message pageshow", kind) && with_tree(host, |tree| tree.get(id).tag() == "body")?;
    let owner = if is_for_window { Slots::global(host)? } else { object(host, id)? };
    target::set_handler(&owner, kind, code.map(|code| host.value(code)).transpose()?.as_ref())
}

/// For a node that came with its attributes.
fn set_handlers(host: HostRef, id: Id) -> Result<()> {
    let handlers: Vec<_> = with_tree(host, |tree| {
        tree.get(id).attributes.iter().filter(|(name, _)| name.starts_with("on")).cloned().collect()
    })?;
    handlers.iter().try_for_each(|(name, code)| set_handler(host, id, name, Some(code)))
}

pub fn copy(host: HostRef, original: Id, is_deep: bool) -> Result<Id> {
    let root = with_tree(host, |tree| tree.copy(original, is_deep))?;
    let copies: Vec<Id> = with_tree(host, |tree| tree.descendants(root).collect())?;
    copies.into_iter().try_for_each(|id| set_handlers(host, id)).and(Ok(root))
}
