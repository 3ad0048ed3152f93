//! The pass that lays down cells and entities that the designer set by hand.

mod entities;
mod marks;
mod placed;

use std::collections::BTreeSet;

pub use marks::{Marks, Wire};
pub use placed::Placed;

use crate::{
    grid::Cell,
    level::{Area, Map, Protection, RegionKind, Role, TileId},
    params::{Rows, Shown, Step, params, words::counted},
    passes::{Cx, Editor, Library, Pass, Prerequisite, Scope, Shortfall},
};

const ENDS: [(Role, Prerequisite); 2] =
    [(Role::Start, Prerequisite::Start), (Role::Exit, Prerequisite::Exit)];
const OTHER_GLYPHS: &[(char, &str)] = &[('@', "start"), ('>', "exit"), (' ', "leave alone")];

params! {
    /// Cells and entities set by hand, which stay the same whatever the seed.
    pub struct Drawing {
        /// Later passes leave the drawn cells as they are, and dig around drawn walls.
        protect: bool = false,
        /// If given, the drawn floor is a room with this tag.
        tag: String = String::new(),
        /// The cell where the first glyph goes. Everything drawn moves with it.
        at: (i32, i32) = (0, 0) => within(-8192, 8192),
        /// Rows of tile glyphs. `@` is the start and `>` the exit; a space leaves a cell alone.
        rows: Rows = Rows::default() => glyphs(OTHER_GLYPHS).shown(Shown::WithProblem),
        /// The entities that it places.
        entities: Vec<Placed> = Vec::new() => shown(Shown::Folded),
        /// Links from levers, keys and switches to what they work, whichever pass placed them.
        links: Vec<Wire> = Vec::new() => shown(Shown::Folded),
        /// Cells, counted from `at`, that are cleared of what earlier passes placed.
        clears: Vec<(i32, i32)> = Vec::new() => within(-16384, 16384).shown(Shown::Folded),
    }
}

impl Pass for Drawing {
    fn summary(&self) -> String {
        let cells = self.rows.glyphs().filter(|&(.., glyph)| glyph != ' ').count();
        match (cells, self.entities.len() + self.clears.len() + self.links.len()) {
            (0, 0) => "nothing drawn".into(),
            (cells, 0) => counted(cells, "cell"),
            (0, things) => counted(things, "thing"),
            (cells, things) => format!("{}, {}", counted(cells, "cell"), counted(things, "thing")),
        }
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        scope.gives_tag(&self.tag);
        if let Some(problem) = Placed::first_problem(&self.entities, scope.library) {
            scope.report(problem.path, problem.message);
        }
        for (end, prerequisite) in ENDS {
            if self.entities.iter().any(|placed| placed.role() == Some(end)) {
                scope.gives(prerequisite);
            }
        }
        let mut seen = Vec::new();
        for (x, y, glyph) in self.rows.glyphs() {
            let fault = match ENDS.iter().find(|(end, _)| end.kind().glyph() == glyph) {
                Some((end, _)) if seen.contains(end) => format!("a second {}", end.word()),
                Some(&(end, prerequisite)) => {
                    seen.push(end);
                    scope.gives(prerequisite);
                    continue;
                }
                None if glyph == ' ' || scope.tiles.with_glyph(glyph).is_some() => continue,
                None => format!("unknown glyph {glyph:?}: no tile has it"),
            };
            let row = [Step::Field("rows"), Step::Item(y as usize)];
            return scope.report(row, format!("{fault} (row {}, column {})", y + 1, x + 1));
        }
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn drawn_ends(&self, blank_map: &dyn Fn() -> Map) -> Vec<(Role, Cell)> {
        let marks = self.marks(blank_map().grid);
        ENDS.into_iter().filter_map(|(end, _)| Some((end, marks.end(end)?))).collect()
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (grid, mut marks) = (cx.map.grid, self.marks(cx.map.grid));
        let outside = BTreeSet::from_iter(marks.cells().filter(|&cell| !grid.contains(cell)));
        marks.clip(cx.map.workspace());
        let drawn: Vec<Cell> = marks.cells().collect();
        let tile = |&(cell, glyph): &(Cell, char)| Some((cell, cx.map.tiles.with_glyph(glyph)?));
        let (open, solid): (Vec<(Cell, TileId)>, Vec<_>) = (marks.glyphs.iter().filter_map(tile))
            .partition(|&(_, tile)| cx.map.tiles.is_walkable(tile));

        // Lift any protection first, so that a later drawing overrules an earlier one.
        cx.map.protect(&drawn, Protection::None);
        open.iter().for_each(|&(cell, tile)| cx.map.set_tile(cell, tile));
        let shortfall = entities::place(cx, &marks, solid.iter().map(|&(cell, _)| cell).collect());
        solid.iter().for_each(|&(cell, tile)| cx.map.set_tile(cell, tile));
        if !self.tag.is_empty() {
            let area = cx.map.add_area(Area::tagged(RegionKind::Room, &self.tag));
            open.iter().for_each(|&(cell, _)| cx.map.set_claim(cell, area));
        }
        cx.map
            .protect(&drawn, if self.protect { Protection::Full } else { Protection::Deliberate });
        cx.map.milestone(|_| format!("Lay the drawing: {}", self.summary()));

        match outside.len() {
            0 => shortfall,
            cells => {
                Err(Shortfall::new(format!("{} beyond the edge", counted(cells, "drawn cell"))))
            }
        }
    }

    fn warnings(&self, level: &Map, _: Library) -> Vec<String> {
        let marks = self.marks(level.grid);
        let ignored = Placed::first_ignored(&marks.entities).map(|(_, reason)| reason);
        ignored.into_iter().chain(marks.cramped_start(level).map(|it| it.describe(level))).collect()
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::MapPainting)
    }
}

#[cfg(test)]
mod tests;
