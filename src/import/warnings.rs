//! Says what is suspect about the way that a map was read.

use std::collections::BTreeSet;

use super::{
    ground::Ground,
    interpretation::Interpretation,
    model::{EMPTY, Maker, MapLayer},
    reading::{LayerUse, Use},
    summary::{quoted, some_of},
    vocabulary::name_collides,
};
use crate::level::{EntityKind, TileId};

/// A message about some names, unless there are none.
fn about(names: impl IntoIterator<Item = String>, message: fn(String) -> String) -> Option<String> {
    Some(some_of(names)).filter(|names| !names.is_empty()).map(message)
}

impl Interpretation<'_> {
    /// All that is suspect in a map that is a whole level.
    pub fn warnings(&self, ground: &Ground) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.wall_warning(ground));
        warnings.extend(self.warnings_for_a_part(ground));
        let unread = self.labels().into_iter().filter(|it| it.2.is_none());
        warnings.extend(about(unread.map(|it| format!("{} {}", it.1, quoted(it.0))), |objects| {
            format!("objects are left out: {objects}; say what they are in `reading.objects`")
        }));
        warnings.extend(about(self.barrier_glyphs().map(quoted), |glyphs| {
            format!("{glyphs} may bar the way, and is read as floor; say what it is in `mapping` or `reading.objects`")
        }));
        warnings.extend(about(self.strays_among_numbers(), |values| {
            format!("the map is of numbers, but has {values}; say what that is in `mapping`")
        }));
        let is_open = |cell| self.is_open(ground, cell);
        warnings.extend(self.entities(is_open).into_iter().flat_map(|it| it.warnings));
        warnings
    }

    /// What is suspect even in a prefab or a sample, which may be all floor and whose objects may not
    /// count.
    pub fn warnings_for_a_part(&self, ground: &Ground) -> Vec<String> {
        let map = self.map;
        let thin = ground.thin_walls.iter().map(|&index| {
            let object = &map.objects[index];
            format!("{} of {}", object.title, quoted(&map.layers[object.layer].name))
        });
        let layers = map.layers.iter().zip(&self.listed_roles);
        let unlisted = layers.filter(|it| self.has_roles() && it.1.is_none());
        let cells = BTreeSet::from_iter(map.sources.iter().map(|it| it.name.as_str()));
        let layers = BTreeSet::from_iter(map.layers.iter().map(|it| it.name.as_str()));
        let mut labels = BTreeSet::from_iter(map.objects.iter().map(|it| it.label.as_str()));
        labels.extend(cells.iter().chain(&layers));
        let missing = |names: Vec<&str>, known: &BTreeSet<&str>| {
            Vec::from_iter(names.into_iter().filter(|it| !known.contains(it)).map(quoted))
        };
        let reading = self.reading;
        let warnings = [
            about(self.unused_collision().map(|it| quoted(&it.name)), |layer| {
                format!(
                    "the collision data in {layer} is not used; give the layers roles in `reading.layers`"
                )
            }),
            about(thin, |shapes| {
                format!("no wall is made of {shapes}: a shape must cover the middle of a cell")
            }),
            about(unlisted.map(|it| quoted(&it.0.name)), |layers| {
                format!("`reading.layers` gives no role to {layers}")
            }),
            about(missing(self.mapping.iter().map(|it| &*it.source).collect(), &cells), |it| {
                format!("`mapping` names {it}, and the map has no such cell")
            }),
            about(missing(reading.layers.iter().map(|it| &*it.layer).collect(), &layers), |it| {
                format!("`reading.layers` names {it}, and the map has nothing in such a layer")
            }),
            about(missing(reading.objects.iter().map(|it| &*it.label).collect(), &labels), |it| {
                format!("`reading.objects` names {it}, and the map has no such object")
            }),
        ];
        map.warnings.iter().cloned().chain(warnings.into_iter().flatten()).collect()
    }

    pub fn wall_warning(&self, ground: &Ground) -> Option<String> {
        let advice = match self.map.maker {
            Maker::Us => return None,
            Maker::Editor => {
                "give a layer the role `Collision` in `reading.layers`, or map its tiles"
            }
            Maker::Plain => "say what its cells are in `mapping`",
        };
        let has =
            |is_open| ground.tiles.values().iter().any(|&it| self.tiles.is_walkable(it) == is_open);
        let warning = if !has(false) && ground.one_way_doors.is_empty() {
            "the map is all floor"
        } else if !has(true) {
            "the map is all wall"
        } else if self.map.is_plain() {
            self.may_be_inverted(ground)
                .then_some("all of its edge is floor, so its walls may have been taken for floor")?
        } else if !self.has_drawn_walls() && ground.one_way_doors.is_empty() {
            "nothing in the map says what blocks the way, so only empty cells are wall"
        } else {
            return None;
        };
        Some(format!("{warning}; {advice}"))
    }

    /// The glyphs of a text that stand for a barrier in our own texts, and that nothing accounts for.
    pub(super) fn barrier_glyphs(&self) -> impl Iterator<Item = &str> {
        let barriers =
            [EntityKind::Lock, EntityKind::SmallLock, EntityKind::OneWay, EntityKind::SwitchBlock];
        let names = self.unknown_cells().map(|it| self.source(it).name.as_str());
        names.filter(move |name| barriers.iter().any(|kind| name.parse() == Ok(kind.glyph())))
    }

    /// The values such as `n/a` in a table that is mostly of numbers, each with its first cell.
    fn strays_among_numbers(&self) -> Vec<String> {
        let Some(layer) = self.map.layers.first() else { return Vec::new() };
        let is_number = |source: u16| self.source(source).name.parse().is_ok_and(f64::is_finite);
        let numbers: usize = layer.counts.iter().filter(|it| is_number(it.0)).map(|it| it.1).sum();
        let is_of_numbers = 2 * numbers > self.map.grid().area();
        let mut strays =
            BTreeSet::from_iter(self.unknown_cells().filter(|&it| is_of_numbers && !is_number(it)));
        let (count, firsts) = (strays.len(), layer.painted().filter(|it| strays.remove(&it.1)));
        firsts
            .take(count)
            .map(|(cell, it)| format!("{} at {cell}", quoted(&self.source(it).name)))
            .collect()
    }

    /// The kinds of cell of a plain map that are floor only because nothing says what they are.
    fn unknown_cells(&self) -> impl Iterator<Item = u16> {
        let kinds = if self.map.is_plain() { self.kinds_of_cell() } else { Vec::new() };
        let guessed = kinds.into_iter().filter(|it| it.1 == TileId::FLOOR && !self.is_mapped(it.0));
        guessed.map(|it| it.0).filter(|&it| self.source(it).match_in(self.tiles).is_none())
    }

    /// A layer with collision data that the topmost tile takes no account of.
    pub(super) fn unused_collision(&self) -> Option<&MapLayer> {
        let is_missed = |&(source, _): &(u16, usize)| {
            let is_open = self.tiles.is_walkable(self.effect(source, LayerUse::Ground).tile);
            is_open && self.source(source).has_collision() && !self.is_mapped(source)
        };
        let is_unused = |layer: &&MapLayer| {
            let is_unmapped = layer.counts.iter().all(|it| !self.is_mapped(it.0));
            layer.collides.or(name_collides(&layer.name)) == Some(true) && is_unmapped
                || layer.counts.iter().any(is_missed)
        };
        self.map.layers.iter().filter(|_| !self.has_roles()).find(is_unused)
    }

    /// We write 0 for wall and 1 for floor, and many programs do the opposite.
    fn may_be_inverted(&self, ground: &Ground) -> bool {
        let mut edge = self.map.grid().cells().filter(|&cell| self.map.grid().is_edge(cell));
        let is_open_number = |cell| {
            let is_number = self.source(ground.sources[cell]).name.parse::<f64>().is_ok();
            is_number && self.tiles.is_walkable(ground.tiles[cell])
        };
        self.mapping.is_empty() && edge.all(is_open_number)
    }

    fn has_drawn_walls(&self) -> bool {
        let is_wall = |&(source, tile): &(u16, _)| source != EMPTY && !self.tiles.is_walkable(tile);
        self.kinds_of_cell().iter().any(is_wall)
            || self.map.objects.iter().any(|it| self.use_of(it) == Some(Use::Wall))
    }
}
