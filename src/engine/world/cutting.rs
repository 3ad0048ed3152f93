//! Cuts a level into a rectangle for each room, as Zelda-likes and metroidvanias are built. The rectangles do not
//! overlap, and hold all of the floor, so a player crosses from one to the next wherever they touch.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    WorldPart,
    joining::{copy_ground, shifted},
};
use crate::{
    analysis::Analysis,
    art::LevelArt,
    engine::Level,
    grid::{Bounds, Cell, Grid, Layer, Touch},
    level::{Entity, EntityId, Map, Plan, Recorder, TileId, WorldTie, wiring},
    params::words::unused,
};

/// The rectangles of a level, while they grow.
struct Cut<'a> {
    map: &'a Map,
    is_taken: Layer<bool>,
    pieces: Vec<(String, Bounds)>,
}

impl Level {
    /// A level for each room of this one, or of each level of this world. The grid must be square.
    pub(crate) fn cut_into_rooms(&self) -> Vec<WorldPart> {
        let own = [WorldPart { level: self.clone(), bounds: self.map().grid.bounds() }];
        let mut pieces = Vec::new();
        for WorldPart { level, bounds } in
            if self.parts.is_empty() { &own[..] } else { &self.parts }
        {
            let placed = |cell: Cell| cell.shifted(bounds.min.x, bounds.min.y);
            for (name, within @ Bounds { min, max }) in Cut::of(&level.analysis) {
                let art = LevelArt {
                    cut_from: Some((level.map().clone(), within)),
                    ..LevelArt::clone(&level.art)
                };
                let level = Level { art: art.into(), ..level.clone() };
                let id = level.id().map_or(name.clone(), |id| format!("{id}-{name}"));
                pieces.push((id, Bounds { min: placed(min), max: placed(max) }, level));
            }
        }
        let (map, mut members) = (self.map(), vec![Vec::new(); pieces.len()]);
        // Each entity's piece, and its index there.
        let mut homes = BTreeMap::new();
        for (id, entity) in map.entities().iter_enumerated() {
            if let Some(piece) = pieces.iter().position(|it| it.1.contains(entity.cell)) {
                homes.insert(id, (&*pieces[piece].0, members[piece].len()));
                members[piece].push(id);
            }
        }
        let part = |((id, bounds, level), members): (&(String, Bounds, Level), &Vec<EntityId>)| {
            let (width, height) = bounds.size();
            let grid = Grid { width, height, ..map.grid };
            let mut piece = Recorder::scratch(&map.blank_like(grid, map.tiles.clone()));
            copy_ground(map, *bounds, &mut piece, Cell::default(), None);
            let mut slots = vec![None; map.entities().len()];
            members
                .iter()
                .for_each(|&id| slots[id.index()] = Some(in_piece(map, id, *bounds, &homes)));
            piece.set_entities(wiring::compact(slots.into(), 0));
            let level = Level {
                id: id.clone(),
                corner: Some(bounds.min),
                analysis: Analysis::new(piece.finish().0).into(),
                own_verdict: Some(self.verdict()),
                timeline: None,
                ..level.clone()
            };
            WorldPart { level, bounds: *bounds }
        };
        pieces.iter().zip(&members).map(part).collect()
    }
}

/// An entity as a piece has it. What it opens or needs in another piece goes by a name.
fn in_piece(
    map: &Map,
    id: EntityId,
    piece: Bounds,
    homes: &BTreeMap<EntityId, (&str, usize)>,
) -> Entity {
    let (all, own) = (map.entities(), &map.entities()[id]);
    let is_elsewhere = |other: &&EntityId| !piece.contains(all[**other].cell);
    let name_of = |&id: &EntityId| {
        all[id].gives().map_or_else(|| format!("{}:{id}", all[id].name), String::from)
    };
    let mut entity = shifted(own, Cell::new(-piece.min.x, -piece.min.y));
    // A large thing that lies across a cut keeps the part of it that is in the piece of its first cell.
    entity.block = own.bounds().clipped(piece).into();
    let needs = BTreeSet::from_iter(own.opened_by.iter().filter(is_elsewhere).map(name_of));
    if !needs.is_empty() {
        entity.tie = Some(WorldTie::Needs(needs.into_iter().collect()).into());
    } else if own.links.iter().filter(is_elsewhere).any(|&it| all[it].opened_by.contains(&id)) {
        entity.tie = Some(WorldTie::Gives(name_of(&id)).into());
    }
    if let Some(portal) = entity.portal_mut()
        && let Some(arrival) = portal.arrival.take()
    {
        let home = map.entity_at(arrival).and_then(|it| homes.get(&it));
        portal.to = home.map(|&(piece, index)| (piece.into(), index));
    }
    if own.from.iter().any(|&cell| !piece.contains(cell)) {
        entity.from.retain(|cell| piece.contains(cell.shifted(piece.min.x, piece.min.y)));
        entity.properties.extend(map.facing(own).map(|way| ("heading".into(), way.name().into())));
    }
    entity
}

