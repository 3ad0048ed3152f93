//! Writes down some cells of a level, with all that it takes to generate the rest round them.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;

use super::extent::Extent;
use crate::{
    Project,
    engine::{Outcome, Stage, blame::placer_of},
    grid::{Cell, Layer},
    level::{
        ElementId, Entity, EntityId, Map, PerEntity, RegionId, RegionKind, Role, wiring::compact,
    },
    params::Property,
    passes::{
        AnyPass, Family, Kept, KeptArea, KeptDoor, KeptElement, KeptEntity, PassStream, RoomSpot,
    },
    progression::Rules,
};

/// What becomes of an entity.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Dropped,
    Kept,
    Carried,
}

struct Snapshot<'a> {
    level: &'a Outcome,
    map: &'a Map,
    cells: Layer<bool>,
    fates: PerEntity<Fate>,
    /// For each entity, the index of the stage that placed it.
    placers: PerEntity<usize>,
}

pub fn take(project: &Project, level: &Outcome, mut extent: Extent) -> Kept {
    let map = level.last_map();
    let placer = |entity: &Entity| placer_of(&level.stages, entity.cell).unwrap_or_default();
    let mut placers = PerEntity::from_iter(map.entities().iter().map(placer));
    let fates = decide_fates(level, &mut extent, &mut placers);
    if map.laid_out().next().is_none() {
        extent.fence(|cell| {
            map.tile(cell).needs.is_some()
                || map.entity_on(cell).is_some_and(Entity::is_meant_to_bar)
        });
    }
    let cells = Vec::from_iter(map.grid.cells().filter(|&cell| extent.cells[cell]));
    let snapshot = Snapshot { level, map, cells: extent.cells, fates, placers };
    let (entities, elements) = snapshot.entities(project);
    let areas = snapshot.areas(&cells);
    let is_kept = |name: &String| areas.iter().any(|area| area.room == *name);
    let has_plan = map.laid_out().any(|room| is_kept(&room.name));
    let others = map.laid_out().filter(|room| has_plan && !is_kept(&room.name));
    let others = others
        .map(|it| RoomSpot { name: it.name.clone(), middle: it.prefab.bounds.middle().into() });
    let plans =
        level.stages.iter().filter(|it| has_plan && it.has_run && it.node.pass.writes_a_plan());
    let plans =
        plans.map(|it| PassStream { pass: it.node.id.clone(), seed: it.setting.stream_seed });
    let done = level.stages.iter().enumerate().filter(|(_, stage)| stage.has_run).filter_map(
        |(index, stage)| {
            let share = (1000.0 * snapshot.share_done(index, stage)?).round() / 1000.0;
            (share > 0.0).then(|| (stage.node.id.clone(), Property::Real(share)))
        },
    );
    Kept {
        entities,
        elements,
        done: done.collect(),
        plans: plans.collect(),
        others: others.collect(),
        areas,
        start: level.stairs.start.map(Cell::into),
        exit: level.stairs.exit.map(Cell::into),
        ..Kept::of_tiles(map, &cells)
    }
}

