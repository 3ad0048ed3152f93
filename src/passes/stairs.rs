//! Lines up the floors of a dungeon, so that each start is on the cell of the exit above.
//!
//! The cells are drawn from the seed, and each floor makes room for them, so that it needs no other
//! floor. Only where that would spoil a floor does it choose its own exit, and the next start there.

use super::{
    Cx, Shortfall,
    land::{Land, SetPieces, has_way_round, surroundings},
};
use crate::{
    grid::{Bounds, Cell, Grid, Search, Touch},
    level::{Area, Entity, Map, Note, RegionKind, Role, TileId, Tone},
    random::{Stream, stream_seed},
};

/// How far stairs keep from the edge, where the level is large enough.
const MARGIN: i32 = 4;
/// How many cells are drawn for the next stairs. The one farthest from the last stairs is taken.
const CANDIDATES: usize = 5;
/// Drawn stairs are at least this many steps apart, or a sixth of the width and the height together.
const LEAST_STEPS: u32 = 12;
/// The tag of a landing that was dug out of the rock.
pub const LANDING_TAG: &str = "landing";

/// The cells on which a floor's ends must be. An end without one is free.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stairs {
    pub start: Option<Cell>,
    pub exit: Option<Cell>,
    /// Whether the floor above has chosen the start's cell. That needs no landing, which would cut a
    /// small floor's ways short.
    pub is_start_inherited: bool,
}

impl Stairs {
    /// For each floor from the first, the cell that the seed draws for its exit.
    pub fn drawn_exits(seed: u64, grid: Grid) -> impl Iterator<Item = Cell> {
        let (mut above, mut rng) = (grid.middle(), Stream::new(stream_seed(seed, 0, "stairs")));
        std::iter::from_fn(move || {
            let Bounds { min, max } = within_margin(grid);
            let cells = [(); CANDIDATES]
                .map(|()| Cell::new(rng.between(min.x, max.x), rng.between(min.y, max.y)));
            above = cells.into_iter().max_by_key(|&cell| grid.steps_between(cell, above))?;
            Some(above)
        })
    }

    /// Whether a drawn exit is too near to a floor's start, or the grid is too small for any to do.
    pub fn is_too_near(grid: Grid, start: Option<Cell>, exit: Cell) -> bool {
        let least = LEAST_STEPS.max((grid.width + grid.height) as u32 / 6);
        let Bounds { min, max } = within_margin(grid);
        grid.steps_between(min, max) < least
            || start.is_some_and(|start| grid.steps_between(start, exit) < least)
    }

    /// Whether each end that a level has is on its stairs.
    pub fn line_up_in(self, map: &Map) -> bool {
        self.ends().all(|(role, cell)| map.end(role).is_none_or(|end| end == cell))
    }

    pub fn ends(self) -> impl Iterator<Item = (Role, Cell)> {
        let ends = [(Role::Start, self.start), (Role::Exit, self.exit)];
        ends.into_iter().filter_map(|(role, cell)| Some((role, cell?)))
    }
}

fn within_margin(grid: Grid) -> Bounds {
    let [x, y] = [grid.width, grid.height].map(|side| MARGIN.min((side - 1) / 3));
    Bounds { min: Cell::new(x, y), max: grid.bounds().max.shifted(-x, -y) }
}

/// Moves each end that a pass has placed, or has moved since `before`, on to its stairs. If the ends
/// `keep_their_rooms`, as those of a plan do, the stairs must lie in the same room.
pub fn line_up(cx: &mut Cx, before: &Map, keep_their_rooms: bool) -> Result<(), Shortfall> {
    for (role, cell) in cx.library.stairs.ends() {
        let Some(end) = cx.map.end(role) else { continue };
        if end == cell || Some(end) == before.end(role) {
            continue;
        } else if keep_their_rooms && cx.map.claim(cell) != cx.map.claim(end) {
            let cause = format!("the room that holds the {} cannot be put there", role.word());
            return Err(no_place(role, cell, &cause));
        }
        place(cx, role, cell)?;
    }
    Ok(())
}

fn no_place(role: Role, cell: Cell, cause: &str) -> Shortfall {
    let way = if role == Role::Start { "from the floor above" } else { "down" };
    Shortfall(format!("no place for the stairs {way} at {cell}: {cause}"))
}

/// Puts the start or the exit on a cell. It clears a landing there, and digs from that to the floor
/// that the end was on, or else to the largest piece. It opens no way round a barrier, and leaves
/// every set piece whole.
pub fn place(cx: &mut Cx, role: Role, cell: Cell) -> Result<(), Shortfall> {
    let no_place = |cause: &str| no_place(role, cell, cause);
    let site = EndView::of(&cx.map, role).ok_or_else(|| no_place("there is no floor to join"))?;
    let has_ring = role != Role::Start || !cx.library.stairs.is_start_inherited;
    let landing = site.landing(cell, has_ring).map_err(no_place)?;
    let tunnel =
        site.tunnel(cell, &landing).ok_or_else(|| no_place("no way can be dug to them"))?;
    let (grid, was_open) = (cx.map.grid, landing.iter().any(|&it| cx.map.is_walkable(it)));
    let host = landing.iter().find_map(|&it| cx.map.claim(it));
    let room = host.or_else(|| {
        (!was_open).then(|| cx.map.add_area(Area::tagged(RegionKind::Room, LANDING_TAG)))
    });
    let corridor =
        (!tunnel.is_empty()).then(|| cx.map.add_area(Area::tagged(RegionKind::Corridor, "")));
    for (cells, area, tile) in [(&landing, room, None), (&tunnel, corridor, cx.map.shaft_tile())] {
        for &dug in cells {
            if !cx.map.is_walkable(dug) {
                cx.map.set_tile(dug, tile.unwrap_or(TileId::FLOOR));
                cx.map.set_claim(dug, area.unwrap_or(0));
            }
        }
    }
    if !cx.map.put_end(role, cell) {
        return Err(no_place("the mask holds the end where it is"));
    }
    cx.map.milestone(|_| {
        let caption = match role {
            Role::Start => format!("Start at {cell}, under the exit of the floor above"),
            _ => format!("Exit at {cell}, over the start of the floor below"),
        };
        Note::new(caption).mark(Tone::Chosen, grid.neighbours(cell, Touch::Corners))
    });
    Ok(())
}