impl Cut<'_> {
    /// The name and the rectangle of each piece of a level. Rooms whose rectangles overlap share one, and a corridor
    /// that no room's can grow over has its own.
    fn of(level: &Analysis) -> Vec<(String, Bounds)> {
        let (map, rooms) = (&level.map, level.rooms());
        let mut cut = Cut { map, is_taken: Layer::filled(map.grid, false), pieces: Vec::new() };
        for id in rooms.room_ids() {
            let region = &rooms.regions[id];
            let name =
                Plan::room_name(&region.tags).map_or_else(|| format!("room_{id}"), plain_name);
            let mut piece = (name, region.bounds);
            while let Some(other) = cut.pieces.iter().position(|it| it.1.overlaps(piece.1)) {
                let (name, bounds) = cut.pieces.remove(other);
                piece = (name, bounds.joined(piece.1));
            }
            cut.add(&piece.0, piece.1);
        }
        cut.pieces.iter().flat_map(|it| it.1.cells()).for_each(|cell| cut.is_taken[cell] = true);
        cut.grow(0);
        for cell in map.grid.cells().filter(|&cell| map.cells()[cell] != TileId::WALL) {
            if !std::mem::replace(&mut cut.is_taken[cell], true) {
                cut.add("passage", Bounds::of(cell));
                cut.grow(cut.pieces.len() - 1);
            }
        }
        cut.pieces
    }

    fn add(&mut self, name: &str, bounds: Bounds) {
        let name =
            unused(name, |name| self.pieces.iter().any(|it| it.0.eq_ignore_ascii_case(name)));
        self.pieces.push((name, bounds));
    }

    /// Lets the pieces from an index on take turns to grow by a row or a column, while one has something to take.
    fn grow(&mut self, first: usize) {
        let mut growing = Vec::from_iter(
            (first..self.pieces.len()).flat_map(|it| (0..4).map(move |side| (it, side))),
        );
        growing.sort_by_cached_key(|&(_, side)| side);
        while growing.iter().filter(|&&(piece, side)| self.grow_side(piece, side)).count() > 0 {}
    }

    fn grow_side(&mut self, piece: usize, side: u8) -> bool {
        let (map, Bounds { min, max }) = (self.map, self.pieces[piece].1);
        let ((first, last), (dx, dy)) = match side {
            0 => ((min, Cell::new(min.x, max.y)), (-1, 0)),
            1 => ((Cell::new(max.x, min.y), max), (1, 0)),
            2 => ((min, Cell::new(max.x, min.y)), (0, -1)),
            _ => ((Cell::new(min.x, max.y), max), (0, 1)),
        };
        let strip = Bounds { min: first.shifted(dx, dy), max: last.shifted(dx, dy) };
        // A strip is wanted where the piece's own floor goes on into it, or is walled by it.
        let is_wanted = |cell: Cell| {
            let mut near = map.grid.neighbours(cell, Touch::Corners);
            near.any(|it| self.pieces[piece].1.contains(it) && map.cells()[it] != TileId::WALL)
        };
        let grows = strip.cells().all(|it| self.is_taken.get(it) == Some(false))
            && strip.cells().any(is_wanted);
        if grows {
            strip.cells().for_each(|cell| self.is_taken[cell] = true);
            self.pieces[piece].1 = strip.joined(self.pieces[piece].1);
        }
        grows
    }
}

/// A room's name as part of a file's.
fn plain_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
}
