use super::site::Site;
use crate::{
    analysis::{Reach, RegionId},
    grid::Cell,
    level::{Entity, EntityKind, Map, MapElement, Note, Recorder, Tone},
    params::{Colour, Span, params, words::counted},
    passes::{Cx, Pass, Scope, Stop, Supply},
};

const COLOURS: [(&str, u32); 8] = [
    ("red", 0xf2655c),
    ("blue", 0x5aa2ff),
    ("yellow", 0xffd84d),
    ("green", 0x7ddf64),
    ("purple", 0xc58bff),
    ("orange", 0xff9a3d),
    ("cyan", 0x4fe0e0),
    ("white", 0xf0f2f7),
];
/// How many doors are tried for one lock, and how many rooms for its key.
const MOST_TRIES: usize = 6;

params! {
    /// Locks the way into a mandatory room, and hides the key where the player gets first.
    pub struct LockAndKey {
        /// How many locks, each with its own key.
        count: Span = Span(1, 1) => within(0, 256).usually(0, 8),
        /// How far from the main way the key is hidden: 0 leaves it on the way, 1 seeks the
        /// deepest dead end.
        key_detour: f32 = 0.8 => share(),
        /// The most cells that one lock may cover.
        widest_door: u32 = 8 => within(1, 256).usually(1, 16),
    }
}

struct Door {
    room: RegionId,
    /// The room's place among the mandatory regions.
    stage: usize,
    cells: Vec<Cell>,
}

impl Pass for LockAndKey {
    fn summary(&self) -> String {
        format!("{} lock{}", self.count, if self.count.1 == 1 { "" } else { "s" })
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Supply::Start, Supply::Exit]);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Stop> {
        let wanted = cx.rng.count(self.count);
        let site = Site::of(&cx.map);
        let stages = stages(&site);
        let mut doors = self.doors(&cx.map, &site, &stages);
        let mut locked = Vec::new();
        for placed in 0..wanted {
            let aim = (placed + 1) as f32 / wanted as f32 * 0.9;
            if !self.place(cx, &site, &stages, &mut doors, &mut locked, aim)? {
                let cause = match site.reach.fault(&cx.map) {
                    Some(_) if site.rooms.spine.is_empty() => "no way leads to the exit",
                    _ => "no other door cuts off the exit",
                };
                let locks = counted(wanted, "lock");
                return Err(Stop::short(format!("placed {placed} of {locks}: {cause}")));
            }
        }
        Ok(())
    }
}

/// For each region, the place of the last mandatory region on the way to it.
fn stages(site: &Site) -> Vec<Option<usize>> {
    let rooms = &site.rooms;
    let mut stages = vec![None; rooms.regions.len()];
    rooms.spine.iter().enumerate().for_each(|(stage, &id)| stages[id] = Some(stage));
    let mut order = Vec::from_iter(0..rooms.regions.len());
    order.sort_by_key(|&id| rooms.hops(id));
    for id in order {
        stages[id] = stages[id].or_else(|| stages[rooms.gateways(id).next()?]);
    }
    stages
}

impl LockAndKey {
    /// The whole way into each mandatory room: its own edge, or the cells just before that.
    fn doors(&self, map: &Map, site: &Site, stages: &[Option<usize>]) -> Vec<Door> {
        let rooms = &site.rooms;
        let door = |(stage, &room): (usize, &RegionId)| {
            let is_before = |&cell: &Cell| {
                rooms.region_at(cell).and_then(|id| stages[id]).is_some_and(|own| own < stage)
            };
            let before = |cell| map.grid.neighbours(cell, map.touch()).filter(is_before);
            let inner: Vec<Cell> = rooms.cells(room).filter(|&c| before(c).count() > 0).collect();
            let mut outer: Vec<Cell> = inner.iter().flat_map(|&cell| before(cell)).collect();
            outer.sort_unstable();
            outer.dedup();
            let is_clear = |cells: &Vec<Cell>| cells.iter().all(|&c| map.entity_at(c).is_none());
            let cells = [outer, inner].into_iter().filter(is_clear).min_by_key(Vec::len)?;
            (cells.len() <= self.widest_door as usize).then_some(Door { room, stage, cells })
        };
        let spine = rooms.spine.iter().enumerate().skip(1);
        spine.filter(|&(_, &id)| rooms.regions[id].is_room()).filter_map(door).collect()
    }

