//! Makes one map of all the levels of a hand-made world. Those that touch along their edges lie as they do in the
//! editor, so a player walks and jumps across the seams. The groups that this gives lie apart, and only portals join them.

mod portals;
mod ways;

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

pub use self::ways::{Arrival, Way};
use super::{
    limits::{Budget, grid},
    model::{EMPTY, MapLayer, Object, Source, SourceMap},
    projection::{Lattice, Pixel, Projection, extent},
    summary::{quoted, some_of},
};
use crate::grid::{Atlas, Bounds, Cell, Layer};

/// The name by which a [`Reading`](super::Reading) chooses all the levels of a file, as one world.
pub const WHOLE_WORLD: &str = "*";
pub const MOST_LEVELS: usize = 1000;

/// Where the editor shows a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Levels touch only if they have the same world and the same depth.
    pub sheet: (usize, i32),
    pub corner: Pixel,
}

pub fn merged(levels: &[(&str, &SourceMap)]) -> Result<SourceMap, String> {
    let (_, first) = *levels.first().ok_or("it has no levels")?;
    if levels.len() > MOST_LEVELS {
        return Err(format!(
            "a world has at most {MOST_LEVELS} levels, and this has {}",
            levels.len()
        ));
    }
    let shape = |map: &SourceMap| (map.grid().kind, map.projection.size, map.projection.lattice);
    if let Some((name, _)) = levels.iter().find(|(_, map)| shape(map) != shape(first)) {
        return Err(format!(
            "the cells of `{name}` differ in shape or size from those of `{}`",
            levels[0].0
        ));
    } else if !matches!(first.projection.lattice, Lattice::Rows { .. }) {
        return Err("isometric maps are imported only one at a time".into());
    }
    let (size, places) = lay_out(levels)?;
    let grid = grid(first.grid().kind, size.0.into(), size.1.into())?;
    let mut projection = Projection { grid, origin: Cell::default(), ..first.projection };
    // On hexes, the second row and column reach further than the first.
    let corners = [Cell::new(0, 0), grid.bounds().max.shifted(-1, -1)];
    let corners =
        corners.into_iter().flat_map(|min| Bounds { min, max: min.shifted(1, 1) }.cells());
    projection.centres = extent(corners.map(|cell| projection.centre(cell)));
    let mut world = SourceMap::new(first.maker, projection);
    (world.moves, world.body) = (first.moves.clone(), first.body.clone());
    let (mut budget, mut owners) = (Budget::of_cells("the layers of the world"), Vec::new());
    for (index, (&(name, map), &bounds)) in levels.iter().zip(&places).enumerate() {
        world.add_level((name, map), bounds.min, &mut budget)?;
        owners.resize(world.objects.len(), index);
        world.warnings.extend(Vec::from_iter(
            map.warnings.iter().filter(|it| !world.warnings.contains(it)).cloned(),
        ));
        world.levels.push((name.into(), bounds));
    }
    world.layers.iter_mut().for_each(MapLayer::count);
    world.warnings.extend(overlap_warning(&world.levels));
    ways::join(&mut world, &owners);
    Ok(world)
}

/// The size of the whole, and the cells of each level in it.
fn lay_out(levels: &[(&str, &SourceMap)]) -> Result<((u32, u32), Vec<Bounds>), String> {
    let in_editor = |&(_, map): &(&str, &SourceMap)| {
        let (projection, last) = (&map.projection, map.grid().bounds().max);
        let place = map.place.filter(|_| projection.is_orthogonal());
        let cell = |axis: usize| {
            let pixel = place.map_or(0.0, |it| it.corner[axis] + projection.frame()[0][axis]);
            (pixel / projection.size[axis]).round().clamp(-1e8, 1e8) as i32
        };
        let min = Cell::new(cell(0), cell(1));
        (place.map(|it| it.sheet), Bounds { min, max: min.shifted(last.x, last.y) })
    };
    let (places, mut groups) =
        (Vec::from_iter(levels.iter().map(in_editor)), UnionFind::new(levels.len()));
    for (index, (sheet, bounds)) in places.iter().enumerate() {
        for (other, (its_sheet, its_bounds)) in places[..index].iter().enumerate() {
            if sheet.is_some() && sheet == its_sheet && bounds.grown(1).overlaps(*its_bounds) {
                groups.union(index, other);
            }
        }
    }
    let (groups, mut extents) = (groups.into_labeling(), BTreeMap::<usize, Bounds>::new());
    for (&group, &(_, bounds)) in groups.iter().zip(&places) {
        extents.entry(group).and_modify(|it| *it = it.joined(bounds)).or_insert(bounds);
    }
    let sizes = Vec::from_iter(extents.values().map(|it| (it.size().0 as u32, it.size().1 as u32)));
    let atlas = Atlas::of(&sizes).checked()?;
    let corners = BTreeMap::from_iter(extents.keys().zip(atlas.corners));
    let placed = |(group, &(_, Bounds { min, max })): (&usize, &(_, Bounds))| {
        let (from, to) = (extents[group].min, corners[group]);
        let [min, max] = [min, max].map(|cell| cell.shifted(to.x - from.x, to.y - from.y));
        Bounds { min, max }
    };
    Ok((atlas.size, groups.iter().zip(&places).map(placed).collect()))
}

