use crate::{
    grid::Cell,
    level::Role,
    params::{params, words::counted},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Clears floor around the start, which it places in the middle if there is none.
    pub struct Clearing {
        /// How far it reaches. At 1 it is seven cells on a hex grid, and nine on a square one.
        radius: u32 = 1 => within(0, 2048).usually(0, 8),
    }
}

impl Pass for Clearing {
    fn summary(&self) -> String {
        format!("radius {}", self.radius)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        scope.gives(Prerequisite::Start);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let grid = cx.map.grid;
        if cx.map.start().is_none() {
            let suits = |&cell: &Cell| cx.map.is_empty(cell) && cx.map.can_open(cell);
            let nearest = || {
                grid.cells()
                    .filter(suits)
                    .min_by_key(|&cell| grid.steps_between(cell, grid.middle()))
            };
            let cell = Some(grid.middle()).filter(suits).or_else(nearest);
            cx.map.put_end(
                Role::Start,
                cell.ok_or_else(|| Shortfall::new("no free cell for the start"))?,
            );
            cx.map.milestone(|_| "Place the start in the middle".to_owned());
        }
        // At radius 1, the extra 0.45 includes a square's diagonal neighbours but not a hex's
        // second ring.
        let under = cx.map.player_block().cells(cx.start()?).filter(|&it| grid.contains(it));
        let mut cells = Vec::from_iter(
            under.flat_map(|it| grid.disc(grid.centre(it), self.radius as f32 + 0.45)),
        );
        if !cx.map.player_block().is_cell() {
            cells.sort_unstable();
            cells.dedup();
        }
        cells.iter().for_each(|&cell| cx.map.carve(cell));
        cx.map.milestone(|_| format!("Clear {} around the start", counted(cells.len(), "cell")));
        Ok(())
    }
}

#[test]
fn it_clears_the_start_and_its_neighbours() {
    use crate::passes::trial::{blank_maps, check, run};
    let cleared =
        blank_maps((9, 9)).map(|blank| run("Clearing()", &blank, 0).0.walkable_cells().count());
    assert_eq!(Vec::from_iter(cleared), [9, 7, 7, 9]);
    check("Clearing()", "@### ####", "@.## ..##");
}
