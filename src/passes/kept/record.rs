//! The kept part of one floor, as a project saves it.

use std::collections::BTreeSet;

use super::{KeptElement, KeptEntity, PassStream};
use crate::{
    grid::{Block, Bounds, Cell, Grid, GridKind},
    level::{Map, PlacedPrefab, TileSet},
    params::{
        Glyph, Names, Problem, Properties, Rows,
        Step::{Field, Item},
        params,
        words::spaced,
    },
};

/// The glyph of a cell that is no part of a drawing.
const BLANK: char = ' ';

params! {
    /// The part of one floor that stays as it is, through rerolls and edits. The workbench writes this.
    pub struct Kept {
        /// The floor. It does not count in a project that has one.
        depth: u32 = 1 => within(1, 1_000_000),
        /// The grid that it was kept on.
        grid: GridKind = GridKind::Square,
        /// How often the rest has been rerolled without a change of the seed.
        roll: u32 = 0 => within(0, u32::MAX),
        /// The cell of the first glyph.
        [always] at: (i32, i32) = (0, 0) => within(0, 4095),
        /// The tiles. A space is a cell that is not kept.
        [always] rows: Rows = Rows::default(),
        /// The tile of each glyph.
        [always] legend: Vec<KeptTile> = Vec::new(),
        /// The rooms and corridors.
        areas: Vec<KeptArea> = Vec::new(),
        /// What stands there.
        entities: Vec<KeptEntity> = Vec::new(),
        /// The Map Elements that those belong to.
        elements: Vec<KeptElement> = Vec::new(),
        /// For each pass's id, the share of its work that is kept. It makes that much less.
        done: Properties = Properties::new(),
        /// The random numbers that wrote the plan of the kept rooms.
        plans: Vec<PassStream> = Vec::new(),
        /// Where that plan's other rooms lay.
        others: Vec<RoomSpot> = Vec::new(),
        /// The cell of the stairs from the floor above.
        start: Option<(i32, i32)> = None => within(0, 4095),
        /// The cell of the stairs to the floor below.
        exit: Option<(i32, i32)> = None => within(0, 4095),
        /// The seed of the level that it was kept from. That level stays whole for as long as it has this part.
        from_seed: Option<u64> = None,
        /// What was kept when that level was made, if anything was.
        earlier: Vec<Kept> = Vec::new(),
    }
}

params! {
    /// What a glyph of a kept part stands for.
    pub tuple KeptTile {
        /// The glyph.
        glyph: Glyph = Glyph('#'),
        /// The tile.
        tile: String = "wall".into() => names(Names::StockTile),
    }
}

params! {
    /// Where a room of a plan lay.
    pub tuple RoomSpot {
        /// Its name.
        name: String = String::new(),
        /// The cell in its middle.
        middle: (i32, i32) = (0, 0) => within(-8192, 8192),
    }
}

params! {
    /// A kept room or corridor.
    pub struct KeptArea {
        /// Its name, if it is a room of a plan.
        room: String = String::new(),
        /// The id of the pass that made it.
        by: String = String::new(),
        /// Whether it is a corridor.
        corridor: bool = false,
        /// Its tags.
        tags: Vec<String> = Vec::new(),
        /// The prefab that it was built from.
        prefab: Option<KeptPrefab> = None,
        /// The doors of its links in the plan.
        doors: Vec<KeptDoor> = Vec::new(),
        /// The cell of the first glyph.
        [always] at: (i32, i32) = (0, 0) => within(0, 4095),
        /// Its cells, which are all but the spaces.
        [always] rows: Rows = Rows::default(),
    }
}

params! {
    /// Where the prefab of a kept room was built, and which way round.
    pub struct KeptPrefab {
        /// Its name.
        [always] name: String = String::new() => names(Names::Prefab),
        /// Whether it was flipped, before it was turned.
        flipped: bool = false,
        /// How often it was turned clockwise.
        turns: u32 = 0 => within(0, 5),
        /// The cell of its drawing's first glyph.
        [always] origin: (i32, i32) = (0, 0) => within(-8192, 8192),
        /// The top left cell of the rectangle that it covers.
        [always] from: (i32, i32) = (0, 0) => within(-8192, 8192),
        /// The bottom right one.
        [always] to: (i32, i32) = (0, 0) => within(-8192, 8192),
    }
}

params! {
    /// A door of a kept room.
    pub tuple KeptDoor {
        /// The room that it leads to.
        to: String = String::new(),
        /// Its cells.
        cells: Vec<(i32, i32)> = Vec::new() => within(0, 4095),
    }
}

/// The first cell and the rows of a drawing of some cells.
fn draw(cells: &[Cell], glyph: impl Fn(Cell) -> char) -> ((i32, i32), Rows) {
    let Some(bounds) = Bounds::around(cells.iter().copied()) else { return Default::default() };
    let (min, (width, height)) = (bounds.min, bounds.size());
    let mut rows = vec![vec![BLANK; width as usize]; height as usize];
    for &cell in cells {
        rows[(cell.y - min.y) as usize][(cell.x - min.x) as usize] = glyph(cell);
    }
    let line = |row: Vec<char>| String::from_iter(row).trim_end_matches(BLANK).to_owned();
    (min.into(), Rows(rows.into_iter().map(line).collect()))
}

