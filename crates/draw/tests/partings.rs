use crate::*;
use Runtime::*;
use tickline_draw::{Words, explain};
use tickline_trace::*;

/// Compares one chosen order of each runtime, and gives the English verdicts too.
fn compare(source: &str, shown: &[(Runtime, usize)]) -> (Comparison, String) {
    let program = tickline_engine::prepare(source, SourceKind::Detect).unwrap();
    let runs: Vec<_> = (shown.iter())
        .map(|&(runtime, order)| {
            let traces = program.orders(runtime).traces;
            (Playback::new(traces[order].clone()), traces)
        })
        .collect();
    let lanes: Vec<_> = runs.iter().map(|(shown, all)| LaneOrders { shown, all: all.iter().collect() }).collect();
    let comparison = Comparison::new(&lanes);
    let verdicts = explain::comparison(&Words::built_in(Language::English), &lanes, &comparison);
    let text = verdicts.iter().flat_map(|verdict| {
        [verdict.title.clone()].into_iter().chain(verdict.paragraphs.iter().map(ToString::to_string))
    });
    (comparison, text.collect::<Vec<_>>().join("\n"))
}

/// The reason is the same, and sure, whichever lane comes first.
#[track_caller]
fn check(source: &str, [one, other]: [Runtime; 2], line: usize, reason: Reason) {
    for shown in [[(one, 0), (other, 0)], [(other, 0), (one, 0)]] {
        let (comparison, text) = compare(source, &shown);
        let parting = comparison.partings.first().expect("the lanes agree");
        assert_eq!((parting.line, &parting.reason, parting.sure), (line, &reason, true), "{text}");
        assert!(!text.contains("{$"), "{text}");
    }
}

