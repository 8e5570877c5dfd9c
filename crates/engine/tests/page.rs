//! What the recorder cannot hold the browser lanes to: a user's click, notes, made-up replies and limits.

use tickline_engine::prepare;
use tickline_trace::{Action, End, Limit, NoteKind, Runtime, SourceKind, Trace};

const CLICKED: &str = r#"
// html: <div id="panel"><button id="knob">go</button></div>
// click: #knob
new MutationObserver(() => console.log('observer')).observe(panel, { attributes: true });
for (const element of [knob, panel]) {
  element.addEventListener('click', (event) => {
    console.log(element.id, event.isTrusted);
    setTimeout(() => console.log('timer'));
    requestAnimationFrame(() => console.log('frame'));
    queueMicrotask(() => console.log('microtask'));
    panel.title = element.id;
  });
}"#;

fn run(source: &str) -> Trace {
    prepare(source, SourceKind::Detect).unwrap().run(Runtime::Chromium, &[])
}

fn printed(trace: &Trace) -> String {
    trace.console.iter().map(|line| &line.text[..]).collect::<Vec<_>>().join(", ")
}

/// The order is that of Chromium 156 under a mouse click sent through its debugging protocol.
#[test]
fn a_users_click_drains_between_listeners_and_renders_before_timers() {
    let trace = run(CLICKED);
    let real = "knob true, microtask, observer, panel true, microtask, observer, frame, frame, timer, timer";
    assert_eq!(printed(&trace), real);
    assert_eq!(trace.click_targets, ["#panel", "#knob"]);
    assert_eq!(trace.notes[0].kind, NoteKind::SimulatedClick { selector: "#knob".into() });
}

#[test]
fn listeners_are_jobs_that_do_not_nest() {
    let others = "addEventListener('unhandledrejection', () => {}); Promise.reject(1); Promise.reject(2);
        onload = onmessage = async () => await 1; addEventListener('message', () => { throw 1 }); postMessage(0)";
    for source in [CLICKED, others] {
        let mut running = None;
        for event in run(source).events {
            match event.action {
                Action::Start(job) => assert_eq!(running.replace(job), None),
                Action::End(job) => assert_eq!(running.take(), Some(job)),
                Action::Print(_) => assert!(running.is_some()),
                _ => {}
            }
        }
        assert_eq!(running, None);
    }
}

#[test]
fn the_fix_for_missing_elements_makes_the_snippet_run() {
    let source = "const outer = document.querySelector('.outer'), inner = document.getElementById('inner');
        outer.onclick = () => console.log('bubbled');
        inner.click();";
    let broken = run(source);
    assert!(broken.uncaught);
    let NoteKind::MissingElement { fix: Some(fix), .. } = &broken.notes[0].kind else { panic!("{:?}", broken.notes) };
    let mut fixed = source.to_owned();
    fixed.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.text);
    assert_eq!(printed(&run(&fixed)), "bubbled");
}

#[test]
fn a_pages_script_sees_only_what_comes_before_it() {
    let count = "<script>console.log(document.querySelectorAll('p').length, !!document.body)</script>";
    let page = format!("<html><head>{count}</head><body onload='console.log(\"load\")'><p>{count}<p></body></html>");
    assert_eq!(printed(&run(&page)), "0 false, 1 true, load");
}

#[test]
fn a_made_up_delay_is_labelled_and_leaves_the_search_open() {
    let alone = "fetch('https://example.com/').then(() => console.log('reply'));";
    for runtime in [Runtime::Chromium, Runtime::Node26] {
        let orders = |source: &str| prepare(source, SourceKind::Detect).unwrap().orders(runtime);
        assert!(orders(alone).complete);
        let raced = orders(&format!("{alone} setTimeout(() => console.log('timer'), 1000)"));
        assert!(!raced.complete);
        assert_eq!(raced.traces.iter().map(printed).collect::<Vec<_>>(), ["reply, timer", "timer, reply"]);
        assert!(matches!(raced.traces[0].notes[0].kind, NoteKind::SimulatedNetwork { .. }));
    }
}

#[test]
fn layout_stops_the_lane_by_name() {
    let End::Unsupported { api, span } = run("\ndocument.body.offsetWidth").end else { panic!("it went on") };
    assert_eq!((&api[..], span.unwrap().line), ("HTMLElement.offsetWidth", 2));
}

#[test]
fn a_page_that_keeps_growing_is_cut() {
    for step in ["body.append(body.cloneNode(true))", "body.innerHTML += body.innerHTML + '<b>text</b>'"] {
        assert!(matches!(
            run(&format!("const {{ body }} = document; body.append('a'.repeat(1e4)); for (;;) {step}")).end,
            End::Limit { .. }
        ));
    }
}

#[test]
fn broken_markup_is_read_to_its_end() {
    for markup in ["<", "<a", "<a b=", "<a b='é", "</", "<!--", "<a =é/ >&#xffffffff;&é", "<script>é</scrip", "<a　b"]
    {
        assert_eq!(printed(&run(&format!("document.body.innerHTML = {markup:?}; console.log('read')"))), "read");
    }
}

#[test]
fn timers_that_wait_with_much_code_or_many_arguments_count_as_memory() {
    for arguments in ["text", "() => {}, 1, ...list"] {
        let source =
            format!("const list = Array(400).fill(0), text = ' '.repeat(1e7); for (;;) setTimeout({arguments})");
        assert!(matches!(run(&source).end, End::Limit { limit: Limit::Memory, .. }), "{arguments}");
    }
}

#[test]
fn gathering_long_text_or_visiting_many_observers_takes_fuel() {
    let text = "const area = document.createElement('textarea'); area.append('x'.repeat(3e6)); area.value = 'a';
        for (let i = 0; i < 1000; i++) area.value";
    let observers = "for (let i = 0; i < 6000; i++) new ResizeObserver(() => {});
        let frames = 0; (function again() { if (++frames < 7000) requestAnimationFrame(again) })()";
    for source in [text, observers] {
        assert!(matches!(run(source).end, End::Limit { limit: Limit::Fuel, .. }), "{source}");
    }
}
