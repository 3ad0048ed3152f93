//! The record of the search, and stopping it.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{case::Case, graphs, shapes};
use crate::{
    arrangement::{RoomPlacement, SearchStep},
    grid::{Cell, Grid, GridKind},
    progress::Progress,
    random::Stream,
};

/// The rooms and corridors that are there after the steps.
fn replay(
    case: &Case,
    steps: Vec<SearchStep>,
) -> (Vec<Option<RoomPlacement>>, Vec<Option<Vec<Cell>>>) {
    let (mut rooms, mut corridors) = (vec![None; case.rooms.len()], vec![None; case.links.len()]);
    for step in steps {
        match step {
            SearchStep::Put { room, at } => rooms[room] = Some(at),
            SearchStep::TakeBack { room } => assert!(rooms[room].take().is_some()),
            SearchStep::Dig { link, corridor } => corridors[link] = Some(corridor),
            SearchStep::Fill { link } => assert!(corridors[link].take().is_some()),
        }
    }
    (rooms, corridors)
}

#[test]
fn the_steps_replay_to_the_result_and_change_nothing() {
    let hex = GridKind::HexFlat;
    for (kind, shapes) in [(GridKind::Square, shapes::sparse()), (hex, shapes::hexes(hex))] {
        for seed in 0..6 {
            let links = graphs::nested_loops(24, 4, &mut Stream::new(seed));
            let quiet = Case::new(Grid::new(kind, (120, 100)), &shapes, &links, (0, 12));
            let case = Case { wants_steps: true, ..quiet.clone() };
            let (plain, recorded) = (quiet.arrange(seed), case.arrange(seed));
            assert_eq!((&plain.result, plain.steps.len()), (&recorded.result, 0));
            let (arrangement, (rooms, corridors)) =
                (plain.result.unwrap(), replay(&case, recorded.steps));
            assert!(rooms.into_iter().eq(arrangement.rooms.into_iter().map(Some)));
            assert!(
                corridors.into_iter().eq(arrangement.joins.into_iter().map(|j| Some(j.corridor)))
            );
        }
    }
}

#[test]
fn a_failed_search_replays_in_few_steps_to_its_best_try() {
    let case = Case::new(Grid::square((90, 90)), &shapes::isaac(), &graphs::ring(5), (0, 0));
    let outcome = Case { wants_steps: true, ..case.clone() }.arrange(0);
    assert!(outcome.result.is_err() && outcome.steps.len() < 400);
    let (rooms, corridors) = replay(&case, outcome.steps);
    assert_eq!((rooms.iter().flatten().count(), corridors.iter().flatten().count()), (4, 3));
}

#[test]
fn the_search_can_be_stopped_at_every_room() {
    let case = Case::new(Grid::square((300, 300)), &shapes::isaac(), &graphs::ring(30), (0, 12));
    let checkpoints = Arc::new(AtomicUsize::new(0));
    let counter = checkpoints.clone();
    Progress::probed(move || _ = counter.fetch_add(1, Relaxed)).watch(|| case.arrange(0));
    assert!(checkpoints.load(Relaxed) > 10 * case.rooms.len());
}
