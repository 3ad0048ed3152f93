//! Reads a map's entities and tiles as facts, and as what they ask of a player and give them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::fact::{ActionRule, Condition, Effect, Fact, FactKind, Literal, Pool};
use crate::{
    grid::Cell,
    level::{Ability, Entity, EntityId, Map, Physics, Role},
    progress::paced,
};

/// An entity that has a say in where a player can go.
#[derive(Clone)]
pub struct Fixture {
    pub entity: EntityId,
    /// The condition for a player to enter the fixture's cell. For a one-way door it applies to the
    /// wrong side only, and `None` means never.
    pub entry: Option<Vec<Literal>>,
    /// The facts that a player gains by coming on to the fixture's cell.
    pub gives: Vec<Fact>,
    /// The rule for using the fixture on purpose.
    pub usage: Option<ActionRule>,
}

#[derive(Clone, Default)]
pub struct Fixtures {
    pub all: Vec<Fixture>,
    index_at: FxHashMap<Cell, usize>,
    /// For each fact, its kind and the first entity that can make it true.
    pub facts: Vec<(FactKind, Option<EntityId>)>,
    pub pools: Vec<Pool>,
    /// For each tile, the fact of the item that it needs. It is empty if no cell needs one.
    pub tile_needs: Vec<Option<Fact>>,
    /// The facts of the items that a player has [brought](Map::brought), and that the map has none of.
    pub brought: Vec<Fact>,
    /// Each fact that gives an ability. Every kind of item that grants a jump in the air has its own.
    pub abilities: Vec<(Ability, Fact)>,
    /// For the cell of each portal within the map, where it leads and whether a player on it must go.
    pub portals: BTreeMap<Cell, (Cell, bool)>,
}

/// What a fact is about: an entity or a door, the name of an item or a channel, or an ability.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FactSubject<'a> {
    Entity(EntityId),
    Name(&'a str),
    Ability(Ability),
}

#[derive(Default)]
struct FixtureReader<'a> {
    fixtures: Fixtures,
    known: BTreeMap<(FactKind, FactSubject<'a>), Fact>,
    pool_indices: BTreeMap<&'a str, usize>,
    physics: Option<&'a Physics>,
}

impl Fixtures {
    pub fn of(map: &Map) -> Self {
        let mut reader = FixtureReader { physics: map.moves.physics(), ..FixtureReader::default() };
        reader.read_tiles(map);
        let openers = BTreeSet::from_iter(paced(map.entities()).flat_map(|it| &it.opened_by));
        for (id, entity) in paced(map.entities().iter_enumerated()) {
            reader.read_entity(id, entity, openers.contains(&id));
        }
        reader.fixtures
    }

    pub fn at(&self, cell: Cell) -> Option<&Fixture> {
        self.index_at.get(&cell).map(|&index| &self.all[index])
    }
}

impl<'a> FixtureReader<'a> {
    fn fact(&mut self, kind: FactKind, subject: FactSubject<'a>) -> Fact {
        *self.known.entry((kind, subject)).or_insert_with(|| {
            self.fixtures.facts.push((kind, None));
            Fact(self.fixtures.facts.len() - 1)
        })
    }

    fn pool(&mut self, name: &'a str) -> usize {
        *self.pool_indices.entry(name).or_insert_with(|| {
            self.fixtures.pools.push(Pool { name: name.into(), ..Pool::default() });
            self.fixtures.pools.len() - 1
        })
    }

    fn read_tiles(&mut self, map: &'a Map) {
        let tiles = map.tiles.all();
        if tiles.iter().all(|tile| tile.needs.is_none()) {
            return;
        }
        let mut is_used = vec![false; tiles.len()];
        paced(map.cells().rows()).flatten().for_each(|tile| is_used[usize::from(tile.0)] = true);
        for (tile, is_used) in tiles.iter().zip(is_used) {
            let item = tile.needs().filter(|_| is_used && tile.walkable);
            let need = item.map(|item| self.fact(FactKind::Item, FactSubject::Name(item)));
            let is_brought = |item: &str| {
                map.brought().iter().any(|it| it == item)
                    && map.entities().iter().all(|it| it.name != item)
            };
            self.fixtures.brought.extend(need.filter(|_| item.is_some_and(is_brought)));
            self.fixtures.tile_needs.push(need);
        }
        if self.fixtures.facts.is_empty() {
            self.fixtures.tile_needs.clear();
        }
    }

