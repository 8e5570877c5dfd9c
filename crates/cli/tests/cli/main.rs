//! The command, as a user runs it.

mod exports;
mod run;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use tickline_draw::typeset::is_unsafe;

const TWO_TIMERS: &str = "\
setTimeout(() => { console.log('timer 1'); Promise.resolve().then(() => console.log('微任务 1')) })
setTimeout(() => { console.log('timer 2'); Promise.resolve().then(() => console.log('微任务 2')) })
";

/// Printed by [`hostile`], and also written out in its source.
const MARKUP: &str =
    r#"</script></pre><img src=x onerror="a('b')"> ``` | \| **b** _i_ [l](u) {{ v }} {% t %} &amp; ]]> -->"#;

fn hostile() -> String {
    let literal = serde_json::to_string(MARKUP).unwrap();
    format!(
        "/*\n```\n\n  \n    {MARKUP}\n\u{1b}[2J\u{7}\u{202e}\u{ffff}\n*/\n\nconsole.log({literal})\n\
         console.log('\\x1b[2J\\x00\\x7f\\x9b\\r\\u202e\\u2066\\uffff')\n"
    )
}

struct Outcome {
    code: Option<i32>,
    out: String,
    error: String,
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tickline"));
    command.args(arguments.split(' ')).env("LC_ALL", "C").current_dir(scratch());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn scratch() -> PathBuf {
    env!("CARGO_TARGET_TMPDIR").into()
}

/// Also checks that nothing it writes could steer a terminal.
fn tickline(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command(arguments).spawn().unwrap();
    // A command that refuses early has closed its input.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!([&out, &error].map(|text| text.chars().find(|&c| c != '\n' && is_unsafe(c))), [None; 2]);
    Outcome { code: output.status.code(), out, error }
}

fn answer(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let outcome = tickline(arguments, input);
    assert_eq!(outcome.code, Some(0), "{}", outcome.error);
    outcome.out
}

fn refusal(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let outcome = tickline(arguments, input);
    assert_eq!((outcome.code, outcome.out.as_str()), (Some(2), ""));
    outcome.error
}
