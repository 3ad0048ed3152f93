//! What Loops and Bridges share: a straight way across solid cells, where the way round is long.

use crate::{
    grid::{Block, Cell, Layer, LocalFlood, Touch},
    level::{Area, Entity, Map, Note, RegionKind, TileId, Tone},
    params::words::counted,
    passes::{
        Cx,
        land::{Land, SetPieces},
    },
    progress::paced,
    sort::by_small_key,
};

/// How much longer a shortcut may get at each end, where a wide body meets a ragged shore.
const MOST_EXTENSION: usize = 2;

/// A straight line of solid cells between two cells of one piece of floor.
#[derive(Clone, Copy)]
pub struct Shortcut {
    pub ends: [Cell; 2],
    /// The side by which the shortcut leaves its first end.
    pub side: usize,
    pub length: u32,
}

impl Shortcut {
    pub fn cells(&self, map: &Map) -> impl Iterator<Item = Cell> + use<> {
        map.grid.ray(self.ends[0], self.side).skip(1).take(self.length as usize)
    }
}

pub struct Shortcuts<'a> {
    /// The start of a shortcut's caption, such as "Open a doorway".
    pub action: &'a str,
    pub tile: TileId,
    /// Whether a shortcut continues over an end that hurts or slows, as a bridge does over the
    /// shallows.
    pub covers_rims: bool,
    pub longest: u32,
    /// The fewest steps that a shortcut must save.
    pub saving: u32,
    pub most: u32,
    /// The least distance between two shortcuts.
    pub spacing: f32,
    /// The rooms whose walls stay as they are.
    pub spared: &'a SetPieces,
    /// Whether a shortcut may cross a tile.
    pub crosses: &'a dyn Fn(TileId) -> bool,
    /// Whether a shortcut is well placed.
    pub suits: &'a dyn Fn(&Map, &Shortcut) -> bool,
}

