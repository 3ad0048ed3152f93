//! The prefabs that a pass may use, in each of their orientations.

use std::{cell::OnceCell, collections::BTreeSet, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Blueprint, Demand, HomedPrefab, Prefab, Records, RoomPart,
    demand::Fit,
    roll::flipped,
    shapes::{PrefabShapes, Turning, number_in},
    source::MARGIN,
};
use crate::{
    arrangement::{RoomPlacement, Shape, ShapeSite},
    grid::{Axial, Bounds, Cell, Grid},
    level::{AreaId, Entity, Map, PlacedPrefab, TileId},
    params::{Problem, words::counted},
    passes::{Library, Shortfall, kept::ArrangedRoom},
    progress::locked,
    random::{Stream, scramble, scramble_text},
};

/// A blueprint at a place in the level.
#[derive(Clone, Copy)]
pub struct PlacedBlueprint<'s, 'a> {
    pub blueprint: &'s Blueprint<'a>,
    pub(super) fit: &'s Fit,
    orientation: Turning,
    origin: Cell,
}

impl PlacedBlueprint<'_, '_> {
    /// The level's cell for one of the blueprint's.
    pub fn locate(&self, cell: Cell) -> Cell {
        let grid = self.blueprint.grid();
        grid.offset(self.origin, self.orientation.offset(grid, cell))
    }

    /// One of the blueprint's entities on its cells of the level, and turned as the room is.
    pub(super) fn locate_entity(&self, entity: &Entity) -> Entity {
        let Turning { turns, is_flipped, .. } = self.orientation;
        entity.clone().turned(self.blueprint.grid(), self.locate(entity.cell), turns, is_flipped)
    }

    /// The level's tile for one of the blueprint's.
    pub(super) fn tile(&self, tile: TileId) -> TileId {
        if self.orientation.is_flipped { flipped(tile, &self.blueprint.bare.tiles) } else { tile }
    }

    pub fn placed(&self) -> PlacedPrefab {
        let origin = self.locate(Cell::new(MARGIN, MARGIN));
        let outline = self.blueprint.cells(RoomPart::Outline).map(|cell| self.locate(cell));
        PlacedPrefab {
            name: self.blueprint.prefab.name.clone(),
            flipped: self.orientation.is_flipped,
            turns: self.orientation.turns as u8,
            origin: (origin.x, origin.y),
            bounds: Bounds::around(outline).unwrap_or(Bounds::of(origin)),
        }
    }
}

pub struct Stock<'a> {
    library: Library<'a>,
    /// A level of one cell, with the grid, moves and tiles that prefabs are read with.
    like: Map,
    records: Arc<Records>,
    /// The prefabs, each with its blueprint once that has been needed, and their indices by their addresses.
    prefabs: Vec<(HomedPrefab<'a>, OnceCell<Box<Blueprint<'a>>>)>,
    indices: FxHashMap<*const Prefab, usize>,
    /// For each prefab, how many more the level may have.
    pub limits: Vec<u32>,
    /// The distinct shapes of all the prefabs.
    pub shapes: Vec<Shape>,
    /// For each shape, those of its prefab, and its index among them.
    sources: Vec<(Arc<PrefabShapes>, usize)>,
    /// The shapes of each prefab for each demand that it was tried with.
    tried: Vec<Vec<(Demand, Range<usize>)>>,
    /// The names of the kinds of door, by their numbers in the shapes.
    door_kinds: Vec<String>,
}

impl<'a> Stock<'a> {
    pub fn new(library: Library<'a>, level: &Map) -> Self {
        let like =
            level.blank_like(Grid { width: 1, height: 1, ..level.grid }, level.tiles.clone());
        let (prefabs, indices, limits, shapes, sources, tried, door_kinds) = Default::default();
        let records = Records::of(library, level);
        Self {
            library,
            like,
            records,
            prefabs,
            indices,
            limits,
            shapes,
            sources,
            tried,
            door_kinds,
        }
    }

