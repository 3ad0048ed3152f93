//! A level's progression, compiled and ready to be searched.

use std::sync::{Arc, OnceLock};

use super::{
    Fact, FactKind, Rules, State,
    counting::Tables,
    places::{PlaceId, Places},
};
use crate::{
    grid::{Cell, RowRun},
    level::{Map, Role},
};

pub struct Model {
    pub rules: Rules,
    pub(super) places: Places,
    /// Where play begins, or `None` if the level has no start.
    pub(super) start: Option<State>,
    pub(super) exit: Option<Cell>,
    counting: OnceLock<Option<Tables>>,
}

/// What a player does without, to see what depends on it.
#[derive(Clone, Copy, Default)]
pub struct Omissions<'a> {
    /// The facts that the player never changes, in order.
    pub facts: &'a [Fact],
    /// Given one cell of a place, says whether the player keeps out of that place.
    pub avoids: Option<&'a dyn Fn(Cell) -> bool>,
}

impl<'a> Omissions<'a> {
    pub fn of(facts: &'a [Fact]) -> Self {
        Self { facts, avoids: None }
    }

    pub(super) fn has(self, fact: Fact) -> bool {
        self.facts.binary_search(&fact).is_ok()
    }
}

impl Model {
    /// The model of a game that begins on the map's start. No place spans two of the `regions`, if
    /// those are given.
    pub fn new(rules: Rules, regions: Option<&[RowRun]>) -> Arc<Self> {
        Self::joined(rules, regions, &[])
    }

    /// The model of a schematic map, in which each of the `joins` is two plain cells that count as
    /// adjoining. It can be proved, but gives no route and no witness.
    pub fn with_joins(map: &Map, joins: &[[Cell; 2]]) -> Arc<Self> {
        Self::joined(Rules::of(map), None, joins)
    }

    fn joined(rules: Rules, regions: Option<&[RowRun]>, joins: &[[Cell; 2]]) -> Arc<Self> {
        let (start, exit) = (rules.map().start(), rules.map().exit());
        let start = start.map(|start| rules.new_player(start));
        let places = Places::of(&rules, [start.as_ref().map(|it| it.at), exit], regions, joins);
        Arc::new(Self { rules, places, start, exit, counting: OnceLock::new() })
    }

    pub fn of(map: &Map) -> Arc<Self> {
        Self::new(Rules::of(map), None)
    }

    /// The model of a game that begins in some state, and ends on `exit`.
    pub fn between(rules: Rules, start: State, exit: Option<Cell>) -> Arc<Self> {
        let places = Places::of(&rules, [Some(start.at), exit], None, &[]);
        Arc::new(Self { rules, places, start: Some(start), exit, counting: OnceLock::new() })
    }

    /// The model with every move that some player might make, if this one has only the sure ones.
    pub(super) fn with_luck(&self) -> Option<Arc<Self>> {
        self.rules.side_view()?;
        Some(Self::between(self.rules.with_luck(), self.start.clone()?, self.exit))
    }

    /// Whether a player can stay in a place, and so be stuck there.
    pub(super) fn is_resting(&self, place: PlaceId) -> bool {
        self.rules.side_view().is_none_or(|view| view.is_resting(self.places.cells[place as usize]))
    }

    /// One cell of each place.
    pub fn place_cells(&self) -> &[Cell] {
        &self.places.cells
    }

    pub(super) fn exit_place(&self) -> Option<PlaceId> {
        self.places.ending.as_ref().map(|it| it.place).or(self.places.at(self.exit?))
    }

    /// Whether a player on a cell touches the exit, which ends the level.
    #[inline]
    pub(super) fn ends_on(&self, at: Cell) -> bool {
        self.exit.is_some_and(|exit| self.rules.body.at(at).contains(exit))
    }

    pub(super) fn is_avoided(&self, place: PlaceId, omissions: Omissions) -> bool {
        omissions.avoids.is_some_and(|avoids| match self.rules.body.is_cell() {
            true => avoids(self.places.cells[place as usize]),
            false => self.covers_any(place, avoids),
        })
    }

    fn has_role(&self, role: Role) -> bool {
        self.rules.fixtures.all.iter().any(|it| self.rules.map().entities()[it.entity].role == role)
    }

    /// Whether nothing shuts again, and every move can be undone but for those through one-way doors. A wide body
    /// may take a key and end the level in one step, so that is never sure of it.
    fn only_opens(&self) -> bool {
        let rules = &self.rules;
        !rules.map().is_side_view()
            && rules.body.is_cell()
            && rules.facts().all(|fact| rules.kind(fact) != FactKind::ChannelOn)
            && !self.has_role(Role::Exit)
            && self.start.as_ref().is_none_or(|start| rules.is_open(start.at, &start.inventory))
    }

    /// Whether every move can be undone, and whatever opens stays open without being asked. Then
    /// the order of play does not matter, and one flood decides everything.
    pub fn is_reversible(&self) -> bool {
        let is_simple = |fact| matches!(self.rules.kind(fact), FactKind::Opener | FactKind::Item);
        self.rules.facts().all(is_simple)
            && self.only_opens()
            && !self.has_role(Role::OneWay)
            && self.rules.are_portals_two_way()
    }

    pub(super) fn counting_tables(&self) -> Option<&Tables> {
        self.counting.get_or_init(|| self.only_opens().then(|| Tables::of(self))?).as_ref()
    }
}
