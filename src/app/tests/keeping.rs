//! Keeping, rerolling and moving parts of a level.

use egui::{Key, Modifiers};

use super::designer::Designer;
use crate::{
    grid::{Bounds, Cell},
    level::{Map, TileId},
};

/// The tiles and the entities' names within some bounds.
fn contents(map: &Map, bounds: Bounds) -> Vec<(TileId, Option<String>)> {
    let on = |cell| (map.cells()[cell], map.entity_on(cell).map(|it| it.name.clone()));
    bounds.cells().map(on).collect()
}

fn room_round(designer: &Designer, cell: Cell) -> Bounds {
    let rooms = designer.session().preview.analysis().unwrap().rooms();
    rooms.regions[rooms.region_at(cell).unwrap()].bounds
}

#[test]
fn a_room_that_is_kept_outlasts_rerolls_until_it_is_released() {
    let mut designer = Designer::opens("crypt");
    let exit = designer.map().exit().unwrap();
    let (first, room) = (designer.map().clone(), room_round(&designer, exit));
    designer.taps(exit.x, exit.y).clicks("Keep").reads("is kept");
    for _ in 0..3 {
        designer.clicks("Reroll the rest").reads("Never stuck");
        assert!(
            contents(designer.map(), room) == contents(&first, room) && *designer.map() != first
        );
    }
    designer.clicks("Release all");
    assert!(contents(designer.map(), room) != contents(&first, room));
}

#[test]
fn an_area_is_rerolled_and_the_far_side_stays_and_undo_brings_it_back() {
    let mut designer = Designer::opens("crypt");
    let (first, whole) = (designer.map().clone(), designer.map().grid.bounds());
    let start = first.start().unwrap();
    let (near, edge) =
        (room_round(&designer, start), if start.x < whole.middle().x { whole.max.x } else { 0 });
    designer
        .clicks("Keep or reroll tool")
        .strokes((edge, 0), ((edge + whole.middle().x) / 2, whole.max.y));
    designer.clicks("Reroll this");
    assert!(contents(designer.map(), near) == contents(&first, near) && *designer.map() != first);
    assert!(*designer.presses(Modifiers::COMMAND, Key::Z).map() == first);
}

#[test]
fn a_laid_out_room_is_dragged_and_the_others_stay() {
    let mut designer = Designer::opens("crypt");
    designer.presses(Modifiers::COMMAND, Key::N).clicks("Flow tab").clicks("Start a flow");
    let (start, exit) = (designer.map().start().unwrap(), designer.map().exit().unwrap());
    let (entrance, goal) = (room_round(&designer, start), room_round(&designer, exit));
    let away = if exit.x < start.x { -3 } else { 3 };
    designer.types(Key::H).taps(exit.x, exit.y).strokes((exit.x, exit.y), (exit.x + away, exit.y));
    let moved = room_round(designer.reads("Never stuck"), exit.shifted(away, 0));
    assert_eq!((moved.min, room_round(&designer, start)), (goal.min.shifted(away, 0), entrance));
}
