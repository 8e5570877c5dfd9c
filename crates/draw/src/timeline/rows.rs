//! One row: a node, what the callback was, when it ran and what it printed.

use super::{BARE_ROW, LABEL, LINE_HEIGHT, MARGIN, OUTPUT, Row, Scene, Timeline};
use crate::{Shape, names};
use std::ops::Range;
use tickline_trace::{End, JobId, Level, State, differs_at};

/// From a row's top to its label's baseline.
const BASELINE: i32 = BARE_ROW / 2 + 4;

impl Timeline {
    pub(super) fn row(&self, scene: Scene, state: &State, callback: u32, window: &Range<i32>) -> Row {
        let extent = self.extent(callback);
        let band = if callback == state.callback { "tl-band tl-current" } else { "tl-band" };
        let job = self.lane.job_at(callback);
        let mut shapes = Vec::new();
        match job {
            Some(job) => {
                self.draw_callback(&mut shapes, scene, state, callback, job);
                self.draw_output(&mut shapes, scene, state, callback, window);
            }
            None => self.draw_end(&mut shapes, scene, callback),
        }
        Row {
            callback,
            job,
            band: Shape::rect(&[band], [0, extent.start, self.width, extent.end - extent.start], 0),
            shapes,
        }
    }

    fn draw_callback(&self, shapes: &mut Vec<Shape>, scene: Scene, state: &State, callback: u32, job: JobId) {
        let queue = self.lane.job(job).queue;
        let (x, y, half) = (self.column_x(self.column_of(job)), self.node_y(callback), self.node_radius(job));
        // Round for what a drain runs, square for what the loop runs.
        let corner = |half: i32| if queue.is_drained() { half } else { half / 2 };
        let node =
            |class: &[&str], half: i32| Shape::rect(class, [x - half, y - half, 2 * half, 2 * half], corner(half));
        let started = self.lane.start_of(callback).is_some_and(|start| start < state.played);
        if state.running == Some(job) {
            shapes.push(node(&["tl-halo", names::tone(queue)], half + 4));
        }
        shapes.push(node(&[if started { "tl-node" } else { "tl-node tl-future" }, names::tone(queue)], half));

        let baseline = self.extent(callback).start + BASELINE;

        let mut room = self.text_width();
        let mut label = names::callback(scene.words, &self.lane, job);
        // Ticks and microtasks follow their task at once, so a time beside them would be noise.
        let start = self.lane.start_of(callback).filter(|_| !queue.is_drained());
        let time = start.map(|start| names::time(self.lane.event(start).time_ms));
        if let Some(time) = time.filter(|time| LABEL.width(time) + 70 <= room) {
            room -= LABEL.width(&time) + 6;
            shapes.push(Shape::label(&["tl-label tl-right"], self.width - MARGIN, baseline, time));
        }
        if LABEL.width(&label) > room {
            label = LABEL.clip(&names::chip(&self.lane, job), room);
        }
        shapes.push(Shape::label(&["tl-label"], self.text_x, baseline, label));
    }

    fn draw_output(&self, shapes: &mut Vec<Shape>, scene: Scene, state: &State, callback: u32, window: &Range<i32>) {
        let lines = self.lane.lines_of(callback);
        let origin = self.extent(callback).start + BASELINE + LINE_HEIGHT * (1 - self.line_offsets[lines.start]);
        let baseline = |offset: i32| origin + offset * LINE_HEIGHT;
        // One callback can print far more than a window holds.
        let above = self.line_offsets[lines.clone()].partition_point(|&offset| baseline(offset) < window.start);
        for line in lines.skip(above.saturating_sub(1)) {
            let mut y = baseline(self.line_offsets[line]);
            if y - LINE_HEIGHT > window.end {
                break;
            }
            let printed = &self.lane.trace().console[line];
            let differs = scene.reference.is_some_and(|reference| differs_at(self.lane.trace(), reference, line));
            let colour = match printed.level {
                _ if differs => "tl-output tl-differs",
                Level::Error | Level::Warn => "tl-output tl-error",
                _ => "tl-output",
            };
            let class = [colour, if line < state.printed { "tl-printed" } else { "tl-future" }];
            let mut end = self.text_x;
            for text in self.wrapped(line) {
                end = self.text_x + OUTPUT.width(&text);
                shapes.push(Shape::label(&class, self.text_x, y, text));
                y += LINE_HEIGHT;
            }
            if differs {
                shapes.push(Shape::label(&class, end + 6, y - LINE_HEIGHT, "≠".into()));
            }
        }
    }

    fn draw_end(&self, shapes: &mut Vec<Shape>, scene: Scene, callback: u32) {
        let (id, class) = match self.lane.trace().end {
            End::Finished => ("row-finished", "tl-label"),
            End::Crashed => ("row-crashed", "tl-label tl-error"),
            End::Limit { .. } | End::Unsupported { .. } => ("row-stopped", "tl-label tl-error"),
        };
        let (left, right) = (self.column_x(0) - 6, self.column_x(self.columns.len() - 1) + 7);
        shapes.push(Shape::rect(&["tl-stop"], [left, self.node_y(callback) - 1, right - left, 2], 1));
        let label = LABEL.clip(&scene.words.plain(id), self.text_width());
        shapes.push(Shape::label(&[class], self.text_x, self.extent(callback).start + BASELINE, label));
    }
}
