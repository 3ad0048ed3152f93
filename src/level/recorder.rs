//! The one way to change a map.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    Area, AreaId, Disc, ElementId, Entity, EntityId, LaidOutRoom, Map, MapElement, Note, PerEntity,
    Plan, Protection, RegionKind, Role, RoleReport, TileId, Track, Workspace,
    edit::{Direction, Edit, LargeEdit},
    map::MapContents,
    track::TrackFrame,
    wiring::compact,
};
use crate::{
    grid::{Block, Bounds, Cell, Layer},
    progress::{checkpoint, paced},
};

/// At this many frames in one pass, every two are merged into one.
const MOST_FRAMES: usize = 400;

/// The history being recorded, and the state that keeps it within its limits.
struct Recording {
    track: Track,
    bytes_left: usize,
    /// The map as it was when the memory ran out. All that follows becomes one frame.
    overflow: Option<Map>,
    /// Only one in every `stride` frames is kept.
    stride: usize,
    skipped: usize,
}

/// A map under construction. It dereferences to a [`Map`].
///
/// It keeps three promises for every pass. No tile, field value or entity changes outside the
/// [`Workspace`]. No protected tile changes. An entity stands on walkable cells of its own.
pub struct Recorder {
    map: Map,
    recording: Option<Recording>,
    /// The cells on which chance has put a tile that hurts, though the designer drew those around.
    pub rolled_hazards: BTreeSet<Cell>,
}

impl std::ops::Deref for Recorder {
    type Target = Map;

    #[inline]
    fn deref(&self) -> &Map {
        &self.map
    }
}

impl Recorder {
    /// A recorder that changes `map`. If `history` is given, it keeps at most that many bytes of
    /// edits.
    pub fn new(map: Map, history: Option<usize>) -> Self {
        let recording = history.map(|bytes_left| Recording {
            track: Track::default(),
            bytes_left,
            overflow: None,
            stride: 1,
            skipped: 0,
        });
        Self { map, recording, rolled_hazards: BTreeSet::new() }
    }

    /// Sets the workspace to `mask`, or else to the whole level, so that later changes outside it are ignored.
    pub fn confine(&mut self, mask: Option<Arc<Layer<bool>>>) {
        self.map.workspace = mask.map_or(Workspace::whole(self.grid), Workspace::masked);
    }

    /// Takes the cells that the designer has kept out of the workspace.
    pub fn spare(&mut self, kept: &Layer<bool>) {
        self.map.workspace = self.map.workspace.without(kept);
    }

    /// A copy to try changes on, with no history.
    pub fn scratch(map: &Map) -> Self {
        Self::new(map.clone(), None)
    }

    #[inline]
    fn apply(&mut self, edit: Edit) {
        checkpoint();
        let Some(recording @ Recording { overflow: None, .. }) = &mut self.recording else {
            return edit.apply(&mut self.map, Direction::Forward);
        };
        match recording.bytes_left.checked_sub(edit.bytes()) {
            Some(left) => recording.bytes_left = left,
            None => recording.overflow = Some(self.map.clone()),
        }
        edit.apply(&mut self.map, Direction::Forward);
        if recording.overflow.is_none() {
            recording.track.edits.push(edit);
        }
    }

    fn apply_large(&mut self, edit: LargeEdit) {
        self.apply(Edit::Large(Box::new(edit)));
    }

    /// Sets a tile, unless the pass may not change the cell or the tile would bury an entity.
    #[inline]
    pub fn set_tile(&mut self, cell: Cell, tile: TileId) {
        let Some(old) = self.cells.get(cell).filter(|&old| old != tile) else { return };
        if self.can_change(cell) && (self.tiles.is_walkable(tile) || self.entity_at(cell).is_none())
        {
            self.apply(Edit::Tile(cell.into(), [old, tile]));
        }
    }

    /// Sets a tile of a prefab, which would be `bare` if every roll failed.
    pub fn set_rolled_tile(&mut self, cell: Cell, tile: TileId, bare: TileId) {
        self.set_tile(cell, tile);
        if tile != bare && self.tiles[tile].is_hazard() {
            self.rolled_hazards.insert(cell);
        }
    }

