//! Draws the cells: as plain colours when they are small, and as shapes when they are large.

use super::{Overlay, Scene, Surface, inks, patterns, silhouettes::Silhouette, sprites};
use crate::{
    analysis::RegionRole,
    grid::{Bounds, Cell, Point},
    level::{Entity, TileId},
    params::Colour,
    progression::Fault,
};

impl Scene<'_> {
    /// Whether a tile is drawn as in the diagram, and not by the art.
    pub fn is_diagram(&self, tile: TileId) -> bool {
        self.tiler.as_ref().is_none_or(|it| it.is_over_diagram && !it.has_picture(tile))
    }

    pub(super) fn fill_cell(&self, surface: &mut dyn Surface, centre: Point, colour: Colour) {
        let (outline, mut corners) = (self.map.grid.outline(), [centre; 6]);
        corners.iter_mut().zip(outline).for_each(|(corner, &offset)| *corner = centre + offset);
        surface.patch(&corners[..outline.len()], colour.into());
    }

    /// Draws a tile as the diagram shows it with no overlay and no neighbours.
    pub fn draw_plain_tile(&self, surface: &mut dyn Surface, tile: TileId, centre: Point) {
        self.fill_cell(surface, centre, self.ground_colour(tile));
        if self.is_diagram(tile) {
            patterns::draw(surface, self.map, tile, centre);
        }
    }

    fn ground_colour(&self, id: TileId) -> Colour {
        let tiles = &self.map.tiles;
        match id {
            TileId::WALL => tiles.palette.rock,
            _ if self.shows_floor(id) => tiles.palette.floor,
            _ => tiles[id].colour,
        }
    }

    /// Whether the diagram shows the floor in a tile's cell, alone or behind a shape.
    fn shows_floor(&self, id: TileId) -> bool {
        id == TileId::FLOOR
            || self.map.tiles[id].climbable
            || Silhouette::of(self.map, id).is_some()
    }

    /// The colour for a walkable cell that a player cannot get to, or cannot finish from.
    fn fault_ink(&self, cell: Cell) -> Option<Colour> {
        let analysis = self.showing(Overlay::Problems)?;
        let rooms = analysis.rooms();
        // Nobody is meant to get to the floor under a solid prop.
        let id = rooms
            .start
            .and(rooms.region_at(cell))
            .filter(|_| !self.map.entity_on(cell).is_some_and(Entity::is_solid))?;
        let is_missed = || !analysis.reach.has(cell) && analysis.reach.is_complete();
        let is_cut_off = match analysis.reach.model.rules.side_view() {
            // Air that is too high to jump to is no problem, and nor is such ground unless something
            // is out of reach.
            Some(view) => {
                rooms.hops(id).is_none()
                    || matches!(analysis.fault, Some(Fault::OutOfReach { .. }))
                        && view.is_resting(cell)
                        && is_missed()
            }
            None => is_missed(),
        };
        let is_trap = analysis.traps().is_some_and(|traps| traps.has(cell));
        if is_cut_off { Some(inks::ALARM) } else { is_trap.then_some(inks::TRAP) }
    }

    fn tint(&self, cell: Cell) -> Option<Colour> {
        const WANTED: [Overlay; 4] =
            [Overlay::Regions, Overlay::Mandatory, Overlay::Required, Overlay::DeadEnds];
        let analysis = WANTED.into_iter().find_map(|overlay| self.showing(overlay))?;
        let rooms = analysis.rooms();
        let id = rooms.region_at(cell)?;
        let is_required = || analysis.required().answers[id] == Some(true);
        match rooms.role(id) {
            _ if self.overlays.has(Overlay::Regions) => Some(inks::of_region(id.index())),
            // With one room, its role says nothing and would only hide the tiles' colours.
            _ if !rooms.regions[id].is_room() || rooms.room_ids().len() == 1 => None,
            RegionRole::Mandatory if self.overlays.has(Overlay::Mandatory) => Some(inks::MANDATORY),
            _ if self.overlays.has(Overlay::Required) && is_required() => Some(inks::REQUIRED),
            RegionRole::DeadEnd if self.overlays.has(Overlay::DeadEnds) => Some(inks::DEAD_END),
            _ => None,
        }
    }

    /// The colour of a cell from afar, with the overlays that tint it.
    pub fn colour(&self, cell: Cell) -> Colour {
        let level = self.at(cell);
        match (self.heat, &self.tiler) {
            (Some((_, values)), _) => inks::heat(values[cell]),
            _ if !std::ptr::eq(level, self) => level.colour(cell),
            _ if !self.levels.is_empty() => self.background(),
            (None, None) => match Silhouette::of(self.map, self.map.cells()[cell]) {
                Some(_) => self.map.tile(cell).colour,
                None => self.diagram_colour(cell),
            },
            (None, Some(tiler)) => {
                let beneath = match tiler.is_over_diagram {
                    true => self.ground_colour(self.map.cells()[cell]),
                    false => tiler.background(),
                };
                self.tinted(cell, tiler.colour(cell, beneath))
            }
        }
    }

    /// The colour that the diagram gives a cell, with the overlays that tint it.
    pub(super) fn diagram_colour(&self, cell: Cell) -> Colour {
        self.tinted(cell, self.ground_colour(self.map.cells()[cell]))
    }

    fn tinted(&self, cell: Cell, base: Colour) -> Colour {
        let is_plain = self.shows_floor(self.map.cells()[cell]);
        match self.fault_ink(cell).or_else(|| if is_plain { self.tint(cell) } else { None }) {
            Some(tint) => base.mix(inks::BACKING.mix(tint, 0.38), 0.75),
            None => base,
        }
    }

    /// The colour at a point of the plane, or `None` beyond the level.
    pub fn sample(&self, point: Point) -> Option<Colour> {
        let cell = self.map.grid.cell_at(point);
        self.map.grid.contains(cell).then(|| self.colour(cell))
    }

    /// Draws the cells within `view` as shapes and sprites.
    pub fn draw_ground(&self, surface: &mut dyn Surface, view: Bounds) {
        let (grid, palette) = (self.map.grid, &self.map.tiles.palette);
        if self.heat.is_some() {
            for cell in view.cells() {
                self.fill_cell(surface, grid.centre(cell), self.colour(cell));
            }
            return;
        }
        if !self.levels.is_empty() {
            let shown = self.levels.iter().filter(|it| it.0.overlaps(view));
            return shown
                .for_each(|(bounds, level)| level.draw_ground(surface, view.clipped(*bounds)));
        }
        let open_cells = || view.cells().filter(|&cell| !self.map.is_wall(cell));
        if self.has_diagram() {
            for cell in open_cells() {
                self.fill_cell(surface, grid.centre(cell), self.diagram_colour(cell));
            }
        }
        let mut walls = Vec::new();
        if self.is_diagram(TileId::WALL) {
            walls.extend(view.cells().filter_map(|cell| Some((cell, self.wall_piece(cell)?))));
        }
        for &(cell, piece) in &walls {
            self.draw_wall_ground(surface, cell, piece);
        }
        if let Some(tiler) = &self.tiler {
            sprites::draw_layers(surface, tiler, view);
        }
        let walled = self.tiler.as_ref().map_or(&[][..], |tiler| &tiler.walled);
        for cell in open_cells().filter(|cell| !walled.contains(cell)) {
            self.draw_details(surface, cell);
        }
        if palette.glow > 0.0 {
            for &(cell, _) in &walls {
                for (radius, opacity) in [(1.15, 0.035), (0.8, 0.05), (0.5, 0.07)] {
                    let glow = palette.outline.faded(opacity * palette.glow);
                    surface.disc(grid.centre(cell), radius, glow);
                }
            }
        }
        for (cell, piece) in walls {
            self.draw_wall(surface, cell, piece);
        }
        if let Some(tiler) = &self.tiler
            && self.overlays.has(Overlay::Problems)
        {
            tiler.find_missing(view, |_, centre| {
                let ring =
                    [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0)];
                let ring = ring.map(|(x, y)| centre + Point::new(x, y) * 0.36);
                surface.line(&ring, 0.2, inks::BACKING.faded(0.6));
                surface.line(&ring, 0.1, inks::MISSING_ART.into());
            });
        }
    }

    /// Draws what lies over the ground of a cell: a sprite's tint, the grid, a pattern and hatching.
    fn draw_details(&self, surface: &mut dyn Surface, cell: Cell) {
        let (grid, centre) = (self.map.grid, self.map.grid.centre(cell));
        let at = |x, y| centre + Point::new(x, y);
        let is_diagram = self.is_diagram(self.map.cells()[cell]);
        if !is_diagram && let Some(tint) = self.fault_ink(cell).or(self.tint(cell)) {
            surface.patch(&Vec::from_iter(grid.corners(centre, 1.0)), tint.faded(0.22));
        }
        if self.overlays.has(Overlay::Grid) {
            let (corners, inset) = (grid.outline(), 1.0 - 2.0 * surface.pixel());
            for side in 0..grid.sides() / 2 {
                let [a, b] = [corners[side], corners[side + 1]];
                let strip = [a, b, b * inset, a * inset].map(|corner| centre + corner);
                surface.patch(&strip, inks::BACKING.faded(if grid.is_hex() { 0.13 } else { 0.2 }));
            }
        }
        if is_diagram {
            patterns::draw(surface, self.map, self.map.cells()[cell], centre);
        }
        if let Some(ink) = self.fault_ink(cell) {
            // Traps and cells that are cut off are hatched opposite ways.
            let rise = if ink == inks::TRAP { -0.3 } else { 0.3 };
            surface.line(&[at(-0.3, rise), at(0.3, -rise)], 0.08, ink.faded(0.6));
        }
    }
}
