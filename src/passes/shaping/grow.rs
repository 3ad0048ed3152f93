use super::rings::Rings;
use crate::{
    params::{Names, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Spreads a tile onto the cells around it.
    pub struct Grow {
        /// The tile that spreads.
        tile: String = "floor".into() => names(Names::Tile),
        /// How many rings of cells it gains.
        steps: u32 = 1 => within(0, 256).usually(1, 8),
        /// How likely each cell of a ring is to turn. Lower values leave a ragged edge.
        chance: f32 = 1.0 => share(),
        /// Also spreads across corners.
        diagonals: bool = false,
        /// The tiles that it may cover. With none listed, it is any.
        over: Vec<String> = Vec::new() => names(Names::Tile),
    }
}

impl Pass for Grow {
    fn summary(&self) -> String {
        format!("{} by {}", self.tile, self.steps)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (tile, over) =
            (cx.map.tiles.named(&self.tile), self.over.iter().map(|name| cx.map.tiles.named(name)));
        let over = Vec::from_iter(over);
        let can_replace = |old| old != tile && (over.is_empty() || over.contains(&old));
        let rings =
            Rings { tile, steps: self.steps, chance: self.chance, diagonals: self.diagonals };
        rings.run(cx, "Grow", can_replace, |near| near == Some(tile));
        Ok(())
    }
}

#[test]
fn it_gains_one_ring_a_step() {
    use crate::passes::trial::check;
    check("Grow()", "##### ##.## #####", "##.## #...# ##.##");
    check("Grow(diagonals: true)", "##### ##.## #####", "#...# #...# #...#");
    check(r#"Grow(steps: 2, over: ["wall"])"#, "#H.###", "#H...#");
}
