//! The addresses and HTML that point at a hosted Tickline.

use super::{escape, own_words, source_lines};
use crate::typeset::{is_unsafe, visible};
use std::fmt::Write;
use tickline_trace::{Link, LinkError, Runtime, SourceKind, StepMode};

/// Where Tickline is hosted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// Ends in a slash, and is safe inside HTML attributes and Markdown links.
    folder: String,
}

impl Site {
    /// `base` is the address of the folder or of a page in it; a query or fragment is dropped.
    /// `None` unless it starts with `http://`, `https://`, `/`, `./` or `../`.
    pub fn new(base: &str) -> Option<Self> {
        let address = base.split(['#', '?']).next()?;
        let start = ["http://", "https://", "/", "./", "../"].into_iter().find(|start| address.starts_with(start))?;
        if address == start && start.contains(':') {
            return None;
        }
        let path =
            address.rsplit_once('/').filter(|(_, file)| file.ends_with(".html")).map_or(address, |(path, _)| path);
        let mut folder = String::new();
        for character in path.trim_end_matches('/').chars() {
            if character.is_alphanumeric() || "-._~:/@!&+,;=%[]".contains(character) {
                folder.push(character);
            } else {
                character.to_string().bytes().for_each(|byte| _ = write!(folder, "%{byte:02X}"));
            }
        }
        Some(Self { folder: folder + "/" })
    }

    /// The playground's address.
    pub fn link(&self, link: &Link) -> Result<String, LinkError> {
        link.url(&self.folder)
    }

    /// The address of the widget's own page.
    pub fn frame(&self, link: &Link) -> Result<String, LinkError> {
        link.url(&format!("{}embed.html", self.folder))
    }

    /// For hosts that allow no scripts. It has no `style` attribute, which would break MDX.
    pub fn iframe(&self, link: &Link) -> Result<String, LinkError> {
        let source = escape(&self.frame(link)?);
        let title = escape(&own_words(link.language.unwrap_or_default()).plain("export-title"));
        Ok(format!(r#"<iframe src="{source}" width="100%" height="500" title="{title}" loading="lazy"></iframe>"#))
    }

    /// The script tag and `<tickline-embed>`. The element opens on each lane's usual order, and steps by callback.
    ///
    /// Markdown leaves it alone, as its opening tag has a line to itself and no blank line follows.
    pub fn widget(&self, link: &Link) -> String {
        let runtimes: Vec<_> = link.lanes.iter().map(|lane| lane.runtime.id()).collect();
        let step = link.cursor.filter(|cursor| cursor.mode == StepMode::Callback && cursor.step > 0);
        let values = [
            ("runtimes", (runtimes != Runtime::DEFAULT_LANES.map(Runtime::id)).then(|| runtimes.join(","))),
            ("lang", link.language.map(|language| language.id().into())),
            ("theme", link.theme.map(|theme| theme.id().into())),
            ("step", step.map(|cursor| cursor.step.to_string())),
        ];
        let switches = [
            (" autoplay", link.autoplay),
            (" quiz", link.quiz),
            (" editable", link.editable),
            (" module", link.kind == SourceKind::Module),
        ];
        let mut attributes = String::new();
        attributes.extend(values.into_iter().filter_map(|(name, value)| Some(format!(r#" {name}="{}""#, value?))));
        attributes.extend(switches.into_iter().filter_map(|(name, on)| on.then_some(name)));
        format!(
            "<script async src=\"{}embed.js\"></script>\n<tickline-embed{attributes}>\n\
             <pre><code class=\"language-js\">{}</code></pre>\n</tickline-embed>",
            escape(&self.folder),
            code_as_html(&link.source),
        )
    }
}

fn code_as_html(source: &str) -> String {
    let mut html = String::new();
    for (index, line) in source_lines(source).iter().enumerate() {
        if index > 0 {
            html.push_str(if line.trim().is_empty() { "&#10;" } else { "\n" });
        }
        let line = escape(line);
        for (at, character) in line.char_indices() {
            // Blog generators read templates and fences before they read HTML.
            let opens = ["{{", "{%", "{#", "{@", "``", "~~"].iter().any(|opener| line[at..].starts_with(opener));
            match character {
                '\t' => html.push(character),
                // HTML has no reference for these. JavaScript allows them only where their escapes mean the same.
                '\0' | '\u{80}'..='\u{9f}' => html.push_str(&visible(&character.to_string())),
                _ if opens || is_unsafe(character) => _ = write!(html, "&#{};", character as u32),
                _ => html.push(character),
            }
        }
    }
    html
}
