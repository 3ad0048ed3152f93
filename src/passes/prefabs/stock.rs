//! The prefabs that a pass may use, in each of their orientations.

use std::{collections::BTreeSet, ops::Range};

use super::{
    Blueprint, Demand, HomedPrefab, Prefab, RoomPart, demand::Fit, roll::flipped, source::MARGIN,
};
use crate::{
    arrangement::{RoomPlacement, Shape, ShapeSite},
    grid::{Axial, Bounds, Cell, Grid},
    level::{AreaId, Map, PlacedPrefab, TileId},
    params::words::counted,
    passes::kept::ArrangedRoom,
    passes::{Library, Shortfall},
    random::Stream,
    random::{scramble, scramble_text},
};

/// A turn and a flip of a blueprint, which also moves its first cell to the origin.
#[derive(Clone, Copy)]
struct Turning {
    turns: usize,
    is_flipped: bool,
    shift: Axial,
}

impl Turning {
    fn offset(self, grid: Grid, cell: Cell) -> Axial {
        let offset = grid.axial(cell);
        grid.turned(if self.is_flipped { grid.flipped(offset) } else { offset }, self.turns)
            - self.shift
    }
}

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

#[derive(Default)]
pub struct Stock<'a> {
    blueprints: Vec<Blueprint<'a>>,
    /// For each blueprint, how many more the level may have.
    pub limits: Vec<u32>,
    /// The distinct shapes of all the blueprints.
    pub shapes: Vec<Shape>,
    /// For each shape, the orientations that give it, and the index of its fit.
    orientations: Vec<(Vec<Turning>, usize)>,
    fits: Vec<Fit>,
    /// The shapes of each blueprint for each demand that it was tried with.
    tried: Vec<(usize, Demand, Range<usize>)>,
    /// The names of the kinds of door, by their numbers in the shapes.
    door_kinds: Vec<&'a str>,
}

