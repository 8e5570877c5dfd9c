//! `classList`, `style` and `dataset`: views of an element's attributes. A style's values are kept as they are given.

use super::tree::Id;
use super::{edits, lists, node_of, with_tree};
use crate::host::{Call, HostRef, Tag, is_truthy};
use crate::web::{Interface, Member, Slots};
use rquickjs::{Result, Value};

static CLASS_LIST: Interface = Interface {
    name: "DOMTokenList",
    parent: None,
    members: "length value add() remove() toggle() replace() contains() toString() forEach() item()",
    serve: serve_classes,
};

pub fn view<'js>(element: &Slots<'js>, id: Id, name: &'static str) -> Result<Value<'js>> {
    let host = element.host;
    // A dataset is made anew, so that it lists the keys that there are now.
    if element.is(name) && name != "dataset" {
        return Ok(element.get(name));
    }
    let target = if name == "classList" { CLASS_LIST.instance(host)?.owner.get()? } else { host.object()? };
    host.tag(&target, Tag::NodeView, id as usize)?;
    if name == "dataset" {
        for (attribute, value) in with_tree(host, |tree| tree.get(id).attributes.clone())? {
            attribute.strip_prefix("data-").map_or(Ok(()), |key| host.set(&target, &camel_case(key), value))?;
        }
    }
    let mut view = target.into_value();
    if name != "classList" {
        view = host.new_intrinsic("Proxy", &[view, traps(host, name)?])?;
    }
    element.put(name, &view).and(Ok(view))
}

fn viewed<'js>(host: HostRef<'js>, view: &Value<'js>) -> Result<Id> {
    let id = host.tagged(view, Tag::NodeView).map(|id| id as Id).or_else(|| node_of(host, view));
    id.ok_or_else(|| host.illegal_invocation())
}

fn traps<'js>(host: HostRef<'js>, view: &'static str) -> Result<Value<'js>> {
    let global = Slots::global(host)?;
    if !global.is(view) {
        let traps = host.bare_object()?;
        for trap in ["get", "set", "deleteProperty"] {
            host.method(&traps, trap, move |call| serve_trap(call, view, trap))?;
        }
        global.put(view, &traps)?;
    }
    Ok(global.get(view))
}

fn serve_trap<'js>(call: &Call<'js>, view: &str, trap: &str) -> Result<Value<'js>> {
    let (host, id) = (call.host, viewed(call.host, &call.arg(0))?);
    if call.arg(1).is_symbol() {
        return call.done();
    }
    let key = call.text(1)?;
    let new = if trap == "set" && !(view == "style" && call.arg(2).is_null()) { Some(call.text(2)?) } else { None };
    let attribute = if view == "style" { "style".to_owned() } else { format!("data-{}", kebab_case(&key)) };
    let is_whole = view == "dataset" || key == "cssText";
    if trap != "get" {
        match is_whole {
            true => edits::set_attribute(host, id, &attribute, new.as_deref())?,
            false => set_style(host, id, &kebab_case(&key), &new.unwrap_or_default())?,
        }
        return host.value(true);
    }
    let inherited = host.get(&call.arg(0), &key)?;
    match &key[..] {
        _ if inherited.is_function() => Ok(inherited),
        _ if is_whole => host.value(edits::attribute(host, id, &attribute)?.or((view == "style").then(String::new))),
        "getPropertyValue" | "setProperty" | "removeProperty" => host.function(&key.clone(), move |call| {
            let name = call.text(0)?;
            let old = style(host, id, &name)?;
            match &key[..] {
                "setProperty" => return set_style(host, id, &name, &call.text(1)?).and(call.done()),
                "removeProperty" => set_style(host, id, &name, "")?,
                _ => {}
            }
            host.value(old)
        }),
        _ => host.value(style(host, id, &kebab_case(&key))?),
    }
}

fn kebab_case(key: &str) -> String {
    key.chars()
        .flat_map(|c| c.is_ascii_uppercase().then_some('-').into_iter().chain([c.to_ascii_lowercase()]))
        .collect()
}

fn camel_case(name: &str) -> String {
    let mut key = String::new();
    for character in name.chars() {
        let follows_dash = character.is_ascii_lowercase() && key.ends_with('-') && key.pop().is_some();
        key.push(if follows_dash { character.to_ascii_uppercase() } else { character });
    }
    key
}

fn declarations(style: &str) -> impl Iterator<Item = (&str, &str)> {
    style.split(';').filter_map(|one| one.split_once(':')).map(|(name, value)| (name.trim_ascii(), value.trim_ascii()))
}

pub fn style(host: HostRef, id: Id, name: &str) -> Result<String> {
    let all = edits::attribute(host, id, "style")?.unwrap_or_default();
    Ok(declarations(&all).filter(|(known, _)| *known == name).last().map_or("", |(_, value)| value).to_owned())
}

/// Unlike an attribute, a property that keeps its value is no change.
fn set_style(host: HostRef, id: Id, name: &str, value: &str) -> Result<()> {
    let old = style(host, id, name)?;
    if old == value {
        return Ok(());
    }
    let all = edits::attribute(host, id, "style")?.unwrap_or_default();
    let kept = declarations(&all).map(|(known, held)| (known, if known == name { value } else { held }));
    let new = kept.chain(old.is_empty().then_some((name, value))).filter(|(_, value)| !value.is_empty());
    let text: String = new.flat_map(|(name, value)| [name, ": ", value, "; "]).collect();
    edits::set_attribute(host, id, "style", Some(text.trim_ascii_end()))
}

fn serve_classes<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, id) = (member.host, viewed(member.host, &member.own.owner)?);
    let given = match member.name {
        "forEach" => Vec::new(),
        _ => member.args.iter().map(|arg| host.text(arg)).collect::<Result<Vec<_>>>()?,
    };
    let old = edits::attribute(host, id, "class")?;
    let mut classes: Vec<&str> = old.iter().flat_map(|old| old.split_ascii_whitespace()).collect();
    host.afford((given.len() * (given.len() + classes.len())) as u64)?;
    let first = given.first().map_or("", String::as_str);
    let (has_first, mut result) = (classes.contains(&first), host.undefined());
    match member.name {
        "value" if member.is_set() => classes = vec![first],
        "value" | "toString" => return host.value(old.as_deref().unwrap_or_default()),
        "contains" => return host.value(has_first),
        "length" | "forEach" | "item" => {
            let items = classes.iter().map(|&class| host.value(class)).collect::<Result<_>>()?;
            return lists::show(&member.own, items).and_then(|()| lists::serve_shown(member));
        }
        "add" => given.iter().for_each(|class| classes.extend((!classes.contains(&&class[..])).then_some(&class[..]))),
        "remove" => classes.retain(|&class| !given.iter().any(|gone| gone == class)),
        "toggle" => {
            let is_on = member.args.get(1).map_or(!has_first, is_truthy);
            result = host.value(is_on)?;
            if is_on == has_first {
                return Ok(result);
            }
            classes.retain(|&class| class != first);
            classes.extend(is_on.then_some(first));
        }
        _ => {
            let Some(class) = classes.iter_mut().find(|class| **class == first) else { return host.value(false) };
            (*class, result) = (given.get(1).map_or("", String::as_str), host.value(true)?);
        }
    }
    let new = (old.is_some() || !classes.is_empty()).then(|| classes.join(" "));
    edits::set_attribute(host, id, "class", new.as_deref()).and(Ok(result))
}
