use crate::{
    grid::{Layer, SightRules, Visibility},
    params::{Choice, Names, params, words::counted},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Makes a field of what the start can see: 1 visible, 0.5 partly, 0 hidden or out of range.
    pub struct Sight {
        /// How shadows spread on a hex grid. Square grids always use symmetric shadowcasting.
        rules: SightRules = SightRules::Tuned,
        /// How far it sees, in cells.
        range: u32 = 9 => within(0, 1024).usually(1, 30),
        /// The field to write.
        into: String = "sight".into() => names(Names::NewField),
    }
}

impl Pass for Sight {
    fn summary(&self) -> String {
        format!("{}, range {}", self.rules.variant().name.to_lowercase(), self.range)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Start]);
    }

    fn field(&self) -> Option<&str> {
        Some(&self.into)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let grid = cx.map.grid;
        cx.map.set_field(&self.into, Layer::zeroed(grid));
        let seen =
            grid.sight(cx.start()?, self.range, self.rules, |cell| cx.map.blocks_sight(cell));
        for ring in seen.chunk_by(|a, b| a.0 == b.0) {
            for &(_, cell, state) in ring {
                cx.map.set_value(
                    &self.into,
                    cell,
                    if state == Visibility::Visible { 1.0 } else { 0.5 },
                );
            }
            cx.map.frame(|_| {
                format!(
                    "Ring {} around the start: {} in view",
                    ring[0].0,
                    counted(ring.len(), "cell")
                )
            });
        }
        Ok(())
    }
}

#[test]
fn enemies_can_be_kept_out_of_view_of_the_start() {
    let stack = r#"Sight(), Spawner(min_distance: 0, enemies: ["pest"], only_where: (field: "sight", range: 0))"#;
    crate::passes::trial::check(stack, "@.... ####. ###..", "@.... ####e ###ee");
}
