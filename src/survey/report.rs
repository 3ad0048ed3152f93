//! A survey as text, or as a file in the format of its extension.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{
    LevelRow, Survey, Table, Tally, csv::CsvReport, html::HtmlReport, json, table::DEPTHS_ON_A_PAGE,
};
use crate::{
    Error,
    files::{Output, OutputKind, Overwrite},
};

enum ReportFormat {
    Csv(CsvReport),
    Json,
    Html(HtmlReport),
}

pub struct Report {
    format: ReportFormat,
    file: Output,
}

impl Report {
    pub fn begin(path: &Path, survey: &Survey, overwrite: Overwrite) -> Result<Self, Error> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => ReportFormat::Csv(CsvReport::new(path, survey)?),
            Some("json") => ReportFormat::Json,
            Some("html" | "htm") => ReportFormat::Html(HtmlReport::new(survey)),
            _ => {
                let message = format!(
                    "cannot write a survey to {}: the formats are .csv, .json and .html",
                    path.display()
                );
                return Err(Error::invalid(message));
            }
        };
        let mut file = Output::begin(path, OutputKind::Export, overwrite)?;
        if let ReportFormat::Json = format {
            file.write(|output| json::begin(survey, output))?;
        }
        Ok(Self { format, file })
    }

    pub fn add(&mut self, row: &LevelRow, tally: &Tally) -> Result<(), Error> {
        match &mut self.format {
            ReportFormat::Csv(table) => table.add(row),
            ReportFormat::Json => self.file.write(|output| json::add(row, tally, output)),
            ReportFormat::Html(page) => self.file.write(|_| page.add(row, tally)),
        }
    }

    pub fn finish(self, tally: &Tally) -> Result<(), Error> {
        let Self { format, mut file } = self;
        match format {
            ReportFormat::Csv(table) => table.write(&mut file),
            ReportFormat::Json => file.write(|output| json::finish(tally, output)),
            ReportFormat::Html(page) => file.write(|output| page.write(tally, output)),
        }?;
        file.finish()
    }
}

pub fn summary(name: &str, tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{name}: {}", tally.overview())?;
    let tables = tally.tables(DEPTHS_ON_A_PAGE);
    let names = tables.iter().flat_map(|it| it.rows.iter().map(|row| &*row.0).chain([it.title]));
    let name_width = names.map(|name| name.chars().count()).max().unwrap_or(0);
    for Table { title, headings, rows } in &tables {
        let cells = rows.iter().flat_map(|row| &row.1).chain(headings);
        let width = cells.map(String::len).fold(6, usize::max) + 2;
        writeln!(output)?;
        let rows = rows.iter().map(|(name, cells)| (name.as_str(), cells));
        for (name, cells) in [(*title, headings)].into_iter().chain(rows) {
            let padding = " ".repeat(name_width - name.chars().count());
            let cells = String::from_iter(cells.iter().map(|cell| format!("{cell:>width$}")));
            writeln!(output, "{name}{padding}{cells}")?;
        }
    }
    for group in tally.groups() {
        let seeds = group.first_seeds(10);
        writeln!(output, "\n{}: {}\n  seeds {seeds}", tally.headline(group), group.example)?;
    }
    Ok(())
}
