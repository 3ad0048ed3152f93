//! What ties an entity to the other levels of a world.

use super::{Entity, Group, Icon, Role};
use crate::{grid::Cell, params::Property};

/// The property in which a mark for a portal names its level.
const MARKED_LEVEL: &str = "level";

#[derive(Clone, Debug, PartialEq)]
pub enum WorldTie {
    Portal(Portal),
    /// The entity is a key or a lever that counts in every level, under this name.
    Gives(String),
    /// The entity bars its cell until all that gives these names has been reached, in whichever level.
    Needs(Vec<String>),
}

/// A way to another level, or a place to arrive from one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Portal {
    /// The id of the level that it leads to, and the id of the portal there.
    pub to: Option<(String, usize)>,
    /// Whether a player who steps on it must go.
    pub is_forced: bool,
    /// The cell of the portal that it leads to, in a map of the whole world.
    pub arrival: Option<Cell>,
}

impl Entity {
    pub(crate) fn portal(&self) -> Option<&Portal> {
        if let WorldTie::Portal(portal) = self.tie.as_deref()? { Some(portal) } else { None }
    }

    /// For a portal that leads somewhere, the id of that level, and the index of the portal among its entities.
    pub fn leads_to(&self) -> Option<(&str, usize)> {
        self.portal()?.to.as_ref().map(|(level, entity)| (level.as_str(), *entity))
    }

    /// Whether this is a portal that takes any player who steps on it, as a pit does.
    pub fn is_forced(&self) -> bool {
        self.portal().is_some_and(|portal| portal.is_forced)
    }

    /// For a key or a lever of a world, the name by which the doors of any level need it.
    pub fn gives(&self) -> Option<&str> {
        if let WorldTie::Gives(name) = self.tie.as_deref()? { Some(name) } else { None }
    }

    /// For a lock or a gate of a world, the names of what opens it. A player must have reached all that
    /// [gives](Self::gives) those names.
    pub fn needs(&self) -> &[String] {
        if let Some(WorldTie::Needs(names)) = self.tie.as_deref() { names } else { &[] }
    }

    pub(crate) fn portal_mut(&mut self) -> Option<&mut Portal> {
        if let WorldTie::Portal(portal) = self.tie.as_deref_mut()? { Some(portal) } else { None }
    }

    /// Makes this the mark for the portal to a level. Outside a world it stays, and tells a game where it should lead.
    pub(crate) fn mark_level(&mut self, level: &str) {
        self.group = Group::Named(level.into());
        self.properties.insert(MARKED_LEVEL.into(), level.into());
    }

    /// Makes a portal that was read from a map the mark that it was exported as.
    pub(crate) fn restore_mark(&mut self) {
        if let (Role::Portal, Some(Property::Text(level))) =
            (self.role, self.properties.get(MARKED_LEVEL))
        {
            self.group = Group::Named(level.clone());
        }
    }

    /// A portal, which looks like a pit if it is forced.
    pub(crate) fn of_portal(portal: Portal, cell: Cell) -> Self {
        let mut entity = Self::new(Role::Portal, cell);
        if portal.is_forced {
            (entity.name, entity.icon) = ("pit".into(), Icon::Plate);
        }
        Self { tie: Some(WorldTie::Portal(portal).into()), ..entity }
    }
}
