//! Picks the seeds that score best on some metrics, and that do not look alike.

use std::collections::BTreeMap;

use super::LevelRow;
use crate::{analysis::Measure, params::Properties};

/// Two seeds look alike if they differ by less than this share of what two seeds usually do.
const ALIKE: f32 = 0.6;
/// How many pairs of seeds show what they usually differ by.
const SAMPLED_PAIRS: usize = 64;

/// A seed, and how it stands among the others: at 1 it would be the best on every metric that is weighed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub seed: u64,
    pub score: f32,
}

/// At most `count` of the seeds whose levels all passed, the best first.
///
/// A seed's standing on a metric is the share of the seeds that it beats, so that no metric counts for more
/// by its unit. A weight below 0 prefers less.
pub fn best_seeds<'a>(
    rows: impl IntoIterator<Item = &'a LevelRow>,
    measures: &[Measure],
    weights: &Properties,
    count: usize,
) -> Vec<Pick> {
    let mut runs = BTreeMap::<u64, Vec<&LevelRow>>::new();
    rows.into_iter().for_each(|row| runs.entry(row.seed).or_default().push(row));
    let floors = runs.values().map(Vec::len).max().unwrap_or(0);
    let passes = |row: &&LevelRow| row.sample.is_ok && row.sample.verdict_fault.is_none();
    let runs = Vec::from_iter(
        runs.into_values().filter(|run| run.len() == floors && run.iter().all(passes)),
    );

    let (mut scores, mut whole_weight) = (vec![0.0; runs.len()], 0.0);
    for (index, measure) in measures.iter().enumerate() {
        let Some(weight) = weights.get(measure.name).and_then(|it| it.as_number()) else {
            continue;
        };
        let sum =
            |run: &Vec<&LevelRow>| run.iter().map(|row| row.sample.values[index]).sum::<f32>();
        let values = Vec::from_iter(runs.iter().map(|run| sum(run) * weight.signum() as f32));
        let mut sorted = values.clone();
        sorted.sort_by(f32::total_cmp);
        for (score, value) in scores.iter_mut().zip(values) {
            let (below, up_to) = (
                sorted.partition_point(|&it| it < value),
                sorted.partition_point(|&it| it <= value),
            );
            *score += weight.abs() as f32 * (below + up_to) as f32 / (2 * sorted.len()) as f32;
        }
        whole_weight += weight.abs() as f32;
    }

    let neighbours = runs.array_windows().take(SAMPLED_PAIRS);
    let mut usual = Vec::from_iter(neighbours.map(|[a, b]| difference(a, b)));
    usual.sort_by(f32::total_cmp);
    let least_difference = ALIKE * usual.get(usual.len() / 2).unwrap_or(&0.0);
    let (mut order, mut picked) = (Vec::from_iter(0..runs.len()), Vec::<usize>::new());
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    for index in order {
        let is_unlike = |&other: &usize| difference(&runs[index], &runs[other]) > least_difference;
        if picked.len() < count && picked.iter().all(is_unlike) {
            picked.push(index);
        }
    }
    let pick = |index: usize| Pick {
        seed: runs[index][0].seed,
        score: scores[index] / whole_weight.max(f32::MIN_POSITIVE),
    };
    picked.into_iter().map(pick).collect()
}

/// The number of cells on which the levels of two seeds have different tiles or things.
fn difference(a: &[&LevelRow], b: &[&LevelRow]) -> f32 {
    let of_floor = |(a, b): (&&LevelRow, &&LevelRow)| {
        let (a, b) = (&a.miniature, &b.miniature);
        let tiles = a.cells.values().iter().zip(b.cells.values()).filter(|(a, b)| a != b);
        let marks = a.marks.iter().zip(&b.marks).filter(|(a, b)| a != b);
        tiles.count() + marks.count() + a.marks.len().abs_diff(b.marks.len())
    };
    a.iter().zip(b).map(of_floor).sum::<usize>() as f32
}

#[test]
fn the_best_seeds_lead_on_what_is_weighed_and_no_two_look_alike() {
    let project = crate::Project::sample("crypt").unwrap();
    let survey =
        super::Survey::of(&project, crate::engine::Numbers::counting(0, 40), None, false).unwrap();
    let mut rows = Vec::from_iter((0..40).map(|index| survey.row(index)));
    let measures = survey.measures();
    let length = measures.iter().position(|it| it.name == "path_length").unwrap();
    let best = |rows: &[LevelRow], weight: f64| {
        let weights = Properties::from([("path_length".into(), weight.into())]);
        Vec::from_iter(
            best_seeds(rows, &measures, &weights, 10).iter().map(|pick| pick.seed as usize),
        )
    };
    let lengths = Vec::from_iter(rows.iter().map(|row| row.sample.values[length] as u32));
    let (longest, shortest) = (best(&rows, 1.0), best(&rows, -1.0));
    assert!(
        longest.len() == 10 && longest.is_sorted_by_key(|&seed| std::cmp::Reverse(lengths[seed]))
    );
    assert_eq!(
        [longest[0], shortest[0]].map(|it| lengths.get(it)),
        [lengths.iter().max(), lengths.iter().min()]
    );

    rows[longest[1]].miniature = survey.row(longest[0] as u64).miniature;
    rows[longest[2]].sample.is_ok = false;
    assert_eq!(best(&rows, 1.0)[..2], [longest[0], longest[3]]);
}
