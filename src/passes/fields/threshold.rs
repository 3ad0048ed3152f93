use super::read;
use crate::{
    grid::Layer,
    params::{
        Names, Step, params,
        words::{counted, spaced},
    },
    passes::{Cx, Editor, Pass, Prerequisite, Scope, Shortfall},
    progress::checkpoint,
};

params! {
    /// The tile for values from a bound upward.
    pub tuple Band {
        /// The least value that takes this tile.
        from: f32 = 1.0 => within(-1e6, 1e6),
        /// The tile.
        tile: String = "floor".into() => names(Names::Tile),
    }
}

params! {
    /// Turns a field into tiles: each cell takes the tile of the last band whose bound it reaches.
    pub struct Threshold {
        /// The field to read.
        field: String = "field".into() => names(Names::Field),
        /// Bounds and their tiles, from low to high. A cell below them all stays as it is.
        bands: Vec<Band> = vec![
            Band { from: 0.0, tile: "wall".into() },
            Band { from: 0.5, tile: "floor".into() },
        ],
    }
}

impl Pass for Threshold {
    fn summary(&self) -> String {
        format!("{}, {}", self.field, counted(self.bands.len(), "band"))
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        if self.bands.is_empty() {
            scope.report([Step::Field("bands")], "it needs at least one band");
        }
        if let Some(index) =
            (1..self.bands.len()).find(|&i| self.bands[i].from < self.bands[i - 1].from)
        {
            let [before, bound] = [index - 1, index].map(|index| self.bands[index].from);
            let message =
                format!("the bands are not sorted from low to high: {bound} follows {before}");
            scope.report([Step::Field("bands"), Step::Item(index)], message);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let before = cx.map.clone();
        let values = read(&before, &self.field)?;
        let bands: Vec<_> =
            self.bands.iter().map(|band| (band.from, before.tiles.named(&band.tile))).collect();
        for (count, band) in (1..).zip(&self.bands) {
            checkpoint();
            if count < bands.len() && !cx.map.is_recording() {
                continue;
            }
            let tile = |cell| {
                let reached = bands[..count].partition_point(|&(from, _)| from <= values[cell]);
                let tile = reached.checked_sub(1).map(|last| bands[last].1);
                // This reads the map from before the pass, so that the result does not depend on
                // whether the earlier bands were drawn as frames.
                let buries =
                    |tile: &_| !before.tiles.is_walkable(*tile) && before.entity_at(cell).is_some();
                tile.filter(|tile| !buries(tile)).unwrap_or(before.cells()[cell])
            };
            cx.map.set_cells(Layer::from_fn(before.grid, tile));
            cx.map.frame(|_| {
                format!("From {} up, {} becomes {}", band.from, self.field, spaced(&band.tile))
            });
        }
        Ok(())
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::Bands { field: &self.field, bands: &mut self.bands })
    }
}

#[test]
fn a_cell_takes_the_last_band_that_it_reaches_or_stays() {
    let stack =
        r#"Distance(range: 4), Threshold(bands: [(0.5, "ladder"), (0.75, "wall"), (1, "floor")])"#;
    crate::passes::trial::check(stack, "#.....", "#.H#..");
}
