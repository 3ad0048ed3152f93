//! A survey as CSV: a line for each level, and a column for each thing that any level has.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, BufRead, BufReader, Write},
    path::Path,
};

use super::{LevelRow, Survey};
use crate::{
    Error,
    analysis::Measure,
    files::{Draft, Output},
    params::words::joined,
};

/// A row's fixed cells, and its things.
type WaitingRow = (Vec<String>, BTreeMap<String, u64>);

pub struct CsvReport {
    measures: Vec<Measure>,
    things: BTreeSet<String>,
    /// The columns are known only after the last row, so the rows wait in a file that is not kept.
    waiting: Draft,
}

impl CsvReport {
    pub fn new(path: &Path, survey: &Survey) -> Result<Self, Error> {
        Ok(Self {
            measures: survey.measures(),
            things: BTreeSet::new(),
            waiting: Draft::new(path)?,
        })
    }

    pub fn add(&mut self, row: &LevelRow) -> Result<(), Error> {
        let LevelRow { seed, depth, sample, verdict, .. } = row;
        let mut cells =
            vec![seed.to_string(), sample.is_ok.to_string(), sample.attempts.to_string()];
        cells.extend(self.measures.iter().zip(&sample.values).map(|(it, &value)| it.exact(value)));
        cells.extend([verdict.solvable, verdict.never_stuck].map(|answer| joined(answer, "")));
        cells.push(depth.to_string());
        self.things.extend(sample.things.keys().cloned());
        self.waiting.write(|output| {
            serde_json::to_writer(&mut *output, &(cells, &sample.things))?;
            writeln!(output)
        })
    }

    pub fn write(self, file: &mut Output) -> Result<(), Error> {
        let Self { measures, things, mut waiting } = self;
        let measures = measures.iter().map(|measure| measure.name);
        let fixed = ["seed", "ok", "attempts"].into_iter().chain(measures);
        // A thing's name begins with its kind, so a spreadsheet never takes it for a formula.
        let names = fixed.chain(["solvable", "never_stuck", "depth"]);
        let names = names.chain(things.iter().map(String::as_str));
        let copy = |rows: &mut dyn BufRead, output: &mut dyn Write| -> io::Result<()> {
            let mut table = ::csv::Writer::from_writer(output);
            table.write_record(names)?;
            for line in rows.lines() {
                let (cells, own): WaitingRow = serde_json::from_str(&line?)?;
                let counts = things.iter().map(|name| own.get(name).unwrap_or(&0).to_string());
                table.write_record(cells.into_iter().chain(counts))?;
            }
            table.flush()
        };
        waiting
            .read_back(|rows| Ok(file.write(|output| copy(&mut BufReader::new(rows), output))))?
    }
}
