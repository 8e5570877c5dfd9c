//! The reducer, answered by the real engine.

use tickline_engine::prepare;
use tickline_model::quiz::Verdict;
use tickline_model::{Action, Failure, Player, Search, Status};
use tickline_protocol::{Finding, FirstRun, Reply};
use tickline_trace::{Link, Runtime, StepMode};

const TWO_TIMERS: &str = "
setTimeout(() => { console.log('t1'); Promise.resolve().then(() => console.log('p1')) })
setTimeout(() => { console.log('t2'); Promise.resolve().then(() => console.log('p2')) })";
const NODE_10: usize = 1;

/// What the worker would say to the player's request.
fn replies(player: &Player) -> Vec<Action> {
    let request = player.request();
    let heard = |reply| Action::Heard(player.run, Ok(reply));
    let program = match prepare(&request.source, request.kind) {
        Ok(program) => program,
        Err(problem) => return vec![heard(Reply::Refused(problem))],
    };
    let (mut runs, mut findings) = (Vec::new(), Vec::new());
    for (lane, (runtime, choices)) in request.lanes.into_iter().enumerate() {
        let mut orders = program.orders(runtime);
        let chosen = (!choices.is_empty()).then(|| program.run(runtime, &choices));
        runs.push(FirstRun { usual: orders.traces.remove(0), chosen });
        findings.extend(orders.traces.into_iter().map(|trace| Finding::Order { lane, trace: Box::new(trace) }));
        findings.push(Finding::Done { lane, complete: orders.complete });
    }
    vec![heard(Reply::Ran(runs)), heard(Reply::Searched(findings))]
}

fn after(mut player: Player, actions: impl IntoIterator<Item = Action>) -> Player {
    actions.into_iter().for_each(|action| player.apply(action));
    player
}

fn answered(player: Player) -> Player {
    let replies = replies(&player);
    after(player, replies)
}

fn open(source: &str) -> Player {
    answered(Player::new(Link::new(source)))
}

