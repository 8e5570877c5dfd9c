use crate::*;
use std::collections::BTreeMap;
use tickline_trace::*;

#[test]
fn the_index_agrees_with_replaying_every_event() {
    for (name, lane) in recorded_runs() {
        let mut places: BTreeMap<Option<Queue>, Vec<JobId>> = BTreeMap::new();
        for (played, event) in (1..).zip(&lane.trace().events) {
            if let Action::Wait(job) | Action::Enqueue(job) | Action::Start(job) | Action::Cancel(job) = event.action {
                places.values_mut().for_each(|jobs| jobs.retain(|&other| other != job));
            }
            match event.action {
                Action::Wait(job) => places.entry(None).or_default().push(job),
                Action::Enqueue(job) => {
                    let queue = lane.job(job).queue;
                    let jobs = places.entry(Some(queue)).or_default();
                    jobs.insert(if queue == Queue::Close { 0 } else { jobs.len() }, job);
                }
                _ => {}
            }
            for (place, jobs) in &places {
                let contents = place.map_or_else(|| lane.waiting(played, 3), |queue| lane.queue(queue, played, 3));
                let expected = Contents { first: jobs.iter().copied().take(3).collect(), count: jobs.len() };
                assert_eq!(contents, expected, "{name}: {place:?} after {played}");
            }
        }
    }
}

#[test]
fn a_callback_is_shown_with_its_work_done() {
    let lane = play(TWO_TIMERS, Runtime::Node10);
    let state = lane.state(Moment::at(3));
    assert_eq!((state.phase, state.printed), (Some(Phase::Timers), 2));
    assert_eq!(lane.queue(Queue::Microtasks, state.played, 9).count, 2);
    let span = state.span.unwrap();
    assert_eq!(&TWO_TIMERS[span.start as usize..span.end as usize], "console.log('t2')");
    assert_eq!((lane.state(Moment::at(0)).stage, lane.state(Moment::at(6)).stage), (Stage::NotStarted, Stage::Ended));
}

#[test]
fn stepping_by_event_visits_every_event_and_keeps_the_lanes_on_one_callback() {
    let lanes = Runtime::DEFAULT_LANES.map(|runtime| play(TWO_TIMERS, runtime));
    let transport = Transport::new(&lanes.each_ref());
    assert_eq!((transport.callbacks(), transport.last_step(StepMode::Callback)), (5, 6));
    for lane in &lanes {
        let mut seen = Vec::new();
        for step in 0..=transport.last_step(StepMode::Event) {
            let cursor = Cursor { mode: StepMode::Event, step };
            let moment = transport.moment(cursor);
            assert_eq!((transport.cursor(moment, cursor.mode), lane.state(moment).callback), (cursor, moment.callback));
            seen.extend(lane.state(moment).event);
        }
        seen.dedup();
        assert_eq!(seen, (0..lane.trace().events.len() as EventId).collect::<Vec<_>>());
    }
    assert_eq!(transport.moment(Cursor { mode: StepMode::Event, step: u32::MAX }).callback, 6);
}

#[test]
fn a_callback_keeps_its_identity_when_its_site_is_shared_and_its_turn_changes() {
    let source = "const later = text => Promise.resolve().then(() => console.log(text))
        setTimeout(() => later('a'), 1); setTimeout(() => later('b'), 0)";
    let (browser, node) = (play(source, Runtime::Chromium), play(source, Runtime::Node26));
    assert_ne!(browser.trace().console, node.trace().console);
    for line in 0..2 {
        assert_eq!(node.job_with_key(browser.key(browser.job_of_line(line).unwrap())), node.job_of_line(1 - line));
    }
}

#[test]
fn code_leads_to_its_innermost_callbacks() {
    let lane = play(TWO_TIMERS, Runtime::Chromium);
    let at = |code: &str| lane.jobs_at(TWO_TIMERS.find(code).unwrap() as u32);
    let printer = |line| vec![lane.job_of_line(line).unwrap()];
    assert_eq!(
        [at("setTimeout"), at("'t1'"), at("then"), at("'p2'"), at("\n")],
        [printer(0), printer(0), printer(1), printer(3), vec![]]
    );
}
