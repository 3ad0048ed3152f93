//! Makes a level into a part of its world. Its start becomes the portal by which a player first arrives, and its
//! exit becomes what it holds, or else the portal that leads on.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Brief, WorldDoor,
    brief::{PortalBrief, PortalPlace},
    spots::{Alcove, Zone, is_spare},
};
use crate::{
    grid::{Block, Cell, UNREACHED},
    level::{
        Entity, EntityId, Group, Map, PerEntity, Recorder, Role, RoleName, Tie, WorldTie, wiring,
    },
    passes::Library,
    progression::{Model, Omissions, Reach, Rules, Safety},
    random::Stream,
};

struct Fitter<'a> {
    brief: &'a Brief,
    library: Library<'a>,
    map: Recorder,
    /// The floor round the level's start and round its exit.
    near: Zone,
    far: Zone,
    /// The cells of the portals, and of the level's ends.
    taken: Vec<Cell>,
}

impl Brief {
    /// Gives a level its portals and what it holds, or says why it cannot serve. `visited` is the level
    /// [as a visitor finds it](Self::as_visited).
    pub fn fit(
        &self,
        mut map: Recorder,
        visited: &Map,
        library: Library,
    ) -> Result<Recorder, String> {
        let (start, exit) = visited
            .start()
            .zip(visited.exit())
            .ok_or("its stack must place a start and an exit")?;
        if library.keeps_never_stuck && self.needs_way_back() && !has_way_back(visited, start) {
            return Err("a player may not get back to its entrance".into());
        }
        let mut rules = Rules::of(visited);
        let far = Zone::around(exit, rules.clone());
        // The way to a portal must not lead over the end of the game.
        if self.has(Role::Exit) {
            rules.block(exit);
        }
        self.empty(&mut map);

        let near = Zone::around(start, rules);
        let mut fitter = Fitter { brief: self, library, map, near, far, taken: vec![start, exit] };
        for (role, cell) in [(Role::Start, start), (Role::Exit, exit)] {
            if self.has(role) {
                fitter.map.put_end(role, cell);
            }
        }
        let (mut portals, mut order) =
            (vec![None; self.portals.len()], Vec::from_iter(0..self.portals.len()));
        order.sort_by_cached_key(|&index| self.portals[index].place == PortalPlace::Near);
        for index in order {
            let wanted = &self.portals[index];
            let cell = fitter.place_portal(wanted, marked_cell(visited, wanted));
            portals[index] =
                Some(cell.ok_or_else(|| {
                    format!("it has no room for the portal to `{}`", wanted.other)
                })?);
        }
        fitter.place_holdings()?;
        put_first(&mut fitter.map, &Vec::from_iter(portals.into_iter().flatten()));
        fitter.map.milestone(|_| {
            String::from("Put in the portals, and what the level holds for the world")
        });
        Ok(fitter.map)
    }

    /// Whether a player who has gone into the level may have to leave it near its entrance.
    fn needs_way_back(&self) -> bool {
        !self.has(Role::Exit)
            && self.portals.iter().any(|it| it.place != PortalPlace::Far && it.portal.to.is_some())
    }

    /// Removes a level's ends and its marks for portals. Its locks that lack a key get the world's, and its own keys,
    /// pools and channels get colours and names that the world does not use.
    fn empty(&self, map: &mut Recorder) {
        let of_world = BTreeSet::from_iter(self.shared.pairs.values().copied());
        let own = BTreeSet::from_iter(map.entities().iter().filter_map(Entity::pair));
        let free = (0..).filter(|pair| !of_world.contains(pair) && !own.contains(pair));
        let new_pairs = BTreeMap::from_iter(own.intersection(&of_world).zip(free));
        let kept = |entity: &Entity| {
            let mut entity =
                Some(entity.clone()).filter(|it| !it.role.is_end() && it.role != Role::Portal)?;
            if let Some(key) = self.key_for(&entity) {
                entity.tie = Some(WorldTie::Needs(vec![key.to_string()]).into());
                self.give_pair(&mut entity, key.group);
            } else if matches!(entity.role.tie(), Tie::Pool | Tie::Channel) && !self.shares(&entity)
            {
                entity.group = Group::Named(format!("{}:{}", self.id, entity.group_name()));
            } else if entity.role.tie() == Tie::Pair
                && let Some(&pair) = entity.pair().and_then(|it| new_pairs.get(&it))
            {
                entity.join_pair(pair);
            }
            Some(entity)
        };
        let entities = wiring::compact(map.entities().iter().map(kept).collect(), 0);
        map.set_entities(entities);
    }

    /// Gives a key or a lock the pair of the world's key with a name.
    fn give_pair(&self, entity: &mut Entity, name: &str) {
        if let (Tie::Pair, Some(&pair)) = (entity.role.tie(), self.shared.pairs.get(name)) {
            entity.join_named_pair(pair, name);
        }
    }
}

/// The cell on which the level's own passes put `portal:NAME`, with the id or the name of the other level.
fn marked_cell(level: &Map, wanted: &PortalBrief) -> Option<Cell> {
    let run = wanted.other.rsplit_once('.').map_or("", |(run, _)| run);
    let mark = |name: &str| {
        level.entities().iter().find(|it| it.role == Role::Portal && it.group_name() == name)
    };
    mark(&wanted.other).or_else(|| mark(run)).map(|it| it.cell)
}

