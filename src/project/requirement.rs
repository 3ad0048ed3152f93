//! What a level must meet, or else be tried again.

use crate::{
    analysis::{Analysis, Metric},
    params::{Names, choice, params},
};

params! {
    /// A metric lies within a range, both ends included.
    pub tuple MetricRange {
        /// The metric.
        name: String = "rooms".into() => names(Names::Metric),
        /// The least that it may be.
        least: f32 = 0.0 => within(0, 1e9),
        /// The most that it may be.
        most: f32 = 100.0 => within(0, 1e9),
    }
}

choice! {
    /// Something that a level must meet.
    pub enum Requirement {
        /// The exit and every key, lock and item can be reached.
        Solvable,
        /// Every pass did all that it was asked.
        Complete,
        /// Whatever a player does, they can still get to the exit without finding a secret.
        NeverStuck,
        Metric(MetricRange),
    }
}

impl MetricRange {
    /// The metric's value for a level. It is `None` if the search met its bound before finding it,
    /// or if there is no such metric, which the project's check reports.
    pub fn value(&self, level: &Analysis) -> Option<f32> {
        let metric = Metric::named(&self.name).filter(|metric| metric.is_known(level))?;
        Some((metric.of)(level))
    }
}

/// Writes the requirement as it appears in a project file.
impl std::fmt::Display for Requirement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Metric(MetricRange { name, least, most }) => {
                write!(f, "Metric({name:?}, {least}, {most})")
            }
            plain => write!(f, "{plain:?}"),
        }
    }
}