fn drawn(at: (i32, i32), rows: &Rows) -> impl Iterator<Item = (Cell, char)> {
    let glyphs = rows.glyphs().filter(|&(.., glyph)| glyph != BLANK);
    glyphs.map(move |(x, y, glyph)| (Cell::from(at).shifted(x, y), glyph))
}

impl KeptArea {
    pub fn of(cells: &[Cell]) -> Self {
        let (at, rows) = draw(cells, |_| '.');
        Self { at, rows, ..Self::default() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        drawn(self.at, &self.rows).map(|(cell, _)| cell)
    }
}

impl From<&PlacedPrefab> for KeptPrefab {
    fn from(PlacedPrefab { name, flipped, turns, origin, bounds }: &PlacedPrefab) -> Self {
        let (from, to) = (bounds.min.into(), bounds.max.into());
        Self {
            name: name.clone(),
            flipped: *flipped,
            turns: (*turns).into(),
            origin: *origin,
            from,
            to,
        }
    }
}

impl From<&KeptPrefab> for PlacedPrefab {
    fn from(KeptPrefab { name, flipped, turns, origin, from, to }: &KeptPrefab) -> Self {
        let bounds = Bounds::of((*from).into()).including((*to).into());
        Self { name: name.clone(), flipped: *flipped, turns: *turns as u8, origin: *origin, bounds }
    }
}

impl Kept {
    /// The tiles on some cells of a map, with nothing else.
    pub fn of_tiles(map: &Map, cells: &[Cell]) -> Self {
        let (at, rows) = draw(cells, |cell| map.tile(cell).glyph.0);
        let used = BTreeSet::from_iter(cells.iter().map(|&cell| map.cells()[cell].0));
        let legend = used.into_iter().map(|id| &map.tiles.all()[usize::from(id)]);
        let legend = legend.map(|tile| KeptTile { glyph: tile.glyph, tile: tile.name.clone() });
        Self { grid: map.grid.kind, at, rows, legend: legend.collect(), ..Self::default() }
    }

    /// Each kept cell with the name of its tile, which is empty if the legend lacks its glyph.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, &str)> {
        drawn(self.at, &self.rows).map(|(cell, glyph)| {
            let entry = self.legend.iter().find(|entry| entry.glyph.0 == glyph);
            (cell, entry.map_or("", |entry| &entry.tile))
        })
    }

    /// Whether a map has the same tiles on the kept cells, and the same things on those.
    pub fn is_in(&self, map: &Map) -> bool {
        let cells = BTreeSet::from_iter(self.tiles().map(|(cell, _)| cell));
        let kept = self.entities.iter().filter(|entity| !entity.carried);
        let kept = BTreeSet::from_iter(kept.map(|entity| (entity.at.into(), &entity.name)));
        let found = map.entities().iter().filter(|entity| cells.contains(&entity.cell));
        self.tiles().all(|(cell, name)| map.grid.contains(cell) && map.tile(cell).name == name)
            && kept == found.map(|entity| (entity.cell, &entity.name)).collect()
    }

    /// Why the part does not fit a level with this grid and these tiles, if it does not.
    pub fn problem(&self, grid: Grid, tiles: &TileSet) -> Option<Problem> {
        let problem = |path: &[_], cause: String| {
            let message = format!("the kept part no longer fits: {cause}");
            Some(Problem { names_its_subject: true, ..Problem::new(path, message) })
        };
        if self.grid != grid.kind {
            let cause = "it was kept on another grid; change that back, or release it".into();
            return problem(&[], cause);
        }
        let bounds = Bounds::around(self.tiles().map(|(cell, _)| cell))?;
        if !grid.contains(bounds.max) {
            let (width, height) = (bounds.max.x + 1, bounds.max.y + 1);
            return problem(
                &[],
                format!("make the level {width}×{height} or larger, or release it"),
            );
        }
        let (mut cells, mut floor) =
            (rustc_hash::FxHashSet::default(), rustc_hash::FxHashSet::default());
        for (cell, name) in self.tiles() {
            let Some(tile) = tiles.with_name(name) else {
                let cause = match name {
                    "" => format!("its legend lacks the glyph at {cell}"),
                    _ => format!("it has `{name}`, which is no tile now; add that, or release it"),
                };
                return problem(&[Field("legend")], cause);
            };
            cells.insert(cell);
            floor.extend(tiles.is_walkable(tile).then_some(cell));
        }
        for (index, area) in self.areas.iter().enumerate() {
            let doors = area.doors.iter().flat_map(|door| &door.cells).map(|&cell| cell.into());
            if let Some(cell) = area.cells().chain(doors).find(|cell| !cells.contains(cell)) {
                let cause = format!("an area has {cell}, which is not kept");
                return problem(&[Field("areas"), Item(index)], cause);
            }
        }
        self.entities.iter().enumerate().find_map(|(index, entity)| {
            let (name, cell) = (spaced(&entity.name), Cell::from(entity.at));
            let cause = match entity.problem(self) {
                Some(cause) => cause,
                None if entity.carried
                    || Block::from(entity.size).all(cell, |cell| floor.remove(&cell)) =>
                {
                    return None;
                }
                None => "has no walkable cell of its own",
            };
            problem(&[Field("entities"), Item(index)], format!("the {name} at {cell} {cause}"))
        })
    }
}
