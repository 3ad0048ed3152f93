//! The curves of danger and reward that a designer draws, and what a level has along its route.

use super::PlayOrder;
use crate::{
    grid::Cell,
    level::{Entity, Map, Role},
    params::{Property, params},
};

/// The order of play is cut into this many equal stretches.
pub const STRETCHES: usize = 10;

params! {
    /// How danger and reward rise and fall from the start to the exit.
    pub struct Pacing {
        /// Evenly spaced heights of the curve along which Spawner and Sprinkle place enemies. Only its shape counts.
        danger: Vec<f32> = Vec::new() => share(),
        /// The same for the items that Sprinkle places.
        reward: Vec<f32> = Vec::new() => share(),
    }
}

/// What a curve is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paced {
    Danger,
    Reward,
}

/// An amount for each stretch of the order of play.
pub type PerStretch = [f32; STRETCHES];

/// The height, at a place from 0 to 1, of the straight lines through some evenly spaced heights.
pub fn height_of_curve(heights: &[f32], place: f32) -> f32 {
    let place = place.clamp(0.0, 1.0) * heights.len().saturating_sub(1) as f32;
    let before = heights.get(place as usize).copied().unwrap_or(0.0);
    let after = heights.get(place as usize + 1).copied().unwrap_or(before);
    before + (after - before) * place.fract()
}

impl Pacing {
    pub(crate) fn curve(&self, paced: Paced) -> &[f32] {
        match paced {
            Paced::Danger => &self.danger,
            Paced::Reward => &self.reward,
        }
    }

    #[cfg(feature = "app")]
    pub(crate) fn curve_mut(&mut self, paced: Paced) -> &mut Vec<f32> {
        match paced {
            Paced::Danger => &mut self.danger,
            Paced::Reward => &mut self.reward,
        }
    }

    /// The share of the whole that a curve gives each stretch, unless the curve is empty or flat on the ground.
    pub(crate) fn shares(&self, paced: Paced) -> Option<PerStretch> {
        const SAMPLES: usize = 8;
        let height = |sample: usize| {
            height_of_curve(self.curve(paced), (sample as f32 + 0.5) / (SAMPLES * STRETCHES) as f32)
        };
        let areas: PerStretch =
            std::array::from_fn(|at| (at * SAMPLES..(at + 1) * SAMPLES).map(height).sum());
        let whole = areas.iter().sum::<f32>();
        (whole > 0.0).then(|| areas.map(|area| area / whole))
    }
}

impl Paced {
    pub const ALL: [Self; 2] = [Self::Danger, Self::Reward];

    pub fn name(self) -> &'static str {
        match self {
            Self::Danger => "danger",
            Self::Reward => "reward",
        }
    }

    /// What an entity adds: an enemy its cost to the danger, and an item 1 to the reward.
    pub fn amount(self, entity: &Entity) -> f32 {
        match (self, entity.role) {
            (Self::Danger, Role::Enemy) => entity
                .properties
                .get("cost")
                .and_then(Property::as_number)
                .map_or(1.0, |cost| cost.max(0.0) as f32),
            (Self::Reward, Role::Item) => 1.0,
            _ => 0.0,
        }
    }
}

/// How much danger or reward a level has in each stretch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pace {
    /// What the route meets.
    pub met: PerStretch,
    /// What lies off the route.
    pub aside: PerStretch,
}

impl PlayOrder {
    pub fn stretch(&self, cell: Cell) -> Option<usize> {
        Some(((self.place(cell)? * STRETCHES as f32) as usize).min(STRETCHES - 1))
    }

    pub fn pace(&self, map: &Map, paced: Paced) -> Pace {
        let mut pace = Pace::default();
        for entity in map.entities() {
            if let Some(stretch) = self.stretch(entity.cell) {
                let amounts = if self.meets(entity.cell) { &mut pace.met } else { &mut pace.aside };
                amounts[stretch] += paced.amount(entity);
            }
        }
        pace
    }
}
