//! What is drawn over the cells: entities, the room graph, the solution and Map Elements.

use std::collections::BTreeSet;

use super::{Overlay, Scene, Surface, draw_entity, icons::draw_piece, inks};
use crate::{
    analysis::{RegionRole, RoomGraph},
    grid::{Bounds, Cell, Point, Touch, reached},
    level::{Entity, EntityId, EntityKind, RegionId},
};

/// Below this many pixels a cell, rooms are too small to carry a number and props an icon.
const LEAST_LABELLED_CELL: f32 = 4.0;
/// Only this many switches get lines to their blocks, since more would hide the map.
const MOST_SWITCHES: usize = 32;

impl Scene<'_> {
    /// Draws what lies over the cells within `view`.
    pub fn draw_marks(&self, surface: &mut dyn Surface, view: Bounds) {
        // A mark near the view may reach into it.
        let view = view.grown(2 + (16.0 * surface.pixel()) as i32);
        let is_labelled = 1.0 / surface.pixel() >= LEAST_LABELLED_CELL;
        let graph =
            if is_labelled && self.heat.is_none() { self.showing(Overlay::Graph) } else { None };
        let rooms = graph.map(|it| it.rooms()).filter(|rooms| rooms.regions.len() > 1);
        let in_view = rooms.map(|rooms| rooms.within(view)).unwrap_or_default();
        if let Some(rooms) = rooms {
            self.draw_links(surface, rooms, &in_view);
        }
        if let Some(route) = self.showing(Overlay::Path).and_then(|analysis| analysis.route()) {
            self.draw_route(surface, route.moves(), inks::PATH, view);
            self.draw_tight_jumps(surface, is_labelled);
        }
        if self.overlays.has(Overlay::Elements) {
            self.draw_element_lines(surface, view);
        }
        if let Some((analysis, rooms)) = graph.zip(rooms) {
            let radius = (0.72 / surface.pixel()).clamp(7.0, 12.0) * surface.pixel();
            for id in in_view.into_iter().filter(|&id| {
                rooms.regions[id].is_room() && view.contains(rooms.regions[id].centre)
            }) {
                let shows_required = self.overlays.has(Overlay::Required);
                let role = if shows_required { analysis.role(id) } else { rooms.role(id) };
                draw_node(surface, self.node_point(rooms, id), radius, id, role);
            }
        }
        self.draw_entities(surface, view, is_labelled);
    }

    fn draw_entities(&self, surface: &mut dyn Surface, view: Bounds, is_labelled: bool) {
        let entities = self.map.entities();

        let is_landmark = |entity: &Entity| {
            entity.kind().is_progression()
                || entity.is_barrier()
                || self.map.tiles.is_needed(entity)
                || entity.links.iter().any(|&id| entities[id].is_barrier())
        };
        let in_view =
            || self.map.entities().iter().filter(|entity| view.grown(2).overlaps(entity.bounds()));
        // A tall picture hides what stands behind it.
        let mut things = Vec::from_iter(in_view().filter(|entity| !is_landmark(entity)));
        if self.tiler.is_some() && is_labelled {
            things.sort_by_cached_key(|entity| entity.bounds().max.y);
        }
        for entity in things {
            let centre = self.map.grid.centre(entity.cell);
            if is_labelled {
                let least = if matches!(entity.kind(), EntityKind::Prop | EntityKind::Door) {
                    11.0
                } else {
                    17.0
                };
                let size = (least * surface.pixel()).clamp(1.0, 1.8);
                self.draw_entity(surface, entity, centre, size);
            } else {
                for cell in entity.covered() {
                    surface.disc(
                        self.map.grid.centre(cell),
                        surface.pixel().max(0.5),
                        entity.colour.into(),
                    );
                }
            }
        }
        let mut merged = BTreeSet::new();
        for entity in in_view().filter(|entity| is_landmark(entity)) {
            // A wide door is many locks, which would hide each other at the larger size.
            let mut beside = self.map.grid.neighbours(entity.cell, Touch::Corners);
            let is_in_row = entity.is_barrier()
                && beside.any(|cell| self.map.entity_on(cell).is_some_and(Entity::is_barrier));
            let least = if is_in_row { 13.0 } else { 22.0 };
            let (size, mut cell) = ((least * surface.pixel()).max(1.05), entity.cell);
            if is_in_row && size > 2.0 {
                // From afar even the small icons pile up, so the one in the middle stands for its row.
                if merged.contains(&cell) {
                    continue;
                }
                let row = self.row_of(entity);
                cell = row.iter().copied().nth(row.len() / 2).unwrap_or(cell);
                merged.extend(row);
            }
            self.draw_entity(surface, entity, self.map.grid.centre(cell), size);
        }
    }

    /// The cells of a barrier and of those like it that it is joined to.
    fn row_of(&self, barrier: &Entity) -> BTreeSet<Cell> {
        let is_like =
            |&cell: &Cell| self.map.entity_on(cell).is_some_and(|it| it.role == barrier.role);
        reached(barrier.cell, |cell| self.map.grid.neighbours(cell, Touch::Corners).filter(is_like))
    }

    /// Draws an entity whose own cell has this centre: its picture, or else its icon at `size`. A picture that would be
    /// too small to make out gives way to the icon.
    pub fn draw_entity(
        &self,
        surface: &mut dyn Surface,
        entity: &Entity,
        centre: Point,
        size: f32,
    ) {
        let grid = self.map.grid;
        let middle = centre + entity.centre(grid) - grid.centre(entity.cell);
        if self.is_detailed_at(1.0 / surface.pixel()) && self.draw_picture(surface, entity, middle)
        {
            return;
        }
        match entity.facing {
            Some(facing) => draw_piece(surface, entity, facing, middle),
            None => draw_entity(surface, entity, entity.way_through(grid), middle, size),
        }
    }

    /// Where a region's graph node is drawn: near its middle, and as clear of entities and traps
    /// as there is room for.
    pub fn node_point(&self, rooms: &RoomGraph, id: RegionId) -> Point {
        let (grid, middle) = (self.map.grid, rooms.regions[id].centre);
        let is_marked = |cell| !self.map.is_empty(cell) || self.map.tile(cell).is_trap();
        let crowding = |cell: Cell| {
            let near = grid.neighbours(cell, Touch::Corners).filter(|&near| is_marked(near));
            (is_marked(cell), near.count())
        };
        let clear = Some(middle).filter(|&it| crowding(it) == (false, 0)).or_else(|| {
            let near = Bounds::of(middle).grown(3).cells();
            let options = near.filter(|&cell| rooms.region_at(cell) == Some(id));
            options.min_by_key(|&cell| (crowding(cell), grid.steps_between(cell, middle)))
        });
        grid.centre(clear.unwrap_or(middle))
    }

    fn draw_links(&self, surface: &mut dyn Surface, rooms: &RoomGraph, in_view: &[RegionId]) {
        for ends in rooms.folded_links_of(in_view) {
            let points = ends.map(|id| self.node_point(rooms, id));
            surface.line(&points, 1.2 * surface.pixel(), surface.link_paint());
            for (_, point) in
                ends.into_iter().zip(points).filter(|&(id, _)| !rooms.regions[id].is_room())
            {
                surface.disc(point, 2.5 * surface.pixel(), inks::OPTIONAL.into());
            }
        }
    }

    /// Draws a line from each entity to what it opens or sets off, from each switch to the blocks
    /// of its channel, and from a challenge to its reward.
    fn draw_element_lines(&self, surface: &mut dyn Surface, view: Bounds) {
        let (map, entities) = (self.map, self.map.entities());
        let mut line = |source: &Entity, target: &Entity| {
            if crosses([source.cell, target.cell], view) {
                let ends = [source, target].map(|entity| map.grid.centre(entity.cell));
                surface.dashes(ends, 1.4 * surface.pixel(), source.colour.faded(0.8));
            }
        };
        // A wide door is one thing, and gets one line.
        let is_first_cell = |id: EntityId| {
            let mut near = map
                .grid
                .neighbours(entities[id].cell, Touch::Corners)
                .filter_map(|it| map.entity_at(it));
            !entities[id].is_barrier()
                || !near.any(|other| other < id && entities[other].is_like(&entities[id]))
        };
        let switches = Vec::from_iter(map.of_kind(EntityKind::Switch).take(MOST_SWITCHES));
        for parts in entities.chunk_by(|a, b| a.element == b.element) {
            for source in parts {
                let targets = source.links.iter().filter(|&&id| is_first_cell(id));
                targets.for_each(|&id| line(source, &entities[id]));
            }
            let first =
                |kind| parts.iter().find(|part| part.kind() == kind && part.element.is_some());
            let prize = first(EntityKind::Item).or(first(EntityKind::Key));
            first(EntityKind::Enemy)
                .zip(prize)
                .into_iter()
                .for_each(|(guard, prize)| line(guard, prize));
        }
        let blocks =
            entities.iter_enumerated().filter(|(_, it)| it.kind() == EntityKind::SwitchBlock);
        for (_, block) in blocks.filter(|&(id, _)| is_first_cell(id)) {
            let own = switches.iter().filter(|switch| switch.group == block.group);
            own.for_each(|switch| line(switch, block));
        }
    }
}