/// Keeps each lock or puzzle whole. If a part of one is kept, its barriers are kept where they stand, and
/// its keys are carried to new cells. A plan needs none of that, since it places its own again.
fn decide_fates(
    level: &Outcome,
    extent: &mut Extent,
    placers: &mut PerEntity<usize>,
) -> PerEntity<Fate> {
    let (map, rules) = (level.last_map(), Rules::of(level.last_map()));
    let entities = map.entities();
    let is_planned =
        |id: EntityId| matches!(level.stages[placers[id]].node.pass, AnyPass::Layout(_));
    let is_mechanism =
        |it: &Entity| it.is_meant_to_bar() || rules.facts_from(it.cell).next().is_some();
    let mechanisms =
        entities.iter_enumerated().filter(|&(id, it)| is_mechanism(it) && !is_planned(id));
    let mechanisms = Vec::from_iter(mechanisms);

    let (mut puzzles, mut firsts) = (UnionFind::<usize>::new(entities.len()), BTreeMap::new());
    for &(id, entity) in &mechanisms {
        let group =
            Some(entity.group_name()).filter(|name| entity.element.is_none() && !name.is_empty());
        let tie = (entity.element.is_some() || group.is_some()).then_some((entity.element, group));
        let first = tie.map(|tie| *firsts.entry(tie).or_insert(id));
        let footprint = entity.is_meant_to_bar().then(|| map.footprint(id).0).into_iter().flatten();
        for other in entity.opened_by.iter().copied().chain(footprint).chain(first) {
            puzzles.union(id.index(), other.index());
        }
    }
    let kept_floor = map.walkable_cells().filter(|&cell| extent.cells[cell]);
    let needed = BTreeSet::from_iter(kept_floor.filter_map(|cell| map.tile(cell).needs()));
    let is_wanted = |entity: &Entity| {
        extent.cells[entity.cell]
            || entity.role == Role::Item && needed.contains(entity.name.as_str())
            || entity
                .links
                .iter()
                .any(|&id| entities[id].is_barrier() && extent.cells[entities[id].cell])
    };
    let wanted = mechanisms.iter().filter(|(_, entity)| is_wanted(entity));
    let wanted = BTreeSet::from_iter(wanted.map(|(id, _)| puzzles.find(id.index())));
    let mut carried = Vec::new();
    for &(id, entity) in mechanisms.iter().filter(|it| wanted.contains(&puzzles.find(it.0.index())))
    {
        match entity.is_meant_to_bar() {
            true => extent.cells[entity.cell] = true,
            false => carried.extend((!extent.cells[entity.cell]).then_some(id)),
        }
    }
    // A large thing is kept whole, or not at all.
    for entity in entities.iter().filter(|it| !it.block.is_cell()) {
        if entity.covered().any(|cell| extent.cells[cell]) {
            entity.covered().for_each(|cell| extent.cells[cell] = true);
        }
    }
    extent.wall_in();
    let fate = |entity: &Entity| if extent.cells[entity.cell] { Fate::Kept } else { Fate::Dropped };
    let mut fates = PerEntity::from_iter(entities.iter().map(fate));
    for id in carried {
        fates[id] = Fate::Carried;
        // Its new cell depends on what it opens, so that must be there first.
        placers[id] =
            entities[id].links.iter().map(|&it| placers[it]).fold(placers[id], usize::max);
    }
    fates
}

