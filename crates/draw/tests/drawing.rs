use crate::*;
use std::rc::Rc;
use tickline_draw::export::palette;
use tickline_draw::typeset::Font;
use tickline_draw::*;
use tickline_trace::*;

fn texts<'a>(picture: &'a Picture, class: &str) -> Vec<&'a str> {
    let shapes = picture.rows.iter().flat_map(|row| &row.shapes);
    shapes.filter(|shape| shape.class.contains(class)).filter_map(Shape::content).collect()
}

#[test]
fn a_lane_shows_its_phase_stack_and_queues() {
    let view = LaneView::new(&Words::built_in(Language::English), &play(TWO_TIMERS, Runtime::Node10), Moment::at(3), 1);
    let active: Vec<_> = view.phases.iter().filter(|phase| phase.active).map(|phase| &phase.label).collect();
    assert_eq!(active, ["timers"]);
    let row = |row: &QueueView| {
        format!("{}: {} +{}", row.label, row.chips.iter().map(|chip| chip.label.as_str()).collect::<String>(), row.more)
    };
    assert_eq!(
        view.rows.iter().map(row).collect::<Vec<_>>(),
        ["Call stack: timeout:2 +0", "nextTick:  +0", "Microtasks: then:1 +1", "Timers due:  +0", "Waiting:  +0"]
    );
}

#[test]
fn a_timeline_shows_the_whole_order_with_its_past_and_its_differences() {
    let words = Words::built_in(Language::English);
    let lanes = [Runtime::Chromium, Runtime::Node10].map(|runtime| Rc::new(play(TWO_TIMERS, runtime)));
    let timeline = &Timeline::for_lanes(&lanes, 340)[1];
    let scene = Scene { words: &words, moment: Moment::at(3), reference: Some(lanes[0].trace()) };
    let picture = timeline.draw(scene, 0..timeline.height());
    assert_eq!(texts(&picture, "tl-output"), ["t1", "t2", "≠", "p1", "≠", "p2"]);
    assert_eq!(texts(&picture, "tl-printed"), ["t1", "t2", "≠"]);
    let links = |class: &str| picture.lines.iter().filter(|shape| shape.class.contains(class)).count();
    assert_eq!((links("tl-link"), links("tl-pending")), (4, 2));
}

#[test]
fn crowded_headings_become_a_legend() {
    let words = Words::built_in(Language::English);
    let source = "for (const queue of [setTimeout, setImmediate, process.nextTick, queueMicrotask]) queue(() => {})";
    let lanes = [Rc::new(play(source, Runtime::Node26))];
    let names = |width| {
        let headings = Timeline::for_lanes(&lanes, width)[0].headings(&words);
        headings.iter().map(|shape| shape.content().unwrap_or("■")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(700), "script timers check tick micro callback and its output");
    assert_eq!(names(320), "■ script ■ timers ■ check ■ tick ■ micro");
    assert_eq!(names(228), "■ timers ■ check ■ tick ■ micro");
}

#[test]
fn a_window_on_a_huge_run_holds_only_what_it_shows() {
    let words = Words::built_in(Language::English);
    for body in ["queueMicrotask(() => console.log(i))", "console.log(i)"] {
        let lanes = [Rc::new(play(&format!("for (let i = 0; i < 1500; i++) {body}"), Runtime::Node26))];
        let timeline = &Timeline::for_lanes(&lanes, 340)[0];
        let middle = timeline.height() / 2;
        let picture =
            timeline.draw(Scene { words: &words, moment: Moment::END, reference: None }, middle..middle + 400);
        assert!(texts(&picture, "tl-output").contains(&"752"));
        assert!(picture.lines.len() + picture.rows.iter().map(|row| row.shapes.len()).sum::<usize>() < 120);
    }
}

#[test]
fn siblings_on_one_track_draw_it_once() {
    let lanes = [Rc::new(play("for (let i = 0; i < 40; i++) setTimeout(() => {})", Runtime::Node26))];
    let (words, timeline) = (Words::built_in(Language::English), &Timeline::for_lanes(&lanes, 340)[0]);
    let picture = timeline.draw(Scene { words: &words, moment: Moment::END, reference: None }, 0..timeline.height());
    let length =
        |shape: &Shape| if let Form::Path { heights, .. } = &shape.form { heights.end - heights.start } else { 0 };
    assert!((timeline.height() / 2..2 * timeline.height()).contains(&picture.lines.iter().map(length).sum()));
}

#[test]
fn wrapping_keeps_to_the_width_and_marks_a_cut() {
    let font = Font::Mono(10);
    assert_eq!(font.wrap("one two three\n\u{1b}", 50, 4), ["one two", "three", "\\u001b"]);
    assert_eq!(font.wrap("宏任务和微任务", 30, 2), ["宏任务", "和微…"]);
    assert_eq!(font.wrap("a\nb\nc", 50, 2), ["a", "b …"]);
    assert_eq!(font.wrap("abc", -5, 2), ["a", "b…"]);
}

#[test]
fn colours_meet_wcag_aa() {
    for theme in Theme::ALL {
        let colours = palette::colours(theme);
        let luminance = |name: &str| {
            let (_, channels) = colours.iter().find(|(own, _)| *own == name).expect(name);
            let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                light => ((light + 0.055) / 1.055).powf(2.4),
            });
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        let check = |ink: &str, paper: &str, least: f64| {
            let ratio = luminance(ink).max(luminance(paper)) / luminance(ink).min(luminance(paper));
            assert!(ratio >= least, "{theme:?}: {ink} on {paper} is {ratio}");
        };
        check("inverse", "text", 4.5);
        for paper in ["bg", "surface", "raised", "current", "lit"] {
            ["text", "muted", "differs", "error", "good"].iter().for_each(|ink| check(ink, paper, 4.5));
            for tone in colours.iter().filter_map(|(name, _)| name.strip_suffix("-soft")) {
                check(tone, paper, 3.0);
                check(&format!("{tone}-ink"), &format!("{tone}-soft"), 4.5);
            }
        }
    }
}
