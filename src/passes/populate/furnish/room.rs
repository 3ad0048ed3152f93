//! Dresses one room.

use super::{
    floor::Floor,
    spots::{Spot, spots},
};
use crate::{
    grid::Cell,
    level::{Entity, Map, Note, RegionId, Role, TileId, Tone},
    params::words::spaced,
    passes::{
        Cx,
        land::surroundings,
        prefabs::{FurnitureGroup, RolledGroup, Stand},
    },
    progress::checkpoint,
};

/// None of the groups that show what a room is for fits into it.
pub struct NoMainGroup;

pub struct Room<'f, 'g> {
    floor: &'f mut Floor<'g>,
    id: RegionId,
    /// The room's cells, in a random order.
    cells: Vec<Cell>,
    /// The room's commonest tile, which is the only one that furniture stands on. So none is on a bridge or a rug.
    ground: TileId,
    takes_enemies: bool,
}

/// One group, as far as it has been tried in a room.
struct Trial<'g, 'a> {
    group: &'g FurnitureGroup<'a>,
    /// The spots that are left, once the group has been drawn. One that fails never fits later, so none is tried twice.
    spots: Option<Vec<Spot>>,
    /// How many more copies the room may have.
    left: u32,
}

impl<'f, 'g> Room<'f, 'g> {
    /// It is `None` if the pass may change no cell of the room.
    pub fn of(cx: &mut Cx, floor: &'f mut Floor<'g>, id: RegionId) -> Option<Self> {
        let (map, rooms, mut counts) = (&cx.map, floor.rooms, [0_u32; 256]);
        let mut cells =
            Vec::from_iter(rooms.cells(id).filter(|&cell| {
                map.workspace().contains(cell) && map.tile(cell).is_safe_and_quick()
            }));
        cells.iter().for_each(|&cell| counts[usize::from(map.cells()[cell].0)] += 1);
        let ground = cells
            .iter()
            .map(|&cell| map.cells()[cell])
            .max_by_key(|tile| counts[usize::from(tile.0)])?;
        cx.rng.shuffle(&mut cells);
        let has_start = map.start().is_some_and(|start| rooms.region_at(start) == Some(id));
        Some(Self {
            floor,
            id,
            cells,
            ground,
            takes_enemies: !has_start && !cx.library.is_safe(&rooms.regions[id].tags),
        })
    }

    /// Places one main group, if there are any, and then others until the room is full. Returns how many cells are taken.
    pub fn dress<'a>(
        &mut self,
        cx: &mut Cx<'a>,
        groups: &[FurnitureGroup<'a>],
        fullness: f32,
    ) -> Result<usize, NoMainGroup> {
        let trials = |is_main| {
            Vec::from_iter(groups.iter().filter(|group| group.prefab.main == is_main).map(
                |group| Trial { group, spots: None, left: group.prefab.most.unwrap_or(u32::MAX) },
            ))
        };
        let (mut main, mut others) = (trials(true), trials(false));
        let mut taken =
            if main.is_empty() { 0 } else { self.place_any(cx, &mut main).ok_or(NoMainGroup)? };
        while (taken as f32) < fullness * self.cells.len() as f32
            && let Some(more) = self.place_any(cx, &mut others)
        {
            taken += more;
        }
        Ok(taken)
    }

