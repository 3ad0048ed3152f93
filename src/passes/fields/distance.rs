use crate::{
    grid::{Cell, Grid, Layer, PackedCell, Touch, distances},
    level::{Note, Tone},
    params::{Names, params},
    passes::{Cx, Pass, Scope, Shortfall},
    progress::paced,
};

params! {
    /// Makes a field of the distance from a tile or an entity: 0 there, rising to 1.
    pub struct Distance {
        /// The tile to measure from.
        tile: String = "wall".into() => names(Names::Tile),
        /// Measures from the entities of this name or kind, such as `start`, in place of the tile.
        entity: Option<String> = None => names(Names::Entity),
        /// The distance in cells that counts as 1. Anything farther is 1 too.
        range: f32 = 12.0 => within(0.5, 10_000_000).usually(1, 80),
        /// Counts steps over walkable cells, and not the straight line.
        walking: bool = false,
        /// The field to write.
        into: String = "field".into() => names(Names::NewField),
    }
}

impl Distance {
    fn source(&self) -> &str {
        self.entity.as_ref().unwrap_or(&self.tile)
    }
}

impl Pass for Distance {
    fn summary(&self) -> String {
        format!("from {} → {}", self.source(), self.into)
    }

    fn check(&self, _: &mut Scope) {}

    fn field(&self) -> Option<&str> {
        Some(&self.into)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (map, grid, tile) = (&cx.map, cx.map.grid, cx.map.tiles.named(&self.tile));
        let sources: Vec<Cell> = match &self.entity {
            Some(name) => {
                let named =
                    map.entities().iter().filter(|e| e.name == *name || e.kind().name() == name);
                named.map(|entity| entity.cell).collect()
            }
            None => {
                let mut cells = Vec::with_capacity(
                    map.cells().values().iter().filter(|&&other| other == tile).count(),
                );
                cells.extend(grid.cells().filter(|&cell| map.cells()[cell] == tile));
                cells
            }
        };
        let share = |distance: f32| (distance / self.range).min(1.0);
        let values = if self.walking {
            let steps = distances(grid, map.touch(), sources.iter().copied(), map.walkable());
            steps.map(|steps| share(steps as f32))
        } else {
            straight_distances(grid, &sources).map(share)
        };
        cx.map.set_field(&self.into, values);
        if sources.is_empty() {
            return Err(Shortfall::new(format!(
                "the level has no {} to measure from",
                self.source()
            )));
        }
        cx.map.milestone(|_| {
            let caption =
                format!("Measure from the nearest {}; {} cells is 1", self.source(), self.range);
            Note::new(caption)
                .mark(Tone::Chosen, sources.into_iter().filter(|_| self.entity.is_some()))
        });
        Ok(())
    }
}

/// The approximate straight-line distance from each cell to the nearest source. In sweeps from all
/// four corners, each cell adopts a neighbour's nearest source if that is closer.
fn straight_distances(grid: Grid, sources: &[Cell]) -> Layer<f32> {
    let mut distances = Layer::filled(grid, f32::MAX);
    let mut nearest = Layer::filled(grid, PackedCell::from(Cell::default()));
    for &source in paced(sources) {
        (distances[source], nearest[source]) = (0.0, source.into());
    }
    let last = grid.bounds().max;
    for (flips_x, flips_y) in [(false, false), (true, true), (true, false), (false, true)] {
        grid.cells().for_each(|Cell { x, y }| {
            let cell = Cell::new(
                if flips_x { last.x - x } else { x },
                if flips_y { last.y - y } else { y },
            );
            for near in grid.neighbours(cell, Touch::Corners) {
                if distances[near] < distances[cell] {
                    let distance = grid.distance(cell, nearest[near].into());
                    if distance < distances[cell] {
                        (distances[cell], nearest[cell]) = (distance, nearest[near]);
                    }
                }
            }
        });
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::passes::{
        fields::values_after,
        trial::{blank_maps, run},
    };

    #[test]
    fn straight_distance_is_within_a_tenth_of_a_cell_of_trying_every_source() {
        for (seed, blank) in (0..).zip(blank_maps((40, 30))) {
            let (map, _) = run("Scatter(chance: 0.01)", &blank, seed);
            let (grid, sources) = (map.grid, Vec::from_iter(map.walkable_cells()));
            let distances = straight_distances(grid, &sources);
            for cell in grid.cells() {
                let exact = sources
                    .iter()
                    .map(|&source| grid.distance(cell, source))
                    .fold(f32::MAX, f32::min);
                assert!(distances[cell] - exact < 0.1, "{cell}");
            }
        }
    }

    #[test]
    fn walking_goes_round_walls() {
        let values =
            values_after(r#"Distance(entity: "start", range: 8, walking: true)"#, "@#. ...");
        assert_eq!(values, [0.0, 1.0, 0.5, 0.125, 0.25, 0.375]);
    }
}
