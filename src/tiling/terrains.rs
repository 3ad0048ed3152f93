//! Chooses the piece of a terrain set for each cell.
//!
//! Each side and corner of the grid first gets one terrain, from the cells that meet there. A cell
//! then takes a piece with those terrains, so two neighbours cannot disagree along their seam.
//!
//! The set decides who draws a border: if it has grass with a shore of water, grass cells draw the shore and
//! water cells are plain. Two terrains with no pieces between them both border on a third, or on nothing. In
//! a set with no borders at all they meet edge to edge.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{MissingPiece, Tiler, hex_wall_mask, is_exposed_wall, strata::Stratum, weighted};
use crate::{
    art::{NO_TERRAIN, Sprite, TerrainId, TerrainMode, TerrainPiece, TerrainSet, TerrainsAround},
    grid::Cell,
    level::TileId,
};

/// The terrains that a cell's piece should show. On a dual grid a piece lies between cells, and has no
/// centre.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Wanted {
    centre: Option<TerrainId>,
    around: TerrainsAround,
}

pub struct TerrainLayer {
    set: usize,
    pub is_dual: bool,
    is_bottom: bool,
    /// For each terrain of the set, the one that this layer has in its cells.
    shown: Vec<TerrainId>,
    /// The terrain of the border between two, in a square table by their ids.
    borders: Vec<TerrainId>,
    side: usize,
    /// For each piece that the set lacks, the surroundings of the one that is most like it.
    nearest: RefCell<FxHashMap<Wanted, Option<TerrainsAround>>>,
}

impl TerrainLayer {
    pub fn new(
        set: &TerrainSet,
        index: usize,
        stratum: &Stratum,
        is_dual: bool,
        is_bottom: bool,
    ) -> Self {
        let (side, order) = (set.terrains.len() + 1, &stratum.terrains);
        let mut shown = vec![stratum.elsewhere; side];
        order.iter().chain(&[NO_TERRAIN]).for_each(|&it| shown[usize::from(it)] = it);
        let mut borders = vec![NO_TERRAIN; side * side];
        for (place, &a) in order.iter().enumerate() {
            for &b in order[place..].iter().filter(|it| !order[..place].contains(it)) {
                let border = if a == b { a } else { border_between(set, a, b) };
                let [a, b] = [a, b].map(usize::from);
                (borders[a * side + b], borders[b * side + a]) = (border, border);
            }
        }
        Self { set: index, is_dual, is_bottom, shown, borders, side, nearest: RefCell::default() }
    }

    fn wanted(&self, tiler: &Tiler, set: &TerrainSet, cell: Cell) -> Option<Wanted> {
        let shown = |terrain: TerrainId| self.shown[usize::from(terrain)];
        // The ground runs on into a slope, so the cells round one see it as wall.
        let at = |dx, dy| {
            let near = cell.shifted(dx, dy);
            match tiler.has_slopes && !self.is_dual && near != cell && tiler.is_slope(near) {
                true => shown(tiler.terrains[self.set][usize::from(TileId::WALL.0)]),
                false => shown(tiler.terrain_at(self.set, near)),
            }
        };
        if self.is_dual {
            let around = [0, at(0, 0), 0, at(-1, 0), 0, at(-1, -1), 0, at(0, -1)];
            // A sheet may have a piece for where its terrain is not, which would hide any layer below.
            let is_drawn =
                around != [NO_TERRAIN; 8] || self.is_bottom && !set.pieces_with(around).is_empty();
            return is_drawn.then_some(Wanted { centre: None, around });
        }
        let own = Some(at(0, 0)).filter(|&own| own != NO_TERRAIN)?;
        if tiler.is_over_diagram && tiler.is_wall(cell) {
            let (grid, is_wall) = (tiler.map.grid, |near| tiler.is_wall(near));
            if !is_exposed_wall(grid, cell, is_wall) {
                return None;
            }
            if set.mode == TerrainMode::HexSides {
                let mask = hex_wall_mask(grid, cell, is_wall);
                let around = std::array::from_fn(|side| own * (mask >> side & 1));
                return Some(Wanted { centre: Some(own), around });
            }
        }
        let meet = |a: TerrainId, b: TerrainId| {
            let border = self.borders[usize::from(a) * self.side + usize::from(b)];
            if border != NO_TERRAIN && set.has_no_borders() { own } else { border }
        };
        let (right, left, up, down) = (at(1, 0), at(-1, 0), at(0, -1), at(0, 1));
        // All four cells round a corner join its two rows in the same order, so they agree on it.
        let around = [
            meet(own, right),
            meet(meet(own, right), meet(down, at(1, 1))),
            meet(own, down),
            meet(meet(left, own), meet(at(-1, 1), down)),
            meet(own, left),
            meet(meet(at(-1, -1), up), meet(left, own)),
            meet(own, up),
            meet(meet(up, at(1, -1)), meet(own, right)),
        ];
        Some(Wanted { centre: Some(own), around: set.mode.keep(around) })
    }