    /// Draws groups until one fits, and returns how many cells that takes.
    fn place_any<'a>(&mut self, cx: &mut Cx<'a>, trials: &mut [Trial<'_, 'a>]) -> Option<usize> {
        let indices = Vec::from_iter(0..trials.len());
        loop {
            let odds = |&it: &usize| {
                if trials[it].left > 0 { trials[it].group.prefab.weight_when_wanted() } else { 0.0 }
            };
            let trial = &mut trials[*cx.rng.weighted(&indices, odds)?];
            let mut taken = self.place(cx, trial);
            while trial.group.prefab.stands == Stand::InRows
                && let Some(some) = taken
                && let Some(more) = self.place(cx, trial)
            {
                taken = Some(some + more);
            }
            if taken.is_some() {
                return taken;
            }
        }
    }

    /// Places one copy of a group at the first spot where it fits, and returns how many cells its things cover, or 1 for a rug.
    fn place<'a>(&mut self, cx: &mut Cx<'a>, trial: &mut Trial<'_, 'a>) -> Option<usize> {
        trial.left = trial.left.checked_sub(1)?;
        let (group, grid, rooms) = (trial.group, cx.map.grid, self.floor.rooms);
        let is_first = trial.spots.is_none();
        let left = trial.spots.get_or_insert_with(|| {
            spots(group, (&self.cells, rooms.regions[self.id].bounds), &cx.map, &mut cx.rng)
        });
        let mut rolled = group.roll(&mut cx.dice());
        rolled.entities.retain(|it| self.takes_enemies || it.role != Role::Enemy);
        let (name, mut tried) = (&group.prefab.name, Vec::new());
        while let Some(spot) = left.pop() {
            checkpoint();
            crate::work::spend(8);
            let locate = |cell| spot.locate(grid, cell);
            if cx.map.is_recording() {
                tried.extend(rolled.taken().next().map(locate).filter(|&it| grid.contains(it)));
            }
            if !self.has_space(&rolled, locate, &cx.map) {
                continue;
            }
            let placed = rolled.turned(grid, (spot.turns, spot.is_flipped), locate);
            if self.floor.has_ways_round(&placed, self.id, &cx.map) {
                let (taken, clear) = (Vec::from_iter(placed.taken()), placed.clear.clone());
                let standing = placed.entities.iter().flat_map(Entity::covered).count().max(1);
                self.commit(cx, placed);
                cx.map.frame(|_| {
                    Note::new(format!("Put “{}” into {}", spaced(name), rooms.name(self.id)))
                        .mark(Tone::Weighed, clear)
                        .mark(Tone::Chosen, taken.iter().copied())
                });
                return Some(standing);
            }
        }
        trial.left = 0;
        let another = if is_first { "" } else { "another " };
        cx.map.frame(|_| {
            Note::new(format!(
                "Try {another}“{}” in {}: it fits nowhere",
                spaced(name),
                rooms.name(self.id)
            ))
            .mark(Tone::Searched, tried)
        });
        None
    }

    /// Whether each cell of a group is in the room, and as empty as the group needs it.
    fn has_space(&self, group: &RolledGroup, locate: impl Fn(Cell) -> Cell, map: &Map) -> bool {
        let is_inside =
            |cell| map.grid.contains(cell) && self.floor.rooms.region_at(cell) == Some(self.id);
        let is_ground = |cell| is_inside(cell) && map.cells()[cell] == self.ground;
        let can_stand = |cell| is_ground(cell) && self.floor.is_spare(cell, map);
        let can_lay = |&(cell, tile): &(Cell, TileId)| {
            let (cell, is_rug) = (locate(cell), map.tiles[tile].is_safe_and_quick());
            is_ground(cell)
                && map.can_change(cell)
                && if is_rug {
                    // Two rugs that touched would be drawn as one.
                    !map.entity_on(cell).is_some_and(Entity::is_scenery)
                        && !surroundings(map, cell).any(|near| map.cells()[near] == tile)
                } else {
                    can_stand(cell)
                }
        };
        let is_clear = |cell| {
            is_inside(cell)
                && map.tile(cell).is_open()
                && !map.entity_on(cell).is_some_and(Entity::is_scenery)
        };
        group.entities.iter().flat_map(Entity::covered).map(&locate).all(can_stand)
            && group.tiles.iter().all(can_lay)
            && group.clear.iter().all(|&cell| is_clear(locate(cell)))
    }

    fn commit(&mut self, cx: &mut Cx, RolledGroup { entities, tiles, clear }: RolledGroup) {
        tiles.into_iter().for_each(|(cell, tile)| cx.map.set_tile(cell, tile));
        entities.into_iter().for_each(|entity| cx.map.add_entity(entity));
        self.floor.keep_clear(&clear);
        cx.map.reserve(clear);
    }
}
