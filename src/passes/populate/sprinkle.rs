use std::collections::BTreeSet;

use super::spots::Spots;
use crate::{
    analysis::{Paced, Pacing},
    grid::{Cell, Grid, Layer},
    level::{Entity, Map, Note, Tone},
    params::{
        Names, PlacedBy, Span, Step, params,
        words::{counted, spaced},
    },
    passes::{
        Cx, LevelScale, Library, Pass, Prerequisite, Scope, Shortfall,
        clutter::{is_out_of_the_way, take_back_obstructions},
        field_range::{self, FieldRange},
    },
    progress::checkpoint,
    progression::Reach,
};

/// How often the props that turn out to be in the only way are taken back and placed again.
const MOST_ROUNDS: u32 = 8;

params! {
    /// Something to place, and how often against the others.
    pub tuple Weighted {
        /// An enemy, an item, a prop, a table, or a mechanism such as `small_key`.
        name: String = String::new() => placed_by(PlacedBy::Chance),
        /// How often it is drawn, against the others.
        weight: f32 = 1.0 => within(0, 1_000_000),
    }
}

params! {
    /// Scatters enemies, items or props from a weighted list, by tile, field and spacing.
    pub struct Sprinkle {
        /// What to place. With none listed, it is any of the project's items.
        things: Vec<Weighted> = Vec::new(),
        /// How many.
        count: Span = Span(4, 8) => within(0, 1_000_000).usually(0, 40),
        /// The least distance between two of them.
        spacing: f32 = 3.0 => within(0, 256).usually(0, 16),
        /// The least distance from the start, in a straight line.
        min_distance: u32 = 0 => within(0, 6000).usually(0, 30),
        /// The tiles that they may stand on. With none listed, it is any walkable one.
        on: Vec<String> = Vec::new() => names(Names::Tile),
        /// Places them only where a field is within a range.
        only_where: Option<FieldRange> = None,
        /// Whether it follows the project's `pacing`, if that has a curve for what it places.
        paced: bool = true,
    }
}

impl Pass for Sprinkle {
    fn summary(&self) -> String {
        let names: Vec<&str> = self.things.iter().map(|thing| thing.name.as_str()).collect();
        format!(
            "{} {}",
            self.count,
            if names.is_empty() { "items".into() } else { spaced(&names.join(", ")) }
        )
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
        if self.things.is_empty() && scope.library.items.is_empty() {
            scope.report(
                [Step::Field("things")],
                "list something to place: the project has no items",
            );
        } else if !self.things.is_empty() && self.things.iter().all(|thing| thing.weight == 0.0) {
            scope.report([Step::Field("things")], "at least one needs a weight above 0");
        }
        for (index, name) in self.on.iter().enumerate() {
            if scope.tiles.all().iter().any(|tile| tile.name == *name && !tile.walkable) {
                scope.report(
                    [Step::Field("on"), Step::Item(index)],
                    format!("nothing can stand on `{name}`: it is not walkable"),
                );
            }
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let wanted = cx.count_to_make(self.count) as usize;
        let mut things = self.things.clone();
        things.retain(|thing| thing.weight > 0.0 && cx.library.appears(&thing.name));
        if things.is_empty() && !self.things.is_empty() {
            let depth = cx.library.depth;
            cx.map.milestone(|_| format!("None of its things appears at depth {depth}"));
            return Ok(());
        }
        let reach = cx.map.start().map(|_| Reach::of(&cx.map));
        let cells = self.suitable_cells(&cx.map, reach.as_ref())?;
        cx.map.milestone(|_| {
            Note::new(format!("{} would do", counted(cells.len(), "cell")))
                .mark(Tone::Searched, cells.iter().copied())
        });
        let (crowding, placed) = (Layer::zeroed(cx.map.grid), BTreeSet::new());
        let spots = match (self.curve(&things, cx.library), &reach) {
            (Some((paced, amount)), Some(reach)) => {
                Spots::paced(cells, cx, reach, paced, amount * wanted as f32)
            }
            _ => Spots::even(cells),
        };
        let mut scatter =
            Sprinkling { pass: self, things, reach: reach.as_ref(), spots, crowding, placed };
        for round in 0..MOST_ROUNDS {
            scatter.place_until(cx, wanted, round > 0 && !cx.map.is_side_view())?;
            if !scatter.take_back_obstructions(cx) {
                break;
            }
        }
        let placed = scatter.placed.len();
        if placed < wanted {
            let suits = self.suits(&cx.map, reach.as_ref());
            let cause = field_range::as_cause(&self.only_where, &cx.map, suits);
            let cause = cause.unwrap_or("no other free cell suits them".into());
            return Err(Shortfall::new(format!("placed {placed} of {wanted}: {cause}")));
        }
        Ok(())
    }

    fn most_entities(&self, _: LevelScale) -> u64 {
        self.count.1.into()
    }
}

/// The things that a Sprinkle has placed, and the cells that it has yet to try.
struct Sprinkling<'a> {
    pass: &'a Sprinkle,
    things: Vec<Weighted>,
    reach: Option<&'a Reach>,
    spots: Spots,
    /// For each cell, how many of the things are too near for another.
    crowding: Layer<u8>,
    placed: BTreeSet<Cell>,
}

