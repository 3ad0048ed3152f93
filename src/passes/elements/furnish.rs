//! Plans where in its room each of a role's contents goes. Nothing here changes the level.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    definition::{Content, Placement, RoomRole},
    missing_key,
    passage::Passage,
    room_facts::RoomFacts,
    stamp::{self, StampEffect},
};
use crate::{
    grid::{Bounds, Cell, Point, Touch, reached},
    level::{Entity, Heading, Map, PerEntity, RegionId, Role, RoleName, TileId, pairs},
    params::words::spaced,
    passes::{
        Library,
        prefabs::{Dice, GlyphGrid, Occupant},
    },
    random::Stream,
};

/// How many cells are tried for one content, in addition to one for each copy.
const MOST_EXTRA_TRIES: usize = 300;

/// One instance of an element, before it is committed.
#[derive(Clone, Default)]
pub struct PlannedElement<'a> {
    /// The entities to add. Their links and doors count from 0.
    pub entities: PerEntity<Entity>,
    /// The content that each entity comes from.
    pub contents: PerEntity<&'a Content>,
    pub stamped: BTreeMap<Cell, TileId>,
    /// The stamped cells that were solid, and become a corridor.
    pub dug: Vec<Cell>,
    pub taken: BTreeSet<Cell>,
}

impl<'a> PlannedElement<'a> {
    pub fn planned(&self) -> impl Iterator<Item = (&Entity, &'a Content)> {
        self.entities.iter().zip(self.contents.iter().copied())
    }
}

pub struct Furnisher<'a, 'b> {
    pub facts: &'b RoomFacts,
    pub library: Library<'b>,
    pub rng: &'b mut Stream,
    pub plan: PlannedElement<'a>,
}

impl<'a, 'b> Furnisher<'a, 'b> {
    /// Plans a role's contents in a room, or says what does not fit. `passage` is the role's way
    /// back, if it has one.
    pub fn furnish(
        &mut self,
        role: &'a RoomRole,
        room: RegionId,
        passage: Option<&Passage>,
    ) -> Result<(), String> {
        let holds_enemy =
            |cell| self.facts.map.entity_on(cell).is_some_and(|it| it.role == Role::Enemy);
        if self.library.is_safe(&role.tags) && self.facts.rooms.cells(room).any(holds_enemy) {
            return Err("it would be a safe room, and holds an enemy".into());
        }
        for content in &role.contents {
            if content.place.is_across_a_way() {
                self.bar_the_way(content, room, passage)?;
                continue;
            }
            let extra = (content.per_depth * (self.library.depth - 1) as f32).min(256.0) as u32;
            let wanted = (self.rng.count(content.count) + extra) as usize;
            if self.place(content, room, wanted)? < content.count.0 as usize {
                return Err(format!("no space for the {}", spaced(content.name())));
            }
        }
        Ok(())
    }

    /// The entity of a content, which is still to be given a cell.
    pub fn draw(&mut self, content: &Content) -> Result<Entity, String> {
        let Content { what, pool, channel, open_when, .. } = content;
        let (library, map) = (self.library, &self.facts.map);
        if let Some(end) = self.facts.loose_end.filter(|_| content.is_missing_key()) {
            let unknown = || format!("{}, nor has the project such an item", end.describe(map));
            return missing_key::entity_for(end, map, library).ok_or_else(unknown);
        }
        let mut entity = library
            .draw(what, self.rng)
            .ok_or_else(|| format!("`{what}` has nothing to draw at depth {}", library.depth))?;
        entity.set_flags(false, *open_when);
        library.customise(&mut entity, content.instance());
        if RoleName::parse(what).is_none_or(|name| name.group.is_empty()) {
            let own =
                (channel.is_empty() && entity.channel().is_some()).then(|| unused_channel(map));
            entity.join(pool, own.as_ref().unwrap_or(channel));
        }
        Ok(entity)
    }

