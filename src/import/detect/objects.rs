//! Works out what a map's objects are, by their classes and names.

use std::collections::BTreeMap;

use super::{
    features,
    layers::{Evidence, sources_of},
};
use crate::{
    import::{
        model::Object,
        outline::Outline,
        reading::{LayerUse, ObjectUse, Reading, Use},
        vocabulary::{
            COLLISION, DOOR, ENEMY, KEY, KEY_SUFFIX, LADDER, LOCK, LOCKED_SUFFIX, PICKUP, ROUTE,
            SOLID, SOLID_SUFFIX, Words, name_collides, words_of,
        },
    },
    level::{EntityKind, Role},
};

/// The names of objects that have no bearing on where a player can go.
const SCENERY: Words =
    Words("event particle* effect sound music light camera comment note deco decor*");
const CHEST: Words = Words("chest treasure loot");
const LEVER: Words = Words("button lever switch plate");
const START: Words = Words("start player hero entrance spawn spawnpoint");
const EXIT: Words = Words("exit goal finish end");
const PLACE: Words = Words(
    "point position pos location marker object tile area zone level door stair flag portal sign solid 1",
);

/// Whether an object is a start, an exit, an enemy or something to pick up, and so is where a player can be.
pub fn is_actor(object: &Object) -> bool {
    let role = object.kind.map(Role::of_kind).or_else(|| use_by_words(&object.label)?.role());
    matches!(role, Some(Role::Start | Role::Exit | Role::Enemy | Role::Item | Role::Key))
}

/// Whether a shape is an enemy, a pickup or a path, which is no wall even in a layer of walls.
pub fn is_stray(object: &Object) -> bool {
    let has = |words: Words| words.occurs_in(&object.label);
    let is_thing = (has(ENEMY) || has(PICKUP)) && !has(SOLID) && !has(CHEST) && !has(DOOR);
    let is_path = has(ROUTE) && matches!(object.outline, Outline::Line(_));
    object.is_mere_shape()
        && object.collides != Some(true)
        && (is_thing || is_path)
        && !has(COLLISION)
}

/// Whether an object is the line along which something moves. Such a line is often named after that thing.
fn is_path(object: &Object, evidence: &Evidence) -> bool {
    let has = |words: Words| words.occurs_in(&object.label);
    let is_named_so = has(ROUTE) || ROUTE.occurs_in(&evidence.map.layers[object.layer].name);
    let is_lift =
        has(Words("platform")) && evidence.has_markers() && !evidence.holds_walls(object.layer);
    matches!(object.outline, Outline::Line(_)) && (is_named_so || is_lift) && !has(COLLISION)
}

pub fn detect(evidence: &Evidence, roles: &[LayerUse], is_side_view: bool, reading: &mut Reading) {
    let map = evidence.map;
    let mut groups = BTreeMap::<&str, Vec<&Object>>::new();
    for object in &map.objects {
        let has_own_use = match roles[object.layer] {
            LayerUse::Ignored => false,
            LayerUse::Objects => true,
            _ => {
                !object.is_mere_shape()
                    || use_by_words(&object.label).is_some_and(Use::can_be_among_walls)
            }
        };
        if has_own_use {
            groups.entry(&object.label).or_default().push(object);
        }
    }
    // A spawn point may be an enemy's, so it is the start only if the map has no other.
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_cached_key(|group| Words("spawn*").occurs_in(group.0));
    let mut uses = BTreeMap::new();
    let mut taken = Vec::from_iter(map.objects.iter().filter_map(|it| it.kind.map(Use::of_kind)));
    taken.retain(|it| matches!(it, Use::Entity(Role::Start) | Use::Entity(Role::Exit)));
    taken.dedup();
    for (label, objects) in groups {
        let Some(becomes) = use_of(label, &objects, evidence, is_side_view) else { continue };
        // A level has one start and one exit, and of several it is not clear which is meant.
        if matches!(becomes, Use::Entity(Role::Start) | Use::Entity(Role::Exit)) {
            // Each map of a world may have a start, to be tried alone, and the first is then the game's.
            let is_in_each =
                becomes == Use::Entity(Role::Start) && objects.len() <= map.levels.len();
            if objects.len() > 1 && !is_in_each
                || ENEMY.occurs_in(&map.layers[objects[0].layer].name)
                || taken.contains(&becomes)
            {
                continue;
            }
            taken.push(becomes);
        }
        uses.insert(label, becomes);
    }
    if is_side_view {
        let is_ground = |label: &str| use_by_words(label).is_none();
        uses.extend(features::of_objects(evidence).into_iter().filter(|it| is_ground(it.0)));
    }
    for (layer, role) in map.layers.iter().zip(roles) {
        for source in sources_of(layer, map) {
            let found = match (role, source.class()) {
                (LayerUse::Objects, class) => {
                    let label = class.unwrap_or(&layer.name);
                    use_by_words(label).map(|becomes| (label, becomes))
                }
                (LayerUse::Ground, Some(class)) => {
                    let kind = EntityKind::named(class).filter(|it| !it.is_mechanism());
                    kind.map(|kind| (class, Use::of_kind(kind)))
                }
                _ => None,
            };
            uses.extend(found);
        }
    }
    reading.objects = uses
        .into_iter()
        .map(|(label, becomes)| ObjectUse { label: label.into(), becomes })
        .collect();
}

