//! Takes a prefab's glyphs and entities from its rows or from its file.

use super::data::{Prefab, PrefabKind, SITE_GLYPH};
use crate::{
    grid::{Cell, Grid, Layer, Touch},
    import::Interpretation,
    level::{Entity, Map, Recorder, TileId, TileSet},
    params::{
        PlacedBy, Problem, Rows,
        Step::{Field, Item},
    },
    passes::{
        Cx, Drawing, Library, MapFile, Pass, Placed,
        map_file::{add_entities, file_problem, interpret},
        prefabs::{GlyphLegend, map_like},
    },
    random::Stream,
};

/// The blank cells around a room, which leave room for a wall that it does not draw. The number is
/// even, so that hex rows keep their shift.
pub const MARGIN: i32 = 2;
const LONGEST_SIDE: i32 = 128;

impl Prefab {
    /// The file that the room is taken from, if it names one.
    fn imported<'a>(&'a self, tiles: &'a TileSet) -> Result<Option<Interpretation<'a>>, Problem> {
        match (self.file.path.is_empty(), self.rows.0.is_empty()) {
            (true, _) => Ok(None),
            (false, false) => Err(file_problem("it has both rows and a file; keep one")),
            (false, true) => interpret(&self.file, &self.reading, &self.mapping, tiles).map(Some),
        }
    }

