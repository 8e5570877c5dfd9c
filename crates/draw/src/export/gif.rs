//! Rasterised frames as an animated GIF.
//!
//! Its colours are the theme's and their blends with the surface, so nothing flickers and flat colours stay exact.
//! Each frame holds only the pixels that changed.

use super::palette;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use std::collections::HashMap;
use tickline_trace::Theme;

const TRANSPARENT: u8 = 255;
/// Shades between each colour and the surface, for the smoothed edges of text and lines.
const SHADES: i32 = 8;

pub struct GifEncoder {
    encoder: Encoder<Vec<u8>>,
    width: u16,
    height: u16,
    colours: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    on_screen: Vec<u8>,
}

impl GifEncoder {
    /// The size is in pixels, after any scaling.
    pub fn new(width: u16, height: u16, theme: Theme) -> Result<Self, EncodingError> {
        let colours = shades(theme);
        let mut encoder = Encoder::new(Vec::new(), width, height, colours.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let on_screen = vec![TRANSPARENT; usize::from(width) * usize::from(height)];
        Ok(Self { encoder, width, height, colours, nearest: HashMap::new(), on_screen })
    }

    /// `rgba` has four bytes for each pixel, row by row. A row is opaque, or else clear and stays as it was.
    pub fn push(&mut self, rgba: &[u8], delay_ms: u32) -> Result<(), EncodingError> {
        let width = usize::from(self.width);
        let mut changes = vec![TRANSPARENT; self.on_screen.len()];
        let mut last = None;
        let rows =
            rgba.as_chunks().0.chunks(width).zip(self.on_screen.chunks_mut(width)).zip(changes.chunks_mut(width));
        for ((pixels, shown), changes) in rows.filter(|((pixels, _), _)| is_opaque(pixels[0])) {
            for ((&[red, green, blue, _], shown), change) in pixels.iter().zip(shown).zip(changes) {
                let pixel = [red, green, blue];
                let index = match last {
                    Some((same, index)) if same == pixel => index,
                    _ => *self.nearest.entry(pixel).or_insert_with(|| nearest(&self.colours, pixel)),
                };
                last = Some((pixel, index));
                if std::mem::replace(shown, index) != index {
                    *change = index;
                }
            }
        }
        self.encoder.write_frame(&Frame {
            width: self.width,
            height: self.height,
            delay: (delay_ms / 10) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            buffer: changes.into(),
            ..Frame::default()
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

fn is_opaque([.., alpha]: [u8; 4]) -> bool {
    alpha > u8::MAX / 2
}

/// 256 colours, of which the last stands for "unchanged".
fn shades(theme: Theme) -> Vec<[u8; 3]> {
    let named = palette::colours(theme);
    let surface = named.iter().find(|(name, _)| *name == "surface").map_or([255; 3], |(_, colour)| *colour);
    let mut colours: Vec<_> = named.iter().map(|(_, colour)| *colour).collect();
    for (_, colour) in named.iter().filter(|(_, colour)| distance(*colour, surface) > 100 * 100) {
        let blend = |shade: i32, channel: usize| {
            (i32::from(colour[channel]) * shade + i32::from(surface[channel]) * (SHADES - shade)) / SHADES
        };
        colours.extend((1..SHADES).map(|shade| [0, 1, 2].map(|channel| blend(shade, channel) as u8)));
    }
    colours.resize(usize::from(TRANSPARENT) + 1, surface);
    colours
}

fn distance(one: [u8; 3], other: [u8; 3]) -> i32 {
    one.iter().zip(other).map(|(&one, other)| (i32::from(one) - i32::from(other)).pow(2)).sum()
}

fn nearest(colours: &[[u8; 3]], pixel: [u8; 3]) -> u8 {
    (0..TRANSPARENT).min_by_key(|&index| distance(colours[usize::from(index)], pixel)).unwrap_or(0)
}
