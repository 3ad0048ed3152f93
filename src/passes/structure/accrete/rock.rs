//! The rock that is left for rooms, and the places in its face where a door could lead into it.

use crate::{
    arrangement::Shape,
    grid::{Axial, Block, Cell, Grid, Layer, Touch},
    level::Map,
    passes::{
        Stairs,
        flows::vault_sites::VaultSite,
        land::{Land, SetPieces, is_between_walls, is_wall},
    },
    progress::paced,
    progression::Reach,
    random::Stream,
};

/// A site is given up after this many outlines have not fitted behind it.
const MOST_MISSES: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
enum RockState {
    /// The cell may become floor.
    Clear,
    /// The cell is near stairs. A room may take it only together with their whole landing.
    NearStairs,
    /// The cell must stay as it is, like the wall of a room.
    Wall,
    /// The cell is floor that rooms may be attached to.
    Floor,
}

/// A cell of wall, with floor on one side and perhaps space for a room on the other. A wide door
/// goes on down or to the right from it.
#[derive(Clone, Copy)]
pub struct RockFace {
    pub door: Cell,
    /// The side of the door that leads into the rock.
    pub side: usize,
    misses: u8,
}

impl RockFace {
    fn floor(self, grid: Grid) -> Cell {
        grid.across(self.door, self.side + grid.sides() / 2)
    }

    /// The floor before the door's last cell, on which a prefab's door is lined up.
    pub fn threshold(self, map: &Map) -> Cell {
        let floor = self.floor(map.grid);
        map.body_block().row(floor, self.side).last().unwrap_or(floor)
    }

    /// The door, and the cells straight behind it.
    fn line(self, grid: Grid) -> impl Iterator<Item = Cell> {
        grid.ray(self.door, self.side)
    }
}

pub struct Rock {
    grid: Grid,
    body: Block,
    states: Layer<RockState>,
    sites: Vec<RockFace>,
    stairs: Vec<Cell>,
}

impl Rock {
    pub fn of(map: &Map, stairs: Stairs) -> Self {
        let (grid, inner) = (map.grid, map.grid.bounds().grown(-1));
        let is_blank = map.can_change_all() && map.cells().values().iter().all(|tile| tile.0 == 0);
        let mut states = Layer::from_fn(grid, |cell| {
            let is_rock = is_blank || map.can_change(cell) && is_wall(map, cell);
            if is_rock && inner.contains(cell) { RockState::Clear } else { RockState::Wall }
        });
        let stairs = Vec::from_iter(stairs.ends().map(|(_, cell)| cell));
        let around = |cell| grid.neighbours(cell, Touch::Corners);
        for cell in stairs.iter().flat_map(|&cell| around(cell)).flat_map(around) {
            if states[cell] == RockState::Clear {
                states[cell] = RockState::NearStairs;
            }
        }
        let mut rock = Self { grid, body: map.body_block(), states, sites: Vec::new(), stairs };
        if !is_blank {
            rock.take_earlier_floor(map);
        }
        rock
    }

    /// Rooms are attached only to plain floor that a player can reach, since a prefab may hold items.
    /// Set pieces keep the ways in that they have.
    fn take_earlier_floor(&mut self, map: &Map) {
        let (land, reach) = (Land::of(map), map.start().map(|_| Reach::of(map)));
        let spared = SetPieces::of(map, true);
        let is_open = |&cell: &Cell| !is_wall(map, cell);
        self.wall_in(self.grid.cells().filter(is_open));
        let is_usable = |&cell: &Cell| {
            land.is_plain(cell)
                && !spared.has(map, cell)
                && map.entity_at(cell).is_none()
                && reach.as_ref().is_none_or(|it| it.has(cell))
        };
        self.take(&Vec::from_iter(self.grid.cells().filter(is_usable)));
    }

    fn wall_in(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in paced(cells) {
            for near in self.grid.neighbours(cell, Touch::Corners).chain([cell]) {
                if self.states[near] != RockState::Floor {
                    self.states[near] = RockState::Wall;
                }
            }
        }
    }

    /// Records new floor, and the sites in its walls.
    pub fn take(&mut self, cells: &[Cell]) {
        let grid = self.grid;
        paced(cells).for_each(|&cell| self.states[cell] = RockState::Floor);
        for &cell in paced(cells) {
            let mut is_at_wall = false;
            for (side, door) in grid.around(cell, Touch::Edges).enumerate() {
                if self.states.get(door) != Some(RockState::Floor) {
                    is_at_wall = true;
                    self.offer(door, side);
                }
            }
            // A cell with floor on all sides touches no wall that its neighbours do not touch too.
            if is_at_wall {
                self.wall_in([cell]);
            }
        }
    }

    fn offer(&mut self, door: Cell, side: usize) {
        if self.is_spare(self.grid.across(door, side)) {
            self.sites.push(RockFace { door, side, misses: 0 });
        }
    }

