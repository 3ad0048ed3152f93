//! A survey's numbers as tables, which the summary, the HTML page and the workbench all show.

use super::{Tally, Totals, VerdictFault, totals::Distribution};

/// How many depths fit across a page of text or of HTML.
pub(super) const DEPTHS_ON_A_PAGE: usize = 10;

pub struct Table {
    pub title: &'static str,
    pub headings: Vec<String>,
    /// Each row's name, and its cell under each heading.
    pub rows: Vec<(String, Vec<String>)>,
}

impl Tally {
    /// The things and the metrics of a run, and then of each depth if there are several. The
    /// depths are spread over as many tables as it takes to give none more than `most_depths`.
    pub fn tables(&self, most_depths: usize) -> Vec<Table> {
        let [of_metrics, of_things] = if self.has_depths() {
            ["metric, whole run", "thing, whole run"]
        } else {
            ["metric", "thing"]
        };
        let mut tables = vec![
            spreads(of_things, self.runs.things.iter().map(|(name, it)| (name.as_str(), it))),
            spreads(of_metrics, self.runs.measured().map(|it| (it.measure.name, it))),
        ];
        if self.has_depths() {
            let floors = Vec::from_iter(self.by_depth.iter().map(|(&depth, it)| (depth, it)));
            let parts = floors.len().div_ceil(most_depths.max(1)).max(1);
            let each = floors.len().div_ceil(parts).max(1);
            tables.extend(floors.chunks(each).flat_map(|it| self.tables_by_depth(it)));
        }
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    fn tables_by_depth(&self, floors: &[(u32, &Totals)]) -> [Table; 3] {
        let row = |name: &str, cell: &dyn Fn(&Totals) -> String| {
            (name.to_owned(), Vec::from_iter(floors.iter().map(|(_, totals)| cell(totals))))
        };
        let means = |name: &str| {
            row(name, &|totals| match totals.named(name) {
                values if values.count() == 0 => "-".into(),
                values => format!("{:.2}", values.mean()),
            })
        };
        let unsound = |fault: &VerdictFault| {
            row(fault.label(), &|it| it.unsound.get(fault).unwrap_or(&0).to_string())
        };
        let mut counts = vec![
            row("ok", &|it| it.sound().to_string()),
            row("failed", &|it| it.failed.to_string()),
        ];
        counts.extend(self.levels.unsound.keys().map(unsound));
        let things = self.levels.things.keys().map(|name| means(name)).collect();
        let metrics = self.levels.measured().map(|it| means(it.measure.name)).collect();
        let headings = Vec::from_iter(floors.iter().map(|(depth, _)| depth.to_string()));
        [
            ("levels by depth", counts),
            ("thing, mean by depth", things),
            ("metric, mean by depth", metrics),
        ]
        .map(|(title, rows)| Table { title, headings: headings.clone(), rows })
    }
}

fn spreads<'a>(
    title: &'static str,
    all: impl Iterator<Item = (&'a str, &'a Distribution)>,
) -> Table {
    let row = |(name, values): (&str, &Distribution)| {
        let range = values.range()?;
        let [least, median, most] =
            [range.0, values.median(), range.1].map(|value| values.measure.show(value));
        Some((name.to_owned(), vec![least, median, format!("{:.3}", values.mean()), most]))
    };
    let headings = ["least", "median", "mean", "most"].map(String::from).into();
    Table { title, headings, rows: all.filter_map(row).collect() }
}
