//! Works out what each layer is for.
//!
//! 1. A layer named like `Collision`, `Solid` or `Blocked` is `Collision`, even if it is hidden. One of its
//!    tiles is taken for open if its class says so, if its picture is blank, or if the layer has no empty
//!    cell. Where the picture is missing, tile 0 of a tileset named `collision` is open if the layer also
//!    uses tile 1.
//! 2. `Walls`, `Platforms`, `Obstacles` and an IntGrid are `Collision` too, unless they only show what such a
//!    layer already covers, or are a wall behind the player. In a map with no collision data, so are `Water`,
//!    `Trees` and `Fences`.
//! 3. A layer whose tiles have a property such as `collides` is `Ground`. Other layers are `Ground` as well,
//!    or `Ignored` if the map has a collision layer. A layer named `Walkable` is the only floor.
//! 4. Hidden drafts, roofs and `Above Player` are `Ignored`, and so are a side view's backgrounds and
//!    pickups.
//! 5. A layer of wall shapes that also holds enemies, pickups or paths is `Objects`, and each other name in
//!    it is `Wall`. The line along which a platform moves is left out.
//! 6. Seen from above, a layer such as `Lava` or `Spikes` that would make no wall gets no role, so that the
//!    designer decides.

use std::collections::BTreeSet;

use super::{
    features,
    objects::{is_actor, is_stray},
};
use crate::{
    grid::Layer,
    import::{
        limits::Budget,
        model::{EMPTY, MapLayer, Object, Source, SourceMap},
        reading::LayerUse,
        vocabulary::{
            BARRIER, COLLISION, HAZARD, KEY, LADDER, LIQUID, LOCK, NEGATION, OBSTACLE, ROUTE,
            SOLID, SOLID_SUFFIX, Words, name_collides,
        },
    },
};

const DRAFT: Words = Words("draft backup unused sketch wip disabled");
/// These words mark a draft only in a layer's own name, since a group may be an `Old Town`.
const FORMER: Words = Words("old copy");
/// The names of layers that are drawn over a player.
const OVERHEAD: Words = Words("above over overhead overlay roof rooftop ceiling canopy fringe");
/// The names of the ground, which is floor in a view from above and solid in a side view.
pub const LAND: Words = Words("ground terrain floor grass");
const DECORATION: Words =
    Words("foreground fg deco decor* detail shadow shading light lighting fog");
const BACKGROUND: Words = Words("background bg backdrop back parallax sky cloud");
const THINGS: Words = Words("coin gem item pickup collect* bomb enemy enemies");
/// Words that make a name such as `Platform spawns` or `Wall tops` mean something else than a wall.
const NOT_THE_WALL: Words = Words("location spawn top");

/// What a layer's name and properties suggest.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Draft,
    /// The layer is there only to say where a player cannot go.
    Collision,
    /// The layer is there only to say where a player can go.
    Walkable,
    /// The layer shows walls or platforms.
    Solid,
    /// The layer shows water, trees or the like, which block the way unless the map says what does.
    Obstacles,
    Ladders,
    /// The layer's tiles are keys or locks.
    Locks,
    /// The layer is drawn over a player.
    Overhead,
    Decoration,
    Background,
    Unknown,
}

pub struct Evidence<'a> {
    pub map: &'a SourceMap,
    /// The purpose of each layer.
    pub purposes: Vec<Purpose>,
    /// The cells of the layers and objects that are there only for collision, if the map has such.
    marked: Option<Layer<bool>>,
    /// Whether the file says outright what blocks the way, so that no name is taken to say so.
    pub is_explicit: bool,
}

