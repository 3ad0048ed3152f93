//! Builds a prefab in the level.

use std::collections::BTreeMap;

use super::{
    Blueprint, CellSpecs, Dice, RoomPart,
    crossing::Crossings,
    demand::{Access, Fit},
    stock::PlacedBlueprint,
};
use crate::{
    grid::{Cell, Layer, Pieces, Touch},
    level::{
        Area, AreaId, Entity, EntityKind, Map, MapElement, Recorder, RegionKind, Role, TileId,
        pairs,
    },
    passes::{
        Cx,
        clutter::is_clutter,
        prefabs::{Occupant, Rolled, Spawn},
    },
};

/// A room whose tiles have been laid, and which is still to be filled. Its cells are the level's.
pub struct BuiltRoom<'a> {
    /// The floor that a player can get to and come back from.
    floor: Vec<Cell>,
    area: AreaId,
    /// The cells of the room's doors, each with its tile.
    doors: Vec<(Cell, TileId)>,
    /// The cells of the doors that a drop makes one-way.
    one_way: Vec<Cell>,
    occupants: Vec<(Cell, Occupant<'a>)>,
}

impl<'a> Blueprint<'a> {
    /// Rolls the room until its floor is in one piece that joins the `doors`, and it can be crossed as
    /// `fit` says. Returns it with where a player gets to, if that is not everywhere.
    fn roll(
        &self,
        doors: &[Vec<Cell>],
        fit: &Fit,
        dice: &mut Dice<'a, '_>,
    ) -> (Rolled<'a>, Option<Access>) {
        let is_door = |site: &usize| doors.contains(&self.sites[*site].cells);
        let (sites, mut access) = (Vec::from_iter((0..self.sites.len()).filter(is_door)), None);
        let is_inside = |cell| self.parts[cell] == RoomPart::Inside;
        let (rolled, _) = self.figure.roll_until(dice, is_inside, |specs, rolled| {
            self.mend(specs, rolled, doors);
            let is_whole = self.is_whole(&rolled.tiles, doors);
            if is_whole && !self.bare.player_block().is_cell() {
                access = self.access_of_wide_body(&rolled.tiles, doors);
                return access.is_some();
            } else if !is_whole || !fit.asks_anything() {
                return is_whole;
            }
            access = fit.access(&Crossings::of(self, &rolled.tiles), &sites);
            access.is_some()
        });
        (rolled, access)
    }

    /// Clears what chance has put in front of the doors and on the entities, and fills small pockets.
    fn mend(&self, specs: &CellSpecs, rolled: &mut Rolled, doors: &[Vec<Cell>]) {
        let (grid, bare) = (self.grid(), self.bare.cells());
        let by_doors = doors.iter().flatten().flat_map(|&cell| grid.neighbours(cell, Touch::Edges));
        let under_entities = self.bare.entities().iter().flat_map(Entity::covered);
        for cell in by_doors.chain(under_entities).chain(self.cells(RoomPart::Outline)) {
            if !self.bare.tiles.is_walkable(rolled.tiles[cell]) {
                rolled.tiles[cell] = bare[cell];
            }
        }
        rolled.fill_pockets(&self.bare, bare);
        let is_spot =
            |&cell: &Cell| specs[cell].and_then(|it| it.spawn).is_some_and(Spawn::is_spot);
        for cell in grid.cells().filter(is_spot) {
            rolled.tiles[cell] = self.ground_under(cell, &rolled.tiles);
        }
    }

    /// The tile under a spot for an entity. A carpet or a bridge that lies on both sides continues
    /// under it.
    fn ground_under(&self, cell: Cell, tiles: &Layer<TileId>) -> TileId {
        let (grid, half) = (self.grid(), self.grid().sides() / 2);
        let is_ground = |&id: &TileId| {
            let tile = &self.bare.tiles[id];
            id != TileId::FLOOR && tile.walkable && !tile.climbable && tile.needs.is_none()
        };
        let sides =
            (0..half).map(|side| [side, side + half].map(|it| tiles[grid.across(cell, it)]));
        let continued = sides.filter(|[a, b]| a == b).map(|[tile, _]| tile).find(is_ground);
        continued.filter(|_| tiles[cell] == TileId::FLOOR).unwrap_or(tiles[cell])
    }

