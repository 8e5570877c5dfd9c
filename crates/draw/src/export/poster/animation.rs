//! Merges frames into one SVG: each element is written once for each stretch of frames that shows it.
//!
//! Only CSS moves it, since scripts do not run inside `<img>`.

use super::canvas::Canvas;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// Takes each frame with its delay in milliseconds. Returns the CSS and the elements.
pub fn merge(frames: &[(Canvas, u32)]) -> (String, String) {
    let total: u32 = frames.iter().map(|(_, delay)| delay).sum();
    let percent = |frame: usize| {
        let hundredths = frames[..frame].iter().map(|(_, delay)| delay).sum::<u32>() * 10_000 / total;
        format!("{}.{:02}%", hundredths / 100, hundredths % 100)
    };
    let mut body = String::new();
    let mut stretches = BTreeSet::new();
    for layer in 0..frames[0].0.layers.len() {
        let elements = |frame: usize| frames[frame].0.layers[layer].iter().map(|element| &element.markup);
        let shown: Vec<BTreeSet<&String>> = (0..frames.len()).map(|frame| elements(frame).collect()).collect();
        let mut groups: BTreeMap<(usize, usize), String> = BTreeMap::new();
        for first in 0..frames.len() {
            for element in elements(first).filter(|element| first == 0 || !shown[first - 1].contains(element)) {
                let until =
                    (first..frames.len()).find(|&frame| !shown[frame].contains(element)).unwrap_or(frames.len());
                groups.entry((first, until)).or_default().push_str(element);
            }
        }
        for ((first, until), elements) in groups {
            if (first, until) == (0, frames.len()) {
                body.push_str(&elements);
                continue;
            }
            let at_rest = if until == frames.len() { "" } else { r#" visibility="hidden""# };
            _ = write!(body, r#"<g class="s{first}-{until}"{at_rest}>{elements}</g>"#);
            stretches.insert((first, until));
        }
    }
    let mut css = String::from("@media not (prefers-reduced-motion:reduce){");
    for (first, until) in stretches {
        let name = format!("s{first}-{until}");
        _ = write!(
            css,
            ".{name}{{animation:{name} {total}ms step-end infinite}}\
             @keyframes {name}{{0%{{visibility:hidden}}{}{{visibility:visible}}{},100%{{visibility:hidden}}}}",
            percent(first),
            percent(until),
        );
    }
    (css + "}", body)
}
