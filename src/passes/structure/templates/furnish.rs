//! Puts the start, the exit, items and enemies into the finished rooms.

use super::room_grid::RoomGrid;
use crate::{
    grid::{Bounds, Cell, Layer},
    level::{Note, Role, Tone},
    params::words::counted,
    passes::{
        Cx, Shortfall,
        prefabs::{Occupant, map_like},
    },
    progress::checkpoint,
    progression::{Model, Omissions, Reach, Rules, Safety},
};

pub fn furnish(
    cx: &mut Cx,
    room_grid: &RoomGrid,
    ends: [Cell; 2],
    first_room: Bounds,
) -> Result<(), Shortfall> {
    let (reach, usable) = usable_cells(cx, room_grid, ends);
    let had_entities = !cx.map.entities().is_empty();
    if had_entities {
        relocate_entities(cx, room_grid, &usable, ends)?;
    }
    for (end, cell) in [Role::Start, Role::Exit].into_iter().zip(ends) {
        if !cx.map.put_end(end, cell) {
            return Err(Shortfall::new(format!("the {} cannot be put on {cell}", end.word())));
        }
    }
    cx.map.milestone(|_| {
        Note::new("Put the start in the first room and the exit in the last")
            .mark(Tone::Chosen, ends)
    });
    place_spawns(cx, room_grid, &usable, &reach, first_room);
    // A lock that was moved in may stand in the way.
    match had_entities.then(|| Reach::of(&cx.map).fault()).flatten() {
        Some(fault) => {
            Err(Shortfall::new(format!("{}, past an earlier pass's lock", fault.describe(&cx.map))))
        }
        None => Ok(()),
    }
}

/// The cells that a player gets to in the bare rooms, and those of them that are free and from
/// which the exit can still be reached.
fn usable_cells(cx: &Cx, room_grid: &RoomGrid, [start, exit]: [Cell; 2]) -> (Reach, Layer<bool>) {
    let map = map_like(&cx.map, room_grid.tiles.clone());
    let rules = Rules::without_doors(&map).ending_on(exit);
    let player = rules.new_player(start);
    let reach = Reach::in_model(&Model::between(rules, player, Some(exit)), Omissions::default());
    let safety = Safety::of(&reach);
    let is_usable = |at| safety.leads_out(at) && map.is_free(at) && reach.has_ignoring_exit(at);
    let usable = Layer::from_fn(map.grid, is_usable);
    (reach, usable)
}

/// Moves the entities of earlier passes onto `usable` cells, and lays the room's tile on each cell
/// that one of them had kept open.
fn relocate_entities(
    cx: &mut Cx,
    room_grid: &RoomGrid,
    usable: &Layer<bool>,
    ends: [Cell; 2],
) -> Result<(), Shortfall> {
    let suits = |cell: Cell| usable[cell] && !ends.contains(&cell);
    let is_spare = |&cell: &Cell| suits(cell) && cx.map.is_walkable(cell) && cx.map.is_empty(cell);
    let mut spare: Vec<Cell> = cx.map.grid.cells().filter(is_spare).collect();
    cx.rng.shuffle(&mut spare);
    for id in cx.map.entities().keys() {
        let (old, block) = (cx.map.entities()[id].cell, cx.map.entities()[id].block);
        if !suits(old) && cx.map.can_move(&cx.map.entities()[id]) {
            let full = || Shortfall::new("the rooms cannot hold all that earlier passes placed");
            let is_spare = |cell| cx.map.is_walkable(cell) && cx.map.is_empty(cell);
            let place =
                std::iter::from_fn(|| spare.pop()).find(|&place| block.all(place, is_spare));
            cx.map.move_entity(id, place.ok_or_else(full)?);
            block.cells(old).for_each(|cell| cx.map.set_tile(cell, room_grid.tiles[cell]));
        }
    }
    cx.map.milestone(|_| "Move what earlier passes placed into the rooms".to_owned());
    Ok(())
}

fn place_spawns(
    cx: &mut Cx,
    room_grid: &RoomGrid,
    usable: &Layer<bool>,
    reach: &Reach,
    first_room: Bounds,
) {
    let (library, mut placed) = (cx.library, Vec::new());
    for &(cell, occupant) in &room_grid.occupants {
        checkpoint();
        let is_in_first_room = first_room.contains(cell);
        if !usable[cell]
            || !cx.map.is_free(cell)
            || (is_in_first_room && occupant == Occupant::Enemy)
        {
            continue;
        }
        let entity = occupant
            .entity(cell, cx.map.grid, library, &mut cx.rng)
            .and_then(|it| library.fitted(&cx.map, it));
        let entity = entity.filter(|entity| !is_in_first_room || entity.role != Role::Enemy);
        if let Some(entity) = entity.filter(|entity| !entity.must_be_reached() || reach.has(cell)) {
            cx.map.add_entity(entity);
            placed.push(cell);
        }
    }
    if !placed.is_empty() {
        let count = counted(placed.len(), "spot");
        let caption = format!("Put items and enemies on {count} that a player can get to");
        cx.map.milestone(|_| Note::new(caption).mark(Tone::Chosen, placed));
    }
}
