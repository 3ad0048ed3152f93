//! Works out how a map should be read, by what is common practice in its editor.

mod features;
mod glyphs;
mod layers;
mod numbers;
mod objects;
mod open_tiles;
mod profile;
pub mod table;
mod view;

pub use self::view::ViewChoice;
use std::collections::BTreeMap;

use super::{
    Imported, LayerUse,
    model::{Maker, SourceMap},
    reading::{LayerRole, Mapped, Reading, Use},
    view::View,
};

/// The settings that a map seems to need.
#[derive(Debug, Default, PartialEq)]
pub struct Detected {
    pub reading: Reading,
    pub mapping: Vec<Mapped>,
}

impl Imported {
    /// Proposes settings for the level of this name, as it is seen in this view.
    pub fn detect(&self, level: &str, view: View) -> Result<Detected, String> {
        let reading = self.choose_cells(level);
        let map = self.map(&reading)?;
        let mut detected = Detected { reading, mapping: Vec::new() };
        match map.maker {
            Maker::Us => {}
            Maker::Plain if numbers::are_inverted(map) => detected.mapping = numbers::inverted(map),
            Maker::Plain => glyphs::detect(map, view, &mut detected),
            Maker::Editor if self.means_whole_world(level) => {
                self.detect_world(map, view, &mut detected)
            }
            Maker::Editor => detect_layered(map, view == View::Side, &mut detected),
        }
        Ok(detected)
    }

    /// The gaps between a world's levels would mislead the guesses about its layers and tiles, so those are made for
    /// each level, and the most common counts.
    fn detect_world(&self, world: &SourceMap, view: View, detected: &mut Detected) {
        let (mut votes, mut tiles) = (BTreeMap::<String, Vec<LayerUse>>::new(), BTreeMap::new());
        for own in self.level_names().filter_map(|name| self.detect(name, view).ok()) {
            own.reading
                .layers
                .into_iter()
                .for_each(|it| votes.entry(it.layer).or_default().push(it.role));
            own.mapping.into_iter().for_each(|it| _ = tiles.entry(it.source).or_insert(it.tile));
        }
        let evidence = layers::Evidence::of(world);
        let mut roles = evidence.roles(view == View::Side);
        for (layer, role) in world.layers.iter().zip(&mut roles) {
            let Some(votes) = votes.get(&layer.name) else { continue };
            let support = |role: &&LayerUse| votes.iter().filter(|it| it == role).count();
            *role = votes.iter().rev().max_by_key(support).copied().unwrap_or(*role);
            detected.reading.layers.push(LayerRole { layer: layer.name.clone(), role: *role });
        }
        objects::detect(&evidence, &roles, view == View::Side, &mut detected.reading);
        // A game that is a whole world means its ladders to lead somewhere.
        let ladders = detected.reading.objects.iter_mut().filter(|it| it.becomes == Use::Ladder);
        ladders.for_each(|it| it.becomes = Use::LadderWithHatches);
        detected.mapping = tiles.iter().map(|(source, tile)| mapped(source, tile)).collect();
    }

    /// The settings that choose a level's cells from the file. With no name it is the first level, or the
    /// first map of a text that has titles.
    pub fn choose_cells(&self, level: &str) -> Reading {
        let first = self.maps().next().filter(|_| level.is_empty() && self.levels.len() > 1);
        let mut reading = Reading { level: first.unwrap_or(level).into(), ..Reading::default() };
        if let Some(table) = &self.table {
            reading.separator = table.likely_separator();
            reading.header = table.likely_header(reading.separator);
            table.turn_level_into_header(&mut reading);
        }
        reading
    }
}

fn detect_layered(map: &SourceMap, is_side_view: bool, detected: &mut Detected) {
    let evidence = layers::Evidence::of(map);
    let roles = evidence.roles(is_side_view);
    objects::detect(&evidence, &roles, is_side_view, &mut detected.reading);
    let has_wall_objects = detected.reading.objects.iter().any(|it| it.becomes == Use::Wall);
    let open = open_tiles::find(map, &evidence, &roles, is_side_view, has_wall_objects);
    let features = if is_side_view { features::of_tiles(map, &roles) } else { Default::default() };
    let open = open.into_iter().filter(|name| !features.contains_key(name));
    detected.mapping = open.map(|name| mapped(name, "floor")).collect();
    detected.mapping.extend(features.into_iter().map(|(name, it)| mapped(name, &it.tile().name)));
    for (index, (layer, &role)) in map.layers.iter().zip(&roles).enumerate() {
        if !evidence.is_undecided(index, role) {
            detected.reading.layers.push(LayerRole { layer: layer.name.clone(), role });
        }
    }
}

fn mapped(source: &str, tile: &str) -> Mapped {
    Mapped { source: source.into(), tile: tile.into() }
}
