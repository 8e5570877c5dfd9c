//! What no recording can show: where Tickline's disk and network stand in for real ones, and how the lane says so.

use tickline_engine::prepare;
use tickline_trace::{End, Limit, NoteKind, Runtime, SourceKind, Trace};

fn run(source: &str, runtime: Runtime) -> Trace {
    prepare(source, SourceKind::Detect).unwrap().run(runtime, &[])
}

fn lines(trace: &Trace) -> Vec<&str> {
    trace.console.iter().map(|line| line.text.as_str()).collect()
}

fn nodes() -> impl Iterator<Item = Runtime> {
    Runtime::ALL.into_iter().filter(|runtime| runtime.is_node())
}

#[test]
fn the_fix_for_a_missing_file_makes_it() {
    let read =
        "require('fs').readFile('./data/a.txt', 'utf8', (error, text) => console.log(error ? error.code : text))";
    let sources = ["", "#!/usr/bin/env node\n", "'use strict'; "].map(|opening| format!("{opening}{read}"));
    for (source, runtime) in nodes().flat_map(|runtime| sources.iter().map(move |source| (source, runtime))) {
        let trace = run(source, runtime);
        assert_eq!(lines(&trace), ["ENOENT"]);
        let NoteKind::MissingFile { path, fix } = &trace.notes[0].kind else { panic!("{:?}", trace.notes) };
        assert_eq!(path, "data/a.txt");
        let mut fixed = source.to_owned();
        fixed.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.text);
        let trace = run(&fixed, runtime);
        assert_eq!((lines(&trace), trace.notes.len()), (vec!["some text"], 0));
    }
}

#[test]
fn a_file_name_cannot_put_code_in_the_fix() {
    let trace = run(r"require('fs').readFile('a\nalert(1)', (error) => console.log(error.code))", Runtime::Node26);
    assert_eq!((lines(&trace), trace.notes.len()), (vec!["ENOENT"], 0));
}

#[test]
fn a_server_that_only_listens_ends_as_still_waiting() {
    let source = "const server = require('http').createServer(() => {});\nserver.listen(3000, () => console.log('up'))";
    for runtime in nodes() {
        let trace = run(source, runtime);
        assert_eq!(lines(&trace), ["up"]);
        assert!(matches!(trace.end, End::Limit { limit: Limit::Listening, span: Some(span) } if span.line == 1));
        assert_eq!(run(&format!("{source}.unref()"), runtime).end, End::Finished);
    }
}

#[test]
fn a_request_to_another_machine_gets_a_labelled_reply() {
    let source = "require('https').get('https://example.com/a', (reply) => {
        console.log(reply.statusCode);
        reply.on('data', () => console.log('data')).on('end', () => console.log('end'));
    })";
    for runtime in nodes() {
        let trace = run(source, runtime);
        assert_eq!(lines(&trace), ["200", "data", "end"]);
        assert!(
            matches!(&trace.notes[0].kind, NoteKind::SimulatedNetwork { url, .. } if url == "https://example.com/a")
        );
    }
}

#[test]
fn fetch_does_not_make_up_a_reply_from_the_snippets_own_server() {
    let source = "require('http').createServer(() => {}).listen(3000, () => fetch('http://localhost:3000/'))";
    assert!(matches!(run(source, Runtime::Node26).end, End::Unsupported { .. }));
}

#[test]
fn what_is_not_modelled_stops_the_lane_by_name() {
    for (source, name) in [("require('zlib')", "require('zlib')"), ("require('fs').watch('.')", "fs.watch")] {
        let end = run(source, Runtime::Node24).end;
        assert!(matches!(&end, End::Unsupported { api, .. } if api == name), "{end:?}");
    }
}

#[test]
fn a_huge_buffer_or_file_is_refused() {
    for source in ["Buffer.alloc(2e9)", "const fs = require('fs'); fs.writeSync(fs.openSync('a', 'w'), 'x', 2e9)"] {
        assert!(matches!(run(source, Runtime::Node26).end, End::Limit { limit: Limit::Memory, .. }), "{source}");
    }
}
