//! What a running pass works with.

use super::{Library, prefabs::Dice};
use crate::{
    grid::Cell,
    level::{Entity, Recorder},
    params::Span,
    random::Stream,
};

/// The reason that a pass could not finish its work. The changes that it has already made are kept.
#[derive(Debug)]
pub struct Shortfall(pub String);

impl Shortfall {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

pub struct Cx<'a> {
    pub map: Recorder,
    pub rng: Stream,
    pub library: Library<'a>,
}

impl<'a> Cx<'a> {
    pub fn dice<'r>(&mut self) -> Dice<'r, '_>
    where
        'a: 'r,
    {
        Dice { rng: &mut self.rng, library: self.library, level: &self.map }
    }

    /// Draws how many things to make, and leaves out the share of them that the designer has kept.
    pub fn count_to_make(&mut self, count: Span) -> u32 {
        let count = self.rng.count(count);
        self.library.keeping.left_of(count.into()) as u32
    }

    pub fn start(&self) -> Result<Cell, Shortfall> {
        self.map.start().ok_or_else(|| Shortfall::new("the level has no start"))
    }

    /// Adds an entity that chance has put on a free cell, if it [fits](Library::fitted) there. Returns whether it did.
    pub fn place(&mut self, entity: Entity) -> bool {
        self.library.fitted(&self.map, entity).map(|entity| self.map.add_entity(entity)).is_some()
    }

    /// The entity for a name that the project's check has accepted.
    pub fn draw(&mut self, name: &str) -> Result<Entity, Shortfall> {
        let depth = self.library.depth;
        let nothing = || Shortfall(format!("`{name}` has nothing to draw at depth {depth}"));
        self.library.draw(name, &mut self.rng).ok_or_else(nothing)
    }
}
