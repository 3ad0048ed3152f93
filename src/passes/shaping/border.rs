use crate::{
    params::{Names, params},
    passes::{Cx, Pass, Scope, Stop, Supply},
};

params! {
    /// Frames the level with a tile.
    pub struct Border {
        /// The tile of the frame.
        tile: String = "wall".into() => names(Names::Tile),
        /// Its thickness, in cells.
        width: u32 = 1 => within(1, 2048).usually(1, 8),
    }
}

impl Pass for Border {
    fn summary(&self) -> String {
        format!("{}, {} thick", self.tile, self.width)
    }

    fn check(&self, scope: &mut Scope) {
        if self.tile != "wall" {
            scope.gives(Supply::Floor);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Stop> {
        let (grid, tile) = (cx.map.grid, cx.map.tiles.named(&self.tile));
        let inside = grid.bounds().grown(-(self.width as i32));
        for cell in grid.cells().filter(|&cell| !inside.contains(cell)) {
            cx.map.set_tile(cell, tile);
        }
        Ok(cx.map.milestone(|_| format!("Frame the level with {}", self.tile))?)
    }
}

#[test]
fn the_edge_becomes_wall() {
    crate::passes::trial::check("Border()", ".... .... ....", "#### #..# ####");
    crate::passes::trial::check("Border(width: 9)", ".. ..", "## ##");
}
