//! Works out which cells a designer's choice stands for, so that the rest can be joined to them.

use std::collections::{BTreeSet, VecDeque};

use crate::{
    Project,
    engine::Outcome,
    grid::{Bounds, Cell, Layer, NO_PIECE, Pieces, Touch, distances, reached},
    level::{Map, RegionId},
    passes::AnyPass,
};

/// A part that is rerolled may spread this many steps into the rock round it.
const ROOM_TO_GROW: u32 = 12;

/// What the designer has selected in a level.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Regions(Vec<RegionId>),
    Area(Bounds),
}

/// Some cells of a level.
pub struct Extent<'a> {
    level: &'a Outcome,
    pub cells: Layer<bool>,
}

impl<'a> Extent<'a> {
    pub fn whole(level: &'a Outcome) -> Self {
        Self { level, cells: Layer::filled(level.blank.grid, true) }
    }

    pub fn kept_in(project: &Project, level: &'a Outcome) -> Self {
        let mut extent = Self { level, cells: Layer::zeroed(level.blank.grid) };
        let kept = project.kept_on(project.floor()).filter(|kept| kept.is_in(level.last_map()));
        kept.into_iter()
            .flat_map(|kept| kept.tiles())
            .for_each(|(cell, _)| extent.cells[cell] = true);
        extent
    }

