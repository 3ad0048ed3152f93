//! How a body moves in a side view. See docs/side-views.md.
//!
//! A player's cell is the bottom left of the [block](blocks) that holds their body. A move is a step
//! to the next block, or a whole flight. The *sure* flights are those that a jump cut by the margin
//! still makes, and only they count toward finishing. The *loose* ones cover all that a longer jump
//! might do, and only they can also get a player stuck.
//!
//! A `Move` names a flight that one `Rules` has worked out, so it means nothing to another. While a designer
//! waits, idle cores work out flights ahead of the proof, which only fills a cache.

mod abilities;
mod band;
mod blocks;
mod clearance;
mod flight;
mod flood;
mod jump;
mod leaps;
mod loose;
mod miss;
mod passage;
mod places;
mod reach;
mod reuse;
mod source;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;
mod touches;
mod ways;

use std::sync::{Arc, Mutex, OnceLock};

pub use clearance::{Clearance, clearance, gap_cleared};
pub use flight::{Flight, FlightPoint, Input};
use rustc_hash::FxHashMap;

use self::{
    abilities::{Abilities, Kit},
    blocks::{Blocks, CELL, Stance},
    jump::Jump,
    leaps::Leap,
    reuse::{Basis, Found},
    touches::Touches,
};
use super::{
    Inventory, Move, Rules,
    fact::{ActionRule, Literal},
};
use crate::{
    grid::{Bounds, Cell},
    level::{Ability, Physics},
    progress::locked,
};

/// One of the flights from the ledge that a [`Move`] begins on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeapId {
    Sure(u32),
    Loose(u32),
}

/// What has been worked out about a side view. Each source's flights are found when first asked for.
pub(super) struct Compiled {
    physics: Physics,
    weak: Jump,
    abilities: Abilities,
    sure_kits: Vec<(Kit, Vec<Literal>)>,
    loose_kits: Vec<(Kit, Vec<Vec<Literal>>)>,
    blocks: Blocks,
    basis: Basis,
    /// The block and the position of a body that is centred on the start.
    start: Option<(Cell, i32)>,
    flights: Mutex<FxHashMap<Cell, Arc<Flights>>>,
}

#[derive(Default)]
struct Flights {
    sure: OnceLock<Arc<Found<Leap>>>,
    loose: OnceLock<Arc<Found<Leap>>>,
    touches: OnceLock<Arc<Found<Touches>>>,
}

/// The moves of a side view.
#[derive(Clone, Copy)]
pub struct SideView<'a> {
    pub(super) rules: &'a Rules,
    pub(super) compiled: &'a Compiled,
}

impl Compiled {
    pub(super) fn new(rules: &Rules, physics: &Physics) -> Arc<Self> {
        let abilities = Abilities::new(rules.map(), physics, &rules.fixtures.abilities);
        let blocks = Blocks::of(rules, &abilities, rules.exit);
        let (sure_kits, loose_kits) = (abilities.sure_kits(), abilities.loose_kits());
        let (physics, weak) = (physics.clone(), Jump::weak(physics, physics.margin));
        let mut compiled = Self {
            physics,
            weak,
            abilities,
            sure_kits,
            loose_kits,
            blocks,
            basis: Basis::of(rules),
            start: None,
            flights: Mutex::default(),
        };
        compiled.start = rules.map().start().map(|start| {
            let position = start.x * CELL + (CELL - compiled.blocks.full_width) / 2;
            (SideView { rules, compiled: &compiled }.centred_on(start), position)
        });
        let (compiled, precedent) = (Arc::new(compiled), &rules.map().precedent);
        precedent.get().inspect(|earlier| compiled.inherit(earlier));
        precedent.set(compiled.clone());
        compiled
    }
}

impl Rules {
    /// Each ability of a player, and one `AirJump` for each jump in the air.
    pub fn abilities(&self, inventory: &Inventory) -> Vec<Ability> {
        self.side_view().map_or(Vec::new(), |view| view.abilities().held(inventory).collect())
    }

    /// The path of the body through a move of a side view. Seen from above, it has no points.
    pub fn flight(&self, step: Move) -> Flight {
        let view = self.side_view().filter(|_| !step.is_through_portal);
        view.map_or(Flight { points: Vec::new() }, |view| view.flight(step))
    }

    /// The share by which the jump could be lower and shorter, and still make a move. It is `None` for
    /// a move that needs no jump.
    pub fn spare(&self, step: Move) -> Option<f32> {
        self.side_view()?.spare(step)
    }
}

