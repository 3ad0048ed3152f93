//! Which levels of a survey are shown, and in what order.

use std::collections::BTreeMap;

use crate::params::Span;

use super::run::SurveyRun;

#[derive(Clone, Default, PartialEq)]
pub struct Query {
    /// The range that a level's value must be in, by the index of the measure.
    pub ranges: BTreeMap<usize, Span<f32>>,
    /// The index of the measure to sort by. With `None`, flawed levels come first, and then by seed.
    pub sorted_by: Option<usize>,
    pub is_reversed: bool,
}

#[derive(Default)]
pub struct RowFilter {
    pub query: Query,
    /// The indices of the run's rows that match the query, in sorted order.
    pub rows: Vec<usize>,
    computed_for: Option<(Query, (u64, usize))>,
}

impl RowFilter {
    pub fn update(&mut self, run: &SurveyRun) {
        let (query, measures) = (&mut self.query, run.tally.levels.spreads.len());
        query.ranges.retain(|&measure, _| measure < measures);
        query.sorted_by.take_if(|measure| *measure >= measures);
        let wanted = Some((query.clone(), run.revision()));
        if self.computed_for == wanted {
            return;
        }
        let is_within = |&index: &usize| {
            let row = &run.rows[index].sample;
            query
                .ranges
                .iter()
                .all(|(&measure, range)| row.is_ok && range.contains(row.values[measure]))
        };
        self.rows = (0..run.rows.len()).filter(is_within).collect();
        if let Some(measure) = query.sorted_by {
            self.rows.sort_by(|&a, &b| {
                run.rows[a].sample.values[measure].total_cmp(&run.rows[b].sample.values[measure])
            });
        }
        if query.is_reversed {
            self.rows.reverse();
        }
        // Nothing else would draw the eye to a bad level that the project lets through.
        if query.sorted_by.is_none() {
            self.rows.sort_by_key(|&index| run.rows[index].sample.verdict_fault.is_none());
        }
        self.computed_for = wanted;
    }
}
