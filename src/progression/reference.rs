//! A slow and obvious search over cells, which the tests hold the real one to. It reads the map's
//! entities itself, and shares no code with the rest of this module.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::{
    grid::Cell,
    level::{Entity, EntityId, EntityKind::*, Map},
};

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Player<'a> {
    at: Cell,
    /// The keys, levers, small keys and needed items that they have come to.
    took: BTreeSet<EntityId>,
    opened_doors: BTreeSet<Option<EntityId>>,
    channels_on: BTreeSet<&'a str>,
}

impl<'a> Player<'a> {
    fn starting(map: &'a Map) -> Option<Self> {
        let at = map.start()?;
        Some(Self { at, ..Self::default() }.touching(map, &covered(map, at)))
    }

    /// The player, with what lies on some cells.
    fn touching(mut self, map: &Map, cells: &[Cell]) -> Self {
        for id in cells.iter().filter_map(|&cell| map.entity_at(cell)) {
            let entity = &map.entities()[id];
            let is_opener = map.entities().iter().any(|other| other.opened_by.contains(&id));
            let is_needed = map.tiles.all().iter().any(|tile| tile.needs() == Some(&entity.name));
            self.took.extend((is_opener || is_needed || entity.kind() == SmallKey).then_some(id));
            self.opened_doors.extend((entity.stays_open() == Some(true)).then_some(entity.door));
        }
        self
    }

    /// The walkable cells under the player.
    fn floor(&self, map: &Map) -> Vec<Cell> {
        covered(map, self.at).into_iter().filter(|&cell| map.is_walkable(cell)).collect()
    }

    fn is_out(&self, map: &Map) -> bool {
        map.exit().is_some_and(|exit| covered(map, self.at).contains(&exit))
    }
}

/// The cells under a player whose top left cell is `at`.
fn covered(map: &Map, at: Cell) -> Vec<Cell> {
    let sides = [map.body.width(), map.body.height()];
    let [width, height] = sides.map(|side| side.ceil() as i32);
    (0..width).flat_map(|x| (0..height).map(move |y| at.shifted(x, y))).collect()
}

pub struct Truth {
    pub reached: BTreeSet<Cell>,
    pub is_solvable: bool,
    /// The cells on which some player is stuck.
    pub traps: BTreeSet<Cell>,
    /// The fewest actions after which a player is stuck.
    pub soonest_stuck: Option<usize>,
}

/// Plays a level in every order, or gives `None` if that takes more than `most` states.
pub fn truth(map: &Map, most: usize) -> Option<Truth> {
    let mut players = Vec::from_iter(Player::starting(map));
    let mut indices = BTreeMap::from_iter(players.iter().cloned().zip(0..));
    let (mut distances, mut earlier) = (vec![0], vec![Vec::new()]);
    let mut index = 0;
    while let Some(player) = players.get(index).cloned() {
        for (next, finds_a_secret) in (!player.is_out(map))
            .then(|| options(map, &player, &BTreeSet::new()))
            .into_iter()
            .flatten()
        {
            let next = *indices.entry(next).or_insert_with_key(|next| {
                players.push(next.clone());
                distances.push(distances[index] + 1);
                earlier.push(Vec::new());
                players.len() - 1
            });
            earlier[next].extend((!finds_a_secret).then_some(index));
        }
        index += 1;
        if players.len() > most {
            return None;
        }
    }

    let mut is_stuck = Vec::from_iter(players.iter().map(|player| !player.is_out(map)));
    let mut safe = VecDeque::from_iter((0..players.len()).filter(|&index| !is_stuck[index]));
    while let Some(index) = safe.pop_front() {
        safe.extend(earlier[index].iter().filter(|&&before| std::mem::take(&mut is_stuck[before])));
    }
    let stuck = || (0..players.len()).filter(|&index| is_stuck[index]);
    let reached = BTreeSet::from_iter(players.iter().flat_map(|player| player.floor(map)));
    let is_wanted = |entity: &&Entity| {
        matches!(entity.kind(), Exit | Key | Lock | Item | SmallKey | SmallLock)
            || !entity.opened_by.is_empty()
    };
    Some(Truth {
        is_solvable: map.exit().is_some()
            && map.entities().iter().filter(is_wanted).all(|entity| reached.contains(&entity.cell)),
        traps: stuck().flat_map(|index| players[index].floor(map)).collect(),
        soonest_stuck: stuck().map(|index| distances[index]).min(),
        reached,
    })
}

