//! The key of a printed map: the rooms in walking order, and what each holds.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    analysis::{Analysis, RegionRole},
    grid::{Cell, Layer, Touch},
    level::{Entity, EntityKind, RegionId, Tile},
    params::{
        Properties, Property,
        words::{capitalised, joined, listed, spaced},
    },
    passes::Prefab,
};

pub struct KeyedRoom {
    pub id: RegionId,
    pub title: String,
    /// What the room holds: one line for all the things without properties, and then lines for each other.
    pub contents: Vec<String>,
}

/// How many cells of one thing are named, where the key says where it is.
const MOST_CELLS_NAMED: usize = 6;

/// Things of one sort in one room.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Listing {
    rank: u8,
    text: String,
    /// Its values. The first line has the short ones, and each longer text has a line of its own.
    values: Vec<String>,
    /// Whether the key says where it is: it is concealed, or the map draws it like something else.
    names_cells: bool,
}

impl Listing {
    fn lines(&self, cells: &[Cell]) -> Vec<String> {
        let mut line = self.text.clone();
        if cells.len() > 1 {
            line += &format!("\u{a0}×{}", cells.len());
        }
        if self.names_cells {
            let named =
                cells.iter().take(MOST_CELLS_NAMED).map(|it| it.to_string().replace(' ', "\u{a0}"));
            line += &format!(
                " at {}{}",
                joined(named, ", "),
                if cells.len() > MOST_CELLS_NAMED { "…" } else { "" }
            );
        }
        if let Some(first) = self.values.first().filter(|it| !it.is_empty()) {
            line += &format!(": {first}");
        }
        [line].into_iter().chain(self.values.iter().skip(1).cloned()).collect()
    }
}

fn values(properties: &Properties) -> Vec<String> {
    let is_sentence =
        |value: &Property| matches!(value, Property::Text(it) if it.contains(char::is_whitespace));
    let (long, short): (Vec<_>, Vec<_>) = properties.iter().partition(|it| is_sentence(it.1));
    let short = joined(short.iter().map(|(name, value)| format!("{} {value}", spaced(name))), ", ");
    let long = long.iter().map(|(name, value)| format!("– {}: {value}", spaced(name)));
    if properties.is_empty() { Vec::new() } else { [short].into_iter().chain(long).collect() }
}

/// A tile that is a trap, or that needs an item.
fn tile_listing(tile: &Tile, is_in_room: bool) -> Listing {
    let mut properties = tile.properties.clone();
    if tile.step_damage > 0 {
        properties.insert("damage".into(), Property::Whole(tile.step_damage.into()));
    }
    let text = [
        if tile.deadly { "deadly " } else { "" },
        if tile.is_trap() { "trap of " } else { "" },
        &spaced(&tile.name),
        if is_in_room { "" } else { " in the passage" },
        &tile.needs().map(|item| format!(" (needs {})", spaced(item))).unwrap_or_default(),
    ];
    let (rank, values) = (EntityKind::SecretDoor.rank(), values(&properties));
    Listing { rank, text: text.concat(), values, names_cells: tile.is_trap() }
}

