use crate::{
    params::{Names, params},
    passes::{Cx, Pass, Scope, Shortfall},
};

params! {
    /// Makes a field that is 1 on one tile and 0 elsewhere.
    pub struct FieldFromTiles {
        /// The tile that counts as 1.
        tile: String = "floor".into() => names(Names::Tile),
        /// The field to write.
        into: String = "field".into() => names(Names::NewField),
    }
}

impl Pass for FieldFromTiles {
    fn summary(&self) -> String {
        format!("{} → {}", self.tile, self.into)
    }

    fn check(&self, _: &mut Scope) {}

    fn field(&self) -> Option<&str> {
        Some(&self.into)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let tile = cx.map.tiles.named(&self.tile);
        let values = cx.map.cells().map(|cell_tile| f32::from(cell_tile == tile));
        cx.map.set_field(&self.into, values);
        cx.map
            .milestone(|_| format!("Set {} to 1 on {}, and to 0 elsewhere", self.into, self.tile));
        Ok(())
    }
}

#[test]
fn one_on_the_tile_and_zero_elsewhere() {
    assert_eq!(super::values_after("FieldFromTiles()", "#.H"), [0.0, 1.0, 0.0]);
}
