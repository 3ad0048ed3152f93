//! CSV, with a value for each cell.

use std::collections::BTreeSet;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{MOST_READ, layer, lines};
use crate::import::{
    NamedLevel,
    model::{Maker, Source, SourceMap},
};

/// In the order in which they are tried. A comma is last, since it may be a decimal one.
const DELIMITERS: [u8; 3] = *b"\t;,";

/// A row's values, and its line in the file.
struct Row {
    line: usize,
    values: StringRecord,
}

impl Row {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| value.trim_matches('"'))
    }

    /// Whether it has more than a title would.
    fn has_cells(&self) -> bool {
        self.values().skip(1).any(|value| !value.is_empty())
    }
}

/// The whole table is the first level. If it has a header, the rest is one too.
pub fn from_csv(text: &str) -> Result<Vec<NamedLevel>, String> {
    let mut rows = rows(text)?;
    while rows.pop_if(|row| row.values().all(str::is_empty)).is_some() {}
    // A title, a comment or a blank line would otherwise shift the map silently.
    if let Some(stray) = rows.iter().find(|row| !row.has_cells())
        && rows.iter().any(Row::has_cells)
    {
        return Err(format!(
            "line {} is not a row of cells; remove titles and blank lines",
            stray.line
        ));
    }
    let mut whole = map_of(&rows, 0)?;
    let Some(columns) = header(&rows) else { return Ok(vec![(String::new(), Ok(whole))]) };
    whole.doubt = Some(format!(
        "line {} looks like a header, and is read as cells; set `reading.level` to `map 1`",
        rows[0].line
    ));
    let lines = Some((rows[1].line, rows[rows.len() - 1].line));
    let rest = map_of(&rows[1..], columns).map(|map| SourceMap { lines, ..map });
    Ok(vec![("every line".into(), Ok(whole)), ("map 1".into(), rest)])
}

fn rows(text: &str) -> Result<Vec<Row>, String> {
    let lines = lines(text);
    let first = lines.iter().take_while(|line| line.starts_with("sep=")).count();
    // Each line is parsed alone, since the parser would skip a blank one and read on past a lone quote.
    let row = |delimiter, (index, line): (usize, &&str)| {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).trim(Trim::All);
        let values = builder.from_reader(line.as_bytes()).into_records().next().transpose();
        let values = values.map_err(|cause| format!("line {}: {cause}", index + 1))?;
        let values = values.iter().flatten().take(MOST_READ).collect();
        Ok::<_, String>(Row { line: index + 1, values })
    };
    let numbered = || lines.iter().enumerate().skip(first);
    let sample = Vec::from_iter(numbered().filter(|it| !it.1.trim().is_empty()).take(8));
    let splits_most = |&delimiter: &u8| {
        let is_split = |&&line: &&_| row(delimiter, line).is_ok_and(|it| it.values.len() > 1);
        2 * sample.iter().filter(is_split).count() > sample.len()
    };
    let delimiter = DELIMITERS.into_iter().find(splits_most).unwrap_or(b',');
    numbered().map(|line| row(delimiter, line)).collect()
}

/// If the first row names the columns, how many columns at the left name the rows.
fn header(rows: &[Row]) -> Option<usize> {
    let (first, rest) = rows.split_first().filter(|it| !it.1.is_empty())?;
    let counts_up = |values: Vec<&str>| {
        let numbers = Vec::from_iter(values.iter().map_while(|it| it.parse::<u16>().ok()));
        numbers.len() == values.len().max(3)
            && numbers[0] <= 1
            && numbers.array_windows().all(|[a, b]| b.checked_sub(*a) == Some(1))
    };
    let is_indexed = first.values().next() == Some("")
        && counts_up(rest.iter().filter_map(|row| row.values().next()).collect());
    let names = Vec::from_iter(first.values().skip(is_indexed.into()).filter(|it| !it.is_empty()));
    let mut cells = BTreeSet::new();
    cells.extend(rest.iter().flat_map(|row| row.values().skip(is_indexed.into())));
    let is_word = |name: &&str| !cells.contains(name) && name.parse::<f64>().is_err();
    let are_words = names.len() > 1
        && names.iter().all(is_word)
        && BTreeSet::from_iter(&names).len() == names.len();
    let are_numbers = names.last().is_some_and(|it| !cells.contains(it)) && counts_up(names);
    (is_indexed || are_words || are_numbers).then_some(is_indexed.into())
}

/// The map in some rows, without their first `skipped` columns.
fn map_of(rows: &[Row], skipped: usize) -> Result<SourceMap, String> {
    let values = layer(rows.iter().map(|row| {
        row.values().skip(skipped).map(|value| Some(value).filter(|it| !it.is_empty()))
    }))?;
    // Spreadsheets may write 1 as 1.0 or as 1,0.
    let source = |value: &str| match value.replacen(',', ".", 1).parse::<f64>() {
        Ok(number) => Source::named(number.to_string()),
        Err(_) => Source::named(value),
    };
    let mut map = SourceMap::from_keys(Maker::Plain, &values, source)?;
    let width = map.grid().width as usize + skipped;
    map.doubt = rows.iter().find(|row| row.values.len() < width).map(|row| {
        format!(
            "line {} has {} of {width} values, and the rest are empty",
            row.line,
            row.values.len()
        )
    });
    Ok(map)
}