    fn place(
        &self,
        cx: &mut Cx,
        site: &Site,
        stages: &[Option<usize>],
        doors: &mut Vec<Door>,
        locked: &mut Vec<usize>,
        aim: f32,
    ) -> Result<bool, Stop> {
        let rooms = &site.rooms;
        let (used, detours) = (site.used(&cx.map), rooms.hops_from(rooms.spine.iter().copied()));
        let zone_start = |door: &Door| locked.iter().copied().filter(|&s| s < door.stage).max();
        let is_in_zone = |room: RegionId, door: &Door| {
            stages[room].is_some_and(|own| own < door.stage && Some(own) >= zone_start(door))
        };
        doors.retain(|door| door.cells.iter().all(|&cell| cx.map.entity_at(cell).is_none()));
        let mut ranked: Vec<(f32, usize)> = (doors.iter().enumerate())
            .map(|(index, door)| {
                let hides_key = |room| is_in_zone(room, door) && detours[room] > 0 && !used[room];
                let flaw = (door.stage as f32 / rooms.spine.len() as f32 - aim).abs()
                    + 0.05 * door.cells.len() as f32
                    + if rooms.room_ids().any(hides_key) { 0.0 } else { 0.6 * self.key_detour };
                (flaw + 0.3 * cx.rng.unit(), index)
            })
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));

        let missed = Reach::of(&cx.map, &[]).missed(&cx.map).len();
        for door in ranked.iter().take(MOST_TRIES).map(|&(_, index)| &doors[index]) {
            let before = |&room: &RegionId| stages[room].is_some_and(|own| own < door.stage);
            let deepest = rooms.room_ids().filter(before).map(|room| detours[room]).max();
            let mut hideouts: Vec<(f32, RegionId)> = (rooms.room_ids().filter(before))
                .map(|room| {
                    let depth = detours[room] as f32 / deepest.unwrap_or(1).max(1) as f32;
                    let is_end = rooms.degree(room) == 1 && detours[room] > 0;
                    let flaw = (depth - self.key_detour).abs()
                        + if is_end { 0.0 } else { 0.6 * self.key_detour }
                        + if is_in_zone(room, door) { 0.0 } else { 0.7 }
                        + if used[room] { 2.0 } else { 0.0 };
                    (flaw + 0.2 * cx.rng.unit(), room)
                })
                .collect();
            hideouts.sort_by(|a, b| a.0.total_cmp(&b.0));
            for &(_, hideout) in hideouts.iter().take(MOST_TRIES) {
                cx.map.keep_going()?;
                let spots = site.spots(&cx.map, hideout, &mut cx.rng);
                let Some(&key) = spots.iter().find(|cell| !door.cells.contains(cell)) else {
                    continue;
                };
                let mut trial = Recorder::scratch(&cx.map);
                add_pair(&mut trial, key, &door.cells, rooms.regions[door.room].centre);
                if Reach::of(&trial, &[]).missed(&trial).len() > missed {
                    continue;
                }
                cx.map.milestone(|_| {
                    let cells = doors.iter().flat_map(|door| door.cells.iter().copied());
                    let count = counted(doors.len(), "door");
                    Note::new(format!("{count} would cut off the exit")).mark(Tone::Weighed, cells)
                })?;
                cx.map.milestone(|_| {
                    let cells = hideouts.iter().flat_map(|&(_, room)| rooms.cells(room));
                    Note::new(format!(
                        "Room {} is mandatory; its key must lie before it",
                        door.room
                    ))
                    .mark(Tone::Weighed, cells)
                    .mark(Tone::Chosen, door.cells.iter().copied())
                })?;
                let colour =
                    add_pair(&mut cx.map, key, &door.cells, rooms.regions[door.room].centre);
                cx.map.milestone(|_| {
                    format!("Lock room {}, and hide the {colour} key in room {hideout}", door.room)
                })?;
                locked.push(door.stage);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Adds a key and its locks in the next colour, and returns that colour's name.
fn add_pair(map: &mut Recorder, key: Cell, locks: &[Cell], locked: Cell) -> String {
    let number = map.of_kind(EntityKind::Key).count();
    let (name, colour) = COLOURS[number % COLOURS.len()];
    let name = match number / COLOURS.len() {
        0 => name.to_owned(),
        round => format!("{name}_{}", round + 1),
    };
    let element =
        map.add_element(MapElement { name: "lock_and_key".into(), rooms: vec![locked, key] });
    let part = |kind, noun: &str, cell| Entity {
        name: format!("{name}_{noun}"),
        element: Some(element),
        colour: Colour::hex(colour),
        badge: Some(number as u32),
        ..Entity::new(kind, cell)
    };
    let key = map.add_entity(part(EntityKind::Key, "key", key));
    for &cell in locks {
        map.add_entity(Entity { opened_by: vec![key], ..part(EntityKind::Lock, "door", cell) });
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::passes::trial::{blank_maps, run, shortfall};

    #[test]
    fn every_lock_guards_the_exit_and_the_level_stays_solvable() {
        let stack = "Rooms(count: 14), Corridors(), StartAndExit(), LockAndKey(count: 3)";
        let mut keys = 0;
        for blank in blank_maps((70, 50)) {
            for map in (0..20).map(|seed| run(stack, &blank, seed).0) {
                assert_eq!(Reach::of(&map, &[]).fault(&map), None);
                for (key, _) in (0..).zip(map.entities()).filter(|(_, e)| e.kind == EntityKind::Key)
                {
                    assert!(!Reach::of(&map, &[key]).cells[map.exit().unwrap()]);
                    keys += 1;
                }
            }
        }
        assert!(keys > 200, "only {keys} of 240 locks were placed");
    }

    #[test]
    fn a_cave_takes_locks_as_a_dungeon_does() {
        let cave = r#"Scatter(), Life(rule: "B5678/S45678", epochs: 4), Connect(least_pocket: 9)"#;
        let stack = format!("{cave}, StartAndExit(), LockAndKey(count: 2), ChallengeReward()");
        let blank = blank_maps((70, 50)).next().unwrap();
        let whole = (0..20).map(|seed| run(&stack, &blank, seed)).filter(|(map, shortfall)| {
            assert_eq!(Reach::of(map, &[]).fault(map), None);
            shortfall.is_none()
        });
        assert!(whole.count() >= 15);
    }

    #[test]
    fn one_room_has_no_door_to_lock() {
        let reason = shortfall("LockAndKey()", "@.... ..... ....>");
        assert_eq!(reason, "placed 0 of 1 lock: no other door cuts off the exit");
    }
}