    /// Whether the tiles leave the floor in one piece, which has every door and entity.
    fn is_whole(&self, tiles: &Layer<TileId>, doors: &[Vec<Cell>]) -> bool {
        let (grid, is_floor) = (self.grid(), tiles.map(|tile| self.bare.tiles.is_walkable(tile)));
        let is_beside_floor =
            |&cell: &Cell| grid.neighbours(cell, Touch::Edges).any(|it| is_floor[it]);
        Pieces::of(grid, self.bare.touch(), is_floor.scan(|is| is)).sizes.len() == 1
            && doors.iter().flatten().all(is_beside_floor)
            && self.bare.entities().iter().flat_map(Entity::covered).all(|cell| is_floor[cell])
    }
}

impl<'a> PlacedBlueprint<'_, 'a> {
    /// Lays the room's tiles and adds its own entities. `doors` are the level's cells of the sites that
    /// it will be entered by.
    pub fn build<'c: 'a>(
        &self,
        cx: &mut Cx<'c>,
        doors: &[Vec<Cell>],
        mut tags: Vec<String>,
    ) -> BuiltRoom<'a> {
        let blueprint = self.blueprint;
        let own_cells = |door: &Vec<Cell>| {
            Vec::from_iter(
                blueprint.cells(RoomPart::Outline).filter(|&it| door.contains(&self.locate(it))),
            )
        };
        let own_doors = Vec::from_iter(doors.iter().map(own_cells));
        let (rolled, access) = blueprint.roll(&own_doors, self.fit, &mut cx.dice());

        tags.extend(Vec::from_iter(blueprint.prefab.room_tags().filter(|tag| !tags.contains(tag))));
        let prefab = Some(self.placed().into());
        let area = cx.map.add_area(Area { kind: RegionKind::Room, tags, prefab });
        let mut room = BuiltRoom::standing(area);
        for door in &own_doors {
            let tile = blueprint.door_tile(door);
            room.doors.extend(door.iter().map(|&own| (self.locate(own), tile)));
        }
        for &site in access.iter().flat_map(|access| &access.one_way) {
            room.one_way.extend(blueprint.sites[site].cells.iter().map(|&own| self.locate(own)));
        }
        for own in
            blueprint.grid().cells().filter(|&cell| blueprint.parts[cell] != RoomPart::Outside)
        {
            let cell = self.locate(own);
            if blueprint.parts[own] == RoomPart::Inside {
                cx.map.set_claim(cell, area);
            } else if blueprint.sites.is_empty()
                && !blueprint.is_drawn(own)
                && cx.map.is_walkable(cell)
            {
                // A prefab with no door site stands open in a room.
                continue;
            }
            cx.map.set_rolled_tile(
                cell,
                self.tile(rolled.tiles[own]),
                self.tile(blueprint.bare.cells()[own]),
            );
            let (is_near, is_far) = match &access {
                Some(Access { near, far, .. }) => (near.contains(&own), far.contains(&own)),
                None => (blueprint.bare.tiles.is_walkable(rolled.tiles[own]), false),
            };
            if is_near {
                room.floor.push(cell);
            }
            // A plan counts on what a room holds being on the near side of its barrier.
            match rolled.occupants[own] {
                Some(Occupant::Held(_)) if !is_near => {}
                Some(occupant) if is_near || is_far => room.occupants.push((cell, occupant)),
                _ => {}
            }
        }
        self.add_entities(cx, &mut room);
        room
    }

    /// Adds the prefab's entities, giving each key a pair that the level does not use yet. Its start
    /// and its exit only mark where a plan's go.
    fn add_entities(&self, cx: &mut Cx, room: &mut BuiltRoom<'a>) {
        let own = &self.blueprint.bare;
        if own.entities().is_empty() {
            return;
        }
        let keys = own.of_kind(EntityKind::Key).filter_map(|key| key.pair());
        let new_pairs = BTreeMap::from_iter(keys.zip(pairs::unused(&cx.map)));
        let elements = Vec::from_iter(own.elements().iter().map(|MapElement { name, rooms }| {
            let rooms = rooms.iter().map(|&cell| self.locate(cell)).collect();
            cx.map.add_element(MapElement { name: name.clone(), rooms })
        }));
        let mut slot = |entity: &Entity| {
            let cell = self.locate(entity.cell);
            if entity.role.is_end() {
                room.occupants.push((cell, Occupant::Held(entity.role.word())));
                return None;
            }
            let from = entity.from.iter().map(|&from| self.locate(from)).collect();
            let element = entity.element.map(|element| elements[element.index()]);
            let mut entity = Entity { from, element, ..self.locate_entity(entity) };
            if let Some(&pair) = entity.pair().and_then(|pair| new_pairs.get(&pair)) {
                entity.join_pair(pair);
            }
            Some(entity)
        };
        let parts = Vec::from_iter(own.entities().iter().map(&mut slot));
        cx.map.add_entities(parts);
    }
}

