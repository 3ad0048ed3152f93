//! What a level must meet, or else be tried again.

use super::Project;
use crate::{
    analysis::{Analysis, Metric},
    params::{Names, choice, params},
    passes::{Family, Prerequisite},
    progression::Fault,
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

impl Project {
    /// What the project requires of a level that has a start.
    pub(crate) fn requirements(&self) -> &[Requirement] {
        self.require.as_deref().unwrap_or(&[Requirement::Solvable, Requirement::NeverStuck])
    }

    /// What the project requires of this level. By default a stack that places no start, such as a bare
    /// cave, has nothing to meet. One that should have placed a start and did not is tried again.
    pub(crate) fn requirements_of(&self, level: &Analysis) -> &[Requirement] {
        let is_exempt =
            self.require.is_none() && level.fault == Some(Fault::NoStart) && !self.places_start();
        if is_exempt { &[] } else { self.requirements() }
    }

    /// The project's own list of requirements. If it has none yet, the list begins as what held by default.
    #[cfg(feature = "app")]
    pub(crate) fn own_requirements(&mut self) -> &mut Vec<Requirement> {
        let usual = if self.places_start() { self.requirements().to_vec() } else { Vec::new() };
        self.require.get_or_insert(usual)
    }

    /// Whether the stack is sure to try for a start. A game's own pass does not say, so it does not count.
    fn places_start(&self) -> bool {
        let mut scope = self.scope_before(0);
        for entry in self.stack().running().filter(|it| it.node.pass.family() != Family::Custom) {
            entry.admit_to(&mut scope);
        }
        scope.has(Prerequisite::Start)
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
