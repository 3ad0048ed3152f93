//! Reads a room into cells, and finds its outer wall and its door sites.

use super::{GlyphGrid, HomedPrefab, Prefab, Spawn, spawn_point::DoorSite};
use crate::{
    grid::{Cell, Grid, Layer, Pieces, Touch},
    level::{Entity, Map, Role},
    params::{Problem, Step::Field},
    passes::Library,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoomPart {
    Outside,
    /// The outer wall, whether or not it is drawn.
    Outline,
    Inside,
}

/// A place for one door.
#[derive(Clone)]
pub struct DoorPlace<'a> {
    /// The door's cells, which lie in a straight row, in reading order.
    pub cells: Vec<Cell>,
    pub kind: &'a str,
}

/// A prefab, read into cells. Their coordinates include the margin around the drawing.
pub struct Blueprint<'a> {
    pub prefab: &'a Prefab,
    pub(super) figure: GlyphGrid<'a>,
    /// The room if every random roll fails, with its entities.
    pub bare: Map,
    pub parts: Layer<RoomPart>,
    pub sites: Vec<DoorPlace<'a>>,
    /// Whether a wide body that is seen from above gets to the room's doors and to what it holds.
    pub has_room_for_body: bool,
}

impl<'a> Blueprint<'a> {
    /// Reads a prefab with the grid, moves and tiles of `level`. A problem's path begins at the
    /// prefab.
    pub fn read(entry: HomedPrefab<'a>, library: Library, level: &Map) -> Result<Self, Problem> {
        let (prefab, figure) = (entry.prefab, GlyphGrid::read(entry, level)?);
        let bare = prefab.furnished(figure.bare_tiles(), library, level)?;
        let parts = parts(&figure.glyphs, &bare);
        let mut blueprint =
            Self { prefab, figure, bare, parts, sites: Vec::new(), has_room_for_body: true };
        blueprint.expect_one_floor()?;
        blueprint.sites = blueprint.find_sites()?;
        if !level.player_block().is_cell() {
            blueprint.fit_to_wide_body();
        }
        Ok(blueprint)
    }

    pub fn grid(&self) -> Grid {
        self.figure.glyphs.grid()
    }

    pub fn cells(&self, part: RoomPart) -> impl Iterator<Item = Cell> {
        self.grid().cells().filter(move |&cell| self.parts[cell] == part)
    }

    /// Whether some of the prefab's floor has no drawn wall beside it. Such a prefab can stand in a
    /// room with no door.
    pub fn stands_open(&self) -> bool {
        let is_beside_floor =
            |cell| self.grid().neighbours(cell, Touch::Edges).any(|it| self.bare.is_walkable(it));
        self.cells(RoomPart::Outline).any(|cell| !self.is_drawn(cell) && is_beside_floor(cell))
    }

    pub fn is_drawn(&self, cell: Cell) -> bool {
        self.figure.glyphs[cell] != ' '
    }

    /// The cells that are sure to be free floor, and on which a start would be in nobody's way: first any
    /// that the prefab marks for it, and then the others from the middle outwards.
    pub fn start_spots(&self) -> Vec<Cell> {
        let (map, grid) = (&self.bare, self.grid());
        let is_marked = |cell| {
            map.start() == Some(cell)
                || matches!(self.figure.spawn_on(cell), Some(Spawn::Held(spot)) if spot.what == Role::Start.word())
        };
        let is_spare = |cell| {
            matches!(self.figure.spawn_on(cell), None | Some(Spawn::Fixed(_) | Spawn::Held(_)))
                && map.is_free(cell)
                && map.tile(cell).is_safe_and_quick()
                && !grid.neighbours(cell, Touch::Edges).any(|near| self.door_site(near).is_some())
        };
        // What a prefab's own barriers shut off is no place to begin.
        let is_open = |cell| {
            map.is_walkable(cell) && !map.entity_on(cell).is_some_and(Entity::is_meant_to_bar)
        };
        let parts = Pieces::of(grid, map.touch(), grid.scan(is_open));
        let front = parts.largest();
        let is_in_front = |cell: Cell| Some(parts.of[cell]) == front;
        let suits = |&cell: &Cell| {
            (is_marked(cell) || is_spare(cell) && is_in_front(cell)) && map.has_room_to_start(cell)
        };
        let mut spots = Vec::from_iter(self.cells(RoomPart::Inside).filter(suits));
        spots.sort_by_cached_key(|&cell| {
            (!is_marked(cell), grid.steps_between(cell, grid.middle()))
        });
        spots
    }

