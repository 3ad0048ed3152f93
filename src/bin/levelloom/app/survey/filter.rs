//! Which levels of a survey are shown, and in what order.

use std::collections::BTreeMap;

use levelloom::internal::params::Span;

use super::run::SurveyRun;

#[derive(Clone, Default, PartialEq)]
pub struct Query {
    /// By the place of their measure.
    pub ranges: BTreeMap<usize, Span<f32>>,
    /// A measure; without one, the seed.
    pub sorted_by: Option<usize>,
    pub is_reversed: bool,
}

#[derive(Default)]
pub struct RowFilter {
    pub query: Query,
    /// Places in the run's rows.
    pub rows: Vec<usize>,
    answered: Option<(Query, (u64, usize))>,
}

impl RowFilter {
    pub fn update(&mut self, run: &SurveyRun) {
        let (query, measures) = (&mut self.query, run.tally.spreads.len());
        query.ranges.retain(|&measure, _| measure < measures);
        query.sorted_by.take_if(|measure| *measure >= measures);
        let wanted = Some((query.clone(), run.revision()));
        if self.answered == wanted {
            return;
        }
        let is_within = |&index: &usize| {
            let row = &run.rows[index];
            query
                .ranges
                .iter()
                .all(|(&measure, range)| row.is_ok && range.contains(row.values[measure]))
        };
        self.rows = (0..run.rows.len()).filter(is_within).collect();
        if let Some(measure) = query.sorted_by {
            self.rows.sort_by(|&a, &b| {
                run.rows[a].values[measure].total_cmp(&run.rows[b].values[measure])
            });
        }
        if query.is_reversed {
            self.rows.reverse();
        }
        self.answered = wanted;
    }
}
