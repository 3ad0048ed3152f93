//! A side view that runs from left to right under an open sky.
//!
//! A run is a row of *phrases*. Each is a rest, and then one kind of obstacle a few times at an even
//! spacing. One obstacle with the ground after it is a *beat*.

mod column;
mod course;
mod stride;
#[cfg(test)]
mod tests;

use self::{
    column::Part,
    course::{Course, Motif, Phrase},
    stride::Stride,
};
use crate::{
    analysis::height_of_curve,
    grid::{Bounds, Cell, Layer},
    level::{Area, Note, RegionKind, Role, Slope, Tile, TileId, Tone},
    params::{Names, PlacedBy, Span, Step, params, words::percent},
    passes::{Cx, LevelScale, Library, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Lays a platformer's run from left to right, with obstacles that are fitted to the body and the jump.
    pub struct Run {
        /// How hard the run is, at even steps from its start to its exit. At 1, gaps are as wide as the
        /// jump surely clears.
        difficulty: Vec<f32> = vec![0.1, 0.5, 0.35, 0.9, 1.0] => share(),
        /// How many obstacles of one kind come between two rests.
        beats: Span = Span(2, 4) => within(1, 32).usually(1, 8),
        /// The share of the level's height over which the ground rises and falls.
        relief: f32 = 0.6 => share(),
        /// How often bottomless gaps come, against the other obstacles.
        gaps: f32 = 3.0 => within(0, 1000).usually(0, 5),
        /// How often steps come.
        steps: f32 = 2.0 => within(0, 1000).usually(0, 5),
        /// How often a chasm is crossed on platforms. At 0, rests have no lookouts either.
        platforms: f32 = 2.0 => within(0, 1000).usually(0, 5),
        /// How often hazards come. At 0, none lie under platforms either.
        hazards: f32 = 2.0 => within(0, 1000).usually(0, 5),
        /// How often slopes come.
        slopes: f32 = 1.5 => within(0, 1000).usually(0, 5),
        /// How often a spring leads up a cliff.
        springs: f32 = 1.0 => within(0, 1000).usually(0, 5),
        /// How likely a rest is to have a lookout with a prize, and a platform or an island to hold one.
        prizes: f32 = 0.5 => share(),
        /// What a prize is.
        prize: String = "any_item".into() => placed_by(PlacedBy::Chance),
        /// The tile of a platform.
        platform: String = "plank".into() => names(Names::StockTile),
        /// The tile of a hazard, which is deadly or a liquid.
        hazard: String = "thorns".into() => names(Names::StockTile),
        /// The tile of a slope that rises to the right.
        slope_up: String = "slope_right".into() => names(Names::StockTile),
        /// The tile of a slope that falls to the right.
        slope_down: String = "slope_left".into() => names(Names::StockTile),
        /// The tile of a spring.
        spring: String = "spring".into() => names(Names::StockTile),
        /// The field that gets the difficulty of each cell, by which later passes can place enemies.
        field: String = "difficulty".into() => names(Names::NewField),
    }
}

impl Pass for Run {
    fn summary(&self) -> String {
        let [first, last] = [0.0, 1.0].map(|progress| percent(self.difficulty_at(progress)));
        format!("difficulty {first} to {last}")
    }

    fn check(&self, scope: &mut Scope) {
        for prerequisite in [Prerequisite::Floor, Prerequisite::Start, Prerequisite::Exit] {
            scope.gives(prerequisite);
        }
        if !scope.library.is_side_view {
            return scope
                .report([], "this pass works only in a side view: set `moves: Platformer()`");
        }
        if self.difficulty.is_empty() {
            scope.report([Step::Field("difficulty")], "give at least one difficulty");
        }
        for (part, parameter, name) in self.tiles() {
            let tile = scope.tiles.with_name(name).map(|id| &scope.tiles[id]);
            if let Some(lack) = tile.and_then(|tile| part.lack_of(tile)) {
                scope.report([Step::Field(parameter)], format!("the tile `{name}` needs {lack}"));
            }
        }
    }

    fn decides_end(&self, _: Role) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let bounds = cx.map.workspace().bounds();
        let tiles = Vec::from_iter(self.tiles().map(|it| (it.0, cx.map.tiles.named(it.2))));
        let stride = Stride::of(&cx.map, &tiles)
            .ok_or_else(|| Shortfall::new("the level is not a side view"))?;
        let phrases = Course::compose(self, &stride, bounds.size(), &mut cx.rng)?;

        cx.map.set_cells(Layer::filled(cx.map.grid, TileId::FLOOR));
        cx.map.milestone(|_| format!("Clear the sky. {}", stride.describe()));
        let (mut builder, mut spots) = (Builder { bounds, tiles, x: bounds.min.x }, Vec::new());
        for phrase in &phrases {
            builder.lay(cx, phrase, &mut spots);
        }
        let last_column = (bounds.size().0 - 1).max(1) as f32;
        let difficulty =
            |cell: Cell| self.difficulty_at((cell.x - bounds.min.x) as f32 / last_column);
        cx.map.set_field(&self.field, Layer::from_fn(cx.map.grid, difficulty));
        self.furnish(cx, &spots)
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn fixed_tags(&self) -> &'static [&'static str] {
        &Motif::TAGS
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.stock_tiles_named(self.tiles().map(|(.., name)| name))
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        level.cells / 16
    }

    fn keywords(&self) -> &'static str {
        "platformer side-scroller runner mario rhythm jump"
    }
}