/// Whether the box around a line overlaps the view.
pub(super) fn crosses([a, b]: [Cell; 2], view: Bounds) -> bool {
    let overlap = Bounds::of(a).including(b).clipped(view);
    overlap.contains(overlap.min)
}

/// Draws a region's number in its ring.
pub fn draw_node(
    surface: &mut dyn Surface,
    centre: Point,
    radius: f32,
    id: RegionId,
    role: RegionRole,
) {
    draw_ring(surface, centre, radius, role);
    let height = radius * if id.index() < 100 { 1.1 } else { 0.8 };
    surface.number(centre, height, id.index(), inks::LINK.into());
}

/// Draws a ring that is thick for a mandatory region, double for a required one, and dashed for a
/// dead end.
pub fn draw_ring(surface: &mut dyn Surface, centre: Point, radius: f32, role: RegionRole) {
    const CORNERS: u8 = 32;
    let paint = inks::of_role(role).into();
    let on_ring = |corner: u8| {
        centre
            + Point::at_angle(f32::from(corner) / f32::from(CORNERS) * std::f32::consts::TAU)
                * radius
    };
    let width = if role == RegionRole::Mandatory { 2.6 } else { 1.3 } * surface.pixel();
    if role == RegionRole::DeadEnd {
        surface.disc(centre, radius + width / 2.0, inks::BACKING.into());
        for first in (0..CORNERS).step_by(4) {
            surface.line(&[0, 1, 2, 3].map(|n| on_ring(first + n)), width, paint);
        }
    } else {
        if role == RegionRole::Required {
            surface.disc(centre, radius + 2.5 * width, paint);
            surface.disc(centre, radius + 1.5 * width, inks::BACKING.into());
        }
        surface.disc(centre, radius + width / 2.0, paint);
        surface.disc(centre, radius - width / 2.0, inks::BACKING.into());
    }
}
