//! Gives each level of an export its name and its place in a project.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use serde_json::Value;

use super::{
    Snapshot,
    definitions::{FIRST_LEVEL_UID, Uids},
    document::{LdtkText, StoredLevel, WorldLayout, parse},
    identity::{IidPart, LevelId, LevelKey},
    level::LevelSlot,
    placement::{LevelRect, WorldMap},
    schema::Appearance,
};
use crate::{
    export::names::{UniqueNames, identifier},
    files::extension_of,
    grid::Bounds,
    import::some_of,
};

/// The least gap between a new level and the others: in pixels, and in cells.
const GAP: (i64, i64) = (64, 4);

pub struct LevelSlots {
    /// For each level, its slot and the index of the stored level that it replaces.
    pub slots: Vec<(LevelSlot, Option<usize>)>,
    /// The stored levels that stay, and whose `__neighbours` change to these.
    pub new_neighbours: Vec<(usize, Value)>,
    pub warnings: Vec<String>,
}

/// Finds names and places for new levels in the project that they go into.
pub struct Arranger<'a> {
    pub document: &'a LdtkText<'a>,
    pub path: &'a Path,
    pub cell_size: u32,
    /// The name for the only level of an export, in place of its usual one.
    pub only_name: Option<&'a str>,
}

impl Arranger<'_> {
    pub fn arrange(
        &self,
        levels: &[Snapshot],
        ids: &[LevelId],
        uids: &mut Uids,
    ) -> Result<LevelSlots, String> {
        let stored = &self.document.levels;
        let indices =
            BTreeMap::from_iter(stored.iter().enumerate().map(|(index, it)| (&it.head.iid, index)));
        let iids = Vec::from_iter(ids.iter().map(|id| id.iid(IidPart::Level)));
        let replaced = Vec::from_iter(iids.iter().map(|iid| indices.get(iid).copied()));
        let (mut world_map, mut warnings) = (WorldMap::default(), Vec::new());
        stored.iter().for_each(|level| _ = world_map.add(LevelRect::of(level)));
        let mut affected =
            BTreeSet::from_iter(replaced.iter().flatten().flat_map(|&it| world_map.meeting(it)));
        let rooms = self.places_of_rooms(levels, &replaced, &world_map, &mut warnings);
        if rooms.is_none() {
            self.resize(levels, &replaced, &mut world_map, &mut warnings);
        }
        warnings.extend(self.stale_parts(levels, &replaced));

        let mut names = UniqueNames::without(stored.iter().map(|it| it.head.identifier.as_str()));
        let (background, has_files): (String, bool) =
            (self.document.value("defaultLevelBgColor")?, self.document.value("externalLevels")?);
        let (mut slots, mut iids_by_index) =
            (Vec::new(), Vec::from_iter(stored.iter().map(|it| &it.head.iid)));
        for (number, ((level, &id), &old)) in levels.iter().zip(ids).zip(&replaced).enumerate() {
            let room = rooms.as_ref().map(|places| places[number]);
            let index = old.unwrap_or_else(|| {
                let (corner, size) = (self.free_corner(&world_map, 0), self.size_of(level, 0));
                iids_by_index.push(&iids[number]);
                world_map.add(room.unwrap_or(LevelRect { world: 0, depth: 0, corner, size }))
            });
            room.into_iter().for_each(|place| world_map.set(index, place));
            let (footprint, old) = (world_map.footprint(index), old.map(|it| &stored[it]));
            let world = &self.document.worlds[footprint.world];
            let new_name =
                || names.take(&self.only_name.map_or_else(|| level.key.identifier(), Into::into));
            let name = old.map(|it| it.head.identifier.clone()).unwrap_or_else(new_name);
            let mut slot = LevelSlot {
                id,
                uid: old.map(|it| it.head.uid).unwrap_or_else(|| uids.take(Some(FIRST_LEVEL_UID))),
                world_iid: world.iid.clone(),
                position: (world.layout != WorldLayout::Linear).then_some(footprint.corner),
                depth: footprint.depth,
                size: footprint.size,
                neighbours: Value::Array(Vec::new()),
                appearance: old
                    .map_or(Ok(Appearance::default()), |it| parse(it.text))?
                    .on(&background),
                fields: BTreeMap::new(),
                file: has_files.then(|| self.file_of(&name, old)),
                identifier: name,
            };
            for &field in old.iter().flat_map(|it| &it.head.field_instances) {
                let uid = parse::<Value>(field.get())?["defUid"].as_i64().unwrap_or_default();
                slot.fields.insert(uid as i32, field.to_owned());
            }
            slots.push((slot, index));
        }

        let has_positions = |level: usize| {
            self.document.worlds[world_map.footprint(level).world].layout != WorldLayout::Linear
        };
        let neighbours = |level: usize| world_map.neighbours(level, |it| iids_by_index[it]);
        for (slot, index) in slots.iter_mut().filter(|it| has_positions(it.1)) {
            slot.neighbours = neighbours(*index);
            affected.extend(world_map.meeting(*index).filter(|&it| it < stored.len()));
        }
        let slots = slots.into_iter().map(|(slot, _)| slot).zip(replaced.iter().copied()).collect();
        replaced.iter().flatten().for_each(|index| _ = affected.remove(index));
        let changed = affected.into_iter().filter(|&it| has_positions(it)).filter_map(|index| {
            let (old, new) = (stored[index].head.neighbours?, neighbours(index));
            (parse::<Value>(old.get()).ok()? != new).then_some((index, new))
        });
        Ok(LevelSlots { slots, new_neighbours: changed.collect(), warnings })
    }

    /// The places of the rooms that a level was cut into, which must lie together as they did. They stay where an earlier
    /// export put them, unless they would overlap another level there.
    fn places_of_rooms(
        &self,
        levels: &[Snapshot],
        replaced: &[Option<usize>],
        world_map: &WorldMap,
        warnings: &mut Vec<String>,
    ) -> Option<Vec<LevelRect>> {
        let corners = levels.iter().map(|it| it.corner).collect::<Option<Vec<_>>>()?;
        let old = Vec::from_iter(replaced.iter().flatten().map(|&it| world_map.footprint(it)));
        let (world, depth) = old.first().map_or((0, 0), |it| (it.world, it.depth));
        if self.document.worlds[world].layout != WorldLayout::Grid([1, 1])
            || old.iter().any(|it| it.world != world)
        {
            warnings.push(
                "the rooms do not touch as they should, since the world's layout is not Free"
                    .into(),
            );
            return None;
        }
        let first = Bounds::around(corners.iter().copied())?.min;
        let places = |origin: [i64; 2]| {
            Vec::from_iter(levels.iter().zip(&corners).map(|(level, corner)| {
                let cells = [corner.x - first.x, corner.y - first.y];
                let corner = [0, 1]
                    .map(|axis| origin[axis] + i64::from(cells[axis]) * i64::from(self.cell_size));
                LevelRect { world, depth, corner, size: self.size_of(level, world) }
            }))
        };
        let staying = (0..self.document.levels.len()).filter(|&it| !replaced.contains(&Some(it)));
        let staying = Vec::from_iter(staying.map(|it| world_map.footprint(it)));
        let is_free = |place: &LevelRect| {
            !staying.iter().any(|it| (it.world, it.depth) == (world, depth) && it.overlaps(place))
        };
        let old_origin =
            old.iter().map(|it| it.corner).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        let in_place = old_origin.map(places).filter(|places| places.iter().all(is_free));
        in_place.or_else(|| Some(places(self.free_corner(world_map, world))))
    }

    /// A warning about the levels of an earlier export of a world or of rooms, which this one no longer has.
    fn stale_parts(&self, levels: &[Snapshot], replaced: &[Option<usize>]) -> Option<String> {
        let whole = LevelKey { level: String::new(), ..levels[0].key.clone() }.identifier() + "_";
        let is_part =
            |name: &str| name.strip_prefix(&whole).is_some_and(|it| !it.starts_with("depth_"));
        let stored = self.document.levels.iter().map(|it| &it.head.identifier).enumerate();
        let stale =
            stored.filter(|&(index, name)| is_part(name) && !replaced.contains(&Some(index)));
        let names = some_of(stale.map(|(_, name)| name.clone()));
        (levels.len() > 1 && !levels[0].key.level.is_empty() && !names.is_empty()).then(|| {
            format!(
                "an earlier export left {names}, which this one does not have; delete that in LDtk"
            )
        })
    }

    /// Gives the stored levels that are replaced their new sizes. One that then overlaps a level that it
    /// did not overlap before moves to a free place.
    fn resize(
        &self,
        levels: &[Snapshot],
        replaced: &[Option<usize>],
        world_map: &mut WorldMap,
        warnings: &mut Vec<String>,
    ) {
        for (level, index) in
            levels.iter().zip(replaced).filter_map(|(level, &it)| Some((level, it?)))
        {
            let (old, before) = (world_map.footprint(index), world_map.overlapped(index).count());
            let new = LevelRect { size: self.size_of(level, old.world), ..old };
            world_map.set(index, new);
            let is_linear = self.document.worlds[old.world].layout == WorldLayout::Linear;
            if !is_linear && world_map.overlapped(index).count() > before {
                world_map.set(
                    index,
                    LevelRect { corner: self.free_corner(world_map, old.world), ..new },
                );
                let name = &self.document.levels[index].head.identifier;
                warnings.push(format!(
                    "{name} has outgrown its place, so it now lies to the right of the other levels"
                ));
            }
        }
    }

    fn grid_of(&self, world: usize) -> [i64; 2] {
        match self.document.worlds[world].layout {
            WorldLayout::Grid(grid) => grid,
            WorldLayout::Linear => [1, 1],
        }
    }

    /// A level's size in pixels, rounded up to the grid of a world.
    fn size_of(&self, level: &Snapshot, world: usize) -> [i64; 2] {
        let (cells, grid) = ([level.grid().width, level.grid().height], self.grid_of(world));
        let pixels = |axis: usize| i64::from(cells[axis]) * i64::from(self.cell_size);
        [0, 1].map(|axis| (pixels(axis) + grid[axis] - 1) / grid[axis] * grid[axis])
    }

    fn free_corner(&self, world_map: &WorldMap, world: usize) -> [i64; 2] {
        let gap = GAP.0.max(GAP.1 * i64::from(self.cell_size));
        world_map.free_corner(world, gap, self.grid_of(world)[0])
    }

    /// The path of a level's own file from the project.
    fn file_of(&self, name: &str, old: Option<&StoredLevel>) -> String {
        let kept = old.and_then(|it| it.head.external_rel_path.clone());
        let folder = self.path.file_stem().unwrap_or_default().to_string_lossy();
        kept.filter(|name| level_file(self.path, name).is_some())
            .unwrap_or_else(|| format!("{folder}/{}.ldtkl", identifier(name, "level")))
    }
}

/// The file that a project names for a level, if it is one that an export may write: an `.ldtkl` in the
/// folder that LDtk keeps them in.
pub fn level_file(project: &Path, name: &str) -> Option<PathBuf> {
    let name = Path::new(name);
    let is_in_folder = name.parent() == project.file_stem().map(Path::new);
    (is_in_folder && extension_of(name) == "ldtkl").then(|| project.with_file_name(name))
}