impl Shortcuts<'_> {
    /// Builds as many shortcuts as fit, the shortest first, and returns their number.
    pub fn build(&self, cx: &mut Cx) -> u32 {
        let (grid, mut land) = (cx.map.grid, Land::of(&cx.map));
        let mut options = self.options(&cx.map, &land);
        let lacks_opener = |entity: &Entity| entity.is_meant_to_bar() && !entity.is_barrier();
        let mut zones = cx.map.entities().iter().any(lacks_opener).then(|| Land::zones(&cx.map));
        cx.rng.shuffle(&mut options);
        let by_length = |it: Shortcut| it.length as usize;
        let options = by_small_key(&options, self.longest as usize + 1, by_length);
        let (mut flood, mut built) = (LocalFlood::new(grid, cx.map.touch()), 0);
        // Neighbours of a shortcut that saves little would save little too.
        let mut is_tried = Layer::<bool>::zeroed(grid);
        for shortcut in paced(&options) {
            let Some(piece) = land.piece(shortcut.ends[0]).filter(|_| built < self.most) else {
                continue;
            };
            let zone = zones.as_ref().and_then(|zones| zones.piece(shortcut.ends[0]));
            let keeps_to_zone = |cell| {
                zones
                    .as_ref()
                    .is_none_or(|zones| zone.is_some_and(|it| zones.touches_only(cell, it)))
            };
            let can_build = |cell| {
                !is_tried[cell] && !cx.map.is_walkable(cell) && land.touches_only(cell, piece)
            };
            if !shortcut.cells(&cx.map).all(can_build) || !(self.suits)(&cx.map, shortcut) {
                continue;
            }
            let Some(cells) = self.widened(&cx.map, &land, shortcut) else { continue };
            let middle = cells[shortcut.length as usize / 2];
            grid.neighbours(middle, Touch::Corners).for_each(|near| is_tried[near] = true);
            let too_short = shortcut.length + self.saving;
            if flood.steps(shortcut.ends, too_short, |cell| land.is_plain(cell)).is_some()
                || !cells.iter().copied().all(keeps_to_zone)
            {
                continue;
            }
            let area = cx.map.add_area(Area::tagged(RegionKind::Corridor, ""));
            for &cell in &cells {
                cx.map.set_tile(cell, self.tile);
                cx.map.set_claim(cell, area);
                land.set(cell, Some(piece));
                zones.iter_mut().for_each(|zones| zones.set(cell, zone));
                grid.disc(grid.centre(cell), self.spacing).for_each(|near| is_tried[near] = true);
            }
            let body = cx.map.player_block();
            let ends = shortcut.ends.into_iter().flat_map(|end| body.row(end, shortcut.side));
            for end in ends.filter(|_| self.covers_rims) {
                if !cx.map.tile(end).is_safe_and_quick() {
                    cx.map.set_tile(end, self.tile);
                    cx.map.set_claim(end, area);
                }
            }
            built += 1;
            cx.map.frame(|_| {
                let steps = counted(too_short, "step");
                Note::new(format!("{} at {middle}: the way round is over {steps}", self.action))
                    .mark(Tone::Searched, flood.reached())
                    .mark(Tone::Chosen, cells)
            });
        }
        built
    }

    /// A shortcut's own cells, and then those beside them that the body needs to get across. It is
    /// `None` if the body finds no floor at an end, or would brush some on the way.
    fn widened(&self, map: &Map, land: &Land, shortcut: &Shortcut) -> Option<Vec<Cell>> {
        let (grid, body, side) = (map.grid, map.player_block(), shortcut.side);
        let mut line = Vec::from_iter(shortcut.cells(map));
        if body.is_cell() {
            return Some(line);
        }
        let (piece, mut cells) = (land.piece(shortcut.ends[0])?, line.clone());
        let inner = cells.iter().skip(MOST_EXTENSION).rev().skip(MOST_EXTENSION);
        let is_brushed =
            |&it: &Cell| map.is_walkable(Block::aside(it, side, body.length(side + 1)));
        if inner.chain([&cells[cells.len() / 2]]).any(is_brushed) {
            return None;
        }
        for (end, outward) in shortcut.ends.into_iter().zip([side + 2, side]) {
            let ray = grid.ray(end, outward);
            let has_floor = |first| body.all(body.place_from(first, outward), |it| land.is_way(it));
            let extension = ray.take(MOST_EXTENSION + 1).position(has_floor)?;
            line.extend(grid.ray(end, outward).take(extension));
        }
        for cell in line.into_iter().flat_map(|first| body.row(first, side)) {
            let can_cross = || {
                map.can_change(cell)
                    && !grid.is_edge(cell)
                    && (self.crosses)(map.cells()[cell])
                    && land.touches_only(cell, piece)
                    && !self.spared.has_wall(map, cell)
            };
            if !land.is_way(cell) && !cells.contains(&cell) {
                cells.push(can_cross().then_some(cell)?);
            }
        }
        Some(cells)
    }

    fn options(&self, map: &Map, land: &Land) -> Vec<Shortcut> {
        let grid = map.grid;
        let crosses: [bool; 256] = std::array::from_fn(|id| {
            id < map.tiles.all().len() && (self.crosses)(TileId(id as u8))
        });
        let can_cross = |cell: Cell| {
            map.cells().get(cell).is_some_and(|tile| crosses[usize::from(tile.0)])
                && map.can_change(cell)
        };
        let mut options = Vec::new();
        for from in map.workspace().bounds().grown(1).cells().filter(|&it| land.is_plain(it)) {
            for side in 0..grid.sides() / 2 {
                let (mut to, mut length) = (grid.across(from, side), 0);
                while length < self.longest && can_cross(to) {
                    (to, length) = (grid.across(to, side), length + 1);
                }
                if length > 0 && land.piece(to) == land.piece(from) {
                    options.push(Shortcut { ends: [from, to], side, length });
                }
            }
        }
        options
    }
}
