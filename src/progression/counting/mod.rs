//! Proves a level with small locks by counting keys, if every move in it can be undone.
//!
//! Nothing is lost there by taking all that is within reach, so a player's only choice is which door to open
//! next. The searches try those choices, and [`Branches`] tells them which cannot matter. They give up at a
//! bound, and the search over sets of inventories then has its turn.
//!
//! One search looks for an order of doors to each place, and another for an order that runs out of keys. Both
//! skip a door that repays its key, and a branch in which a player cannot lose more keys than they hold. The
//! bound is 200,000 orders.

mod branches;
mod cover;
mod plan;
mod stranding;
mod ways_back;

use fixedbitset::FixedBitSet;
pub use stranding::Stranding;

use self::branches::Branches;
use super::{
    Fact, FactKind, Inventory, Model, Omissions, State,
    places::{PlaceId, Places},
};
use crate::{progress::checkpoint, work};

/// How many positions one search may work out. That takes a few tenths of a second.
const MOST_POSITIONS: u32 = 200_000;
/// The searches recurse once for each door.
const MOST_DOORS: usize = 1000;
const STEPS_PER_POSITION: u64 = 100;

/// A small lock or a secret door.
struct Door {
    fact: Fact,
    /// The pool of its key, if it takes one.
    pool: Option<usize>,
    /// The places from which it can be opened, and those that it bars.
    sites: Vec<PlaceId>,
    places: Vec<PlaceId>,
}

/// What every count of one model shares.
pub struct Tables {
    /// The model's places, without the one-way doors that only lead back.
    places: Places,
    doors: Vec<Door>,
    /// For each fact, the edges that need it, and the pool of which it is a key.
    waiting: Vec<Vec<usize>>,
    pool_of_key: Vec<Option<usize>>,
    /// The facts that coming to each place gives.
    gifts: Vec<Vec<Fact>>,
}

impl Tables {
    /// The tables of a model whose moves can all be undone, if it has small locks.
    pub fn of(model: &Model) -> Option<Self> {
        let rules = &model.rules;
        rules.pools().iter().find(|pool| !pool.locks.is_empty())?;
        let places = ways_back::two_way_places(model)?;
        let (mut doors, count) = (Vec::new(), rules.facts().len());
        let (mut door_of, mut pool_of) = (vec![None; count], vec![None; count]);
        for (index, pool) in rules.pools().iter().enumerate() {
            pool.keys.iter().chain(&pool.locks).for_each(|fact| pool_of[fact.0] = Some(index));
        }
        for fact in rules.facts() {
            if matches!(rules.kind(fact), FactKind::SmallLockOpened | FactKind::SecretFound) {
                door_of[fact.0] = Some(doors.len());
                doors.push(Door {
                    fact,
                    pool: pool_of[fact.0].take(),
                    sites: Vec::new(),
                    places: Vec::new(),
                });
            }
        }
        let (mut waiting, mut gifts) = (vec![Vec::new(); count], vec![Vec::new(); places.count()]);
        for (index, &edge) in places.edges.iter().enumerate() {
            let (rule, is_use) = (places.rule(edge), edge.from == edge.to);
            for &(fact, _) in &rule.condition.all {
                waiting[fact.0].extend((!is_use).then_some(index));
                if let Some(door) = door_of[fact.0].map(|door| &mut doors[door]) {
                    let list = if is_use { &mut door.sites } else { &mut door.places };
                    list.extend((!list.contains(&edge.to)).then_some(edge.to));
                }
            }
            if !is_use && gifts[edge.to as usize].is_empty() {
                gifts[edge.to as usize].extend(rule.effect.facts());
            }
        }
        (doors.len() <= MOST_DOORS).then_some(Self {
            places,
            doors,
            waiting,
            pool_of_key: pool_of,
            gifts,
        })
    }
}

/// A game in which the player has taken all that they can get to.
#[derive(Clone)]
struct Position {
    reached: FixedBitSet,
    held: Inventory,
    /// The unspent keys of each pool.
    spare: Vec<i32>,
}

/// What two positions share if they differ only in which doors keys were wasted on.
#[derive(PartialEq, Eq, Hash)]
struct Likeness(FixedBitSet, Inventory, Vec<i32>);

/// The rules of one count.
pub struct Counter<'a> {
    model: &'a Model,
    tables: &'a Tables,
    omissions: Omissions<'a>,
    /// The place that ends the level, unless a player may walk on from the exit.
    end: Option<PlaceId>,
    first_place: PlaceId,
    first: Position,
    positions: std::cell::Cell<u32>,
}

