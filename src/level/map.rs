//! The state of a level at one moment.

use std::{
    any::Any,
    collections::BTreeSet,
    sync::{Arc, Mutex, OnceLock},
};

use rustc_hash::FxHashMap;

use super::{
    Body, Entity, EntityId, EntityKind, LaidOutRoom, MapElement, Moves, PerElement, PerEntity,
    PlacedPrefab, Plan, Role, Tile, TileId, TileSet, Workspace,
};
use crate::{
    grid::{Bounds, Cell, Grid, Layer, Pieces, Point, Scan, Touch},
    progress::locked,
};

/// Whether a region is a room or a corridor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RegionKind {
    /// A room, or a chamber of a cave.
    Room,
    /// A corridor, or a narrow passage.
    Corridor,
}

impl RegionKind {
    /// The kind's name in exports: `room` or `corridor`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Room => "room",
            Self::Corridor => "corridor",
        }
    }
}

/// A room or corridor for which a pass has claimed cells. The room graph respects the claim as far
/// as the tiles allow.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub kind: RegionKind,
    pub tags: Vec<String>,
    pub prefab: Option<Arc<PlacedPrefab>>,
}

impl Area {
    pub fn new(kind: RegionKind, tags: Vec<String>) -> Self {
        Self { kind, tags, prefab: None }
    }

    /// An area with one tag, or with no tag if `tag` is empty.
    pub fn tagged(kind: RegionKind, tag: &str) -> Self {
        Self::new(kind, Vec::from_iter((!tag.is_empty()).then(|| tag.into())))
    }
}

/// How far a cell's tile is protected from later passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protection {
    None,
    /// A pass set the tile on purpose, even if it is the same wall as before. It may still be
    /// changed.
    Deliberate,
    /// No later pass may change the tile.
    Full,
}

/// Areas count from 1, so that an untouched layer of zeroes means "unclaimed".
pub type AreaId = u32;

/// A clearing that one pass made and a later one may join up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub centre: Point,
    pub radius: f32,
    /// The index in [`Map::discs`] of the disc that this one orbits.
    pub orbits: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct MapContents {
    pub areas: Vec<Area>,
    pub discs: Vec<Disc>,
    pub entities: PerEntity<Entity>,
    pub elements: PerElement<MapElement>,
    /// The entity on each occupied cell. It is never iterated, so its order cannot affect a level.
    pub occupants: FxHashMap<Cell, EntityId>,
    /// The footprints of stamps, on which nothing more is placed.
    pub reserved: BTreeSet<Cell>,
    pub laid_out: Vec<Arc<LaidOutRoom>>,
    pub left_out: Option<String>,
    pub moving_platform: Option<String>,
    pub levels: Vec<(String, Bounds)>,
    pub brought: Vec<String>,
}

/// A cache for what a later module derives from the tiles and the claims, so that maps which differ
/// only in entities, fields and tags derive it once. A change to a tile or a claim sets it to
/// `None`, and it stays so until the recorder renews it.
#[derive(Clone, Debug)]
pub(super) struct DerivedCache(pub Option<Arc<OnceLock<Arc<dyn Any + Send + Sync>>>>);

impl PartialEq for DerivedCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What a later module last worked out about a map or any edited copy of it, so that it need only redo the parts
/// that differ.
#[derive(Clone, Debug, Default)]
pub struct Precedent(Arc<Mutex<Option<Arc<dyn Any + Send + Sync>>>>);

impl Precedent {
    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        locked(&self.0).clone()?.downcast().ok()
    }

    pub fn set<T: Any + Send + Sync>(&self, latest: Arc<T>) {
        *locked(&self.0) = Some(latest);
    }
}

