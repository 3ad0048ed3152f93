//! Reads a pass's templates and chunks into cells, or says what is wrong with them.

use super::{
    TemplateGrid,
    data::{Chunk, Spawn, Template},
    side::Side,
};
use crate::{
    grid::{Cell, Grid, Layer},
    level::{TileId, TileSet},
    params::{
        Problem, Rows,
        Step::{Field, Item},
        words,
    },
};

/// The longest side of a template or a chunk.
const LONGEST_SIDE: i32 = 64;

/// One glyph, looked up.
#[derive(Clone, Copy)]
pub struct Point<'a> {
    pub tile: TileId,
    /// None for a tile's own glyph.
    pub spawn: Option<&'a Spawn>,
}

impl Point<'_> {
    /// Its tile when chance gives nothing.
    fn bare(self) -> TileId {
        if matches!(self.spawn, None | Some(Spawn::Fixed(_))) { self.tile } else { TileId::FLOOR }
    }
}

/// None leaves a cell alone.
pub type Points<'a> = Layer<Option<Point<'a>>>;

/// A template, one way round.
pub struct Variant<'a> {
    pub template: &'a Template,
    pub is_mirrored: bool,
    /// As drawn, never mirrored.
    pub points: Points<'a>,
    /// The room when chance gives nothing. Openings and ways through are judged on this.
    pub bare: Layer<TileId>,
}

impl<'a> Variant<'a> {
    fn new(template: &'a Template, points: &Points<'a>, is_mirrored: bool) -> Self {
        let bare = points.map(|point| point.map_or(TileId::FLOOR, Point::bare));
        let bare = if is_mirrored { mirrored(&bare) } else { bare };
        Self { template, is_mirrored, points: points.clone(), bare }
    }

    pub fn weight(&self) -> f32 {
        // A template that may be mirrored is two variants.
        self.template.weight * if self.template.mirror { 1.0 } else { 2.0 }
    }

    pub fn openings(&self, side: Side, tiles: &TileSet) -> impl Iterator<Item = Cell> {
        side.cells(self.bare.grid()).filter(|&cell| tiles.is_walkable(self.bare[cell]))
    }

    pub fn title(&self) -> String {
        format!("“{}”{}", self.template.name, if self.is_mirrored { ", mirrored" } else { "" })
    }
}

pub fn mirrored<T: Copy>(layer: &Layer<T>) -> Layer<T> {
    let grid = layer.grid();
    Layer::from_fn(grid, |cell| layer[Cell::new(grid.width - 1 - cell.x, cell.y)])
}

/// All that rooms are made from.
pub struct Kit<'a> {
    /// The cells of one room.
    pub room: Grid,
    /// Never empty, and every weight is above 0.
    pub variants: Vec<Variant<'a>>,
    pub chunks: Vec<(&'a Chunk, Points<'a>)>,
}

impl<'a> Kit<'a> {
    pub fn read(pass: &'a TemplateGrid, tiles: &TileSet) -> Result<Self, Problem> {
        let legend = Legend::read(pass, tiles)?;
        let mut chunks = Vec::new();
        for (index, chunk) in pass.chunks.iter().enumerate() {
            let points = legend.points(&chunk.rows, true);
            chunks.push((chunk, points.map_err(|it| within("chunks", index, &chunk.name, it))?));
        }
        let mut variants = Vec::new();
        for (index, template) in pass.templates.iter().enumerate() {
            let blame = |problem| within("templates", index, &template.name, problem);
            let points = legend.points(&template.rows, false).map_err(blame)?;
            same_size(template, &pass.templates[0]).map_err(blame)?;
            if template.weight > 0.0 {
                variants.push(Variant::new(template, &points, false));
                variants.extend(template.mirror.then(|| Variant::new(template, &points, true)));
            }
        }
        let none =
            || Problem::new([Field("templates")], "at least one template needs a weight above 0");
        let room = variants.first().ok_or_else(none)?.bare.grid();
        Ok(Self { room, variants, chunks })
    }
}

