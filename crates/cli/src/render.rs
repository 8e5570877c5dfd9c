//! `render`: writes the poster as SVG, or rasterises it for a PNG or a GIF.

use crate::arguments::RenderOptions;
use crate::fonts::{self, Fonts};
use crate::snippet::Snippet;
use crate::{Refusal, warn};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use std::collections::BTreeSet;
use std::error::Error;
use tickline_draw::Words;
use tickline_draw::export::{Frame, GifEncoder, Poster};
use tickline_trace::{Moment, Theme};

/// How many of the characters that have no font a warning names.
const MISSING_NAMED: usize = 12;

type Fallible<T> = Result<T, Box<dyn Error>>;

enum Format {
    Svg,
    Png(Painter),
    Gif(Painter),
}

pub fn save(snippet: &Snippet, options: &RenderOptions, words: &Words) -> Result<(), Refusal> {
    let file = options.output.display();
    let refusal = |id: &str| Refusal(words.format(id, &[("file", &file)]));
    let painter = |scale: u32| match Fonts::load() {
        Some(fonts) => Ok(Painter { fonts, scale: options.scale.unwrap_or(scale), missing: BTreeSet::new() }),
        None => Err(refusal("cli-no-fonts")),
    };
    let mut format = match options.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Format::Svg,
        Some("png") if options.animate => return Err(refusal("cli-png-is-still")),
        Some("png") => Format::Png(painter(2)?),
        Some("gif") if options.step.is_some() => return Err(refusal("cli-gif-plays")),
        Some("gif") => Format::Gif(painter(1)?),
        _ => return Err(refusal("cli-unknown-format")),
    };
    let written = snippet.report(words, |report| -> Fallible<()> {
        let poster = Poster::new(report, options.theme);
        let still = || poster.still(options.step.map(Moment::at));
        let bytes = match &mut format {
            Format::Svg if options.animate => poster.animated().into_bytes(),
            Format::Svg => still().svg.into_bytes(),
            Format::Png(painter) => painter.paint(&still())?.encode_png()?,
            Format::Gif(painter) => painter.gif(&poster.frames(), options.theme)?,
        };
        poster.omissions().iter().for_each(|omission| warn(omission));
        Ok(std::fs::write(&options.output, bytes)?)
    });
    written.map_err(|error| Refusal(words.format("cli-cannot-write", &[("file", &file), ("error", &error)])))?;
    if let Format::Png(painter) | Format::Gif(painter) = format
        && !painter.missing.is_empty()
    {
        let more = (painter.missing.len() > MISSING_NAMED).then_some('…');
        let characters: String = painter.missing.into_iter().take(MISSING_NAMED).chain(more).collect();
        warn(&words.format("cli-missing-glyphs", &[("characters", &characters)]));
    }
    Ok(())
}

struct Painter {
    fonts: Fonts,
    scale: u32,
    missing: BTreeSet<char>,
}

impl Painter {
    fn paint(&mut self, frame: &Frame) -> Fallible<Pixmap> {
        let resolvers = Resolvers { font: &self.fonts, ..Resolvers::default() };
        let tree = Tree::from_str(&frame.svg, &Options::default(), &resolvers)?;
        fonts::find_missing(tree.root(), &mut self.missing);
        let mut pixmap = Pixmap::new(frame.width * self.scale, frame.height * self.scale).ok_or("empty picture")?;
        resvg::render(&tree, Transform::from_scale(self.scale as f32, self.scale as f32), &mut pixmap.as_mut());
        Ok(pixmap)
    }

    fn gif(&mut self, frames: &[Frame], theme: Theme) -> Fallible<Vec<u8>> {
        let [width, height] = [frames[0].width, frames[0].height].map(|points| u16::try_from(points * self.scale));
        let mut encoder = GifEncoder::new(width?, height?, theme)?;
        for frame in frames {
            encoder.push(self.paint(frame)?.data(), frame.delay_ms)?;
        }
        Ok(encoder.finish()?)
    }
}
