//! A whole run as a picture: a row for each callback, a column for each queue, and who queued whom.
//!
//! Laying out is linear in the run, and is done once for a width. Drawing costs only what the window shows.

mod connectors;
mod rows;

use crate::lane::QUEUES;
use crate::typeset::Font;
use crate::{Shape, Words, names};
use std::ops::Range;
use std::rc::Rc;
use tickline_trace::{JobId, Moment, Playback, Queue, Trace};

/// The height of the strip that [`Timeline::headings`] draws.
pub const HEADINGS_HEIGHT: i32 = 28;

const MARGIN: i32 = 8;
/// A row that prints nothing. Its node is in the middle of this.
const BARE_ROW: i32 = 30;
const LINE_HEIGHT: i32 = 17;
const MAX_LINES_PER_PRINT: usize = 6;
const LABEL: Font = Font::Sans(12);
const HEADING: Font = Font::Sans(11);
const OUTPUT: Font = Font::Mono(12);
/// Kept free beside the output for the ≠ mark.
const MARK_WIDTH: i32 = 12;
/// The side of a node in the legend.
const SWATCH: i32 = 8;

#[derive(Debug)]
pub struct Timeline {
    lane: Rc<Playback>,
    width: i32,
    columns: Vec<Queue>,
    pitch: i32,
    text_x: i32,
    /// How many lines of text come before each console line, and after the last.
    line_offsets: Vec<i32>,
    /// The top of each callback's row, then of the row that says how the run ended, then the bottom.
    tops: Rc<Vec<i32>>,
    routes: Vec<connectors::Route>,
}

/// Two timelines are equal only when they are the same one, so that a user interface can compare them for nothing.
impl PartialEq for Timeline {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What a timeline is drawn for.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub words: &'a Words,
    pub moment: Moment,
    /// Lines that differ from this run's get a ≠ mark: see `Comparison::reference`.
    pub reference: Option<&'a Trace>,
}

/// Paint it in this order: each row's `band`, then `lines`, then each row's `shapes`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The columns' guides and the connectors.
    pub lines: Vec<Shape>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The step that it stands for.
    pub callback: u32,
    /// `None` for the last row, which says how the run ended.
    pub job: Option<JobId>,
    /// The whole row's background, clear unless it is the current one. Add the class `tl-lit` to point at it.
    pub band: Shape,
    pub shapes: Vec<Shape>,
}

impl Timeline {
    /// Lays out lanes that stand side by side, each `width` pixels wide, so that their rows are level.
    pub fn for_lanes(lanes: &[Rc<Playback>], width: i32) -> Vec<Self> {
        let mut timelines: Vec<Self> = lanes.iter().map(|lane| Self::new(lane.clone(), width)).collect();
        let mut tops = vec![0];
        let mut bottom = 0;
        for callback in 1..=lanes.iter().map(|lane| lane.callbacks()).max().unwrap_or(0) + 1 {
            let lines = timelines.iter().map(|timeline| timeline.text_lines(callback)).max().unwrap_or(0);
            bottom += BARE_ROW + lines * LINE_HEIGHT;
            tops.push(bottom);
        }
        let tops = Rc::new(tops);
        for timeline in &mut timelines {
            timeline.tops = tops.clone();
        }
        timelines
    }

