//! Fills the IntGrids of the designer's project, and bakes the tiles that its rules give.

use std::collections::{BTreeMap, BTreeSet};

use super::schema;
use crate::{art::TilesetOrigin, params::Property, tiling::Tiler};

/// Fills a layer's IntGrid, and adds the tiles that its rules give.
pub fn bake(tiler: &Tiler, layer: &mut schema::LayerInstance) {
    let (map, grid, side) = (tiler.map, tiler.map.grid, layer.grid_size as i32);
    if let Some(values) = tiler.int_grid_values(layer.layer_def_uid) {
        layer.int_grid_csv =
            map.cells().values().iter().map(|it| values[usize::from(it.0)]).collect();
    }
    for ours in &tiler.layers {
        let Some(rules) = tiler.auto_layer(ours).filter(|it| it.uid == layer.layer_def_uid) else {
            continue;
        };
        let optional = rules.groups.iter().filter(|group| group.is_optional);
        let chosen = optional.filter(|group| tiler.art.optional_rules.contains(&group.name));
        layer.optional_rules = chosen.map(|group| group.uid).collect();
        tiler.place(ours, grid.bounds(), |it| {
            let px = [it.cell.x * side + it.shift.0, it.cell.y * side + it.shift.1];
            let keys = [rules.rules[it.rule].rule.uid, it.cell.y * grid.width + it.cell.x];
            let sheet = tiler.tileset.sheet_of(it.sprite);
            layer
                .auto_layer_tiles
                .push(schema::TileInstance::of(sheet, it.sprite, px, keys, it.opacity));
        });
    }
}

/// The values of the level fields that the rules read as biomes, by the fields' uids.
pub fn biomes(tiler: &Tiler) -> BTreeMap<i32, Vec<Property>> {
    let TilesetOrigin::Ldtk(ldtk) = &tiler.tileset.origin else {
        return BTreeMap::new();
    };
    let fields = ldtk.layers.iter().flat_map(|layer| &layer.biome_field);
    let values = fields.map(|field| {
        let held = field.holding(&tiler.art.biomes).into_iter();
        (field.uid, held.map(|it| Property::Text(it.clone())).collect())
    });
    values.collect()
}

/// Whether the project's IntGrids say all that the proof knows of a map's cells. They do not if two
/// tiles that play differently get the same values, or if a tile needs an item or hurts.
pub fn int_grids_suffice(tiler: &Tiler) -> bool {
    let TilesetOrigin::Ldtk(ldtk) = &tiler.tileset.origin else { return false };
    let values =
        Vec::from_iter(ldtk.int_grids.iter().filter_map(|it| tiler.int_grid_values(it.uid)));
    let (map, mut meanings) = (tiler.map, BTreeMap::new());
    BTreeSet::from_iter(map.cells().values().chunk_by(|a, b| a == b).map(|run| run[0]))
        .into_iter()
        .all(|id| {
            let (tile, own) =
                (&map.tiles[id], Vec::from_iter(values.iter().map(|it| it[usize::from(id.0)])));
            let meaning = (tile.walkable, tile.climbable);
            tile.needs.is_none()
                && tile.step_damage == 0
                && !tile.deadly
                && *meanings.entry(own).or_insert(meaning) == meaning
        })
}

/// A warning for each layer of sprites that the designer's project has no place for.
pub fn layers_left_out<'a>(tiler: &'a Tiler) -> impl Iterator<Item = String> + 'a {
    let unruled = tiler.layers.iter().filter(|it| tiler.auto_layer(it).is_none());
    unruled.map(|it| {
        format!("the layer `{}` is left out, since LDtk's own rules place the tiles", it.name)
    })
}
