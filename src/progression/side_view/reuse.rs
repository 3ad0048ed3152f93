//! Carries flights over from the level that was compiled last. Map Elements and edits change a few cells at a
//! time, and only the flights that pass near those can differ.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{
    Compiled, Flights, SideView,
    source::{LONGEST_PART, Source},
};
use crate::{
    grid::{Bounds, Cell, Layer},
    level::{Body, TileId, TileSet},
    progress::{locked, paced},
    progression::{Fact, Rules, fact::Literal},
};

/// A flight depends on no block that is further than this from those that the body is in.
const MARGIN: i32 = 4;
/// Levels that differ in more than this many squares of [`LONGEST_PART`] cells share no flights.
const MOST_CHANGES: usize = 48;

/// Some results, and the cells that they depend on.
pub struct Found<T> {
    pub items: Vec<T>,
    pub field: Bounds,
}

/// What it takes to enter a fixture's cell, what it gives, and the cells that it is always open from.
type FixtureTerms = (Option<Vec<Literal>>, Vec<Fact>, Vec<Cell>);

/// What the flights of a level depend on, besides its blocks and its physics.
pub struct Basis {
    body: Body,
    tiles: (Arc<TileSet>, Vec<Option<Fact>>),
    cells: Layer<TileId>,
    fixtures: BTreeMap<Cell, FixtureTerms>,
    ends: [Option<Cell>; 2],
}

impl Basis {
    pub fn of(rules: &Rules) -> Self {
        let map = rules.map();
        let fixtures = rules.fixtures.all.iter().map(|fixture| {
            let entity = &map.entities()[fixture.entity];
            (entity.cell, (fixture.entry.clone(), fixture.gives.clone(), entity.from.clone()))
        });
        Self {
            body: map.body.clone(),
            tiles: (map.tiles.clone(), rules.fixtures.tile_needs.clone()),
            cells: map.cells().clone(),
            fixtures: fixtures.collect(),
            ends: [map.start(), rules.exit],
        }
    }
}

impl Compiled {
    /// Takes over each result of another level that cannot differ in this one.
    pub(super) fn inherit(&self, earlier: &Self) {
        let Some(changes) = self.changes_since(earlier) else { return };
        fn kept<T>(found: &OnceLock<Arc<Found<T>>>, changes: &[Bounds]) -> OnceLock<Arc<Found<T>>> {
            let holds =
                |it: &&Arc<Found<T>>| !changes.iter().any(|&change| change.overlaps(it.field));
            found.get().filter(holds).cloned().map_or_else(OnceLock::new, OnceLock::from)
        }
        let inherited = |(&first, old): (&Cell, &Arc<Flights>)| {
            let (sure, loose) = (kept(&old.sure, &changes), kept(&old.loose, &changes));
            (first, Arc::new(Flights { sure, loose, touches: kept(&old.touches, &changes) }))
        };
        locked(&self.flights).extend(locked(&earlier.flights).iter().map(inherited));
    }

    /// Bounds round the cells in which two levels differ, unless they have too little in common.
    fn changes_since(&self, earlier: &Self) -> Option<Vec<Bounds>> {
        let (new, old) = (&self.basis, &earlier.basis);
        let grid = new.cells.grid();
        let is_alike = (&self.physics, &self.abilities, &new.body, &new.tiles, grid)
            == (&earlier.physics, &earlier.abilities, &old.body, &old.tiles, old.cells.grid());
        is_alike.then_some(())?;
        let differs = |&cell: &Cell| {
            new.cells[cell] != old.cells[cell] || self.blocks.at(cell) != earlier.blocks.at(cell)
        };
        let fixtures = new.fixtures.keys().chain(old.fixtures.keys()).copied();
        let ends = new.ends.into_iter().zip(old.ends).filter(|(new, old)| new != old);
        let changed = (paced(grid.cells()).filter(differs))
            .chain(fixtures.filter(|cell| new.fixtures.get(cell) != old.fixtures.get(cell)))
            .chain(ends.flat_map(<[_; 2]>::from).flatten());
        let mut changes = BTreeMap::new();
        for cell in changed {
            let square = changes
                .entry((cell.x / LONGEST_PART, cell.y / LONGEST_PART))
                .or_insert(Bounds::of(cell));
            *square = square.including(cell);
            (changes.len() <= MOST_CHANGES).then_some(())?;
        }
        Some(changes.into_values().collect())
    }
}

impl SideView<'_> {
    /// The results of the flights from a source, in which the body was within the blocks that are `flown`.
    pub(super) fn found<T>(self, items: Vec<T>, source: Source, flown: Bounds) -> Found<T> {
        let blocks = self.blocks();
        let flown = flown.joined(source.home);
        let Bounds { min, mut max } = flown.grown(MARGIN + blocks.span.0.max(blocks.span.1));
        // A hop looks ahead as high as the jump would go, and a block's group begins at a multiple of a part.
        let top = min.y - self.physics().jump_height().ceil() as i32;
        let [x, mut y] = [min.x, top].map(|it| it - it.rem_euclid(LONGEST_PART) - 1);
        // A wall jump climbs the whole of a wall.
        if blocks.has_wall_jump {
            (y, max.y) = (0, self.rules.map().grid.height);
        }
        Found { items, field: Bounds { min: Cell::new(x, y), max } }
    }
}

#[test]
fn flights_that_are_carried_over_are_those_that_would_be_found() {
    use crate::{
        Project,
        level::{Entity, Recorder, Role},
        progression::Action,
        random::Stream,
    };

    let all_of = |rules: &Rules| {
        let (view, mut moves, mut touches) = (rules.side_view().unwrap(), Vec::new(), Vec::new());
        for from in rules.map().grid.cells() {
            view.possible_moves(from, true, |step, _| {
                let flight =
                    matches!(step.leap, Some(super::LeapId::Sure(_))).then(|| view.flight(step));
                moves.push((step, rules.rule(Action::Move(step)), flight));
            });
            view.touches(from, |needs, cells| {
                touches.push((needs.to_vec(), Vec::from_iter(cells)))
            });
        }
        (moves, touches)
    };
    for (sample, edits) in [("mines", 12), ("ridge", 12), ("grotto", 2)] {
        let (level, rng) =
            (Project::sample(sample).unwrap().generate().unwrap(), &mut Stream::new(1));
        let (mut map, mut carried_over) = (Recorder::scratch(level.map()), 0);
        for _ in 0..edits {
            let free = Vec::from_iter(map.grid.cells().filter(|&cell| map.is_free(cell)));
            let cell = *rng.pick(&free).unwrap();
            match rng.below(4) {
                0 => map.add_entity(Entity::new(Role::SmallLock, cell)),
                1 => map.set_tile(map.grid.bounds().nearest(cell.shifted(0, 1)), TileId::FLOOR),
                _ => map.set_tile(cell, TileId::WALL),
            }
            let rules = Rules::of(&map);
            let flights = &rules.side_view().unwrap().compiled.flights;
            carried_over += locked(flights).values().filter(|it| it.sure.get().is_some()).count();
            assert!(all_of(&rules) == all_of(&Rules::of(&map.afresh())), "{sample} at {cell}");
        }
        assert!(carried_over > 10 * edits, "{sample}: {carried_over}");
    }
}
