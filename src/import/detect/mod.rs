//! Works out how a map should be read, by what is common practice in its editor.

mod glyphs;
mod layers;
mod objects;
mod open_tiles;
mod side_view;
pub mod table;

use super::{
    Imported,
    model::{Maker, SourceMap},
    reading::{LayerRole, Mapped, Reading, Use},
};
use crate::level::{Jump, Moves};

/// The settings that a map seems to need.
#[derive(Debug, Default, PartialEq)]
pub struct Detected {
    pub reading: Reading,
    pub mapping: Vec<Mapped>,
    pub moves: Option<Moves>,
}

impl Imported {
    /// Proposes settings for the level of this name. With no name it is the first level, or the first map
    /// of a text that has titles.
    pub fn detect(&self, level: &str) -> Result<Detected, String> {
        let first = self.maps().next().filter(|_| level.is_empty() && self.levels.len() > 1);
        let mut reading = Reading { level: first.unwrap_or(level).into(), ..Reading::default() };
        if let Some(table) = &self.table {
            reading.separator = table.likely_separator();
            reading.header = table.likely_header(reading.separator);
            table.turn_level_into_header(&mut reading);
        }
        let map = self.map(&reading)?;
        let mut detected = Detected { reading, mapping: Vec::new(), moves: map.moves.clone() };
        match map.maker {
            Maker::Us => {}
            Maker::Plain => glyphs::detect(map, &mut detected),
            Maker::Editor => detect_layered(map, &mut detected),
        }
        Ok(detected)
    }
}

fn detect_layered(map: &SourceMap, detected: &mut Detected) {
    let evidence = layers::Evidence::of(map);
    let is_side_view = match &map.moves {
        Some(moves) => matches!(moves, Moves::Platformer(_)),
        None => side_view::is_side_view(map, &evidence),
    };
    if is_side_view && map.moves.is_none() {
        detected.moves = Some(Moves::Platformer(Jump::default()));
    }
    let roles = evidence.roles(is_side_view);
    objects::detect(map, &roles, is_side_view, &mut detected.reading);
    let has_wall_objects = detected.reading.objects.iter().any(|it| it.becomes == Use::Wall);
    let open = open_tiles::find(map, &evidence, &roles, is_side_view, has_wall_objects);
    detected.mapping = open.into_iter().map(|name| mapped(name, "floor")).collect();
    let named = map.layers.iter().zip(roles);
    detected.reading.layers =
        named.map(|(it, role)| LayerRole { layer: it.name.clone(), role }).collect();
}

fn mapped(source: &str, tile: &str) -> Mapped {
    Mapped { source: source.into(), tile: tile.into() }
}