    fn expect_one_floor(&self) -> Result<(), Problem> {
        let pieces = self.bare.floor_pieces();
        let Some(main) = pieces.largest() else {
            let field = if self.prefab.file.path.is_empty() { "rows" } else { "file" };
            return Err(Problem::new([Field(field)], "it has no floor"));
        };
        match self.bare.walkable_cells().find(|&cell| pieces.of[cell] != main) {
            Some(cell) => Err(self.prefab.problem_at(cell, "some floor is cut off from the rest")),
            None => Ok(()),
        }
    }

    fn door_site(&self, cell: Cell) -> Option<&'a DoorSite> {
        match self.figure.spawn_on(cell)? {
            Spawn::DoorSite(site) => Some(site),
            _ => None,
        }
    }

    /// Finds the door sites: each straight run of one site glyph that is as long as that glyph's
    /// door is wide.
    fn find_sites(&self) -> Result<Vec<DoorPlace<'a>>, Problem> {
        let grid = self.grid();
        let marked = Vec::from_iter(grid.cells().filter_map(|at| Some((at, self.door_site(at)?))));
        let mut sites = Vec::new();
        for &(first, door) in &marked {
            let beside = || grid.neighbours(first, Touch::Edges);
            let fault = if !beside().any(|near| self.bare.is_walkable(near)) {
                Some("a door site leads into wall")
            } else if beside().all(|near| self.parts[near] != RoomPart::Outside) {
                Some("a door site leads into wall, since it is not in the outer wall")
            } else {
                None
            };
            if let Some(fault) = fault {
                return Err(self.prefab.problem_at(first, fault));
            }
            let needed = self.needed_width(first);
            let width = if door.width == 1 { needed } else { door.width };
            if width < needed {
                return Err(self.too_small(first));
            }
            let directions = if width == 1 { 1 } else { grid.sides() / 2 };
            for side in 0..directions {
                let cells = Vec::from_iter(grid.ray(first, side).take(width as usize));
                if cells
                    .iter()
                    .all(|&cell| self.figure.glyphs.get(cell) == Some(self.figure.glyphs[first]))
                {
                    sites.push(DoorPlace { cells, kind: &door.kind });
                }
            }
        }
        for &(cell, door) in &marked {
            if sites.iter().any(|site| site.cells.contains(&cell)) {
                continue;
            } else if door.width > 1 {
                let fault = format!("a door that is {0} wide needs {0} sites in a row", door.width);
                return Err(self.prefab.problem_at(cell, &fault));
            } else if !door.widens {
                return Err(self.too_small(cell));
            }
            sites.extend(self.widened(cell, door));
        }
        Ok(sites)
    }

    fn too_small(&self, cell: Cell) -> Problem {
        let fault = format!(
            "a door site is too small for the body, which needs {} cells in a row; draw those, or \
            give its `DoorSite` the setting `widens: true`",
            self.needed_width(cell)
        );
        self.prefab.problem_at(cell, &fault)
    }
}

/// A room covers its drawn cells, the wall that must go around its floor, and whatever those
/// enclose.
fn parts(glyphs: &Layer<char>, bare: &Map) -> Layer<RoomPart> {
    let grid = glyphs.grid();
    let is_clear = |cell: Cell| {
        glyphs[cell] == ' ' && !grid.neighbours(cell, Touch::Corners).any(|it| bare.is_walkable(it))
    };
    let clear = Pieces::of(grid, Touch::Corners, grid.scan(is_clear)).of;
    let is_outside = |cell: Cell| clear[cell] == clear[Cell::default()];
    Layer::from_fn(grid, |cell| match grid.neighbours(cell, Touch::Corners).any(is_outside) {
        _ if is_outside(cell) => RoomPart::Outside,
        true => RoomPart::Outline,
        false => RoomPart::Inside,
    })
}
