//! The nodes and their links. No JavaScript runs here, and no walk recurses.

use std::cell::Cell;
use std::iter::successors;

pub type Id = u32;

pub const DOCUMENT: Id = 0;

/// The values are those of `nodeType`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Element = 1,
    Text = 3,
    Comment = 8,
    Document = 9,
    Fragment = 11,
}

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    /// An element's tag name in lower case, or a text's or comment's data.
    pub text: String,
    pub attributes: Vec<(String, String)>,
    pub parent: Option<Id>,
    pub previous: Option<Id>,
    pub next: Option<Id>,
    pub first: Option<Id>,
    pub last: Option<Id>,
}

impl Node {
    pub fn is_element(&self) -> bool {
        self.kind == Kind::Element
    }

    pub fn has_data(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Comment)
    }

    /// Empty for anything but an element.
    pub fn tag(&self) -> &str {
        if self.is_element() { &self.text } else { "" }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// Counts changes, so that live lists know when to look again.
    pub version: u32,
    /// The work done and the bytes taken since the host last paid for them.
    pub steps: Cell<u64>,
    pub bytes: usize,
}

impl Tree {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn get(&self, id: Id) -> &Node {
        let node = &self.nodes[id as usize];
        self.steps.set(self.steps.get() + 1 + node.attributes.len() as u64 / 8);
        node
    }

    pub fn edit(&mut self, id: Id) -> &mut Node {
        self.version += 1;
        &mut self.nodes[id as usize]
    }

    pub fn add(&mut self, kind: Kind, text: String, attributes: Vec<(String, String)>) -> Id {
        let of_attributes = attributes.iter().map(|pair| size_of_val(pair) + pair.0.len() + pair.1.len());
        self.bytes += size_of::<Node>() + text.len() + of_attributes.sum::<usize>();
        self.nodes.push(Node { kind, text, attributes, ..Node::default() });
        self.nodes.len() as Id - 1
    }

    pub fn detach(&mut self, id: Id) {
        let node = self.edit(id);
        let (Some(parent), previous, next) = (node.parent.take(), node.previous.take(), node.next.take()) else {
            return;
        };
        self.join(parent, previous, next);
    }

    /// `id` must be detached, and `before` a child of `parent`.
    pub fn attach(&mut self, parent: Id, id: Id, before: Option<Id>) {
        let previous = before.map_or(self.get(parent).last, |before| self.get(before).previous);
        self.edit(id).parent = Some(parent);
        self.join(parent, previous, Some(id));
        self.join(parent, Some(id), before);
    }

    fn join(&mut self, parent: Id, left: Option<Id>, right: Option<Id>) {
        match left {
            Some(left) => self.edit(left).next = right,
            None => self.edit(parent).first = right,
        }
        match right {
            Some(right) => self.edit(right).previous = left,
            None => self.edit(parent).last = left,
        }
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        successors(self.get(id).first, |&child| self.get(child).next)
    }

    /// The node itself comes first.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        successors(Some(id), |&node| self.get(node).parent)
    }

    pub fn contains(&self, outer: Id, inner: Id) -> bool {
        self.ancestors(inner).any(|ancestor| ancestor == outer)
    }

    /// The first element on the way from `from` along `link`.
    pub fn element_along(&self, from: Option<Id>, link: fn(&Node) -> Option<Id>) -> Option<Id> {
        successors(from, |&node| link(self.get(node))).find(|&node| self.get(node).is_element())
    }

    /// In document order, with `root` first.
    pub fn descendants(&self, root: Id) -> impl Iterator<Item = Id> {
        successors(Some(root), move |&node| {
            let onwards = || self.ancestors(node).take_while(|&up| up != root).find_map(|up| self.get(up).next);
            self.get(node).first.or_else(onwards)
        })
    }

    pub fn first_with_tag(&self, tag: &str) -> Option<Id> {
        self.descendants(DOCUMENT).find(|&node| self.get(node).tag() == tag)
    }

    pub fn text_content(&self, id: Id) -> String {
        let texts = self.descendants(id).filter(|&node| node == id || self.get(node).kind == Kind::Text);
        let nodes = texts.map(|node| self.get(node)).filter(|node| node.has_data());
        let text: String = nodes.map(|node| node.text.as_str()).collect();
        self.steps.update(|steps| steps + text.len() as u64 / 4);
        text
    }

    pub fn copy(&mut self, root: Id, is_deep: bool) -> Id {
        let originals: Vec<Id> = self.descendants(root).take(if is_deep { usize::MAX } else { 1 }).collect();
        let (first_copy, mut open) = (self.nodes.len() as Id, Vec::<(Id, Id)>::new());
        for original in originals {
            let &Node { kind, ref text, ref attributes, parent, .. } = self.get(original);
            let copy = self.add(kind, text.clone(), attributes.clone());
            while open.pop_if(|(around, _)| Some(*around) != parent).is_some() {}
            if let Some(&(_, around)) = open.last() {
                self.attach(around, copy, None);
            }
            open.push((original, copy));
        }
        first_copy
    }
}
