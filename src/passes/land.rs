//! The floor on which a pass may build without changing who can get where.
//!
//! *Plain* floor is open to everyone, and nothing happens on it. A *piece* is a connected part of it.
//! The verdict depends only on the pieces and on what each touches, so it stands if a pass keeps each
//! piece whole, joins no two, and changes nothing beside a cell that is not plain.

use rustc_hash::FxHashSet;

use super::prefabs::Prefab;
use crate::{
    grid::{Block, Bounds, Cell, Grid, Layer, NO_PIECE, Pieces, Touch},
    level::{Entity, Map, Role, TileId, Workspace},
    progress::{checkpoint, paced},
    progression::Rules,
};

/// The label of a walkable cell that is not plain, such as one with a lock, a key or the exit.
const SPECIAL: u32 = NO_PIECE - 1;

pub struct Land {
    /// For each cell, its piece, [`SPECIAL`] or [`NO_PIECE`].
    labels: Layer<u32>,
    /// The cells of the solid props that will not make way.
    solids: FxHashSet<Cell>,
    pub largest: Option<u32>,
    /// How many cells were plain at first.
    pub size: usize,
}

impl Land {
    /// The land of a map. A solid prop stands on plain floor, as any other prop does.
    pub fn of(map: &Map) -> Self {
        Self::without(map, |_| false)
    }

    /// The land if every lock and gate were shut, even one that nothing opens yet.
    pub fn zones(map: &Map) -> Self {
        Self::without(map, Entity::is_meant_to_bar)
    }

    fn without(map: &Map, is_shut: fn(&Entity) -> bool) -> Self {
        let (mut is_plain, mut solids) = (Rules::of(map).plain_cells(), FxHashSet::default());
        for entity in paced(map.entities()) {
            if entity.role == Role::Exit || is_shut(entity) {
                is_plain[entity.cell] = false;
            } else if entity.is_solid() {
                entity.covered().for_each(|cell| is_plain[cell] = map.tile(cell).is_open());
                if entity.is_pinned {
                    solids.extend(entity.covered());
                }
            }
        }
        let pieces = Pieces::of(map.grid, map.touch(), is_plain.scan(|is| is));
        let size = pieces.sizes.iter().sum::<u32>() as usize;
        let (largest, mut labels) = (pieces.largest(), pieces.of);
        let width = map.grid.width as usize;
        for (labels, tiles) in labels.values_mut().chunks_mut(width).zip(map.cells().rows()) {
            checkpoint();
            for (label, &tile) in labels.iter_mut().zip(tiles) {
                *label -= u32::from(*label == NO_PIECE && map.tiles.is_walkable(tile));
            }
        }
        Self { labels, solids, largest, size }
    }

    #[inline]
    pub fn piece(&self, cell: Cell) -> Option<u32> {
        self.labels.get(cell).filter(|&label| label < SPECIAL)
    }

    #[inline]
    pub fn is_plain(&self, cell: Cell) -> bool {
        self.piece(cell).is_some()
    }

    /// Whether a way may lead over a cell: it is plain, and no solid prop is there to stay.
    #[inline]
    pub fn is_way(&self, cell: Cell) -> bool {
        self.is_plain(cell) && (self.solids.is_empty() || !self.solids.contains(&cell))
    }

    /// Calls `visit` with each plain cell of a workspace, in reading order.
    #[inline]
    pub fn for_each_plain(&self, workspace: &Workspace, mut visit: impl FnMut(Cell)) {
        for (y, labels) in (0..).zip(self.labels.rows()) {
            checkpoint();
            for (x, &label) in (0..).zip(labels) {
                if label < SPECIAL && workspace.contains(Cell::new(x, y)) {
                    visit(Cell::new(x, y));
                }
            }
        }
    }

    /// Records that a cell is now plain floor of a piece, or is no longer walkable.
    pub fn set(&mut self, cell: Cell, piece: Option<u32>) {
        self.labels[cell] = piece.unwrap_or(NO_PIECE);
    }

    /// Records that a cell has got a barrier, or a tile that needs an item.
    pub fn bar(&mut self, cell: Cell) {
        self.labels[cell] = SPECIAL;
    }

    /// Whether all that is walkable on and round a cell is plain floor of one piece.
    pub fn touches_only(&self, cell: Cell, piece: u32) -> bool {
        let mut near = self.labels.grid().neighbours(cell, Touch::Corners).chain([cell]);
        near.all(|near| [piece, NO_PIECE].contains(&self.labels[near]))
    }
}

/// Whether a cell is solid and blocks sight, as a wall does and a lake does not. Cells beyond the
/// edge count as wall.
#[inline]
pub fn is_wall(map: &Map, cell: Cell) -> bool {
    let is_wall = |tile: TileId| !map.tiles.is_walkable(tile) && map.tiles[tile].opaque;
    map.cells().get(cell).is_none_or(is_wall)
}

