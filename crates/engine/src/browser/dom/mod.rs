//! A small DOM with no layout and no style sheets. It is built when the snippet first reaches for it.

mod attributes;
pub mod click;
mod document;
mod edits;
mod element;
mod html;
mod lists;
mod missing;
mod mutations;
mod node;
pub mod resize;
mod selectors;
mod tree;

pub use missing::note_missing_elements;

use crate::host::{HostRef, Tag};
use crate::web::{Interface, Member, Slots};
use rquickjs::{Result, Value};
use selectors::Selector;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use tree::{DOCUMENT, Id, Kind, Tree};

/// The events that have an `on…` property and attribute.
pub const HANDLED_EVENTS: &str = "@abort @animationend @blur @change @click @contextmenu @dblclick @error @focus @input \
    @keydown @keypress @keyup @load @mousedown @mouseenter @mouseleave @mousemove @mouseout @mouseover @mouseup \
    @pointerdown @pointerup @readystatechange @resize @scroll @submit @touchend @touchstart @transitionend";

#[derive(Default)]
pub(super) struct Dom<'js> {
    tree: RefCell<Tree>,
    objects: RefCell<BTreeMap<Id, Slots<'js>>>,
    /// The page's nodes that the parser has not reached, each with its parent.
    unparsed: RefCell<VecDeque<(Id, Id)>>,
    /// How many of the page's script tags the parser has reached, and how many of those the tree shows.
    scripts_reached: Cell<usize>,
    scripts_shown: Cell<usize>,
    mutations: RefCell<mutations::Observers<'js>>,
    sizes: RefCell<resize::Observers<'js>>,
    sought: RefCell<Vec<missing::Sought>>,
    clicks: click::Clicks,
}

pub(super) fn install(host: HostRef) -> Result<()> {
    let globals = host.ctx.globals();
    host.lazy(&globals, "document", |host| Ok(document(host)?.owner))?;
    let classes = [
        &node::NODE,
        &node::TEXT,
        &node::FRAGMENT,
        &element::ELEMENT,
        &element::HTML_ELEMENT,
        &document::DOCUMENT_CLASS,
        &lists::NODE_LIST,
        &mutations::OBSERVER,
        &resize::OBSERVER,
    ];
    classes.into_iter().try_for_each(|class| class.expose(host))?;
    if host.program.may_name("Image") {
        let image =
            host.function("Image", move |_| document(host).and_then(|_| document::create(host, Kind::Element, "img")))?;
        host.make_class(&image, &element::HTML_ELEMENT.class(host)?.1)?;
        host.define(&globals, "Image", &image, false)?;
    }
    Ok(())
}

pub(super) fn is_built(host: HostRef) -> bool {
    !host.browser.dom.tree.borrow().is_empty()
}

pub(super) fn document(host: HostRef) -> Result<Slots> {
    if !is_built(host) {
        let links = with_tree(host, |tree| {
            tree.add(Kind::Document, String::new(), Vec::new());
            html::parse(tree, &host.program.page().html, DOCUMENT)
        })?;
        host.browser.dom.unparsed.replace(links.into());
        catch_up(host)?;
    }
    object(host, DOCUMENT)
}

/// The parser gets to the page's `count`th classic script, or with `usize::MAX` to its end.
pub(super) fn parse_up_to(host: HostRef, count: usize) -> Result<()> {
    host.browser.dom.scripts_reached.set(count);
    // An element's id is a global, and `<body onload>` needs no script to reach for it.
    if !host.program.page().html.is_empty() {
        document(host)?;
    }
    catch_up(host)
}

fn catch_up(host: HostRef) -> Result<()> {
    let dom = &host.browser.dom;
    while dom.scripts_shown.get() < dom.scripts_reached.get() {
        let Some((parent, id)) = dom.unparsed.borrow_mut().pop_front() else { break };
        edits::attach_parsed(host, parent, id)?;
        let (name, is_script) = with_tree(host, |tree| {
            let (node, around) = (tree.get(id), tree.get(parent));
            // A script has been reached once its code is there.
            let script = if node.attribute("src").is_some() { node } else { around };
            let is_classic = script.attribute("type").is_none_or(|kind| kind.ends_with("javascript"));
            let is_script = script.tag() == "script" && is_classic && script.attribute("nomodule").is_none();
            (node.attribute("id").map(str::to_owned), is_script)
        })?;
        dom.scripts_shown.set(dom.scripts_shown.get() + usize::from(is_script));
        let globals = host.ctx.globals();
        if let Some(name) = name
            && !globals.contains_key(&name)?
        {
            host.define(&globals, &name, &object(host, id)?.owner, false)?;
        }
    }
    Ok(())
}