    /// The fact that an item gives by granting an ability, unless that adds nothing.
    fn ability(&mut self, ability: Ability, item: &'a Entity) -> Option<Fact> {
        let subject = match (ability, self.physics?.abilities.contains(&ability)) {
            (Ability::AirJump, _) => FactSubject::Name(&item.name),
            (_, false) => FactSubject::Ability(ability),
            (_, true) => return None,
        };
        let granted = (ability, self.fact(FactKind::Item, subject));
        let abilities = &mut self.fixtures.abilities;
        abilities.extend((!abilities.contains(&granted)).then_some(granted));
        Some(granted.1)
    }

    fn read_entity(&mut self, id: EntityId, entity: &'a Entity, is_opener: bool) {
        let door = FactSubject::Entity(entity.door.unwrap_or(id));
        let keys = entity.opened_by.iter().map(|&key| FactSubject::Entity(key));
        let mut entry = Some(keys.map(|key| (self.fact(FactKind::Opener, key), true)).collect());
        let own = is_opener.then(|| self.fact(FactKind::Opener, FactSubject::Entity(id)));
        let (mut gives, mut usage) = (Vec::from_iter(own), None);
        let opening = |fact, spare_key| ActionRule {
            condition: Condition { all: vec![(fact, false)], spare_key, ..Condition::default() },
            effect: Effect::Gain(vec![fact]),
        };
        match entity.role {
            Role::Item => {
                gives.extend(self.known.get(&(FactKind::Item, FactSubject::Name(&entity.name))));
                for fact in entity.grants.iter().filter_map(|&it| self.ability(it, entity)) {
                    gives.extend((!gives.contains(&fact)).then_some(fact));
                }
            }
            Role::SmallKey => {
                let taken = self.fact(FactKind::SmallKeyTaken, FactSubject::Entity(id));
                let pool = self.pool(entity.group_name());
                self.fixtures.pools[pool].keys.push(taken);
                gives.push(taken);
            }
            Role::SmallLock => {
                let is_new_door = !self.known.contains_key(&(FactKind::SmallLockOpened, door));
                let opened = self.fact(FactKind::SmallLockOpened, door);
                let pool = self.pool(entity.group_name());
                self.fixtures.pools[pool].locks.extend(is_new_door.then_some(opened));
                (entry, usage) = (Some(vec![(opened, true)]), Some(opening(opened, Some(pool))));
            }
            Role::SecretDoor => {
                let found = self.fact(FactKind::SecretFound, door);
                (entry, usage) = (Some(vec![(found, true)]), Some(opening(found, None)));
            }
            Role::OneWay | Role::Shortcut => {
                let opened = (entity.role == Role::Shortcut)
                    .then(|| self.fact(FactKind::ShortcutOpened, door));
                entry = opened.map(|opened| vec![(opened, true)]);
                gives.extend(opened);
            }
            Role::Switch => {
                let channel =
                    self.fact(FactKind::ChannelOn, FactSubject::Name(entity.group_name()));
                usage = Some(ActionRule { effect: Effect::Flip(channel), ..ActionRule::free() });
            }
            Role::SwitchBlock | Role::SunkenBlock => {
                let channel =
                    self.fact(FactKind::ChannelOn, FactSubject::Name(entity.group_name()));
                entry = Some(vec![(channel, entity.role == Role::SwitchBlock)]);
            }
            // These work only through `opened_by`, if at all.
            Role::Start | Role::Exit | Role::Enemy | Role::Prop | Role::Door | Role::Lever => {}
            Role::Key | Role::BossKey | Role::Lock | Role::BossDoor | Role::Gate | Role::Portal => {
            }
        }
        let way = entity.portal().and_then(|it| Some((it.arrival?, it.is_forced)));
        self.fixtures.portals.extend(way.map(|way| (entity.cell, way)));
        if !entity.is_barrier() && entity.portal().is_none() && gives.is_empty() && usage.is_none()
        {
            return;
        }
        let fixtures = &mut self.fixtures;
        for fact in gives.iter().chain(usage.iter().flat_map(|rule| rule.effect.facts())) {
            fixtures.facts[fact.0].1.get_or_insert(id);
        }
        fixtures.index_at.insert(entity.cell, fixtures.all.len());
        fixtures.all.push(Fixture { entity: id, entry, gives, usage });
    }
}