    /// Adds the given prefabs that meet a demand, and returns the indices of their shapes. If none
    /// does, the shortfall names `wanted`, the name or tag that was asked for.
    pub fn add(
        &mut self,
        entries: &[HomedPrefab<'a>],
        wanted: &str,
        demand: &Demand,
        level: &Map,
    ) -> Result<Vec<usize>, Shortfall> {
        let mut shapes = Vec::new();
        for entry in Self::at_depth(entries, wanted, self.library.depth)? {
            shapes.extend(self.shapes_of(entry, demand, level)?);
        }
        match shapes.is_empty() {
            true if !level.player_block().is_cell() => {
                Err(none_of(entries, wanted, "has room for the body to get about"))
            }
            true => Err(none_of(entries, wanted, &demand.describe())),
            false => Ok(shapes),
        }
    }

    /// The given prefabs that may appear at a depth, or a shortfall if none may.
    pub fn at_depth(
        entries: &[HomedPrefab<'a>],
        wanted: &str,
        depth: u32,
    ) -> Result<Vec<HomedPrefab<'a>>, Shortfall> {
        let is_at_depth = |entry: &HomedPrefab| entry.prefab.is_at_depth(depth);
        match Vec::from_iter(entries.iter().copied().filter(is_at_depth)) {
            _ if entries.is_empty() => Err(Shortfall::new(
                "no prefab is left to draw, since each has a quota or no weight",
            )),
            none if none.is_empty() => {
                Err(none_of(entries, wanted, &format!("may appear at depth {depth}")))
            }
            some => Ok(some),
        }
    }

    /// The indices of the shapes in which one prefab meets a demand. They are added unless they are
    /// known.
    pub fn shapes_of(
        &mut self,
        entry: HomedPrefab<'a>,
        demand: &Demand,
        level: &Map,
    ) -> Result<Range<usize>, Shortfall> {
        let prefab = entry.prefab;
        let index = *self.indices.entry(prefab).or_insert_with(|| {
            self.limits.push(
                prefab.most.map_or(u32::MAX, |most| most.saturating_sub(uses(prefab, level))),
            );
            self.tried.push(Vec::new());
            self.prefabs.push((entry, OnceCell::new()));
            self.prefabs.len() - 1
        });
        if let Some((_, shapes)) = self.tried[index].iter().find(|it| it.0 == *demand) {
            return Ok(shapes.clone());
        }
        let (source, first) = (self.source(index, demand)?, self.shapes.len());
        let kinds =
            Vec::from_iter(source.door_kinds.iter().map(|it| number_in(&mut self.door_kinds, it)));
        let renumbered =
            |site: &ShapeSite| ShapeSite { kind: kinds[site.kind as usize], ..site.clone() };
        for (number, (shape, _)) in source.all.iter().enumerate() {
            let mut shape = match kinds.iter().copied().eq(0..kinds.len() as u32) {
                true => shape.clone(),
                false => shape.with_sites(shape.sites.iter().map(renumbered).collect()),
            };
            shape.prefab = index;
            self.shapes.push(shape);
            self.sources.push((source.clone(), number));
        }
        self.tried[index].push((demand.clone(), first..self.shapes.len()));
        Ok(first..self.shapes.len())
    }

    /// The shapes of one of the prefabs, which is read only if they are not on record.
    fn source(&self, index: usize, demand: &Demand) -> Result<Arc<PrefabShapes>, Shortfall> {
        let record = self.records.about(self.prefabs[index].0, self.library);
        if let Some(known) = locked(&record.shapes).get(demand) {
            return Ok(known.clone());
        }
        let shapes = Arc::new(PrefabShapes::of(self.read(index)?, demand));
        locked(&record.shapes).insert(demand.clone(), shapes.clone());
        Ok(shapes)
    }

    fn read(&self, index: usize) -> Result<&Blueprint<'a>, Shortfall> {
        let (entry, blueprint) = &self.prefabs[index];
        if let Some(known) = blueprint.get() {
            return Ok(known);
        }
        let refuse =
            |it: Problem| Shortfall(format!("prefab `{}`: {}", entry.prefab.name, it.message));
        let read = Blueprint::read(*entry, self.library, &self.like).map_err(refuse)?;
        Ok(blueprint.get_or_init(|| read.into()))
    }

    fn orientations(&self, shape: usize) -> &[Turning] {
        let (source, number) = &self.sources[shape];
        &source.all[*number].1
    }

    /// Draws one of some shapes by weight, of those whose prefab has not met its `most`.
    pub fn pick(&self, shapes: &[usize], rng: &mut Stream) -> Option<usize> {
        let weight = |shape: &Shape| if self.limits[shape.prefab] > 0 { shape.weight } else { 0.0 };
        rng.weighted(shapes, |&it| weight(&self.shapes[it])).copied()
    }

    /// Counts a room that was built in a shape toward its prefab's `most`.
    pub fn count_use(&mut self, shape: usize) {
        self.limits[self.shapes[shape].prefab] -= 1;
    }

    /// How many kinds of door the shapes have.
    pub fn door_kinds(&self) -> u32 {
        self.door_kinds.len().max(1) as u32
    }

    /// Adds the shape of a room that is built already, and so has no blueprint. No prefab may be added later.
    pub fn add_built(&mut self, mut shape: Shape) -> usize {
        shape.prefab = self.limits.len();
        self.shapes.push(shape);
        self.limits.push(1);
        self.shapes.len() - 1
    }

