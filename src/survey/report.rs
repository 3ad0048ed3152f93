//! A survey as text, CSV, JSON or HTML. Rows are written as they come.

use std::{
    io::{self, Write},
    path::Path,
};

use serde_json::json;

use super::{SeedRow, Survey, Tally, VerdictFault, html::HtmlReport};
use crate::{
    Error,
    analysis::Measure,
    files::{Output, OutputKind, Overwrite},
    params::words::{counted, joined},
};

enum ReportFormat {
    Csv,
    Json,
    Html(HtmlReport),
}

pub struct Report {
    format: ReportFormat,
    file: Output,
    measures: Vec<Measure>,
    rows: u64,
}

impl Report {
    pub fn begin(path: &Path, survey: &Survey, overwrite: Overwrite) -> Result<Self, Error> {
        let measures = survey.measures();
        let names = Vec::from_iter(measures.iter().map(|measure| measure.name)).join(",");
        let (format, head) =
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("csv") => {
                    (ReportFormat::Csv, format!("seed,ok,attempts,{names},solvable,never_stuck\n"))
                }
                Some("json") => (
                    ReportFormat::Json,
                    format!("{{\"name\":{},\"rows\":[", json!(survey.project.name)),
                ),
                Some("html" | "htm") => {
                    (ReportFormat::Html(HtmlReport::new(survey)), String::new())
                }
                _ => {
                    let message = format!(
                        "cannot write a survey to {}: the formats are .csv, .json and .html",
                        path.display()
                    );
                    return Err(Error::invalid(message));
                }
            };
        let mut file = Output::begin(path, OutputKind::Export, overwrite)?;
        file.write(|output| output.write_all(head.as_bytes()))?;
        Ok(Self { format, file, measures, rows: 0 })
    }

    pub fn add(&mut self, row: &SeedRow, tally: &Tally) -> Result<(), Error> {
        let SeedRow { seed, is_ok, attempts, verdict, .. } = row;
        let answers = [verdict.solvable, verdict.never_stuck];
        let values = self
            .measures
            .iter()
            .zip(&row.values)
            .map(|(measure, &value)| (measure.name, measure.exact(value)));
        self.rows += 1;
        self.file.write(|output| match &mut self.format {
            ReportFormat::Csv => {
                let values: String = values.map(|(_, value)| format!(",{value}")).collect();
                let [solvable, never_stuck] = answers.map(|it| joined(it, ""));
                writeln!(output, "{seed},{is_ok},{attempts}{values},{solvable},{never_stuck}")
            }
            ReportFormat::Json => {
                let values: String = values.map(|(name, value)| format!(",\"{name}\":{value}")).collect();
                let [solvable, never_stuck] = answers.map(|it| json!(it));
                let values = format!("{values},\"solvable\":{solvable},\"never_stuck\":{never_stuck}");
                let comma = if self.rows > 1 { "," } else { "" };
                write!(output, "{comma}\n{{\"seed\":\"{seed}\",\"ok\":{is_ok},\"attempts\":{attempts}{values}}}")
            }
            ReportFormat::Html(page) => page.add(row, tally),
        })
    }

    pub fn finish(mut self, tally: &Tally) -> Result<(), Error> {
        self.file.write(|output| match &self.format {
            ReportFormat::Csv => Ok(()),
            ReportFormat::Json => writeln!(output, "\n],\"summary\":{}}}", json_summary(tally)),
            ReportFormat::Html(page) => page.write(tally, output),
        })?;
        self.file.finish()
    }
}

fn json_summary(tally: &Tally) -> serde_json::Value {
    // Convert through text, so that widening to f64 does not turn 0.3 into 0.30000001.
    let number = |value: f32| {
        serde_json::from_str::<serde_json::Value>(&value.to_string()).unwrap_or_default()
    };
    let metrics = tally.spreads.iter().filter_map(|distribution| {
        let (range, median) = (distribution.range()?, number(distribution.median()));
        let values = json!({"least": number(range.0), "median": median, "mean": distribution.mean(), "most": number(range.1)});
        Some((distribution.measure.name.to_owned(), values))
    });
    let faults = tally.groups().into_iter().map(|group| {
        let seeds = Vec::from_iter(group.seeds.iter().map(u64::to_string));
        json!({"fails": group.example.fails, "cause": group.example.to_string(), "count": group.count, "seeds": seeds})
    });
    let count = |verdict_fault| tally.unsound.get(&verdict_fault).unwrap_or(&0);
    json!({
        "seeds": tally.seeds,
        "failed": tally.failed,
        "unsolvable": count(VerdictFault::Unsolvable),
        "stranding": count(VerdictFault::Strands),
        "unproved": count(VerdictFault::Unproved),
        "metrics": serde_json::Map::from_iter(metrics),
        "troubles": Vec::from_iter(faults),
    })
}

pub fn summary(name: &str, tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{name}: {}, {}", counted(tally.seeds, "seed"), tally.counts())?;
    if tally.failed < tally.seeds {
        writeln!(
            output,
            "\n{:<16}{:>10}{:>10}{:>10}{:>10}",
            "metric", "least", "median", "mean", "most"
        )?;
    }
    for distribution in [&tally.attempts].into_iter().chain(&tally.spreads) {
        let Some(range) = distribution.range() else { continue };
        let [least, median, most] =
            [range.0, distribution.median(), range.1].map(|value| distribution.measure.show(value));
        writeln!(
            output,
            "{:<16}{least:>10}{median:>10}{:>10.3}{most:>10}",
            distribution.measure.name,
            distribution.mean()
        )?;
    }
    for group in tally.groups() {
        let seeds = group.first_seeds(10);
        writeln!(output, "\n{}: {}\n  seeds {seeds}", tally.headline(group), group.example)?;
    }
    Ok(())
}
