//! Keeps what passes strew out of the only way.
//!
//! *Clutter* is each prop and each tile that hurts whose cell the designer did not choose. It is looked
//! at after every pass, so it also makes way for an exit or a key that comes later. Nothing here draws
//! a random number, and a level in which no clutter is in the way is left as it is.

use std::{collections::BTreeSet, ops::ControlFlow, sync::Arc};

use super::{
    Shortfall,
    land::{has_way_round, surroundings},
};
use crate::{
    grid::{Bounds, Cell, Layer, LocalFlood},
    level::{Entity, Map, Note, Recorder, Role, TileId, Tone, wiring::compact},
    params::words::{counted, spaced},
    progress::paced,
    progression::obstructions,
};

/// A prop that finds no other place within this many steps is removed.
const LONGEST_MOVE: u32 = 12;

/// For each cell, whether its tile hurts and was strewn by a pass. Most levels have no such cell.
#[derive(Clone, Default)]
pub struct StrewnHazards(Option<Arc<Layer<bool>>>);

impl StrewnHazards {
    fn has(&self, cell: Cell) -> bool {
        self.0.as_ref().is_some_and(|cells| cells[cell])
    }

    /// The strewn hazards once a pass has made `after` of `before`. `is_drawn` says whether the tiles
    /// that this pass laid are where the designer put them.
    pub fn after_pass(&self, before: &Map, after: &Recorder, is_drawn: bool) -> Self {
        if std::ptr::eq(before.cells(), after.cells()) {
            return self.clone();
        }
        let is_strewn = |&cell: &Cell| match before.cells()[cell] == after.cells()[cell] {
            true => self.has(cell),
            false => !is_drawn || after.rolled_hazards.contains(&cell),
        };
        let mut cells = None;
        for cell in hazards(after).filter(is_strewn) {
            cells.get_or_insert_with(|| Layer::zeroed(after.grid))[cell] = true;
        }
        Self(cells.map(Arc::new))
    }

    /// Whether a player who keeps to the ways that were cleared may be hurt all the same.
    pub fn may_hurt(&self, map: &Map) -> bool {
        let is_unavoidable = |cell| map.is_side_view() || !self.has(cell);
        hazards(map).any(is_unavoidable)
            || map.tiles.all().iter().any(|tile| tile.harm() > 0 && tile.needs.is_some())
    }
}

fn hazards(map: &Map) -> impl Iterator<Item = Cell> {
    let tiles = map.tiles.all();
    let is_hazard: [bool; 256] =
        std::array::from_fn(|id| tiles.get(id).is_some_and(|tile| tile.is_hazard()));
    let rows = map.cells().rows().take(if is_hazard.contains(&true) { usize::MAX } else { 0 });
    paced((0..).zip(rows)).flat_map(move |(y, row)| {
        let tiles = (0..).zip(row).filter(move |(_, tile)| is_hazard[usize::from(tile.0)]);
        tiles.map(move |(x, _)| Cell::new(x, y))
    })
}

/// Whether an entity is a prop that must make way.
pub fn is_clutter(map: &Map, entity: &Entity) -> bool {
    entity.is_scenery() && !entity.is_pinned && map.must_go_round(entity)
}

fn strewn_props(map: &Map) -> impl Iterator<Item = Cell> {
    paced(map.entities()).filter(|entity| is_clutter(map, entity)).flat_map(Entity::covered)
}

/// Whether a player can step round a cell on the cells near it, keeping off `is_blocked`.
fn can_be_skirted(map: &Map, cell: Cell, is_blocked: impl Fn(Cell) -> bool) -> bool {
    // A wide body may need the cell in order to touch something else, or to begin.
    let is_wide = !map.player_block().is_cell();
    let needs_space = |it: &Entity| {
        it.is_meant_to_bar()
            || it.role == Role::Exit
            || is_wide && !it.is_scenery() && it.role != Role::Enemy
    };
    let is_doorway =
        |near| map.tile(near).needs.is_some() || map.entity_on(near).is_some_and(needs_space);
    let is_open = |near| {
        map.is_walkable(near)
            && !is_blocked(near)
            && !map.entity_on(near).is_some_and(Entity::is_fixed_solid)
    };
    !map.is_side_view()
        && !surroundings(map, cell).any(is_doorway)
        && has_way_round(map, cell, is_open)
}

/// Whether a player can step round all the cells of a prop, keeping off `is_blocked`.
fn can_skirt_all(map: &Map, prop: Bounds, is_blocked: impl Fn(Cell) -> bool) -> bool {
    prop.cells().all(|cell| {
        can_be_skirted(map, cell, |near| near < cell && prop.contains(near) || is_blocked(near))
    })
}

/// Whether a new prop is sure to be in nobody's way.
pub fn is_out_of_the_way(map: &Map, prop: &Entity) -> bool {
    can_skirt_all(map, prop.bounds(), |near| is_cluttered(map, near))
}

