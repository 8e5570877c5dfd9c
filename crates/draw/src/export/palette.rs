//! The page's own style sheets, read for exports, where CSS variables cannot be counted on.

use tickline_trace::Theme;

const PALETTE: &str = include_str!("../../styles/palette.css");
const RULES: [&str; 2] = [include_str!("../../styles/drawing.css"), include_str!("../../styles/poster.css")];

/// Each colour's name, without `--tl-`, and its red, green and blue.
pub fn colours(theme: Theme) -> Vec<(&'static str, [u8; 3])> {
    let colour = |line: &'static str| {
        let (name, values) = line.trim().strip_prefix("--tl-")?.split_once(':')?;
        let hex = values.split('#').nth(if theme == Theme::Light { 1 } else { 2 })?.get(..6)?;
        let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
        Some((name, [red, green, blue]))
    };
    PALETTE.lines().filter_map(colour).collect()
}

/// The drawing's rules, which stand one to a line, with plain colours. A rule that uses a tone is written for each.
pub(super) fn stylesheet(theme: Theme) -> String {
    let colours = colours(theme);
    let tones: Vec<_> = colours.iter().filter_map(|(name, _)| name.strip_suffix("-soft")).collect();
    let mut css = String::new();
    for rule in
        RULES.iter().flat_map(|file| file.lines()).filter(|line| line.starts_with('.') && !line.contains("{ --"))
    {
        if rule.contains("--tl-tone") {
            css.extend(
                tones.iter().map(|tone| format!(".tl-{tone}{}", rule.replace("--tl-tone", &format!("--tl-{tone}")))),
            );
        } else {
            css.push_str(rule);
        }
    }
    colours.iter().fold(css, |css, (name, [red, green, blue])| {
        css.replace(&format!("var(--tl-{name})"), &format!("#{red:02x}{green:02x}{blue:02x}"))
    })
}
