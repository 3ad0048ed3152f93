use crate::{
    grid::Cell,
    level::{Entity, EntityKind, TileId},
    params::{Rows, Step, params, words::counted},
    passes::{Cx, Pass, Scope, Stop, Supply},
};

const ENDS: [(EntityKind, Supply); 2] =
    [(EntityKind::Start, Supply::Start), (EntityKind::Exit, Supply::Exit)];

params! {
    /// Cells set by hand, which stay the same whatever the seed.
    pub struct Drawing {
        /// Rows of tile glyphs. `@` is the start and `>` the exit; a space leaves a cell alone.
        rows: Rows = Rows::default(),
        /// The cell where the first glyph goes.
        at: (i32, i32) = (0, 0) => within(-4096, 4096),
    }
}

impl Pass for Drawing {
    fn summary(&self) -> String {
        match self.rows.size() {
            (0, _) => "nothing drawn".into(),
            (width, height) => format!("{width}×{height} at {}", Cell::new(self.at.0, self.at.1)),
        }
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Supply::Floor);
        let mut seen = Vec::new();
        for (x, y, glyph) in self.rows.glyphs() {
            let fault = match ENDS.iter().find(|(kind, _)| kind.glyph() == glyph) {
                Some((kind, _)) if seen.contains(kind) => format!("a second {}", kind.name()),
                Some(&(kind, supply)) => {
                    seen.push(kind);
                    scope.gives(supply);
                    continue;
                }
                None if glyph == ' ' || scope.tiles.with_glyph(glyph).is_some() => continue,
                None => format!("unknown glyph {glyph:?}: no tile has it"),
            };
            let row = [Step::Field("rows"), Step::Item(y as usize)];
            return scope.fault(row, format!("{fault} (row {}, column {})", y + 1, x + 1));
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Stop> {
        let (origin, mut outside) = (Cell::new(self.at.0, self.at.1), 0);
        let grid = cx.map.grid;
        let place = |x, y| grid.offset(origin, grid.axial(Cell::new(x, y)));
        let placed = || self.rows.glyphs().map(|(x, y, glyph)| (place(x, y), glyph));
        let mut shortfall = None;
        // The ends move first, so that a wall can be drawn where one of them stood.
        for (kind, _) in ENDS {
            let drawn = placed().find(|&(_, glyph)| glyph == kind.glyph());
            if let Some((cell, _)) = drawn.filter(|&(cell, _)| cx.map.grid.contains(cell)) {
                shortfall = put_end(cx, kind, cell).err().or(shortfall);
            }
        }
        for (cell, glyph) in placed().filter(|&(_, glyph)| glyph != ' ') {
            outside += usize::from(!cx.map.grid.contains(cell));
            if let Some(tile) = cx.map.tiles.with_glyph(glyph) {
                cx.map.set_tile(cell, tile);
            }
        }
        cx.map.milestone(|_| format!("Lay the drawing with its corner at {origin}"))?;
        if outside > 0 {
            return Err(Stop::short(format!("{} beyond the edge", counted(outside, "drawn cell"))));
        }
        shortfall.map_or(Ok(()), Err)
    }
}

fn put_end(cx: &mut Cx, kind: EntityKind, cell: Cell) -> Result<(), Stop> {
    cx.map.set_tile(cell, TileId::FLOOR);
    let existing = cx.map.entities().iter().position(|entity| entity.kind == kind);
    match (cx.map.entity_at(cell), existing) {
        (None, None) => _ = cx.map.add_entity(Entity::new(kind, cell)),
        (None, Some(id)) => cx.map.move_entity(id, cell),
        (occupant, existing) if occupant == existing => {}
        _ => return Err(Stop::short(format!("the drawn {} at {cell} is taken", kind.name()))),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::passes::trial::{blank_maps, check, run, shortfall};

    #[test]
    fn a_space_leaves_its_cell_alone() {
        check(r##"Drawing(rows: ["@ #", ".>"], at: (1, 0))"##, "###. ####", "#@## #.>#");
    }

    #[test]
    fn a_drawing_keeps_its_shape_on_odd_and_even_hex_lines() {
        for blank in blank_maps((9, 9)) {
            let gaps = [1, 2, 3].map(|at| {
                let (map, _) = run(
                    &format!(r#"Drawing(rows: ["@", "", "", " >"], at: ({at}, {at}))"#),
                    &blank,
                    0,
                );
                map.grid.distance(map.start().unwrap(), map.exit().unwrap())
            });
            assert_eq!(gaps, [gaps[0]; 3]);
        }
    }

    #[test]
    fn a_drawn_start_moves_the_one_that_there_is() {
        check(r##"Drawing(rows: ["#.@"])"##, "@.#", "#.@");
    }

    #[test]
    fn what_lies_beyond_the_edge_is_a_shortfall() {
        let reason = shortfall(r#"Drawing(rows: ["@..."], at: (-1, 0))"#, "##");
        assert_eq!(reason, "2 drawn cells beyond the edge");
    }
}
