//! A CSV file, which becomes a map only once its separator and its header are known.

use std::sync::OnceLock;

use super::{
    SourceMap, detect, plain,
    reading::{Header, Reading, Separator},
};
use crate::params::Choice;

#[derive(Debug)]
pub struct TableFile {
    text: String,
    /// The map for each separator and each kind of header, made when it is first asked for.
    maps: [[OnceLock<Result<SourceMap, String>>; 3]; 3],
}

impl PartialEq for TableFile {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl TableFile {
    pub(super) fn new(text: String) -> Self {
        Self { text, maps: Default::default() }
    }

    pub fn likely_separator(&self) -> Separator {
        detect::table::separator(&self.text)
    }

    pub(super) fn likely_header(&self, separator: Separator) -> Header {
        detect::table::header(&plain::filled_rows(&self.text, separator))
    }

    /// The command line may name a table's parts as it does those of a text with titles: `every line`, or
    /// `map 1` for what follows a header. This puts the setting that is meant in place of such a name.
    pub fn turn_level_into_header(&self, reading: &mut Reading) {
        reading.header = match reading.level.as_str() {
            "every line" => Header::Absent,
            "map 1"
                if let header @ (Header::Row | Header::RowAndColumn) =
                    self.likely_header(reading.separator) =>
            {
                header
            }
            _ => return,
        };
        reading.level.clear();
    }

    pub(super) fn map(&self, reading: &Reading) -> Result<&SourceMap, String> {
        let Reading { separator, header, .. } = *reading;
        let read = || {
            let rows = plain::filled_rows(&self.text, separator);
            // A setting that is at its default may only have been forgotten.
            let advice = match (self.likely_separator(), detect::table::header(&rows)) {
                (likely, _) if separator == Separator::Comma && likely != separator => {
                    Some(format!(
                        "commas do not seem to part its values; set `reading.separator` to `{likely:?}`"
                    ))
                }
                (_, likely) if header == Header::Absent && likely != header => Some(format!(
                    "its first row looks like a header, and is read as cells; set `reading.header` to `{likely:?}`"
                )),
                _ => None,
            };
            match (plain::from_table(&rows, header), advice) {
                (Ok(map), advice) => {
                    Ok(SourceMap { warnings: advice.map_or(map.warnings, |it| vec![it]), ..map })
                }
                (Err(cause), Some(advice)) => Err(format!("{cause}; {advice}")),
                (Err(cause), None) => Err(cause),
            }
        };
        self.maps[separator.chosen()][header.chosen()]
            .get_or_init(read)
            .as_ref()
            .map_err(String::clone)
    }
}