    /// Makes a cell floor, unless it is walkable already.
    #[inline]
    pub fn carve(&mut self, cell: Cell) {
        if !self.is_walkable(cell) {
            self.set_tile(cell, TileId::FLOOR);
        }
    }

    /// Carves the cells that the body needs to [have room](Map::has_room_at) on a place.
    #[inline]
    pub fn carve_room_at(&mut self, place: Cell) {
        self.body_block().cells(place).for_each(|cell| self.carve(cell));
    }

    /// Replaces the whole tile layer, except for the changes that [`Self::set_tile`] would refuse.
    pub fn set_cells(&mut self, mut cells: Layer<TileId>) {
        if !self.can_change_all() {
            for cell in self.grid.cells().filter(|&cell| !self.can_change(cell)) {
                cells[cell] = self.cells[cell];
            }
        }
        for cell in self.entities().iter().flat_map(Entity::covered) {
            if !self.tiles.is_walkable(cells[cell]) {
                cells[cell] = self.cells[cell];
            }
        }
        self.apply_large(LargeEdit::Cells([self.cells.clone(), Arc::new(cells)]));
    }

    pub fn add_area(&mut self, area: Area) -> AreaId {
        self.apply_large(LargeEdit::AddArea(area));
        self.area_count() as AreaId
    }

    /// Makes some cells floor, and claims them for a new area.
    pub fn lay_floor(&mut self, cells: &[Cell], area: Area) {
        let area = self.add_area(area);
        if self.recording.is_some() || !self.can_change_all() {
            for &cell in cells {
                self.set_tile(cell, TileId::FLOOR);
                self.set_claim(cell, area);
            }
            return;
        }
        // With nothing to log or to refuse, write directly, so that `Arc::make_mut` runs once for
        // each layer and not for each cell.
        let Map { cells: tiles, claims, memo, .. } = &mut self.map;
        let (tiles, claims) = (Arc::make_mut(tiles), Arc::make_mut(claims));
        memo.0 = None;
        paced(cells).for_each(|&cell| (tiles[cell], claims[cell]) = (TileId::FLOOR, area));
    }

    /// Carves `cells`, and claims them and the `doors` at their ends for a new corridor.
    pub fn dig_corridor(&mut self, doors: &[Cell], cells: &[Cell]) {
        let area = self.add_area(Area::tagged(RegionKind::Corridor, ""));
        cells.iter().for_each(|&cell| self.carve(cell));
        doors.iter().chain(cells).for_each(|&cell| self.set_claim(cell, area));
    }

    pub fn tag_area(&mut self, area: AreaId, tag: &str) {
        if !self.area(area).tags.iter().any(|existing| existing == tag) {
            self.apply_large(LargeEdit::TagArea(area, tag.into()));
        }
    }

    /// Drops the record of the prefab that each of these areas was built from, since the area has
    /// changed.
    pub fn forget_prefabs(&mut self, areas: &BTreeSet<AreaId>) {
        if areas.iter().any(|&area| self.area(area).prefab.is_some()) {
            let mut new = MapContents::clone(&self.contents);
            areas.iter().for_each(|&area| new.areas[area as usize - 1].prefab = None);
            self.apply_large(LargeEdit::Contents([self.contents.clone(), Arc::new(new)]));
        }
    }

    /// Keeps later placements off these cells.
    pub fn reserve(&mut self, mut cells: Vec<Cell>) {
        cells.retain(|cell| !self.contents.reserved.contains(cell));
        self.apply_large(LargeEdit::Reserve(cells));
    }

    pub fn protect(&mut self, cells: &[Cell], protection: Protection) {
        let old = self.protection.clone();
        if old.is_some() || protection != Protection::None {
            let mut new = old
                .as_deref()
                .cloned()
                .unwrap_or_else(|| Layer::filled(self.grid, Protection::None));
            for &cell in cells.iter().filter(|&&cell| self.workspace.contains(cell)) {
                new[cell] = protection;
            }
            self.apply_large(LargeEdit::Protection([old, Some(Arc::new(new))]));
        }
    }

