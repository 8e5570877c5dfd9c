//! Breaks an object's entries into lines.

use super::inspect::Inspector;
use super::primitives::length;
use super::shapes::Shape;
use tickline_trace::Runtime;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// A browser's preview.
    OneLine,
    /// Node before 12: entries hang from the opening bracket.
    Hanging,
    /// The brackets get their own lines, except on this many of the innermost levels.
    Block { compact: usize },
}

impl Inspector<'_> {
    /// `height` is how many levels lie below this object's last entries.
    pub(super) fn lay_out(&self, shape: &Shape, entries: Vec<String>, height: usize, are_numbers: bool) -> String {
        let Shape { base, open, close, .. } = shape;
        let margin = format!("\n{:1$}", "", self.indent);
        let (count, separator) = (entries.len(), format!(",{margin}  "));
        let total = count + entries.iter().map(|entry| length(entry)).sum::<usize>();
        let gap = if base.is_empty() { "" } else { " " };
        match self.layout {
            Layout::OneLine => {
                let pad = if self.host.runtime == Runtime::Firefox { " " } else { "" };
                format!("{base}{gap}{open}{pad}{}{pad}{close}", entries.join(", "))
            }
            // A real stack has the runtime's own frames too, so it never fits.
            Layout::Hanging if total <= self.width && !entries.iter().any(|entry| entry.contains("    at ")) => {
                format!("{open}{gap}{base} {} {close}", entries.join(", "))
            }
            Layout::Hanging => {
                let hangs = base.is_empty() && open.len() == 1;
                let start = if hangs { " ".to_owned() } else { format!("{gap}{base}{margin}  ") };
                let lead = if self.host.version() < 10 && self.is_property { &margin } else { "" };
                format!("{lead}{open}{start}{} {close}", entries.join(&separator))
            }
            Layout::Block { compact } => {
                let is_list = *close == "]" && count > 6 && compact > 0;
                let rows = is_list.then(|| self.in_columns(&entries, compact, are_numbers)).flatten();
                let line = total + count + self.indent + length(open) + length(base) + 10;
                let is_flat = !base.contains('\n') && !entries.iter().any(|entry| entry.contains('\n'));
                if rows.is_none() && height < compact && line <= self.width && is_flat {
                    return format!("{base}{gap}{open} {} {close}", entries.join(", "));
                }
                format!("{base}{gap}{open}{margin}  {}{margin}{close}", rows.unwrap_or(entries).join(&separator))
            }
        }
    }

    /// Sets short items of a list in a grid that looks about square.
    fn in_columns(&self, entries: &[String], compact: usize, are_numbers: bool) -> Option<Vec<String>> {
        let (items, more) = entries.split_at(entries.len() - usize::from(entries.len() > self.most_items));
        let widths: Vec<_> = items.iter().map(|item| item.width() + 2).collect();
        let (total, widest) = (widths.iter().sum::<usize>(), *widths.iter().max()?);
        if widest * 3 + self.indent >= self.width || (total <= 5 * widest && widest > 8) {
            return None;
        }
        let bias = (widest as f64 - total as f64 / entries.len() as f64).sqrt();
        let cell = (widest as f64 - 3.0 - bias).max(1.0);
        let square = ((2.5 * cell * items.len() as f64).sqrt() / cell).round() as usize;
        let columns = square.min((self.width - self.indent) / widest).min(compact.saturating_mul(4)).min(15);
        if columns <= 1 {
            return None;
        }
        let column_width = |column| widths.iter().skip(column).step_by(columns).max().map_or(0, |width| width - 2);
        let column_widths: Vec<_> = (0..columns).map(column_width).collect();
        let rows = items.chunks(columns).map(|row| {
            let cells = row.iter().enumerate().map(|(column, item)| {
                let padding = " ".repeat(column_widths[column] - item.width());
                match (are_numbers, column + 1 == row.len()) {
                    (true, true) => padding + item,
                    (true, false) => format!("{padding}{item}, "),
                    (false, true) => item.clone(),
                    (false, false) => format!("{item}, {padding}"),
                }
            });
            cells.collect()
        });
        Some(rows.chain(more.iter().cloned()).collect())
    }
}
