//! Tiled maps.

mod cells;
mod footprint;
mod layers;
mod model;
pub(super) mod notation;
mod objects;
mod placement;
mod properties;
mod tilesets;
pub(super) mod world;

pub use self::objects::{KIND_PROPERTY, object_anchor};
use self::{
    model::{PropertyFile, TiledMapFile},
    objects::ObjectReader,
    placement::TiledGeometry,
    tilesets::{GID_BITS, Tilesets, flips},
};
use super::{
    character::{body_in, moves_in},
    limits::Budget,
    model::{Maker, Numbering, Source, SourceMap},
    scenery::Scenery,
    side_files::SideFiles,
};

pub fn read(text: &str, files: &mut SideFiles) -> Result<SourceMap, String> {
    let mut file: TiledMapFile = notation::parse(text)?;
    let (mut scenery, mut bytes) = (Scenery::default(), Budget::of_bytes("its layers and objects"));
    let mut tilesets = Tilesets::read(std::mem::take(&mut file.tilesets), files, &mut scenery)?;
    let is_maker = |it: &PropertyFile| it.name == "generator" && it.value == "levelloom";
    let (has_diagram, has_art) = (tilesets.has("levelloom"), file.properties.iter().any(is_maker));
    let is_ours = has_diagram || has_art;
    let (mut top, mut outlined) = (std::mem::take(&mut file.layers), None);
    if is_ours {
        outlined = top.extract_if(.., |layer| layer.name == "cells").next();
        top.retain(|layer| !["walls", "rooms"].contains(&layer.name.as_str()));
    }
    // A sheet's sprites that lie over the diagram are only a picture of its `tiles` layer.
    if has_diagram && has_art {
        top.retain(|layer| layer.name == "tiles" || layer.data.is_none());
    }
    let mut layers = layers::flattened(top, &mut bytes)?;
    let placement = TiledGeometry::of(&file, &layers)?;
    let mut map = match outlined {
        Some(layer) => cells::read(&file, &layer.objects)?,
        None => {
            SourceMap::new(if is_ours { Maker::Us } else { Maker::Editor }, placement.projection)
        }
    };
    (map.scenery, map.is_unbounded) = (scenery, layers.iter().any(|it| !it.file.chunks.is_empty()));
    // The tiles of an export in a designer's tileset are only a picture of its `cells` layer.
    let has_cells = !map.layers.is_empty();
    let (mut numbering, mut cells) = (Numbering::default(), Budget::of_cells("its layers"));
    let (path, mut objects) = (files.map, ObjectReader::new(is_ours, files, bytes));
    for layer in &mut layers {
        let index = map.layers.len();
        let read = layer.cells(&placement, &tilesets, &mut map.scenery, &mut numbering, &mut cells);
        let painted = read.map_err(|cause| format!("layer `{}`: {cause}", layer.name))?;
        layer.draw_image(&placement, path, &mut map.scenery);
        let painted = painted.filter(|_| !has_cells);
        if painted.is_some() || objects.read(layer, index, &placement, &mut tilesets, &mut map)? {
            map.layers.push(layer.finished(painted, &placement));
        } else {
            map.other_names.push(layer.name.clone());
        }
        if layer.file.parallaxx.is_some_and(|speed| speed != 1.0) {
            map.other_names.push("parallax".into());
        }
    }
    objects.resolve_references(&mut map);
    if !has_cells {
        numbering.finish(&mut map, |gid| {
            let source = tilesets.source(gid & GID_BITS);
            Source {
                footprint: footprint::of(gid, &source, &tilesets, &placement.projection),
                flips: flips(gid),
                ..source
            }
        })?;
    }
    map.other_names.extend(file.properties.iter().map(|it| it.name.clone()));
    let values = properties::values(&file.properties);
    (map.moves, map.body) = (moves_in(&values), body_in(&values));
    map.tell_layers_apart();
    Ok(map)
}
