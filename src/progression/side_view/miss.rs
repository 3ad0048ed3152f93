//! The jump that keeps a player from a cell.

use std::fmt;

use super::{SideView, clearance, gap_cleared};
use crate::{
    grid::Cell,
    level::{Map, Moves},
    params::words::spaced,
    progression::{Action, Move, Reach, Rules},
};

/// The factors on the jump and on the speed that are tried in turn, to find the way that is missed by the
/// least. Under a ceiling, only more speed clears a wider gap.
const STRONGER: [(f32, f32); 7] =
    [(1.12, 1.0), (1.25, 1.0), (1.5, 1.0), (2.0, 1.0), (3.0, 1.0), (5.0, 1.5), (5.0, 5.0)];

/// What is wrong with the first jump that a player cannot make.
#[derive(Debug, PartialEq)]
pub enum Miss {
    /// It needs the item of this name.
    Item {
        jump: [Cell; 2],
        name: String,
    },
    Ledge {
        at: Cell,
        height: u32,
        cleared: u32,
    },
    /// `rise` is how much higher the far side is.
    Gap {
        at: Cell,
        width: u32,
        rise: i32,
        cleared: u32,
    },
    /// On open ground it could be made.
    Cramped {
        jump: [Cell; 2],
    },
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item { jump: [from, to], name } => {
                write!(f, "the jump from {from} to {to} needs the {}", spaced(name))
            }
            Self::Ledge { at, height, cleared } => {
                write!(f, "the ledge at {at} is {height} high, and the jump clears {cleared}")
            }
            Self::Gap { at, width, rise, cleared } => {
                write!(f, "the gap at {at} is {width} wide")?;
                if *rise != 0 {
                    write!(
                        f,
                        " and ends {} {}",
                        rise.abs(),
                        if *rise > 0 { "higher" } else { "lower" }
                    )?;
                }
                write!(f, ", and the jump clears {cleared}")
            }
            Self::Cramped { jump: [from, to] } => {
                write!(f, "the jump from {from} to {to} has too little room")
            }
        }
    }
}

impl Reach {
    /// The jump that a player of a side view misses by the least on the way to a cell, if any helps.
    pub fn nearest_miss(&self, goal: Cell) -> Option<Miss> {
        let (rules, view) = (&self.model.rules, self.model.rules.side_view()?);
        let is_way = |step| rules.rule(Action::Move(step)).is_some();
        if let Some(step) = self.first_move_to(goal, rules, &is_way) {
            let needs = rules.rule(Action::Move(step))?.condition.all;
            let (_, fact) =
                rules.fixtures.abilities.iter().find(|it| needs.contains(&(it.1, true)))?;
            let name = rules.map().entities()[rules.source(*fact)?].name.clone();
            return Some(Miss::Item { jump: [step.from, step.to], name });
        }
        let step = STRONGER.into_iter().find_map(|(higher, faster)| {
            let mut physics = view.physics().clone();
            physics.gravity /= higher;
            physics.speed *= faster;
            let mut map: Map = rules.map().clone();
            map.moves = Moves::Platformer(physics);
            self.first_move_to(goal, &Rules::without_doors(&map), &|_| true)
        });
        step.filter(|step| step.is_jump()).map(|step| view.measure(step))
    }
}

impl SideView<'_> {
    fn measure(self, Move { from, to, .. }: Move) -> Miss {
        // The way was found for a player who has every item.
        let mut physics = self.physics().clone();
        physics.abilities.extend(self.rules.fixtures.abilities.iter().map(|it| it.0));
        let (physics, body) = (&physics, &self.rules.map().body);
        let (side, rise) = ((to.x - from.x).signum(), from.y - to.y);
        let Some(cleared) = gap_cleared(physics, body, rise) else {
            let cleared = clearance(physics, body).ledge;
            return Miss::Ledge { at: to, height: rise.unsigned_abs(), cleared };
        };
        let ground = |first: Cell, side: i32| {
            let onward = (1..=(to.x - from.x).abs()).map(|dx| first.shifted(side * dx, 0));
            onward.take_while(|&it| self.is_resting(it)).last().unwrap_or(first)
        };
        let (near, far) = (ground(from, side), ground(to, -side));
        match u32::try_from(side * (far.x - near.x) + body.span().0 - 2) {
            Ok(width) if width > cleared => {
                Miss::Gap { at: near.shifted(side, 1), width, rise, cleared }
            }
            _ => Miss::Cramped { jump: [from, to] },
        }
    }
}
