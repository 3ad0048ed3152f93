use crate::{
    grid::Layer,
    params::{Names, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Sets every cell to one tile.
    pub struct Fill {
        /// The tile to fill with.
        tile: String = "floor".into() => names(Names::Tile),
    }
}

impl Pass for Fill {
    fn summary(&self) -> String {
        format!("all {}", self.tile)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        cx.map.set_cells(Layer::filled(cx.map.grid, cx.map.tiles.named(&self.tile)));
        cx.map.milestone(|_| format!("Fill the level with {}", self.tile));
        Ok(())
    }
}

#[test]
fn fills_everything_but_the_cells_of_entities() {
    crate::passes::trial::check("Fill()", "#.# ###", "... ...");
    crate::passes::trial::check(r#"Fill(tile: "wall")"#, ".@. ...", "#@# ###");
}
