//! The snippet, with a badge on the line that each lane is running.

use super::canvas::Canvas;
use super::{GAP, PADDING};
use crate::export::{Report, source_lines};
use crate::typeset::{Font, shorten, visible};
use crate::{Words, names};
use tickline_trace::Moment;

const CODE: Font = Font::Mono(12);
const LINE_HEIGHT: i32 = 18;
const MAX_ROWS: usize = 48;
const MAX_ROWS_PER_LINE: usize = 4;
const HANGING_INDENT: i32 = 22;
const GUTTER: i32 = 38;
const BADGE_WIDTH: i32 = 20;

pub struct Listing {
    pub width: i32,
    rows: Vec<Row>,
    total_lines: usize,
}

struct Row {
    /// `None` where it continues a line that was too long.
    number: Option<u32>,
    /// In pixels, as a line with Chinese in it may be set in another font, whose spaces are narrower.
    indent: i32,
    text: String,
}

impl Listing {
    pub fn new(report: &Report, poster_width: i32) -> Self {
        let all = source_lines(report.source);
        let lines: Vec<_> = all.iter().take(MAX_ROWS).map(|line| visible(&shorten(line, 1000))).collect();
        let margins = GUTTER + (BADGE_WIDTH + 2) * report.lanes.len() as i32 + PADDING;
        let widest = lines.iter().map(|line| CODE.width(line)).max().unwrap_or(0);
        let width = (widest + margins).clamp(poster_width / 2 - GAP * 3 / 2, poster_width - 320);
        let mut rows = Vec::new();
        for (number, line) in (1..).zip(&lines) {
            if rows.len() < MAX_ROWS {
                let (room, code) = (width - margins, line.trim_start_matches(' '));
                let indent = (CODE.width(line) - CODE.width(code)).min(room / 2);
                let hang = if CODE.width(line) > room { HANGING_INDENT } else { 0 };
                for (index, text) in
                    CODE.wrap(code, room - indent - hang + 1, MAX_ROWS_PER_LINE).into_iter().enumerate()
                {
                    let (number, indent) = if index == 0 { (Some(number), indent) } else { (None, indent + hang) };
                    rows.push(Row { number, indent, text });
                }
            }
        }
        Self { width, rows, total_lines: all.len() }
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32 * LINE_HEIGHT + 2 * PADDING
    }

    pub fn omission(&self, words: &Words) -> Option<String> {
        let shown = self.rows.iter().filter(|row| row.number.is_some()).count();
        (self.total_lines > shown)
            .then(|| words.format("export-cut-code", &[("shown", &shown), ("count", &self.total_lines)]))
    }

    pub fn draw(&self, canvas: &mut Canvas, report: &Report, moment: Option<Moment>) {
        for (index, row) in (0..).zip(&self.rows) {
            let top = GAP + PADDING + index * LINE_HEIGHT;
            canvas.label(&["tl-mono"], GAP + GUTTER + row.indent, top + 13, row.text.clone());
            let Some(number) = row.number else { continue };
            canvas.label(&["tl-mono tl-quiet tl-right"], GAP + GUTTER - 12, top + 13, number.to_string());
            let here = report.lanes.iter().filter_map(|lane| {
                let state = lane.shown.state(moment?);
                let queue = lane.shown.job(state.running?).queue;
                (state.span?.line == number).then_some((lane.shown.trace().runtime, queue))
            });
            let mut x = GAP + self.width - 4;
            for (index, (runtime, queue)) in here.rev().enumerate() {
                if index == 0 {
                    canvas.rect(&["tl-running", names::tone(queue)], [GAP + 1, top, self.width - 2, LINE_HEIGHT], 0);
                }
                x -= BADGE_WIDTH + 2;
                canvas.rect(&["tl-pill tl-active"], [x, top + 2, BADGE_WIDTH, 14], 4);
                canvas.label(
                    &["tl-heading tl-middle tl-active"],
                    x + BADGE_WIDTH / 2,
                    top + 13,
                    names::badge(runtime).into(),
                );
            }
        }
    }
}