    /// Plans up to `wanted` copies of a content in a room, and returns how many fitted.
    fn place(
        &mut self,
        content: &'a Content,
        room: RegionId,
        wanted: usize,
    ) -> Result<usize, String> {
        let (facts, grid) = (self.facts, self.facts.map.grid);
        let chunk =
            self.library.stamp(&content.stamp).map(|chunk| GlyphGrid::read(chunk, &facts.map));
        let chunk = chunk.transpose().map_err(|problem| problem.message)?;
        let mut candidates = self.candidate_cells(room, content.place);
        let (mut placed, first_angle) = (0, self.rng.unit());
        let middle = middle_of(facts, room);
        let radius = 0.3 * (facts.rooms.regions[room].size as f32).sqrt();
        for _ in 0..wanted + MOST_EXTRA_TRIES {
            if content.place == Placement::Ring {
                let angle = (first_angle.round() / 2.0 + placed as f32) / wanted as f32
                    * std::f32::consts::TAU;
                let target = middle + Point::at_angle(angle) * radius;
                let away = |cell: Cell| (grid.centre(cell) - target).length();
                let (nearest, last) = (
                    (0..candidates.len())
                        .min_by(|&a, &b| away(candidates[a]).total_cmp(&away(candidates[b]))),
                    candidates.len(),
                );
                if let Some(nearest) = nearest {
                    candidates.swap(nearest, last - 1);
                }
            }
            let Some(candidate) = candidates.pop().filter(|_| placed < wanted) else { break };
            let mut group = vec![candidate];
            if content.place == Placement::Mirrored {
                // A rotated hex room has no vertical mirror axis, but is the same after a half
                // turn.
                let flips: &[_] = if grid.is_hex() {
                    &[(-1.0, -1.0)]
                } else {
                    &[(-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
                };
                let Point { x, y } = grid.centre(candidate) - middle;
                group.extend(
                    flips.iter().map(|&(fx, fy)| grid.cell_at(middle + Point::new(fx * x, fy * y))),
                );
                group.truncate(if wanted - placed >= 4 && !facts.map.is_side_view() {
                    4
                } else {
                    2.min(wanted - placed)
                });
            }
            let before = (group.len() > 1).then(|| self.plan.clone());
            let mut fitted = 0;
            while fitted < group.len() && self.put(content, chunk.as_ref(), room, group[fitted])? {
                fitted += 1;
            }
            match before {
                Some(before) if fitted < group.len() => self.plan = before,
                _ => placed += fitted,
            }
        }
        Ok(placed)
    }

    /// The cells of a room that suit a placement, best last.
    fn candidate_cells(&mut self, room: RegionId, place: Placement) -> Vec<Cell> {
        let (facts, map) = (self.facts, &self.facts.map);
        let mut candidates: Vec<Cell> =
            facts.rooms.cells(room).filter(|&cell| self.can_stand(room, cell)).collect();
        self.rng.shuffle(&mut candidates);
        let solid = |cell: Cell, touch| {
            map.grid.around(cell, touch).filter(|&near| !map.is_walkable(near)).count()
        };
        let nearness = |a: Point, cell: Cell| {
            std::cmp::Reverse(((map.grid.centre(cell) - a).length() * 100.0) as u32)
        };
        match place {
            Placement::Centre => {
                let middle = middle_of(facts, room);
                candidates.sort_by_cached_key(|&cell| nearness(middle, cell));
            }
            Placement::ByWall => candidates.retain(|&cell| map.walls_beside(cell).0 > 0),
            Placement::Corner => {
                candidates.retain(|&cell| {
                    let (walls, in_a_corner) = map.walls_beside(cell);
                    walls >= in_a_corner
                });
            }
            Placement::ByDoor => {
                let way_in = facts
                    .rooms
                    .cells(room)
                    .find(|&cell| facts.approaches(room, cell).next().is_some());
                let door = way_in
                    .or_else(|| facts.rooms.cells(room).find(|&cell| facts.is_doorway(room, cell)));
                let door = map.grid.centre(door.unwrap_or(facts.rooms.regions[room].centre));
                candidates.sort_by_cached_key(|&cell| nearness(door, cell));
            }
            _ => candidates.sort_by_cached_key(|&cell| solid(cell, Touch::Corners) == 0),
        }
        candidates
    }

    fn is_vacant(&self, room: RegionId, cell: Cell) -> bool {
        let facts = self.facts;
        facts.rooms.region_at(cell) == Some(room)
            && facts.map.is_empty(cell)
            && !facts.is_doorway(room, cell)
            && !self.plan.taken.contains(&cell)
    }

    fn can_stand(&self, room: RegionId, cell: Cell) -> bool {
        self.is_vacant(room, cell)
            && self.facts.reach().has_ignoring_exit(cell)
            && self.facts.map.is_free(cell)
    }

    /// Adds one copy of a content to the plan if it fits at `at`, and returns whether it did.
    fn put(
        &mut self,
        content: &'a Content,
        chunk: Option<&GlyphGrid<'b>>,
        room: RegionId,
        at: Cell,
    ) -> Result<bool, String> {
        let map = &self.facts.map;
        let marks = match chunk {
            Some(chunk) => stamp::roll(
                chunk,
                at,
                &mut Dice { rng: self.rng, library: self.library, level: map },
            ),
            None => vec![(at, StampEffect::Occupant(Occupant::Held("")))],
        };
        let fits = |&(cell, mark): &(Cell, StampEffect)| match mark {
            StampEffect::Occupant(_) => self.can_stand(room, cell),
            StampEffect::Tile(_) => self.is_vacant(room, cell) && map.can_change(cell),
        };
        if !marks.iter().all(fits) {
            return Ok(false);
        }
        let tile = |&(cell, mark): &(Cell, StampEffect)| match mark {
            StampEffect::Tile(tile) => Some((cell, tile)),
            StampEffect::Occupant(_) => None,
        };
        let tiles = Vec::from_iter(marks.iter().filter_map(tile));
        let solids: Vec<Cell> = tiles
            .iter()
            .filter(|(_, tile)| !map.tiles.is_walkable(*tile))
            .map(|&(cell, _)| cell)
            .collect();
        if !self.keeps_room_connected(room, &solids) {
            return Ok(false);
        }
        let (mut taken, mut added) =
            (Vec::from_iter(marks.iter().map(|&(cell, _)| cell)), Vec::new());
        for &(cell, mark) in &marks {
            let (entity, content) = match mark {
                StampEffect::Tile(_) => continue,
                StampEffect::Occupant(Occupant::Held(_)) => {
                    (Some(self.draw(content)?.on(cell)), content)
                }
                StampEffect::Occupant(other) => {
                    (other.entity(cell, map.grid, self.library, self.rng), &*stamp::UNLINKED)
                }
            };
            let Some(mut entity) = entity else { continue };
            if entity.role == Role::Enemy
                && self.library.is_safe(&self.facts.rooms.regions[room].tags)
            {
                return Err("it is a safe room".into());
            }
            if entity.facing.is_some()
                && matches!(content.place, Placement::ByWall | Placement::Corner)
            {
                turn_from_wall(&mut entity, map);
            }
            let is_spare =
                |part| part == cell || self.is_vacant(room, part) && !taken.contains(&part);
            let Some(entity) = map.fitted(entity, is_spare).filter(|it| it.bounds().contains(cell))
            else {
                return Ok(false);
            };
            taken.extend(entity.covered());
            added.push((entity, content));
        }
        for (entity, content) in added {
            self.plan.entities.push(entity);
            self.plan.contents.push(content);
        }
        self.plan.taken.extend(taken);
        self.plan.stamped.extend(tiles);
        Ok(true)
    }

    /// Whether new solid cells stand clear of doorways and of other stamps' solids, and the floor
    /// around them stays joined nearby. The room then stays in one piece.
    fn keeps_room_connected(&self, room: RegionId, solids: &[Cell]) -> bool {
        let (facts, grid) = (self.facts, self.facts.map.grid);
        let Some(bounds) = Bounds::around(solids.iter().copied()) else { return true };
        let is_stamped_solid = |cell: &Cell| {
            self.plan.stamped.get(cell).is_some_and(|&tile| !facts.map.tiles.is_walkable(tile))
        };
        let is_open = |cell: &Cell| {
            facts.rooms.region_at(*cell) == Some(room)
                && !solids.contains(cell)
                && !is_stamped_solid(cell)
        };
        let around = || solids.iter().flat_map(|&cell| grid.neighbours(cell, Touch::Corners));
        if around()
            .any(|cell| is_stamped_solid(&cell) || (is_open(&cell) && facts.is_doorway(room, cell)))
        {
            return false;
        }
        let window = bounds.grown(2);
        let Some(first) = around().find(is_open) else { return false };
        let seen = reached(first, |cell| {
            grid.neighbours(cell, Touch::Edges)
                .filter(|next| window.contains(*next) && is_open(next))
        });
        around().filter(is_open).all(|cell| seen.contains(&cell))
    }
}

/// Turns an entity's back to a wall beside its cell.
fn turn_from_wall(entity: &mut Entity, map: &Map) {
    let wall = map
        .walking_sides()
        .map(|side| map.grid.across(entity.cell, side))
        .find(|&near| !map.is_walkable(near));
    if let Some(wall) = wall {
        entity.face(
            Heading::nearest(map.grid.centre(entity.cell) - map.grid.centre(wall)),
            map.is_side_view(),
        );
    }
}

/// A channel that the level does not have yet. The colours of the first few keys come last.
fn unused_channel(map: &Map) -> String {
    const ORANGE: u32 = 5;
    let used = BTreeSet::from_iter(map.entities().iter().filter_map(Entity::channel));
    let mut names = (ORANGE..).map(|number| pairs::name(number, None));
    names.find(|name| !used.contains(name.as_str())).unwrap_or_default()
}

/// The centre of the bounding box of a room's cell centres.
fn middle_of(facts: &RoomFacts, room: RegionId) -> Point {
    let points = facts.rooms.cells(room).map(|cell| facts.map.grid.centre(cell));
    let widen = |[min, max]: [Point; 2], at: Point| {
        [Point::new(min.x.min(at.x), min.y.min(at.y)), Point::new(max.x.max(at.x), max.y.max(at.y))]
    };
    let [min, max] = points.fold([Point::new(f32::MAX, f32::MAX), Point::default()], widen);
    min.towards(max, 0.5)
}