impl Sprinkling<'_> {
    /// Places things until there are `wanted`, or no cell is left. If `is_careful`, a prop goes only
    /// where it is sure to be in nobody's way.
    fn place_until(
        &mut self,
        cx: &mut Cx,
        wanted: usize,
        is_careful: bool,
    ) -> Result<(), Shortfall> {
        while self.placed.len() < wanted
            && let Some(cell) = self.spots.take(&mut cx.rng)
        {
            checkpoint();
            let Some(entity) = self.draw(cx, self.crowding[cell] > 0 || !cx.map.is_empty(cell))?
            else {
                continue;
            };
            let Some(entity) = cx.library.fitted(&cx.map, entity.on(cell)) else { continue };
            let cell = entity.cell;
            if entity.must_be_reached() && self.reach.is_some_and(|reach| !reach.has(cell))
                || is_careful && entity.is_scenery() && !is_out_of_the_way(&cx.map, &entity)
            {
                continue;
            }
            self.spots.spend(self.spots.curve().map_or(0.0, |paced| paced.amount(&entity)));
            cx.map.add_entity(entity);
            self.placed.insert(cell);
            let (grid, pass) = (cx.map.grid, self.pass);
            pass.too_near(grid, cell).for_each(|near| self.crowding[near] += 1);
            cx.map.frame(|map| {
                let name = map.entity_on(cell).map(|it| spaced(&it.name)).unwrap_or_default();
                Note::new(format!("Place a {name} ({} of {wanted})", self.placed.len()))
                    .mark(Tone::Searched, pass.too_near(grid, cell))
            });
        }
        Ok(())
    }

    /// Draws the thing for a cell. A crowded cell gets none, but uses up a random number all the same.
    fn draw(&self, cx: &mut Cx, is_crowded: bool) -> Result<Option<Entity>, Shortfall> {
        if self.things.is_empty() {
            let nothing =
                || Shortfall::new("the project has no item that chance may hand out here");
            let item = cx.library.any_item(&mut cx.rng).ok_or_else(nothing)?;
            return Ok((!is_crowded).then_some(item));
        }
        match cx.rng.weighted(&self.things, |thing| thing.weight) {
            Some(thing) if !is_crowded => cx.draw(&thing.name).map(Some),
            _ => Ok(None),
        }
    }

    /// Removes the props that stand in the only way, and returns whether there were any.
    fn take_back_obstructions(&mut self, cx: &mut Cx) -> bool {
        let taken = take_back_obstructions(&mut cx.map, &self.placed);
        for &cell in &taken {
            self.placed.remove(&cell);
            self.pass.too_near(cx.map.grid, cell).for_each(|near| self.crowding[near] -= 1);
        }
        if !taken.is_empty() {
            cx.map.milestone(|_| {
                let caption =
                    format!("Take back {} from the only way", counted(taken.len(), "prop"));
                Note::new(caption).mark(Tone::Chosen, taken.iter().copied())
            });
        }
        !taken.is_empty()
    }
}

impl Sprinkle {
    /// The curve that the pass follows if it places only enemies or only items, and about what each adds to that.
    fn curve(&self, things: &[Weighted], library: Library) -> Option<(Paced, f32)> {
        library.pacing.filter(|pacing| self.paced && **pacing != Pacing::default())?;
        let examples =
            Vec::from_iter(things.iter().filter_map(|thing| library.example(&thing.name)));
        if things.is_empty() {
            return Some((Paced::Reward, 1.0));
        }
        let paced = Paced::ALL
            .into_iter()
            .find(|paced| examples.iter().all(|it| paced.amount(it) > 0.0))?;
        Some((
            paced,
            examples.iter().map(|it| paced.amount(it)).sum::<f32>() / examples.len().max(1) as f32,
        ))
    }

    fn too_near(&self, grid: Grid, cell: Cell) -> impl Iterator<Item = Cell> {
        let disc = grid.disc(grid.centre(cell), self.spacing);
        disc.filter(move |&near| grid.distance(near, cell) < self.spacing)
    }

    /// The free cells that meet the pass's conditions.
    fn suitable_cells(&self, map: &Map, reach: Option<&Reach>) -> Result<Vec<Cell>, Shortfall> {
        let (suits, admits) = (self.suits(map, reach), field_range::admits(&self.only_where, map)?);
        Ok(map.grid.cells().filter(|&cell| suits(cell) && admits(cell)).collect())
    }

    /// Returns a test of whether a cell is free and meets every condition but `only_where`. If the
    /// level has a start, the cell must also be reachable from it.
    fn suits(&self, map: &Map, reach: Option<&Reach>) -> impl Fn(Cell) -> bool {
        let tiles: Vec<_> = self.on.iter().map(|name| map.tiles.named(name)).collect();
        let start = map.start().zip(reach);
        move |cell| {
            (tiles.is_empty() || tiles.contains(&map.cells()[cell]))
                && start.is_none_or(|(start, reach)| {
                    reach.has_ignoring_exit(cell)
                        && map.grid.distance(cell, start) >= self.min_distance as f32
                })
                && map.is_free(cell)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::trial::{check, shortfall};

    #[test]
    fn things_go_only_on_the_listed_tiles_within_reach() {
        check(r#"Sprinkle(count: 2, spacing: 0, on: ["ladder"])"#, "@H.H#H", "@$.$#H");
    }

    #[test]
    fn things_go_only_where_the_field_allows() {
        let stack = r#"FieldFromTiles(tile: "ladder"), Sprinkle(count: 1, things: [("pest", 1)], only_where: (range: 0))"#;
        check(stack, "HH.H", "HHeH");
    }

    #[test]
    fn spacing_that_leaves_no_room_is_a_shortfall() {
        assert_eq!(
            shortfall("Sprinkle(count: 2, spacing: 4)", "...."),
            "placed 1 of 2: no other free cell suits them"
        );
    }
}
