//! The lanes' cards: heading, live part and timeline.

use super::canvas::{Canvas, PARAGRAPH_LINE, wrap};
use super::{GAP, PADDING, Poster};
use crate::export::Lane;
use crate::typeset::Font;
use crate::{Form, HEADINGS_HEIGHT, LaneView, PhaseView, QueueView, Scene, Shape, explain, names};
use tickline_trace::Moment;

const HEADER_HEIGHT: i32 = 38;
const PHASES_HEIGHT: i32 = 26;
const QUEUE_HEIGHT: i32 = 26;
const QUEUE_LABEL_WIDTH: i32 = 74;
const MAX_CHIPS: usize = 8;
const CHIP: Font = Font::Mono(11);

impl Poster<'_> {
    fn room(&self) -> i32 {
        self.lane_width - 2 * PADDING
    }

    /// The lines of the longest sentence, so that nothing jumps from one frame to the next.
    pub(super) fn sentence_lines(&self, moments: &[Moment]) -> i32 {
        let lines =
            |lane: &Lane, moment| wrap(&explain::step(self.report.words, &lane.shown, moment).text, self.room()).len();
        let all = self.report.lanes.iter().flat_map(|lane| moments.iter().map(move |&moment| lines(lane, moment)));
        all.max().unwrap_or(0) as i32
    }

    /// Returns their bottom.
    pub(super) fn draw_lanes(&self, canvas: &mut Canvas, top: i32, moment: Option<Moment>, sentence_lines: i32) -> i32 {
        let words = self.report.words;
        let left = |index: usize| GAP + index as i32 * (self.lane_width + GAP);
        let mut timelines_top = top + HEADER_HEIGHT;
        for (index, lane) in self.report.lanes.iter().enumerate() {
            self.draw_header(canvas, lane, left(index) + PADDING, top);
            let Some(moment) = moment else { continue };
            let view = LaneView::new(words, &lane.shown, moment, MAX_CHIPS);
            let mut y = top + HEADER_HEIGHT;
            self.draw_phases(canvas, &view.phases, left(index) + PADDING, y);
            canvas.paragraph("", [left(index) + PADDING, y + PHASES_HEIGHT, self.room()], &view.sentence.text);
            y += PHASES_HEIGHT + sentence_lines * PARAGRAPH_LINE + 6;
            for row in &view.rows {
                self.draw_queue(canvas, row, left(index), y);
                y += QUEUE_HEIGHT;
            }
            timelines_top = timelines_top.max(y);
        }
        let bottom = timelines_top + HEADINGS_HEIGHT + self.timeline_height + 6;
        let scene = Scene { words, moment: moment.unwrap_or(Moment::END), reference: Some(self.report.reference()) };
        for (index, timeline) in self.timelines.iter().enumerate() {
            canvas.card([left(index), top, self.lane_width, bottom - top]);
            canvas.rect(&["tl-rule"], [left(index), timelines_top, self.lane_width, 1], 0);
            timeline.headings(words).iter().for_each(|shape| canvas.add(shape, [left(index) + 1, timelines_top]));
            let picture = timeline.draw(scene, 0..self.timeline_height);
            let bands =
                picture.rows.iter().map(|row| &row.band).filter(|band| moment.is_some() && band.class != "tl-band");
            for shape in bands.chain(&picture.lines).chain(picture.rows.iter().flat_map(|row| &row.shapes)) {
                if let Some(shape) = self.within_timeline(shape) {
                    canvas.add(&shape, [left(index) + 1, timelines_top + HEADINGS_HEIGHT]);
                }
            }
        }
        bottom
    }

    /// A row that the cut goes through keeps only its part above the cut.
    fn within_timeline(&self, shape: &Shape) -> Option<Shape> {
        let mut shape = shape.clone();
        match &mut shape.form {
            Form::Text { y, .. } if *y > self.timeline_height => return None,
            Form::Rect { y, .. } if *y >= self.timeline_height => return None,
            Form::Rect { y, height, .. } => *height = (*height).min(self.timeline_height - *y),
            _ => {}
        }
        Some(shape)
    }

    fn draw_header(&self, canvas: &mut Canvas, lane: &Lane, x: i32, top: i32) {
        let trace = lane.shown.trace();
        let order = lane.all.iter().position(|order| order.choices == trace.choices).unwrap_or(0);
        canvas.label(&["tl-title"], x, top + 24, self.report.order_title(lane, order));
        let count = names::order_count(self.report.words, lane.all.len().max(1), lane.complete);
        let width = Font::Sans(12).width(&count) + 16;
        canvas.rect(&["tl-pill"], [x + self.room() - width, top + 9, width, 20], 10);
        canvas.label(&["tl-label tl-middle"], x + self.room() - width / 2, top + 23, count);
    }

    fn draw_phases(&self, canvas: &mut Canvas, phases: &[PhaseView], mut x: i32, y: i32) {
        let natural = |phase: &PhaseView| Font::Sans(11).width(&phase.label);
        let spare = (self.room() + 3 - phases.iter().map(natural).sum::<i32>()) / phases.len() as i32;
        for phase in phases {
            let (width, state) = (natural(phase) + spare - 3, if phase.active { "tl-active" } else { "" });
            canvas.rect(&["tl-pill", state], [x, y, width, 20], 5);
            canvas.label(&["tl-heading tl-middle", state], x + width / 2, y + 14, phase.label.clone());
            x += width + 3;
        }
    }

    fn draw_queue(&self, canvas: &mut Canvas, row: &QueueView, left: i32, y: i32) {
        canvas.rect(&["tl-guide"], [left + 1, y, self.lane_width - 2, 1], 0);
        canvas.label(&["tl-label"], left + PADDING, y + 17, row.label.clone());
        let mut x = left + PADDING + QUEUE_LABEL_WIDTH;
        let mut hidden = row.chips.len() + row.more;
        for (index, chip) in row.chips.iter().enumerate() {
            let room = left + self.lane_width
                - 6
                - x
                - if hidden > 1 { CHIP.width(&format!("+{}", hidden - 1)) + 4 } else { 0 };
            let label = chip.detail.as_ref().map_or(chip.label.clone(), |detail| format!("{} {detail}", chip.label));
            if index > 0 && CHIP.width(&label) + 10 > room {
                break;
            }
            let label = CHIP.clip(&label, room - 10);
            let width = CHIP.width(&label) + 10;
            canvas.rect(&["tl-chip", chip.tone], [x, y + 4, width, 19], 5);
            canvas.label(&["tl-mono tl-ink tl-middle", chip.tone], x + width / 2, y + 17, label);
            x += width + 4;
            hidden -= 1;
        }
        if hidden > 0 {
            canvas.label(&["tl-heading"], x, y + 17, format!("+{hidden}"));
        }
    }
}