    #[inline]
    fn is_spare(&self, cell: Cell) -> bool {
        matches!(self.states.get(cell), Some(RockState::Clear | RockState::NearStairs))
    }

    pub fn has_sites(&self) -> bool {
        !self.sites.is_empty()
    }

    /// Removes and returns a random site. Sites that turn out to be unusable on the way are
    /// dropped.
    pub fn take_site(&mut self, map: &Map, rng: &mut Stream) -> Option<RockFace> {
        while !self.sites.is_empty() {
            let site = self.sites.swap_remove(rng.index(self.sites.len()));
            if self.is_spare(self.grid.across(site.door, site.side)) && self.is_doorway(map, site) {
                return Some(site);
            }
        }
        None
    }

    /// Whether a door would have wall on both sides, and touch no floor but that of the room in front.
    fn is_doorway(&self, map: &Map, site: RockFace) -> bool {
        let (grid, body, floor) = (self.grid, self.body, site.floor(self.grid));
        let is_in_front = |near| {
            body.row(floor, site.side).any(|it| grid.steps_between(near, it) <= 1)
                && map.claim(near) == map.claim(floor)
                && self.states[near] == RockState::Floor
        };
        let suits = |door| {
            let mut open = grid.around(door, Touch::Corners).filter(|&near| !is_wall(map, near));
            map.can_change(door) && is_wall(map, door) && open.all(is_in_front)
        };
        map.has_room_at(body.place_from(floor, site.side + 2))
            && body.row(site.door, site.side).all(suits)
            && is_between_walls(map, site.door, site.side)
    }

    /// The cells of a door and of the hallway behind it, which together have this length.
    pub fn hallway(&self, site: RockFace, length: u32) -> impl Iterator<Item = Cell> {
        site.line(self.grid).take(length as usize).flat_map(move |it| self.body.row(it, site.side))
    }

    /// Returns a site at which something did not fit to the list, unless it has been tried too
    /// often.
    pub fn put_back(&mut self, site: RockFace) {
        if site.misses + 1 < MOST_MISSES {
            self.sites.push(RockFace { misses: site.misses + 1, ..site });
        }
    }

    /// The origin of a room whose `entrance` lies at the end of a hallway from a site, if both fit.
    pub fn place(
        &self,
        site: RockFace,
        length: u32,
        room: &[Axial],
        entrance: Axial,
    ) -> Option<Cell> {
        let mut hallway = self.hallway(site, length).skip(self.body.length(site.side + 1) as usize);
        hallway.all(|cell| self.states.get(cell) == Some(RockState::Clear)).then_some(())?;
        let end = site.line(self.grid).nth(length as usize)?;
        let origin = self.grid.offset(end, Axial::default() - entrance);
        self.fits(origin, room).then_some(origin)
    }

    pub fn fits(&self, origin: Cell, room: &[Axial]) -> bool {
        let (grid, mut is_near_stairs) = (self.grid, false);
        let cells = || room.iter().map(|&offset| grid.offset(origin, offset));
        let is_spare = |cell| {
            is_near_stairs |= self.states.get(cell) == Some(RockState::NearStairs);
            self.is_spare(cell)
        };
        let has_landing = |&stairs: &Cell| {
            grid.around(stairs, Touch::Corners).all(|near| cells().any(|cell| cell == near))
        };
        // The two ends of an outline are the likeliest to meet something, so they go first.
        cells().next_back().into_iter().chain(cells()).all(is_spare)
            && (!is_near_stairs || self.stairs.iter().any(has_landing))
    }

    pub fn fits_prefab(&self, site: &VaultSite, shape: &Shape) -> bool {
        let inside = shape.inside.iter().map(|&it| self.grid.offset(site.at.origin, it));
        let mut cells = inside.chain(site.tunnel.iter().skip(site.door.len()).copied());
        cells.all(|cell| self.states.get(cell) == Some(RockState::Clear))
    }

    /// Records a prefab, to which rooms may be attached only at its own door sites.
    pub fn take_prefab(&mut self, site: &VaultSite, shape: &Shape) {
        let grid = self.grid;
        let cell = |offset: &Axial| grid.offset(site.at.origin, *offset);
        let ways = site.tunnel.iter().chain(&site.door).copied();
        self.wall_in(shape.inside.iter().map(cell).chain(ways));
        shape.outline.iter().for_each(|offset| self.states[cell(offset)] = RockState::Wall);
        let inside = Vec::from_iter(shape.inside.iter().map(cell));
        let width = self.body.longer_side() as usize;
        for cells in shape.sites.iter().map(|it| &it.cells).filter(|it| it.len() == width) {
            let near = cells.iter().flat_map(|it| grid.neighbours(cell(it), Touch::Corners));
            near.filter(|it| inside.contains(it)).for_each(|it| self.states[it] = RockState::Floor);
            let door = cell(&cells[0]);
            (0..grid.sides()).for_each(|side| self.offer(door, side));
        }
    }
}
