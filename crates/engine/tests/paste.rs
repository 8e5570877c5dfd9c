//! Text as it really arrives runs as the clean snippet does, or is refused with its cause.

use tickline_engine::prepare;
use tickline_trace::{End, Problem, ProblemKind, Runtime, SourceKind, Trace, limits};

const CLEAN: &str = "'use strict'
/* two
   lines */
setTimeout(() => console.log(`late
 reply`)) // it's last
Promise.resolve(4 / 2)
.then((half) => console.log(/[/'(]/.test('('), half))

console.log((function () { return this })() === undefined, '复制代码\u{a0}\u{200b}')";
const PRINTED: [&str; 3] = ["true 复制代码\u{a0}\u{200b}", "true 2", "late\n reply"];

fn run(source: &str, runtime: Runtime) -> Trace {
    prepare(source, SourceKind::Detect).unwrap_or_else(|problem| panic!("{problem:?} in\n{source}")).run(runtime, &[])
}

fn printed(source: &str, runtime: Runtime) -> Vec<String> {
    run(source, runtime).console.into_iter().map(|line| line.text).collect()
}

fn problem(source: &str) -> Problem {
    prepare(source, SourceKind::Detect).err().unwrap_or_else(|| panic!("accepted:\n{source}"))
}

fn numbered(gutter: fn(usize) -> String) -> String {
    CLEAN.lines().zip(1..).map(|(line, number)| format!("{}{line}\n", gutter(number))).collect()
}

fn pasted_forms() -> Vec<String> {
    vec![
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}#!/usr/bin/env node\n{CLEAN}"),
        CLEAN.replace(" => ", "\u{a0}=>\u{3000}"),
        CLEAN.replace("console.", "\u{200b}con\u{200b}sole\u{200d}.\u{2060}"),
        format!("```js\n{CLEAN}\n```"),
        format!("~~~\n{CLEAN}\n~~~\n"),
        format!("```javascript\n{CLEAN}"),
        format!("{CLEAN}\n```"),
        format!(
            "What's the `order`? 输出是什么？\r\n```JS title=a.js\r\n{CLEAN}\r\n```\r\nAnswer:\r\n```\r\n1 2\r\n```"
        ),
        format!("{CLEAN}\n复制代码"),
        format!("{CLEAN}复制代码(function () {{}})()复制代码let more"),
        format!("js复制代码{CLEAN}"),
        format!("scss\n 代码解读\n复制代码{CLEAN}"),
        format!("javascript\nCopy code\n{CLEAN}"),
        numbered(|number| format!("{number:>2} ")),
        numbered(|number| format!("{}", number + 95)),
        numbered(|number| format!("{number} | ")),
        numbered(|number| format!("{number}. ")) + "复制代码",
        format!("1\n2\n3\n{CLEAN}"),
        format!("<script>{CLEAN}</script>"),
        format!(
            "<!DOCTYPE html>\n<!-- <script>no()</script> -->\n<p title='>'>it's</p><SCRIPT type=text/javascript>\n{CLEAN} // end</SCRIPT><script type='text/template'><b></script>"
        ),
        format!("// index.html\n<script>\n{CLEAN}\n</script>"),
        format!("```html\n<body><script>{CLEAN}</script></body>\n```"),
    ]
}

#[test]
fn every_pasted_form_prints_what_the_clean_snippet_does() {
    for source in pasted_forms() {
        for runtime in [Runtime::Chromium, Runtime::Node26] {
            assert_eq!(printed(&source, runtime), PRINTED, "{source}");
        }
    }
}

#[test]
fn spans_point_into_the_pasted_text() {
    for source in pasted_forms() {
        let trace = run(&source, Runtime::Chromium);
        let site = trace.jobs.iter().find(|job| job.timer.is_some()).and_then(|job| job.site).unwrap();
        assert_eq!(Some(site.start as usize), source.find("setTimeout"), "{source}");
    }
}

#[test]
fn code_that_only_looks_pasted_is_left_alone() {
    for (source, expected) in [
        ("/*\n```js\nno()\n```\n*/\nconsole.log(1)", "1"),
        ("console.log(`\n<script>\n~~~\n// html: <p>\n`.length)", "27"),
        ("const 复制代码 = 3\nconsole.log(复制代码)", "3"),
        ("function copy复制代码() { return 4 }\nconsole.log(copy复制代码())", "4"),
        ("console.log('“a”，', 1 <2> (0)) // ‘b’；", "“a”， true"),
    ] {
        assert_eq!(printed(source, Runtime::Node26), [expected]);
    }
}

#[test]
fn each_script_of_a_page_sees_the_markup_before_it() {
    let count = "<script>console.log(document.querySelectorAll('p').length)</script>";
    assert_eq!(
        printed(&format!("<body>{count}<p></p><script></script><p></p>{count}<p>"), Runtime::Chromium),
        ["0", "2"]
    );
    let blocks = "```html\n<p id=a>text</p>\n```\n```js\nconsole.log(document.getElementById('a').textContent)\n```";
    assert_eq!(printed(blocks, Runtime::Chromium), ["text"]);
}

#[test]
fn a_script_that_cannot_be_loaded_stops_the_lane() {
    let page = "<script>console.log(1)</script>\n<script src=\"lib.js\"></script>\n<script>console.log(2)</script>";
    for runtime in [Runtime::Chromium, Runtime::Node10] {
        let trace = run(page, runtime);
        assert_eq!(trace.console.len(), 1);
        assert!(
            matches!(trace.end, End::Unsupported { api, span: Some(span) } if api.contains("lib.js") && span.line == 2)
        );
    }
}

#[test]
fn one_fix_repairs_all_punctuation() {
    for (source, kind, expected) in [
        (
            "console.log(“a，b”, ‘it's’）；\nconsole。log('c’)",
            ProblemKind::CurlyQuote { found: '“' },
            &["a，b it's", "c"][..],
        ),
        ("console.log（1，”x\"） // 好，", ProblemKind::FullWidth { found: '（' }, &["1 x"]),
    ] {
        let problem = problem(source);
        assert_eq!(problem.kind, kind);
        let mut fixed = source.to_owned();
        for edit in problem.fix.iter().rev() {
            fixed.replace_range(edit.span.start as usize..edit.span.end as usize, &edit.text);
        }
        assert_eq!(printed(&fixed, Runtime::Node26), expected);
    }
}

#[test]
fn other_languages_and_gaps_are_named() {
    for (source, kind) in [
        ("const wait = (ms: number): Promise<void> => sleep(ms)", ProblemKind::TypeScript),
        ("interface Job { id: string }", ProblemKind::TypeScript),
        ("new Promise<string>((resolve) => resolve('a'))", ProblemKind::TypeScript),
        ("const App = () => <p onClick={go}>it's</p>", ProblemKind::Jsx),
        ("setTimeout(() => {\n  ...\n  done()\n})", ProblemKind::Elision),
        ("fetch(...).then(() => { ... })", ProblemKind::Elision),
        ("start()\n……", ProblemKind::Elision),
        ("<p>Hello</p>", ProblemKind::NoScript),
        ("```sh\nnode a.js\n```\n```text\n1\n```", ProblemKind::NoScript),
        ("```js\na()\n```\nand\n```js\nb()\n```", ProblemKind::SeveralBlocks),
    ] {
        assert_eq!(problem(source).kind, kind, "{source}");
    }
    assert!(matches!(problem("f(...list,,)\n“a”").kind, ProblemKind::Syntax { .. }));
}

/// What opens a level, what lies innermost, and what closes a level.
const NESTS: [[&str; 3]; 18] = [
    ["(", "1", ")"],
    ["[", "", "]"],
    ["{", "", "}"],
    ["`${", "1", "}`"],
    ["f(')',", "1", ")"],
    ["!", "1", ""],
    ["- ", "1", ""],
    ["typeof ", "1", ""],
    ["new ", "Object", ""],
    ["a=", "1", ""],
    ["a=>", "1", ""],
    ["1**", "1", ""],
    ["a?1:", "1", ""],
    ["a?", "1", ":1"],
    ["if(a);else ", "1", ""],
    ["if(a){}\nelse ", "1", ""],
    ["for(;a;)", "1", ""],
    ["do ", ";", "while(a);"],
];

#[test]
fn nesting_is_allowed_up_to_the_limit_and_refused_far_past_it() {
    for [open, inside, close] in NESTS {
        let nested = |depth| format!("var a, f = String;{}{inside}{}", open.repeat(depth), close.repeat(depth));
        assert_eq!(run(&nested(limits::NESTING), Runtime::Chromium).end, End::Finished, "{open}");
        assert_eq!(problem(&nested(10_000)).kind, ProblemKind::TooDeep, "{open}");
    }
    assert_eq!(problem(&"async a=>".repeat(10_000)).kind, ProblemKind::TooDeep);
    let pyramid = |depth| format!("{}{}", "setTimeout(() => {".repeat(depth), "})".repeat(depth));
    assert_eq!(run(&pyramid(limits::NESTING / 2), Runtime::Node26).end, End::Finished);
    assert_eq!(problem(&format!("{}1{}", "(a=>a=>".repeat(199), ")".repeat(199))).kind, ProblemKind::TooDeep);
    assert_eq!(problem(&"a:".repeat(50_000)).kind, ProblemKind::TooDeep);
    assert!(matches!(problem(&format!("x = {}", "<a>".repeat(50_000))).kind, ProblemKind::Syntax { .. }));
}

#[test]
fn long_flat_code_is_not_nesting() {
    for link in
        ["+ -1", "|| !a", ".valueOf()", "?.valueOf()", "\na = a ? 1 : 2", ";if (a) a = 1; else a = 2", "// ((\n+ '(['"]
    {
        let source = format!("let a = 1\na = a {}\nconsole.log('done')", link.repeat(5000));
        assert_eq!(printed(&source, Runtime::Node26), ["done"], "{link}");
    }
}

/// Splices the pasted forms with each other and with awkward pieces.
#[test]
fn mangled_text_gets_an_answer_or_a_refusal_inside_the_text() {
    const PIECES: [&str; 24] = [
        "`",
        "${",
        "}",
        "'",
        "“",
        "’",
        "\\",
        "/",
        "/*",
        "\r",
        "\n```\n",
        "<script",
        "</script>",
        "<!--",
        " src=",
        "复制代码",
        "\u{200b}",
        "\u{2028}",
        "...",
        "（",
        "\n2 ",
        "e.message",
        "for(let i=0;i<1e4;i++);",
        "await ",
    ];
    let (forms, mut random) = (pasted_forms(), fastrand::Rng::with_seed(7));
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut source = random.choice(&forms).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let start = source.floor_char_boundary(random.usize(..=source.len()));
            let end = source.floor_char_boundary(start + random.choice([0, 0, 1, 5, 500]).unwrap());
            source.replace_range(start..end, random.choice(PIECES).unwrap());
        }
        match prepare(&source, SourceKind::Detect) {
            Ok(program) => {
                accepted += 1;
                let runtime = random.choice(Runtime::ALL).unwrap();
                assert_eq!(program.run(runtime, &[]).console, program.run_untraced(runtime, &[]).console, "{source}");
            }
            Err(problem) => {
                for span in problem.span.into_iter().chain(problem.fix.iter().map(|edit| edit.span)) {
                    assert!(source.get(span.start as usize..span.end as usize).is_some(), "{span:?} in {source}");
                }
            }
        }
    }
    assert!(accepted > 100, "only {accepted} texts ran");
}
