//! Works out what each layer is for.

use crate::import::{
    model::{MapLayer, Source, SourceMap},
    reading::Role,
    vocabulary::{COLLISION, KEY, LADDER, LOCK, NEGATION, SOLID, Words, name_collides},
};

const DRAFT: Words = Words("draft old backup unused sketch copy wip disabled");
/// What is drawn over a player.
pub const OVERHEAD: Words = Words("above over overhead overlay roof rooftop ceiling canopy fringe");
const DECORATION: Words =
    Words("foreground fg deco decor* detail shadow shading light lighting fog");
const BACKGROUND: Words = Words("background bg backdrop back parallax sky cloud");
const PICKUP: Words = Words("coin gem item pickup collect* bomb enemy enemies");
/// What makes a name such as `Moving Platforms` or `Wall tops` mean something else than a wall.
const NOT_THE_WALL: Words = Words("moving location spawn path top");

/// What a layer's name and properties suggest.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Draft,
    /// It is there only to say where a player cannot go.
    Collision,
    /// It is there only to say where a player can go.
    Walkable,
    /// It shows walls or platforms.
    Solid,
    Ladders,
    /// Its tiles are keys or locks.
    Locks,
    /// It is drawn over a player.
    Overhead,
    Decoration,
    Background,
    Unknown,
}

pub struct Evidence<'a> {
    pub map: &'a SourceMap,
    /// For each layer.
    pub purposes: Vec<Purpose>,
    /// Whether a layer or a class of objects is there only for collision, and so overrules what the
    /// others look like.
    has_authority: bool,
}

fn purpose(layer: &MapLayer, map: &SourceMap) -> Purpose {
    let named = |words: Words| words.occurs_in(&layer.name);
    let has_value = |words: Words| {
        layer.holds_values && sources_of(layer, map).any(|source| words.occurs_in(&source.name))
    };
    match layer.collides.or(name_collides(&layer.name)) {
        _ if !layer.is_visible && named(DRAFT) => Purpose::Draft,
        Some(true) => Purpose::Collision,
        _ if named(LADDER) => Purpose::Ladders,
        Some(false) if layer.collides.is_none() && !named(NEGATION) && !layer.holds_objects() => {
            Purpose::Walkable
        }
        _ if named(OVERHEAD) => Purpose::Overhead,
        _ if named(BACKGROUND) => Purpose::Background,
        _ if named(DECORATION) || named(PICKUP) => Purpose::Decoration,
        Some(false) => Purpose::Background,
        _ if named(KEY) || named(LOCK) => Purpose::Locks,
        _ if named(SOLID) && !named(NOT_THE_WALL) => Purpose::Solid,
        _ if has_value(SOLID) || has_value(COLLISION) => Purpose::Solid,
        _ => Purpose::Unknown,
    }
}

pub fn sources_of<'a>(layer: &'a MapLayer, map: &'a SourceMap) -> impl Iterator<Item = &'a Source> {
    layer.counts.iter().map(|it| &map.sources[usize::from(it.0)])
}

impl<'a> Evidence<'a> {
    pub fn of(map: &'a SourceMap) -> Self {
        let mut purposes = Vec::from_iter(map.layers.iter().map(|layer| purpose(layer, map)));
        let is_marker = |label: &str| name_collides(label) == Some(true);
        let has_authority = purposes.contains(&Purpose::Collision)
            || map
                .objects
                .iter()
                .any(|it| purposes[it.layer] != Purpose::Draft && is_marker(&it.label));
        if !has_authority && !purposes.contains(&Purpose::Solid) {
            // A game collides with an IntGrid, whatever it is called.
            let is_plain =
                |it: &(&MapLayer, &mut Purpose)| it.0.holds_values && *it.1 == Purpose::Unknown;
            let topmost = map.layers.iter().zip(&mut purposes).rfind(is_plain);
            topmost.into_iter().for_each(|(_, purpose)| *purpose = Purpose::Solid);
        }
        Self { map, purposes, has_authority }
    }

    pub fn layers(&self) -> impl Iterator<Item = (&'a MapLayer, Purpose)> {
        self.map.layers.iter().zip(self.purposes.iter().copied())
    }

    /// Whether some of a layer's tiles have a property such as `collides`.
    fn has_marked_tiles(&self, layer: &MapLayer) -> bool {
        !layer.holds_values && sources_of(layer, self.map).any(|it| it.collides == Some(true))
    }

    /// Whether the file says outright what blocks the way, so that nothing else does.
    pub fn is_explicit(&self) -> bool {
        let has_collision = |(layer, _): (&MapLayer, _)| {
            layer.is_visible && sources_of(layer, self.map).any(Source::has_collision)
        };
        self.has_authority || self.layers().any(has_collision)
    }

    pub fn roles(&self, is_side_view: bool) -> Vec<Role> {
        let has_shown_walls = self.layers().any(|it| it.1 == Purpose::Solid && it.0.is_visible);
        let is_walkable_marked = !self.has_authority && self.purposes.contains(&Purpose::Walkable);
        let is_explicit = self.is_explicit();
        let is_only_decoration = self.layers().all(|(layer, purpose)| {
            layer.holds_objects()
                || !layer.is_visible
                || !matches!(purpose, Purpose::Unknown | Purpose::Solid)
        });
        let role = |(layer, purpose): (&MapLayer, Purpose)| match purpose {
            Purpose::Draft => Role::Ignored,
            Purpose::Collision => Role::Collision,
            Purpose::Ladders => Role::Ladders,
            Purpose::Solid if layer.holds_objects() => Role::Collision,
            _ if layer.holds_objects() => Role::Objects,
            Purpose::Walkable if is_walkable_marked => Role::Ground,
            Purpose::Solid if layer.holds_values => Role::Collision,
            Purpose::Solid if !layer.is_visible && !has_shown_walls && !is_explicit => {
                Role::Collision
            }
            _ if !layer.is_visible => Role::Ignored,
            Purpose::Locks => Role::Objects,
            Purpose::Overhead => Role::Ignored,
            _ if self.has_marked_tiles(layer) => Role::Ground,
            _ if self.has_authority || is_walkable_marked || layer.holds_values => Role::Ignored,
            Purpose::Solid => Role::Collision,
            _ if is_side_view && has_shown_walls => Role::Ignored,
            // In a side view of only a foreground and a background, a player stands on the foreground.
            Purpose::Decoration
                if is_side_view && is_only_decoration && !PICKUP.occurs_in(&layer.name) =>
            {
                if is_explicit {
                    Role::Ground
                } else {
                    Role::Collision
                }
            }
            Purpose::Background | Purpose::Decoration if is_side_view => Role::Ignored,
            Purpose::Decoration if PICKUP.occurs_in(&layer.name) => Role::Ignored,
            _ if is_side_view && !is_explicit => Role::Collision,
            _ => Role::Ground,
        };
        self.layers().map(role).collect()
    }
}