/// Whether a cell has wall on two opposite sides, neither of which is the way through `side`.
pub fn is_between_walls(map: &Map, cell: Cell, side: usize) -> bool {
    let half = map.grid.sides() / 2;
    let is_walled =
        |turn| [0, half].map(|it| is_wall(map, map.grid.across(cell, side + turn + it)));
    (1..half).any(|turn| is_walled(turn) == [true; 2])
}

/// Whether the player can step round a cell on the open cells near it, so that no way needs that cell.
#[inline]
pub fn has_way_round(map: &Map, cell: Cell, is_open: impl Fn(Cell) -> bool) -> bool {
    let body = map.player_block();
    if body.is_cell() {
        return Ring::of(map.grid, cell, is_open).is_unbroken();
    }
    let Bounds { min, max } = body.places_over(cell).grown(1);
    let ring = ((min.x..max.x).map(|x| Cell::new(x, min.y)))
        .chain((min.y..max.y).map(|y| Cell::new(max.x, y)))
        .chain((min.x..max.x).rev().map(|x| Cell::new(x + 1, max.y)))
        .chain((min.y..max.y).rev().map(|y| Cell::new(min.x, y + 1)));
    let fits = Vec::from_iter(ring.map(|place| body.all(place, &is_open)));
    let runs = fits.iter().zip(fits.iter().cycle().skip(1)).filter(|&(&a, &b)| !a && b);
    runs.count() <= 1
}

/// The other cells that a player who touches a cell may cover or stand beside.
pub fn surroundings(map: &Map, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
    let (grid, body) = (map.grid, map.player_block());
    let near = Bounds { max: body.at(cell).max, ..body.places_over(cell) }.grown(1);
    let is_near = move |&other: &Cell| {
        other != cell && (!grid.is_hex() || grid.steps_between(cell, other) == 1)
    };
    let Bounds { min, max } = near.clipped(grid.bounds());
    Block { width: max.x - min.x + 1, height: max.y - min.y + 1 }.cells(min).filter(is_near)
}

/// The cells round a cell, clockwise, as a bit for each that is open.
pub struct Ring {
    bits: u32,
    len: u32,
}

impl Ring {
    #[inline]
    pub fn of(grid: Grid, cell: Cell, is_open: impl Fn(Cell) -> bool) -> Self {
        let add = |Self { bits, len }, near| Self {
            bits: bits | u32::from(is_open(near)) << len,
            len: len + 1,
        };
        grid.around(cell, Touch::Corners).fold(Self { bits: 0, len: 0 }, add)
    }

    fn turned(&self, by: u32) -> u32 {
        (self.bits << by | self.bits >> (self.len - by)) & ((1 << self.len) - 1)
    }

    /// Whether the open cells are all in one run, so that no way needs the cell in the middle.
    pub fn is_unbroken(&self) -> bool {
        (self.bits & !self.turned(1)).count_ones() <= 1
    }

    /// Whether three cells in a row are open, which happens in a room and never in a corridor.
    pub fn is_roomy(&self) -> bool {
        self.bits & self.turned(1) & self.turned(2) != 0
    }
}

/// The rooms that a designer composed: prefabs, and those of Map Elements.
pub struct SetPieces(Vec<bool>);

impl SetPieces {
    /// The set pieces of a map, or an empty set if `are_spared` is false.
    pub fn of(map: &Map, are_spared: bool) -> Self {
        if !are_spared {
            return Self(Vec::new());
        }
        let Self(mut flags) = Self::prefabs(map);
        flags.resize(map.area_count() + 1, false);
        let rooms = map.elements().iter().flat_map(|element| &element.rooms);
        rooms.filter_map(|&cell| map.claim(cell)).for_each(|it| flags[it as usize] = true);
        Self(flags)
    }

    /// Only the rooms whose walls were drawn.
    pub fn prefabs(map: &Map) -> Self {
        let is_prefab = |area| Self::is_prefab(&map.area(area).tags);
        let flags = Vec::from_iter((0..=map.area_count() as u32).map(|it| it > 0 && is_prefab(it)));
        Self(if flags.contains(&true) { flags } else { Vec::new() })
    }

    /// Whether the room that has these tags is a prefab's.
    pub fn is_prefab(tags: &[String]) -> bool {
        tags.iter().any(|tag| tag.starts_with(Prefab::ROOM_TAG))
    }

    #[inline]
    pub fn has(&self, map: &Map, cell: Cell) -> bool {
        self.0.get(map.claim_under(cell) as usize) == Some(&true)
    }

    /// Whether a cell is a set piece's wall or pillar, or the like.
    #[inline]
    pub fn has_wall(&self, map: &Map, cell: Cell) -> bool {
        let mut near = map.grid.neighbours(cell, Touch::Corners).chain([cell]);
        !self.0.is_empty() && !map.is_walkable(cell) && near.any(|near| self.has(map, near))
    }
}
