//! What watching costs, and how it grows. Prints rows of the table in docs/performance.md.

use std::{env, fs, hint::black_box, process::Command, time::Instant};
use tickline_engine::{Program, prepare};
use tickline_trace::{End, Runtime, SourceKind, Trace};

const ROUNDS: usize = 15;
const FEW: usize = 10_000;
const MANY: usize = 100_000;

/// Each runs `N` callbacks.
const SHAPES: [(&str, Runtime, &str); 6] = [
    (
        "a `then` chain",
        Runtime::Node26,
        "let p = Promise.resolve(0); for (let i = 0; i < N; i++) p = p.then(n => n + 1)",
    ),
    ("an `await` loop", Runtime::Node26, "(async () => { for (let i = 0; i < N; i++) await i })()"),
    ("ticks that log", Runtime::Node26, "for (let i = 0; i < N; i++) process.nextTick(() => console.log(i))"),
    ("chained immediates", Runtime::Node26, "let n = 0; (function next() { if (n++ < N) setImmediate(next) })()"),
    ("Node 10 timers", Runtime::Node10, "for (let i = 0; i < N; i++) setTimeout(() => {}, i % 50)"),
    (
        "browser timers with promises",
        Runtime::Chromium,
        "for (let i = 0; i < N / 2; i++) setTimeout(() => Promise.resolve().then(() => {}), i % 50)",
    ),
];

const HEAVY: [(&str, &str); 3] = [
    ("recursion", "const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(29)"),
    ("a loop of arithmetic", "let x = 1; for (let i = 0; i < 2e6; i++) x = (x * 31 + i) % 1000003"),
    (
        "sorting objects",
        "Array.from({ length: 5e4 }, (_, i) => ({ key: String(i * 7919 % 10007) })).sort((a, b) => a.key < b.key ? -1 : 1)",
    ),
];

fn main() {
    if let [_, flag, shape, callbacks] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--peak"
    {
        return print_peak(shape.parse().unwrap(), callbacks.parse().unwrap());
    }
    let mut growth = Vec::new();
    for (index, (name, runtime, source)) in SHAPES.into_iter().enumerate() {
        let (few, many) = (program(source, FEW), program(source, MANY));
        let [traced, untraced, tenth] =
            quickest([&|| finish(many.run(runtime, &[])), &|| finish(many.run_untraced(runtime, &[])), &|| {
                finish(few.run(runtime, &[]))
            }]);
        println!("{}", row(&format!("100,000 callbacks traced: {name}"), "ms", traced, untraced, "untraced", "3×"));
        growth.push(row(&format!("10× the callbacks, time: {name}"), "ms", traced, tenth, "for 10,000", "12×"));
        if let (Some(many), Some(few)) = (peak_mb(index, MANY), peak_mb(index, FEW)) {
            growth.push(row(&format!("10× the callbacks, memory: {name}"), "MB", many, few, "for 10,000", "12×"));
        }
    }
    for (name, source) in HEAVY {
        let heavy = program(source, 0);
        let [traced, plain] = quickest([&|| finish(heavy.run(Runtime::Node26, &[])), &|| run_plainly(source)]);
        println!("{}", row(&format!("CPU-heavy code traced: {name}"), "ms", traced, plain, "plain QuickJS", "1.5×"));
    }
    growth.sort_by_key(|row| row.contains("memory"));
    println!("{}", growth.join("\n"));
}

fn row(what: &str, unit: &str, measured: f64, beside: f64, which: &str, target: &str) -> String {
    format!("| {what} | {measured:.1} {unit} | {beside:.1} {unit} {which} | {:.2}× | {target} |", measured / beside)
}

fn program(source: &str, callbacks: usize) -> Program {
    prepare(&format!("const N = {callbacks};\n{source}"), SourceKind::Detect).unwrap()
}

/// A run that was cut short would flatter the figures.
fn finish(trace: Trace) {
    assert_eq!(black_box(trace).end, End::Finished);
}

fn run_plainly(source: &str) {
    let runtime = rquickjs::Runtime::new().unwrap();
    // In a function, as Node has it: variables are quicker there than at the top of a script.
    let wrapped = format!("(function () {{ {source} }})()");
    rquickjs::Context::full(&runtime).unwrap().with(|ctx| ctx.eval::<(), _>(wrapped).unwrap());
}

/// Each one's best time in milliseconds. They take turns, so that a busy moment is fair to all.
fn quickest<const N: usize>(contenders: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (best, run) in best.iter_mut().zip(contenders) {
            let began = Instant::now();
            run();
            *best = best.min(began.elapsed().as_secs_f64() * 1000.0);
        }
    }
    best
}

/// A process's peak never falls, so each is measured in a new one.
fn peak_mb(shape: usize, callbacks: usize) -> Option<f64> {
    let mut child = Command::new(env::current_exe().unwrap());
    let output = child.args(["--peak", &shape.to_string(), &callbacks.to_string()]).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}

/// What the run adds to an engine that has already run once. Only Linux tells, so elsewhere it prints nothing.
fn print_peak(shape: usize, callbacks: usize) {
    let (_, runtime, source) = SHAPES[shape];
    let peak_after = |callbacks| {
        finish(program(source, callbacks).run(runtime, &[]));
        let status = fs::read_to_string("/proc/self/status").ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    if let (Some(before), Some(after)) = (peak_after(2), peak_after(callbacks)) {
        println!("{}", (after - before) * 1024.0 / 1e6);
    }
}