impl BuiltRoom<'_> {
    /// A room that is on the map already, with all that it holds.
    pub fn standing(area: AreaId) -> Self {
        let (floor, doors, one_way, occupants) = Default::default();
        Self { floor, area, doors, one_way, occupants }
    }

    pub fn area(&self) -> AreaId {
        self.area
    }

    pub fn open_doors(&self, map: &mut Recorder) {
        self.doors.iter().for_each(|&(cell, tile)| map.set_tile(cell, tile));
    }

    /// Whether the room's own drop lets a player pass a door in only one direction.
    pub fn is_one_way_at(&self, door: &[Cell]) -> bool {
        door.iter().any(|cell| self.one_way.contains(cell))
    }

    /// Whether a cell is floor of this room.
    pub fn is_at(&self, cell: Cell, map: &Map) -> bool {
        map.claim(cell) == Some(self.area)
    }

    /// The cell for something that a plan puts in this room: the spot that the prefab marks for
    /// `word`, or else a free cell in the open, near the middle.
    pub fn spot_for(&self, word: &str, map: &Map) -> Option<Cell> {
        let suits =
            |cell| map.is_free(cell) && (word != Role::Start.word() || map.has_room_to_start(cell));
        let marked = |wanted: &str| {
            let is_marked = |&&(cell, occupant): &&(Cell, Occupant)| {
                occupant == Occupant::Held(wanted) && suits(cell)
            };
            self.occupants.iter().find(is_marked).map(|&(cell, _)| cell)
        };
        marked(word).or_else(|| marked("")).or_else(|| self.open_spot(map, suits))
    }

    fn open_spot(&self, map: &Map, suits: impl Fn(Cell) -> bool) -> Option<Cell> {
        let count = self.floor.len().max(1) as i32;
        let sum = self.floor.iter().fold(Cell::default(), |sum, cell| sum.shifted(cell.x, cell.y));
        let middle = Cell::new(sum.x / count, sum.y / count);
        let drawbacks = |&cell: &Cell| {
            let around = || map.grid.around(cell, Touch::Corners);
            (
                around().any(|near| self.doors.iter().any(|&(door, _)| door == near)),
                self.occupants.iter().any(|&(wanted, _)| wanted == cell),
                around().filter(|&it| !map.is_walkable(it) || map.entity_at(it).is_some()).count(),
                map.grid.steps_between(cell, middle),
            )
        };
        self.floor.iter().copied().filter(|&cell| suits(cell)).min_by_key(drawbacks)
    }

    /// Places what the spawn points want. The room with the start gets no enemies, and no clutter goes
    /// just inside a door.
    pub fn fill(&self, cx: &mut Cx) {
        let has_start = cx.map.start().is_some_and(|start| self.floor.contains(&start));
        let (grid, prefab) = (cx.map.grid, cx.map.area(self.area).prefab.as_ref());
        let (turns, is_flipped) = prefab.map_or((0, false), |it| (it.turns.into(), it.flipped));
        let flip = |offset| if is_flipped { grid.flipped(offset) } else { offset };
        for &(cell, occupant) in &self.occupants {
            let entity =
                cx.map.is_free(cell).then(|| occupant.entity(cell, grid, cx.library, &mut cx.rng));
            let turned = |entity: Entity| {
                let first = grid.offset(
                    cell,
                    grid.turned(flip(grid.axial(entity.cell) - grid.axial(cell)), turns),
                );
                entity.turned(grid, first, turns, is_flipped)
            };
            let entity =
                entity.flatten().and_then(|entity| cx.library.fitted(&cx.map, turned(entity)));
            let is_door = |near| self.doors.iter().any(|&(door, _)| door == near);
            let is_unwanted = |entity: &Entity| {
                has_start && entity.kind() == EntityKind::Enemy
                    || is_clutter(&cx.map, entity)
                        && entity.covered().any(|cell| grid.around(cell, Touch::Edges).any(is_door))
            };
            if let Some(entity) = entity.filter(|entity| !is_unwanted(entity)) {
                cx.map.add_entity(entity);
            }
        }
    }
}
