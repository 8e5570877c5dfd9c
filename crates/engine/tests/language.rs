//! What no recording can show: notes, bounds, and that probes change no result.

use tickline_engine::prepare;
use tickline_trace::{End, Limit, NoteKind, Runtime, SourceKind, Trace};

fn run(source: &str, runtime: Runtime) -> Trace {
    prepare(source, SourceKind::Detect).unwrap_or_else(|problem| panic!("{problem:?} in\n{source}")).run(runtime, &[])
}

fn printed(source: &str, runtime: Runtime) -> String {
    let trace = run(source, runtime);
    assert_eq!(trace.end, End::Finished, "{source}\n{:?}", trace.console);
    trace.console.into_iter().map(|line| line.text).collect::<Vec<_>>().join("\n")
}

fn notes(source: &str, runtime: Runtime) -> Vec<NoteKind> {
    run(source, runtime).notes.into_iter().map(|note| note.kind).collect()
}

#[test]
fn an_api_of_another_runtime_is_explained() {
    for (source, runtime, name) in [
        ("setImmediate(() => {})", Runtime::Chromium, "setImmediate"),
        ("try { process.nextTick() } catch (error) {}", Runtime::Firefox, "process"),
        ("export {}; require('fs')", Runtime::Node26, "require"),
        ("(async () => document.body)().catch(() => {})", Runtime::Node24, "document"),
        ("queueMicrotask(() => {})", Runtime::Node10, "queueMicrotask"),
        ("Promise.allSettled([Promise.resolve(1)])", Runtime::Node11, "Promise.allSettled"),
        ("Promise.resolve().then(() => {}).finally(() => {})", Runtime::Node8, "Promise.prototype.finally"),
        ("console.log([[1]].flat())", Runtime::Node10, "Array.prototype.flat"),
    ] {
        assert!(notes(source, runtime).contains(&NoteKind::AbsentApi { name: name.to_owned() }), "{source}");
    }
    assert_eq!(notes("misspelt()", Runtime::Node26), []);
    assert_eq!(notes("typeof window", Runtime::Node26), []);
}

#[test]
fn an_undeclared_module_has_a_fix() {
    for source in
        ["'use strict'\nconsole.log(typeof fs.readFile)", "```js\nawait 0\nconsole.log(typeof fs.readFile)\n```"]
    {
        let [NoteKind::UndeclaredModule { fix, .. }] = &notes(source, Runtime::Node26)[..] else { panic!("{source}") };
        let mut fixed = source.to_owned();
        fixed.insert_str(fix.span.start as usize, &fix.text);
        assert_eq!(printed(&fixed, Runtime::Node26), "function");
    }
}

#[test]
fn new_syntax_and_deep_calls_are_noted() {
    assert_eq!(notes("console?.log", Runtime::Node10), [NoteKind::Transpiled { feature: "?.".to_owned() }]);
    assert_eq!(notes("console?.log", Runtime::Node24), []);
    assert_eq!(notes("const f = () => f(); try { f() } catch (error) {}", Runtime::Node26), [NoteKind::CallDepth]);
}

#[test]
fn made_code_stops_the_lanes_on_which_its_steps_would_be_wrong() {
    use Runtime::{Node8, Node10, Node26};
    for (source, name, stopped) in [
        ("eval('(async () => { await 0 })()')", "eval('… await …')", &[Node8, Node10][..]),
        ("(0, eval)('(async () => { await 0 })()')", "eval('… await …')", &[Node8, Node10]),
        ("['(async () => { await 0 })()'].map(eval)", "eval('… await …')", &[Node8, Node10]),
        ("eval('(async () => Promise.resolve())()')", "eval('… async …')", &[Node8]),
        ("new Function('return async function* () {}')", "Function('… async function* …')", &[Node8, Node10]),
        ("(async () => {}).constructor('await 0')", "AsyncFunction('… await …')", &[Node8, Node10]),
        ("eval('(async function* () { yield* [] })')", "eval('… yield* …')", &[Node8, Node10, Node26]),
        ("eval('(function* () { yield* [] })'); (async () => { await 0 })()", "", &[]),
    ] {
        for runtime in [Node8, Node10, Node26] {
            match run(&format!("\n{source}"), runtime).end {
                End::Unsupported { api, span: Some(span) } if stopped.contains(&runtime) => {
                    assert_eq!((api.as_str(), span.line), (name, 2));
                }
                end => assert!(end == End::Finished && !stopped.contains(&runtime), "{source} on {runtime:?}: {end:?}"),
            }
        }
    }
}

