//! The primitives of a drawing. Each is one SVG element, styled by `styles/drawing.css`.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Class names, separated by spaces.
    pub class: String,
    pub form: Form,
}

/// In whole pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Rect {
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        radius: i32,
    },
    /// SVG path data, and the heights that it lies between.
    Path {
        data: String,
        heights: Range<i32>,
    },
    /// `y` is the baseline.
    Text {
        x: i32,
        y: i32,
        text: String,
    },
}

impl Shape {
    pub fn rect(class: &[&str], [x, y, width, height]: [i32; 4], radius: i32) -> Self {
        Self::new(class, Form::Rect { x, y, width, height, radius })
    }

    pub fn path(class: &[&str], data: String, heights: Range<i32>) -> Self {
        Self::new(class, Form::Path { data, heights })
    }

    pub fn label(class: &[&str], x: i32, y: i32, text: String) -> Self {
        Self::new(class, Form::Text { x, y, text })
    }

    fn new(class: &[&str], form: Form) -> Self {
        Self { class: class.join(" "), form }
    }

    /// The SVG element's name.
    pub fn tag(&self) -> &'static str {
        match self.form {
            Form::Rect { .. } => "rect",
            Form::Path { .. } => "path",
            Form::Text { .. } => "text",
        }
    }

    /// The SVG element's attributes, `class` included.
    pub fn attributes(&self) -> Vec<(&'static str, String)> {
        let mut attributes = vec![("class", self.class.clone())];
        let numbers: &[_] = match &self.form {
            Form::Rect { x, y, width, height, radius } => {
                &[("x", x), ("y", y), ("width", width), ("height", height), ("rx", radius)]
            }
            Form::Text { x, y, .. } => &[("x", x), ("y", y)],
            Form::Path { data, .. } => {
                attributes.push(("d", data.clone()));
                &[]
            }
        };
        attributes.extend(numbers.iter().map(|(name, number)| (*name, number.to_string())));
        attributes
    }

    /// The SVG element's text, unescaped.
    pub fn content(&self) -> Option<&str> {
        match &self.form {
            Form::Text { text, .. } => Some(text),
            _ => None,
        }
    }
}
