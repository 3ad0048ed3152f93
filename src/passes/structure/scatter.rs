use crate::{
    params::{Names, params, words::percent},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Sets each cell to a tile by chance: raw material for Life.
    pub struct Scatter {
        /// The tile to scatter.
        tile: String = "floor".into() => names(Names::Tile),
        /// The chance for each cell.
        chance: f32 = 0.5 => share(),
    }
}

impl Pass for Scatter {
    fn summary(&self) -> String {
        format!("{} {}", percent(self.chance), self.tile)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let tile = cx.map.tiles.named(&self.tile);
        let cells = cx
            .map
            .cells()
            .map(|old| std::hint::select_unpredictable(cx.rng.chance(self.chance), tile, old));
        cx.map.set_cells(cells);
        cx.map.milestone(|_| {
            format!("Each cell has a {} chance of {}", percent(self.chance), self.tile)
        });
        Ok(())
    }
}

#[test]
fn about_the_given_share_is_set() {
    use crate::passes::trial::{blank_maps, run};
    let (map, _) = run("Scatter(chance: 0.3)", &blank_maps((100, 100)).next().unwrap(), 0);
    assert!((2850..3150).contains(&map.walkable_cells().count()));
}
