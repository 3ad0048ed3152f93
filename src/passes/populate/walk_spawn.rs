use crate::{
    grid::Cell,
    level::{Note, Role, Tone},
    params::{
        PlacedBy, Span, params,
        words::{counted, spaced},
    },
    passes::{
        Cx, LevelScale, Pass, Prerequisite, Scope, Shortfall,
        field_range::{self, FieldRange},
    },
    progression::{Reach, Rules},
    random::Stream,
};

/// A walk that ends on an unsuitable cell goes on, to at most this many times its length. A length
/// below 100 counts as 100.
const MOST_WALK_FACTOR: u32 = 8;
/// The chance to keep going the same way, without which a walk would barely leave the start.
const MOMENTUM: f32 = 0.6;

params! {
    /// Something to place, and how many of it.
    pub tuple Counted {
        /// An enemy, an item, a prop, a table, or a mechanism such as `small_key`.
        name: String = String::new() => placed_by(PlacedBy::Chance),
        /// How many.
        count: u32 = 1 => within(0, 10_000),
    }
}

params! {
    /// Sends each thing on a random walk from the start, and leaves it where that ends, so that it
    /// can always be reached.
    pub struct WalkSpawn {
        /// Places the exit first, unless there is one already.
        exit: bool = true,
        /// The least distance from the start to the exit, in a straight line.
        exit_distance: u32 = 0 => within(0, 6000).usually(0, 40),
        /// What else to place.
        things: Vec<Counted> = Vec::new(),
        /// The least distance from the start to each of those.
        min_distance: u32 = 2 => within(0, 6000).usually(0, 30),
        /// The length of a walk.
        steps: Span = Span(300, 900) => within(1, 100_000).usually(10, 2000),
        /// Ends a walk only where a field is within a range.
        only_where: Option<FieldRange> = None,
    }
}

impl Pass for WalkSpawn {
    fn summary(&self) -> String {
        let things = counted(self.things.iter().map(|thing| thing.count).sum::<u32>(), "thing");
        if self.exit { format!("exit and {things}") } else { things }
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Start]);
        if self.exit {
            scope.gives(Prerequisite::Exit);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (before, start) = (cx.map.clone(), cx.start()?);
        let (rules, admits) = (Rules::of(&before), field_range::admits(&self.only_where, &before)?);
        let exit = (self.exit && before.exit().is_none())
            .then_some((Role::Exit.word(), self.exit_distance));
        let things = self.things.iter().flat_map(|thing| {
            std::iter::repeat_n((thing.name.as_str(), self.min_distance), thing.count as usize)
        });
        let wanted =
            u32::from(exit.is_some()) + self.things.iter().map(|thing| thing.count).sum::<u32>();
        let mut reach = None;
        for (placed, (name, least)) in exit.into_iter().chain(things).enumerate() {
            let entity = cx.draw(name)?;
            let name = spaced(&entity.name);
            // A walk may cross the exit, which a player cannot. The exit is placed first.
            let is_needed = entity.must_be_reached() && entity.role != Role::Exit;
            let reach = is_needed.then(|| &*reach.get_or_insert_with(|| Reach::of(&cx.map)));
            let suits = |cell| {
                before.grid.distance(cell, start) >= least as f32
                    && cx.map.is_free(cell)
                    && reach.is_none_or(|reach| reach.has(cell))
                    && cx.library.fitted(&cx.map, entity.clone().on(cell)).is_some()
            };
            let steps = cx.rng.count(self.steps);
            let (trail, end) =
                walk(&rules, start, steps, |it| admits(it) && suits(it), &mut cx.rng);
            let Some(cell) = end else {
                let pocket = Reach::of(&before);
                let would_do = |cell| pocket.has_ignoring_exit(cell) && suits(cell);
                let cause = field_range::as_cause(&self.only_where, &before, would_do)
                    .unwrap_or(format!("the start's pocket has no room for the {name}"));
                cx.map.milestone(|_| {
                    Note::new(format!("The {name} finds nowhere to stay"))
                        .trail(Tone::Weighed, &trail)
                });
                return Err(Shortfall::new(format!("placed {placed} of {wanted}: {cause}")));
            };
            cx.place(entity.on(cell));
            cx.map.frame(|_| {
                let caption =
                    format!("The {name} walks {} from the start", counted(trail.len() - 1, "step"));
                Note::new(caption).trail(Tone::Weighed, &trail).mark(Tone::Chosen, [cell])
            });
        }
        Ok(())
    }

    fn most_entities(&self, _: LevelScale) -> u64 {
        self.things.iter().map(|thing| u64::from(thing.count)).sum()
    }
}

/// The cells of a walk of at least `steps` moves, and the suitable cell where it ends, if any.
fn walk(
    rules: &Rules,
    start: Cell,
    steps: u32,
    suits: impl Fn(Cell) -> bool,
    rng: &mut Stream,
) -> (Vec<Cell>, Option<Cell>) {
    let (grid, mut trail, mut options) = (rules.map().grid, vec![start], Vec::new());
    let (mut at, mut ahead, inventory) = (start, None, rules.new_player(start).inventory);
    for step in 1..=MOST_WALK_FACTOR * steps.max(100) {
        options.clear();
        rules.moves(at, &inventory, |step, _| options.push(step.to));
        let straight = ahead.filter(|cell| options.contains(cell) && rng.chance(MOMENTUM));
        let Some(next) = straight.or_else(|| rng.pick(&options).copied()) else { break };
        (ahead, at) = (Some(grid.offset(next, grid.axial(next) - grid.axial(at))), next);
        trail.push(at);
        if step >= steps && suits(at) {
            return (trail, Some(at));
        }
    }
    (trail, None)
}

#[cfg(test)]
mod tests {
    use crate::{
        passes::trial::{blank_maps, run, shortfall},
        progression::Reach,
    };

    #[test]
    fn whatever_is_placed_can_be_reached() {
        let stack =
            r#"Noise(scale: 5), Threshold(), Clearing(radius: 2), WalkSpawn(things: [("gem", 4)])"#;
        for blank in blank_maps((40, 30)) {
            for (map, reason) in (0..20).map(|seed| run(stack, &blank, seed)) {
                assert_eq!(
                    (Reach::of(&map).fault(), map.entities().len(), reason),
                    (None, 6, None)
                );
            }
        }
    }

    #[test]
    fn a_pocket_too_small_for_everything_is_a_shortfall() {
        let reason = shortfall(r#"WalkSpawn(things: [("pest", 5)], min_distance: 0)"#, "@..#....");
        assert_eq!(reason, "placed 2 of 6: the start's pocket has no room for the pest");
    }
}