#[test]
fn the_odd_lane_is_named_with_its_step_and_its_matching_order() {
    let (comparison, text) = compare(TWO_TIMERS, &[(Chromium, 0), (Node10, 0), (Node26, 0)]);
    let parting = Parting {
        line: 1,
        callback: 3,
        lane: 1,
        other: 0,
        reason: Reason::Drain { runtime: Node10, queue: Queue::Timers },
        sure: true,
        matching: Some(Matching { lane: 1, order: 1 }),
    };
    assert_eq!(comparison, Comparison { reference: 0, partings: vec![parting] });
    for expected in ["They part at output line 2", "Node 10 can also print", "timer calls on lines 1 and 2"] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn the_drain_rule_is_found_behind_silent_callbacks_and_harmless_await_steps() {
    let source = "setImmediate(async () => { await Promise.resolve(); console.log('promise') })
        setImmediate(() => process.nextTick(() => console.log('tick')))";
    check(source, [Node10, Node26], 0, Reason::Drain { runtime: Node10, queue: Queue::Immediates });
}

#[test]
fn await_steps() {
    let chain = "Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3))";
    let source = format!("(async () => {{ await Promise.resolve(); console.log('after') }})(); {chain}");
    check(&source, [Node10, Node26], 0, Reason::AwaitWraps { runtime: Node10 });
    check(&source, [Node11, Chromium], 0, Reason::AwaitWraps { runtime: Node11 });
    let source = "(async () => { await Promise.resolve(); console.log('after') })();
        (async () => { await { then() { console.log('thenable') } } })()";
    check(source, [Node11, Node26], 0, Reason::AwaitWraps { runtime: Node11 });
    let source = format!("Promise.resolve().then(() => Promise.resolve()).then(() => console.log('after')); {chain}");
    check(&source, [Node8, Node26], 1, Reason::ResolveCopies { runtime: Node8 });
}

#[test]
fn module_kind() {
    let source =
        "export {}; process.nextTick(() => console.log('tick')); Promise.resolve().then(() => console.log('p'))";
    check(source, [Node10, Node26], 0, Reason::ModuleKind { module: Node26 });
}

#[test]
fn an_absent_api_does_not_hide_where_the_other_lanes_part() {
    let source = TWO_TIMERS.replace("setTimeout", "setImmediate");
    check(&source, [Chromium, Node26], 0, Reason::AbsentApi { runtime: Chromium, name: "setImmediate".into() });
    let (comparison, text) = compare(&source, &[(Chromium, 0), (Node10, 0), (Node26, 0)]);
    assert_eq!(
        comparison.partings.iter().map(|parting| (parting.lane, parting.line)).collect::<Vec<_>>(),
        [(0, 0), (1, 1)]
    );
    assert!(text.contains("Node 10 and Node 26 part at output line 2"), "{text}");
}

#[test]
fn an_absent_api_does_not_hide_a_race_in_the_other_lanes() {
    let source = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'))";
    let (_, text) = compare(source, &[(Chromium, 0), (Node10, 0), (Node26, 0)]);
    for expected in
        ["\nThe browser does not have", "The other lanes agree", "a race: Node 10 and Node 26", "It happens"]
    {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn readings_of_the_clock_are_one_finding() {
    let source = "const start = Date.now(); console.log('start'); console.log(`took ${Date.now() - start} ms`)";
    let (comparison, text) = compare(source, &[(Chromium, 0), (Node10, 0), (Node26, 0)]);
    assert!(matches!(comparison.partings[..], [Parting { line: 1, reason: Reason::Number, .. }]), "{text}");
}

#[test]
fn errors() {
    let source = "Promise.reject(new Error('no')); setTimeout(() => console.log('later'), 50)";
    check(source, [Node10, Node26], 0, Reason::RejectionPolicy);
    check(source, [Chromium, Node26], 0, Reason::RejectionPolicy);
    let source = "setTimeout(() => console.log('later'), 50); throw new Error('no')";
    let (comparison, text) = compare(source, &[(Chromium, 0), (Node26, 0)]);
    assert_eq!(comparison.partings[0].reason, Reason::Crash { runtime: Node26 }, "{text}");
    check(
        "if (typeof window == 'object') throw 1; console.log(1)",
        [Chromium, Node26],
        0,
        Reason::Throws { runtime: Chromium },
    );
}

#[test]
fn delay_rules() {
    let source = "setTimeout(() => console.log(1), 1); setTimeout(() => console.log(0), 0)";
    check(source, [Chromium, Node26], 0, Reason::Delay { runtime: Node26, rule: DelayRule::AtLeastOne });
    let source = "const nest = depth => depth ? setTimeout(() => nest(depth - 1)) : last()
        const last = () => { setTimeout(() => console.log(2), 2); setTimeout(() => console.log(0), 0) }
        nest(4)";
    check(source, [Chromium, Firefox], 0, Reason::Delay { runtime: Firefox, rule: DelayRule::NestingClamp });
}

#[test]
fn an_unusual_order_is_a_race() {
    let source = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'))";
    let (comparison, _) = compare(source, &[(Node24, 0), (Node26, 1)]);
    assert_eq!(
        (&comparison.partings[0].reason, comparison.partings[0].sure),
        (&Reason::Race { runtime: Node26 }, true)
    );
    let (_, text) = compare(source, &[(Node24, 0), (Node26, 0)]);
    assert!(
        text.starts_with("All lanes agree") && text.contains("Node 24 and Node 26 can print another order"),
        "{text}"
    );
}

#[test]
fn the_same_call_can_print_differently() {
    check("console.log(1, 'a')", [Node10, Node26], 0, Reason::Formatting);
    check("console.log(typeof window)", [Chromium, Node26], 0, Reason::Value);
}

#[test]
fn a_reason_that_the_traces_do_not_prove_is_not_sure() {
    let source = "let log = ''
        for (const n of [1, 2]) setImmediate(() => { log += n; Promise.resolve().then(() => log += 'p') })
        setTimeout(() => console.log(log), 50)";
    let (comparison, text) = compare(source, &[(Node10, 0), (Node26, 0)]);
    assert!(matches!(comparison.partings[0], Parting { reason: Reason::Drain { .. }, sure: false, .. }), "{text}");
    let (comparison, text) = compare("if (typeof window == 'object') console.log(1)", &[(Chromium, 0), (Node26, 0)]);
    assert_eq!(comparison.partings[0].reason, Reason::Unknown, "{text}");
}

#[test]
fn where_endless_runs_are_cut_is_no_difference() {
    let source =
        "setInterval(() => { console.log(1); if (typeof window == 'object') Promise.resolve().then(() => {}) }, 5)";
    let (comparison, text) = compare(source, &[(Chromium, 0), (Node26, 0)]);
    assert!(comparison.partings.is_empty() && text.starts_with("The lanes agree as far as they ran"), "{text}");
    check(
        "if (typeof window == 'object') for (;;); console.log(1)",
        [Chromium, Node26],
        0,
        Reason::Stopped { runtime: Chromium },
    );
}

#[test]
fn a_cancellation_that_comes_too_late_is_traced_to_the_drain_rule() {
    let source = "setImmediate(() => process.nextTick(() => clearImmediate(second)))
        const second = setImmediate(() => console.log('second')); setImmediate(() => console.log('third'))";
    check(source, [Node10, Node26], 0, Reason::Drain { runtime: Node10, queue: Queue::Immediates });
}

#[test]
fn a_drain_that_a_throw_skips_is_not_blamed_on_the_drain_rule() {
    let source = "process.on('uncaughtException', () => {}); process.nextTick(() => console.log('tick'))
        setImmediate(() => console.log('immediate')); throw 1";
    for runtime in [Node8, Node10] {
        check(source, [runtime, Node26], 0, Reason::ThrowSkipsDrain { runtime });
    }
}

#[test]
fn for_await_is_slower_by_its_await_steps() {
    let source = "(async () => { for await (const x of ['item']) console.log(x) })()
        Promise.resolve().then(() => {}).then(() => console.log('second step'))";
    check(source, [Node10, Node26], 0, Reason::AwaitWraps { runtime: Node10 });
    let source =
        "async function* items() { yield 'item' } (async () => { for await (const x of items()) console.log(x) })()
        Promise.resolve().then(() => {}).then(() => console.log('second step'))";
    check(source, [Node10, Node26], 0, Reason::AwaitWraps { runtime: Node10 });
}

/// For a reason that the traces only suggest.
#[track_caller]
fn check_likely(source: &str, [one, other]: [Runtime; 2], reason: Reason) {
    for shown in [[(one, 0), (other, 0)], [(other, 0), (one, 0)]] {
        let (comparison, text) = compare(source, &shown);
        assert_eq!((&comparison.partings[0].reason, comparison.partings[0].sure), (&reason, false), "{text}");
    }
}

#[test]
fn the_web_apis_that_node_serves_in_its_own_way() {
    let source = "const signal = AbortSignal.timeout(0); setTimeout(() => {}, 50)
        for (const n of [1, 2]) signal.addEventListener('abort', () => { console.log(n); queueMicrotask(() => console.log('m')) })";
    check(source, [Chromium, Node26], 1, Reason::ListenersTogether { runtime: Node26 });
    let source =
        "const { port1, port2 } = new MessageChannel(); port1.addEventListener('message', () => console.log('got'))
        port2.postMessage(1); setTimeout(() => { port1.start(); console.log('started') }, 50)";
    check(source, [Chromium, Node26], 0, Reason::PortStarts { runtime: Node26 });
    let source = "const a = new MessageChannel(), b = new MessageChannel()
        a.port1.onmessage = b.port1.onmessage = (event) => console.log(event.data)
        b.port2.postMessage('b'); a.port2.postMessage('a')";
    check(source, [Chromium, Node26], 0, Reason::PortOrder { runtime: Node26 });
    let source =
        "fetch('data:,7').then((reply) => reply.text()).then(console.log); setTimeout(() => console.log('timer'))";
    check_likely(source, [Chromium, Node26], Reason::ReplyTask { runtime: Chromium });
}

#[test]
fn what_old_node_does_after_a_throw() {
    let source = "let runs = 0; process.on('uncaughtException', (text) => console.log(text))
        const id = setInterval(() => { if (++runs == 2) clearInterval(id); throw 'thrown' }, 10)";
    check_likely(source, [Node10, Node26], Reason::ThrowEndsInterval { runtime: Node10 });
    check("await null; throw new Error('no')", [Node10, Node26], 0, Reason::RejectionPolicy);
}

#[test]
fn a_shutdown_completes_in_another_phase() {
    let source =
        "const net = require('net'), server = net.createServer((socket) => { socket.resume(); server.close() })
        server.listen(0, () => {
          const client = net.connect(server.address().port, () => setTimeout(setImmediate, 40, () => {
            require('fs').stat('/', () => console.log('poll')); client.end(() => console.log('shutdown'))
          }))
        })";
    check_likely(source, [Node10, Node26], Reason::PendingPhase { runtime: Node26 });
}
