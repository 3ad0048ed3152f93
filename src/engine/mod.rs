//! Turns a project and a seed into a level: random streams, attempts, the cache and the timeline.

pub mod batch;
mod blame;
mod findings;
mod generator;
mod level;
mod outcome;
mod series;
mod stage;
mod timeline;
mod trouble;

pub use blame::{Blame, Offence};
pub use generator::Generator;
pub use level::Level;
pub use outcome::Outcome;
pub use series::Series;
pub use stage::{PassInputs, Stage};
pub use timeline::{Playhead, Timeline};
pub use trouble::{Trouble, TroubleReport};

use crate::{Error, project::Project};

impl Project {
    /// Generates the level for this project's seed. The result is the same on every platform.
    ///
    /// # Errors
    /// If a setting is out of range, or no attempt meets the project's requirements.
    pub fn generate(&self) -> Result<Level, Error> {
        self.validate()?;
        let outcome = Generator::run_once(self);
        outcome.accept()?;
        Ok(outcome.level())
    }
}

#[cfg(test)]
mod tests;
