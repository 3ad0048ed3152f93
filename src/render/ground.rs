//! Draws the cells: as plain colours when they are small, and as shapes when they are large.

use super::{Overlay, Scene, Surface, inks, patterns, sprites};
use crate::{
    analysis::RegionRole,
    art::{Orientation, Sprite},
    grid::{Bounds, Cell, Point},
    level::TileId,
    params::Colour,
    tiling::{
        Tiler,
        hex_walls::{Bend, Piece, side_middle},
        square_walls::Blob,
    },
};

const HEX_WALL_WIDTH: f32 = 0.24;

/// All that decides how a wall's cell looks, apart from how it is flipped and turned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WallArt {
    Square(Blob),
    /// The basic piece, and the tile beyond each of its sides.
    Hex(u8, Bend, [TileId; 6]),
    /// A sprite from the designer's own art: a piece of wall, or a variant of any tile.
    Sprite(u32),
}

impl Scene<'_> {
    /// The look of a wall that borders something else, and which way round it lies.
    pub fn wall_art(&self, cell: Cell) -> Option<(WallArt, Orientation)> {
        if let Some(Sprite { number, orientation, .. }) = self.top_sprite(cell) {
            return Some((WallArt::Sprite(number), orientation));
        }
        let (grid, is_wall) = (self.map.grid, |near| self.map.is_wall(near));
        self.map.is_exposed_wall(cell).then(|| {
            if !grid.is_hex() {
                return (WallArt::Square(Blob::at(grid, cell, is_wall)), Orientation::default());
            }
            let piece = Piece::at(grid, cell, is_wall);
            let beyond = |side| {
                self.map.cells().get(grid.across(cell, piece.placed(side))).unwrap_or(TileId::WALL)
            };
            (
                WallArt::Hex(piece.basic, piece.bend, std::array::from_fn(beyond)),
                Orientation { is_flipped: piece.is_flipped, turns: piece.turns },
            )
        })
    }

    fn top_sprite(&self, cell: Cell) -> Option<Sprite> {
        self.repacked.as_ref()?.top_sprite(cell)
    }

    fn first_sprite(&self, tile: TileId) -> Option<Sprite> {
        self.repacked.as_ref()?.first_sprite(tile)
    }

    /// Draws a sprite of repacked art, and returns whether there was one to draw.
    pub(super) fn draw_sprite(
        &self,
        surface: &mut dyn Surface,
        sprite: Option<Sprite>,
        centre: Point,
    ) -> bool {
        let (Some(sprite), Some(repacked)) = (sprite, &self.repacked) else { return false };
        sprites::draw_sprite(surface, &repacked.sheet, sprite, self.map.grid, centre);
        true
    }

    fn fill_cell(&self, surface: &mut dyn Surface, centre: Point, colour: Colour) {
        let (outline, mut corners) = (self.map.grid.outline(), [centre; 6]);
        corners.iter_mut().zip(outline).for_each(|(corner, &offset)| *corner = centre + offset);
        surface.patch(&corners[..outline.len()], colour.into());
    }

    /// Draws a tile as it looks with no overlay and no neighbours.
    pub fn draw_plain_tile(&self, surface: &mut dyn Surface, tile: TileId, centre: Point) {
        self.fill_cell(surface, centre, self.ground_colour(tile));
        if !self.draw_sprite(surface, self.first_sprite(tile), centre) {
            patterns::draw(surface, &self.map.tiles[tile], centre);
        }
    }

    /// Draws everything that lies over the plain tile of a cell that has this [`Self::wall_art`]. Only
    /// on a hex grid must the cell really have it.
    pub fn draw_wall_piece(&self, surface: &mut dyn Surface, art: WallArt, cell: Cell) {
        let centre = self.map.grid.centre(cell);
        match art {
            WallArt::Sprite(number) => {
                let turned = self.top_sprite(cell).filter(|_| self.map.grid.is_hex());
                self.draw_sprite(surface, turned.or(Some(Sprite::numbered(number))), centre);
            }
            WallArt::Square(blob) => {
                self.draw_wall_ground(surface, cell);
                self.draw_faces(surface, blob, centre);
            }
            WallArt::Hex(..) => {
                self.draw_wall_ground(surface, cell);
                self.draw_wall(surface, cell);
            }
        }
    }

    fn draw_faces(&self, surface: &mut dyn Surface, blob: Blob, centre: Point) {
        for face in blob.faces() {
            surface
                .patch(&face.map(|corner| centre + corner), self.map.tiles.palette.outline.into());
        }
    }

    fn draw_wall_ground(&self, surface: &mut dyn Surface, cell: Cell) {
        if self.map.grid.is_hex() {
            self.extend_floor_to_hex_wall(surface, cell);
        } else {
            self.fill_cell(surface, self.map.grid.centre(cell), self.map.tiles.palette.wall);
        }
    }

    fn ground_colour(&self, id: TileId) -> Colour {
        let tiles = &self.map.tiles;
        match id {
            TileId::WALL => tiles.palette.rock,
            _ if tiles[id].climbable => tiles.palette.floor,
            _ => tiles[id].colour,
        }
    }

    fn heat(&self, cell: Cell) -> Option<Colour> {
        self.heat.map(|(_, values)| inks::heat(values[cell]))
    }

    /// The colour for a walkable cell that a player cannot get to, or cannot finish from.
    fn trouble(&self, cell: Cell) -> Option<Colour> {
        let analysis = self.showing(Overlay::Problems)?;
        let rooms = analysis.rooms();
        let id = rooms.region_at(cell).filter(|_| rooms.start.is_some())?;
        // From the side, air that is too high to jump to is no problem.
        let is_cut_off = if self.map.is_side_view() {
            rooms.hops(id).is_none()
        } else {
            !analysis.reach.has(cell) && analysis.reach.is_complete()
        };
        let is_trap = analysis.traps().is_some_and(|traps| traps.has(cell));
        is_cut_off.then_some(inks::TROUBLE).or(is_trap.then_some(inks::TRAP))
    }

    fn tint(&self, cell: Cell) -> Option<Colour> {
        const WANTED: [Overlay; 3] = [Overlay::Regions, Overlay::Mandatory, Overlay::DeadEnds];
        let rooms = WANTED.into_iter().find_map(|overlay| self.showing(overlay))?.rooms();
        let id = rooms.region_at(cell)?;
        match rooms.role(id) {
            _ if self.overlays.has(Overlay::Regions) => Some(inks::of_region(id.index())),
            // With one room, its role says nothing and would only hide the tiles' colours.
            _ if !rooms.regions[id].is_room() || rooms.room_ids().len() == 1 => None,
            RegionRole::Mandatory if self.overlays.has(Overlay::Mandatory) => Some(inks::MANDATORY),
            RegionRole::DeadEnd if self.overlays.has(Overlay::DeadEnds) => Some(inks::DEAD_END),
            _ => None,
        }
    }

    /// The colour of a cell, with the overlays that tint it.
    pub fn colour(&self, cell: Cell) -> Colour {
        let (tiles, id) = (&self.map.tiles, self.map.cells()[cell]);
        if let Some(heat) = self.heat(cell) {
            return heat;
        }
        let base = self.tiler.as_ref().map_or_else(|| self.ground_colour(id), |it| it.colour(cell));
        let is_plain = id == TileId::FLOOR || tiles[id].climbable;
        match self.trouble(cell).or_else(|| self.tint(cell).filter(|_| is_plain)) {
            Some(tint) => base.mix(inks::BACKING.mix(tint, 0.38), 0.75),
            None => base,
        }
    }

    /// The colour at a point of the plane, or `None` beyond the level.
    pub fn sample(&self, point: Point) -> Option<Colour> {
        let cell = self.map.grid.cell_at(point);
        self.map.grid.contains(cell).then(|| self.colour(cell))
    }

    /// Draws the cells within `view` as shapes.
    pub fn draw_ground(&self, surface: &mut dyn Surface, view: Bounds) {
        if let Some(tiler) = self.shown_tiler() {
            return self.draw_tiled_ground(surface, tiler, view);
        }
        let (grid, palette) = (self.map.grid, &self.map.tiles.palette);
        let has_heat = self.heat.is_some();
        for cell in view.cells().filter(|&cell| has_heat || !self.map.is_wall(cell)) {
            self.fill_cell(surface, grid.centre(cell), self.colour(cell));
        }
        for cell in view.cells().filter(|_| !has_heat && self.repacked.is_some()) {
            let sprites = [self.first_sprite(self.map.cells()[cell]), self.top_sprite(cell)];
            let [has_ground, _] =
                sprites.map(|sprite| self.draw_sprite(surface, sprite, grid.centre(cell)));
            if has_ground {
                self.tint_sprite(surface, cell);
            }
        }
        let is_built_in = |&cell: &Cell| {
            !has_heat && self.map.is_exposed_wall(cell) && self.top_sprite(cell).is_none()
        };
        let walls: Vec<Cell> = view.cells().filter(is_built_in).collect();
        walls.iter().for_each(|&cell| self.draw_wall_ground(surface, cell));
        for cell in view.cells().filter(|&cell| !self.map.is_wall(cell) && !has_heat) {
            self.draw_details(surface, cell);
        }
        for &cell in walls.iter().filter(|_| palette.glow > 0.0) {
            for (radius, opacity) in [(1.15, 0.035), (0.8, 0.05), (0.5, 0.07)] {
                surface.disc(
                    grid.centre(cell),
                    radius,
                    palette.outline.faded(opacity * palette.glow),
                );
            }
        }
        for cell in walls {
            self.draw_wall(surface, cell);
        }
    }

    fn draw_tiled_ground(&self, surface: &mut dyn Surface, tiler: &Tiler, view: Bounds) {
        sprites::draw_layers(surface, tiler, self.map.grid, view);
        for cell in
            view.cells().filter(|&cell| !self.map.is_wall(cell) && !tiler.walled.contains(&cell))
        {
            self.tint_sprite(surface, cell);
            self.draw_details(surface, cell);
        }
        if self.overlays.has(Overlay::Problems) {
            tiler.find_missing(view, |_, centre| {
                let ring =
                    [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0)];
                let ring = ring.map(|(x, y)| centre + Point::new(x, y) * 0.36);
                surface.line(&ring, 0.2, inks::BACKING.faded(0.6));
                surface.line(&ring, 0.1, inks::MISSING_ART.into());
            });
        }
    }

    /// Lays the colour of an overlay over a cell that a sprite covers.
    fn tint_sprite(&self, surface: &mut dyn Surface, cell: Cell) {
        if let Some(tint) = self.trouble(cell).or(self.tint(cell)) {
            let corners = self.map.grid.corners(self.map.grid.centre(cell), 1.0);
            surface.patch(&Vec::from_iter(corners), tint.faded(0.22));
        }
    }

    fn draw_details(&self, surface: &mut dyn Surface, cell: Cell) {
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
        if self.tiler.is_none() && self.first_sprite(self.map.cells()[cell]).is_none() {
            patterns::draw(surface, self.map.tile(cell), centre);
        }
        if let Some(ink) = self.trouble(cell) {
            // The two kinds of trouble are hatched opposite ways.
            let rise = if ink == inks::TRAP { -0.3 } else { 0.3 };
            surface.line(&[at(-0.3, rise), at(0.3, -rise)], 0.08, ink.faded(0.6));
        }
    }

    fn draw_wall(&self, surface: &mut dyn Surface, cell: Cell) {
        let (grid, centre) = (self.map.grid, self.map.grid.centre(cell));
        let paint = self.map.tiles.palette.outline;
        if !grid.is_hex() {
            self.draw_faces(surface, Blob::at(grid, cell, |near| self.map.is_wall(near)), centre);
            return;
        }
        let piece = Piece::at(grid, cell, |near| self.map.is_wall(near));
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
        let hub = Piece::at(grid, cell, |near| self.map.is_wall(near)).hub(grid);
        for side in (0..6).filter(|&side| !self.map.is_wall(grid.across(cell, side))) {
            let paint = self.colour(grid.across(cell, side)).into();
            // An open side is left to its own tile, or a flipped piece would look different.
            let [before, after] = [5, 1].map(|turn| (side + turn) % 6).map(|next| {
                self.map.is_wall(grid.across(cell, next)).then(|| side_middle(grid, next))
            });
            let [first, second] = [side, (side + 1) % 6].map(|corner| grid.outline()[corner]);
            let edges = [before.zip(Some(first)), Some((first, second)), Some(second).zip(after)];
            for (a, b) in edges.into_iter().flatten() {
                surface.patch(&[hub, a, b].map(|point| centre + point), paint);
            }
        }
    }
}

