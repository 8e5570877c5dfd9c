//! `document`.

use super::node::NODE;
use super::selectors::{Selector, Test};
use super::tree::{DOCUMENT, Kind};
use super::{edits, missing, object, value_of, with_tree};
use crate::host::HostRef;
use crate::web::{self, Interface, Member, Slots};
use rquickjs::{Result, Value};

pub static DOCUMENT_CLASS: Interface = Interface {
    name: "HTMLDocument",
    parent: Some(&NODE),
    members: "hidden=false visibilityState=\"visible\" readyState documentElement head body activeElement title \
        defaultView location createElement() createTextNode() createComment() createDocumentFragment() createEvent() \
        getElementById() write() writeln() cookie currentScript fonts forms createElementNS() createRange() \
        getElementsByName() startViewTransition() URL images links referrer scripts styleSheets adoptNode() \
        createTreeWalker() elementFromPoint() execCommand() hasFocus() importNode()",
    serve,
};

pub fn create<'js>(host: HostRef<'js>, kind: Kind, text: &str) -> Result<Value<'js>> {
    Ok(object(host, with_tree(host, |tree| tree.add(kind, text.to_owned(), Vec::new()))?)?.owner)
}

fn serve<'js>(member: &Member<'_, 'js>) -> Result<Value<'js>> {
    let (host, window) = (member.host, Slots::global(member.host)?);
    member.node()?;
    let first = |tag| with_tree(host, |tree| tree.first_with_tag(tag));
    match member.name {
        "readyState" => Ok(window.get("readyState")),
        "documentElement" => value_of(host, first("html")?),
        "head" => value_of(host, first("head")?),
        "activeElement" if window.is("focused") => Ok(window.get("focused")),
        "body" | "activeElement" => value_of(host, first("body")?),
        "title" => member.stored(with_tree(host, |tree| {
            tree.first_with_tag("title").map(|title| tree.text_content(title)).unwrap_or_default()
        })?),
        "defaultView" => Ok(window.owner),
        "location" => host.get(&window.owner, "location"),
        "createElement" => create(host, Kind::Element, &member.text(0)?.to_ascii_lowercase()),
        "createTextNode" => create(host, Kind::Text, &member.text(0)?),
        "createComment" => create(host, Kind::Comment, &member.text(0)?),
        "createDocumentFragment" => create(host, Kind::Fragment, ""),
        "createEvent" => web::legacy_event(host, &member.text(0)?),
        "getElementById" => {
            let id = member.text(0)?;
            let wanted = Selector(vec![vec![Test::attribute("id", '=', &id)]]);
            let found = with_tree(host, |tree| wanted.below(tree, DOCUMENT).next())?;
            missing::looked_for(host, DOCUMENT, &format!("#{id}"), found.is_some());
            value_of(host, found)
        }
        // Once the page has loaded, writing replaces it.
        "write" | "writeln" if window.text("readyState") == "loading" => {
            let markup = member.args.iter().map(|arg| host.text(arg)).collect::<Result<String>>()?;
            let Some(body) = first("body")? else { return member.unmodelled() };
            edits::splice(host, body, Vec::new(), &[edits::parse_fragment(host, &markup)?], None).and(member.done())
        }
        _ => member.unmodelled(),
    }
}