    fn new(lane: Rc<Playback>, width: i32) -> Self {
        let (drained, tasks) = QUEUES.split_at(2);
        let mut columns = vec![Queue::Script];
        columns.extend(tasks.iter().chain(drained).filter(|&&queue| lane.uses(queue)));
        let pitch = (width * 38 / 100 / columns.len() as i32).clamp(12, 42);
        let mut timeline = Self {
            lane,
            width,
            columns,
            pitch,
            text_x: 0,
            line_offsets: vec![0],
            tops: Rc::default(),
            routes: Vec::new(),
        };
        timeline.routes = timeline.plan_routes();
        timeline.text_x = timeline.graph_width() + MARGIN + pitch / 6;
        let mut offset = 0;
        for line in 0..timeline.lane.trace().console.len() {
            offset += timeline.line_count(line);
            timeline.line_offsets.push(offset);
        }

        timeline
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    /// The same for all the lanes that were laid out together.
    pub fn height(&self) -> i32 {
        self.tops.last().copied().unwrap_or(0)
    }

    /// The pixels that a callback's row covers, for scrolling to it. Out of range, it is the nearest row.
    pub fn extent(&self, callback: u32) -> Range<i32> {
        let row = (callback as usize).clamp(1, self.tops.len() - 1);
        self.tops[row - 1]..self.tops[row]
    }

    /// The callback whose row is at a height.
    pub fn callback_at(&self, y: i32) -> u32 {
        self.tops.partition_point(|&top| top <= y).clamp(1, self.tops.len() - 1) as u32
    }

    /// The columns' names, for a strip of [`HEADINGS_HEIGHT`] above the rows.
    pub fn headings(&self, words: &Words) -> Vec<Shape> {
        let labels: Vec<_> = self.columns.iter().map(|&queue| words.plain(names::queue_messages(queue).1)).collect();
        let crowded =
            labels.windows(2).any(|pair| HEADING.width(&pair[0]) + HEADING.width(&pair[1]) > 2 * self.pitch - 4);
        if crowded {
            return self.legend(labels);
        }
        let mut shapes = Vec::new();
        for (column, label) in labels.into_iter().enumerate() {
            let x = self.column_x(column).max(HEADING.width(&label) / 2 + 2);
            shapes.push(Shape::label(&["tl-heading tl-middle"], x, 19, label));
        }
        let caption = words.plain("column-output");
        if HEADING.width(&caption) <= self.text_width() {
            shapes.push(Shape::label(&["tl-heading"], self.text_x, 19, caption));
        }
        shapes
    }

    /// Names that do not fit over their columns run across the lane in the same order, each beside its node.
    fn legend(&self, labels: Vec<String>) -> Vec<Shape> {
        let width = |label: &String| SWATCH + 3 + HEADING.width(label) + SWATCH;
        let fits = |labels: &[String]| MARGIN + labels.iter().map(width).sum::<i32>() <= self.width;
        // The script's column is the first to go, as its row names it.
        let skipped = usize::from(!fits(&labels));
        let (mut x, mut y) = (MARGIN, if fits(&labels[skipped..]) { 19 } else { 12 });
        let mut shapes = Vec::new();
        for (&queue, label) in self.columns.iter().zip(labels).skip(skipped) {
            if x + width(&label) > self.width {
                (x, y) = (MARGIN, y + 13);
            }
            let radius = if matches!(queue, Queue::Ticks | Queue::Microtasks) { SWATCH / 2 } else { 2 };
            shapes.push(Shape::rect(&["tl-node", names::tone(queue)], [x, y - SWATCH, SWATCH, SWATCH], radius));
            let next = x + width(&label);
            shapes.push(Shape::label(&["tl-heading"], x + SWATCH + 3, y, label));
            x = next;
        }
        shapes
    }

    /// Whatever lies between two heights, in the coordinates of the whole timeline.
    pub fn draw(&self, scene: Scene, window: Range<i32>) -> Picture {
        let state = self.lane.state(scene.moment);
        let end_row = self.lane.callbacks() + 1;
        let callbacks = self.callback_at(window.start)..self.callback_at(window.end - 1).min(end_row) + 1;
        let (top, bottom) = (window.start.max(0), window.end.min(self.extent(end_row).start + BARE_ROW / 2));
        let mut lines = Vec::new();
        for column in (0..self.columns.len()).filter(|_| top < bottom) {
            lines.push(Shape::rect(&["tl-guide"], [self.column_x(column), top, 1, bottom - top], 0));
        }
        self.draw_connectors(&mut lines, &state, callbacks.clone(), &window);
        Picture { lines, rows: callbacks.map(|callback| self.row(scene, &state, callback, &window)).collect() }
    }

    fn column_of(&self, job: JobId) -> usize {
        self.columns.iter().position(|&queue| queue == self.lane.job(job).queue).unwrap_or(0)
    }

    fn column_x(&self, column: usize) -> i32 {
        MARGIN / 2 + self.pitch * column as i32 + self.pitch / 2
    }

    fn node_y(&self, callback: u32) -> i32 {
        self.extent(callback).start + BARE_ROW / 2
    }

    /// Half a node's side. A promise's hidden steps are smaller.
    fn node_radius(&self, job: JobId) -> i32 {
        let full = (self.pitch / 4 + 1).min(9);
        if self.lane.job(job).kind.is_hidden_step() { (full * 2 / 3).max(3) } else { full }
    }

    fn text_width(&self) -> i32 {
        self.width - self.text_x - MARGIN
    }

    fn wrapped(&self, line: usize) -> Vec<String> {
        OUTPUT.wrap(&self.lane.trace().console[line].text, self.text_width() - MARK_WIDTH, MAX_LINES_PER_PRINT)
    }

    /// Most lines are short and plain, and a run can have a great many, so those are counted without being wrapped.
    fn line_count(&self, line: usize) -> i32 {
        let text = &self.lane.trace().console[line].text;
        let is_plain = text.len() < 200 && text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_plain && OUTPUT.width(text) <= self.text_width() - MARK_WIDTH {
            1
        } else {
            self.wrapped(line).len() as i32
        }
    }

    fn text_lines(&self, callback: u32) -> i32 {
        let lines = self.lane.lines_of(callback);
        self.line_offsets[lines.end] - self.line_offsets[lines.start]
    }
}
