//! Finds the platforms, slopes, springs, hazards and water of a side view.

use std::collections::BTreeMap;

use super::layers::{Evidence, LAND, Purpose};
use crate::{
    import::{
        feature::Feature,
        lifts::is_lift,
        model::{EMPTY, MapLayer, Object, SourceMap},
        reading::{LayerUse, Use},
        vocabulary::{ENEMY, PICKUP, ROUTE, SOLID, Words},
    },
    level::Slope,
};

/// What a layer's name says that all in it is. `Walls and water` says no such thing.
fn of_layer(layer: &MapLayer) -> Option<Feature> {
    let has = |words: Words| words.occurs_in(layer.own_name());
    let is_mixed = |it: &Feature| *it != Feature::Platform && (has(SOLID) || has(LAND));
    Feature::named(layer.own_name()).filter(|it| !is_mixed(it) && !has(ROUTE))
}

/// The role of a layer of tiles that is named after a feature, unless it is only a picture.
pub fn role_of(layer: &MapLayer, purpose: Purpose) -> Option<LayerUse> {
    let is_in_play = match purpose {
        Purpose::Collision => true,
        Purpose::Solid | Purpose::Obstacles | Purpose::Unknown => layer.is_visible,
        _ => false,
    };
    let feature = of_layer(layer).filter(|_| is_in_play && !layer.holds_objects())?;
    LayerUse::all().find(|role| role.lays().and_then(Use::feature) == Some(feature))
}

/// The features among the tiles that make the ground, by the names of those tiles.
pub fn of_tiles<'a>(map: &'a SourceMap, roles: &[LayerUse]) -> BTreeMap<&'a str, Feature> {
    let layers = map.layers.iter().zip(roles);
    let ground = layers.filter(|it| !matches!(it.1, LayerUse::Ignored | LayerUse::Objects));
    let mut found = BTreeMap::new();
    for (layer, _) in ground {
        for &(index, _) in &layer.counts {
            let source = &map.sources[usize::from(index)];
            let slope = || source.is_called_slope.then(|| slope_of(layer, index))?;
            let feature = source.feature.or_else(slope).filter(|_| source.ledge.is_none());
            found.extend(feature.map(|it| (source.name.as_str(), it.on(source))));
        }
    }
    found
}

/// Names such as `slope_left` are used both ways, so a slope is taken to rise toward the ground beside
/// it. All its cells that have ground on only one side must agree.
fn slope_of(layer: &MapLayer, source: u16) -> Option<Feature> {
    let cells = layer.cells.as_ref()?;
    let mut sides = layer.painted().filter(|it| it.1 == source).filter_map(|(cell, _)| {
        match [-1, 1].map(|dx| cells.get(cell.shifted(dx, 0)) != Some(EMPTY)) {
            [false, true] => Some(Slope::Right),
            [true, false] => Some(Slope::Left),
            _ => None,
        }
    });
    sides.next().filter(|&first| sides.all(|it| it == first)).map(Feature::Slope)
}

/// The labels whose objects are all shapes of one feature, each with the use that lays it.
pub fn of_objects<'a>(evidence: &Evidence<'a>) -> BTreeMap<&'a str, Use> {
    let map = evidence.map;
    let use_of = |object: &Object| {
        let layer = &map.layers[object.layer];
        let is_thing = [ENEMY, PICKUP, ROUTE].iter().any(|it| it.occurs_in(&object.label));
        let is_picture = matches!(
            evidence.purposes[object.layer],
            Purpose::Draft | Purpose::Background | Purpose::Decoration | Purpose::Overhead
        );
        if !object.is_mere_shape() || object.ledge.is_some() || is_thing || is_picture {
            return None;
        }
        let feature = Feature::of(&object.label, &object.properties).or_else(|| of_layer(layer))?;
        Use::all().find(|it| it.feature() == Some(feature)).filter(|_| !is_lift(map, object))
    };
    let mut uses = BTreeMap::new();
    for object in &map.objects {
        let own = use_of(object);
        uses.entry(object.label.as_str())
            .and_modify(|it: &mut Option<Use>| *it = own.filter(|_| *it == own))
            .or_insert(own);
    }
    uses.into_iter().filter_map(|(label, becomes)| Some((label, becomes?))).collect()
}