    /// Removes a cell's full protection, so that its tile can be changed.
    pub fn release(&mut self, cell: Cell) {
        if !self.can_change(cell) {
            self.protect(&[cell], Protection::None);
        }
    }

    pub fn set_plan(&mut self, plan: Option<Plan>) {
        self.apply_large(LargeEdit::Plan([self.plan.clone(), plan.map(Arc::new)]));
    }

    /// Sets [`Map::left_out`] and [`Map::moving_platform`], each unless it is `None` here.
    pub fn note_left_out(&mut self, barriers: Option<String>, moving_platform: Option<String>) {
        self.note(|new| {
            new.left_out = barriers.or(new.left_out.take());
            new.moving_platform = moving_platform.or(new.moving_platform.take());
        });
    }

    pub fn note_laid_out(&mut self, rooms: Vec<LaidOutRoom>) {
        self.note(|new| new.laid_out.extend(rooms.into_iter().map(Arc::new)));
    }

    pub fn note_levels(&mut self, levels: Vec<(String, Bounds)>) {
        self.note(|new| new.levels = levels);
    }

    pub fn note_brought(&mut self, items: Vec<String>) {
        if items != self.brought() {
            self.note(|new| new.brought = items);
        }
    }

    fn note(&mut self, change: impl FnOnce(&mut MapContents)) {
        let mut new = MapContents::clone(&self.contents);
        change(&mut new);
        self.apply_large(LargeEdit::Contents([self.contents.clone(), Arc::new(new)]));
    }

    pub fn add_disc(&mut self, disc: Disc) -> usize {
        self.apply_large(LargeEdit::AddDisc(disc));
        self.discs().len() - 1
    }

    pub fn set_claim(&mut self, cell: Cell, area: AreaId) {
        if let Some(old) = self.claims.get(cell).filter(|&old| old != area) {
            self.apply(Edit::Claim(cell.into(), [old, area]));
        }
    }

    /// Creates or replaces a whole field.
    pub fn set_field(&mut self, name: &str, mut values: Layer<f32>) {
        let old = self
            .fields
            .iter()
            .find(|(field_name, _)| field_name == name)
            .map(|(_, old)| old.clone());
        if !self.workspace.is_whole_level() {
            for cell in self.grid.cells().filter(|&cell| !self.workspace.contains(cell)) {
                values[cell] = old.as_ref().map_or(0.0, |old| old[cell]);
            }
        }
        self.apply_large(LargeEdit::Field(name.into(), [old, Some(Arc::new(values))]));
    }

    /// Sets one value of a field that exists.
    pub fn set_value(&mut self, name: &str, cell: Cell, value: f32) {
        if let Some(field) = self.fields.iter().position(|(field_name, _)| field_name == name)
            && let Some(old) = self.fields[field]
                .1
                .get(cell)
                .filter(|&old| old != value && self.workspace.contains(cell))
        {
            self.apply(Edit::Value(field as u16, cell.into(), [old, value]));
        }
    }

    /// Adds an entity on empty walkable cells, unless one is outside the workspace.
    pub fn add_entity(&mut self, mut entity: Entity) {
        self.expect_room_for(entity.bounds(), None);
        if entity.role.opens_as_one() {
            entity.door.get_or_insert(self.entities().next_key());
        }
        if entity.block.all(entity.cell, |cell| self.workspace.contains(cell)) {
            self.apply_large(LargeEdit::AddEntity(Box::new(entity)));
        }
    }

    /// Adds entities whose links and doors count from 0, and so refer only to each other.
    pub fn add_entities(&mut self, entities: impl IntoIterator<Item = Option<Entity>>) {
        for entity in compact(entities.into_iter().collect(), self.entities().len()) {
            self.add_entity(entity);
        }
    }

    /// Moves an entity to an empty walkable cell, unless either end is outside the workspace.
    pub fn move_entity(&mut self, id: EntityId, to: Cell) {
        let entity = &self.entities()[id];
        self.expect_room_for(entity.block.at(to), Some(id));
        if self.can_move(entity) && entity.block.all(to, |cell| self.workspace.contains(cell)) {
            self.apply_large(LargeEdit::MoveEntity(id, [entity.cell, to]));
        }
    }