    /// The placement, as one of some shapes, that builds a room as it was built before.
    pub fn placement_of(&self, room: &ArrangedRoom, shapes: &[usize]) -> Option<RoomPlacement> {
        let named = shapes.iter().filter(|&&shape| self.prefab(shape).name == room.prefab);
        let turned = named.filter_map(|&shape| Some((shape, self.orientation_of(room, shape)?)));
        let is_redrawn = |&(shape, _): &(usize, usize)| self.drawing(shape) != room.drawing;
        let (shape, index) = turned.min_by_key(is_redrawn)?;
        let grid = self.blueprint(shape).grid();
        let to_first = self.orientations(shape)[index].offset(grid, Cell::new(MARGIN, MARGIN));
        Some(RoomPlacement {
            shape,
            origin: grid.offset(room.origin?.into(), Axial::default() - to_first),
        })
    }

    fn orientation_of(&self, room: &ArrangedRoom, shape: usize) -> Option<usize> {
        let wanted = (room.turns as usize, room.flipped);
        self.orientations(shape).iter().position(|it| (it.turns, it.is_flipped) == wanted)
    }

    /// A hash of the rows of a shape's prefab.
    pub fn drawing(&self, shape: usize) -> u64 {
        let rows = &self.prefab(shape).rows.0;
        rows.iter().fold(0, |hash, row| scramble(scramble_text(hash, row)))
    }

    /// A blueprint at a placement, turned as a room was before, if its shape can be.
    pub fn instance_like(
        &self,
        room: &ArrangedRoom,
        at: RoomPlacement,
    ) -> Option<PlacedBlueprint<'_, 'a>> {
        let is_same = self.prefab(at.shape).name == room.prefab;
        Some(self.oriented(at, self.orientation_of(room, at.shape).filter(|_| is_same)?))
    }

    pub fn prefab(&self, shape: usize) -> &'a Prefab {
        self.prefabs[self.shapes[shape].prefab].0.prefab
    }

    pub fn blueprint(&self, shape: usize) -> &Blueprint<'a> {
        self.read(self.shapes[shape].prefab).expect("a prefab that has shapes can be read")
    }

    /// The cells of a shape that suit a start, the best first, if it is built by [`Self::first_instance`].
    pub fn start_spots(&self, shape: usize) -> Vec<Axial> {
        let (blueprint, orientation) = (self.blueprint(shape), self.orientations(shape)[0]);
        let offset = |cell| orientation.offset(blueprint.grid(), cell);
        blueprint.start_spots().into_iter().map(offset).collect()
    }

    /// A blueprint at a placement, in any of the orientations that give its shape.
    pub fn instance(&self, at: RoomPlacement, rng: &mut Stream) -> PlacedBlueprint<'_, 'a> {
        self.oriented(at, rng.index(self.orientations(at.shape).len()))
    }

    pub fn first_instance(&self, at: RoomPlacement) -> PlacedBlueprint<'_, 'a> {
        self.oriented(at, 0)
    }

    fn oriented(&self, at: RoomPlacement, index: usize) -> PlacedBlueprint<'_, 'a> {
        let (blueprint, orientation) =
            (self.blueprint(at.shape), self.orientations(at.shape)[index]);
        PlacedBlueprint {
            blueprint,
            fit: &self.sources[at.shape].0.fit,
            orientation,
            origin: at.origin,
        }
    }
}

fn none_of(entries: &[HomedPrefab], wanted: &str, lack: &str) -> Shortfall {
    let prefabs = counted(entries.len(), "prefab");
    Shortfall(match wanted {
        "" => format!("none of the project's {prefabs} {lack}"),
        _ => format!("none of the {prefabs} for `{wanted}` {lack}"),
    })
}

/// How many rooms of a level were built from a prefab.
fn uses(prefab: &Prefab, level: &Map) -> u32 {
    let is_its_tag = |tag: &String| tag.strip_prefix(Prefab::ROOM_TAG) == Some(&prefab.name);
    let areas = 1..=level.area_count() as AreaId;
    let built = BTreeSet::from_iter(areas.filter(|&it| level.area(it).tags.iter().any(is_its_tag)));
    if built.is_empty() {
        return 0;
    }
    // A later pass may have built over some of them.
    let claims = level.grid.cells().filter_map(|cell| level.claim(cell));
    BTreeSet::from_iter(claims.filter(|area| built.contains(area))).len() as u32
}

impl<'a> Blueprint<'a> {
    /// The blueprint placed where it is drawn, with no turn or flip.
    pub(super) fn as_drawn<'s>(&'s self, fit: &'s Fit) -> PlacedBlueprint<'s, 'a> {
        PlacedBlueprint {
            blueprint: self,
            fit,
            orientation: Turning::default(),
            origin: Cell::default(),
        }
    }
}