/// The rooms as a party comes to them: all of one zone before the next, side rooms before the way on,
/// and each branch to its end. Rooms that cannot be reached come last.
fn walking_order(analysis: &Analysis) -> Vec<RegionId> {
    let (rooms, zones) = (analysis.rooms(), &analysis.zones().of_region);
    // The zones are taken as the solver's way enters them, since that has the keys in time.
    let on_route = analysis.route().into_iter().flat_map(|route| route.moves());
    let mut entered = BTreeMap::new();
    for zone in on_route.filter_map(|step| zones[rooms.region_at(step.to)?]) {
        let next = entered.len();
        entered.entry(zone).or_insert(next);
    }
    let (mut order, mut seen) = (Vec::new(), rooms.per_region(false));
    let mut open = BTreeSet::from_iter(rooms.start.map(|start| (0, 0_i64, start)));
    let mut pushes = 0;
    while let Some((rank, _, id)) = open.pop_first() {
        if std::mem::replace(&mut seen[id], true) {
            continue;
        }
        if rooms.regions[id].is_room() {
            order.push(id);
        }
        let mut next = Vec::from_iter(rooms.linked(id).filter(|&it| !seen[it]));
        next.sort_by_key(|&it| {
            (!rooms.regions[it].mandatory, rooms.role(it) == RegionRole::DeadEnd)
        });
        for other in next {
            // A zone off that way, such as a secret room, follows the zone that it opens from.
            let own = zones[other].and_then(|zone| entered.get(&zone)).map(|&it| 2 * it);
            pushes -= 1;
            open.insert((
                own.unwrap_or(if zones[other] == zones[id] { rank } else { rank | 1 }),
                pushes,
                other,
            ));
        }
    }
    order.extend(rooms.room_ids().filter(|&id| !seen[id]));
    order
}

/// The name of a room's prefab, or else its tags. A tag with a colon only says where the room came from.
fn title(tags: &[String]) -> String {
    let prefab = tags.iter().find_map(|tag| tag.strip_prefix(Prefab::ROOM_TAG)).map(String::from);
    let title =
        prefab.unwrap_or_else(|| joined(tags.iter().filter(|tag| !tag.contains(':')), ", "));
    capitalised(&spaced(if title.is_empty() { "room" } else { &title }))
}

pub fn noun(entity: &Entity) -> String {
    match entity.name.as_str() {
        "one_way" => "one-way door".into(),
        "small_lock" => "locked door".into(),
        name => spaced(name),
    }
}

