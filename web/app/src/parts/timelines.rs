//! The lanes' timelines in one scroller. Only the rows near its window exist, so a long run costs no more.

use crate::glue::Subscription;
use crate::view::{View, classed, element, list};
use std::ops::Range;
use std::rc::Rc;
use tickline_draw::{HEADINGS_HEIGHT, Row, Scene, Shape, Timeline};
use tickline_model::{Action, Lane, Player};
use tickline_trace::{Moment, Playback};
use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::VList;

/// The window moves in steps of this many pixels, and reaches one step past each edge.
const STRIDE: i32 = 120;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub lanes: Range<usize>,
    /// Of each lane's drawing.
    pub width: i32,
}

impl Props {
    /// A keystroke, or an order that the search has found, changes the player but not these drawings.
    fn looks_like(&self, other: &Self) -> bool {
        let (one, two) = (&self.view.player, &other.view.player);
        let same_lane = |(one, two): (&Lane, &Lane)| {
            (one.runtime, one.playback(), &one.lit) == (two.runtime, two.playback(), &two.lit)
        };
        let reference = |player: &Player| player.reference().map(std::ptr::from_ref);
        (&self.lanes, self.width, &self.view.words) == (&other.lanes, other.width, &other.view.words)
            && (one.moment(), reference(one)) == (two.moment(), reference(two))
            && one.lanes.iter().zip(&two.lanes).all(same_lane)
    }
}

#[derive(Default)]
pub struct Timelines {
    scroller: NodeRef,
    /// What `timelines` were laid out for.
    laid_out: (Vec<Rc<Playback>>, i32),
    timelines: Vec<Timeline>,
    scroll: i32,
    height: i32,
    followed: Option<u32>,
    must_scroll: bool,
    /// Taken from a row's number to give its key.
    key_shift: u32,
    size: Option<Subscription>,
}

impl Timelines {
    fn lay_out(&mut self, Props { view, lanes, width }: &Props) {
        let playbacks = view.player.lanes[lanes.clone()].iter().filter_map(|lane| lane.playback().cloned());
        let wanted = (playbacks.collect(), *width);
        if wanted != self.laid_out {
            self.timelines = Timeline::for_lanes(&wanted.0, *width);
            self.laid_out = wanted;
            self.followed = None;
        }
        self.follow(view.player.moment().callback);
    }

    /// Brings the current row into view when it changes, and otherwise leaves the reader's scrolling alone.
    fn follow(&mut self, callback: u32) {
        let Some(timeline) = self.timelines.first().filter(|_| self.height > 0) else { return };
        let before = self.followed.replace(callback);
        if before != Some(callback) {
            let was_at = self.scroll;
            let row = timeline.extent(callback);
            let room = ((self.height - (row.end - row.start)) / 3).max(0);
            self.scroll = self.scroll.max(row.end + room - self.height).min(row.start - room);
            self.scroll = self.scroll.min(timeline.height() - self.height).max(0);
            self.must_scroll = true;
            // After a jump no row stays, and changing the old ones is quicker than making new ones.
            if let Some(before) = before.filter(|_| (self.scroll - was_at).abs() > self.height) {
                self.key_shift = self.key_shift.wrapping_add(callback).wrapping_sub(before);
            }
        }
    }

    fn window(&self) -> Range<i32> {
        let top = self.scroll / STRIDE * STRIDE;
        top - STRIDE..top + self.height + 2 * STRIDE
    }

