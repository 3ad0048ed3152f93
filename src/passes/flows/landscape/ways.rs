//! Finds a straight way through the border for each link of a plan.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{regions::Regions, skeleton::Skeleton};
use crate::{
    grid::{Block, Cell, Layer, Touch},
    level::Plan,
    progress::paced,
    random::Stream,
};

/// By how many cells one lane of a way may be longer at an end than the first.
const RAGGED: i32 = 2;
/// The most cells of border that a way leads through, and how many more as a share of a region's side.
const LONGEST: f32 = 8.0;
const LONGEST_SHARE: f32 = 0.3;
/// How many steps away from where the rooms met in the skeleton are worth one cell less of border.
const STRAY: f32 = 5.0;

/// The cells of a link.
pub struct Way {
    /// Those on the side of the room that it leads from.
    pub before: Vec<Cell>,
    /// The row across it on which its barrier stands.
    pub door: Vec<Cell>,
    pub after: Vec<Cell>,
}

impl Way {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.before.iter().chain(&self.door).chain(&self.after).copied()
    }
}

/// The last cell of a region, the side toward another, and how many cells of border lie between.
type Start = (Cell, usize, i32);

struct Finder<'a> {
    regions: &'a Regions,
    is_spare: &'a Layer<bool>,
    body: Block,
    /// The cells of the ways so far.
    taken: FxHashSet<Cell>,
}

/// A way for each link, of a `width` if there is room for that, or else the index of a link that has none.
pub fn find(
    plan: &Plan,
    skeleton: &Skeleton,
    regions: &Regions,
    is_spare: &Layer<bool>,
    (body, width): (Block, i32),
    rng: &mut Stream,
) -> Result<Vec<Way>, usize> {
    let (grid, mut finder) =
        (is_spare.grid(), Finder { regions, is_spare, body, taken: FxHashSet::default() });
    let way_of = |(link, mut starts): (usize, Vec<Start>)| {
        let meeting = skeleton.arms[link][0].1.last().copied().unwrap_or_default();
        starts.sort_by_cached_key(|&(cell, _, length)| {
            length as u32 + ((grid.centre(cell) - meeting).length() / STRAY) as u32 + rng.below(2)
        });
        let mut widths = (body.longer_side()..=width.max(body.longer_side())).rev();
        let way = widths.find_map(|width| {
            paced(&starts).find_map(|&start| finder.way(plan.links[link].rooms, start, width))
        });
        finder.taken.extend(way.iter().flat_map(Way::cells));
        way.ok_or(link)
    };
    starts(plan, regions).into_iter().enumerate().map(way_of).collect()
}

/// For each link, every place from which a straight line leads through the border to its other room.
fn starts(plan: &Plan, regions: &Regions) -> Vec<Vec<Start>> {
    let (grid, longest) =
        (regions.room_of.grid(), (LONGEST + LONGEST_SHARE * regions.side) as usize);
    let links = FxHashMap::from_iter(plan.pairs().into_iter().zip(0_usize..));
    let mut starts = vec![Vec::new(); plan.links.len()];
    for (room, cells) in regions.cells.iter().enumerate() {
        for (cell, side) in
            paced(cells).flat_map(|&cell| (0..grid.sides()).map(move |side| (cell, side)))
        {
            let ahead = grid.ray(cell, side).skip(1).take(longest).zip(0..);
            let met =
                ahead.filter_map(|(cell, length)| Some((regions.room_at(cell)?, length))).next();
            if let Some((&link, length)) =
                met.and_then(|(other, length)| Some((links.get(&[room, other])?, length)))
            {
                starts[link].push((cell, side, length));
            }
        }
    }
    starts
}

impl Finder<'_> {
    /// The way of some lanes side by side, if it touches no other, and each region only at its own end.
    fn way(&self, [from, to]: [usize; 2], (first, side, length): Start, width: i32) -> Option<Way> {
        let (grid, room_at) = (self.is_spare.grid(), |cell| self.regions.room_at(cell));
        let (origin, ahead) =
            (grid.axial(first), grid.axial(grid.across(first, side)) - grid.axial(first));
        let aside = grid.axial(grid.across(first, side + 1)) - origin;
        let at = |lane: i32, step: i32| grid.cell_of(origin + aside * lane + ahead * step);
        let mut lanes = Vec::new();
        for lane in 0..width {
            let last =
                (-RAGGED..=RAGGED).rev().find(|&step| room_at(at(lane, step)) == Some(from))?;
            let end =
                (last + 1..=length + 1 + RAGGED).find(|&step| room_at(at(lane, step)).is_some())?;
            lanes.push(last + 1..end);
        }
        let (starts, ends) = (|| lanes.iter().map(|it| it.start), || lanes.iter().map(|it| it.end));
        let depth = self.body.length(side);
        let (back, front) = (starts().min()? - depth, ends().max()? + depth);
        let has_landings = (0..).zip(&lanes).all(|(lane, steps)| {
            (back..steps.start).all(|step| room_at(at(lane, step)) == Some(from))
                && (steps.end..front).all(|step| room_at(at(lane, step)) == Some(to))
        });
        let cells_where = |is_wanted: &dyn Fn(i32) -> bool| {
            let steps = (0..)
                .zip(&lanes)
                .flat_map(|(lane, steps)| steps.clone().map(move |step| (lane, step)));
            Vec::from_iter(
                steps.filter(|&(_, step)| is_wanted(step)).map(|(lane, step)| at(lane, step)),
            )
        };
        let touches_only = |cells: &[Cell], room: Option<usize>| {
            cells.iter().flat_map(|&cell| grid.around(cell, Touch::Corners)).all(|near| {
                self.is_spare.get(near) == Some(true)
                    && !self.taken.contains(&near)
                    && room_at(near).is_none_or(|it| Some(it) == room)
            })
        };
        let (earliest, latest) = (starts().max()?, ends().min()? - 1);
        let middle = (earliest + latest) / 2;
        let rows = [middle, middle + 1, middle - 1]
            .into_iter()
            .filter(|row| has_landings && (earliest..=latest).contains(row));
        let mut ways = rows.map(|row| Way {
            before: cells_where(&|step| step < row),
            door: cells_where(&|step| step == row),
            after: cells_where(&|step| step > row),
        });
        ways.find(|way| {
            touches_only(&way.door, None)
                && touches_only(&way.before, Some(from))
                && touches_only(&way.after, Some(to))
        })
    }
}