    /// Carves a cell and puts the start or the exit on it, moving the existing one if there is one.
    /// Returns whether it now stands on that cell.
    pub fn put_end(&mut self, role: Role, cell: Cell) -> bool {
        let old = self.entities().position(|entity| entity.role == role);
        let is_fixed = old.is_some_and(|id| !self.can_move(&self.entities()[id]));
        if is_fixed
            || !self.workspace.contains(cell)
            || !self.can_open(cell)
            || self.entity_at(cell).is_some()
        {
            return old.is_some() && old == self.entity_at(cell);
        }
        self.carve(cell);
        match old {
            Some(id) => self.move_entity(id, cell),
            None => self.add_entity(Entity::new(role, cell)),
        }
        true
    }

    /// Replaces all entities, unless that would add, move or remove one outside the workspace. A
    /// barrier outside it may be removed, since a barrier must go when its last key does.
    pub fn set_entities(&mut self, entities: PerEntity<Entity>) {
        let occupants: rustc_hash::FxHashMap<_, _> = entities
            .iter_enumerated()
            .flat_map(|(id, entity)| entity.covered().map(move |cell| (cell, id)))
            .collect();
        assert!(
            occupants.len() == entities.iter().flat_map(Entity::covered).count()
                && occupants.keys().all(|&cell| self.is_walkable(cell))
        );
        let was_there = |new: &Entity| {
            self.entity_at(new.cell).is_some_and(|id| self.entities()[id].name == new.name)
        };
        let stays = |old: &Entity| old.is_barrier() || occupants.contains_key(&old.cell);
        if !entities.iter().all(|new| self.can_move(new) || was_there(new))
            || !self.entities().iter().all(|old| self.can_move(old) || stays(old))
        {
            return;
        }
        let new = MapContents { entities, occupants, ..MapContents::clone(&self.contents) };
        self.apply_large(LargeEdit::Contents([self.contents.clone(), Arc::new(new)]));
    }

    /// `mover` is an entity that may be on the cells already.
    fn expect_room_for(&self, cells: Bounds, mover: Option<EntityId>) {
        for cell in Block::from(cells).cells(cells.min) {
            let is_vacant = self.entity_at(cell).is_none_or(|id| Some(id) == mover);
            assert!(self.is_walkable(cell) && is_vacant, "{cell} is not free");
        }
    }

    pub fn add_element(&mut self, element: MapElement) -> ElementId {
        let id = self.elements().next_key();
        self.apply_large(LargeEdit::AddElement(element));
        id
    }

