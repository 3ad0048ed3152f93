//! A survey as JSON. Each row is written as it comes.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{LevelRow, Survey, Tally, Totals, VerdictFault, totals::Distribution};
use crate::analysis::{Paced, PerStretch};

pub fn begin(survey: &Survey, output: &mut dyn Write) -> io::Result<()> {
    write!(output, "{{\"name\":{},\"rows\":[", json!(survey.project.name))
}

pub fn add(row: &LevelRow, tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
    let LevelRow { seed, depth, sample, verdict, .. } = row;
    let (comma, is_ok) = (if sample.index > 0 { "," } else { "" }, sample.is_ok);
    write!(output, "{comma}\n{{\"seed\":\"{seed}\",\"depth\":{depth},\"ok\":{is_ok}")?;
    write!(output, ",\"attempts\":{}", sample.attempts)?;
    for (Distribution { measure, .. }, &value) in tally.levels.spreads.iter().zip(&sample.values) {
        write!(output, ",\"{}\":{}", measure.name, measure.exact(value))?;
    }
    let [solvable, never_stuck] = [verdict.solvable, verdict.never_stuck].map(|it| json!(it));
    let things = json!(sample.things);
    write!(output, ",\"solvable\":{solvable},\"never_stuck\":{never_stuck},\"things\":{things}}}")
}

pub fn finish(tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
    let faults = tally.groups().into_iter().map(|group| {
        json!({
            "fails": group.example.fails,
            "cause": group.example.to_string(),
            "count": group.count,
            "seeds": Vec::from_iter(group.levels.iter().map(|(seed, _)| seed.to_string())),
            "depths": group.depths,
        })
    });
    let floors = tally.by_depth.iter().map(|(depth, totals)| {
        let mut floor = part(totals, totals);
        floor["depth"] = json!(depth);
        floor
    });
    // The summary's own counts are of seeds, and its spreads are over single levels.
    let mut summary = part(&tally.runs, &tally.levels);
    summary["levels"] = json!(tally.levels.count);
    summary["run"] = part(&tally.runs, &tally.runs);
    summary["floors"] = floors.collect();
    summary["troubles"] = faults.collect();
    for (paced, pace) in Paced::ALL.into_iter().zip(&tally.pace) {
        if let Some((curve, spread)) = pace {
            let rounded =
                |shares: PerStretch| shares.map(|share| (f64::from(share) * 1e4).round() / 1e4);
            let [curve, mean, low, high] =
                [*curve, spread.means(), spread.quantiles(0.1), spread.quantiles(0.9)].map(rounded);
            summary["pacing"][paced.name()] =
                json!({"curve": curve, "mean": mean, "low": low, "high": high});
        }
    }
    writeln!(output, "\n],\"summary\":{summary}}}")
}

fn part(counts: &Totals, values: &Totals) -> Value {
    let count = |verdict_fault| counts.unsound.get(&verdict_fault).unwrap_or(&0);
    json!({
        "seeds": counts.count,
        "failed": counts.failed,
        "unsolvable": count(VerdictFault::Unsolvable),
        "stranding": count(VerdictFault::Strands),
        "unproved": count(VerdictFault::Unproved),
        "metrics": spreads(values.spreads.iter().map(|it| (it.measure.name, it))),
        "things": spreads(values.things.iter().map(|(name, it)| (name.as_str(), it))),
    })
}

fn spreads<'a>(all: impl Iterator<Item = (&'a str, &'a Distribution)>) -> Map<String, Value> {
    // Convert through text, so that widening to f64 does not turn 0.3 into 0.30000001.
    let number = |value: f32| serde_json::from_str::<Value>(&value.to_string()).unwrap_or_default();
    let spread = |(name, values): (&str, &Distribution)| {
        let range = values.range()?;
        let [least, median, most] = [range.0, values.median(), range.1].map(number);
        let spread = json!({"least": least, "median": median, "mean": values.mean(), "most": most});
        Some((name.to_owned(), spread))
    };
    all.filter_map(spread).collect()
}