fn purpose(layer: &MapLayer, map: &SourceMap) -> Purpose {
    let has_value = |words: Words| {
        layer.holds_values && sources_of(layer, map).any(|source| words.occurs_in(&source.name))
    };
    let by_name = |name: &str| {
        let named = |words: Words| words.occurs_in(name);
        let is_tiles = !layer.holds_objects();
        Some(match layer.collides.or(name_collides(name)) {
            Some(true) => Purpose::Collision,
            _ if named(LADDER) => Purpose::Ladders,
            Some(false) if layer.collides.is_none() && !named(NEGATION) && is_tiles => {
                Purpose::Walkable
            }
            _ if named(OVERHEAD) => Purpose::Overhead,
            _ if named(BACKGROUND) => Purpose::Background,
            _ if named(DECORATION) || named(THINGS) => Purpose::Decoration,
            Some(false) => Purpose::Background,
            _ if named(KEY) || named(LOCK) => Purpose::Locks,
            _ if named(NOT_THE_WALL) || named(ROUTE) => return None,
            _ if named(SOLID) || named(LIQUID) && layer.holds_values => Purpose::Solid,
            _ if is_tiles && (named(LIQUID) || named(OBSTACLE)) => Purpose::Obstacles,
            _ => return None,
        })
    };
    let is_in_collision_group = name_collides(&layer.name) == Some(true);
    match by_name(layer.own_name()).or_else(|| by_name(&layer.name)) {
        _ if !layer.is_visible
            && (DRAFT.occurs_in(&layer.name) || FORMER.occurs_in(layer.own_name())) =>
        {
            Purpose::Draft
        }
        Some(Purpose::Solid | Purpose::Obstacles) if is_in_collision_group => Purpose::Collision,
        Some(purpose) => purpose,
        None if [SOLID, COLLISION, LIQUID].into_iter().any(has_value) => Purpose::Solid,
        None => Purpose::Unknown,
    }
}

pub fn sources_of<'a>(layer: &'a MapLayer, map: &'a SourceMap) -> impl Iterator<Item = &'a Source> {
    layer.counts.iter().map(|it| &map.sources[usize::from(it.0)])
}

/// Whether some of a layer's tiles have a property such as `collides` or `enter_from`.
fn has_marked_tiles(layer: &MapLayer, map: &SourceMap) -> bool {
    !layer.holds_values
        && sources_of(layer, map).any(|it| it.collides == Some(true) || it.ledge.is_some())
}

fn marked_cells(map: &SourceMap, purposes: &[Purpose]) -> Option<Layer<bool>> {
    let markers = Vec::from_iter(map.objects.iter().filter(|it| match purposes[it.layer] {
        Purpose::Draft => false,
        _ if is_stray(it) => false,
        purpose => {
            purpose == Purpose::Collision
                || name_collides(it.label.trim_end_matches(SOLID_SUFFIX)) == Some(true)
        }
    }));
    if markers.is_empty() && !purposes.contains(&Purpose::Collision) {
        return None;
    }
    let (mut marked, mut budget) =
        (Layer::filled(map.grid(), false), Budget::of_cells("its shapes"));
    let layers = map.layers.iter().zip(purposes).filter(|it| *it.1 == Purpose::Collision);
    let of_layers = layers.flat_map(|(layer, _)| layer.drawn().map(|it| it.0));
    let of_shapes =
        markers.iter().map_while(|it| it.outline.cells(&map.projection, &mut budget).ok());
    of_layers.chain(of_shapes.flatten()).for_each(|cell| marked[cell] = true);
    Some(marked)
}

impl<'a> Evidence<'a> {
    pub fn of(map: &'a SourceMap) -> Self {
        let mut purposes = Vec::from_iter(map.layers.iter().map(|layer| purpose(layer, map)));
        let marked = marked_cells(map, &purposes);
        let are_walls = |(layer, purpose): (&MapLayer, &Purpose)| {
            *purpose == Purpose::Solid && !LIQUID.occurs_in(&layer.name)
        };
        if marked.is_none() && !map.layers.iter().zip(&purposes).any(are_walls) {
            // A game collides with an IntGrid, whatever it is called.
            let is_plain =
                |it: &(&MapLayer, &mut Purpose)| it.0.holds_values && *it.1 == Purpose::Unknown;
            let topmost = map.layers.iter().zip(&mut purposes).rfind(is_plain);
            topmost.into_iter().for_each(|(_, purpose)| *purpose = Purpose::Solid);
        }
        let has_collision = |(layer, purpose): (&MapLayer, &Purpose)| match layer.is_visible {
            true => sources_of(layer, map).any(Source::has_collision),
            false => *purpose != Purpose::Draft && has_marked_tiles(layer, map),
        };
        let is_explicit = marked.is_some() || map.layers.iter().zip(&purposes).any(has_collision);
        Self { map, purposes, marked, is_explicit }
    }