impl PartialEq for Precedent {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Tiles, claims, fields and entities. A clone shares every part until one side changes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub grid: Grid,
    pub moves: Moves,
    pub body: Body,
    pub tiles: Arc<TileSet>,
    pub(super) cells: Arc<Layer<TileId>>,
    pub(super) claims: Arc<Layer<AreaId>>,
    pub(super) fields: Vec<(String, Arc<Layer<f32>>)>,
    pub(super) contents: Arc<MapContents>,
    /// Each cell's protection, or `None` until a pass first protects a cell.
    pub(super) protection: Option<Arc<Layer<Protection>>>,
    pub(super) plan: Option<Arc<Plan>>,
    pub(super) memo: DerivedCache,
    pub precedent: Precedent,
    /// The cells that the running pass may change. Between passes this is the whole level.
    pub(super) workspace: Workspace,
}

impl Map {
    /// A map in which every cell is wall.
    pub fn new(grid: Grid, moves: Moves, tiles: impl Into<Arc<TileSet>>) -> Self {
        Self {
            grid,
            body: Body::usual_for(&moves),
            moves,
            tiles: tiles.into(),
            cells: Arc::new(Layer::filled(grid, TileId::WALL)),
            claims: Arc::new(Layer::zeroed(grid)),
            fields: Vec::new(),
            contents: Arc::default(),
            protection: None,
            plan: None,
            memo: DerivedCache(Some(Arc::default())),
            precedent: Precedent::default(),
            workspace: Workspace::whole(grid),
        }
    }

    /// A map of walls with this one's moves and body.
    pub fn blank_like(&self, grid: Grid, tiles: impl Into<Arc<TileSet>>) -> Self {
        Self { body: self.body.clone(), ..Self::new(grid, self.moves.clone(), tiles) }
    }

    /// Returns the cached result of `derive`, which must depend only on the tiles and the claims.
    /// Only one type of result is cached.
    pub fn derived<T: Any + Send + Sync>(&self, derive: impl Fn() -> T) -> Arc<T> {
        let kept = self.memo.0.as_ref().map(|memo| memo.get_or_init(|| Arc::new(derive())).clone());
        kept.and_then(|kept| kept.downcast().ok()).unwrap_or_else(|| Arc::new(derive()))
    }

    /// A copy of the map for which nothing has been worked out.
    #[cfg(any(test, feature = "probes"))]
    pub fn afresh(&self) -> Self {
        Self {
            memo: DerivedCache(Some(Arc::default())),
            precedent: Precedent::default(),
            ..self.clone()
        }
    }

    pub fn cells(&self) -> &Layer<TileId> {
        &self.cells
    }