    fn map(&self) -> &'a Map {
        self.level.last_map()
    }

    fn set(&mut self, cells: impl IntoIterator<Item = Cell>, value: bool) {
        cells.into_iter().for_each(|cell| self.cells[cell] = value);
    }

    fn floor(&self) -> impl Iterator<Item = Cell> {
        self.map().walkable_cells().filter(|&cell| self.cells[cell])
    }

    pub fn is_empty(&self) -> bool {
        self.floor().next().is_none()
    }

    /// Whether it has floor that a `Landscape` laid.
    pub fn has_new_land(&self) -> bool {
        let is_new = |&cell: &Cell| self.level.kept.as_ref().is_none_or(|kept| !kept.has(cell));
        let ran = self.level.stages.iter().filter(|stage| stage.has_run);
        ran.filter(|stage| matches!(stage.node.pass, AnyPass::Landscape(_))).any(|stage| {
            self.floor()
                .filter(is_new)
                .any(|cell| stage.mask.as_ref().is_none_or(|mask| mask[cell]))
        })
    }

    fn cells_of(&self, part: &Part) -> Vec<Cell> {
        match part {
            Part::Regions(ids) => {
                ids.iter().flat_map(|&id| self.level.analysis.rooms().cells(id)).collect()
            }
            Part::Area(bounds) => bounds.clipped(self.map().grid.bounds()).cells().collect(),
        }
    }

    /// Adds a part. Rooms bring their doorways, and the corridors that lead only to kept rooms.
    pub fn with(mut self, part: &Part) -> Self {
        self.set(self.cells_of(part), true);
        if let Part::Regions(_) = part {
            let rooms = self.level.analysis.rooms();
            let is_kept = |id: RegionId| self.cells[rooms.regions[id].centre];
            let between = rooms
                .ids()
                .filter(|&id| !rooms.regions[id].is_room() && rooms.linked(id).all(is_kept));
            let between = between.filter(|&id| rooms.degree(id) > 0).flat_map(|id| rooms.cells(id));
            self.set(Vec::from_iter(between), true);
            self.add_doorways();
        }
        self.settled()
    }

    /// Takes out a part with the rock near it. Rooms take the corridors to them along.
    pub fn without(mut self, part: &Part) -> Self {
        let (map, rooms) = (self.map(), self.level.analysis.rooms());
        self.set(self.cells_of(part), false);
        if let Part::Regions(ids) = part {
            let corridors = ids
                .iter()
                .flat_map(|&id| rooms.linked(id))
                .filter(|&id| !rooms.regions[id].is_room());
            let corridors =
                corridors.filter(|&id| rooms.degree(id) > 0).flat_map(|id| rooms.cells(id));
            self.set(Vec::from_iter(corridors), false);
            self.add_doorways();
            let freed = map.walkable_cells().filter(|&cell| !self.cells[cell]);
            let is_rock = map.grid.scan(|cell| !map.is_walkable(cell) || !self.cells[cell]);
            let steps = distances(map.grid, Touch::Edges, freed, is_rock);
            self.set(map.grid.cells().filter(|&cell| steps[cell] <= ROOM_TO_GROW), false);
        }
        self.settled()
    }

    /// Adds the cells of corridors that lie just outside kept rooms, where their doors hang.
    fn add_doorways(&mut self) {
        let (grid, rooms) = (self.map().grid, self.level.analysis.rooms());
        let is_room = |cell| rooms.region_at(cell).map(|id| rooms.regions[id].is_room());
        let beside = self.floor().filter(|&cell| is_room(cell) == Some(true));
        let beside = beside.flat_map(|cell| grid.neighbours(cell, Touch::Edges));
        self.set(Vec::from_iter(beside.filter(|&cell| is_room(cell) == Some(false))), true);
    }

    /// Makes the extent one that a level can be generated round.
    fn settled(mut self) -> Self {
        let map = self.map();
        // A plan's rooms go where there is space, so no rock need be kept from them.
        if map.laid_out().next().is_some() {
            self.cells = Layer::from_fn(map.grid, |cell| self.cells[cell] && map.is_walkable(cell));
        }
        self.take_prefabs_whole();
        self.wall_in();
        self.fill_holes();
        self
    }

    /// Keeps each prefab whole if most of its floor is kept, and else not at all. The corridor of a plan's link
    /// is kept just if both its rooms are.
    fn take_prefabs_whole(&mut self) {
        let (map, grid) = (self.map(), self.map().grid);
        let regions = &self.level.analysis.rooms().regions;
        let mut prefabs =
            Vec::from_iter(regions.iter().filter_map(|region| region.prefab.as_deref()));
        prefabs.sort_by_key(|prefab| prefab.origin);
        prefabs.dedup();
        let (mut is_inside, mut whole) = (Layer::<bool>::zeroed(grid), Vec::new());
        for prefab in prefabs {
            let inside = Vec::from_iter(map.inside_of(prefab));
            let floor = inside.iter().filter(|&&cell| map.is_walkable(cell));
            let is_kept =
                2 * floor.clone().filter(|&&cell| self.cells[cell]).count() > floor.count();
            inside.iter().for_each(|&cell| (is_inside[cell], self.cells[cell]) = (true, is_kept));
            whole.extend(is_kept.then_some((prefab, inside)));
        }
        let is_kept = |name: &str| {
            map.laid_out()
                .any(|room| room.name == name && whole.iter().any(|it| *it.0 == *room.prefab))
        };
        let onward = |cell| {
            let beside = grid.neighbours(cell, Touch::Edges);
            beside.filter(|&near| map.is_walkable(near) && !is_inside[near])
        };
        for room in map.laid_out() {
            for (other, door) in &room.doors {
                let corridor = reached(door[0], onward);
                self.set(corridor, is_kept(&room.name) && is_kept(other));
            }
        }
        for room in map.laid_out().filter(|room| is_kept(&room.name)) {
            self.set(room.doors.iter().flat_map(|(_, cells)| cells.iter().copied()), true);
        }
        let around =
            whole.iter().flat_map(|it| &it.1).flat_map(|&it| grid.neighbours(it, Touch::Corners));
        self.set(around.filter(|&cell| !map.is_walkable(cell)), true);
    }

    /// Adds the walls round the kept floor. What lies before a plan's open door is left for the next room.
    pub fn wall_in(&mut self) {
        let (map, grid) = (self.map(), self.map().grid);
        let doors = map.laid_out().flat_map(|room| &room.doors).map(|(_, cells)| cells);
        let is_open = |cells: &&Vec<Cell>| {
            let mut beside = cells.iter().flat_map(|&cell| grid.neighbours(cell, Touch::Edges));
            beside.any(|near| map.is_walkable(near) && !self.cells[near])
        };
        let open = BTreeSet::from_iter(doors.filter(is_open).flatten().copied());
        let around = self.floor().filter(|cell| !open.contains(cell));
        let around = around.flat_map(|cell| grid.neighbours(cell, Touch::Corners));
        self.set(Vec::from_iter(around.filter(|&cell| !map.is_walkable(cell))), true);
    }

    /// Adds the pillars and lakes that kept cells enclose.
    fn fill_holes(&mut self) {
        let (map, grid) = (self.map(), self.map().grid);
        let pieces = Pieces::of(grid, Touch::Edges, self.cells.scan(|is| !is));
        let is_open = |&cell: &Cell| map.is_walkable(cell) || grid.is_edge(cell);
        let open = BTreeSet::from_iter(grid.cells().filter(is_open).map(|cell| pieces.of[cell]));
        self.set(grid.cells().filter(|&cell| !open.contains(&pieces.of[cell])), true);
    }

    /// Adds a wall through the rock between the parts that kept barriers hold apart, so that no new way can
    /// lead round one.
    pub fn fence(&mut self, is_barrier: impl Fn(Cell) -> bool) {
        let (map, grid) = (self.map(), self.map().grid);
        let is_shut = |cell| self.cells[cell] && is_barrier(cell);
        if !self.floor().any(is_shut) {
            return;
        }
        let zones =
            Pieces::of(grid, map.touch(), grid.scan(|it| map.is_walkable(it) && !is_shut(it)));
        let mut nearest =
            Layer::from_fn(grid, |it| if self.cells[it] { NO_PIECE } else { zones.of[it] });
        let mut queue = VecDeque::from_iter(grid.cells().filter(|&cell| nearest[cell] != NO_PIECE));
        while let Some(cell) = queue.pop_front() {
            for near in grid.neighbours(cell, Touch::Edges) {
                if !self.cells[near] && nearest[near] == NO_PIECE {
                    nearest[near] = nearest[cell];
                    queue.push_back(near);
                }
            }
        }
        let is_fence = |&cell: &Cell| {
            let own = nearest[cell];
            let parts =
                |near| nearest[near] != own && (nearest[near] < own || map.is_walkable(near));
            own != NO_PIECE
                && !map.is_walkable(cell)
                && grid
                    .neighbours(cell, Touch::Corners)
                    .any(|it| nearest[it] != NO_PIECE && parts(it))
        };
        self.set(Vec::from_iter(grid.cells().filter(is_fence)), true);
    }
}
