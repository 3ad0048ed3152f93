use super::rings::Rings;
use crate::{
    params::{Names, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Wears a tile away from its rim, the edge of the level included.
    pub struct Shrink {
        /// The tile that is worn away.
        tile: String = "floor".into() => names(Names::Tile),
        /// The tile that takes its place.
        into: String = "wall".into() => names(Names::Tile),
        /// How many rings of cells it loses.
        steps: u32 = 1 => within(0, 256).usually(1, 8),
        /// How likely each cell of a ring is to turn. Lower values leave a ragged edge.
        chance: f32 = 1.0 => share(),
        /// Also wears away across corners.
        diagonals: bool = false,
    }
}

impl Pass for Shrink {
    fn summary(&self) -> String {
        format!("{} by {}", self.tile, self.steps)
    }

    fn check(&self, scope: &mut Scope) {
        if self.into != "wall" {
            scope.gives(Prerequisite::Floor);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let [worn, tile] = [&self.tile, &self.into].map(|name| cx.map.tiles.named(name));
        let rings =
            Rings { tile, steps: self.steps, chance: self.chance, diagonals: self.diagonals };
        rings.run(cx, "Shrink", |old| old == worn, |near| near != Some(worn));
        Ok(())
    }
}

#[test]
fn it_loses_one_ring_a_step() {
    use crate::passes::trial::check;
    check("Shrink()", "..... ..... .....", "##### #...# #####");
    check(
        r#"Shrink(into: "ladder", steps: 2)"#,
        "..... ..... ..... ..... .....",
        "HHHHH HHHHH HH.HH HHHHH HHHHH",
    );
}
