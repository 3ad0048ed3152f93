//! The route and the Map Elements of a level, as a game reads them.

use super::Level;
use crate::{
    grid::Cell,
    level::RegionId,
    progression::{Action, FlightPoint, Input},
};

/// What a player does in one step of the [route](Level::route).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RouteAction {
    /// Begins on the cell.
    Start,
    /// Walks, climbs or swims to the cell, which is a neighbour.
    Move,
    /// Jumps, drops, bounces or dashes to the cell.
    Jump,
    /// Stays in place, and flips the switch or opens the small lock or the secret door on the cell.
    Use,
    /// Goes through a portal of a world, and arrives on the cell.
    Portal,
}

/// One step of the [route](Level::route).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct RouteStep {
    /// What the player does.
    pub action: RouteAction,
    /// The cell's column.
    pub x: u32,
    /// The cell's row.
    pub y: u32,
}

/// One point of a [flight](Level::flights).
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct RoutePoint {
    /// The seconds since the step began.
    pub time: f32,
    /// The middle of the body, in cells. Column 3 spans from 3 to 4.
    pub x: f32,
    /// The body's feet, in cells. Those of a player who stands in row 3 are at 4.
    pub y: f32,
    /// What the player does here, besides steering toward the next point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<Input>,
}

/// A Map Element that was placed, such as a lock with its key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Element<'a> {
    /// Its kind, such as `lock_and_key`.
    pub name: &'a str,
    /// The ids of the regions that it was placed in.
    pub regions: Vec<usize>,
}

impl Level {
    /// The solver's way from the start to the exit, which fetches what it needs. It is `None` if
    /// the exit cannot be reached, or if the search met its bound.
    pub fn route(&self) -> Option<Vec<RouteStep>> {
        let step = |(action, cell): (_, Cell)| {
            let (x, y) = cell.position();
            RouteStep { action, x, y }
        };
        let actions = self.analysis.route()?.actions.iter().map(|&action| match action {
            Action::Move(jump) if jump.is_jump() => (RouteAction::Jump, jump.to),
            Action::Move(step) if step.is_through_portal => (RouteAction::Portal, step.to),
            Action::Move(step) => (RouteAction::Move, step.to),
            Action::Use { target, .. } => (RouteAction::Use, target),
        });
        Some(
            [(RouteAction::Start, self.map().start()?)]
                .into_iter()
                .chain(actions)
                .map(step)
                .collect(),
        )
    }

    /// For each step of the [route](Self::route), the path of the body. Only a move or a jump of a side
    /// view has any points.
    pub fn flights(&self) -> Option<Vec<Vec<RoutePoint>>> {
        let rounded = |number: f32| (number * 1e3).round() / 1e3;
        let point = |FlightPoint { time, at, input }| RoutePoint {
            time: rounded(time),
            x: rounded(at.x),
            y: rounded(at.y),
            input,
        };
        let flight = |action: &Action| {
            let flight = action.as_move().map(|step| self.analysis.reach.model.rules.flight(step));
            flight.into_iter().flat_map(|it| it.points).map(point).collect()
        };
        let flights = self.analysis.route()?.actions.iter().map(flight);
        Some([Vec::new()].into_iter().chain(flights).collect())
    }

    /// Its Map Elements, in the order of their ids. [`Entity::element`](crate::Entity::element)
    /// tells which placed an entity.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'_>> {
        self.map().elements().iter().map(|element| {
            let regions =
                element.rooms.iter().filter_map(|&it| self.analysis.rooms().region_at(it));
            Element { name: &element.name, regions: regions.map(RegionId::index).collect() }
        })
    }
}
