//! Collects SVG elements by layer, so that they can be added in any order and merged across frames.

use crate::export::escape;
use crate::typeset::Font;
use crate::{Form, Shape, Style, Text};
use std::fmt::Write;
use std::ops::Range;

pub const PARAGRAPH_LINE: i32 = 19;
/// How far the ink of a line of text can reach above and below its baseline.
const ASCENT: i32 = 18;
const DESCENT: i32 = 8;
/// How far a stroke and its smoothing reach beyond a shape.
const STROKE: i32 = 2;
/// More than any corner's radius.
const CORNER: i32 = 16;

/// From the back to the front.
#[derive(Clone, Copy)]
pub enum Layer {
    Cards,
    Bands,
    Guides,
    Lines,
    Halos,
    Boxes,
    Text,
}

pub struct Element {
    pub markup: String,
    /// The rows of pixels that it can paint.
    pub heights: Range<i32>,
    /// For a rectangle, which can be shortened: its shape and origin.
    rect: Option<(Shape, [i32; 2])>,
}

impl Element {
    /// Markup that paints the same between these heights. A card is as tall as the poster, and slow to clip.
    pub fn near(&self, heights: &Range<i32>) -> String {
        let Some((mut shape, origin)) = self.rect.clone() else { return self.markup.clone() };
        if let Form::Rect { y, height, .. } = &mut shape.form {
            let bottom = (*y + *height).min(heights.end + CORNER - origin[1]);
            *y = (*y).max(heights.start - CORNER - origin[1]);
            *height = bottom - *y;
        }
        markup(&shape, origin)
    }
}

#[derive(Default)]
pub struct Canvas {
    pub layers: [Vec<Element>; Layer::Text as usize + 1],
    pub height: i32,
}

impl Canvas {
    /// From the back to the front.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.layers.iter().flatten()
    }

    pub fn markup(&self) -> String {
        self.elements().map(|element| element.markup.as_str()).collect()
    }

    /// Adds a shape whose coordinates count from `origin`.
    pub fn add(&mut self, shape: &Shape, origin: [i32; 2]) {
        let layer = match (&shape.form, shape.class.split(' ').next().unwrap_or_default()) {
            (Form::Text { .. }, _) => Layer::Text,
            (Form::Path { .. }, _) => Layer::Lines,
            (_, "tl-card") => Layer::Cards,
            (_, "tl-band" | "tl-running") => Layer::Bands,
            (_, "tl-guide") => Layer::Guides,
            (_, "tl-halo") => Layer::Halos,
            _ => Layer::Boxes,
        };
        let (top, bottom) = match &shape.form {
            Form::Rect { y, height, .. } => (y - STROKE, y + height + STROKE),
            Form::Path { heights, .. } => (heights.start - STROKE, heights.end + STROKE),
            Form::Text { y, .. } => (y - ASCENT, y + DESCENT),
        };
        self.layers[layer as usize].push(Element {
            markup: markup(shape, origin),
            heights: origin[1] + top..origin[1] + bottom,
            rect: matches!(shape.form, Form::Rect { .. }).then(|| (shape.clone(), origin)),
        });
    }

    pub fn rect(&mut self, class: &[&str], bounds: [i32; 4], radius: i32) {
        self.add(&Shape::rect(class, bounds, radius), [0, 0]);
    }

    pub fn card(&mut self, bounds: [i32; 4]) {
        self.rect(&["tl-card"], bounds, 8);
    }

    pub fn label(&mut self, class: &[&str], x: i32, y: i32, text: String) {
        self.add(&Shape::label(class, x, y, text), [0, 0]);
    }

    /// Returns its bottom.
    pub fn paragraph(&mut self, class: &str, [x, mut y, width]: [i32; 3], text: &Text) -> i32 {
        for line in wrap(text, width) {
            let baseline = y + 14;
            let mut element = format!(r#"<text class="{class}" x="{x}" y="{baseline}">"#);
            for (style, run) in &line.0 {
                let run = escape(run);
                _ = match style {
                    Style::Plain => write!(element, "{run}"),
                    Style::Strong => write!(element, r#"<tspan class="tl-strong">{run}</tspan>"#),
                    Style::Code => write!(element, r#"<tspan class="tl-mono">{run}</tspan>"#),
                };
            }
            let heights = baseline - ASCENT..baseline + DESCENT;
            self.layers[Layer::Text as usize].push(Element { markup: element + "</text>", heights, rect: None });
            y += PARAGRAPH_LINE;
        }
        y
    }
}

fn markup(shape: &Shape, origin: [i32; 2]) -> String {
    let mut element = format!("<{}", shape.tag());
    for (name, value) in shape.attributes() {
        _ = write!(element, r#" {name}="{value}""#);
    }
    if origin != [0, 0] {
        let [x, y] = origin;
        _ = write!(element, r#" transform="translate({x} {y})""#);
    }
    match shape.content() {
        Some(text) => _ = write!(element, ">{}</text>", escape(text)),
        None => element.push_str("/>"),
    }
    element
}

/// Breaks at spaces and around Chinese characters, but never before closing punctuation.
pub fn wrap(text: &Text, width: i32) -> Vec<Text> {
    let characters: Vec<_> =
        text.0.iter().flat_map(|(style, run)| run.chars().map(|character| (*style, character))).collect();
    let advance = |(style, character): (Style, char)| match style {
        Style::Code => Font::Mono(12).advance(character),
        Style::Strong if character.is_ascii() => Font::Sans(14).advance(character),
        _ => Font::Sans(13).advance(character),
    };
    let can_break = |before: char, after: char| {
        let chinese = (before >= '\u{2e80}' || after >= '\u{2e80}')
            && !"，。、：；）”".contains(after)
            && !"（“".contains(before);
        after != ' ' && (before == ' ' || chinese)
    };
    let mut lines = Vec::new();
    let mut rest = &characters[..];
    while !rest.is_empty() {
        let mut used = 0;
        let overflow = rest.iter().position(|&character| {
            used += advance(character);
            used > width * 100 && character.1 != ' '
        });
        let end = overflow.map_or(rest.len(), |overflow| {
            (1..=overflow).rev().find(|&at| can_break(rest[at - 1].1, rest[at].1)).unwrap_or(overflow.max(1))
        });
        let mut line = Text::default();
        rest[..end].iter().for_each(|(style, character)| line.push(*style, character.encode_utf8(&mut [0; 4])));
        lines.push(line);
        rest = &rest[end..];
    }
    lines
}
