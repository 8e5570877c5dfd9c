//! The output of `run`: the usual orders side by side, where they part, then each lane's notes and other orders.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table};
use tickline_draw::export::{Lane, Report};
use tickline_draw::typeset::{shorten, visible};
use tickline_draw::{Words, explain, names};
use tickline_trace::{Level, Line, Trace, differs_at};

const MAX_ROWS: usize = 500;
const MAX_CELL_CHARS: usize = 2000;
/// Unusual orders beside the usual one in each table.
const ORDERS_PER_TABLE: usize = 3;
/// Where the output is not a terminal.
const DEFAULT_WIDTH: u16 = 160;
/// A rule under the heading and between columns, and no frame.
const RULES: &str = "     ─┼ │          ";

pub fn answer(report: &Report) -> String {
    let words = report.words;
    let heading = |lane: &Lane| {
        let count = names::order_count(words, lane.all.len(), lane.complete);
        format!("{}\n{count}", names::lane(words, lane.shown.trace().runtime))
    };
    let usual: Vec<_> = report.lanes.iter().map(|lane| (heading(lane), lane.shown.trace())).collect();
    let mut blocks = vec![table(words, &usual, report.reference())];
    for verdict in &report.verdicts {
        let paragraphs = verdict.paragraphs.iter().map(ToString::to_string);
        blocks.push(section(&verdict.title, paragraphs.chain(verdict.reference.map(|reference| reference.url.into()))));
    }
    for lane in &report.lanes {
        let remarks = report.remarks(lane);
        if !remarks.is_empty() {
            blocks.push(section(
                &names::lane(words, lane.shown.trace().runtime),
                remarks.iter().map(ToString::to_string),
            ));
        }
        let others: Vec<usize> = (1..lane.all.len()).collect();
        for batch in others.chunks(ORDERS_PER_TABLE) {
            let column = |&order: &usize| (report.order_title(lane, order), lane.all[order]);
            blocks.push(table(words, &[0].iter().chain(batch).map(column).collect::<Vec<_>>(), lane.all[0]));
            let cause = |(title, order): (String, &Trace)| {
                let end = (order.end != lane.all[0].end).then(|| explain::end(words, order).to_string());
                section(&title, [explain::causes(words, order).to_string()].into_iter().chain(end))
            };
            blocks.push(batch.iter().map(column).map(cause).collect::<Vec<_>>().join("\n"));
        }
    }
    blocks.join("\n\n") + "\n"
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    lines.fold(title.to_owned(), |text, line| text + "\n  " + &line)
}

/// Lines that differ from those of `reference` are marked.
fn table(words: &Words, columns: &[(String, &Trace)], reference: &Trace) -> String {
    let width = terminal_size::terminal_size_of(std::io::stdout()).map_or(DEFAULT_WIDTH, |(width, _)| width.0);
    let mut table = Table::new();
    table.load_preset(RULES).set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    table.set_header([""].into_iter().chain(columns.iter().map(|(heading, _)| heading.as_str())));
    let rows = columns.iter().map(|(_, order)| order.console.len()).max().unwrap_or(0);
    for row in 0..rows.min(MAX_ROWS) {
        let cells = columns.iter().map(|(_, order)| cell(order.console.get(row), differs_at(order, reference, row)));
        table.add_row([(row + 1).to_string()].into_iter().chain(cells));
    }
    if let Some(numbers) = table.column_mut(0) {
        numbers.set_constraint(ColumnConstraint::ContentWidth).set_cell_alignment(CellAlignment::Right);
    }
    match rows.saturating_sub(MAX_ROWS) {
        0 => table.trim_fmt(),
        count => table.trim_fmt() + "\n" + &words.format("cli-more-lines", &[("count", &count)]),
    }
}

fn cell(line: Option<&Line>, differs: bool) -> String {
    let Some(line) = line else { return String::new() };
    let level = match line.level {
        Level::Log | Level::Info | Level::Debug => "",
        Level::Warn => "[warn] ",
        Level::Error => "[error] ",
        Level::Alert => "[alert] ",
    };
    let text = shorten(&line.text, MAX_CELL_CHARS).split('\n').map(visible).collect::<Vec<_>>().join("\n");
    format!("{level}{text}{}", if differs { " ≠" } else { "" })
}
