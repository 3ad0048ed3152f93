//! What a level must meet, or else be tried again.

use super::{DEEPEST, Project};
use crate::{
    analysis::{Analysis, Metric},
    params::{Choice, Names, Problem, Span, Step, choice, params, words::joined},
    passes::{Family, Prerequisite, Scope},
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
        OnFloors(OnFloors),
        /// A metric's sum over all the floors of the run, or all the levels of the world, lies within a range.
        /// If not, the whole run is tried again.
        Total(MetricRange),
    }
}

params! {
    /// Some requirements hold at some depths only.
    pub tuple OnFloors {
        /// The depths.
        depths: Span = Span(1, 3) => within(1, DEEPEST).usually(1, 20),
        /// What a level must meet there. A `Total` sums over those floors.
        require: Vec<Requirement> = Vec::new(),
    }
}

/// Calls `each` with every requirement, those within others too, with its path and the depths at which it holds.
fn walk<'a>(
    list: &'a [Requirement],
    path: &[Step],
    depths: Span,
    each: &mut dyn FnMut(&'a Requirement, &[Step], Span),
) {
    for (index, requirement) in list.iter().enumerate() {
        let path = [path, &[Step::Item(index)]].concat();
        each(requirement, &path, depths);
        if let Requirement::OnFloors(OnFloors { depths: Span(least, most), require }) = requirement
        {
            walk(
                require,
                &[&path[..], &[Step::Item(1)]].concat(),
                Span(depths.0.max(*least), depths.1.min(*most)),
                each,
            );
        }
    }
}

impl Project {
    /// The requirements as the project lists them, or else the usual ones.
    pub(crate) fn listed_requirements(&self) -> &[Requirement] {
        self.require.as_deref().unwrap_or(&[Requirement::Solvable, Requirement::NeverStuck])
    }

    fn walk_requirements<'a>(&'a self, mut each: impl FnMut(&'a Requirement, &[Step], Span)) {
        walk(self.listed_requirements(), &[Step::Field("require")], Span(1, DEEPEST), &mut each);
    }

    /// What the project requires of one level at its depth, if that has a start.
    pub(crate) fn requirements(&self) -> Vec<&Requirement> {
        let mut all = Vec::new();
        self.walk_requirements(|requirement, _, depths| {
            if depths.contains(self.depth)
                && !matches!(requirement, Requirement::OnFloors(_) | Requirement::Total(_))
            {
                all.push(requirement);
            }
        });
        all
    }

    /// What the project requires of its whole run, each with the depths that it sums over.
    pub(crate) fn totals(&self) -> Vec<(&MetricRange, Span)> {
        let mut all = Vec::new();
        self.walk_requirements(|requirement, _, depths| {
            if let Requirement::Total(range) = requirement {
                all.push((range, depths));
            }
        });
        all
    }

    pub(super) fn requirement_problems(&self, scope: &Scope) -> Vec<Problem> {
        let mut problems = Vec::new();
        self.walk_requirements(|requirement, path, _| {
            let message = match requirement {
                Requirement::Metric(MetricRange { name, least, most })
                | Requirement::Total(MetricRange { name, least, most }) => {
                    let reversed = (least > most)
                        .then(|| format!("the range is reversed: {least} is above {most}"));
                    scope.unknown(Names::Metric, name).or(reversed)
                }
                Requirement::OnFloors(some) if self.world.is_none() => {
                    self.beyond_the_floors(some.depths)
                }
                _ => None,
            };
            problems.extend(message.map(|message| Problem::new(path, message)));
        });
        problems
    }

    /// What the project requires of this level. By default a stack that places no start, such as a bare
    /// cave, has nothing to meet. One that should have placed a start and did not is tried again.
    pub(crate) fn requirements_of(&self, level: &Analysis) -> Vec<&Requirement> {
        let is_exempt =
            self.require.is_none() && level.fault == Some(Fault::NoStart) && !self.places_start();
        if is_exempt { Vec::new() } else { self.requirements() }
    }

    /// The project's own list of requirements. If it has none yet, the list begins as what held by default.
    #[cfg(feature = "app")]
    pub(crate) fn own_requirements(&mut self) -> &mut Vec<Requirement> {
        let usual =
            if self.places_start() { self.listed_requirements().to_vec() } else { Vec::new() };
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
            Self::Metric(MetricRange { name, least, most })
            | Self::Total(MetricRange { name, least, most }) => {
                write!(f, "{}({name:?}, {least}, {most})", self.variant().name)
            }
            Self::OnFloors(OnFloors { depths: Span(least, most), require }) => {
                write!(f, "OnFloors(({least}, {most}), [{}])", joined(require, ", "))
            }
            plain => write!(f, "{plain:?}"),
        }
    }
}