fn printed(player: &Player, lane: usize) -> String {
    let console = &player.lanes[lane].playback().unwrap().trace().console;
    console.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn replies_about_an_earlier_text_are_dropped() {
    let player = Player::new(Link::new("console.log('old')"));
    let late = replies(&player);
    let player = after(after(player, [Action::Edit("console.log('new')".into())]), late);
    assert_eq!(player.status, Status::Loading);
    assert_eq!(printed(&answered(player), 0), "new");
}

#[test]
fn a_refusal_keeps_the_last_result_and_the_cursor() {
    let player = answered(after(open(TWO_TIMERS), [Action::Seek(4), Action::Edit("let =".into())]));
    assert!(matches!(player.status, Status::Refused(_)) && !player.is_fresh());
    assert_eq!(printed(&player, NODE_10), "t1 t2 p1 p2");
    let player = answered(after(player, [Action::Edit("0".into())]));
    assert_eq!(player.cursor().step, 2);
    let typed = (1..=TWO_TIMERS.len()).map(|end| Action::Edit(TWO_TIMERS[..end].into()));
    assert_eq!(answered(typed.fold(player, |player, key| after(player, [key]))).cursor().step, 4);
}

#[test]
fn another_snippet_starts_from_its_beginning() {
    let step_after = |source| answered(after(open(TWO_TIMERS), [Action::Seek(4), Action::Edit(source)])).cursor().step;
    assert_eq!(step_after("for (const n of [1, 2, 3, 4]) queueMicrotask(() => console.log(n))".into()), 1);
    assert_eq!(step_after(format!("{TWO_TIMERS}\nconsole.log('one more line')")), 4);
}

#[test]
fn a_fix_for_an_earlier_text_is_not_applied() {
    let player = open("console.log(‘a’)");
    let Status::Refused(problem) = &player.status else { panic!("curly quotes ran") };
    let fix = Action::Fix(problem.fix.clone());
    assert_eq!(&*after(player.clone(), [fix.clone()]).source, "console.log('a')");
    let edited = "console.log(123456789)";
    assert_eq!(&*after(player, [Action::Edit(edited.into()), fix]).source, edited);
}

#[test]
fn a_linked_order_keeps_its_number_and_is_listed_once() {
    let timer =
        |n| format!("setTimeout(() => {{ console.log({n}); Promise.resolve().then(() => console.log(-{n})) }})\n");
    let player = open(&(1..=3).map(timer).collect::<String>());
    let count = player.lanes[NODE_10].orders.len();
    assert!(count > 2);
    for order in 0..count {
        let sent = after(player.clone(), [Action::Choose { lane: NODE_10, order }]);
        let received = answered(Player::new(sent.link()));
        assert_eq!((received.lanes[NODE_10].chosen, received.lanes[NODE_10].orders.len()), (order, count));
        assert_eq!(printed(&received, NODE_10), printed(&sent, NODE_10));
    }
}

#[test]
fn a_chosen_order_outlives_a_change_of_lanes_but_not_an_edit() {
    let racing = after(open(TWO_TIMERS), [Action::Choose { lane: NODE_10, order: 1 }]);
    let switched = answered(after(racing.clone(), [Action::SwitchLane(0, Runtime::Node8), Action::AddLane]));
    assert_eq!(printed(&switched, NODE_10), "t1 p1 t2 p2");
    assert_eq!(switched.lanes[3].runtime, Runtime::Chromium);
    let edited = answered(after(racing, [Action::Edit(format!("{TWO_TIMERS};"))]));
    assert_eq!(printed(&edited, NODE_10), "t1 t2 p1 p2");
}

#[test]
fn the_last_lane_stays() {
    assert_eq!(after(open("0"), vec![Action::RemoveLane(0); 5]).lanes.len(), 1);
}

#[test]
fn playing_stops_at_the_end_and_starts_again_from_the_top() {
    let ended = after(after(open(TWO_TIMERS), [Action::TogglePlay]), vec![Action::Tick; 9]);
    assert_eq!((ended.playing, ended.cursor().step), (false, 6));
    let again = after(ended, [Action::TogglePlay]);
    assert_eq!((again.playing, again.cursor().step), (true, 0));
}

#[test]
fn changing_the_size_of_a_step_stays_on_the_callback() {
    let by_event = after(open(TWO_TIMERS), [Action::Seek(3), Action::SetMode(StepMode::Event)]);
    assert!(by_event.cursor().step > 3);
    assert_eq!(after(by_event, [Action::SetMode(StepMode::Callback)]).cursor().step, 3);
}

#[test]
fn a_worker_that_dies_while_searching_leaves_the_usual_order() {
    let player = Player::new(Link::new(TWO_TIMERS));
    let (first, died) = (replies(&player).remove(0), Action::Heard(player.run, Err(Failure::Stopped)));
    assert_eq!(after(player.clone(), [died.clone()]).status, Status::Failed(Failure::Stopped));
    let player = after(player, [first, died]);
    assert!(player.is_fresh());
    assert_eq!(player.lanes[NODE_10].search, Search::Cut);
}

#[test]
fn a_wrong_guess_goes_to_its_first_mistake() {
    let mut player = after(open(TWO_TIMERS), [Action::StartQuiz(NODE_10)]);
    for (to, text) in ["t1", "t2", "p2", "p1"].into_iter().enumerate() {
        let texts = player.quiz.as_ref().unwrap().texts(&player.lanes);
        let from = texts.iter().position(|each| *each == text).unwrap();
        player.apply(Action::MoveGuess { from, to });
    }
    assert!(player.hides_answer());
    assert_eq!(player.link().lanes[0].runtime, Runtime::Node10);
    player.apply(Action::CheckGuess);
    assert_eq!(player.quiz.as_ref().unwrap().verdict, Some(Verdict::Wrong { order: 0, line: 2 }));
    assert_eq!(player.moment().callback, 4);
}