    pub fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[self.cells[cell]]
    }

    /// Whether a cell's tile is walkable. This is false beyond the edge.
    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(|tile| self.tiles.is_walkable(tile))
    }

    /// The part of the level that the running pass works on.
    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// Whether the running pass may move or remove an entity.
    pub fn can_move(&self, entity: &Entity) -> bool {
        self.workspace.contains(entity.cell)
    }

    /// Whether the running pass may change a cell's tile.
    #[inline]
    pub fn can_change(&self, cell: Cell) -> bool {
        self.workspace.contains(cell)
            && self
                .protection
                .as_ref()
                .is_none_or(|protection| protection[cell] != Protection::Full)
    }

    pub fn is_deliberate(&self, cell: Cell) -> bool {
        self.protection.as_ref().is_some_and(|protection| protection[cell] != Protection::None)
    }

    /// Whether the running pass may change every cell. This is conservative: it is false if there
    /// is any mask or protection layer.
    pub fn can_change_all(&self) -> bool {
        self.protection.is_none() && self.workspace.is_whole_level()
    }

    /// Whether a cell is walkable, or the running pass may make it so.
    #[inline]
    pub fn can_open(&self, cell: Cell) -> bool {
        self.can_change(cell) || self.is_walkable(cell)
    }

    pub fn walkable(&self) -> impl Scan<bool> {
        let tiles = &*self.tiles;
        self.cells.scan(move |tile| tiles.is_walkable(tile))
    }

    /// For each cell that is walkable, the area that it was claimed for, or 0.
    pub fn claimed_floor(&self) -> impl Scan<Option<AreaId>> {
        let rows = self.walkable().zip(self.claims.rows());
        rows.map(|(row, claims)| row.zip(claims).map(|(is, &area)| is.then_some(area)))
    }

    pub fn walkable_cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(|&cell| self.is_walkable(cell))
    }

    /// Which cells count as joined, for this level's moves. A diagonal step that does not squeeze
    /// joins nothing that two straight ones do not.
    pub fn touch(&self) -> Touch {
        if self.moves == Moves::SQUEEZING { Touch::Corners } else { Touch::Edges }
    }

    /// Whether two cells are near enough for a blow: joined, or diagonal with a way round the corner.
    pub fn are_beside(&self, a: Cell, b: Cell) -> bool {
        let is_round_a_corner = matches!(self.moves, Moves::Eight(_))
            && (a.x.abs_diff(b.x), a.y.abs_diff(b.y)) == (1, 1)
            && (self.is_walkable(Cell::new(a.x, b.y)) || self.is_walkable(Cell::new(b.x, a.y)));
        is_round_a_corner || self.grid.around(a, self.touch()).any(|near| near == b)
    }

    /// The neighbours of a cell by [`Self::touch`], in the terms of the public API.
    pub fn joined_to(&self, x: u32, y: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        let (grid, touch) = (self.grid, self.touch());
        grid.cell(x, y)
            .into_iter()
            .flat_map(move |it| grid.neighbours(it, touch))
            .map(Cell::position)
    }

    pub fn floor_pieces(&self) -> Pieces {
        Pieces::of(self.grid, self.touch(), self.walkable())
    }

    /// Whether a new entity can go here: passable, empty and, seen from the side, on the ground.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(|tile| self.tiles.is_passable(tile))
            && self.has_ground(cell)
            && self.is_empty(cell)
    }

    /// Clears each cell of `cells` that is not [free](Self::is_free). The caller must have set only
    /// walkable cells.
    pub fn keep_free(&self, cells: &mut Layer<bool>) {
        if self.is_side_view() || !self.workspace.is_whole_level() || self.tiles.has_deadly() {
            self.grid.cells().for_each(|cell| cells[cell] = cells[cell] && self.is_free(cell));
        } else {
            let taken = self.entities().iter().flat_map(Entity::covered);
            taken
                .chain(self.contents.reserved.iter().copied())
                .for_each(|cell| cells[cell] = false);
        }
    }

    /// Whether a cell has no entity, is not reserved, and is in the workspace.
    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.entity_at(cell).is_none()
            && (self.contents.reserved.is_empty() || !self.contents.reserved.contains(&cell))
            && self.workspace.contains(cell)
    }

    /// The area that a walkable cell was claimed for.
    #[inline]
    pub fn claim(&self, cell: Cell) -> Option<AreaId> {
        Some(self.claims.get(cell)? * u32::from(self.is_walkable(cell))).filter(|&area| area != 0)
    }

    /// The area that a cell was claimed for, or 0, whether or not the cell is walkable.
    #[inline]
    pub fn claim_under(&self, cell: Cell) -> AreaId {
        self.claims[cell]
    }

    pub fn area_count(&self) -> usize {
        self.contents.areas.len()
    }

    pub fn area(&self, id: AreaId) -> &Area {
        &self.contents.areas[id as usize - 1]
    }

    /// The tags of the area that a cell was claimed for, whether or not the cell is walkable.
    pub fn tags(&self, cell: Cell) -> &[String] {
        if self.claims[cell] == 0 { &[] } else { &self.area(self.claims[cell]).tags }
    }

    /// The rooms and links that have been planned, and are not laid out yet.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_deref()
    }

    /// What an imported map has that may bar a way, and this map lacks.
    pub fn left_out(&self) -> Option<&str> {
        self.contents.left_out.as_deref()
    }

    /// The name of a moving platform that an imported side view has, and this map lacks. It may open a
    /// way, so no fault of play is proved.
    pub fn moving_platform(&self) -> Option<&str> {
        self.contents.moving_platform.as_deref()
    }

    /// If this is the map of a whole world, the name and the place of each of its levels.
    pub fn levels(&self) -> &[(String, Bounds)] {
        &self.contents.levels
    }

    /// For one level of a world, the items that its tiles need and that a player brings from other levels.
    pub fn brought(&self) -> &[String] {
        &self.contents.brought
    }

    pub fn level_at(&self, cell: Cell) -> Option<&(String, Bounds)> {
        self.levels().iter().find(|(_, bounds)| bounds.contains(cell))
    }

    /// The cell of each portal that leads to another cell of this map, and that cell.
    pub fn portals(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let ways = self.entities().iter().filter_map(|it| Some((it.cell, it.portal()?.arrival?)));
        ways.filter(|&(_, arrival)| self.is_walkable(arrival))
    }

    /// The rooms that were built from a plan, and that no later pass has turned or moved.
    pub fn laid_out(&self) -> impl Iterator<Item = &LaidOutRoom> {
        let prefabs = || self.contents.areas.iter().filter_map(|area| area.prefab.as_ref());
        let rooms = self.contents.laid_out.iter().map(|room| &**room);
        rooms.filter(move |room| prefabs().any(|prefab| Arc::ptr_eq(prefab, &room.prefab)))
    }

    /// The room of a plan that a cell is floor of.
    pub fn laid_out_at(&self, cell: Cell) -> Option<&LaidOutRoom> {
        let prefab = self.area(self.claim(cell)?).prefab.as_ref()?;
        self.laid_out().find(|room| room.prefab == *prefab)
    }

    /// The cells within the outer wall of a prefab that was built.
    pub fn inside_of(&self, prefab: &PlacedPrefab) -> impl Iterator<Item = Cell> {
        prefab.bounds.clipped(self.grid.bounds()).cells().filter(move |&cell| {
            let area = self.claims[cell];
            area != 0 && self.area(area).prefab.as_deref() == Some(prefab)
        })
    }

    pub fn discs(&self) -> &[Disc] {
        &self.contents.discs
    }

    pub fn field(&self, name: &str) -> Option<&Layer<f32>> {
        self.fields().find(|(field, _)| *field == name).map(|(_, values)| values)
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &Layer<f32>)> {
        self.fields.iter().map(|(name, values)| (name.as_str(), &**values))
    }

    pub fn entities(&self) -> &PerEntity<Entity> {
        &self.contents.entities
    }

    #[inline]
    pub fn entity_at(&self, cell: Cell) -> Option<EntityId> {
        self.contents.occupants.get(&cell).copied()
    }

    pub fn entity_on(&self, cell: Cell) -> Option<&Entity> {
        self.entity_at(cell).map(|id| &self.entities()[id])
    }

    pub fn barrier_on(&self, cell: Cell) -> Option<&Entity> {
        self.entity_on(cell).filter(|entity| entity.is_barrier())
    }

    pub fn has_solid_on(&self, cell: Cell) -> bool {
        self.entity_on(cell).is_some_and(Entity::is_solid)
    }

    /// Whether a cell's tile, or a shut door on it, blocks sight.
    pub fn blocks_sight(&self, cell: Cell) -> bool {
        let is_door = |entity: &Entity| entity.role.blocks_sight();
        self.tile(cell).opaque || self.entity_on(cell).is_some_and(is_door)
    }

    pub fn of_kind(&self, kind: EntityKind) -> impl Iterator<Item = &Entity> {
        self.entities().iter().filter(move |entity| entity.kind() == kind)
    }

    /// The cell of the start or of the exit.
    pub fn end(&self, role: Role) -> Option<Cell> {
        self.entities().iter().find(|entity| entity.role == role).map(|end| end.cell)
    }

    pub fn start(&self) -> Option<Cell> {
        self.end(Role::Start)
    }

    pub fn exit(&self) -> Option<Cell> {
        self.end(Role::Exit)
    }

    pub fn elements(&self) -> &PerElement<MapElement> {
        &self.contents.elements
    }

    /// The glyph of the entity on a cell, or else of its tile.
    pub fn glyph(&self, cell: Cell) -> char {
        self.entity_on(cell).map_or(self.tile(cell).glyph.0, |entity| entity.kind().glyph())
    }
}