fn overlap_warning(levels: &[(String, Bounds)]) -> Option<String> {
    let pairs = levels.iter().enumerate().filter_map(|(index, (name, bounds))| {
        let (under, _) = levels[..index].iter().find(|it| it.1.overlaps(*bounds))?;
        Some(format!("{} over {}", quoted(name), quoted(under)))
    });
    let pairs = Some(some_of(pairs)).filter(|it| !it.is_empty())?;
    Some(format!("some levels overlap, and the tiles of both are laid there: {pairs}"))
}

impl SourceMap {
    /// Adds a level's cells, objects and picture, with its top left on `corner`. Layers of one name become one.
    fn add_level(
        &mut self,
        (name, level): (&str, &Self),
        corner: Cell,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let [from, to] = [level.projection.centre(Cell::default()), self.projection.centre(corner)];
        let moved = |[x, y]: Pixel| [x + to[0] - from[0], y + to[1] - from[1]];
        let images = self.scenery.add_all(&level.scenery, moved);
        let mut sources = vec![EMPTY];
        for source in &level.sources[1..] {
            let cutout = source.cutout.map(|it| it.in_images(&images));
            sources.push(self.number_of(Source { gid: None, cutout, ..source.clone() }, budget)?);
        }
        let (mut layers, mut next) = (Vec::new(), 0);
        for layer in &level.layers {
            let is_same = |it: &MapLayer| {
                it.name == layer.name && it.holds_objects() == layer.holds_objects()
            };
            let index = match self.layers.iter().position(is_same) {
                Some(index) => index,
                None => {
                    budget.spend(self.grid().area())?;
                    let cells = layer.cells.as_ref().map(|_| Layer::zeroed(self.grid()));
                    let &MapLayer { is_visible, collides, holds_values, .. } = layer;
                    self.layers.insert(
                        next,
                        MapLayer {
                            is_visible,
                            collides,
                            holds_values,
                            cells,
                            ..MapLayer::named(&layer.name)
                        },
                    );
                    let above = self.objects.iter_mut().map(|it| &mut it.layer).chain(&mut layers);
                    above.filter(|it| **it >= next).for_each(|it| *it += 1);
                    next
                }
            };
            if let Some(cells) = &mut self.layers[index].cells {
                for (cell, source) in layer.drawn() {
                    cells[cell.shifted(corner.x, corner.y)] = sources[usize::from(source)];
                }
            }
            layers.push(index);
            next = index + 1;
        }
        let (first, origin) = (self.objects.len(), level.projection.origin);
        // A message gives a cell of the whole as its own level has it.
        let title =
            |Object { title, cell, .. }: &Object| match title.strip_suffix(&cell.to_string()) {
                Some(title) => format!("{title}{}", cell.shifted(corner.x, corner.y)),
                None => format!("{title} of {}", quoted(name)),
            };
        self.objects.extend(level.objects.iter().map(|object| Object {
            title: title(object),
            layer: layers[object.layer],
            cell: object.cell.shifted(corner.x, corner.y),
            outline: object.outline.clone().mapped(moved),
            references:
                object.references.iter().map(|(name, it)| (name.clone(), first + it)).collect(),
            origin: Some(origin.shifted(-corner.x, -corner.y)),
            ..object.clone()
        }));
        self.other_names.extend(level.other_names.iter().cloned());
        Ok(())
    }

    /// The index of a source, which is added if the map lacks it.
    fn number_of(&mut self, source: Source, budget: &mut Budget) -> Result<u16, String> {
        budget.spend(self.sources.len() / 16)?;
        let index = self.sources.iter().position(|it| *it == source).unwrap_or(self.sources.len());
        self.sources.extend((index == self.sources.len()).then_some(source));
        index.try_into().map_err(|_| "its levels have too many kinds of cell together".into())
    }
}