/// Whether every player can get back to the start, if the exit does not end the level.
fn has_way_back(level: &Map, start: Cell) -> bool {
    let is_final = |it: &Entity| it.role == Role::OneWay || it.role.tie() == Tie::Channel;
    if !level.is_side_view() && !level.entities().iter().any(is_final) {
        return true;
    }
    let rules = Rules::of(level);
    let steps = rules.moves_from(start);
    let rules = rules.ending_on(start);
    // A game cannot begin on its own end, so one is played from each side of that.
    let is_clear = |&cell: &Cell| steps[cell] != UNREACHED && !rules.covered(cell).contains(start);
    let first = level.grid.cells().filter(is_clear).map(|cell| steps[cell]).min();
    level.grid.cells().filter(|cell| Some(steps[*cell]) == first && is_clear(cell)).all(|beside| {
        let model = Model::between(rules.clone(), rules.new_player(beside), Some(start));
        Safety::of(&Reach::in_model(&model, Omissions::default())).never_stuck() == Some(true)
    })
}

/// Puts the entities on some cells before all others, so that another level knows their ids.
fn put_first(map: &mut Recorder, cells: &[Cell]) {
    let first = Vec::from_iter(cells.iter().filter_map(|&cell| map.entity_at(cell)));
    let other = |(id, entity): (EntityId, &Entity)| (!first.contains(&id)).then(|| entity.clone());
    let others =
        wiring::compact(map.entities().iter_enumerated().map(other).collect(), first.len());
    let entities =
        PerEntity::from_iter(first.iter().map(|&id| map.entities()[id].clone()).chain(others));
    map.set_entities(entities);
}

impl Fitter<'_> {
    fn place_portal(&mut self, wanted: &PortalBrief, marked: Option<Cell>) -> Option<Cell> {
        let own_zone = marked.map(|cell| Zone::around(cell, Rules::of(&self.map)));
        let (zone, others) = match (&own_zone, wanted.place) {
            (Some(zone), _) => (zone, None),
            (None, PortalPlace::Entrance) => (&self.near, None),
            (None, PortalPlace::Far) => (&self.far, None),
            (None, PortalPlace::Near) => (&self.near, Some(&self.taken[..])),
        };
        let map = &self.map;
        let open = || zone.best(others, |cell| zone.is_in_the_open(cell, map).then_some(cell));
        let any = || zone.best(others, |cell| is_spare(cell, map).then_some(cell));
        let cell = match wanted.door {
            WorldDoor::Open if marked.is_some_and(|cell| map.entity_at(cell).is_none()) => marked?,
            WorldDoor::Open if wanted.portal.is_forced => open()?,
            WorldDoor::Open if others.is_none() => any()?,
            WorldDoor::Open => open().or_else(any)?,
            _ => {
                let alcove = zone.best(others, |cell| zone.alcove_at(cell, map))?;
                self.dig(&alcove, wanted);
                alcove.portal
            }
        };
        self.map.add_entity(Entity::of_portal(wanted.portal.clone(), cell));
        self.taken.push(cell);
        Some(cell)
    }

    fn dig(&mut self, Alcove { door, back, .. }: &Alcove, wanted: &PortalBrief) {
        let (grid, touch) = (self.map.grid, self.map.touch());
        let porches = Vec::from_iter(door.iter().map(|&cell| {
            Vec::from_iter(grid.neighbours(cell, touch).filter(|&it| self.map.is_walkable(it)))
        }));
        self.map.dig_corridor(&[], &[&door[..], back].concat());
        let WorldDoor::Entity(role) = wanted.door else {
            let tile = self.map.tiles.with_name(&wanted.needs);
            return tile
                .into_iter()
                .for_each(|tile| door.iter().for_each(|&it| self.map.set_tile(it, tile)));
        };
        let opener = wanted.door.in_flow().opener(&wanted.needs);
        let mut entity = self.mechanism(RoleName { role, group: opener.map_or("", |it| it.group) });
        entity.tie = opener.and_then(shared_name).map(|name| WorldTie::Needs(vec![name]).into());
        entity.door = Some(EntityId::new(0));
        let part = |(&cell, porch)| {
            let from = if role.is_directed() { porch } else { Vec::new() };
            Some(Entity { cell, from, ..entity.clone() })
        };
        self.map.add_entities(door.iter().zip(porches).map(part));
    }

    fn mechanism(&self, name: RoleName) -> Entity {
        let mut entity = self.library.mechanism(name);
        self.brief.give_pair(&mut entity, name.group);
        entity
    }

    fn place_holdings(&mut self) -> Result<(), String> {
        let rng = &mut Stream::new(self.brief.seed);
        for text in &self.brief.holds {
            let entity = match RoleName::parse(text) {
                Some(name) if name.role.is_end() => continue,
                Some(name) => Some(Entity {
                    tie: shared_name(name).map(|it| WorldTie::Gives(it).into()),
                    ..self.mechanism(name)
                }),
                None => self.library.draw(text, rng),
            };
            // What lies in the open bars no way, even if it is solid.
            let (zone, map, is_solid) =
                (&self.far, &self.map, entity.as_ref().is_some_and(Entity::is_solid));
            let suits =
                |cell| if is_solid { zone.is_in_the_open(cell, map) } else { is_spare(cell, map) };
            let block = entity.as_ref().map_or(Block::CELL, |it| it.block);
            let fits = |cell| block.is_cell() || map.has_space_for(block, cell);
            let cell =
                zone.best(None, |cell| (fits(cell) && block.all(cell, suits)).then_some(cell));
            let placed = entity.zip(cell).map(|(entity, cell)| entity.on(cell));
            self.map.add_entity(placed.ok_or_else(|| format!("it has no room for the `{text}`"))?);
        }
        Ok(())
    }
}

/// The name by which a key or a lever is known in every level, such as `key:blue`.
fn shared_name(opener: RoleName) -> Option<String> {
    matches!(opener.role, Role::Key | Role::BossKey | Role::Lever).then(|| opener.to_string())
}