/// The entries of a keyed map's key. `hidden` has the cells that the players' picture leaves out.
pub fn room_key(analysis: &Analysis, hidden: &Layer<bool>) -> Vec<KeyedRoom> {
    let (map, rooms, order) = (&analysis.map, analysis.rooms(), walking_order(analysis));
    let mut numbers = rooms.per_region(None);
    (1..).zip(&order).for_each(|(number, &id)| numbers[id] = Some(number));
    // A room's number, or those of the rooms that a corridor leads to.
    let around = |id: RegionId| match numbers[id] {
        Some(number) => vec![number],
        None => rooms.next_rooms(id).into_iter().filter_map(|id| numbers[id]).collect(),
    };
    let rooms_of = |entity: &Entity| {
        let mut cells = vec![entity.cell];
        if entity.is_in_doorway() {
            cells.extend(map.grid.neighbours(entity.cell, Touch::Edges));
        }
        BTreeSet::from_iter(cells.into_iter().filter_map(|it| rooms.region_at(it)).flat_map(around))
    };
    let mut contents =
        Vec::from_iter((0..=order.len()).map(|_| BTreeMap::<Listing, Vec<Cell>>::new()));
    let look = |it: &Entity| (rooms.region_at(it.cell), it.icon as usize, it.colour.0);
    let mut lookalikes = BTreeMap::<_, BTreeSet<&str>>::new();
    for entity in map.entities() {
        lookalikes.entry(look(entity)).or_default().insert(&entity.name);
    }
    let is_listed = |it: &Entity| it.kind() != EntityKind::Door || !it.properties.is_empty();
    for (_, entity) in map.distinct_entities().filter(|(_, it)| is_listed(it)) {
        let (mut text, near) = (noun(entity), rooms_of(entity));
        let is_trap = map.is_trigger(entity)
            && entity.links.iter().all(|&it| !map.entities()[it].is_barrier());
        if is_trap {
            text = format!("trap: {text}");
        }
        if let Some(container) = entity.container() {
            text += &format!(" (in a {})", spaced(container));
        }
        // A one-way door is listed in the room that it leads out of.
        let behind = entity
            .from
            .first()
            .and_then(|&cell| rooms.region_at(cell))
            .map(around)
            .unwrap_or_default();
        let Some(first) = behind.first().or(near.first()).copied() else { continue };
        let is_in_room = rooms.region_at(entity.cell).is_some_and(|id| numbers[id].is_some());
        if entity.is_in_doorway() && near.len() > 1 {
            text += &format!(" to {}", listed(near.iter().filter(|&&it| it != first)));
        } else if !is_in_room {
            text += " in the passage";
        }
        let openers = BTreeSet::from_iter(
            entity.opened_by.iter().filter_map(|&id| rooms_of(&map.entities()[id]).pop_first()),
        );
        if !openers.is_empty() {
            let what = if entity.kind() == EntityKind::Lock { "key in" } else { "opened from" };
            text += &format!(" ({what} {})", listed(openers));
        }
        if let Some(channel) = entity.channel().map(spaced) {
            text += &match entity.open_when() {
                None => format!(" (flips the {channel} blocks)"),
                Some(true) => format!(" ({channel}, shut at first)"),
                Some(false) => format!(" ({channel}, open at first)"),
            };
        }
        let woken = entity
            .links
            .iter()
            .map(|&id| &map.entities()[id])
            .filter(|it| it.kind() == EntityKind::Enemy);
        let woken = BTreeSet::from_iter(woken.map(noun));
        if !woken.is_empty() {
            text += &format!(" (wakes {})", listed(woken));
        }
        let is_concealed = map.is_trigger(entity) || entity.kind() == EntityKind::SecretDoor;
        let listing = Listing {
            rank: entity.kind().rank(),
            text,
            values: values(&entity.properties),
            names_cells: is_concealed || lookalikes[&look(entity)].len() > 1,
        };
        contents[first].entry(listing).or_default().push(entity.cell);
    }
    for cell in
        map.grid.cells().filter(|&cell| map.tile(cell).is_trap() || map.tile(cell).needs.is_some())
    {
        let Some(region) = rooms.region_at(cell) else { continue };
        let Some(first) = around(region).into_iter().min() else { continue };
        contents[first]
            .entry(tile_listing(map.tile(cell), numbers[region].is_some()))
            .or_default()
            .push(cell);
    }
    let keyed = order.into_iter().zip(&contents[1..]).map(|(id, contents)| {
        let (plain, detailed): (Vec<_>, Vec<_>) =
            contents.iter().partition(|(it, _)| it.values.is_empty() && !it.names_cells);
        let plain = joined(plain.into_iter().flat_map(|(it, cells)| it.lines(cells)), ", ");
        let first = if contents.is_empty() { "empty".into() } else { plain };
        let lines =
            [first].into_iter().chain(detailed.into_iter().flat_map(|(it, cells)| it.lines(cells)));
        let region = &rooms.regions[id];
        let title = title(&region.tags);
        let needs_note = hidden[region.centre] && !title.to_lowercase().contains("secret");
        KeyedRoom {
            id,
            title: title + if needs_note { " (secret)" } else { "" },
            contents: lines
                .filter(|line| !line.is_empty())
                .map(|line| capitalised(&line))
                .collect(),
        }
    });
    keyed.collect()
}

#[test]
fn rooms_are_numbered_from_the_start_and_no_lock_comes_before_its_key() {
    for seed in 0..12 {
        let level =
            crate::Project { seed, ..crate::Project::sample("crypt").unwrap() }.generate().unwrap();
        let (rooms, key) = (
            level.analysis.rooms(),
            room_key(&level.analysis, &crate::render::hidden_cells(level.map())),
        );
        let place = |cell| key.iter().position(|it| Some(it.id) == rooms.region_at(cell));
        assert_eq!(BTreeSet::from_iter(key.iter().map(|it| it.id)), rooms.room_ids().collect());
        assert!(key[0].contents[0].starts_with("Start"));
        let exit = place(level.map().exit().unwrap());
        for found in level.map().of_kind(EntityKind::Key) {
            assert!(place(found.cell) < exit, "seed {seed}");
            assert!(
                key[place(found.cell).unwrap()].contents[0]
                    .to_lowercase()
                    .contains(&spaced(&found.name))
            );
        }
    }
}
