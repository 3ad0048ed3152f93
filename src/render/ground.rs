//! The cells: their colours from afar, and their shapes up close.

use super::{
    Overlay, Scene, Surface,
    hex_walls::{Piece, side_middle},
    inks,
    square_walls::Blob,
};
use crate::{
    analysis::Role,
    grid::{Bounds, Cell, Point, Touch},
    level::TileId,
    params::Colour,
};

const HEX_WALL_WIDTH: f32 = 0.24;

impl Scene<'_> {
    /// Beyond the edge is wall too.
    fn is_wall(&self, cell: Cell) -> bool {
        self.map.cells().get(cell).is_none_or(|tile| tile == TileId::WALL)
    }

    fn heat(&self, cell: Cell) -> Option<Colour> {
        Some(inks::heat(self.map.field(self.overlays.field.as_ref()?)?[cell]))
    }

    /// Whether a player cannot get to a walkable cell, or cannot finish from it.
    pub fn is_trouble(&self, cell: Cell) -> bool {
        let Some(analysis) = self.showing(Overlay::Problems) else { return false };
        let rooms = analysis.rooms();
        let Some(id) = rooms.region_at(cell).filter(|_| rooms.start.is_some()) else {
            return false;
        };
        if self.map.is_side_view() {
            // Air that is too high to jump to is no problem.
            rooms.hops(id).is_none() || analysis.traps().is_some_and(|traps| traps[cell])
        } else {
            !analysis.reach.cells[cell]
        }
    }

    fn tint(&self, cell: Cell) -> Option<Colour> {
        const WANTED: [Overlay; 4] =
            [Overlay::Problems, Overlay::Regions, Overlay::Mandatory, Overlay::DeadEnds];
        let rooms = WANTED.into_iter().find_map(|overlay| self.showing(overlay))?.rooms();
        let id = rooms.region_at(cell)?;
        match rooms.role(id) {
            _ if self.is_trouble(cell) => Some(inks::TROUBLE),
            _ if self.overlays.has(Overlay::Regions) => Some(inks::of_region(id)),
            _ if !rooms.regions[id].is_room() => None,
            Role::Mandatory if self.overlays.has(Overlay::Mandatory) => Some(inks::MANDATORY),
            Role::DeadEnd if self.overlays.has(Overlay::DeadEnds) => Some(inks::DEAD_END),
            _ => None,
        }
    }

    /// The colour of a cell, with the overlays that tint it.
    pub fn colour(&self, cell: Cell) -> Colour {
        let (tiles, id) = (&self.map.tiles, self.map.cells()[cell]);
        if let Some(heat) = self.heat(cell) {
            return heat;
        }
        if id == TileId::WALL {
            return tiles.palette.rock;
        }
        let is_plain = id == TileId::FLOOR || tiles[id].climbable;
        let own = if is_plain { tiles.palette.floor } else { tiles[id].colour };
        match self.tint(cell) {
            Some(tint) if is_plain => own.mix(inks::BACKING.mix(tint, 0.38), 0.75),
            Some(tint) if tint == inks::TROUBLE => own.mix(tint, 0.4),
            _ => own,
        }
    }

    /// The colour at a point of the plane; none beyond the level.
    pub fn sample(&self, point: Point) -> Option<Colour> {
        let cell = self.map.grid.cell_at(point);
        self.map.grid.contains(cell).then(|| self.colour(cell))
    }

    /// Draws the cells within `view` as shapes.
    pub fn draw_ground(&self, surface: &mut dyn Surface, view: Bounds) {
        let (grid, palette) = (self.map.grid, &self.map.tiles.palette);
        let has_heat = self.heat(Cell::default()).is_some();
        let mut walls = Vec::new();
        let mut points = Vec::new();
        for cell in view.cells() {
            let is_wall = self.is_wall(cell);
            let is_exposed = is_wall && !grid.around(cell, Touch::Corners).all(|c| self.is_wall(c));
            walls.extend(is_exposed.then_some(cell));
            let colour = match is_wall {
                true if is_exposed && !has_heat && !grid.is_hex() => palette.wall,
                true if !has_heat => continue,
                _ => self.colour(cell),
            };
            points.clear();
            points.extend(grid.outline().iter().map(|&corner| grid.centre(cell) + corner));
            surface.patch(&points, colour.into());
        }
        for &cell in walls.iter().filter(|_| grid.is_hex() && !has_heat) {
            self.extend_floor_to_hex_wall(surface, cell);
        }
        for cell in view.cells().filter(|&cell| !self.is_wall(cell)) {
            self.draw_details(surface, cell, has_heat);
        }
        for cell in walls {
            self.draw_wall(surface, cell, has_heat);
        }
    }

    fn draw_details(&self, surface: &mut dyn Surface, cell: Cell, has_heat: bool) {
        let (grid, centre) = (self.map.grid, self.map.grid.centre(cell));
        let at = |x, y| centre + Point::new(x, y);
        if self.overlays.has(Overlay::Grid) {
            let (corners, inset) = (grid.outline(), 1.0 - 2.0 * surface.pixel());
            for side in 0..grid.sides() / 2 {
                let [a, b] = [corners[side], corners[side + 1]];
                let strip = [a, b, b * inset, a * inset].map(|corner| centre + corner);
                surface.patch(&strip, inks::BACKING.faded(if grid.is_hex() { 0.13 } else { 0.2 }));
            }
        }
        let tile = self.map.tile(cell);
        if tile.climbable && !has_heat {
            for x in [-0.27, 0.27] {
                surface.line(&[at(x, -0.5), at(x, 0.5)], 0.1, tile.colour.into());
            }
            for y in [-0.25, 0.25] {
                surface.line(&[at(-0.27, y), at(0.27, y)], 0.09, tile.colour.into());
            }
        }
        if self.is_trouble(cell) {
            surface.line(&[at(-0.3, 0.3), at(0.3, -0.3)], 0.08, inks::TROUBLE.faded(0.6));
        }
    }

    fn draw_wall(&self, surface: &mut dyn Surface, cell: Cell, is_faint: bool) {
        let (grid, centre) = (self.map.grid, self.map.grid.centre(cell));
        let outline = self.map.tiles.palette.outline;
        let paint =
            self.heat(cell).filter(|_| is_faint).map_or(outline, |heat| heat.mix(outline, 0.35));
        if !grid.is_hex() {
            for face in Blob::at(grid, cell, |near| self.is_wall(near)).faces() {
                surface.patch(&face.map(|corner| centre + corner), paint.into());
            }
            return;
        }
        let piece = Piece::at(grid, cell, |near| self.is_wall(near));
        let hub = centre + piece.hub(grid);
        let is_pillar = piece.arms().next().is_none();
        surface.disc(hub, if is_pillar { 0.3 } else { HEX_WALL_WIDTH / 2.0 }, paint.into());
        for end in piece.arms().map(|side| centre + side_middle(grid, side)) {
            // Half a pixel of overlap hides the seam with the next piece.
            let past_end = end + (end - hub).unit() * (0.5 * surface.pixel());
            surface.line(&[hub, past_end], HEX_WALL_WIDTH, paint.into());
        }
    }

    /// Fills the part of a wall's cell that lies on the floor's side of the wall.
    fn extend_floor_to_hex_wall(&self, surface: &mut dyn Surface, cell: Cell) {
        let (grid, centre) = (self.map.grid, self.map.grid.centre(cell));
        let hub = Piece::at(grid, cell, |near| self.is_wall(near)).hub(grid);
        for side in (0..6).filter(|&side| !self.is_wall(grid.across(cell, side))) {
            let paint = self.colour(grid.across(cell, side)).into();
            let [before, after] = [5, 1].map(|turn| side_middle(grid, (side + turn) % 6));
            let [first, second] = [side, (side + 1) % 6].map(|corner| grid.outline()[corner]);
            for [a, b] in [[before, first], [first, second], [second, after]] {
                surface.patch(&[hub, a, b].map(|point| centre + point), paint);
            }
        }
    }
}
