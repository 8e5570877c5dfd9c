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

#[test]
fn what_waits_outside_the_heap_counts_as_memory() {
    let floods = [
        "setTimeout(() => {}, 1, ...list)",
        "setImmediate(() => {}, ...list)",
        "process.nextTick(() => {}, ...list)",
        "fs.writeFileSync('file' + i, text)",
        "fs.writeFile('file', text, () => {})",
        "socket.send(text, 1)",
        "AbortSignal.any({ length: 3e7 })",
        "Buffer.alloc(1e8).toString('hex')",
    ];
    let opening = "const fs = require('fs'), socket = require('dgram').createSocket('udp4');
        const list = Array(400).fill(0), text = 'x'.repeat(1e7);";
    for flood in floods {
        let end = run(&format!("{opening} for (let i = 0; ; i++) {flood}"), Runtime::Node26).end;
        assert!(matches!(end, End::Limit { limit: Limit::Memory, .. }), "{flood}: {end:?}");
    }
}

#[test]
fn a_file_that_is_written_again_gives_its_memory_back() {
    let source = "const text = 'x'.repeat(1e7); for (let i = 0; i < 20; i++) require('fs').writeFileSync('a', text)";
    assert_eq!(run(source, Runtime::Node26).end, End::Finished);
}

#[test]
fn walking_a_large_folder_or_many_open_requests_takes_fuel() {
    let folder = "const fs = require('fs'); fs.mkdirSync('d');
        for (let i = 0; i < 3000; i++) fs.writeFileSync('d/' + i, '');
        for (let i = 0; i < 3000; i++) try { fs.rmdirSync('d') } catch (error) {}";
    let requests = "for (let i = 0; i < 6000; i++) fetch('http://example.com/');
        let turns = 0; (function again() { if (++turns < 8000) setImmediate(again) })()";
    for source in [folder, requests] {
        let end = run(source, Runtime::Node26).end;
        assert!(matches!(end, End::Limit { limit: Limit::Fuel, .. }), "{source}: {end:?}");
    }
}

#[test]
fn an_emitter_takes_many_listeners() {
    let source = "const emitter = new (require('events'))().setMaxListeners(0); let calls = 0;
        for (let i = 0; i < 20000; i++) emitter.on('a', () => calls++);
        emitter.emit('a'); console.log(calls)";
    assert_eq!(lines(&run(source, Runtime::Node26)), ["20000"]);
}

#[test]
fn a_buffer_whose_length_cannot_be_read_is_no_panic() {
    let source = "Object.defineProperty(Buffer.prototype, 'length', { get() { throw 1 } });
        const stream = new (require('stream').Writable)({ write() {} });
        stream.write('abc'); console.log(stream.writableLength)";
    assert_eq!(lines(&run(source, Runtime::Node26)), ["3"]);
}

/// As Node 26 prints it.
#[test]
fn replacing_date_or_symbol_changes_no_built_in_module() {
    let source = "const fs = require('fs'); Date = Symbol = null;
        console.log(typeof fs.statSync('/').mtime.getTime(), String(process))";
    assert_eq!(lines(&run(source, Runtime::Node26)), ["number [object process]"]);
}

/// As Node 26 prints it.
#[test]
fn a_long_array_that_is_shown_whole_keeps_its_last_item_in_the_grid() {
    let source = "const text = require('util').inspect(Array(101).fill(1), { maxArrayLength: null });
        console.log(text.split('\\n').at(-2))";
    assert_eq!(lines(&run(source, Runtime::Node26)), ["  1, 1, 1, 1, 1"]);
}