    pub fn map_file(&mut self) -> MapFile<'_> {
        let Self { file, reading, mapping, .. } = self;
        MapFile { file, reading, mapping, has_legend: true }
    }

    /// What is suspect in the way that its file is read.
    pub fn warnings(&self, tiles: &TileSet) -> Vec<String> {
        let Ok(Some(file)) = self.imported(tiles) else { return Vec::new() };
        let warnings = file.ground().into_iter().flat_map(|it| file.warnings_for_a_part(&it));
        warnings.map(|warning| format!("prefab `{}`: {warning}", self.name)).collect()
    }

    fn margin(&self) -> i32 {
        if self.kind == PrefabKind::Room { MARGIN } else { 0 }
    }

    /// A problem at one cell of the drawing. The cell counts the margin.
    pub(super) fn problem_at(&self, cell: Cell, fault: &str) -> Problem {
        let Cell { x, y } = cell.shifted(-self.margin(), -self.margin());
        let message = format!("{fault} (row {}, column {})", y + 1, x + 1);
        match self.file.path.is_empty() {
            true => Problem::new([Field("rows"), Item(y as usize)], message),
            false => Problem::new([Field("file")], message),
        }
    }

    /// The drawn glyphs. A room has a margin of spaces.
    pub(crate) fn glyphs(&self, legend: &GlyphLegend, level: &Map) -> Result<Layer<char>, Problem> {
        let imported = self.imported(&level.tiles)?;
        let (width, height) =
            imported.as_ref().map_or(self.rows.size(), |file| file.map.grid().bounds().size());
        if let Some(message) = Rows::size_problem((width, height), LONGEST_SIDE) {
            return Err(Problem::new([Field(imported.map_or("rows", |_| "file"))], message));
        }
        if self.kind == PrefabKind::Template {
            self.rows.read(Some, "").map_err(|ragged| ragged.under(&[Field("rows")]))?;
        }
        let margin = self.margin();
        let grid = Grid { width: width + 2 * margin, height: height + 2 * margin, ..level.grid };
        let mut glyphs = Layer::filled(grid, ' ');
        for (x, y, glyph) in self.rows.glyphs() {
            glyphs[Cell::new(x + margin, y + margin)] = glyph;
        }
        if let Some(imported) = imported {
            self.copy_file(&imported, legend, level, &mut glyphs).map_err(file_problem)?;
        }
        Ok(glyphs)
    }

    fn is_site_name(&self, name: &str) -> bool {
        self.sites.iter().any(|site| site.eq_ignore_ascii_case(name))
    }

    fn copy_file(
        &self,
        file: &Interpretation,
        legend: &GlyphLegend,
        level: &Map,
        glyphs: &mut Layer<char>,
    ) -> Result<(), String> {
        let means_something = |&glyph: &char| {
            legend.get(glyph).is_some()
                || self.substitutions.iter().any(|rule| rule.placeholder() == Some(glyph))
        };
        let (grid, ground) = (file.map.grid(), file.ground()?);
        for cell in grid.cells() {
            let (index, of_tile) = (ground.sources[cell], level.tiles[ground.tiles[cell]].glyph.0);
            glyphs[cell.shifted(MARGIN, MARGIN)] = match file.source(index) {
                _ if file.is_mapped(index) => of_tile,
                source if self.is_site_name(&source.name) => SITE_GLYPH,
                _ if ground.is_held(cell) => of_tile,
                source if source.is_empty() => ' ',
                source => source.name.parse().ok().filter(means_something).unwrap_or(of_tile),
            };
        }
        let entities = file.entities(|_| true)?.list;
        let markers = entities.iter().filter(|entity| self.is_site_name(&entity.name));
        for marker in markers.filter(|marker| grid.contains(marker.cell)) {
            let cell = marker.cell.shifted(MARGIN, MARGIN);
            if is_on_rim(glyphs, cell) {
                glyphs[cell] = SITE_GLYPH;
            }
        }
        // Floor on the rim is a gap only if the rim is a wall, and not where none is drawn.
        let rim = Vec::from_iter(glyphs.grid().cells().filter(|&cell| is_on_rim(glyphs, cell)));
        let is_open = |&&cell: &&Cell| {
            legend.get(glyphs[cell]).is_some_and(|spec| level.tiles.is_walkable(spec.bare()))
        };
        let gaps = Vec::from_iter(rim.iter().filter(is_open));
        if 2 * gaps.len() < rim.len() {
            gaps.into_iter().for_each(|&cell| glyphs[cell] = SITE_GLYPH);
        }
        Ok(())
    }

    /// The first of its listed entities that shares a cell with another, or has a setting that cannot work.
    pub(super) fn entity_problem(&self, grid: Grid, library: Library) -> Option<Problem> {
        let mut owners = std::collections::BTreeMap::new();
        let shared = self.entities.iter().enumerate().find_map(|(index, placed)| {
            let mut cells = placed.entity(grid, library).covered();
            let other = cells.find_map(|cell| {
                owners.insert(cell, placed).filter(|other| other.at != placed.at)
            })?;
            Some((
                index,
                format!(
                    "the {} at {} lies on the {} at {}",
                    placed.what,
                    placed.cell(),
                    other.what,
                    other.cell()
                ),
            ))
        });
        let problem = |(index, message): (usize, String)| {
            Problem::new([Field("entities"), Item(index)], message)
        };
        Placed::first_ignored(&self.entities)
            .or(shared)
            .map(problem)
            .or_else(|| Placed::first_problem(&self.entities, library))
    }

    /// A map of the bare room, with the entities of the file and of the list, and their links made.
    pub(super) fn furnished(
        &self,
        bare: Layer<TileId>,
        library: Library,
        level: &Map,
    ) -> Result<Map, Problem> {
        let map = Recorder::scratch(&map_like(level, bare));
        let mut cx = Cx { map, rng: Stream::new(0), library };
        if let Some(file) = self.imported(&level.tiles)? {
            let is_open = |cell: Cell| cx.map.is_walkable(cell.shifted(MARGIN, MARGIN));
            let mut entities = file.entities(is_open).map_err(file_problem)?.list;
            let is_inside = |entity: &&mut Entity| file.map.grid().contains(entity.cell);
            for entity in entities.iter_mut().filter(is_inside) {
                entity.move_to(cx.map.grid, entity.cell.shifted(MARGIN, MARGIN));
            }
            let is_stray =
                |it: &&Entity| !cx.map.is_walkable(it.cell) && !self.is_site_name(&it.name);
            if let Some(stray) = entities.iter().find(is_stray) {
                let fault = format!("its object `{}` is not on floor", stray.name);
                return Err(self.problem_at(stray.cell, &fault));
            }
            add_entities(&mut cx, &entities);
        }
        for (index, placed) in self.entities.iter().enumerate() {
            let mut cells = placed.entity(cx.map.grid, library).covered();
            let is_on_floor = cells.all(|cell| cx.map.is_walkable(cell.shifted(MARGIN, MARGIN)));
            let stray = || format!("the {} at {} is not on floor", placed.what, placed.cell());
            let refusal = library.refusal(&placed.what, PlacedBy::Prefab);
            if let Some(message) = refusal.or_else(|| (!is_on_floor).then(stray)) {
                return Err(Problem::new([Field("entities"), Item(index)], message));
            }
        }
        self.entity_problem(cx.map.grid, library).map_or(Ok(()), Err)?;
        if !self.entities.is_empty() || !self.links.is_empty() {
            let (entities, links) = (self.entities.clone(), self.links.clone());
            let drawing = Drawing { at: (MARGIN, MARGIN), entities, links, ..Drawing::default() };
            let advice =
                "each must lead from a lever, key, switch or enemy of the prefab to what it works";
            drawing.run(&mut cx).map_err(|_| {
                Problem::new([Field("links")], format!("a link cannot be made: {advice}"))
            })?;
        }
        Ok(cx.map.finish().0)
    }
}

/// Whether a drawn cell shares an edge with a space.
fn is_on_rim(glyphs: &Layer<char>, cell: Cell) -> bool {
    let mut beside = glyphs.grid().neighbours(cell, Touch::Edges);
    glyphs[cell] != ' ' && beside.any(|near| glyphs[near] == ' ')
}