#[test]
fn each_open_side_of_a_hex_wall_has_the_colour_of_the_tile_beyond_it() {
    use super::{Overlays, raster::Raster};
    use crate::{
        grid::GridKind,
        level::{Moves, sketch::sketch_on},
    };

    let overlays = Overlays::default();
    for kind in [GridKind::HexPointy, GridKind::HexFlat] {
        let (map, pillar) = (sketch_on(kind, Moves::Four, ".~. .#~ ~.."), Cell::new(1, 1));
        let (grid, scene) = (map.grid, Scene::new(&map, None, &overlays));
        let ((width, height), scale) = (Raster::picture_size(grid, 64), Raster::scale(grid, 64));
        let pixels = Raster::band(&scene, 64, 0..height as u32).rgb();
        for side in 0..6 {
            for corner in [side, (side + 1) % 6].map(|corner| grid.outline()[corner]) {
                let at = grid.centre(pillar) + side_middle(grid, side).towards(corner, 0.5) * 0.9;
                let pixel = (at.y * scale.y) as usize * width as usize + (at.x * scale.x) as usize;
                let wanted = scene.colour(grid.across(pillar, side));
                assert_eq!(pixels[3 * pixel..][..3], wanted.0, "{kind:?}, side {side}");
            }
        }
    }
}