impl<'a> SideView<'a> {
    pub fn physics(self) -> &'a Physics {
        &self.compiled.physics
    }

    #[inline]
    fn blocks(self) -> &'a Blocks {
        &self.compiled.blocks
    }

    fn abilities(self) -> &'a Abilities {
        &self.compiled.abilities
    }

    fn weak(self) -> Jump {
        self.compiled.weak
    }

    /// The cell of a player whose body is centred on a cell, with its feet on that cell's lower edge. A
    /// body astride two blocks is in the one that kills or holds it.
    pub fn centred_on(self, cell: Cell) -> Cell {
        let columns = self.blocks().span.0;
        let blocks =
            [columns / 2, (columns - 1) / 2].map(|left| Cell::new((cell.x - left).max(0), cell.y));
        let rank = |&block: &Cell| match self.blocks().at(block).stance() {
            Stance::Nowhere => 0,
            Stance::Airborne => 2,
            _ => 1,
        };
        blocks.into_iter().min_by_key(rank).unwrap_or(cell)
    }

    /// The cells that the body of a player on a cell is within.
    pub fn body(self, cell: Cell) -> Bounds {
        self.blocks().cells(cell)
    }

    fn stance(self, cell: Cell) -> Stance {
        match self.rules.map().grid.contains(cell) {
            true => self.blocks().at(cell).stance(),
            false => Stance::Nowhere,
        }
    }

    /// Whether a living body has room on a cell.
    pub fn fits(self, cell: Cell) -> bool {
        self.stance(cell) != Stance::Nowhere
    }

    /// Whether a player can stay on a cell: they stand, hang, swim or bounce there.
    pub fn is_resting(self, cell: Cell) -> bool {
        !matches!(self.stance(cell), Stance::Nowhere | Stance::Airborne)
    }

    /// Where a player who is put on a cell comes to rest, if they drop straight down.
    pub(super) fn rest_under(self, cell: Cell) -> Option<Cell> {
        let mut fall = (0..).map(|rows| self.centred_on(cell).shifted(0, rows));
        fall.find(|&it| self.stance(it) != Stance::Airborne).filter(|&it| self.fits(it))
    }

    fn flights(self, first: Cell) -> Arc<Flights> {
        locked(&self.compiled.flights).entry(first).or_default().clone()
    }

    fn sure(self, flights: &Flights, first: Cell) -> &Found<Leap> {
        flights.sure.get_or_init(|| self.sure_leaps(self.source(first)).into())
    }

    /// The block that keeps the loose leaps from a source. One flood serves all the rungs of a ladder.
    fn loose_keeper(self, first: Cell) -> Cell {
        if self.stance(first) == Stance::Climbing { self.group_of(first) } else { first }
    }

    fn loose(self, flights: &Flights, keeper: Cell) -> &Found<Leap> {
        flights.loose.get_or_init(|| {
            Arc::new(match self.stance(keeper) {
                // A body in the air may be anywhere in its block, and the sure flights begin at one point.
                Stance::Airborne => self.loose_leaps(self.source(keeper), &[]),
                Stance::Swimming if !self.is_at_surface(keeper) => {
                    self.found(Vec::new(), self.source(keeper), Bounds::of(keeper))
                }
                _ => {
                    let rungs = (0..self.rungs(keeper)).map(|dy| keeper.shifted(0, dy));
                    let all = Vec::from_iter(rungs.map(|first| (self.flights(first), first)));
                    let sure = all.iter().map(|(flights, first)| self.sure(flights, *first));
                    self.loose_leaps(self.source(keeper), &Vec::from_iter(sure))
                }
            })
        })
    }

    /// As [`Rules::possible_moves`].
    pub(super) fn possible_moves(
        self,
        from: Cell,
        with_loose: bool,
        mut each: impl FnMut(Move, bool),
    ) {
        if !self.fits(from) {
            return;
        }
        self.steps(from, &mut each);
        let first = self.first_of(from);
        let flights = self.flights(first);
        let mut offer = |leaps: &Found<Leap>, id: fn(u32) -> LeapId| {
            for (index, leap) in (0..).zip(&leaps.items).filter(|(_, leap)| leap.from == from) {
                each(
                    Move {
                        leap: Some(id(index)),
                        ..Move::step(from, self.cell_after(from, leap.block))
                    },
                    leap.is_plain,
                );
            }
        };
        offer(self.sure(&flights, first), LeapId::Sure);
        if with_loose {
            let keeper = self.loose_keeper(first);
            offer(self.loose(&self.flights(keeper), keeper), LeapId::Loose);
        }
    }

    /// Reads the leap of a move, unless that is a step.
    fn with_leap<T>(self, step: Move, read: impl FnOnce(&Leap) -> T) -> Option<T> {
        let (id, first) = (step.leap?, self.first_of(step.from));
        Some(match id {
            LeapId::Sure(index) => {
                read(&self.sure(&self.flights(first), first).items[index as usize])
            }
            LeapId::Loose(index) => {
                let keeper = self.loose_keeper(first);
                read(&self.loose(&self.flights(keeper), keeper).items[index as usize])
            }
        })
    }

    pub(super) fn rule(self, step: Move) -> Option<ActionRule> {
        self.with_leap(step, |leap| leap.rule.clone()).or_else(|| self.step_rule(step))
    }

    /// Calls `each` with what some flights from a cell need, and with the cells of the players that
    /// they pass through. The flights from a ledge are all given for its first cell.
    pub(super) fn touches(
        self,
        from: Cell,
        mut each: impl FnMut(&[Literal], &mut dyn Iterator<Item = Cell>),
    ) {
        if self.fits(from) && self.first_of(from) == from {
            let flights = self.flights(from);
            for touches in
                &flights.touches.get_or_init(|| self.touches_from(self.source(from)).into()).items
            {
                each(&touches.needs, &mut touches.blocks());
            }
        }
    }
}
