//! Chooses a template for each room of the path, so that a player gets from each to the next.

use std::collections::BTreeSet;

use super::{
    path::PathRoom,
    probe::Probe,
    side::Side,
    template_set::{OrientedTemplate, TemplateSet},
};
use crate::{
    grid::Cell,
    passes::{Cx, Shortfall},
    progress::checkpoint,
};

/// The route through one room of the path, in that room's coordinates.
#[derive(Clone, Copy)]
pub struct Leg<'s, 'a> {
    pub visit: PathRoom,
    pub oriented: &'s OrientedTemplate<'a>,
    /// The start, or the cell on which a player arrives from the previous room.
    pub from: Cell,
    /// The exit, or the first cell beyond the room.
    pub to: Cell,
}

impl Leg<'_, '_> {
    pub fn is_passable(&self, probe: &Probe) -> bool {
        (self.visit.way_in.is_some() || probe.can_stand(self.from))
            && (self.visit.way_out.is_some() || probe.can_stand(self.to))
            && probe.reached_from(self.from).contains(&self.to)
    }
}

/// The cells that a player can reach from one cell of a bare template.
struct TemplateReach<'s, 'a> {
    oriented: &'s OrientedTemplate<'a>,
    from: Cell,
    /// The farthest reachable cell that the exit could stand on, preferring one off the room's
    /// edges.
    exit_cell: Option<Cell>,
    /// For each reachable cell just outside the room: its side, the cell, and the same cell in the
    /// neighbouring room's coordinates.
    ways_out: Vec<(Side, Cell, Cell)>,
}

impl<'s, 'a> TemplateReach<'s, 'a> {
    fn new(oriented: &'s OrientedTemplate<'a>, probe: &Probe, from: Cell) -> Self {
        let reached = probe.reached_from(from).into_iter().skip(1);
        let way_out = |cell| probe.in_neighbour(cell).map(|(side, there)| (side, cell, there));
        let ways_out = reached.clone().filter_map(way_out).collect();
        let standable = reached.filter(|&cell| probe.can_stand(cell));
        let exit_cell = standable.max_by_key(|&cell| !oriented.bare.grid().is_edge(cell));
        Self { oriented, from, exit_cell, ways_out }
    }

    /// The leg for a visit that leads to one of the `onward` cells of the next room, and that cell.
    /// In the last room the leg ends at the exit.
    fn leg(&self, visit: PathRoom, onward: &BTreeSet<Cell>) -> Option<(Leg<'s, 'a>, Cell)> {
        let (to, next) = match visit.way_out {
            None => self.exit_cell.map(|exit| (exit, exit))?,
            Some(wanted) => (self.ways_out.iter())
                .find(|(side, _, there)| *side == wanted && onward.contains(there))
                .map(|&(_, to, there)| (to, there))?,
        };
        Some((Leg { visit, oriented: self.oriented, from: self.from, to }, next))
    }
}

/// Chooses a leg for each room of the path. It works back from the exit to find where each room may
/// be entered, and then chooses forwards among those entries. So it never has to backtrack, and
/// fails only if no choice of templates would do.
pub fn legs<'s, 'a>(
    cx: &mut Cx,
    template_set: &'s TemplateSet<'a>,
    path: &[PathRoom],
) -> Result<Vec<Leg<'s, 'a>>, Shortfall> {
    let crossings = crossings(cx, template_set);
    let entered = |visit: PathRoom| {
        crossings
            .iter()
            .filter(move |(side, _)| Some(*side) == visit.way_in)
            .map(|(_, crossing)| crossing)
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
    let (first, mut entry) = first_leg(cx, template_set, path[0], &onward[0])?;
    let mut legs = vec![first];
    for (&visit, onward) in path.iter().zip(&onward).skip(1) {
        checkpoint();
        let here = entered(visit).filter(|crossing| crossing.from == entry);
        let usable: Vec<_> = here.filter_map(|crossing| crossing.leg(visit, onward)).collect();
        let chosen = cx.rng.weighted(&usable, |(leg, _)| leg.oriented.weight());
        let &(leg, next) = chosen.ok_or_else(|| impassable(visit))?;
        legs.push(leg);
        entry = next;
    }
    Ok(legs)
}

/// A crossing of each template from every opening that the path could enter by, with its side.
fn crossings<'s, 'a>(
    cx: &Cx,
    template_set: &'s TemplateSet<'a>,
) -> Vec<(Side, TemplateReach<'s, 'a>)> {
    let mut crossings = Vec::new();
    for oriented in &template_set.orientations {
        let probe = Probe::kept(&cx.map, &oriented.bare);
        for side in [Side::Left, Side::Right, Side::Top] {
            for from in oriented.openings(side, &cx.map.tiles) {
                checkpoint();
                crossings.push((side, TemplateReach::new(oriented, &probe, from)));
            }
        }
    }
    crossings
}

fn first_leg<'s, 'a>(
    cx: &mut Cx,
    template_set: &'s TemplateSet<'a>,
    visit: PathRoom,
    onward: &BTreeSet<Cell>,
) -> Result<(Leg<'s, 'a>, Cell), Shortfall> {
    let mut untried: Vec<&OrientedTemplate> = template_set.orientations.iter().collect();
    while let Some(&oriented) = cx.rng.weighted(&untried, |oriented| oriented.weight()) {
        untried.retain(|&other| !std::ptr::eq(other, oriented));
        let probe = Probe::kept(&cx.map, &oriented.bare);
        let mut starts: Vec<Cell> =
            template_set.room.cells().filter(|&at| probe.can_stand(at)).collect();
        cx.rng.shuffle(&mut starts);
        starts.sort_by_cached_key(|&start| template_set.room.is_edge(start));
        for start in starts {
            checkpoint();
            if let Some(found) = TemplateReach::new(oriented, &probe, start).leg(visit, onward) {
                return Ok(found);
            }
        }
    }
    Err(impassable(visit))
}

fn impassable(PathRoom { position, way_in, way_out }: PathRoom) -> Shortfall {
    let from = way_in.map_or("a start".into(), |side| format!("its {}", side.name()));
    let to = way_out.map_or("an exit".into(), |side| {
        format!("a {} opening that lines up with the next room", side.name())
    });
    Shortfall::new(format!(
        "with these moves, no template leads from {from} to {to} (column {}, row {} of the rooms)",
        position.x + 1,
        position.y + 1
    ))
}
