//! Turns a project and a seed into a level: random streams, attempts, the cache and the timeline.

pub mod batch;
mod blame;
mod faults;
mod floors_above;
mod frame;
mod generator;
mod ground;
#[cfg(feature = "app")]
pub mod keeping;
mod ledger;
mod level;
mod level_parts;
mod options;
mod outcome;
mod pass_warnings;
mod run;
mod series;
mod stage;
mod timeline;
mod world;

pub use blame::{Culprit, Harm};
pub use faults::{AttemptFault, FaultReport};
pub use frame::Frame;
pub use generator::Generator;
pub use level::Level;
pub use level_parts::{Element, RouteAction, RoutePoint, RouteStep};
pub use options::{CancelToken, GenerateOptions};
pub use outcome::{EarlyEnd, Outcome};
pub use series::{Numbers, Series};
pub use stage::Stage;
#[cfg(feature = "probes")]
pub use stage::{PassInputs, Setting};
pub use timeline::{Playhead, Timeline};
pub use world::{WorldPart, in_levels};

use crate::{Error, ErrorKind, project::Project};

impl Project {
    /// Generates the level for this project's seed. The result is the same on every platform. A world is one map
    /// of all its [levels](Level::levels), unless [one is chosen](Self::set_level).
    ///
    /// # Errors
    /// If a setting is out of range, or no attempt meets the project's requirements.
    pub fn generate(&self) -> Result<Level, Error> {
        self.generate_with(&GenerateOptions::default())
    }

    /// Like [`Self::generate`], but it can keep the frames, and can be cancelled.
    ///
    /// # Errors
    /// As [`Self::generate`], or if it is cancelled.
    pub fn generate_with(&self, options: &GenerateOptions) -> Result<Level, Error> {
        let generate = || {
            self.validate()?;
            let outcome = Generator::new(options.keeps_frames).run_once(self);
            outcome.accept()?;
            Ok(outcome.to_level(self))
        };
        let Some(CancelToken(progress)) = &options.cancel else { return generate() };
        let cancelled = || Err(Error::new(ErrorKind::Cancelled, "the generation was cancelled"));
        progress.watch(generate).unwrap_or_else(cancelled)
    }
}

#[cfg(test)]
mod tests;
