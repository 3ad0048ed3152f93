//! Finds the kinds of cell that would be taken for wall, but are open.

use std::collections::{BTreeMap, BTreeSet};

use super::layers::{Evidence, Purpose, sources_of};
use crate::art::Sheet;
use crate::import::{
    model::{EMPTY, MapLayer, Source, SourceMap},
    reading::LayerUse,
    vocabulary::{COLLISION, NEGATION, OPEN, SOLID, WALKWAY, Words},
};

/// The most images that are read to see whether a tile is blank.
const MOST_IMAGES: usize = 8;

pub fn find<'a>(
    map: &'a SourceMap,
    evidence: &Evidence<'a>,
    roles: &[LayerUse],
    is_side_view: bool,
    has_wall_objects: bool,
) -> BTreeSet<&'a str> {
    let (mut open, is_explicit) = (BTreeSet::new(), evidence.is_explicit);
    let (mut has_floor_values, mut pictures) = (false, Pictures { map, sheets: BTreeMap::new() });
    for ((layer, purpose), role) in evidence.layers().zip(roles) {
        let sources = sources_of(layer, map);
        let found = match role {
            LayerUse::Collision => {
                let is_stood_on = |it: &Source| is_side_view && WALKWAY.occurs_in(&it.name);
                let mut found =
                    Vec::from_iter(sources.filter(|it| is_named_open(it) && !is_stood_on(it)));
                let is_floor = |it: &&Source| Words("floor").occurs_in(&it.name);
                has_floor_values |= layer.holds_values && found.iter().any(is_floor);
                if found.is_empty() && purpose == Purpose::Collision {
                    found = unnamed_open(layer, &mut pictures);
                }
                found
            }
            // Where the map says what collides, a tile named like water or rock is open unless marked.
            LayerUse::Ground if is_explicit => {
                sources.filter(|it| it.is_solid_by_name() && !SOLID.occurs_in(&it.name)).collect()
            }
            _ => Vec::new(),
        };
        open.extend(found.into_iter().map(|source| source.name.as_str()));
    }
    // Seen from above, what lies outside a drawn floor is nothing to walk on.
    let has_floor =
        roles.contains(&LayerUse::Ground) && (!is_explicit || map.is_unbounded) || has_floor_values;
    let has_walls = is_explicit || has_wall_objects || roles.contains(&LayerUse::Collision);
    let is_walkable_marked = evidence
        .layers()
        .zip(roles)
        .any(|it| matches!(it, ((_, Purpose::Walkable), LayerUse::Ground)));
    if is_side_view || has_walls && !has_floor && !is_walkable_marked {
        open.insert(&map.sources[usize::from(EMPTY)].name);
    }
    open
}

fn is_named_open(source: &Source) -> bool {
    let is_open =
        |class| OPEN.occurs_in(class) && !NEGATION.occurs_in(class) && !SOLID.occurs_in(class);
    source.collides.is_none() && source.class().is_some_and(is_open)
}

/// The tiles that mean "open" in a collision layer, where nothing names them so.
fn unnamed_open<'a>(layer: &'a MapLayer, pictures: &mut Pictures<'a>) -> Vec<&'a Source> {
    let map = pictures.map;
    let sources = Vec::from_iter(sources_of(layer, map));
    if sources.len() < 2 || sources.iter().any(|it| it.collides == Some(false)) {
        return Vec::new();
    }
    let is_open = |source: &&Source| {
        // A tileset that is only for collision begins with its blank tile, if it has one at all.
        let has_second =
            |name| sources.iter().any(|it| matches!(&it.numbered, Some((own, 1)) if own == name));
        let is_first = matches!(&source.numbered, Some((name, 0)) if COLLISION.occurs_in(name) && has_second(name));
        !source.has_collision() && pictures.is_blank(source).unwrap_or(is_first)
    };
    let blank = Vec::from_iter(sources.iter().copied().filter(is_open));
    if (1..sources.len()).contains(&blank.len()) {
        return blank;
    }
    Vec::from_iter(filling(layer, map))
}

/// The open tile of a collision layer that has no empty cell: the one that most avoids the map's edge.
fn filling<'a>(layer: &MapLayer, map: &'a SourceMap) -> Option<&'a Source> {
    let grid = map.grid();
    if layer.counts.iter().map(|it| it.1).sum::<usize>() < grid.area() {
        return None;
    }
    let mut on_edge = BTreeMap::<u16, usize>::new();
    for (_, source) in layer.painted().filter(|it| grid.is_edge(it.0)) {
        *on_edge.entry(source).or_default() += 1;
    }
    let edge: usize = on_edge.values().sum();
    // Each share is scaled by both totals, so that they compare as whole numbers.
    let excess = |&&(source, count): &&(u16, usize)| {
        (count * edge) as i64 - (on_edge.get(&source).unwrap_or(&0) * grid.area()) as i64
    };
    layer.counts.iter().max_by_key(excess).map(|it| &map.sources[usize::from(it.0)])
}

struct Pictures<'a> {
    map: &'a SourceMap,
    sheets: BTreeMap<usize, Option<Sheet>>,
}

impl Pictures<'_> {
    /// Whether a tile's picture is all transparent, or `None` if the picture cannot be read.
    fn is_blank(&mut self, source: &Source) -> Option<bool> {
        let cutout = source.cutout?;
        if self.sheets.len() < MOST_IMAGES {
            let image = &self.map.scenery.images[cutout.image];
            self.sheets.entry(cutout.image).or_insert_with(|| image.load());
        }
        let sheet =
            self.sheets.get(&cutout.image)?.as_ref().filter(|it| cutout.number < it.count())?;
        let ((left, top), (width, height)) = (sheet.corner(cutout.number), sheet.sprite_size);
        Some((top..top + height).all(|y| (left..left + width).all(|x| sheet.pixel(x, y)[3] == 0)))
    }
}
