use crate::*;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

fn json_of(arguments: &str, input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&answer(arguments, input)).unwrap()
}

#[test]
fn json_has_the_promised_shape() {
    let order = json!({"console": [{"level": "warn", "text": "宏任务"}], "end": "finished", "uncaught": false});
    let lane = |runtime: &str| json!({"runtime": runtime, "complete": true, "orders": [order]});
    let source = "console.warn('宏任务')";
    assert_eq!(json_of("run - --json", source), json!({"runtimes": (["chromium", "node10", "node26"].map(lane))}));
    assert_eq!(
        json_of("run - --json --runtime node --runtime browser,node26", source),
        json!({"runtimes": (["node26", "chromium"].map(lane))})
    );
}

#[test]
fn a_snippet_that_crashes_or_never_ends_still_has_an_answer() {
    let order = |source| json_of("run - --json -r node", source)["runtimes"][0]["orders"][0].take();
    let crashed = order("throw new Error('x')");
    assert_eq!((&crashed["end"], &crashed["uncaught"]), (&json!("crashed"), &json!(true)));
    let endless = order("\nconst again = () => process.nextTick(again); again()");
    assert_eq!(endless["end"], "limit");
    assert!(endless["stopped"].as_str().unwrap().contains("line 2"));
}

#[test]
fn the_table_lines_up_and_explains() {
    let table = answer("run -", TWO_TIMERS);
    let rows: Vec<_> = table.lines().take_while(|line| !line.is_empty()).filter(|line| line.contains('│')).collect();
    let last_rule = |row: &&str| row[..row.rfind('│').unwrap()].width();
    assert!(rows.len() == 6 && rows.iter().all(|row| last_rule(row) == last_rule(&rows[0])), "{table}");
    for expected in ["timer 2 ≠", "They part at output line 2", "Node 10 (race)", "It happens when"] {
        assert!(table.contains(expected), "{expected} in {table}");
    }
    assert!(answer("run - --lang zh", TWO_TIMERS).contains("从第 2 行输出开始不同"));
}

#[test]
fn mjs_and_the_flag_mean_a_module() {
    let source = "console.log(typeof require)";
    std::fs::write(scratch().join("module.mjs"), source).unwrap();
    let printed = |arguments| json_of(arguments, source)["runtimes"][0]["orders"][0]["console"][0]["text"].take();
    assert_eq!(printed("run - --json -r node"), "function");
    assert_eq!(printed("run - --json -r node --module"), "undefined");
    assert_eq!(printed("run module.mjs --json -r node"), "undefined");
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let marked = format!("\u{feff}{TWO_TIMERS}");
    let expected = answer("run - --json", TWO_TIMERS);
    assert_eq!(answer("run - --json", &marked), expected);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(answer("run - --json", marked.encode_utf16().flat_map(order).collect::<Vec<_>>()), expected);
    }
}

#[test]
fn refusals_say_what_and_where() {
    assert!(refusal("run -", b"1\nconsole.log('\xba\xea')").contains("<stdin>:2: This is not UTF-8"));
    let syntax = refusal("run -", "1\nlet 名字 = = '\u{1b}[2J'");
    assert!(syntax.contains("<stdin>:2:10: Syntax error") && syntax.ends_with(&format!("\n{:>14}\n", "^")), "{syntax}");
    assert!(refusal("run absent.js", "").contains("Cannot read absent.js"));
    assert!(refusal("run - -r node12", "").contains("node11, node24"));
    assert!(refusal("link - --base javascript:x", "").contains("expected an address"));
    assert!(refusal("render - -o picture.jpg", "").contains(".svg, .png or .gif"));
}

#[test]
fn oversize_input_is_refused_before_its_end() {
    assert!(refusal("run -", " ".repeat(256 * 1024 + 1)).contains("256 KiB"));
    let mut child = command("run -").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let written = (0..1024).take_while(|_| input.write_all(&[b' '; 64 * 1024]).is_ok()).count();
    drop(input);
    assert!(written < 1024);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = command("run -").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(TWO_TIMERS.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn control_characters_are_spelled_out_in_the_table_and_kept_in_json() {
    assert!(answer("run - -r node", hostile()).contains(r"\u001b[2J\u0000\u007f\u009b\r\u202e\u2066\uffff"));
    let console = json_of("run - --json", hostile())["runtimes"][0]["orders"][0]["console"].take();
    assert_eq!(console[1]["text"], "\u{1b}[2J\0\u{7f}\u{9b}\r\u{202e}\u{2066}\u{ffff}");
}