    fn drawing(&self, view: &View, lane: usize, timeline: &Timeline) -> Html {
        let scene = Scene { words: &view.words, moment: view.player.moment(), reference: view.player.reference() };
        let window = self.window();
        let window = window.start.max(0)..window.end.min(timeline.height()).max(window.start.max(0) + 1);
        let picture = timeline.draw(scene, window.clone());
        let lit = &view.player.lanes[lane].lit;
        let band = |Row { callback, job, band, .. }: &Row| {
            let mut band = band.clone();
            band.class += if job.is_some_and(|job| lit.contains(&job)) { " tl-lit" } else { "" };
            match job {
                Some(job) => view.job(band.tag(), lane, *job, band.attributes(), Html::default()),
                None => html! { <g onclick={view.on(Action::GoTo(Moment::at(*callback)))}>{ shape(&band) }</g> },
            }
        };
        // With keys, a row that stays in the window is left alone when the window moves.
        let rows = |draw: &dyn Fn(&Row) -> Html| {
            let key = |row: &Row| Some(row.callback.wrapping_sub(self.key_shift).into());
            list(picture.rows.iter().map(|row| VList::with_children(vec![draw(row)], key(row)).into()))
        };
        let ink = [list(picture.lines.iter().map(shape)), rows(&|row| list(row.shapes.iter().map(shape)))];
        let layers = [rows(&band), classed("g", "ink", list(ink))];
        svg(timeline.width(), window, list(layers))
    }
}

fn shape(shape: &Shape) -> Html {
    element(shape.tag(), shape.attributes(), shape.content().map(Html::from).unwrap_or_default())
}

fn svg(width: i32, Range { start, end }: Range<i32>, children: Html) -> Html {
    let height = end - start;
    let attributes = vec![
        ("viewBox", format!("0 {start} {width} {height}")),
        ("style", format!("top: {start}px; width: {width}px; height: {height}px")),
        ("aria-hidden", "true".into()),
    ];
    element("svg", attributes, children)
}

impl Component for Timelines {
    /// The scroller has moved or changed its size.
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut timelines = Self::default();
        timelines.lay_out(context.props());
        timelines
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let new = context.props();
        self.lay_out(new);
        !new.looks_like(old)
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let Some(scroller) = self.scroller.cast::<Element>() else { return false };
        let before = self.window();
        if !self.must_scroll {
            self.scroll = scroller.scroll_top();
        }
        // The queues above can grow and push the current row out of view.
        if std::mem::replace(&mut self.height, scroller.client_height()) != self.height {
            self.followed = None;
        }
        self.follow(context.props().view.player.moment().callback);
        self.must_scroll || self.window() != before
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { view, lanes, .. } = context.props();
        let (mut headings, mut columns) = (Vec::new(), Vec::new());
        let mut timelines = self.timelines.iter();
        for index in lanes.clone() {
            let lane = &view.player.lanes[index];
            let timeline = lane.playback().and_then(|_| timelines.next());
            let heading = timeline.map(|timeline| {
                svg(timeline.width(), 0..HEADINGS_HEIGHT, list(timeline.headings(&view.words).iter().map(shape)))
            });
            headings.push(classed("div", "", heading.unwrap_or_default()));
            let drawing = timeline.map(|timeline| self.drawing(view, index, timeline)).unwrap_or_default();
            let attributes = vec![("class", "timeline".into()), ("data-runtime", lane.runtime.id().into())];
            columns.push(element("div", attributes, drawing));
        }
        let height = format!("height: {}px", self.timelines.first().map_or(0, Timeline::height));
        html! {
            <div class="timelines">
                { classed("div", "lane-grid headings", list(headings)) }
                <div class="scroller" ref={&self.scroller} tabindex="0" role="group"
                    aria-label={view.say("timelines-label")} onscroll={context.link().callback(drop)}>
                    { element("div", vec![("class", "lane-grid".into()), ("style", height)], list(columns)) }
                </div>
                { classed("div", "lane-grid feet", list(lanes.clone().map(|_| classed("div", "", Html::default())))) }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Some(scroller) = self.scroller.cast::<Element>() else { return };
        if first {
            let link = context.link().clone();
            self.size = Some(Subscription::to_size(&scroller, move || link.send_message(())));
        }
        if std::mem::take(&mut self.must_scroll) {
            scroller.set_scroll_top(self.scroll);
        }
    }
}
