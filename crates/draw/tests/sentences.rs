use crate::*;
use tickline_draw::{Words, explain};
use tickline_trace::*;

fn moments(lane: &Playback, mode: StepMode) -> Vec<Moment> {
    let transport = Transport::new(&[lane]);
    (0..=transport.last_step(mode)).map(|step| transport.moment(Cursor { mode, step })).collect()
}

/// These are said in this order as the snippet is stepped through by event.
#[track_caller]
fn check(source: &str, runtime: Runtime, expected: &[&str]) {
    let (words, lane) = (Words::built_in(Language::English), play(source, runtime));
    let said: Vec<_> = moments(&lane, StepMode::Event)
        .iter()
        .map(|&moment| explain::step(&words, &lane, moment).text.to_string())
        .collect();
    let mut rest = said.iter();
    for part in expected {
        assert!(rest.any(|sentence| sentence.contains(part)), "{part:?} in {said:#?}");
    }
}

#[test]
fn every_step_of_every_recorded_case_has_a_whole_sentence_and_a_link() {
    let catalogues = Language::ALL.map(Words::built_in);
    for (name, lane) in recorded_runs() {
        let trace = lane.trace();
        for words in &catalogues {
            let mut texts: Vec<_> = trace.notes.iter().map(|note| explain::note(words, trace.runtime, note)).collect();
            for moment in moments(&lane, StepMode::Event) {
                let sentence = explain::step(words, &lane, moment);
                assert_eq!(sentence.reference.is_some(), lane.state(moment).stage == Stage::Playing, "{name}");
                texts.push(sentence.text);
            }
            for text in texts.iter().map(ToString::to_string) {
                assert!(text.ends_with(['.', '。']) && !text.contains("{$") && !text.contains("**"), "{name}: {text}");
            }
        }
    }
}

#[test]
fn the_script_is_a_task_and_a_timer_waits_outside_the_queues() {
    let expected = ["itself a task", "timeout:1 is in no queue yet", "timeout:1 is due", "runs as a task"];
    check("setTimeout(() => {}, 20)", Runtime::Chromium, &expected);
}

#[test]
fn a_note_or_a_step_calls_the_lane_what_its_heading_does() {
    let lane = play("setImmediate(() => {})", Runtime::Chromium);
    let notes = Language::ALL.map(|language| {
        explain::note(&Words::built_in(language), Runtime::Chromium, &lane.trace().notes[0]).to_string()
    });
    assert!(notes[0].starts_with("The browser has no") && notes[1].starts_with("浏览器没有"), "{notes:?}");
    check("throw 1", Runtime::Chromium, &["The browser itself reports"]);
}

#[test]
fn a_returned_promise_costs_two_steps() {
    let source = "Promise.resolve().then(() => Promise.resolve()).then(() => {})";
    for runtime in [Runtime::Chromium, Runtime::Node10] {
        check(source, runtime, &["Extra step 1 of 2", "Extra step 2 of 2", "then:1 runs"]);
    }
}

#[test]
fn an_old_await_says_why_it_is_slow() {
    let source = "(async () => { await Promise.resolve() })()";
    check(source, Runtime::Node10, &["Node 10 wraps what is awaited", "Extra step 2 of 2", "resumes after await:1"]);
}

#[test]
fn a_late_timer_names_what_held_it_up() {
    let source =
        "setTimeout(() => {}, 10)\nqueueMicrotask(() => { const t = Date.now(); while (Date.now() - t < 100); })";
    for runtime in [Runtime::Chromium, Runtime::Node26] {
        check(source, runtime, &["microtask:2 runs", "microtask:2 kept the thread busy"]);
    }
    check("setTimeout(() => {})\nconsole.log('first')", Runtime::Node26, &["Node's first print"]);
}

#[test]
fn the_drain_rules_are_told_where_they_act() {
    check(TWO_TIMERS, Runtime::Node10, &["finishes the list first", "the batch is over"]);
    check(TWO_TIMERS, Runtime::Node26, &["Since Node 11", "the timers phase runs timeout:2"]);
    check(TWO_TIMERS, Runtime::Chromium, &["before the next task"]);
}