/// The level from the point of view of the start or the exit that is being placed.
struct EndView<'a> {
    map: &'a Map,
    role: Role,
    land: Land,
    /// The piece that the end is to be joined to.
    home: u32,
    /// Whether anything bars a way. If nothing does, any floor may be joined to any other.
    has_barriers: bool,
    set_pieces: SetPieces,
}

impl<'a> EndView<'a> {
    fn of(map: &'a Map, role: Role) -> Option<Self> {
        let (mut land, end) = (Land::zones(map), map.end(role));
        let mut near = end.into_iter().flat_map(|it| map.grid.around(it, map.touch()).chain([it]));
        let home = near.find_map(|cell| land.piece(cell)).or(land.largest)?;
        end.into_iter().for_each(|end| land.set(end, Some(home)));
        let needs_item = || map.cells().values().iter().any(|&it| map.tiles[it].needs.is_some());
        let has_barriers = map.entities().iter().any(Entity::is_meant_to_bar)
            || map.tiles.all().iter().any(|tile| tile.needs.is_some()) && needs_item();
        Some(Self { map, role, land, home, has_barriers, set_pieces: SetPieces::of(map, true) })
    }

    fn is_deadly(&self, cell: Cell) -> bool {
        self.map.is_walkable(cell) && self.map.tile(cell).kills_anyone()
    }

    /// Whether a cell is open to the end already, or may be dug.
    fn can_use(&self, cell: Cell) -> bool {
        let is_exit = self.role != Role::Exit && self.map.exit() == Some(cell);
        let is_safe = !self.has_barriers || self.land.touches_only(cell, self.home);
        let can_dig = || self.map.can_open(cell) && !self.set_pieces.has_wall(self.map, cell);
        self.land.piece(cell) == Some(self.home)
            || !is_exit && !self.is_deadly(cell) && is_safe && can_dig()
    }

    /// The stairs' cell, and if it `has_ring` the cells round it that let a player walk past.
    fn landing(&self, cell: Cell, has_ring: bool) -> Result<Vec<Cell>, &'static str> {
        let (map, grid) = (self.map, self.map.grid);
        if !map.workspace().contains(cell) || !map.can_open(cell) {
            return Err("the pass may not change that cell");
        } else if map.entity_on(cell).is_some_and(|entity| entity.role != self.role) {
            return Err("something else stands there");
        }
        let mut under = Vec::from_iter(self.map.body_on(cell).cells());
        if under.iter().any(|&it| !map.can_open(it)) {
            return Err("the body has no room there");
        } else if under.iter().any(|&it| self.set_pieces.has_wall(map, it)) {
            return Err("that would break a set piece");
        } else if under.iter().any(|&it| self.is_deadly(it)) {
            return Err("its tile is deadly");
        } else if !under.iter().all(|&it| self.can_use(it)) {
            return Err("that would open a way round a barrier");
        } else if map.is_side_view() || !has_ring && map.has_room_at(cell) {
            return Ok(under);
        }
        let ring = match map.player_block().is_cell() {
            true => Vec::from_iter(grid.neighbours(cell, Touch::Corners)),
            false => surroundings(map, cell).filter(|it| !under.contains(it)).collect(),
        };
        let is_spare = |&it: &Cell| self.can_use(it) && (map.is_walkable(it) || !grid.is_edge(it));
        let mut cells = Vec::from_iter(ring.into_iter().filter(is_spare));
        cells.append(&mut under);
        if !has_way_round(map, cell, |near| map.is_walkable(near) || cells.contains(&near)) {
            return Err("they would stand in a narrow way");
        }
        Ok(cells)
    }

    /// The cells to dig from a landing to the home piece.
    fn tunnel(&self, stairs: Cell, landing: &[Cell]) -> Option<Vec<Cell>> {
        let (map, grid, body) = (self.map, self.map.grid, self.map.body_block());
        let is_home =
            |place| body.all(place, |it| self.land.piece(it) == Some(self.home) && it != stairs);
        if body.is_cell() && landing.iter().any(|&cell| is_home(cell)) {
            return Some(Vec::new());
        }
        let is_allowed = |it| {
            grid.contains(it) && self.can_use(it) && (map.is_walkable(it) || !grid.is_edge(it))
        };
        let step =
            |_, to: Cell, turns| body.all(to, is_allowed).then_some(2 + 3 * u32::from(turns));
        let first = self.map.body_on(stairs).min;
        let path = Search::new(grid).run([(first, 0)], is_home, |_| 0, step)?;
        let swept = path.windows(2).flat_map(|step| body.entered(step[0], step[1]));
        Some(swept.filter(|cell| !map.is_walkable(*cell) && !landing.contains(cell)).collect())
    }
}