impl<'a> Counter<'a> {
    /// A count from some state, if the model allows one.
    pub fn new(
        model: &'a Model,
        start: &State,
        omissions: Omissions<'a>,
        passes_exit: bool,
    ) -> Option<Self> {
        let tables =
            model.counting_tables().filter(|_| model.rules.is_open(start.at, &start.inventory))?;
        // A door that leads back may yet be the only way round a place that is avoided.
        (omissions.avoids.is_none() || tables.places.edges.len() == model.places.edges.len())
            .then_some(())?;
        let first_place =
            model.places.at(start.at).filter(|&it| !model.is_avoided(it, omissions))?;
        let mut first = Position {
            reached: FixedBitSet::with_capacity(model.places.count()),
            held: start.inventory.clone(),
            spare: model
                .rules
                .spare_keys(&start.inventory)
                .map(|(_, count)| count as i32)
                .collect(),
        };
        let end = model.exit_place().filter(|_| !passes_exit);
        let mut counter = Self {
            model,
            tables,
            omissions,
            end,
            first_place,
            first: first.clone(),
            positions: 0.into(),
        };
        counter.enter(&mut first, first_place, &[]);
        counter.first = first;
        Some(counter)
    }

    fn is_exhausted(&self) -> bool {
        self.positions.get() > MOST_POSITIONS
    }

    fn gain(&self, at: &mut Position, fact: Fact, edges: &mut Vec<usize>) {
        if !self.omissions.has(fact) && !at.held.0.put(fact.0) {
            self.tables.pool_of_key[fact.0].into_iter().for_each(|pool| at.spare[pool] += 1);
            edges.extend(&self.tables.waiting[fact.0]);
        }
    }

    /// Puts the player on a place with some more facts, and takes all that they can then get to.
    fn enter(&self, at: &mut Position, place: PlaceId, facts: &[Fact]) {
        checkpoint();
        work::spend(STEPS_PER_POSITION);
        self.positions.update(|positions| positions + 1);
        let (places, mut edges) = (&self.tables.places, Vec::new());
        facts.iter().for_each(|&fact| self.gain(at, fact, &mut edges));
        if !at.reached.put(place as usize) {
            edges.extend(places.leaving(place));
        }
        while let Some(edge) = edges.pop().map(|index| places.edges[index]) {
            let rule = places.rule(edge);
            let is_open = edge.from != edge.to
                && at.reached[edge.from as usize]
                && Some(edge.from) != self.end;
            if is_open
                && at.held.meets(&rule.condition.all)
                && !self.model.is_avoided(edge.to, self.omissions)
            {
                rule.effect.facts().iter().for_each(|&fact| self.gain(at, fact, &mut edges));
                if !at.reached.put(edge.to as usize) {
                    edges.extend(places.leaving(edge.to));
                }
            }
        }
    }

    fn is_at(&self, at: &Position, door: &Door) -> bool {
        door.sites.iter().any(|&site| at.reached[site as usize] && Some(site) != self.end)
    }

    fn can_open(&self, at: &Position, door: usize) -> bool {
        let door = &self.tables.doors[door];
        !at.held.has(door.fact)
            && door.pool.is_none_or(|pool| at.spare[pool] > 0)
            && self.is_at(at, door)
            && !self.omissions.has(door.fact)
    }

    /// The indices of the doors that can be opened.
    fn choices(&self, at: &Position) -> impl Iterator<Item = usize> {
        (0..self.tables.doors.len()).filter(move |&door| self.can_open(at, door))
    }

    fn open(&self, at: &mut Position, door: usize) {
        let Door { fact, pool, .. } = self.tables.doors[door];
        pool.into_iter().for_each(|pool| at.spare[pool] -= 1);
        self.enter(at, self.first_place, &[fact]);
    }

    /// The position after each of some doors, the poorest in keys first.
    fn outcomes(
        &self,
        at: &Position,
        doors: impl Iterator<Item = usize>,
    ) -> Vec<(usize, Position)> {
        let outcome = |door| {
            let mut next = at.clone();
            self.open(&mut next, door);
            (door, next)
        };
        let mut outcomes = Vec::from_iter(doors.map(outcome));
        outcomes.sort_by_cached_key(|(_, next)| next.spare.iter().sum::<i32>());
        outcomes
    }

    /// The position, as if every lock were open that leads nowhere new.
    fn likeness(&self, at: &Position) -> Likeness {
        let (places, mut like) = (&self.tables.places, at.clone());
        for door in self.tables.doors.iter().filter(|it| it.pool.is_some() && !at.held.has(it.fact))
        {
            let is_idle = |&place: &PlaceId| {
                let mut edges = places.leaving(place).map(|edge| places.edges[edge]);
                self.tables.gifts[place as usize].is_empty()
                    && edges.all(|it| at.reached[it.to as usize] || door.places.contains(&it.to))
            };
            if self.is_at(at, door) && door.places.iter().all(is_idle) {
                like.held.0.insert(door.fact.0);
                like.reached.extend(door.places.iter().map(|&place| place as usize));
            }
        }
        Likeness(like.reached, like.held, like.spare)
    }
}