    pub fn layers(&self) -> impl Iterator<Item = (&'a MapLayer, Purpose)> {
        self.map.layers.iter().zip(self.purposes.iter().copied())
    }

    /// Whether the map's collision data misses most of the layer's cells that `counts` picks. If the data
    /// covers most of them, the layer is only a picture of those walls, and the rest are open on purpose.
    fn is_unaccounted(&self, layer: &MapLayer, counts: impl Fn(&Source) -> bool) -> bool {
        let cells = layer.drawn().filter(|it| counts(&self.map.sources[usize::from(it.1)]));
        let is_marked = |cell| self.marked.as_ref().is_some_and(|marked| marked[cell]);
        cells.map(|(cell, _)| if is_marked(cell) { -3 } else { 1 }).sum::<i64>() > 0
    }

    /// Whether the objects of a layer are mostly walls.
    pub fn holds_walls(&self, layer: usize) -> bool {
        matches!(self.purposes[layer], Purpose::Collision | Purpose::Solid)
    }

    pub fn has_markers(&self) -> bool {
        self.marked.is_some()
    }

    /// Whether a layer that is named like walls is the picture of a wall behind the player, in a map
    /// that marks its collision elsewhere.
    fn is_backdrop(&self, layer: &MapLayer, is_side_view: bool) -> bool {
        let (Some(marked), Some(cells)) = (&self.marked, &layer.cells) else { return false };
        let open = marked.values().iter().filter(|&&it| !it).count();
        let covered = layer.drawn().filter(|it| !marked[it.0]).count();
        let is_thing = |it: &&Object| self.purposes[it.layer] != Purpose::Draft && is_actor(it);
        let things = self.map.objects.iter().filter(is_thing);
        let under =
            things.filter_map(|it| cells.get(it.cell.shifted(-layer.shift.0, -layer.shift.1)));
        is_side_view && Words("wall").occurs_in(layer.own_name())
            || 10 * covered > 9 * open
            || under.map(|source| if source == EMPTY { -1 } else { 1 }).sum::<i64>() > 0
    }

    /// Whether a layer looks like something that stops or kills a player, and yet makes no wall. It is given
    /// no role, so that the designer has to decide.
    pub fn is_undecided(&self, index: usize, role: LayerUse) -> bool {
        let (layer, purpose) = (&self.map.layers[index], self.purposes[index]);
        let is_solid = |it: &Source| it.has_collision() || it.is_solid_by_name();
        let makes_no_wall = match role {
            LayerUse::Ignored => true,
            LayerUse::Ground => !sources_of(layer, self.map).any(is_solid),
            _ => false,
        };
        // The lowest layer may be a sea that lies under everything.
        let is_over_another = self.map.layers[..index].iter().any(|it| !it.holds_objects());
        (layer.is_visible && is_over_another && makes_no_wall)
            && matches!(purpose, Purpose::Obstacles | Purpose::Unknown)
            && [BARRIER, HAZARD, LIQUID].iter().any(|it| it.occurs_in(layer.own_name()))
            && self.is_unaccounted(layer, |_| true)
    }