    /// Whether frames are being kept. A pass may skip work that only a frame would show.
    pub fn is_recording(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| recording.overflow.is_none())
    }

    /// Ends a frame. Where there are many, some are merged, and their `note` is never called.
    #[inline]
    pub fn frame<N: Into<Note>>(&mut self, note: impl FnOnce(&Map) -> N) {
        if let Some(recording) = &mut self.recording {
            recording.skipped += 1;
            if recording.skipped >= recording.stride {
                return self.milestone(note);
            }
        }
        checkpoint();
    }

    /// Ends a frame that is not skipped, such as a pass's last.
    pub fn milestone<N: Into<Note>>(&mut self, note: impl FnOnce(&Map) -> N) {
        if let Some(recording @ Recording { overflow: None, .. }) = &mut self.recording {
            if recording.track.frames.len() == MOST_FRAMES {
                let mut kept = true;
                recording.track.frames.retain(|_| {
                    kept = !kept;
                    kept
                });
                recording.stride *= 2;
            }
            recording.skipped = 0;
            let frame =
                TrackFrame { end: recording.track.edits.len(), note: note(&self.map).into() };
            recording.track.frames.push(frame);
        }
        checkpoint();
    }

    /// Records how well each room suited each role of a Map Element, replacing any earlier reports.
    pub fn explain(&mut self, reports: impl FnOnce() -> Vec<RoleReport>) {
        if let Some(recording) = &mut self.recording {
            recording.track.reports = reports();
        }
    }

    /// Turns the cache of [`Map::derived`] back on until the next change to a tile or a claim.
    /// Between passes it is always on.
    pub fn renew_memo(&mut self) {
        self.map.memo.0.get_or_insert_default();
    }

    /// The finished map, and its history, whose last frame is that map.
    pub fn finish(mut self) -> (Map, Track) {
        self.map.workspace = Workspace::whole(self.grid);
        self.renew_memo();
        let Some(Recording { mut track, overflow, .. }) = self.recording else {
            return (self.map, Track::default());
        };
        let caption = match overflow {
            Some(before) => {
                let rest = LargeEdit::Whole(Box::new([
                    Map { workspace: self.map.workspace.clone(), ..before },
                    self.map.clone(),
                ]));
                track.edits.push(Edit::Large(Box::new(rest)));
                "The rest of the pass, too long to keep frame by frame"
            }
            None if track.edits.is_empty() => "Nothing changed",
            None => "Finished",
        };
        if track.frames.last().is_none_or(|last| last.end < track.edits.len()) {
            track.frames.push(TrackFrame { end: track.edits.len(), note: Note::new(caption) });
        }
        (self.map, track)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::sketch::{drawn, sketch};

    fn carve_each_cell(history: usize) -> (Map, Map, Track) {
        let before = sketch(&"#".repeat(3000));
        let mut recorder = Recorder::new(before.clone(), Some(history));
        for cell in before.grid.cells() {
            recorder.carve(cell);
            recorder.frame(|_| format!("{cell}"));
        }
        let (after, track) = recorder.finish();
        (before, after, track)
    }

    #[test]
    fn merged_frames_and_a_full_history_still_replay_both_ways() {
        for (history, most_edits) in [(1 << 20, 3000), (160, 11)] {
            let (before, after, track) = carve_each_cell(history);
            assert!(track.frame_count() <= MOST_FRAMES + 1);
            assert_eq!(track.edits.len(), most_edits);
            let mut map = before.clone();
            track.replay(&mut map, 0, track.frame_count());
            assert_eq!(map, after);
            track.replay(&mut map, track.frame_count(), 0);
            assert_eq!(map, before);
        }
    }

    #[test]
    fn no_change_reaches_outside_the_workspace() {
        let before = sketch("$..#>..#");
        let mut map = Recorder::scratch(&before);
        map.confine(Some(Arc::new(Layer::from_fn(before.grid, |cell| cell.x < 4))));
        let (at, item) = (|x| Cell::new(x, 0), |x| Entity::new(Role::Item, Cell::new(x, 0)));
        let [inside, outside] = [0, 4].map(|x| before.entity_at(at(x)).unwrap());
        map.move_entity(inside, at(5));
        map.move_entity(outside, at(1));
        map.add_entity(item(5));
        map.put_end(Role::Start, at(7));
        map.set_entities(PerEntity::new());
        map.set_entities(before.entities().iter().cloned().chain([item(6)]).collect());
        assert_eq!(drawn(&map), "$..#>..#");

        map.carve(at(7));
        map.lay_floor(&[at(3), at(7)], Area::tagged(RegionKind::Room, ""));
        assert_eq!(drawn(&map), "$...>..#");
        map.set_cells(Layer::filled(before.grid, TileId::WALL));
        assert_eq!(drawn(&map), "$###>..#");

        map.set_field("heat", Layer::filled(before.grid, 1.0));
        map.set_value("heat", at(7), 1.0);
        assert_eq!(map.field("heat").unwrap().values(), [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn an_entity_is_never_buried() {
        let mut recorder = Recorder::scratch(&sketch("@..>"));
        recorder.set_tile(Cell::new(0, 0), TileId::WALL);
        recorder.set_cells(Layer::filled(recorder.grid, TileId::WALL));
        assert!(recorder.is_walkable(Cell::new(0, 0)) && recorder.is_walkable(Cell::new(3, 0)));
        assert_eq!(drawn(&recorder), "@##>");
    }
}
