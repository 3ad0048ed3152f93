use crate::{
    grid::{Cell, Grid, GridKind, Layer, Point},
    level::{Entity, Note, TileId, Tone},
    params::{Choice, choice, params, words},
    passes::{Cx, LevelScale, Pass, Scope, Shortfall},
};

choice! {
    /// Which part is copied over the rest.
    pub enum Symmetry {
        /// The left half, onto the right.
        LeftToRight,
        /// The top half, onto the bottom.
        TopToBottom,
        /// The top-left quarter, onto the other three.
        FourWays,
        /// The top half, turned round the middle.
        HalfTurn,
    }
}

params! {
    /// Makes the level symmetric by copying one part of it over the rest.
    pub struct Mirror {
        /// Which part is copied.
        symmetry: Symmetry = Symmetry::LeftToRight,
        /// Also copies the enemies, items and props that belong to no Map Element.
        things: bool = true,
    }
}

impl Pass for Mirror {
    fn summary(&self) -> String {
        words::title(self.symmetry.variant().name).to_lowercase()
    }

    fn check(&self, _: &mut Scope) {}

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let flips: &[_] = match self.symmetry {
            Symmetry::LeftToRight => &[(true, false)],
            Symmetry::TopToBottom => &[(false, true)],
            Symmetry::FourWays => &[(true, false), (false, true)],
            Symmetry::HalfTurn => &[(true, true)],
        };
        flips.iter().for_each(|&flip| self.reflect(cx, flip));
        Ok(())
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        3 * level.entities
    }
}

/// The corners to reflect between. On a hex grid, `max` is moved onto a line of the same parity as
/// `min`, since only such lines reflect onto each other.
fn corners(grid: Grid, min: Cell, max: Cell) -> [Cell; 2] {
    match grid.kind {
        GridKind::Square => [min, max],
        GridKind::HexPointy => [min, max.shifted(0, -((max.y - min.y) % 2))],
        GridKind::HexFlat => [min, max.shifted(-((max.x - min.x) % 2), 0)],
    }
}

impl Mirror {
    fn reflect(&self, cx: &mut Cx, (across, down): (bool, bool)) {
        let (before, grid, bounds) = (cx.map.clone(), cx.map.grid, cx.map.workspace().bounds());
        let [first, last] = corners(grid, bounds.min, bounds.max);
        let sum = grid.centre(first) + grid.centre(last);
        let image = |cell: Cell| {
            let Point { x, y } = grid.centre(cell);
            grid.cell_at(Point::new(
                if across { sum.x - x } else { x },
                if down { sum.y - y } else { y },
            ))
        };
        let source = |cell: Cell| {
            Some(image(cell))
                .filter(|from| (from.y, from.x) < (cell.y, cell.x) && before.can_change(cell))
        };
        let tile = |cell| {
            source(cell).map_or(before.cells()[cell], |from| {
                before.cells().get(from).unwrap_or(TileId::WALL)
            })
        };
        cx.map.set_cells(Layer::from_fn(grid, tile));
        for (cell, from) in bounds.cells().filter_map(|cell| Some((cell, source(cell)?))) {
            cx.map.set_claim(cell, before.claim(from).unwrap_or_default());
        }
        let overwritten = bounds.cells().filter(|&cell| source(cell).is_some());
        cx.map.forget_prefabs(&overwritten.filter_map(|cell| before.claim(cell)).collect());
        let rations = cx.library.rations;
        let is_plain = |entity: &&Entity| {
            !entity.kind().is_progression()
                && entity.element.is_none()
                && entity.pair().is_none()
                && !rations.has_thing(&entity.name)
        };
        for entity in before.entities().iter().filter(|_| self.things).filter(is_plain) {
            let cell = image(entity.cell);
            let copy =
                Entity { links: Vec::new(), opened_by: Vec::new(), leader: None, ..entity.clone() };
            // A flip from top to bottom is one from left to right, and a half turn.
            let copy =
                copy.turned(grid, cell, if down { grid.sides() / 2 } else { 0 }, across != down);
            if copy.covered().all(|cell| source(cell).is_some())
                && cx.map.has_space_for(copy.block, copy.cell)
            {
                cx.map.add_entity(copy);
            }
        }
        let middle = Cell::new((first.x + last.x) / 2, (first.y + last.y) / 2);
        let axis = match down {
            true => [first.x, last.x].map(|x| Cell::new(x, middle.y)),
            false => [first.y, last.y].map(|y| Cell::new(middle.x, y)),
        };
        cx.map.milestone(|_| {
            Note::new("Copy one side of the line onto the other").join(Tone::Chosen, [axis])
        });
    }
}

#[test]
fn each_symmetry_copies_its_part() {
    use crate::passes::trial::check;
    check("Mirror()", "@$### #.###", "@$#$. #.#.#");
    check("Mirror(symmetry: TopToBottom)", ".# ## ##", ".# ## .#");
    check("Mirror(symmetry: FourWays)", ".## ### ###", ".#. ### .#.");
    check("Mirror(symmetry: HalfTurn)", "..# ###", "..# #..");
}

#[test]
fn a_mirrored_hex_shape_keeps_its_cells_joined() {
    use crate::passes::trial::{blank_maps, run};
    for blank in [(20, 20), (21, 21)].into_iter().flat_map(blank_maps) {
        let shape = r#"Drawing(at: (2, 2), rows: ["....", "   .", "   .", "  .."]), Mirror(symmetry: FourWays)"#;
        assert_eq!(run(shape, &blank, 0).0.floor_pieces().sizes, [8; 4]);
    }
}
