//! `console.table`.

use super::format;
use super::inspect::Inspector;
use crate::host::HostRef;
use crate::quickjs;
use rquickjs::{Object, Result, Value};
use unicode_width::UnicodeWidthStr;

const VALUES: &str = "Values";

/// A heading and its cells. A column may be shorter than the table.
type Column = (String, Vec<String>);

pub fn draw<'js>(host: HostRef<'js>, data: &Value<'js>, wanted: &Value<'js>) -> Result<String> {
    let Some(object) = data.as_object().filter(|_| !data.is_function()) else {
        return format(host, std::slice::from_ref(data));
    };
    let columns = match quickjs::class_name(data).as_str() {
        class @ ("Map" | "Set") => {
            let members = host.members_of(data, class == "Map")?;
            let column = |heading: &str, side: usize| {
                let cells = members.iter().map(|member| cell(host, &member[side]));
                Result::Ok((heading.to_owned(), cells.collect::<Result<_>>()?))
            };
            let index = ("(iteration index)".to_owned(), (0..members.len()).map(|row| row.to_string()).collect());
            let keys = (class == "Map").then(|| column("Key", 1)).transpose()?;
            [Some(index), keys, Some(column(VALUES, 0)?)].into_iter().flatten().collect()
        }
        _ => columns_of(host, object, wanted.as_object())?,
    };
    let measure = |text: &str| if host.version() < 12 { text.chars().count() } else { text.width() };
    let rows = columns[0].1.len();
    let width = |(heading, cells): &Column| cells.iter().chain([heading]).map(|cell| measure(cell)).max().unwrap_or(0);
    let widths: Vec<_> = columns.iter().map(width).collect();
    host.afford((widths.iter().sum::<usize>() + 5 * widths.len()).saturating_mul(rows + 4) as u64 / 2)?;
    let rule = |joint| widths.iter().map(|width| "─".repeat(width + 2)).collect::<Vec<_>>().join(joint);
    let line = |row: Option<usize>| {
        let cells = columns.iter().zip(&widths).map(|((heading, cells), width)| {
            let text = row.map_or(Some(heading), |row| cells.get(row)).map_or("", String::as_str);
            let spare = width - measure(text);
            let before = if host.version() < 22 { spare / 2 } else { 0 };
            format!("│ {}{text}{} ", " ".repeat(before), " ".repeat(spare - before))
        });
        cells.collect::<String>() + "│\n"
    };
    let body: String = (0..rows).map(|row| line(Some(row))).collect();
    Ok(format!("┌{}┐\n{}├{}┤\n{body}└{}┘", rule("┬"), line(None), rule("┼"), rule("┴")))
}

fn columns_of<'js>(host: HostRef<'js>, data: &Object<'js>, wanted: Option<&Object<'js>>) -> Result<Vec<Column>> {
    let names: Vec<String> = data.keys().collect::<Result<_>>()?;
    let wanted = wanted.map(|list| list.props::<String, Value>().map(|name| host.text(&name?.1)).collect());
    let wanted: Option<Vec<String>> = wanted.transpose()?;
    let (mut columns, mut values) = (Vec::<Column>::new(), Vec::new());
    for (row, name) in names.iter().enumerate() {
        let item = host.get(data, name)?;
        let place = |cells: &mut Vec<String>, text| {
            host.afford(4 * row.saturating_sub(cells.len()) as u64)?;
            cells.resize(row, String::new());
            cells.push(text);
            Result::Ok(())
        };
        let keys = match (&wanted, item.as_object()) {
            (Some(wanted), _) => wanted.clone(),
            (None, Some(item)) => item.keys().collect::<Result<_>>()?,
            (None, None) => {
                place(&mut values, cell(host, &item)?)?;
                continue;
            }
        };
        for key in keys {
            host.afford(1 + columns.len() as u64 / 4)?;
            let own = item.as_object().map(|item| quickjs::own_property(item, &host.value(key.as_str())?));
            let text =
                if own.transpose()?.flatten().is_some() { cell(host, &host.get(&item, &key)?)? } else { String::new() };
            let index = columns.iter().position(|(heading, _)| *heading == key).unwrap_or_else(|| {
                columns.push((key, Vec::new()));
                columns.len() - 1
            });
            place(&mut columns[index].1, text)?;
        }
    }
    // They are an object's keys in Node, so indices come first.
    columns.sort_by_key(|(heading, _)| heading.parse().unwrap_or(u32::MAX));
    columns.insert(0, ("(index)".to_owned(), names));
    columns.extend((!values.is_empty()).then(|| (VALUES.to_owned(), values)));
    Ok(columns)
}

fn cell<'js>(host: HostRef<'js>, value: &Value<'js>) -> Result<String> {
    let is_big = value.as_object().is_some_and(|object| !value.is_array() && object.len() > 2);
    Inspector { most_items: 3, width: usize::MAX, ..Inspector::new(host, if is_big { -1.0 } else { 0.0 }) }.show(value)
}