impl Run {
    /// Each part that the run may use, with the parameter that names its tile, and that name.
    fn tiles(&self) -> impl Iterator<Item = (Part, &'static str, &String)> {
        let all = [
            (self.platforms, Part::Platform, "platform", &self.platform),
            (self.hazards, Part::Hazard, "hazard", &self.hazard),
            (self.slopes, Part::Slope(Slope::Right), "slope_up", &self.slope_up),
            (self.slopes, Part::Slope(Slope::Left), "slope_down", &self.slope_down),
            (self.springs, Part::Spring, "spring", &self.spring),
        ];
        all.into_iter()
            .filter(|it| it.0 > 0.0)
            .map(|(_, part, parameter, name)| (part, parameter, name))
    }

    /// The difficulty at a share of the way from the start to the exit.
    fn difficulty_at(&self, progress: f32) -> f32 {
        height_of_curve(&self.difficulty, progress)
    }

    fn furnish(&self, cx: &mut Cx, spots: &[(Role, Cell)]) -> Result<(), Shortfall> {
        for &(role, cell) in spots {
            if role != Role::Item {
                if !cx.map.put_end(role, cell) {
                    return Err(Shortfall(format!("the {} cannot be put on {cell}", role.word())));
                }
            } else if cx.map.is_free(cell) && cx.library.appears(&self.prize) {
                let prize = cx.draw(&self.prize)?;
                cx.place(prize.on(cell));
            }
        }
        cx.map.milestone(|_| {
            Note::new("Put the start, the exit and the prizes")
                .mark(Tone::Chosen, spots.iter().map(|&(_, cell)| cell))
        });
        Ok(())
    }
}

/// Lays phrases into the level, from left to right.
struct Builder {
    bounds: Bounds,
    tiles: Vec<(Part, TileId)>,
    /// The next column to lay.
    x: i32,
}

impl Builder {
    /// Lays a phrase as one room, with a frame for each beat, and adds the places of its entities to
    /// `spots`.
    fn lay(&mut self, cx: &mut Cx, phrase: &Phrase, spots: &mut Vec<(Role, Cell)>) {
        let area = cx.map.add_area(Area::tagged(RegionKind::Room, phrase.motif.tag()));
        for beat in &phrase.beats {
            let mut surface = Vec::new();
            for column in &beat.columns {
                let foot = Cell::new(self.x, self.bounds.max.y);
                column.lay(&mut cx.map, foot, &self.tiles);
                for y in self.bounds.min.y..=foot.y {
                    cx.map.set_claim(Cell::new(self.x, y), area);
                }
                surface.push(foot.shifted(0, -column.top()));
                spots.extend(column.spot.map(|role| (role, foot.shifted(0, -column.top()))));
                self.x += 1;
            }
            cx.map.frame(|_| {
                Note::new(format!("{} (difficulty {})", beat.caption, percent(phrase.difficulty)))
                    .mark(Tone::Chosen, surface.into_iter().filter(|it| self.bounds.contains(*it)))
            });
        }
    }
}