impl Snapshot<'_> {
    fn id_of(&self, stage: usize) -> &str {
        &self.level.stages[stage].node.id
    }

    fn members(&self, element: ElementId) -> impl Iterator<Item = (EntityId, &Entity)> + Clone {
        self.map.entities().iter_enumerated().filter(move |(_, it)| it.element == Some(element))
    }

    /// Whether so much of a Map Element is kept that no other should take its place.
    fn is_done(&self, element: ElementId) -> bool {
        let stays = self.members(element).filter(|&(id, _)| self.fates[id] != Fate::Dropped);
        let is_puzzle =
            |(id, it): (EntityId, &Entity)| self.fates[id] == Fate::Carried || it.is_meant_to_bar();
        match self.members(element).count() {
            0 => self.map.elements()[element].rooms.first().is_some_and(|&cell| self.cells[cell]),
            count => 2 * stays.clone().count() >= count || stays.clone().any(is_puzzle),
        }
    }

    fn entities(&self, project: &Project) -> (Vec<KeptEntity>, Vec<KeptElement>) {
        let (mut elements, mut indices) = (Vec::new(), BTreeMap::new());
        let mut slots = PerEntity::new();
        for (id, entity) in self.map.entities().iter_enumerated() {
            if self.fates[id] == Fate::Dropped {
                slots.push(None);
                continue;
            }
            // A plan makes a new Map Element of a lock whose key it places again.
            let is_planned =
                matches!(self.level.stages[self.placers[id]].node.pass, AnyPass::Layout(_));
            let is_whole = |it| self.members(it).all(|(id, _)| self.fates[id] != Fate::Dropped);
            let element = entity
                .element
                .filter(|&it| if is_planned { is_whole(it) } else { self.is_done(it) });
            let element = element.map(|element| {
                *indices.entry(element).or_insert_with(|| {
                    let placed = &self.map.elements()[element];
                    let mut rooms =
                        Vec::from_iter(placed.rooms.iter().copied().filter(|&it| self.cells[it]));
                    let standing = self.members(element).find(|it| self.fates[it.0] == Fate::Kept);
                    rooms.extend(standing.filter(|_| rooms.is_empty()).map(|(_, it)| it.cell));
                    let rooms = rooms.into_iter().map(Cell::into).collect();
                    elements.push(KeptElement { name: placed.name.clone(), rooms });
                    ElementId::new(elements.len() - 1)
                })
            });
            slots.push(Some(Entity { element, ..entity.clone() }));
        }
        let staying = self.fates.iter_enumerated().filter(|(_, fate)| **fate != Fate::Dropped);
        let library = project.library();
        let kept = |(entity, (id, &fate)): (Entity, (EntityId, &Fate))| {
            KeptEntity::of(&entity, self.id_of(self.placers[id]), fate == Fate::Carried, library)
        };
        (compact(slots, 0).into_iter().zip(staying).map(kept).collect(), elements)
    }

    /// The id of the pass that first claimed a cell.
    fn maker_of(&self, cell: Cell) -> Option<&str> {
        if let Some(kept) = self.level.kept.as_ref().filter(|kept| kept.has(cell)) {
            // The kept areas are the first that the map got.
            let area = self.level.blank.claim_under(cell).checked_sub(1)?;
            return Some(&kept.record.areas[area as usize].by);
        }
        let stage = self.level.stages.iter().find(|stage| stage.map.claim(cell).is_some())?;
        Some(&stage.node.id)
    }

    fn areas(&self, cells: &[Cell]) -> Vec<KeptArea> {
        // A Map Element may have claimed a prefab's floor anew, and left its pillars to the old area.
        let (mut of_prefab, mut by_area) = (BTreeMap::new(), BTreeMap::<_, Vec<Cell>>::new());
        let (floor, walls): (Vec<Cell>, Vec<Cell>) =
            cells.iter().partition(|&&it| self.map.is_walkable(it));
        for cell in floor.into_iter().chain(walls).filter(|&cell| self.map.claim_under(cell) != 0) {
            let id = self.map.claim_under(cell);
            let prefab = self.map.area(id).prefab.as_ref().map(|it| (it.origin, &it.name));
            if prefab.is_some() || self.map.is_walkable(cell) {
                by_area
                    .entry(prefab.map_or(id, |it| *of_prefab.entry(it).or_insert(id)))
                    .or_default()
                    .push(cell);
            }
        }
        let kept = |(id, cells): (_, Vec<Cell>)| {
            let area = self.map.area(id);
            let room = self.map.laid_out().find(|room| Some(&room.prefab) == area.prefab.as_ref());
            let door = |(to, cells): &(String, Vec<Cell>)| KeptDoor {
                to: to.clone(),
                cells: cells.iter().map(|&cell| cell.into()).collect(),
            };
            KeptArea {
                room: room.map(|room| room.name.clone()).unwrap_or_default(),
                by: room
                    .map(|room| &*room.by)
                    .or(self.maker_of(cells[0]))
                    .unwrap_or_default()
                    .into(),
                corridor: area.kind == RegionKind::Corridor,
                tags: area.tags.clone(),
                prefab: area.prefab.as_deref().map(Into::into),
                doors: room.iter().flat_map(|room| &room.doors).map(door).collect(),
                ..KeptArea::of(&cells)
            }
        };
        by_area.into_iter().map(kept).collect()
    }

    /// The share of a pass's work that is kept, counted in what its own numbers count.
    fn share_done(&self, index: usize, stage: &Stage) -> Option<f64> {
        let mean = |shares: &mut dyn Iterator<Item = f64>| {
            let (sum, count) =
                shares.fold((0.0, 0.0), |(sum, count), share| (sum + share, count + 1.0));
            (count > 0.0).then(|| sum / count)
        };
        let kept_of = |cells: &mut dyn Iterator<Item = Cell>| {
            mean(&mut cells.map(|it| self.cells[it].into()))
        };
        let before =
            index.checked_sub(1).map_or(&self.level.blank, |it| &self.level.stages[it].map);
        match stage.node.pass.family() {
            Family::Elements => {
                let added =
                    (before.elements().len()..stage.map.elements().len()).map(ElementId::new);
                mean(&mut added.map(|element| self.is_done(element).into()))
            }
            Family::Populate => {
                let own = self.fates.iter().zip(&self.placers).filter(|it| *it.1 == index);
                mean(&mut own.map(|(&fate, _)| (fate != Fate::Dropped).into()))
            }
            Family::Structure | Family::Flows => {
                let rooms = self.level.analysis.rooms();
                let is_own = |&id: &RegionId| {
                    self.maker_of(rooms.regions[id].centre) == Some(&stage.node.id)
                };
                mean(
                    &mut rooms
                        .room_ids()
                        .filter(is_own)
                        .filter_map(|id| kept_of(&mut rooms.cells(id))),
                )
            }
            Family::Terrain | Family::Outdoors => {
                // Which of the tiles that were kept before are this pass's is not known, but only their share.
                let earlier = self.level.kept.as_deref();
                let share = earlier.and_then(|it| it.record.done.get(&stage.node.id)?.as_number());
                let was_kept = |&cell: &Cell| earlier.is_some_and(|kept| kept.has(cell));
                let still = kept_of(&mut self.map.walkable_cells().filter(was_kept)).unwrap_or(0.0);
                let is_changed = |&cell: &Cell| before.cells()[cell] != stage.map.cells()[cell];
                let new = kept_of(&mut self.map.grid.cells().filter(is_changed)).unwrap_or(still);
                Some(share.map_or(new, |share| share * still + (1.0 - share) * new))
            }
            Family::Shaping | Family::Fields | Family::Groups | Family::Custom => None,
        }
    }
}