    pub fn roles(&self, is_side_view: bool) -> Vec<LayerUse> {
        let (map, is_explicit, has_markers) = (self.map, self.is_explicit, self.has_markers());
        let shown = || self.layers().filter(|it| it.0.is_visible && !it.0.holds_objects());
        let has_shown_walls = shown().any(|it| it.1 == Purpose::Solid);
        let has_shown_marks = shown().any(|it| has_marked_tiles(it.0, map));
        let has_bridges = shown().any(|it| Words("bridge").occurs_in(&it.0.name));
        let is_walkable_marked = !has_markers && self.purposes.contains(&Purpose::Walkable);
        let is_only_decoration =
            shown().all(|it| !matches!(it.1, Purpose::Unknown | Purpose::Solid));
        let lowest = shown().next().map(|it| &it.0.name);
        let strays = map.objects.iter().filter(|it| is_stray(it));
        let mixed = BTreeSet::from_iter(strays.map(|it| it.layer));
        let has_other_ground = shown().count() > 1 || self.purposes.contains(&Purpose::Solid);
        let is_full = |layer: &MapLayer| 20 * layer.drawn().count() > 19 * map.grid().area();
        let role = |(index, (layer, purpose)): (usize, (&MapLayer, Purpose))| {
            let named = |words: Words| words.occurs_in(layer.own_name());
            if let Some(role) =
                features::role_of(layer, purpose).filter(|_| is_side_view && !is_full(layer))
            {
                return role;
            }
            match purpose {
                Purpose::Draft => LayerUse::Ignored,
                Purpose::Collision | Purpose::Solid if mixed.contains(&index) => LayerUse::Objects,
                Purpose::Collision => LayerUse::Collision,
                Purpose::Ladders => LayerUse::Ladders,
                Purpose::Solid if layer.holds_objects() || layer.holds_values => {
                    LayerUse::Collision
                }
                _ if layer.holds_objects() => LayerUse::Objects,
                Purpose::Walkable if is_walkable_marked => LayerUse::Ground,
                // A hidden layer is a draft, unless it is all that says where the walls are.
                _ if !layer.is_visible => match has_marked_tiles(layer, map) {
                    true if !has_shown_marks && !has_markers => LayerUse::Ground,
                    _ if purpose == Purpose::Solid && !has_shown_walls && !is_explicit => {
                        LayerUse::Collision
                    }
                    _ => LayerUse::Ignored,
                },
                Purpose::Locks => LayerUse::Objects,
                Purpose::Overhead => LayerUse::Ignored,
                _ if has_marked_tiles(layer, map) => LayerUse::Ground,
                _ if is_walkable_marked || layer.holds_values => LayerUse::Ignored,
                Purpose::Solid if self.is_backdrop(layer, is_side_view) => LayerUse::Ignored,
                Purpose::Solid if self.is_unaccounted(layer, |_| true) => LayerUse::Collision,
                _ if is_side_view => match purpose {
                    Purpose::Unknown if has_shown_walls && !has_markers && named(LAND) => {
                        LayerUse::Collision
                    }
                    _ if has_markers || has_shown_walls || named(THINGS) => LayerUse::Ignored,
                    Purpose::Background | Purpose::Obstacles => LayerUse::Ignored,
                    // Where there is only a foreground and a background, a player stands on the first.
                    Purpose::Decoration if !is_only_decoration => LayerUse::Ignored,
                    _ if is_explicit => LayerUse::Ground,
                    // What fills the map is behind the player.
                    _ if is_full(layer) && has_other_ground => LayerUse::Ignored,
                    _ => LayerUse::Collision,
                },
                Purpose::Decoration if named(THINGS) => LayerUse::Ignored,
                // Only its tiles say how far an unbounded map reaches.
                _ if has_markers && !map.is_unbounded => {
                    if self.is_unaccounted(layer, |it| it.has_shapes) {
                        LayerUse::Ground
                    } else {
                        LayerUse::Ignored
                    }
                }
                Purpose::Obstacles if is_explicit || has_bridges => LayerUse::Ground,
                // A sea that lies under everything is left as empty cells, which are wall.
                Purpose::Obstacles if lowest == Some(&layer.name) && shown().count() > 1 => {
                    LayerUse::Ignored
                }
                Purpose::Obstacles => LayerUse::Collision,
                _ => LayerUse::Ground,
            }
        };
        self.layers().enumerate().map(role).collect()
    }
}
