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

/// What one glyph of a template or a chunk stands for.
#[derive(Clone, Copy)]
pub struct CellSpec<'a> {
    pub tile: TileId,
    /// The glyph's spawn point, or `None` if it is a tile's glyph.
    pub spawn: Option<&'a Spawn>,
}

impl CellSpec<'_> {
    /// The cell's tile if every random roll fails.
    fn bare(self) -> TileId {
        if matches!(self.spawn, None | Some(Spawn::Fixed(_))) { self.tile } else { TileId::FLOOR }
    }
}

/// The cells of a template or a chunk. `None` is a space in a chunk, which leaves the room's cell
/// unchanged.
pub type CellSpecs<'a> = Layer<Option<CellSpec<'a>>>;

/// A template, either as drawn or mirrored.
pub struct OrientedTemplate<'a> {
    pub template: &'a Template,
    pub is_mirrored: bool,
    /// The template's cells as drawn, even if `is_mirrored` is set.
    pub specs: CellSpecs<'a>,
    /// The room's tiles if every random roll fails. Openings and routes are planned on these.
    pub bare: Layer<TileId>,
}

impl<'a> OrientedTemplate<'a> {
    fn new(template: &'a Template, specs: &CellSpecs<'a>, is_mirrored: bool) -> Self {
        let bare = specs.map(|spec| spec.map_or(TileId::FLOOR, CellSpec::bare));
        let bare = if is_mirrored { mirrored(&bare) } else { bare };
        Self { template, is_mirrored, specs: specs.clone(), bare }
    }

    pub fn weight(&self) -> f32 {
        // A template that may be mirrored is listed twice, so any other needs twice the weight.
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

/// A pass's templates and chunks, read into cells.
pub struct TemplateSet<'a> {
    /// The grid of one room, which is the same for every template.
    pub room: Grid,
    /// The templates with a weight above 0, in each of their orientations. It is never empty.
    pub orientations: Vec<OrientedTemplate<'a>>,
    pub chunks: Vec<(&'a Chunk, CellSpecs<'a>)>,
}

impl<'a> TemplateSet<'a> {
    pub fn read(pass: &'a TemplateGrid, tiles: &TileSet) -> Result<Self, Problem> {
        let legend = TemplateLegend::read(pass, tiles)?;
        let mut chunks = Vec::new();
        for (index, chunk) in pass.chunks.iter().enumerate() {
            let specs = legend.specs(&chunk.rows, true);
            chunks.push((
                chunk,
                specs.map_err(|problem| locate_problem("chunks", index, &chunk.name, problem))?,
            ));
        }
        let mut orientations = Vec::new();
        for (index, template) in pass.templates.iter().enumerate() {
            let blame = |problem| locate_problem("templates", index, &template.name, problem);
            let specs = legend.specs(&template.rows, false).map_err(blame)?;
            same_size(template, &pass.templates[0]).map_err(blame)?;
            if template.weight > 0.0 {
                orientations.push(OrientedTemplate::new(template, &specs, false));
                orientations
                    .extend(template.mirror.then(|| OrientedTemplate::new(template, &specs, true)));
            }
        }
        let none =
            || Problem::new([Field("templates")], "at least one template needs a weight above 0");
        let room = orientations.first().ok_or_else(none)?.bare.grid();
        Ok(Self { room, orientations, chunks })
    }
}

/// Prefixes a problem in some rows with the name and path of their template or chunk.
fn locate_problem(list: &'static str, index: usize, name: &str, mut problem: Problem) -> Problem {
    problem.message = format!("{} `{name}`: {}", list.trim_end_matches('s'), problem.message);
    problem.under(&[Field(list), Item(index), Field("rows")])
}

fn same_size(template: &Template, first: &Template) -> Result<(), Problem> {
    let (size, wanted) = (template.rows.size(), first.rows.size());
    if size == wanted {
        return Ok(());
    }
    let message = format!(
        "it is {}×{}, but `{}` is {}×{}; all templates must be one size",
        size.0, size.1, first.name, wanted.0, wanted.1
    );
    Err(Problem::new([], message))
}

/// The meaning of each glyph. Spawn points come first, so they take precedence over tiles.
struct TemplateLegend<'a>(Vec<(char, CellSpec<'a>)>);

impl<'a> TemplateLegend<'a> {
    fn read(pass: &'a TemplateGrid, tiles: &TileSet) -> Result<Self, Problem> {
        let tiles = || (0..=u8::MAX).map(TileId).zip(tiles.all());
        let mut entries = Vec::new();
        for (index, spawn_point) in pass.spawn_points.iter().enumerate() {
            let (glyph, spawn) = (spawn_point.glyph.0, &spawn_point.spawns);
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
            entries.push((glyph, CellSpec { tile, spawn: Some(spawn) }));
        }
        entries
            .extend(tiles().map(|(id, tile)| (tile.glyph.0, CellSpec { tile: id, spawn: None })));
        Ok(Self(entries))
    }

    fn specs(&self, rows: &Rows, is_chunk: bool) -> Result<CellSpecs<'a>, Problem> {
        let (width, height) = rows.size();
        if width == 0 || width.max(height) > LONGEST_SIDE {
            let message = format!("it is {width}×{height}; each side must be 1 to {LONGEST_SIDE}");
            return Err(Problem::new([], message));
        }
        let spec = |glyph: char| match self.0.iter().find(|&&(known, _)| known == glyph) {
            None => (is_chunk && glyph == ' ').then_some(None),
            Some(&(_, spec)) => Some(Some(spec)),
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
        Ok(Layer::from_fn(Grid::square((width, height)), |cell| {
            specs[(cell.y * width + cell.x) as usize]
        }))
    }
}

fn chunk_fault(names: &[String], chunks: &[Chunk]) -> Option<String> {
    let known = || chunks.iter().map(|chunk| chunk.name.as_str());
    if let Some(name) = names.iter().find(|&name| known().all(|other| other != name)) {
        return Some(words::unknown("chunk", name, known()));
    }
    let can_draw = chunks.iter().any(|chunk| chunk.weight > 0.0 && names.contains(&chunk.name));
    (!can_draw).then(|| "it needs at least one chunk with a weight above 0".into())
}
