//! The output of `link` and `embed`.

use crate::Refusal;
use crate::arguments::{EmbedFormat, ShareOptions};
use crate::snippet::Snippet;
use tickline_draw::{Words, explain};
use tickline_trace::{Cursor, Language, Link, StepMode};

/// `None` is the bare link. `language` is set only when asked for, since otherwise the reader's is used.
pub fn answer(
    snippet: &Snippet,
    options: &ShareOptions,
    language: Option<Language>,
    format: Option<EmbedFormat>,
    words: &Words,
) -> Result<String, Refusal> {
    let link = Link {
        source: snippet.source.clone(),
        kind: snippet.kind,
        lanes: snippet.runtimes.iter().map(|&runtime| runtime.into()).collect(),
        cursor: options.step.map(|step| Cursor { mode: StepMode::Callback, step }),
        quiz: options.quiz,
        language,
        theme: options.theme.0,
        autoplay: options.autoplay,
        editable: options.editable,
    };
    let site = &options.base;
    let text = match format {
        None => site.link(&link),
        Some(EmbedFormat::Widget) => Ok(site.widget(&link)),
        Some(EmbedFormat::Iframe) => site.iframe(&link),
        Some(EmbedFormat::Markdown) => {
            site.link(&link).map(|url| snippet.report(words, |report| report.markdown(&url)))
        }
    };
    text.map(|text| format!("{}\n", text.trim_end()))
        .map_err(|error| Refusal(explain::link_error(words, error).to_string()))
}
