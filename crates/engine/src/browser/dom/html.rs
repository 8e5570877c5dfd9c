//! Reads and writes everyday markup. A complete tokenizer would bring a table of over 2,000 entities.

use super::tree::{Id, Kind, Node, Tree};
use crate::source;

const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const RAW_TEXT: &str = "script style textarea title";
/// Each of these ends an open one of its own kind.
const SELF_ENDING: &str = "dd dt li option p td th tr";
const ENDS_PARAGRAPH: &str = "div form h1 h2 h3 h4 h5 h6 hr ol pre section table ul";
const ENTITIES: [(char, &str); 5] =
    [('&', "&amp;"), ('\u{a0}', "&nbsp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
/// Browsers stop nesting here too.
const DEEPEST: usize = 512;

pub fn is_among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|known| known == name)
}

/// Makes the nodes of `markup`, and returns each with its parent, in the order in which a parser attaches them.
/// For the document, `html`, `head` and `body` are there whether or not they are written.
pub fn parse(tree: &mut Tree, markup: &str, root: Id) -> Vec<(Id, Id)> {
    let mut parser =
        Parser { rest: markup, open: vec![root], links: Vec::new(), body: None, outline: Vec::new(), tree };
    if parser.tree.get(root).kind == Kind::Document {
        let [html, head, body] = ["html", "head", "body"].map(|tag| parser.tree.add(Kind::Element, tag.into(), vec![]));
        (parser.links, parser.outline) = (vec![(root, html), (html, head)], vec![html, head, body]);
        (parser.open, parser.body) = (vec![head], Some((html, body)));
        if !markup.contains("<head") && !markup.contains("<body") {
            parser.enter_body();
        }
    }
    while !parser.rest.is_empty() {
        parser.step();
    }
    parser.enter_body();
    parser.links
}

struct Parser<'a> {
    tree: &'a mut Tree,
    rest: &'a str,
    open: Vec<Id>,
    links: Vec<(Id, Id)>,
    /// The body and its parent, while the parser is still in the head.
    body: Option<(Id, Id)>,
    /// The document's `html`, `head` and `body`.
    outline: Vec<Id>,
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: Option<usize>) -> &'a str {
        let (taken, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn take_through(&mut self, end: &str) -> &'a str {
        let taken = self.take(self.rest.find(end));
        self.eat(end);
        taken
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn enter_body(&mut self) {
        if let Some((html, body)) = self.body.take() {
            self.links.push((html, body));
            self.open = vec![body];
        }
    }

    fn add(&mut self, kind: Kind, text: String, attributes: Vec<(String, String)>) -> Id {
        let id = self.tree.add(kind, text, attributes);
        self.links.extend(self.open.last().map(|&parent| (parent, id)));
        id
    }

    fn step(&mut self) {
        let starts_tag = |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c));
        let markup = self.rest.match_indices('<').find(|(at, _)| starts_tag(&self.rest[at + 1..]));
        let text = self.take(markup.map(|(at, _)| at));
        if !text.is_empty() {
            self.add(Kind::Text, decode(text), Vec::new());
        } else if self.eat("<!--") {
            let comment = self.take_through("-->");
            self.add(Kind::Comment, comment.to_owned(), Vec::new());
        } else if self.eat("<!") || self.eat("<?") {
            self.take_through(">");
        } else if self.eat("</") {
            let tag = tag_name(self.take_through(">"));
            if let Some(depth) = self.open.iter().rposition(|&id| self.tree.get(id).tag() == tag) {
                self.open.truncate(depth.max(1));
            }
        } else {
            self.open_element();
        }
    }

    fn open_element(&mut self) {
        let (attributes, length) = source::start_tag(self.rest);
        let attributes = attributes.into_iter().map(|(name, value)| (name, decode(value))).collect();
        let tag = tag_name(&self.take(Some(length))[1..]);
        if !is_among("html head base link meta script style title", &tag) {
            self.enter_body();
        }
        if is_among("html head body", &tag) {
            if let Some(&id) = self.outline.iter().find(|&&id| self.tree.get(id).tag() == tag) {
                self.tree.edit(id).attributes = attributes;
            }
            return;
        }
        let current = self.open[1..].last().map_or("", |&id| self.tree.get(id).tag());
        if (current == tag && is_among(SELF_ENDING, &tag)) || (current == "p" && is_among(ENDS_PARAGRAPH, &tag)) {
            self.open.pop();
        }
        if tag == "tr" && self.open.last().is_some_and(|&id| self.tree.get(id).tag() == "table") {
            let rows = self.add(Kind::Element, "tbody".to_owned(), Vec::new());
            self.open.push(rows);
        }
        let id = self.add(Kind::Element, tag.clone(), attributes);
        if !is_among(VOID, &tag) && self.open.len() < DEEPEST {
            self.open.push(id);
        }
        if is_among(RAW_TEXT, &tag) {
            let names_tag =
                |at: usize| self.rest.get(at..at + tag.len()).is_some_and(|to| to.eq_ignore_ascii_case(&tag));
            let text = self.take(self.rest.match_indices("</").map(|(at, _)| at).find(|at| names_tag(at + 2)));
            if !text.is_empty() {
                self.add(Kind::Text, text.to_owned(), Vec::new());
            }
        }
    }
}

fn tag_name(tag: &str) -> String {
    tag.split(|c: char| c.is_whitespace() || "/>".contains(c)).next().unwrap_or_default().to_ascii_lowercase()
}

/// Knows numeric references, and the named ones that [`serialize`] writes.
fn decode(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(name, rest)| {
            let code = match name.strip_prefix('#') {
                Some(number) => {
                    number.strip_prefix('x').map_or(number.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?
                }
                None => ENTITIES.iter().find(|(_, entity)| entity[1..entity.len() - 1] == *name)?.0.into(),
            };
            Some((char::from_u32(code)?, rest))
        });
        let (character, rest) = known.unwrap_or(('&', piece));
        decoded.push(character);
        decoded += rest;
    }
    decoded
}

fn escape(markup: &mut String, text: &str, entities: &[(char, &str)]) {
    for character in text.chars() {
        match entities.iter().find(|(special, _)| *special == character) {
            Some((_, entity)) => *markup += entity,
            None => markup.push(character),
        }
    }
}

pub fn start_tag(element: &Node) -> String {
    let mut markup = ["<", element.tag()].concat();
    for (name, value) in &element.attributes {
        markup.extend([" ", name, "=\""]);
        escape(&mut markup, value, &ENTITIES);
        markup.push('"');
    }
    markup + ">"
}

pub fn serialize(tree: &Tree, root: Id, with_root: bool) -> String {
    let (mut markup, mut open) = (String::new(), Vec::<Id>::new());
    for node in tree.descendants(root).skip(usize::from(!with_root)).map(Some).chain([None]) {
        let parent = node.and_then(|id| tree.get(id).parent);
        while let Some(ended) = open.pop_if(|around| Some(*around) != parent) {
            markup.extend(["</", tree.get(ended).tag(), ">"]);
        }
        let Some((id, node)) = node.map(|id| (id, tree.get(id))) else { break };
        let is_raw = parent.is_some_and(|parent| is_among("script style", tree.get(parent).tag()));
        match node.kind {
            Kind::Text => escape(&mut markup, &node.text, &ENTITIES[..if is_raw { 0 } else { 4 }]),
            Kind::Comment => markup.extend(["<!--", &node.text, "-->"]),
            _ => {
                markup += &start_tag(node);
                open.extend((node.first.is_some() || !is_among(VOID, node.tag())).then_some(id));
            }
        }
    }
    markup
}
