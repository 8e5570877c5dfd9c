//! A self-contained picture: the code and the verdict above, the lanes below, at a width that suits a blog's column.

mod animation;
mod canvas;
mod code;
mod lanes;
mod strips;

use super::{Report, escape, palette};
use crate::{Style, Text, Timeline, explain, names};
use canvas::{Canvas, PARAGRAPH_LINE};
use code::Listing;
use tickline_trace::{Moment, Theme};

const GAP: i32 = 10;
const PADDING: i32 = 12;
/// Three lanes make the least width of a poster.
const LANE_WIDTH: i32 = 284;
const MAX_CALLBACKS: u32 = 40;
const MAX_TIMELINE_HEIGHT: i32 = 1500;
const MAX_REMARKS: usize = 3;
const STEP_MS: u32 = 1800;
const LAST_STEP_MS: u32 = 3600;

/// A picture to rasterise. All of an animation's frames have the same size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub svg: String,
    pub width: u32,
    pub height: u32,
    pub delay_ms: u32,
}

pub struct Poster<'a> {
    report: &'a Report<'a>,
    theme: Theme,
    width: i32,
    lane_width: i32,
    listing: Listing,
    timelines: Vec<Timeline>,
    /// The callbacks of the longest lane, and how many of them fit.
    callbacks: u32,
    callbacks_shown: u32,
    timeline_height: i32,
}

impl<'a> Poster<'a> {
    pub fn new(report: &'a Report<'a>, theme: Theme) -> Self {
        let count = report.lanes.len() as i32;
        let width = GAP + count.max(3) * (LANE_WIDTH + GAP);
        let lane_width = (width - GAP) / count - GAP;
        let lanes: Vec<_> = report.lanes.iter().map(|lane| lane.shown.clone()).collect();
        let timelines = Timeline::for_lanes(&lanes, lane_width - 2);
        let callbacks = lanes.iter().map(|lane| lane.callbacks()).max().unwrap_or(0);
        let last_row = if callbacks <= MAX_CALLBACKS { callbacks + 1 } else { MAX_CALLBACKS };
        let timeline_height = timelines[0].extent(last_row).end.min(MAX_TIMELINE_HEIGHT);
        let callbacks_shown = timelines[0].callback_at(timeline_height - 1).min(callbacks);
        let listing = Listing::new(report, width);
        Self { report, theme, width, lane_width, listing, timelines, callbacks, callbacks_shown, timeline_height }
    }

    /// The whole run or, given a moment, that step with its phases, sentences and queues.
    pub fn still(&self, moment: Option<Moment>) -> Frame {
        let canvas = self.draw(moment, self.sentence_lines(moment.as_slice()));
        self.frame(&canvas, &self.on_backdrop(&canvas, &canvas.markup()), 0)
    }

    /// A frame for each callback that fits, then one for the end. Each is laid over those before it: after the first,
    /// the rows of pixels that do not change are left clear.
    pub fn frames(&self) -> Vec<Frame> {
        let steps = self.steps();
        let frame = |(index, (canvas, delay_ms)): (usize, &(Canvas, u32))| {
            let body = match index.checked_sub(1) {
                Some(before) => strips::changed(&steps[before].0, canvas, self.width),
                None => self.on_backdrop(canvas, &canvas.markup()),
            };
            self.frame(canvas, &body, *delay_ms)
        };
        steps.iter().enumerate().map(frame).collect()
    }

    /// The same steps as one SVG that plays in a loop, inside `<img>` too. Where it cannot move, it shows the end.
    pub fn animated(&self) -> String {
        let steps = self.steps();
        let (css, body) = animation::merge(&steps);
        self.document(steps[0].0.height, &css, &self.on_backdrop(&steps[0].0, &body))
    }

    /// What the picture leaves out, as it says at its foot.
    pub fn omissions(&self) -> Vec<String> {
        let words = &self.report.own_words;
        let run = words.format("export-cut-run", &[("shown", &self.callbacks_shown), ("count", &self.callbacks)]);
        let run_is_cut = self.timeline_height < self.timelines[0].extent(self.callbacks).end;
        [self.listing.omission(words), run_is_cut.then_some(run)].into_iter().flatten().collect()
    }