#[test]
fn so_does_code_in_a_browsers_timer_or_attribute() {
    let code = "const code = '(async () => { for await (const each of []); })()';";
    for source in ["setTimeout(code)", "document.body.setAttribute('onclick', code); document.body.click()"] {
        let end = run(&format!("{code}{source}"), Runtime::Chromium).end;
        assert!(matches!(&end, End::Unsupported { api, .. } if api.contains("for await")), "{source}: {end:?}");
    }
}

#[test]
fn an_api_that_is_not_modelled_has_its_type_and_stops_the_lane() {
    assert_eq!(
        printed("console.log(typeof Worker, typeof indexedDB, 'Blob' in window)", Runtime::Chromium),
        "function object true"
    );
    assert_eq!(
        printed("console.log(typeof Worker, typeof WebSocket, typeof Intl)", Runtime::Node10),
        "undefined undefined object"
    );
    assert_eq!(printed("var Worker = class { n = 1 }; console.log(new Worker().n)", Runtime::Chromium), "1");
    for (source, name) in [
        ("try {\nnew Worker('a.js') } catch (error) {}", "Worker"),
        ("\nnew Intl.NumberFormat()", "Intl.NumberFormat"),
        ("\nconsole.log(window.indexedDB)", "indexedDB"),
        ("\n(1).toLocaleString('de')", "toLocaleString('de')"),
    ] {
        let end = run(source, Runtime::Chromium).end;
        assert!(matches!(&end, End::Unsupported { api, span: Some(span) } if api == name && span.line == 2), "{end:?}");
    }
}

#[test]
fn a_stack_is_in_the_pasted_lines() {
    let source = "```js\nasync function load() {\n  await 0; console.log(new TypeError('no').stack)\n}\nload()\n```";
    assert!(printed(source, Runtime::Node26).starts_with("TypeError: no\n    at load (/app/main.js:3:"));
}

#[test]
fn browsers_preview_objects_on_one_line() {
    let source =
        "console.log('%c%s', 'color: red', 'a', [1, 'b'], { p: Promise.resolve(1) }); alert([1, 2]); alert({})";
    assert_eq!(
        printed(source, Runtime::Chromium),
        "a (2) [1, 'b'] {p: Promise {<fulfilled>: 1}}\n1,2\n[object Object]"
    );
}

#[test]
fn printing_a_huge_value_ends() {
    for (source, is_cut) in [
        ("let a = []; for (let i = 0; i < 1e4; i++) a = [a]; console.dir(a, { depth: null })", false),
        ("console.log(new Array(1e6).fill(0), new Array(4e9), new Uint8Array(1e7))", false),
        ("const make = () => ({ [Symbol.for('nodejs.util.inspect.custom')]: make }); console.log(make())", false),
        ("let a = []; for (let i = 0; i < 60; i++) a = [a, a]; console.dir(a, { depth: null })", true),
        ("const row = Array(100).fill('x'.repeat(1e4)); console.log(Array(100).fill(Array(100).fill(row)))", true),
        ("console.table(Array.from({ length: 2e4 }, (_, i) => ({ ['k' + i]: i })))", true),
    ] {
        let end = run(source, Runtime::Node26).end;
        assert_eq!(matches!(end, End::Limit { limit: Limit::Output | Limit::Fuel, .. }), is_cut, "{source}: {end:?}");
    }
}

