//! What the glyphs of a prefab stand for.

use super::{Home, Spawn, SpawnPoint};
use crate::{
    grid::Layer,
    level::{Tile, TileId, TileSet},
    params::{
        Problem,
        Step::{Field, Item},
        words,
    },
    passes::Library,
};

/// What one glyph stands for.
#[derive(Clone, Copy)]
pub struct CellSpec<'a> {
    pub tile: TileId,
    /// The glyph's spawn point, or `None` if it is a tile's glyph.
    pub spawn: Option<&'a Spawn>,
    /// Whether the cell is part of a chunk that was flipped.
    pub is_flipped: bool,
}

impl<'a> CellSpec<'a> {
    fn new(tile: TileId, spawn: Option<&'a Spawn>) -> Self {
        Self { tile, spawn, is_flipped: false }
    }

    /// The cell's tile if every random roll fails.
    pub fn bare(self) -> TileId {
        match self.spawn {
            Some(Spawn::Maybe(_) | Spawn::TileOrChunk(_)) => TileId::FLOOR,
            _ => self.tile,
        }
    }
}

/// Drawn cells. `None` is a space, which in a chunk leaves the room's cell unchanged.
pub type CellSpecs<'a> = Layer<Option<CellSpec<'a>>>;

#[derive(Clone)]
pub struct GlyphLegend<'a> {
    /// The glyphs and their meanings. A later entry overrides an earlier one with the same glyph.
    entries: Vec<(char, CellSpec<'a>)>,
    /// The project or file in which spawn points look for their chunks first.
    pub(super) home: Home<'a>,
}

impl<'a> GlyphLegend<'a> {
    /// A legend of nothing but the tiles' glyphs.
    pub(super) fn of_tiles(tiles: &TileSet, home: Home<'a>) -> Self {
        let entry = |(id, tile): (u8, &Tile)| (tile.glyph.0, CellSpec::new(TileId(id), None));
        let mut entries = Vec::from_iter((0..=u8::MAX).zip(tiles.all()).map(entry));
        entries.reverse();
        Self { entries, home }
    }

    /// Makes each glyph of a shared file's tiles stand for the level's tile of the same name, whose
    /// own glyph may differ. If the level's tile set was too full to take a tile, floor or wall
    /// stands in.
    pub(super) fn add_tiles(&mut self, shared: &[Tile], tiles: &TileSet) {
        let entry = |tile: &Tile| {
            let stand_in = if tile.walkable { TileId::FLOOR } else { TileId::WALL };
            let id = tiles.with_name(&tile.name).unwrap_or(stand_in);
            (tile.glyph.0, CellSpec::new(id, None))
        };
        self.entries.extend(shared.iter().map(entry));
    }

    /// Adds spawn points, each of which takes the place of whatever had its glyph.
    pub(super) fn add_points(
        &mut self,
        points: impl IntoIterator<Item = &'a SpawnPoint>,
        tiles: &TileSet,
    ) {
        for point in points {
            // `Scope` reports an unknown tile, as it does for every pass.
            let tile = tiles.with_name(point.spawns.tile()).unwrap_or(TileId::FLOOR);
            self.entries.push((point.glyph.0, CellSpec::new(tile, Some(&point.spawns))));
        }
    }

    pub fn get(&self, glyph: char) -> Option<CellSpec<'a>> {
        self.entries.iter().rfind(|&&(known, _)| known == glyph).map(|&(_, spec)| spec)
    }

    /// Each glyph once, with what it stands for.
    pub fn glyphs(&self) -> impl Iterator<Item = (char, CellSpec<'a>)> {
        let is_last = |&(index, (glyph, _)): &(usize, &(char, _))| {
            self.entries[index + 1..].iter().all(|(later, _)| later != glyph)
        };
        self.entries.iter().enumerate().filter(is_last).map(|(_, &entry)| entry)
    }
}

/// The first problem in a list of spawn points, with a path that begins at the list's owner.
pub fn spawn_point_problem(points: &[SpawnPoint], home: Home, library: Library) -> Option<Problem> {
    points.iter().enumerate().find_map(|(index, point)| {
        let cause = match &point.spawns {
            _ if point.glyph.0 == ' ' => "a space is reserved; choose another glyph".into(),
            _ if points[..index].iter().any(|earlier| earlier.glyph == point.glyph) => {
                "an earlier one has the same glyph".into()
            }
            Spawn::TileOrChunk(spawn) => chunk_problem(&spawn.chunks, home, library)?,
            Spawn::Named(spot) => library.instance_problem(spot.instance())?.1,
            _ => return None,
        };
        let message = format!("spawn point {:?}: {cause}", point.glyph.0);
        Some(Problem::new([Field("spawn_points"), Item(index)], message))
    })
}

fn chunk_problem(names: &[String], home: Home, library: Library) -> Option<String> {
    let chunks = library.chunks_for(home);
    let known = || chunks.iter().map(|chunk| chunk.prefab.name.as_str());
    if let Some(name) = names.iter().find(|&name| known().all(|other| other != name)) {
        return Some(words::unknown("chunk", name, known()));
    }
    let can_draw =
        chunks.iter().any(|it| it.prefab.weight > 0.0 && names.contains(&it.prefab.name));
    (!can_draw).then(|| "it needs at least one chunk with a weight above 0".into())
}
