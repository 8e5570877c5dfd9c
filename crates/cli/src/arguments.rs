//! The command line. Its doc comments are the help text.

use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;
use tickline_draw::export::Site;
use tickline_trace::{Language, Runtime, Theme};

/// Shows every order in which browsers and Node versions can run a JavaScript snippet.
#[derive(Parser)]
#[command(name = "tickline", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// The language: en or zh [default: the locale's; for links and embeds, the reader's]
    #[arg(long, global = true, value_parser = language)]
    pub lang: Option<Language>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print each runtime's orders side by side
    Run {
        #[command(flatten)]
        input: Input,
        /// Print JSON in place of the table
        #[arg(long)]
        json: bool,
    },
    /// Print a link that opens the snippet in the playground
    Link {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        options: ShareOptions,
    },
    /// Print the HTML or Markdown to paste into a post
    Embed {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        options: ShareOptions,
        #[arg(long, value_enum, default_value_t)]
        format: EmbedFormat,
    },
    /// Draw the timelines as SVG, PNG or animated GIF
    Render {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        options: RenderOptions,
    },
}

#[derive(Args)]
pub struct Input {
    /// The snippet, or - for standard input
    pub file: PathBuf,
    /// chromium (or browser), firefox, node8, node10, node11, node24, node26 (or node); repeat it or use commas
    #[arg(short, long = "runtime", alias = "runtimes", value_name = "RUNTIME", value_delimiter = ',')]
    #[arg(value_parser = runtime, default_values = Runtime::DEFAULT_LANES.map(Runtime::id))]
    pub runtimes: Vec<Runtime>,
    /// Run it as an ES module, as for .mjs files and module syntax
    #[arg(long)]
    pub module: bool,
}

#[derive(Args)]
pub struct ShareOptions {
    /// The address at which Tickline is hosted
    #[arg(long, value_name = "URL", value_parser = site)]
    pub base: Site,
    /// auto, light or dark
    #[arg(long, default_value = "auto", value_parser = theme_choice)]
    pub theme: ThemeChoice,
    /// The callback to open at, from 1
    #[arg(long)]
    pub step: Option<u32>,
    /// Play when it comes into view
    #[arg(long)]
    pub autoplay: bool,
    /// Open in "guess the order"
    #[arg(long)]
    pub quiz: bool,
    /// Let the widget's reader change the code
    #[arg(long)]
    pub editable: bool,
}

#[derive(Args)]
pub struct RenderOptions {
    /// The file to write: .svg, .png or .gif
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// light or dark
    #[arg(long, default_value = "light", value_parser = theme)]
    pub theme: Theme,
    /// Draw the queues at this callback, from 1, in place of the finished run
    #[arg(long)]
    pub step: Option<u32>,
    /// Make an SVG play; a GIF always does
    #[arg(long, conflicts_with = "step")]
    pub animate: bool,
    /// Pixels for each point of the drawing [default: 2 for PNG, 1 for GIF]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=3))]
    pub scale: Option<u32>,
}

/// `None` is `auto`.
#[derive(Clone, Copy)]
pub struct ThemeChoice(pub Option<Theme>);

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum EmbedFormat {
    /// A script tag and <tickline-embed>
    #[default]
    Widget,
    /// For hosts that allow no scripts
    Iframe,
    /// The code, a table of its orders and a link
    Markdown,
}

impl Arguments {
    pub fn language(&self) -> Language {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = || Language::from_tag(&["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable)?);
        self.lang.or_else(locale).unwrap_or_default()
    }
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("expected en or zh")
}

fn runtime(id: &str) -> Result<Runtime, String> {
    Runtime::from_id(id).ok_or_else(|| format!("expected one of {}", Runtime::ALL.map(Runtime::id).join(", ")))
}

fn theme(id: &str) -> Result<Theme, &'static str> {
    Theme::from_id(id).ok_or("expected light or dark")
}

fn theme_choice(id: &str) -> Result<ThemeChoice, &'static str> {
    let theme = Theme::from_id(id);
    if theme.is_some() || id == "auto" { Ok(ThemeChoice(theme)) } else { Err("expected auto, light or dark") }
}

fn site(base: &str) -> Result<Site, &'static str> {
    Site::new(base).ok_or("expected an address such as https://example.org/tickline/, or a path such as /tickline/")
}