/// A problem with some rows, as one of the template or chunk that has them.
fn within(list: &'static str, index: usize, name: &str, mut problem: Problem) -> Problem {
    problem.message = format!("{} `{name}`: {}", list.trim_end_matches('s'), problem.message);
    problem.under(&[Field(list), Item(index), Field("rows")])
}

fn same_size(template: &Template, first: &Template) -> Result<(), Problem> {
    let (own, wanted) = (template.rows.size(), first.rows.size());
    if own == wanted {
        return Ok(());
    }
    let message = format!(
        "it is {}×{}, but `{}` is {}×{}; all templates must be one size",
        own.0, own.1, first.name, wanted.0, wanted.1
    );
    Err(Problem::new([], message))
}

/// The spawn points, and then the tiles' own glyphs.
struct Legend<'a>(Vec<(char, Point<'a>)>);

impl<'a> Legend<'a> {
    fn read(pass: &'a TemplateGrid, tiles: &TileSet) -> Result<Self, Problem> {
        let tiles = || (0..=u8::MAX).map(TileId).zip(tiles.all());
        let mut entries = Vec::new();
        for (index, point) in pass.spawn_points.iter().enumerate() {
            let (glyph, spawn) = (point.glyph.0, &point.spawns);
            let fault = match spawn {
                _ if glyph == ' ' => Some("a space is reserved; choose another glyph".into()),
                _ if entries.iter().any(|&(earlier, _)| earlier == glyph) => {
                    Some("an earlier one has the same glyph".into())
                }
                Spawn::TileOrChunk(spawn) => chunk_fault(&spawn.chunks, &pass.chunks),
                _ => None,
            };
            if let Some(fault) = fault {
                let message = format!("spawn point {glyph:?}: {fault}");
                return Err(Problem::new([Field("spawn_points"), Item(index)], message));
            }
            // `Scope` reports an unknown tile, as it does for every pass.
            let named = tiles().find(|(_, tile)| tile.name == spawn.tile());
            let tile = named.map_or(TileId::FLOOR, |(id, _)| id);
            entries.push((glyph, Point { tile, spawn: Some(spawn) }));
        }
        entries.extend(tiles().map(|(tile, own)| (own.glyph.0, Point { tile, spawn: None })));
        Ok(Self(entries))
    }

    fn points(&self, rows: &Rows, is_chunk: bool) -> Result<Points<'a>, Problem> {
        let (width, height) = rows.size();
        if width == 0 || width.max(height) > LONGEST_SIDE {
            let message = format!("it is {width}×{height}; each side must be 1 to {LONGEST_SIDE}");
            return Err(Problem::new([], message));
        }
        let point = |glyph: char| match self.0.iter().find(|&&(own, _)| own == glyph) {
            None => (is_chunk && glyph == ' ').then_some(None),
            Some(&(_, point)) => Some(Some(point)),
        };
        let points = rows.read(point, "no spawn point or tile has it")?;
        let is_nested = |point: &Option<Point>| {
            is_chunk && matches!(point, Some(Point { spawn: Some(Spawn::TileOrChunk(_)), .. }))
        };
        if let Some(((x, y, glyph), _)) =
            rows.glyphs().zip(&points).find(|(_, point)| is_nested(point))
        {
            let message = format!(
                "{glyph:?} spawns chunks, which a chunk cannot hold (row {}, column {})",
                y + 1,
                x + 1
            );
            return Err(Problem::new([Item(y as usize)], message));
        }
        Ok(Layer::from_fn(Grid::square((width, height)), |cell| {
            points[(cell.y * width + cell.x) as usize]
        }))
    }
}

fn chunk_fault(names: &[String], chunks: &[Chunk]) -> Option<String> {
    let known = || chunks.iter().map(|chunk| chunk.name.as_str());
    if let Some(name) = names.iter().find(|&name| known().all(|own| own != name)) {
        return Some(words::unknown("chunk", name, known()));
    }
    let can_draw = chunks.iter().any(|chunk| chunk.weight > 0.0 && names.contains(&chunk.name));
    (!can_draw).then(|| "it needs at least one chunk with a weight above 0".into())
}
