//! Works out a table's separator, and whether it has a header.
//!
//! Projects of format 1 get their settings from here too, so the migration's tests limit what may change.

use std::collections::BTreeSet;

use crate::import::{
    plain::{TableRow, table_rows},
    reading::{Header, Separator},
};

/// The separator that splits most of the first lines. A comma is tried last, since it may be a decimal one.
pub fn separator(text: &str) -> Separator {
    let splits_most = |&separator: &Separator| {
        let sample =
            Vec::from_iter(table_rows(text, separator).filter(|row| !row.is_blank()).take(8));
        2 * sample.iter().filter(|row| row.values().count() > 1).count() > sample.len()
    };
    [Separator::Tab, Separator::Semicolon].into_iter().find(splits_most).unwrap_or(Separator::Comma)
}

/// A first row is a header if it numbers the columns, or names them by words that no cell has.
pub fn header(rows: &[TableRow]) -> Header {
    let [first, rest @ ..] = rows else { return Header::Absent };
    let counts_up = |values: Vec<&str>| {
        let numbers = Vec::from_iter(values.iter().map_while(|it| it.parse::<u16>().ok()));
        numbers.len() == values.len().max(3)
            && numbers[0] <= 1
            && numbers.array_windows().all(|[a, b]| b.checked_sub(*a) == Some(1))
    };
    if first.values().next() == Some("")
        && counts_up(rest.iter().filter_map(|row| row.values().next()).collect())
    {
        return Header::RowAndColumn;
    }
    let names = Vec::from_iter(first.values().filter(|it| !it.is_empty()));
    let mut cells = BTreeSet::new();
    cells.extend(rest.iter().flat_map(TableRow::values));
    let is_word = |name: &&str| !cells.contains(name) && name.parse::<f64>().is_err();
    let are_words = names.len() > 1
        && names.iter().all(is_word)
        && BTreeSet::from_iter(&names).len() == names.len();
    let are_numbers = names.last().is_some_and(|it| !cells.contains(it)) && counts_up(names);
    if !rest.is_empty() && (are_words || are_numbers) { Header::Row } else { Header::Absent }
}