#[test]
fn counting_takes_virtual_time_and_reading_the_clock_does_not() {
    let elapsed = |work: &str| {
        let source = format!("const start = Date.now(); {work}; console.log(Date.now() - start)");
        printed(&source, Runtime::Chromium).parse::<u32>().unwrap()
    };
    assert!((500..1500).contains(&elapsed("for (let i = 0; i < 1e9; i++) {}")));
    assert!(elapsed("for (let i = 0; i < 2e4; i++) Date.now()") < 10);
    assert!(elapsed("Array(2e4).fill().map(() => new Date())") < 10);
    assert!((3000..3010).contains(&elapsed("for (let i = 0; i < 1e9; i++) if (Date.now() - start >= 3000) break")));
    assert!((3000..3010).contains(&elapsed("const now = () => Date.now(); do {} while (now() - start < 3000)")));
    assert!(matches!(notes("let i = 0; while (i < 1e9) i++", Runtime::Node26)[..], [NoteKind::Blocked { .. }]));
}

/// `eval` runs the same text with no probes in it.
#[test]
fn probes_change_no_result() {
    const STARTS: [&str; 8] = ["0", "1", "-7", "0.5", "true", "-0", "2 ** 53 - 9000", "{ valueOf: () => ++calls }"];
    const HEADS: [&str; 12] = [
        "for (let i = 0; i < n; i++)",
        "for (i = 3; i <= n; i += 7)",
        "for (var k = 0, i = n; i > -5; --i)",
        "for (; i < n * 1.5; i = i + 2)",
        "for (const i = 0; i < n; i++)",
        "outer: for (let i = n; i >= 0; i -= 1)",
        "while (i++ < n)",
        "while (++i <= n)",
        "while (n-- > 0)",
        "if (!n); else while (i < n)",
        "for (let i = 0; i < Math.pow(45, 2); i++)",
        "for (let i = await0; i < n; i++)",
    ];
    const BODIES: [&str; 22] = [
        ";",
        "a++",
        "a--",
        "a += i",
        "b -= i * 3",
        "a = a + (i + 2)",
        "b += 0.1",
        "b += i * 1e10",
        "b += a",
        "a += i * i",
        "b = i % 7",
        "Math.sqrt(i)",
        "Math.abs(b)",
        "var t = i * 2",
        "a += t",
        "for (let j = 0; j < 3; j++) b++",
        "for (var j = 1; j <= 2; j++) { a += i }",
        "for (let j = 0; j < 2; j++) a += j",
        "fixed++",
        "n -= 0",
        "e.message += 1 - 1 || ''",
        "try { (0, e).message.no.no } catch (error) { calls += error.name.length }",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut skipped = 0;
    for _ in 0..400 {
        let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
        let (head, first, second) = (pick(&HEADS), pick(&BODIES), pick(&BODIES[..14]));
        let step = if head.ends_with("(i < n)") { "i++" } else { "" };
        let body = if step.is_empty() && first == second {
            first.to_owned()
        } else {
            format!("{{ {first}\n{step}\n{second} }}")
        };
        let code = format!(
            "var calls = 0, a = {}, b = {}, i = {}, j, n = 8000, e = new Error('m'), await0 = 0; const fixed = 0; {}\n\
             try {{ {head} {body}\n}} catch (error) {{ calls = error.name }}\nconsole.log([a, b, i, j, n, calls], e.message)",
            pick(&STARTS),
            pick(&STARTS),
            pick(&STARTS[..5]),
            pick(&["", "", "", "Math.sqrt = () => ++calls"]),
        );
        let (probed, plain) = (run(&code, Runtime::Chromium), run(&format!("eval({code:?})"), Runtime::Chromium));
        assert_eq!((&probed.console, &probed.end), (&plain.console, &plain.end), "{code}");
        let last_ms = |trace: &Trace| trace.events.last().unwrap().time_ms;
        skipped += u32::from(last_ms(&probed) != last_ms(&plain));
    }
    assert!(skipped > 50, "only {skipped} loops were skipped");
}
