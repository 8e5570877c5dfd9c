//! `NodeList` and `HTMLCollection`. A live one looks at the tree again whenever its length is read.

use super::tree::Id;
use super::{node_of, object, selector, with_tree};
use crate::host::HostRef;
use crate::quickjs;
use crate::web::{Interface, Member, Slots};
use rquickjs::{Object, Result, Value};

pub static NODE_LIST: Interface =
    Interface { name: "NodeList", parent: None, members: "length item() forEach() entries() values()", serve };

pub fn fixed<'js>(host: HostRef<'js>, nodes: &[Id]) -> Result<Value<'js>> {
    let list = NODE_LIST.instance(host)?;
    show_nodes(&list, nodes).and(Ok(list.owner))
}

/// `kind` is `childNodes`, `children`, or `descendants` with a selector.
pub fn live<'js>(root: &Slots<'js>, kind: &str, wanted: &str) -> Result<Value<'js>> {
    let key = [kind, wanted].concat();
    let list = root.slots(&key).map_or_else(|| NODE_LIST.instance(root.host), Ok)?;
    root.put(&key, &list.owner)?;
    list.put("root", &root.owner)?;
    list.set("kind", kind)?;
    list.set("selector", wanted)?;
    refresh(&list).and(Ok(list.owner))
}

fn refresh(list: &Slots) -> Result<()> {
    let host = list.host;
    let version = host.browser.dom.tree.borrow().version as usize;
    let Some(root) = node_of(host, &list.get("root")).filter(|_| list.index("version") != Some(version)) else {
        return Ok(());
    };
    let kind = list.text("kind");
    let wanted = (kind == "descendants").then(|| selector(host, &list.text("selector"))).transpose()?;
    let nodes: Vec<Id> = with_tree(host, |tree| match &wanted {
        Some(wanted) => wanted.below(tree, root).collect(),
        None => tree.children(root).filter(|&id| kind == "childNodes" || tree.get(id).is_element()).collect(),
    })?;
    list.set("version", version)?;
    show_nodes(list, &nodes)
}

fn show_nodes(list: &Slots, nodes: &[Id]) -> Result<()> {
    show(list, nodes.iter().map(|&id| Ok(object(list.host, id)?.owner)).collect::<Result<_>>()?)
}

/// Makes `items` the list's indexed properties.
pub fn show<'js>(list: &Slots<'js>, items: Vec<Value<'js>>) -> Result<()> {
    let (host, object): (_, Object) = (list.host, list.owner.get()?);
    host.spend(items.len() as u64);
    for (index, item) in items.iter().enumerate() {
        quickjs::define(&object, &host.value(index)?, quickjs::Slot::Data(item), true)?;
    }
    (items.len()..list.index("length").unwrap_or(0)).try_for_each(|index| object.remove(index as u32))?;
    list.set("length", items.len())
}

/// The members that only read what [`show`] has put there.
pub fn serve_shown<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, list) = (member.host, &member.own);
    match member.name {
        "length" => Ok(list.get("length")),
        "item" => {
            host.get(&list.owner, &member.text(0)?).map(|item| if item.is_undefined() { host.null() } else { item })
        }
        name => quickjs::call(&host.intrinsic(&format!("Array.prototype.{name}")), &list.owner, &member.args),
    }
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    refresh(&member.own)?;
    serve_shown(member)
}
