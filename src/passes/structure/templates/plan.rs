//! Chooses a template for each room of the path, so that a player gets from each to the next.

use std::collections::BTreeSet;

use super::{
    kit::{Kit, Variant},
    path::Visit,
    probe::Probe,
    side::Side,
};
use crate::{
    grid::Cell,
    passes::{Cx, Shortfall},
    progress::checkpoint,
};

/// The way through one room, in that room's cells.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub visit: Visit,
    pub variant: &'a Variant<'a>,
    /// The start, or the cell that the last room lets a player out on.
    pub from: Cell,
    /// The exit, or the first cell beyond the room.
    pub to: Cell,
}

impl Leg<'_> {
    pub fn is_passable(&self, probe: &Probe) -> bool {
        (self.visit.way_in.is_some() || probe.is_ground(self.from))
            && (self.visit.way_out.is_some() || probe.is_ground(self.to))
            && probe.reached_from(self.from).contains(&self.to)
    }
}

/// Where a player gets to from one cell of a bare template.
struct Crossing<'a> {
    variant: &'a Variant<'a>,
    from: Cell,
    /// Off the edges, if it can be.
    farthest_ground: Option<Cell>,
    /// For each cell beyond the room: its side, that cell, and the same as the neighbour has it.
    ways_out: Vec<(Side, Cell, Cell)>,
}

impl<'a> Crossing<'a> {
    fn new(variant: &'a Variant<'a>, probe: &Probe, from: Cell) -> Self {
        let reached = probe.reached_from(from).into_iter().skip(1);
        let way_out = |cell| probe.in_neighbour(cell).map(|(side, there)| (side, cell, there));
        let ways_out = reached.clone().filter_map(way_out).collect();
        let ground = reached.filter(|&cell| probe.is_ground(cell));
        let farthest_ground = ground.max_by_key(|&cell| !variant.bare.grid().is_edge(cell));
        Self { variant, from, farthest_ground, ways_out }
    }

    /// The leg that serves a visit and ends on one of `onward`, and where the next one begins.
    fn leg(&self, visit: Visit, onward: &BTreeSet<Cell>) -> Option<(Leg<'a>, Cell)> {
        let (to, next) = match visit.way_out {
            None => self.farthest_ground.map(|exit| (exit, exit))?,
            Some(wanted) => (self.ways_out.iter())
                .find(|(side, _, there)| *side == wanted && onward.contains(there))
                .map(|&(_, to, there)| (to, there))?,
        };
        Some((Leg { visit, variant: self.variant, from: self.from, to }, next))
    }
}

/// Works back from the exit to find where each room may be entered, and then chooses forwards
/// among those. So it never meets a dead end, and fails only if no choice of templates would do.
pub fn legs<'a>(cx: &mut Cx, kit: &'a Kit<'a>, path: &[Visit]) -> Result<Vec<Leg<'a>>, Shortfall> {
    let crossings = crossings(cx, kit);
    let entered = |visit: Visit| {
        crossings.iter().filter(move |(side, _)| Some(*side) == visit.way_in).map(|(_, it)| it)
    };
    // For each room, the cells of the next from which the exit can be reached.
    let mut onward = vec![BTreeSet::new(); path.len()];
    for (index, &visit) in path.iter().enumerate().skip(1).rev() {
        checkpoint();
        let usable = entered(visit).filter_map(|crossing| crossing.leg(visit, &onward[index]));
        onward[index - 1] = usable.map(|(leg, _)| leg.from).collect();
        if onward[index - 1].is_empty() {
            return Err(impassable(visit));
        }
    }
    let (first, mut entry) = first_leg(cx, kit, path[0], &onward[0])?;
    let mut legs = vec![first];
    for (&visit, onward) in path.iter().zip(&onward).skip(1) {
        checkpoint();
        let here = entered(visit).filter(|crossing| crossing.from == entry);
        let usable: Vec<_> = here.filter_map(|crossing| crossing.leg(visit, onward)).collect();
        let chosen = cx.rng.weighted(&usable, |(leg, _)| leg.variant.weight());
        let &(leg, next) = chosen.ok_or_else(|| impassable(visit))?;
        legs.push(leg);
        entry = next;
    }
    Ok(legs)
}

/// From every opening that the path could come in by.
fn crossings<'a>(cx: &Cx, kit: &'a Kit<'a>) -> Vec<(Side, Crossing<'a>)> {
    let mut crossings = Vec::new();
    for variant in &kit.variants {
        let probe = Probe::new(&cx.map, &variant.bare);
        for side in [Side::Left, Side::Right, Side::Top] {
            for from in variant.openings(side, &cx.map.tiles) {
                checkpoint();
                crossings.push((side, Crossing::new(variant, &probe, from)));
            }
        }
    }
    crossings
}

fn first_leg<'a>(
    cx: &mut Cx,
    kit: &'a Kit<'a>,
    visit: Visit,
    onward: &BTreeSet<Cell>,
) -> Result<(Leg<'a>, Cell), Shortfall> {
    let mut untried: Vec<&Variant> = kit.variants.iter().collect();
    while let Some(&variant) = cx.rng.weighted(&untried, |variant| variant.weight()) {
        untried.retain(|&other| !std::ptr::eq(other, variant));
        let probe = Probe::new(&cx.map, &variant.bare);
        let mut starts: Vec<Cell> = kit.room.cells().filter(|&at| probe.is_ground(at)).collect();
        cx.rng.shuffle(&mut starts);
        starts.sort_by_key(|&start| kit.room.is_edge(start));
        for start in starts {
            checkpoint();
            if let Some(found) = Crossing::new(variant, &probe, start).leg(visit, onward) {
                return Ok(found);
            }
        }
    }
    Err(impassable(visit))
}

fn impassable(Visit { place, way_in, way_out }: Visit) -> Shortfall {
    let from = way_in.map_or("a start".into(), |side| format!("its {}", side.name()));
    let to = way_out.map_or("an exit".into(), |side| {
        format!("a {} opening that lines up with the next room", side.name())
    });
    Shortfall::new(format!(
        "with these moves, no template leads from {from} to {to} (column {}, row {} of the rooms)",
        place.x + 1,
        place.y + 1
    ))
}