/// Guesses what the objects of one label are. There is no guess if they name their own kind, or it is unclear.
fn use_of(
    label: &str,
    objects: &[&Object],
    evidence: &Evidence,
    is_side_view: bool,
) -> Option<Use> {
    let all = |test: &dyn Fn(&Object) -> bool| objects.iter().all(|it| test(it));
    let is_refined = label.ends_with(LOCKED_SUFFIX) || label.ends_with(KEY_SUFFIX);
    if all(&|it| it.kind.is_some()) && !is_refined {
        return None;
    }
    let is_shape = all(&|it| !it.outline.points().is_empty());
    let is_marker = name_collides(label.trim_end_matches(SOLID_SUFFIX)) == Some(true);
    let moves =
        ROUTE.occurs_in(label) || all(&|it| ROUTE.occurs_in(&evidence.map.layers[it.layer].name));
    let is_wall = is_marker
        || is_shape && SOLID.occurs_in(label) && !moves && !Words("secret").occurs_in(label)
        || is_shape && !is_side_view && all(&|it| it.ledge.is_some());
    let is_among_walls = |it: &&Object| {
        evidence.holds_walls(it.layer)
            && it.is_mere_shape()
            && it.collides != Some(false)
            && !is_stray(it)
    };
    // Seen from the side, a tile is placed as an object so that it can move, as a crate or a lift does.
    let may_move = is_side_view && all(&|it| it.shows_tile);
    let collides = !may_move && all(&|it| it.collides.unwrap_or(it.has_shapes));
    match use_by_words(label) {
        _ if all(&|it| is_path(it, evidence)) => Some(Use::Nothing),
        becomes if objects.iter().any(is_among_walls) => {
            becomes.filter(|it| it.can_be_among_walls()).or(Some(Use::Wall))
        }
        // Nothing says whether a solid door ever opens, so it is left for a warning to name.
        Some(Use::Entity(Role::Door)) if all(&|it| it.collides == Some(true)) => None,
        Some(Use::Entity(Role::Enemy))
            if COLLISION.occurs_in(label.trim_end_matches(SOLID_SUFFIX)) =>
        {
            None
        }
        Some(Use::Ladder) => Some(Use::Ladder),
        _ if is_wall => Some(Use::Wall),
        None | Some(Use::Nothing) if collides => Some(Use::Wall),
        becomes => becomes,
    }
}

fn use_by_words(label: &str) -> Option<Use> {
    let has = |words: Words| words.occurs_in(label);
    // `Player Death Zones` is no start, and `End of patrol` no exit.
    let is_only = |words: Words| {
        has(words) && words_of(label).iter().all(|word| words.has(word) || PLACE.has(word))
    };
    let (is_small, is_item) = (has(Words("small")), has(PICKUP) || has(CHEST));
    let rules = [
        (has(LADDER), Use::Ladder),
        (has(Words("secret hidden")) && (has(DOOR) || has(SOLID)), Use::Entity(Role::SecretDoor)),
        (has(LEVER), Use::Entity(Role::Prop)),
        (is_item && has(LOCK), Use::Entity(Role::Item)),
        (has(LOCK) && is_small, Use::Entity(Role::SmallLock)),
        (label.ends_with(KEY_SUFFIX), Use::Entity(Role::Key)),
        (has(KEY) && is_small, Use::Entity(Role::SmallKey)),
        (
            has(LOCK) || has(KEY) && has(DOOR) && !label.to_lowercase().ends_with("key"),
            Use::Entity(Role::Lock),
        ),
        (has(KEY), Use::Entity(Role::Key)),
        (is_only(EXIT), Use::Entity(Role::Exit)),
        (is_only(START), Use::Entity(Role::Start)),
        (has(DOOR), Use::Entity(Role::Door)),
        (has(SCENERY), Use::Nothing),
        (has(ENEMY), Use::Entity(Role::Enemy)),
        (is_item, Use::Entity(Role::Item)),
        (has(Words("npc sign")), Use::Entity(Role::Prop)),
    ];
    rules.into_iter().find(|rule| rule.0).map(|rule| rule.1)
}
