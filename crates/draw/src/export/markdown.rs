//! The code, a table of its orders, the reason they differ, and the link.

use super::{Report, source_lines};
use crate::typeset::{shorten, visible};
use crate::{Style, Text, explain, names};
use std::fmt::Write;
use tickline_trace::{Trace, differs_at};

const MAX_LINES: usize = 100;
const MAX_LINE_CHARS: usize = 200;
const MAX_ORDERS_PER_LANE: usize = 4;

impl Report<'_> {
    /// `url` comes from [`Site::link`](super::Site::link).
    pub fn markdown(&self, url: &str) -> String {
        let lines = source_lines(self.source);
        let tabs_kept = |line: &String| line.split('\t').map(visible).collect::<Vec<_>>().join("\t");
        let code = lines.iter().map(tabs_kept).collect::<Vec<_>>().join("\n");
        let fence = fence_for(&code, 3);
        let mut blocks = vec![format!("{fence}js\n{code}\n{fence}")];

        let mut columns = Vec::new();
        let mut remarks = Vec::new();
        for lane in &self.lanes {
            let runtime = names::lane(self.words, lane.shown.trace().runtime);
            for (index, &order) in lane.all.iter().enumerate().take(MAX_ORDERS_PER_LANE) {
                columns.push((self.order_title(lane, index), order));
                if index > 0 {
                    remarks.push((self.order_title(lane, index), explain::causes(self.words, order)));
                }
            }
            if let more @ 1.. = lane.all.len().saturating_sub(MAX_ORDERS_PER_LANE) {
                remarks.push((runtime.clone(), self.own_words.text("export-more-orders", &[("count", &more)])));
            }
            remarks.extend(self.remarks(lane).into_iter().map(|remark| (runtime.clone(), remark)));
        }
        blocks.extend(self.table(&columns));
        for verdict in &self.verdicts {
            blocks.push(format!("**{}**", literal(&verdict.title)));
            blocks.extend(verdict.paragraphs.iter().map(prose));
        }
        let separator = self.own_words.plain("export-separator");
        let items: Vec<_> =
            remarks.iter().map(|(about, text)| format!("- {about}{separator}{}", prose(text))).collect();
        blocks.extend((!items.is_empty()).then(|| items.join("\n")));
        blocks.push(format!("[{}]({url})\n", self.own_words.plain("export-open")));
        blocks.join("\n\n")
    }

    fn table(&self, columns: &[(String, &Trace)]) -> Vec<String> {
        let length = columns.iter().map(|(_, order)| order.console.len()).max().unwrap_or(0);
        let row = |first: &str, cell: &dyn Fn(&(String, &Trace)) -> String| {
            format!("| {first} | {} |", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        let mut rows = vec![row("#", &|(title, _)| title.clone()), row("--:", &|_| "---".into())];
        for line in 0..length.min(MAX_LINES) {
            rows.push(row(&(line + 1).to_string(), &|(_, order)| {
                let Some(printed) = order.console.get(line) else { return String::new() };
                let mark = if differs_at(order, self.reference(), line) { " ≠" } else { "" };
                literal(&visible(&shorten(&printed.text, MAX_LINE_CHARS))) + mark
            }));
        }
        let cut = self.own_words.format("export-more-output", &[("count", &length.saturating_sub(MAX_LINES))]);
        [(length > 0).then(|| rows.join("\n")), (length > MAX_LINES).then_some(cut)].into_iter().flatten().collect()
    }
}

/// More backticks than any run of them in `code`.
fn fence_for(code: &str, least: usize) -> String {
    "`".repeat(code.split(|character| character != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

/// One line that reads as it is written, even in a table, MDX or a blog's template.
fn literal(text: &str) -> String {
    let mut markdown = String::new();
    for character in text.chars() {
        match character {
            '<' | '>' | '&' | '|' | '{' | '}' | '@' => _ = write!(markdown, "&#{};", character as u32),
            '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '$' => markdown.extend(['\\', character]),
            _ => markdown.push(character),
        }
    }
    markdown.replace("://", "\\://")
}

/// Bold is dropped: beside Chinese punctuation, Markdown does not read `**` as emphasis.
fn prose(text: &Text) -> String {
    let run = |(style, run): &(Style, String)| match style {
        Style::Code if !run.contains(['`', '{']) => format!("`{run}`"),
        _ => literal(run),
    };
    text.0.iter().map(run).collect()
}
