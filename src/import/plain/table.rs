//! CSV, with a value for each cell.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{MOST_READ, layer, lines};
use crate::import::{
    model::{Maker, Source, SourceMap},
    reading::{Header, Separator},
};

/// The values on one line of a table.
pub struct TableRow {
    /// The number of the line, from 1.
    line: usize,
    values: StringRecord,
}

impl TableRow {
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| value.trim_matches('"'))
    }

    pub fn is_blank(&self) -> bool {
        self.values().all(str::is_empty)
    }

    /// Whether the row has more than the one value that a title has.
    fn has_cells(&self) -> bool {
        self.values().skip(1).any(|value| !value.is_empty())
    }
}

/// Splits each line into its values. A spreadsheet's `sep=` line is left out.
pub fn table_rows(text: &str, separator: Separator) -> impl Iterator<Item = TableRow> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).trim(Trim::All).delimiter(match separator {
        Separator::Comma => b',',
        Separator::Semicolon => b';',
        Separator::Tab => b'\t',
    });
    // Each line is parsed alone, since the parser would skip a blank one and read on past a lone quote.
    (1..).zip(lines(text)).skip_while(|it| it.1.starts_with("sep=")).map(move |(line, text)| {
        let record = builder.from_reader(text.as_bytes()).into_records().flatten().next();
        TableRow { line, values: record.iter().flatten().take(MOST_READ).collect() }
    })
}

/// The rows of a table, without the blank ones at its end.
pub fn filled_rows(text: &str, separator: Separator) -> Vec<TableRow> {
    let mut rows = Vec::from_iter(table_rows(text, separator));
    while rows.pop_if(|row| row.is_blank()).is_some() {}
    rows
}

pub fn from_table(rows: &[TableRow], header: Header) -> Result<SourceMap, String> {
    // A title, a comment or a blank line would otherwise shift the map silently.
    if let Some(stray) = rows.iter().find(|row| !row.has_cells())
        && rows.iter().any(TableRow::has_cells)
    {
        let line = stray.line;
        return Err(format!("line {line} is not a row of cells; remove titles and blank lines"));
    }
    let rows = || rows.iter().skip((header != Header::Absent).into());
    let skipped = usize::from(header == Header::RowAndColumn);
    let values = layer(rows().map(|row| {
        row.values().skip(skipped).map(|value| Some(value).filter(|it| !it.is_empty()))
    }))?;
    // Spreadsheets may write 1 as 1.0 or as 1,0.
    let source = |value: &str| match value.replacen(',', ".", 1).parse::<f64>() {
        Ok(number) => Source::named(number.to_string()),
        Err(_) => Source::named(value),
    };
    let mut map = SourceMap::from_keys(Maker::Plain, &values, source)?;
    let width = map.grid().width as usize + skipped;
    map.warnings.extend(rows().find(|row| row.values.len() < width).map(
        |TableRow { line, values }| {
            format!("line {line} has {} of {width} values, and the rest are empty", values.len())
        },
    ));
    Ok(map)
}