/// Runs `body` on the tree, and pays for what it did.
fn with_tree<R>(host: HostRef, body: impl FnOnce(&mut Tree) -> R) -> Result<R> {
    let result = body(&mut host.browser.dom.tree.borrow_mut());
    pay(host).and(Ok(result))
}

fn pay(host: HostRef) -> Result<()> {
    let mut tree = host.browser.dom.tree.borrow_mut();
    host.spend(tree.steps.take() / 4);
    let bytes = std::mem::take(&mut tree.bytes);
    drop(tree);
    host.hold(bytes)
}

fn object(host: HostRef, id: Id) -> Result<Slots> {
    let dom = &host.browser.dom;
    if let Some(known) = dom.objects.borrow().get(&id) {
        return Ok(known.clone());
    }
    let class: &Interface = match dom.tree.borrow().get(id).kind {
        Kind::Element => &element::HTML_ELEMENT,
        Kind::Text => &node::TEXT,
        Kind::Comment => &node::COMMENT,
        Kind::Document => &document::DOCUMENT_CLASS,
        Kind::Fragment => &node::FRAGMENT,
    };
    if id == DOCUMENT {
        for class in [&element::HTML_ELEMENT, class] {
            define_handlers(host, class, &class.class(host)?.1)?;
        }
    }
    let made = class.instance(host)?;
    host.tag(&made.owner.get()?, Tag::Node, id as usize)?;
    dom.objects.borrow_mut().insert(id, made.clone());
    Ok(made)
}

/// Only those that the snippet names, since a run pays for each.
pub(super) fn define_handlers<'js>(
    host: HostRef<'js>,
    class: &'static Interface,
    on: &rquickjs::Object<'js>,
) -> Result<()> {
    let is_named = |member: &&str| host.program.may_name(&member.replace('@', "on"));
    HANDLED_EVENTS.split_ascii_whitespace().filter(is_named).try_for_each(|member| class.define(host, on, member))
}

fn value_of(host: HostRef, id: Option<Id>) -> Result<Value> {
    id.map_or(Ok(host.null()), |id| Ok(object(host, id)?.owner))
}

fn node_of<'js>(host: HostRef<'js>, value: &Value<'js>) -> Option<Id> {
    host.tagged(value, Tag::Node).map(|id| id as Id)
}

impl Member<'_, '_> {
    fn node(&self) -> Result<Id> {
        node_of(self.host, &self.own.owner).ok_or_else(|| self.host.illegal_invocation())
    }

    fn node_argument(&self, index: usize) -> Result<Id> {
        node_of(self.host, &self.arg(index)).ok_or_else(|| {
            let (name, class, number) = (self.name, self.interface.name, index + 1);
            let problem = format!("Failed to execute '{name}' on '{class}': parameter {number} is not of type 'Node'.");
            self.host.type_error(&problem)
        })
    }
}

fn selector(host: HostRef, text: &str) -> Result<Selector> {
    Selector::parse(text).ok_or_else(|| host.unsupported(&format!("the selector {}", missing::shortened(text))))
}

/// The targets that an event passes, from the innermost.
pub fn event_path<'js>(target: &Slots<'js>) -> Result<Vec<Slots<'js>>> {
    let host = target.host;
    let Some(id) = node_of(host, &target.owner) else { return Ok(vec![target.clone()]) };
    let nodes: Vec<Id> = with_tree(host, |tree| tree.ancestors(id).collect())?;
    host.spend(4 * nodes.len() as u64);
    let window = (nodes.last() == Some(&DOCUMENT)).then(|| Slots::global(host));
    nodes.into_iter().map(|id| object(host, id)).chain(window).collect()
}

/// What the console shows of a node: its start tag, or its text.
pub fn describe_node(host: HostRef, id: usize) -> Result<String> {
    const LONGEST: usize = 200;
    let markup = with_tree(host, |tree| match tree.get(id as Id) {
        node if node.is_element() => html::start_tag(node),
        node => node.text.clone(),
    })?;
    Ok(markup.chars().take(LONGEST).collect())
}
