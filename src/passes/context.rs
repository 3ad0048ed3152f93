//! What a running pass works with.

use super::Library;
use crate::{
    grid::Cell,
    level::{Cancelled, Recorder},
    random::Stream,
};

/// Why a pass ends before it is through.
#[derive(Debug)]
pub enum Stop {
    Cancelled,
    /// It cannot go on, for this reason. What it has done so far stays.
    Shortfall(String),
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Stop {
    pub fn short(reason: impl Into<String>) -> Self {
        Self::Shortfall(reason.into())
    }
}

pub struct Cx<'a> {
    pub map: Recorder,
    pub rng: Stream,
    pub library: Library<'a>,
}

impl Cx<'_> {
    pub fn start(&self) -> Result<Cell, Stop> {
        self.map.start().ok_or_else(|| Stop::short("the level has no start"))
    }
}