    /// Each with its delay in milliseconds.
    fn steps(&self) -> Vec<(Canvas, u32)> {
        let moments: Vec<_> = (1..=self.callbacks_shown).map(Moment::at).chain([Moment::END]).collect();
        let lines = self.sentence_lines(&moments);
        let delay_ms = |moment| if moment == Moment::END { LAST_STEP_MS } else { STEP_MS };
        moments.iter().map(|&moment| (self.draw(Some(moment), lines), delay_ms(moment))).collect()
    }

    fn frame(&self, canvas: &Canvas, body: &str, delay_ms: u32) -> Frame {
        let svg = self.document(canvas.height, "", body);
        Frame { svg, width: self.width as u32, height: canvas.height as u32, delay_ms }
    }

    fn on_backdrop(&self, canvas: &Canvas, body: &str) -> String {
        format!(r#"<rect class="tl-backdrop" width="{}" height="{}"/>{body}"#, self.width, canvas.height)
    }

    fn document(&self, height: i32, css: &str, body: &str) -> String {
        let (width, language) = (self.width, self.report.words.language().tag());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" xml:lang=\"{language}\" xml:space=\"preserve\" role=\"img\" \
             class=\"tl-poster\"><title>{}</title><desc>{}</desc><style>{}{css}</style>{body}</svg>\n",
            escape(&self.report.own_words.plain("export-title")),
            escape(&self.report.verdicts[0].title),
            palette::stylesheet(self.theme),
        )
    }

    fn draw(&self, moment: Option<Moment>, sentence_lines: i32) -> Canvas {
        let mut canvas = Canvas::default();
        let verdict_x = GAP + self.listing.width + GAP;
        let verdict_width = self.width - GAP - verdict_x;
        let height = self.draw_verdicts(&mut canvas, verdict_x, verdict_width).max(self.listing.height());
        canvas.card([GAP, GAP, self.listing.width, height]);
        canvas.card([verdict_x, GAP, verdict_width, height]);
        self.listing.draw(&mut canvas, self.report, moment);
        let bottom = self.draw_lanes(&mut canvas, GAP + height + GAP, moment, sentence_lines);
        canvas.height = self.draw_foot(&mut canvas, bottom + GAP / 2, moment);
        canvas
    }

    /// Returns the height that the card needs.
    fn draw_verdicts(&self, canvas: &mut Canvas, x: i32, width: i32) -> i32 {
        let (left, room) = (x + PADDING + 10, width - 2 * PADDING - 10);
        let mut y = GAP + PADDING;
        for (index, verdict) in self.report.verdicts.iter().enumerate() {
            let accent = if index < self.report.comparison.partings.len() { "tl-parted" } else { "tl-agreed" };
            let top = y;
            y = canvas.paragraph("", [left, y, room], &Text(vec![(Style::Strong, verdict.title.clone())]));
            for paragraph in &verdict.paragraphs {
                y = canvas.paragraph("", [left, y + 6, room], paragraph);
            }
            canvas.rect(&[accent], [x + PADDING - 2, top, 3, y - top], 1);
            y += PADDING;
        }
        y - GAP
    }

    /// Returns the poster's height.
    fn draw_foot(&self, canvas: &mut Canvas, mut y: i32, moment: Option<Moment>) -> i32 {
        let (report, own_words) = (self.report, &self.report.own_words);
        let mut lines = Vec::new();
        for lane in &report.lanes {
            let trace = lane.shown.trace();
            let about = names::lane(report.words, trace.runtime) + &own_words.plain("export-separator");
            let mut remarks = report.remarks(lane);
            // The last are those on how the run and the search ended, which matter most.
            remarks.drain(..remarks.len().saturating_sub(MAX_REMARKS));
            remarks.extend((!trace.causes.is_empty()).then(|| explain::causes(report.words, trace)));
            lines.extend(remarks.iter().map(|remark| format!("{about}{remark}")));
        }
        for line in lines.into_iter().chain(self.omissions()) {
            y = canvas.paragraph("tl-quiet", [GAP + 2, y, self.width - 2 * GAP], &Text(vec![(Style::Plain, line)]));
        }
        let position = match moment.map(|moment| moment.callback) {
            Some(number) if number <= self.callbacks => {
                own_words.format("export-step", &[("number", &number), ("count", &self.callbacks)])
            }
            _ => own_words.plain("export-whole-run"),
        };
        canvas.label(&["tl-label"], GAP + 2, y + 14, position);
        canvas.label(&["tl-label tl-right tl-strong"], self.width - GAP - 2, y + 14, "Tickline".into());
        y + PARAGRAPH_LINE + GAP / 2
    }
}
