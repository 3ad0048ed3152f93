use crate::{
    grid::{Cell, Layer},
    level::{Map, Note, Tone},
    params::{
        Names, PlacedBy, Span, Step, params,
        words::{counted, spaced},
    },
    passes::{
        Cx, LevelScale, Pass, Prerequisite, Scope, Shortfall, Thing,
        field_range::{self, FieldRange},
    },
    progress::checkpoint,
    progression::Reach,
};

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
        let (grid, wanted) = (cx.map.grid, cx.rng.count(self.count));
        let item = |item: &Thing| Weighted { name: format!("item:{}", item.name), weight: 1.0 };
        let things = match self.things.is_empty() {
            true => cx.library.items.iter().map(item).collect(),
            false => self.things.clone(),
        };
        let reach = cx.map.start().map(|_| Reach::of(&cx.map));
        let mut cells = self.suitable_cells(&cx.map, reach.as_ref())?;
        cx.map.milestone(|_| {
            Note::new(format!("{} would do", counted(cells.len(), "cell")))
                .mark(Tone::Searched, cells.iter().copied())
        });
        let (mut is_crowded, mut placed) = (Layer::<bool>::zeroed(grid), 0);
        while placed < wanted && !cells.is_empty() {
            checkpoint();
            let cell = cells.swap_remove(cx.rng.index(cells.len()));
            let Some(thing) =
                cx.rng.weighted(&things, |thing| thing.weight).filter(|_| !is_crowded[cell])
            else {
                continue;
            };
            let entity = cx.draw(&thing.name)?.on(cell);
            if entity.must_be_reached() && reach.as_ref().is_some_and(|reach| !reach.has(cell)) {
                continue;
            }
            cx.map.add_entity(entity);
            placed += 1;
            let near = || {
                grid.disc(grid.centre(cell), self.spacing)
                    .filter(|&c| grid.distance(c, cell) < self.spacing)
            };
            near().for_each(|near| is_crowded[near] = true);
            cx.map.frame(|map| {
                let name = map.entity_on(cell).map(|it| spaced(&it.name)).unwrap_or_default();
                Note::new(format!("Place a {name} ({placed} of {wanted})"))
                    .mark(Tone::Searched, near())
            });
        }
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

impl Sprinkle {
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
