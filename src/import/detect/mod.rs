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
use super::{
    Imported,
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
            Maker::Editor => detect_layered(map, view == View::Side, &mut detected),
        }
        Ok(detected)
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
