//! Takes a prefab's glyphs and entities from its rows or from its file.

use super::data::{Prefab, SITE_GLYPH};
use crate::{
    grid::{Cell, Grid, Layer, Touch},
    import::{Imported, Source},
    level::{Entity, Map, Recorder, TileId},
    params::{
        Problem,
        Step::{Field, Item},
    },
    passes::{
        Cx, Drawing, Library, Pass, Placed,
        spawn::{Legend, map_like},
        structure::import::{add_entities, tile_for},
    },
    random::Stream,
};

/// The blank cells around a prefab, which leave room for a wall that it does not draw. The number is
/// even, so that hex rows keep their shift.
pub const MARGIN: i32 = 2;
const LONGEST_SIDE: i32 = 128;

impl Prefab {
    /// The file that the room is taken from, if it names one.
    fn imported(&self) -> Result<Option<&Imported>, Problem> {
        let problem = |message: &str| Problem::new([Field("file")], message);
        match self.file.file() {
            _ if self.file.path.is_empty() => Ok(None),
            _ if !self.rows.0.is_empty() => Err(problem("it has both rows and a file; keep one")),
            file => file.map(|file| Some(&**file)).map_err(problem),
        }
    }

    /// A problem at one cell of the drawing. The cell counts the margin.
    pub(super) fn problem_at(&self, cell: Cell, fault: &str) -> Problem {
        let Cell { x, y } = cell.shifted(-MARGIN, -MARGIN);
        let message = format!("{fault} (row {}, column {})", y + 1, x + 1);
        match self.file.path.is_empty() {
            true => Problem::new([Field("rows"), Item(y as usize)], message),
            false => Problem::new([Field("file")], message),
        }
    }

    /// The drawn glyphs, with a margin of spaces.
    pub(super) fn glyphs(&self, legend: &Legend, level: &Map) -> Result<Layer<char>, Problem> {
        let imported = self.imported()?;
        let (width, height) =
            imported.map_or(self.rows.size(), |file| file.cells.grid().bounds().size());
        if width == 0 || width.max(height) > LONGEST_SIDE {
            let message = format!("it is {width}×{height}; each side must be 1 to {LONGEST_SIDE}");
            return Err(Problem::new([Field(imported.map_or("rows", |_| "file"))], message));
        }
        let grid = Grid { width: width + 2 * MARGIN, height: height + 2 * MARGIN, ..level.grid };
        let mut glyphs = Layer::filled(grid, ' ');
        for (x, y, glyph) in self.rows.glyphs() {
            glyphs[Cell::new(x + MARGIN, y + MARGIN)] = glyph;
        }
        if let Some(imported) = imported {
            self.copy_file(imported, legend, level, &mut glyphs);
        }
        Ok(glyphs)
    }

    fn is_site_name(&self, name: &str) -> bool {
        self.sites.iter().any(|site| site.eq_ignore_ascii_case(name))
    }

    fn copy_file(&self, file: &Imported, legend: &Legend, level: &Map, glyphs: &mut Layer<char>) {
        let means_something = |&glyph: &char| {
            legend.get(glyph).is_some()
                || self.substitutions.iter().any(|rule| rule.placeholder() == Some(glyph))
        };
        let glyph_of = |source: &Source| {
            let of_tile = level.tiles[tile_for(&self.mapping, source, &level.tiles)].glyph.0;
            match &source.name {
                name if self.mapping.iter().any(|mapped| mapped.source == *name) => of_tile,
                name if self.is_site_name(name) => SITE_GLYPH,
                _ if *source == Source::empty() => ' ',
                name => name.parse().ok().filter(means_something).unwrap_or(of_tile),
            }
        };
        let of_source = Vec::from_iter(file.sources.iter().map(glyph_of));
        for cell in file.cells.grid().cells() {
            glyphs[cell.shifted(MARGIN, MARGIN)] = of_source[usize::from(file.cells[cell])];
        }
        let markers = file.entities.iter().filter(|entity| self.is_site_name(&entity.name));
        for marker in markers.filter(|marker| file.cells.grid().contains(marker.cell)) {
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
        if let Some(file) = self.imported()? {
            let mut entities = file.entities.clone();
            let is_inside = |entity: &&mut Entity| file.cells.grid().contains(entity.cell);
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
            if !cx.map.is_walkable(placed.cell().shifted(MARGIN, MARGIN)) {
                let message = format!("the {} at {} is not on floor", placed.what, placed.cell());
                return Err(Problem::new([Field("entities"), Item(index)], message));
            }
        }
        if let Some((index, message)) = Placed::first_ignored(&self.entities, library) {
            return Err(Problem::new([Field("entities"), Item(index)], message));
        }
        if !self.entities.is_empty() || !self.links.is_empty() {
            let (entities, links) = (self.entities.clone(), self.links.clone());
            let drawing = Drawing { at: (MARGIN, MARGIN), entities, links, ..Drawing::default() };
            let advice =
                "each must lead from a lever, key or switch of the prefab to what it works";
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