fn is_cluttered(map: &Map, cell: Cell) -> bool {
    map.tile(cell).is_hazard() || map.entity_on(cell).is_some_and(Entity::is_scenery)
}

/// The cells of the clutter that stands in the only way to something.
fn in_the_way(map: &Map, strewn: &StrewnHazards) -> BTreeSet<Cell> {
    if map.start().is_none() {
        return BTreeSet::new();
    }
    let mut clutter = Vec::from_iter(strewn_props(map));
    if strewn.0.is_some() {
        clutter.extend(hazards(map).filter(|&cell| strewn.has(cell)));
    }
    // Most clutter can be skirted even with all that comes before it in place, which saves the flood.
    let is_harmless = |&cell: &Cell| {
        let has_prop = |near| map.entity_on(near).is_some_and(|it| is_clutter(map, it));
        let is_blocked = |near| match map.tile(near).is_hazard() {
            true => near < cell || !strewn.has(near),
            false => near < cell && has_prop(near),
        };
        map.entity_on(cell).is_none_or(Entity::is_scenery) && can_be_skirted(map, cell, is_blocked)
    };
    if paced(&clutter).all(is_harmless) { BTreeSet::new() } else { obstructions(map, &clutter) }
}

/// Removes the props on `cells` that stand in the only way, and returns where they were. A pass that
/// has rules of its own for its props can then place them again.
pub fn take_back_obstructions(map: &mut Recorder, cells: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let in_the_way = in_the_way(map, &StrewnHazards::default()).into_iter();
    let props = in_the_way.filter_map(|cell| Some(map.entity_on(cell)?.cell));
    let obstructing = props.filter(|prop| cells.contains(prop)).collect();
    remove_props(map, &obstructing);
    obstructing
}

fn remove_props(map: &mut Recorder, cells: &BTreeSet<Cell>) {
    if !cells.is_empty() {
        let stays = |entity: &Entity| (!cells.contains(&entity.cell)).then(|| entity.clone());
        map.set_entities(compact(map.entities().iter().map(stays).collect(), 0));
    }
}

/// Moves each prop that stands in the only way aside, and turns each such hazard back into floor.
/// `before` is the map that the pass began with.
pub fn clear_the_way(
    map: &mut Recorder,
    before: &Map,
    hazards: &mut StrewnHazards,
) -> Result<(), Shortfall> {
    let is_same = std::ptr::eq(before.cells(), map.cells())
        && std::ptr::eq(before.entities(), map.entities());
    let cells = if is_same { BTreeSet::new() } else { in_the_way(map, hazards) };
    if cells.is_empty() {
        return Ok(());
    }
    let (mut flood, mut homeless) = (LocalFlood::new(map.grid, map.touch()), BTreeSet::new());
    let mut result = Ok(());
    for &cell in paced(&cells) {
        let prop = map.entity_at(cell).filter(|&id| is_clutter(map, &map.entities()[id]));
        if let Some(strewn) = hazards.0.as_mut().filter(|it| it[cell] && map.can_change(cell)) {
            map.set_tile(cell, TileId::FLOOR);
            Arc::make_mut(strewn)[cell] = false;
        }
        if hazards.has(cell) || !map.workspace().contains(cell) {
            let name = spaced(prop.map_or(&map.tile(cell).name, |id| &map.entities()[id].name));
            let cause = "and the pass may not change that cell";
            result = result
                .and(Err(Shortfall(format!("the {name} at {cell} is in the only way, {cause}"))));
        } else if let Some(id) = prop {
            let is_blocked = |near| !cells.contains(&near) && is_cluttered(map, near);
            // What a Map Element has put into a room stays in it.
            let is_free_to_leave = map.entities()[id].element.is_none();
            let block = map.entities()[id].block;
            let is_like_home = |near| {
                map.cells()[near] == map.cells()[cell]
                    && !cells.contains(&near)
                    && (is_free_to_leave || map.claim(near) == map.claim(cell))
            };
            let suits = |near| {
                map.has_space_for(block, near)
                    && block.all(near, is_like_home)
                    && can_skirt_all(map, block.at(near), is_blocked)
            };
            let look = |near, steps| match steps > LONGEST_MOVE {
                true => ControlFlow::Break(None),
                false if suits(near) => ControlFlow::Break(Some(near)),
                false => ControlFlow::Continue(()),
            };
            let is_this_side = |near| map.is_walkable(near) && map.barrier_on(near).is_none();
            match flood.run(cell, is_this_side, look).flatten() {
                Some(aside) => map.move_entity(id, aside),
                None => _ = homeless.insert(map.entities()[id].cell),
            }
        }
    }
    remove_props(map, &homeless);
    map.milestone(|_| {
        let caption = format!("Clear {} of the only way", counted(cells.len(), "cell"));
        Note::new(caption).mark(Tone::Chosen, cells)
    });
    result
}
