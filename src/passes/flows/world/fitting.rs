//! Makes a level into a part of its world. Its start becomes the portal by which a player first arrives, and its
//! exit becomes what it holds, or else the portal that leads on.

use super::{
    Brief, WorldDoor,
    brief::{PortalBrief, PortalPlace},
    spots::{Alcove, Zone, is_spare},
};
use crate::{
    grid::Cell,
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
    /// The level with its portals and what it holds, or why it cannot serve.
    pub fn fit(&self, level: &Map, library: Library) -> Result<Map, String> {
        let (start, exit) =
            level.start().zip(level.exit()).ok_or("its stack must place a start and an exit")?;
        if library.keeps_never_stuck && self.needs_way_back() && !has_way_back(level, start) {
            return Err("a player may not get back to its entrance".into());
        }
        let mut rules = Rules::of(level);
        let far = Zone::around(exit, &rules);
        // The way to a portal must not lead over the end of the game.
        if self.has(Role::Exit) {
            rules.block(exit);
        }
        let (map, near) = (self.emptied(level), Zone::around(start, &rules));
        let mut fitter = Fitter { brief: self, library, map, near, far, taken: vec![start, exit] };
        for (role, cell) in [(Role::Start, start), (Role::Exit, exit)] {
            if self.has(role) {
                fitter.map.put_end(role, cell);
            }
        }
        let (mut portals, mut order) =
            (vec![None; self.portals.len()], Vec::from_iter(0..self.portals.len()));
        order.sort_by_key(|&index| self.portals[index].place == PortalPlace::Near);
        for index in order {
            let wanted = &self.portals[index];
            let cell = fitter.place_portal(wanted, marked_cell(level, wanted));
            portals[index] =
                Some(cell.ok_or_else(|| {
                    format!("it has no room for the portal to `{}`", wanted.other)
                })?);
        }
        fitter.place_holdings()?;
        Ok(with_first(fitter.map, &Vec::from_iter(portals.into_iter().flatten())))
    }

    /// Whether a player who has gone into the level may have to leave it near its entrance.
    fn needs_way_back(&self) -> bool {
        !self.has(Role::Exit)
            && self.portals.iter().any(|it| it.place != PortalPlace::Far && it.portal.to.is_some())
    }

    /// The level without its ends and its marks for portals, and with names of its own for its pools and channels.
    fn emptied(&self, level: &Map) -> Recorder {
        let kept = |entity: &Entity| {
            let mut entity =
                Some(entity.clone()).filter(|it| !it.role.is_end() && it.role != Role::Portal)?;
            let name =
                (entity.role.opener().unwrap_or(entity.role), entity.group_name().to_owned());
            if matches!(entity.role.tie(), Tie::Pool | Tie::Channel) && !self.shared.contains(&name)
            {
                entity.group = Group::Named(format!("{}:{}", self.id, name.1));
            }
            Some(entity)
        };
        let mut map = Recorder::scratch(level);
        map.set_entities(wiring::compact(level.entities().iter().map(kept).collect(), 0));
        map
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
    if !level.entities().iter().any(is_final) {
        return true;
    }
    let rules = Rules::of(level);
    let plain = rules.plain_cells();
    // A game cannot begin on its own end, so one is played from each side of that.
    level.grid.neighbours(start, level.touch()).filter(|&cell| plain[cell]).all(|beside| {
        let model = Model::between(rules.clone(), rules.new_player(beside), Some(start));
        Safety::of(&Reach::in_model(&model, Omissions::default())).never_stuck() == Some(true)
    })
}

/// The map with the entities on some cells before all others, so that another level knows their ids.
fn with_first(mut map: Recorder, cells: &[Cell]) -> Map {
    let first = Vec::from_iter(cells.iter().filter_map(|&cell| map.entity_at(cell)));
    let other = |(id, entity): (EntityId, &Entity)| (!first.contains(&id)).then(|| entity.clone());
    let others =
        wiring::compact(map.entities().iter_enumerated().map(other).collect(), first.len());
    let entities =
        PerEntity::from_iter(first.iter().map(|&id| map.entities()[id].clone()).chain(others));
    map.set_entities(entities);
    map.finish().0
}

impl Fitter<'_> {
    fn place_portal(&mut self, wanted: &PortalBrief, marked: Option<Cell>) -> Option<Cell> {
        let own_zone = marked.map(|cell| Zone::around(cell, &Rules::of(&self.map)));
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
                self.dig(alcove, wanted);
                alcove.back
            }
        };
        let tie = Some(WorldTie::Portal(wanted.portal.clone()).into());
        let mut portal = Entity { tie, ..Entity::new(Role::Portal, cell) };
        if wanted.portal.is_forced {
            (portal.name, portal.icon) = ("pit".into(), crate::level::Icon::Plate);
        }
        self.map.add_entity(portal);
        self.taken.push(cell);
        Some(cell)
    }

    fn dig(&mut self, Alcove { door, back }: Alcove, wanted: &PortalBrief) {
        let porch = Vec::from_iter(
            self.map.grid.neighbours(door, self.map.touch()).filter(|&it| self.map.is_walkable(it)),
        );
        self.map.dig_corridor(&[], &[door, back]);
        let opener = wanted.door.in_flow().opener(&wanted.needs);
        match wanted.door {
            WorldDoor::Entity(role) => {
                let mut entity =
                    self.mechanism(RoleName { role, group: opener.map_or("", |it| it.group) });
                entity.tie = opener.and_then(shared_name).map(|name| WorldTie::Needs(name).into());
                entity.from = if role.is_directed() { porch } else { Vec::new() };
                self.map.add_entities([Some(entity.on(door))]);
            }
            _ => self
                .map
                .tiles
                .with_name(&wanted.needs)
                .into_iter()
                .for_each(|it| self.map.set_tile(door, it)),
        }
    }

    fn mechanism(&self, name: RoleName) -> Entity {
        let mut entity = self.library.mechanism(name);
        if let (Tie::Pair, Some(&pair)) = (name.role.tie(), self.brief.pairs.get(name.group)) {
            entity.join_named_pair(pair, name.group);
        }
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
            let cell = zone.best(None, |cell| suits(cell).then_some(cell));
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