/// Whether some play reaches the exit without entering a `shut` cell, or `None` if that takes more
/// than `most` states.
pub fn finishes_without(map: &Map, shut: &BTreeSet<Cell>, most: usize) -> Option<bool> {
    let start =
        Player::starting(map).filter(|it| !it.floor(map).iter().any(|it| shut.contains(it)));
    let mut open = Vec::from_iter(start);
    let mut seen = BTreeSet::new();
    while let Some(player) = open.pop() {
        if player.is_out(map) {
            return Some(true);
        }
        if seen.insert(player.clone()) {
            open.extend(options(map, &player, shut).into_iter().map(|(next, _)| next));
        }
        if seen.len() > most {
            return None;
        }
    }
    Some(false)
}

/// Each player that one action leads to who keeps out of the `shut` cells, and whether the action is
/// the finding of a secret.
fn options<'a>(
    map: &'a Map,
    player: &Player<'a>,
    shut: &BTreeSet<Cell>,
) -> Vec<(Player<'a>, bool)> {
    let (mut options, under) = (Vec::new(), covered(map, player.at));
    if player.floor(map) != under {
        return options;
    }
    let moves = match under.len() {
        1 => paths(map, player).into_iter().map(|path| (path[path.len() - 1], path)).collect(),
        _ => wide_steps(map, player),
    };
    for (at, cells) in moves.into_iter().filter(|(_, it)| !it.iter().any(|it| shut.contains(it))) {
        options.push((Player { at, ..player.clone() }.touching(map, &cells), false));
    }
    let things = under.iter().filter_map(|&cell| map.entity_on(cell));
    if things.clone().any(Entity::is_forced) {
        return options;
    }
    for switch in things.filter(|entity| entity.kind() == Switch) {
        let channels_on = &player.channels_on ^ &BTreeSet::from([switch.group_name()]);
        options.push((Player { channels_on, ..player.clone() }, false));
    }
    let beside = under.iter().flat_map(|&cell| map.grid.neighbours(cell, map.touch()));
    for door in beside.filter_map(|cell| map.entity_on(cell)) {
        let of_pool = |kind| {
            map.entities()
                .iter_enumerated()
                .filter(move |(_, it)| it.kind() == kind && it.pool() == door.pool())
        };
        let keys = || of_pool(SmallKey).filter(|(id, _)| player.took.contains(id)).count();
        let spent = || {
            BTreeSet::from_iter(of_pool(SmallLock).map(|(_, it)| it.door))
                .intersection(&player.opened_doors)
                .count()
        };
        if door.kind() == SecretDoor || (door.kind() == SmallLock && keys() > spent()) {
            let mut next = player.clone();
            next.opened_doors.insert(door.door);
            options.push((next, door.kind() == SecretDoor));
        }
    }
    options
}

fn may_enter(map: &Map, player: &Player, from: Cell, to: Cell) -> bool {
    let has = |item: &str| {
        player
            .took
            .iter()
            .any(|&id| map.entities()[id].kind() == Item && map.entities()[id].name == item)
    };
    map.is_walkable(to)
        && map.tile(to).needs().map_or(!map.tile(to).is_deadly(), has)
        && map.entity_on(to).is_none_or(|entity| match entity.kind() {
            Prop if entity.is_solid() => false,
            SmallLock | SecretDoor => player.opened_doors.contains(&entity.door),
            OneWay => player.opened_doors.contains(&entity.door) || entity.from.contains(&from),
            SwitchBlock => {
                Some(player.channels_on.contains(entity.group_name())) == entity.open_when()
            }
            _ => entity.opened_by.iter().all(|key| player.took.contains(key)),
        })
}

/// Each straight step of a body of several cells: where it ends, and the cells that it comes on to.
fn wide_steps(map: &Map, player: &Player) -> Vec<(Cell, Vec<Cell>)> {
    let step = |(dx, dy): (i32, i32)| {
        let (to, before) = (player.at.shifted(dx, dy), covered(map, player.at));
        let entered =
            Vec::from_iter(covered(map, to).into_iter().filter(|it| !before.contains(it)));
        let is_allowed = entered.iter().all(|&it| may_enter(map, player, it.shifted(-dx, -dy), it));
        is_allowed.then_some((to, entered))
    };
    [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(step).collect()
}

/// Each move, as the cells that it passes through.
fn paths(map: &Map, player: &Player) -> Vec<Vec<Cell>> {
    let at = player.at;
    let portal = map.entity_on(at).and_then(Entity::portal);
    let near =
        map.grid.neighbours(at, map.touch()).filter(|_| !portal.is_some_and(|it| it.is_forced));
    let near = near.chain(portal.and_then(|it| it.arrival));
    near.filter(|&to| may_enter(map, player, at, to)).map(|to| vec![to]).collect()
}
