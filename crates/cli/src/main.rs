//! The `tickline` command: reads a snippet, and writes a table, JSON, a link, embed HTML or a picture.
//!
//! It knows nothing of how the snippet runs or how it is drawn.

mod arguments;
mod fonts;
mod json;
mod lanes;
mod render;
mod share;
mod snippet;
mod table;

use arguments::{Arguments, Command};
use clap::Parser;
use snippet::Snippet;
use std::cell::OnceCell;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use tickline_draw::Words;
use tickline_trace::Language;

/// The parser recurses, and a main thread's stack can be as small as 1 MiB.
const STACK_BYTES: usize = 32 * 1024 * 1024;

/// Why the command has no answer, in words that are safe for a terminal.
struct Refusal(String);

/// The messages, read when first wanted: most JSON needs none.
struct Catalogue {
    language: Language,
    words: OnceCell<Words>,
}

impl Catalogue {
    fn words(&self) -> &Words {
        self.words.get_or_init(|| {
            let mut words = Words::built_in(self.language);
            words.add(match self.language {
                Language::English => include_str!("../messages/en/cli.ftl"),
                Language::Chinese => include_str!("../messages/zh/cli.ftl"),
            });
            words
        })
    }
}

fn main() -> io::Result<ExitCode> {
    let arguments = Arguments::parse();
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let catalogue = Catalogue { language: arguments.language(), words: OnceCell::new() };
        match answer(&arguments, &catalogue).and_then(|answer| print(&answer, &catalogue)) {
            Ok(()) => ExitCode::SUCCESS,
            Err(Refusal(message)) => {
                warn(&message);
                ExitCode::from(2)
            }
        }
    })?;
    Ok(worker.join().unwrap_or(ExitCode::FAILURE))
}

fn answer(arguments: &Arguments, catalogue: &Catalogue) -> Result<String, Refusal> {
    let read = |input| Snippet::read(input, catalogue);
    match &arguments.command {
        Command::Run { input, json: true } => Ok(json::answer(&read(input)?, catalogue)),
        Command::Run { input, json: false } => Ok(read(input)?.report(catalogue.words(), table::answer)),
        Command::Render { input, options } => {
            render::save(&read(input)?, options, catalogue.words()).map(|()| String::new())
        }
        Command::Link { input, options } => {
            share::answer(&read(input)?, options, arguments.lang, None, catalogue.words())
        }
        Command::Embed { input, options, format } => {
            share::answer(&read(input)?, options, arguments.lang, Some(*format), catalogue.words())
        }
    }
}

fn print(answer: &str, catalogue: &Catalogue) -> Result<(), Refusal> {
    let mut output = io::stdout().lock();
    match output.write_all(answer.as_bytes()).and_then(|()| output.flush()) {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Refusal(catalogue.words().format("cli-cannot-write", &[("file", &"<stdout>"), ("error", &error)])))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic when nobody is listening.
fn warn(message: &str) {
    _ = writeln!(io::stderr(), "tickline: {message}");
}