    pub fn sprite(&self, tiler: &Tiler, cell: Cell) -> Option<Sprite> {
        let set = &tiler.tileset.sets[self.set];
        let (wanted, roll) = (self.wanted(tiler, set, cell)?, tiler.roll(cell, 16 + self.set));
        let pick = |around, is_choosy: bool| {
            let pieces =
                set.pieces_with(around).iter().filter(|it| !is_choosy || wanted.shows_on(it));
            weighted(pieces.map(|piece| (piece.sprite, piece.weight)), roll)
        };
        // A piece with the right seams comes before one with the right middle.
        pick(wanted.around, true).or_else(|| pick(wanted.around, false)).or_else(|| {
            let nearest = *self.nearest.borrow_mut().entry(wanted).or_insert_with(|| {
                let nearest = set.pieces.iter().min_by_key(|it| wanted.distance_to(it, set.mode));
                nearest.map(|it| it.around)
            });
            pick(nearest?, true).or_else(|| pick(nearest?, false))
        })
    }

    /// The piece that a cell needs, if the set lacks it.
    pub fn missing(&self, tiler: &Tiler, cell: Cell) -> Option<MissingPiece> {
        let set = &tiler.tileset.sets[self.set];
        let wanted = self.wanted(tiler, set, cell)?;
        let is_missing = !set.pieces_with(wanted.around).iter().any(|it| wanted.shows_on(it));
        is_missing.then_some(MissingPiece {
            set: self.set,
            centre: wanted.centre,
            around: wanted.around,
        })
    }
}

impl Wanted {
    fn shows_on(self, piece: &TerrainPiece) -> bool {
        self.centre.is_none_or(|centre| piece.shows(centre))
    }

    /// A wrong middle counts for more than any wrong sides, and a wrong side for more than any corners.
    fn distance_to(self, piece: &TerrainPiece, mode: TerrainMode) -> u32 {
        let is_side = |place: usize| mode == TerrainMode::HexSides || place.is_multiple_of(2);
        let wrong = (0..8).filter(|&place| self.around[place] != piece.around[place]);
        wrong.map(|place| if is_side(place) { 5 } else { 1 }).sum::<u32>()
            + 25 * u32::from(!self.shows_on(piece))
    }
}

/// The terrain of the border between two that differ: the one that the other is drawn against, or
/// else a third that both are drawn against. `earlier` settles a tie.
fn border_between(set: &TerrainSet, earlier: TerrainId, later: TerrainId) -> TerrainId {
    let (over, under) = (set.borders(later, earlier), set.borders(earlier, later));
    if over + under > 0 {
        return if over >= under { earlier } else { later };
    }
    shared_ground(set, earlier, later).unwrap_or_else(|| {
        let has_border = |terrain| set.ids().any(|other| set.draws_border(terrain, other));
        if has_border(earlier) && !has_border(later) { later } else { earlier }
    })
}

/// The first terrain that two others are both drawn against. It may be no terrain at all.
pub fn shared_ground(set: &TerrainSet, a: TerrainId, b: TerrainId) -> Option<TerrainId> {
    set.ids().find(|&third| set.draws_border(a, third) && set.draws_border(b, third))
}
