//! Tasks that cannot be laid out, and the reasons given.

use super::{
    case::Case,
    graphs,
    shapes::{self, rectangle, site},
};
use crate::{
    arrangement::ArrangementError,
    grid::{Grid, Layer},
    random::Stream,
};

const ROOMY: Grid = Grid::square((160, 140));

#[test]
fn links_that_must_cross_are_named() {
    let mut links = vec![[0, 5], [5, 6], [6, 0]];
    links.extend((0..5).flat_map(|b| (0..b).map(move |a| [a, b])));
    let error = Case::new(ROOMY, &shapes::edgar(), &links, (0, 30)).error();
    assert_eq!(error, ArrangementError::MustCross { links: (3..13).collect() });
}

#[test]
fn a_room_with_more_links_than_doors_is_named() {
    let star = [0, 1, 3, 4, 5].map(|room| [room, 2]);
    let error = Case::new(ROOMY, &shapes::isaac(), &star, (0, 30)).error();
    assert_eq!(error, ArrangementError::TooManyLinks { room: 2, doors: 4 });
}

#[test]
fn sites_that_touch_count_as_one_door() {
    let shape = rectangle((7, 7), &[site(&[(2, 0)], 0), site(&[(3, 0)], 0)], 0);
    let error = Case::new(ROOMY, &[shape], &[[0, 1], [1, 2]], (0, 30)).error();
    assert_eq!(error, ArrangementError::TooManyLinks { room: 1, doors: 1 });
}

#[test]
fn a_link_whose_doors_do_not_fit_is_named() {
    let hall = rectangle((7, 7), &[site(&[(0, 3)], 0), site(&[(6, 3)], 0)], 0);
    let other_kind = site(&[(0, 3)], 1);
    let other_width = site(&[(0, 3), (0, 4)], 0);
    let other_facing = site(&[(3, 0)], 0);
    for (odd, longest) in [(other_kind, 30), (other_width, 30), (other_facing, 0)] {
        let shapes = [hall.clone(), rectangle((7, 7), &[odd], 1)];
        let case = Case::new(ROOMY, &shapes, &[[0, 1], [1, 2]], (0, longest));
        let case = Case { rooms: vec![vec![0], vec![0], vec![1]], ..case };
        assert_eq!(case.error(), ArrangementError::NoFittingDoors { link: 1 });
    }
}

#[test]
fn a_room_that_the_limits_leave_out_is_named() {
    let mut case = Case::new(ROOMY, &shapes::edgar(), &graphs::ring(6), (0, 30));
    (case.limits[0], case.rooms[2], case.rooms[4]) = (1, vec![0], vec![0]);
    assert!(matches!(case.error(), ArrangementError::OverLimit { room: 2 | 4 }));
}

#[test]
fn a_loop_that_cannot_close_is_named() {
    let links = [graphs::ring(4), vec![[3, 4], [4, 5], [5, 6], [6, 7], [7, 5], [7, 8]]].concat();
    let error = Case::new(ROOMY, &shapes::isaac(), &links, (0, 0)).error();
    let ArrangementError::LoopWontClose { mut rooms } = error else { panic!("{error:?}") };
    rooms.sort_unstable();
    assert_eq!(rooms, [5, 6, 7]);
}

#[test]
fn a_room_that_is_hemmed_in_is_named() {
    let porch = rectangle((9, 5), &[site(&[(2, 0)], 0), site(&[(6, 0)], 0)], 0);
    let shapes = [porch, rectangle((15, 15), &[site(&[(7, 14)], 0)], 1)];
    let case = Case::new(ROOMY, &shapes, &[[0, 1], [0, 2]], (0, 0));
    let case = Case { rooms: vec![vec![0], vec![1], vec![1]], ..case };
    assert!(matches!(case.error(), ArrangementError::NoSpaceFor { room: 1 | 2 }));
}

#[test]
fn a_level_that_is_too_small_is_told_a_size_that_does() {
    let links = graphs::scattered(10, 1, &mut Stream::new(0));
    for size in [(1, 1), (20, 20), (30, 26), (300, 8)] {
        let error = Case::new(Grid::square(size), &shapes::edgar(), &links, (0, 12)).error();
        let ArrangementError::TooSmall { needs } = error else { panic!("{size:?}: {error:?}") };
        assert!(needs.0 <= size.0.max(120) && needs.1 <= 120, "{size:?}: {needs:?}");
        Case::new(Grid::square(needs), &shapes::edgar(), &links, (0, 12)).solve(0);
    }
}

#[test]
fn a_level_that_is_all_blocked_is_too_small() {
    let case = Case::new(ROOMY, &shapes::isaac(), &[[0, 1]], (0, 12));
    let case = Case { blocked: Some(Layer::filled(ROOMY, true)), ..case };
    assert!(matches!(case.error(), ArrangementError::TooSmall { .. }));
}
