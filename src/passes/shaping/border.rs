use crate::{
    level::Protection,
    params::{Names, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Frames the level, or its mask, with a tile.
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
            scope.gives(Prerequisite::Floor);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let tile = cx.map.tiles.named(&self.tile);
        let rim = cx.map.workspace().rim(self.width);
        let frame = Vec::from_iter(rim.filter(|&cell| cx.map.can_change(cell)));
        frame.iter().for_each(|&cell| cx.map.set_tile(cell, tile));
        cx.map.protect(&frame, Protection::Deliberate);
        cx.map.milestone(|_| format!("Frame the level with {}", self.tile));
        Ok(())
    }
}

#[test]
fn the_edge_becomes_wall() {
    crate::passes::trial::check("Border()", ".... .... ....", "#### #..# ####");
    crate::passes::trial::check("Border(width: 9)", ".. ..", "## ##");
}
