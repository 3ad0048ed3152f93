//! Reads drawn rows into cells, or says what is wrong with them.

use super::data::{Chunk, Spawn, SpawnPoint};
use crate::{
    grid::{Grid, Layer},
    level::{Tile, TileId, TileSet},
    params::{
        Problem, Rows,
        Step::{Field, Item},
        words,
    },
};

/// The longest side of a template or a chunk.
const LONGEST_SIDE: i32 = 64;

/// What one glyph stands for.
#[derive(Clone, Copy)]
pub struct CellSpec<'a> {
    pub tile: TileId,
    /// The glyph's spawn point, or `None` if it is a tile's glyph.
    pub spawn: Option<&'a Spawn>,
}

impl CellSpec<'_> {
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

/// The meaning of each glyph, and the chunks that its spawn points can draw.
#[derive(Clone)]
pub struct Legend<'a> {
    /// Where two have one glyph, the later counts.
    entries: Vec<(char, CellSpec<'a>)>,
    pub(super) chunks: Vec<(&'a Chunk, CellSpecs<'a>)>,
}

impl<'a> Legend<'a> {
    /// A legend of nothing but the tiles' glyphs.
    pub fn of_tiles(tiles: &TileSet) -> Self {
        let entry =
            |(id, tile): (u8, &Tile)| (tile.glyph.0, CellSpec { tile: TileId(id), spawn: None });
        let mut entries = Vec::from_iter((0..=u8::MAX).zip(tiles.all()).map(entry));
        entries.reverse();
        Self { entries, chunks: Vec::new() }
    }

    /// Has the glyphs of a shared file's tiles stand for the level's tiles of the same names, which
    /// may have been given other glyphs. Floor or wall stands in for one that a full tile set lacks.
    pub fn add_tiles(&mut self, shared: &[Tile], tiles: &TileSet) {
        let entry = |tile: &Tile| {
            let stand_in = if tile.walkable { TileId::FLOOR } else { TileId::WALL };
            let id = tiles.with_name(&tile.name).unwrap_or(stand_in);
            (tile.glyph.0, CellSpec { tile: id, spawn: None })
        };
        self.entries.extend(shared.iter().map(entry));
    }

    /// Adds a spawn point, which takes the place of whatever had its glyph.
    pub fn add_point(&mut self, point: &'a SpawnPoint, tiles: &TileSet) {
        // `Scope` reports an unknown tile, as it does for every pass.
        let tile = tiles.with_name(point.spawns.tile()).unwrap_or(TileId::FLOOR);
        self.entries.push((point.glyph.0, CellSpec { tile, spawn: Some(&point.spawns) }));
    }

    /// Adds the `spawn_points` and the `chunks` of a pass, a project, a shared file or a prefab.
    pub fn add(
        &mut self,
        points: &'a [SpawnPoint],
        chunks: &'a [Chunk],
        tiles: &TileSet,
    ) -> Result<(), Problem> {
        let all_chunks = Vec::from_iter(self.chunks.iter().map(|&(chunk, _)| chunk).chain(chunks));
        for (index, point) in points.iter().enumerate() {
            let glyph = point.glyph.0;
            let fault = match &point.spawns {
                _ if glyph == ' ' => Some("a space is reserved; choose another glyph".into()),
                _ if points[..index].iter().any(|earlier| earlier.glyph == point.glyph) => {
                    Some("an earlier one has the same glyph".into())
                }
                Spawn::TileOrChunk(spawn) => chunk_fault(&spawn.chunks, &all_chunks),
                _ => None,
            };
            if let Some(fault) = fault {
                let message = format!("spawn point {glyph:?}: {fault}");
                return Err(Problem::new([Field("spawn_points"), Item(index)], message));
            }
            self.add_point(point, tiles);
        }
        for (index, chunk) in chunks.iter().enumerate() {
            let specs = self.specs(&chunk.rows, true);
            let specs = specs.map_err(|it| locate_problem("chunks", index, &chunk.name, it))?;
            self.chunks.push((chunk, specs));
        }
        Ok(())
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

    /// Reads the rows of a template or a chunk.
    pub fn specs(&self, rows: &Rows, is_chunk: bool) -> Result<CellSpecs<'a>, Problem> {
        let (width, height) = rows.size();
        if let Some(message) = Rows::size_problem((width, height), LONGEST_SIDE) {
            return Err(Problem::new([], message));
        }
        let spec = |glyph: char| match self.get(glyph) {
            None => (is_chunk && glyph == ' ').then_some(None),
            known => Some(known),
        };
        let specs = rows.read(spec, "no spawn point or tile has it")?;
        let is_nested = |spec: &Option<CellSpec>| {
            is_chunk && matches!(spec, Some(CellSpec { spawn: Some(Spawn::TileOrChunk(_)), .. }))
        };
        if let Some(((x, y, glyph), _)) =
            rows.glyphs().zip(&specs).find(|(_, spec)| is_nested(spec))
        {
            let message = format!(
                "{glyph:?} spawns chunks, which a chunk cannot hold (row {}, column {})",
                y + 1,
                x + 1
            );
            return Err(Problem::new([Item(y as usize)], message));
        }
        Ok(Layer::from_values(Grid::square((width, height)), specs))
    }
}

/// Prefixes a problem in some rows with the name and path of their template or chunk.
pub fn locate_problem(
    list: &'static str,
    index: usize,
    name: &str,
    mut problem: Problem,
) -> Problem {
    problem.message = format!("{} `{name}`: {}", list.trim_end_matches('s'), problem.message);
    problem.under(&[Field(list), Item(index), Field("rows")])
}

fn chunk_fault(names: &[String], chunks: &[&Chunk]) -> Option<String> {
    let known = || chunks.iter().map(|chunk| chunk.name.as_str());
    if let Some(name) = names.iter().find(|&name| known().all(|other| other != name)) {
        return Some(words::unknown("chunk", name, known()));
    }
    let can_draw = chunks.iter().any(|chunk| chunk.weight > 0.0 && names.contains(&chunk.name));
    (!can_draw).then(|| "it needs at least one chunk with a weight above 0".into())
}