impl<'a> Stock<'a> {
    /// Adds the given prefabs that meet a demand, and returns the indices of their shapes. If none
    /// does, the shortfall names `wanted`, the name or tag that was asked for.
    pub fn add(
        &mut self,
        entries: &[HomedPrefab<'a>],
        wanted: &str,
        demand: &Demand,
        library: Library,
        level: &Map,
    ) -> Result<Vec<usize>, Shortfall> {
        let mut shapes = Vec::new();
        for entry in Self::at_depth(entries, wanted, library.depth)? {
            shapes.extend(self.shapes_of(entry, demand, library, level)?);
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
        library: Library,
        level: &Map,
    ) -> Result<Vec<usize>, Shortfall> {
        let known = self.blueprints.iter().position(|it| std::ptr::eq(it.prefab, entry.prefab));
        let index = known.map_or_else(|| self.read(entry, library, level), Ok)?;
        if let Some((.., shapes)) = self.tried.iter().find(|it| it.0 == index && it.1 == *demand) {
            return Ok(shapes.clone().collect());
        }
        let first = self.shapes.len();
        let blueprint = Some(&self.blueprints[index]).filter(|it| it.has_room_for_body);
        if let Some(fit) = blueprint.and_then(|it| demand.fit(it)) {
            self.add_shapes(index, fit);
        }
        self.tried.push((index, demand.clone(), first..self.shapes.len()));
        Ok((first..self.shapes.len()).collect())
    }

    fn read(
        &mut self,
        entry: HomedPrefab<'a>,
        library: Library,
        level: &Map,
    ) -> Result<usize, Shortfall> {
        let prefab = entry.prefab;
        let blueprint = Blueprint::read(entry, library, level).map_err(|problem| {
            Shortfall(format!("prefab `{}`: {}", prefab.name, problem.message))
        })?;
        self.limits
            .push(prefab.most.map_or(u32::MAX, |most| most.saturating_sub(uses(prefab, level))));
        self.blueprints.push(blueprint);
        Ok(self.blueprints.len() - 1)
    }

    fn add_shapes(&mut self, index: usize, fit: Fit) {
        let (blueprint, first) = (&self.blueprints[index], self.shapes.len());
        let (prefab, grid) = (blueprint.prefab, blueprint.grid());
        let turns = if prefab.turn && blueprint.bare.allows_turns() { grid.sides() } else { 1 };
        let flips = if blueprint.figure.can_flip(&blueprint.bare.tiles) {
            &[false, true][..]
        } else {
            &[false]
        };
        let [inside, outline] =
            [RoomPart::Inside, RoomPart::Outline].map(|it| Vec::from_iter(blueprint.cells(it)));
        for &is_flipped in flips {
            for turns in 0..turns {
                let mut orientation = Turning { turns, is_flipped, shift: Axial::default() };
                let offsets = outline.iter().map(|&cell| orientation.offset(grid, cell));
                orientation.shift = offsets.min().unwrap_or_default();
                let shape = self.shape(index, &fit, [&inside, &outline], orientation);
                match self.shapes[first..].iter().position(|other| *other == shape) {
                    Some(twin) => self.orientations[first + twin].0.push(orientation),
                    None => {
                        self.shapes.push(shape);
                        self.orientations.push((vec![orientation], self.fits.len()));
                    }
                }
            }
        }
        let (weight, count) = (prefab.weight_when_wanted(), (self.shapes.len() - first) as f32);
        self.shapes[first..].iter_mut().for_each(|shape| shape.weight = weight / count);
        self.fits.push(fit);
    }

    fn shape(
        &mut self,
        prefab: usize,
        fit: &Fit,
        [inside, outline]: [&[Cell]; 2],
        orientation: Turning,
    ) -> Shape {
        let blueprint = &self.blueprints[prefab];
        let offsets = |cells: &[Cell]| {
            let mut offsets =
                Vec::from_iter(cells.iter().map(|&it| orientation.offset(blueprint.grid(), it)));
            offsets.sort_unstable();
            offsets
        };
        let mut sites = Vec::new();
        for (index, site) in blueprint.sites.iter().enumerate() {
            let Some(refuses) = fit.refusals(index) else { continue };
            let kind = self.door_kinds.iter().position(|&kind| kind == site.kind);
            let kind = kind.unwrap_or_else(|| {
                self.door_kinds.push(site.kind);
                self.door_kinds.len() - 1
            });
            sites.push(ShapeSite {
                cells: offsets(&site.cells),
                kind: kind as u32,
                refuses: refuses.into(),
            });
        }
        sites.sort_by(|a, b| a.cells.cmp(&b.cells));
        Shape { inside: offsets(inside), outline: offsets(outline), sites, weight: 1.0, prefab }
    }

    /// How many kinds of door the shapes have.
    pub fn door_kinds(&self) -> u32 {
        self.door_kinds.len().max(1) as u32
    }

    /// Adds the shape of a room that is built already, and so has no blueprint. No prefab may be added later.
    pub fn add_built(&mut self, shape: Shape) -> usize {
        self.shapes.push(Shape { prefab: self.limits.len(), ..shape });
        self.limits.push(1);
        self.shapes.len() - 1
    }

    /// The placement, as one of some shapes, that builds a room as it was built before.
    pub fn placement_of(&self, room: &ArrangedRoom, shapes: &[usize]) -> Option<RoomPlacement> {
        let named =
            shapes.iter().filter(|&&shape| self.blueprint(shape).prefab.name == room.prefab);
        let turned = named.filter_map(|&shape| Some((shape, self.orientation_of(room, shape)?)));
        let is_redrawn = |&(shape, _): &(usize, usize)| self.drawing(shape) != room.drawing;
        let (shape, index) = turned.min_by_key(is_redrawn)?;
        let grid = self.blueprint(shape).grid();
        let to_first = self.orientations[shape].0[index].offset(grid, Cell::new(MARGIN, MARGIN));
        Some(RoomPlacement {
            shape,
            origin: grid.offset(room.origin?.into(), Axial::default() - to_first),
        })
    }

    fn orientation_of(&self, room: &ArrangedRoom, shape: usize) -> Option<usize> {
        let wanted = (room.turns as usize, room.flipped);
        self.orientations[shape].0.iter().position(|it| (it.turns, it.is_flipped) == wanted)
    }

    /// A hash of the rows of a shape's prefab.
    pub fn drawing(&self, shape: usize) -> u64 {
        let rows = &self.blueprint(shape).prefab.rows.0;
        rows.iter().fold(0, |hash, row| scramble(scramble_text(hash, row)))
    }

    /// A blueprint at a placement, turned as a room was before, if its shape can be.
    pub fn instance_like(
        &self,
        room: &ArrangedRoom,
        at: RoomPlacement,
    ) -> Option<PlacedBlueprint<'_, 'a>> {
        let is_same = self.blueprint(at.shape).prefab.name == room.prefab;
        Some(self.oriented(at, self.orientation_of(room, at.shape).filter(|_| is_same)?))
    }

    pub fn blueprint(&self, shape: usize) -> &Blueprint<'a> {
        &self.blueprints[self.shapes[shape].prefab]
    }

    /// The cells of a shape that suit a start, the best first, if it is built by [`Self::first_instance`].
    pub fn start_spots(&self, shape: usize) -> Vec<Axial> {
        let (blueprint, orientation) = (self.blueprint(shape), self.orientations[shape].0[0]);
        let offset = |cell| orientation.offset(blueprint.grid(), cell);
        blueprint.start_spots().into_iter().map(offset).collect()
    }

    /// A blueprint at a placement, in any of the orientations that give its shape.
    pub fn instance(&self, at: RoomPlacement, rng: &mut Stream) -> PlacedBlueprint<'_, 'a> {
        self.oriented(at, rng.index(self.orientations[at.shape].0.len()))
    }

    pub fn first_instance(&self, at: RoomPlacement) -> PlacedBlueprint<'_, 'a> {
        self.oriented(at, 0)
    }

    fn oriented(&self, at: RoomPlacement, index: usize) -> PlacedBlueprint<'_, 'a> {
        let (orientations, fit) = &self.orientations[at.shape];
        let (blueprint, orientation) = (self.blueprint(at.shape), orientations[index]);
        PlacedBlueprint { blueprint, fit: &self.fits[*fit], orientation, origin: at.origin }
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
        let orientation = Turning { turns: 0, is_flipped: false, shift: Axial::default() };
        PlacedBlueprint { blueprint: self, fit, orientation, origin: Cell::default() }
    }
}
