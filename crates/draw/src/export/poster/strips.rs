//! What one frame changes of the frame before it, so that only that is rasterised.

use super::canvas::Canvas;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

/// Strips that are closer than this become one, as each has its own cost.
const LEAST_GAP: i32 = 16;

/// The strips of `canvas` that differ from `before`, each at the full width and with its backdrop.
pub fn changed(before: &Canvas, canvas: &Canvas, width: i32) -> String {
    let mut body = String::new();
    for strip in differences(before, canvas) {
        let (top, height) = (strip.start, strip.end - strip.start);
        let bounds = format!(r#"y="{top}" width="{width}" height="{height}""#);
        _ = write!(body, r#"<svg {bounds} viewBox="0 {top} {width} {height}"><rect class="tl-backdrop" {bounds}/>"#);
        let inside = canvas.elements().filter(|element| element.heights.start < strip.end && top < element.heights.end);
        body.extend(inside.map(|element| element.near(&strip)));
        body.push_str("</svg>");
    }
    body
}

fn differences(before: &Canvas, canvas: &Canvas) -> Vec<Range<i32>> {
    let [old, new] = [before, canvas].map(|canvas| {
        BTreeSet::from_iter(canvas.elements().map(|one| (one.heights.start, one.heights.end, one.markup.as_str())))
    });
    let mut strips: Vec<Range<i32>> = Vec::new();
    for &(top, bottom, _) in old.symmetric_difference(&new) {
        match strips.last_mut() {
            Some(last) if top < last.end + LEAST_GAP => last.end = last.end.max(bottom),
            _ => strips.push(top..bottom),
        }
    }
    strips
}
