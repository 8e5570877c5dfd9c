//! The lines from each callback to those that it queued.

use super::Timeline;
use crate::{Shape, names};
use std::num::NonZeroU32;
use std::ops::Range;
use tickline_trace::{JobId, State};

/// Parallel lines in the gap between two columns. When more are needed, they share.
const TRACKS: usize = 3;
/// Rows below the window whose connectors are still drawn through it.
const LOOK_AHEAD: u32 = 48;
/// Pixels above the window from which a connector is drawn.
const FAR: i32 = 1000;
/// The radius of a corner.
const BEND: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    None,
    /// Straight down the child's column, as no node is in the way.
    Direct,
    /// Down a track in the gap to the left of column `gap`.
    Beside {
        gap: u8,
        track: u8,
        /// The sibling that the track already leads to. From there up, its line stands for both.
        after: Option<NonZeroU32>,
    },
}

impl Timeline {
    /// The child's job, and the parent's job and callback number.
    fn family(&self, callback: u32) -> Option<(JobId, JobId, u32)> {
        let job = self.lane.job_at(callback)?;
        let parent = self.lane.job(job).trigger()?;
        Some((job, parent, self.lane.callback_of(parent)?))
    }

    /// A route for each callback, from the first.
    pub(super) fn plan_routes(&self) -> Vec<Route> {
        let mut last_nodes = vec![0; self.columns.len()];
        // The parent and child that last used each track.
        let mut gaps = vec![[(0, 0); TRACKS]; self.columns.len() + 1];
        let route = |callback: u32| {
            let column = self.lane.job_at(callback).map_or(0, |job| self.column_of(job));
            let node_above = std::mem::replace(&mut last_nodes[column], callback);
            let Some((_, parent, from)) = self.family(callback) else { return Route::None };
            if node_above <= from {
                return Route::Direct;
            }
            let gap = if self.column_of(parent) < column { column } else { column + 1 };
            let tracks = &mut gaps[gap];
            let track = (tracks.iter().position(|&(owner, _)| owner == from))
                .or_else(|| tracks.iter().position(|&(_, until)| until < from))
                .or_else(|| (0..TRACKS).min_by_key(|&track| tracks[track].1))
                .unwrap_or(0);
            let (owner, last) = std::mem::replace(&mut tracks[track], (from, callback));
            Route::Beside { gap: gap as u8, track: track as u8, after: NonZeroU32::new(last).filter(|_| owner == from) }
        };
        (1..=self.lane.callbacks()).map(route).collect()
    }

    /// Right of the last column, where chains of microtasks interleave, tracks get all the room that they need.
    fn outer_track_x(&self, track: u8) -> i32 {
        self.column_x(self.columns.len() - 1) + self.pitch / 4 + 6 + 4 * i32::from(track)
    }

    /// The right edge of the nodes and connectors.
    pub(super) fn graph_width(&self) -> i32 {
        let outer = self.routes.iter().filter_map(|route| match *route {
            Route::Beside { gap, track, .. } if usize::from(gap) == self.columns.len() => Some(track),
            _ => None,
        });
        self.outer_track_x(outer.max().unwrap_or(0))
    }

    pub(super) fn draw_connectors(&self, lines: &mut Vec<Shape>, state: &State, rows: Range<u32>, window: &Range<i32>) {
        // Last first, so that where lines meet, the solid one covers the dashed one.
        for callback in (rows.start..rows.end + LOOK_AHEAD).rev() {
            let Some((job, _, _)) = self.family(callback).filter(|&(_, _, from)| from < rows.end) else { continue };
            let details = self.lane.job(job);
            let tense = match details.left {
                Some(start) if start < state.played => "tl-link",
                _ if details.created < state.played => "tl-link tl-pending",
                _ => "tl-link tl-future",
            };
            lines.extend(
                self.connector(callback, window)
                    .map(|(path, heights)| Shape::path(&[tense, names::tone(details.queue)], path, heights)),
            );
        }
    }

    /// The path, and the heights that it lies between.
    fn connector(&self, callback: u32, window: &Range<i32>) -> Option<(String, Range<i32>)> {
        let (job, parent, from) = self.family(callback)?;
        let (start_x, end_x) = (self.column_x(self.column_of(parent)), self.column_x(self.column_of(job)));
        let route = self.routes[callback as usize - 1];
        let fork_y = match route {
            Route::Beside { after: Some(sibling), .. } => Some(self.node_y(sibling.get()) - BEND),
            _ => None,
        };
        let (start_y, end_y) = (fork_y.unwrap_or(self.node_y(from)), self.node_y(callback));
        let x = match route {
            Route::None => return None,
            Route::Direct => end_x,
            Route::Beside { gap, track, .. } if usize::from(gap) == self.columns.len() => self.outer_track_x(track),
            Route::Beside { gap, track, .. } => {
                self.column_x(gap.into()) - self.pitch / 2 + [0, 1, -1][track as usize] * (self.pitch / 10).max(1)
            }
        };
        // Each end is under its node, which hides it.
        let bend = |towards: i32| (towards - x).clamp(-BEND, BEND);
        let (leave, enter) = (bend(start_x), bend(end_x));
        // The rest is left out, as a dashed line that is millions of pixels long would be slow to paint.
        let top = start_y.max(window.start - FAR);
        let mut path = match top > start_y || fork_y.is_some() {
            true => format!("M{x} {top}"),
            false => format!("M{start_x} {start_y}H{}Q{x} {start_y} {x} {}", x + leave, start_y + leave.abs()),
        };
        path += &match end_y > window.end {
            true => format!("V{}", window.end),
            false => format!("V{}Q{x} {end_y} {} {end_y}H{end_x}", end_y - enter.abs(), x + enter),
        };
        (start_y < window.end).then_some((path, top..end_y.min(window.end)))
    }
}
