//! The one definition of what a player may do, and of what comes of it.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::{
    Action, Fact, FactKind, Inventory, Move, State,
    fact::{ActionRule, Condition, Effect, Literal, Pool},
    fixtures::Fixtures,
    side_view::{Compiled, SideView},
};
use crate::{
    grid::{Block, Bounds, Cell, Layer, Touch, distances},
    level::{Ability, Diagonals, Entity, EntityId, EntityKind, Map, Moves, TileId},
    progress::{checkpoint, paced},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    /// Nobody can be there: it is a wall, a solid prop or a deadly tile.
    Solid,
    /// Open to everyone, and nothing happens there.
    Plain,
    /// The cell has a fixture, or its tile needs an item.
    Special,
}

/// A map's rules of movement. They hold no state of a game: that is an [`Inventory`].
#[derive(Clone)]
pub struct Rules {
    map: Map,
    pub(super) terrain: Layer<Footing>,
    pub(super) fixtures: Fixtures,
    /// The cells that a player covers, seen from above.
    pub(super) body: Block,
    /// The cell whose touch ends a flight in a side view.
    pub(super) exit: Option<Cell>,
    /// The flights of a side view, which depend on the terrain.
    compiled: Arc<OnceLock<Arc<Compiled>>>,
    /// Whether the moves include those that [need luck](Condition::needs_luck).
    has_luck: bool,
}

impl Rules {
    pub fn of(map: &Map) -> Self {
        Self { exit: map.exit(), ..Self::with(map, Fixtures::of(map), Entity::is_solid) }
    }

    /// The rules of the ground alone, as if every door were open and every item taken. A solid
    /// prop counts only if it is pinned, since any other makes way.
    pub fn without_doors(map: &Map) -> Self {
        Self::with(map, Fixtures::default(), Entity::is_fixed_solid)
    }

    fn with(map: &Map, fixtures: Fixtures, is_solid: fn(&Entity) -> bool) -> Self {
        let of_tile: [Footing; 256] = std::array::from_fn(|tile| {
            match (map.tiles.is_passable(TileId(tile as u8)), fixtures.tile_needs.get(tile)) {
                (false, _) => Footing::Solid,
                (true, Some(Some(_))) => Footing::Special,
                (true, _) => Footing::Plain,
            }
        });
        let mut terrain = map.cells().map(|tile| of_tile[usize::from(tile.0)]);
        for cell in fixtures.all.iter().map(|fixture| map.entities()[fixture.entity].cell) {
            if terrain[cell] != Footing::Solid {
                terrain[cell] = Footing::Special;
            }
        }
        for entity in paced(map.entities()).filter(|entity| is_solid(entity)) {
            entity.covered().for_each(|cell| terrain[cell] = Footing::Solid);
        }
        let (body, compiled) = (map.player_block(), Arc::default());
        Self { map: map.clone(), terrain, fixtures, body, exit: None, compiled, has_luck: false }
    }

    /// How the body moves, if the level is a side view.
    #[inline]
    pub fn side_view(&self) -> Option<SideView<'_>> {
        let physics = self.map.moves.physics()?;
        let compiled = self.compiled.get_or_init(|| Compiled::new(self, physics));
        Some(SideView { rules: self, compiled })
    }

    /// The same rules for a level that is yet to get its exit, which ends any flight through it.
    pub fn ending_on(self, exit: Cell) -> Self {
        Self { exit: Some(exit), compiled: Arc::default(), ..self }
    }

    /// The same rules, with every move that some player might make.
    pub(super) fn with_luck(&self) -> Self {
        Self { has_luck: true, ..self.clone() }
    }

    /// The same rules for someone who covers one cell from above, such as an enemy.
    pub fn for_one_cell(self) -> Self {
        Self { body: Block::CELL, ..self }
    }

    /// For each cell, whether it is open to everyone and nothing happens there.
    pub fn plain_cells(&self) -> Layer<bool> {
        self.terrain.map(|terrain| terrain == Footing::Plain)
    }

    /// Makes a cell solid for good.
    pub fn block(&mut self, cell: Cell) {
        self.set_terrain(cell, Footing::Solid);
    }

    fn set_terrain(&mut self, cell: Cell, footing: Footing) {
        self.terrain[cell] = footing;
        match Arc::get_mut(&mut self.compiled) {
            Some(compiled) => drop(compiled.take()),
            None => self.compiled = Arc::default(),
        }
    }

    /// Makes a solid cell open.
    pub fn clear(&mut self, cell: Cell) {
        if self.terrain[cell] == Footing::Solid {
            self.set_terrain(cell, Footing::Plain);
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// A player who is put on a cell, and has only what they have brought and what their body touches there.
    pub fn new_player(&self, cell: Cell) -> State {
        let (at, covered) = match self.side_view() {
            Some(view) => {
                let covered = self.map.body_on(cell);
                let at = view.centred_on(cell);
                (
                    self.exit.filter(|&exit| covered.contains(exit) && view.fits(at)).unwrap_or(at),
                    covered,
                )
            }
            None => (cell, self.body.at(cell)),
        };
        let mut facts = FixedBitSet::with_capacity(self.fixtures.facts.len());
        let under = covered.cells().filter_map(|cell| self.fixtures.at(cell));
        facts.extend(
            under.flat_map(|it| &it.gives).chain(&self.fixtures.brought).map(|fact| fact.0),
        );
        State { at, inventory: Inventory(facts) }
    }

    /// The cells that the body of a player on a cell is within.
    pub fn covered(&self, at: Cell) -> Bounds {
        self.side_view().map_or(self.body.at(at), |view| view.body(at))
    }

    /// The cells on which a player's body covers a cell.
    pub(super) fn cells_over(&self, cell: Cell) -> Bounds {
        let Bounds { min, max } = self.covered(cell);
        let mirrored = |corner: Cell| Cell::new(2 * cell.x - corner.x, 2 * cell.y - corner.y);
        Bounds { min: mirrored(max), max: mirrored(min) }.clipped(self.map.grid.bounds())
    }

    pub fn facts(&self) -> impl ExactSizeIterator<Item = Fact> + use<> {
        (0..self.fixtures.facts.len()).map(Fact)
    }

    pub fn kind(&self, fact: Fact) -> FactKind {
        self.fixtures.facts[fact.0].0
    }

    /// The fact of each secret door, in order.
    pub(super) fn secrets(&self) -> Vec<Fact> {
        self.facts().filter(|&fact| self.kind(fact) == FactKind::SecretFound).collect()
    }

    /// The first entity that can make a fact true, if the level has one.
    pub fn source(&self, fact: Fact) -> Option<EntityId> {
        self.fixtures.facts[fact.0].1
    }

    /// Each fact that a barrier is there to demand, with the cell of the key, lever, item, switch or
    /// door that gives it.
    pub fn openers(&self) -> impl Iterator<Item = (Fact, Cell)> {
        use FactKind::{ShortcutOpened, SmallKeyTaken};
        let facts =
            self.facts().filter(|&it| !matches!(self.kind(it), SmallKeyTaken | ShortcutOpened));
        facts.filter_map(|fact| Some((fact, self.map.entities()[self.source(fact)?].cell)))
    }

    /// The facts that a player changes by coming on to a cell, or by using what stands on it.
    pub fn facts_from(&self, cell: Cell) -> impl Iterator<Item = Fact> {
        self.fixtures.at(cell).into_iter().flat_map(|fixture| {
            let used = fixture.usage.iter().flat_map(|rule| rule.effect.facts());
            fixture.gives.iter().chain(used).copied()
        })
    }

    /// The facts that decide whether a player may enter a cell.
    pub fn facts_barring(&self, cell: Cell) -> impl Iterator<Item = Fact> {
        let entry = self.fixtures.at(cell).and_then(|fixture| fixture.entry.as_ref());
        let swim = self.fixtures.abilities.iter().find(|it| it.0 == Ability::Swim);
        let swim = swim.filter(|_| self.map.tile(cell).liquid).map(|it| it.1);
        let needs = self.need_of(cell).into_iter().chain(swim);
        needs.chain(entry.into_iter().flatten().map(|&(fact, _)| fact))
    }

    /// Each pool's name, with the number of its keys that a player has taken and not spent.
    pub fn spare_keys(&self, inventory: &Inventory) -> impl Iterator<Item = (&str, usize)> {
        self.pools().iter().map(|pool| (pool.name.as_str(), pool.spare_keys(inventory)))
    }

    pub(super) fn pools(&self) -> &[Pool] {
        &self.fixtures.pools
    }

    #[inline]
    pub(super) fn terrain(&self, cell: Cell) -> Footing {
        self.terrain.get(cell).unwrap_or(Footing::Solid)
    }

    pub(super) fn need_of(&self, cell: Cell) -> Option<Fact> {
        *self.fixtures.tile_needs.get(usize::from(self.map.cells()[cell].0))?
    }

    /// What must be so for a player to come on to `to` from `from`, or `None` if they never can.
    pub(super) fn entry(&self, from: Cell, to: Cell) -> Option<Vec<Literal>> {
        match self.terrain(to) {
            Footing::Solid => return None,
            Footing::Plain => return Some(Vec::new()),
            Footing::Special => {}
        }
        let mut literals = Vec::from_iter(self.need_of(to).map(|item| (item, true)));
        if let Some(fixture) = self.fixtures.at(to)
            && !self.map.entities()[fixture.entity].from.contains(&from)
        {
            literals.extend(fixture.entry.as_ref()?);
        }
        Some(literals)
    }

    /// What must be so for a cell not to stop a body that comes from `from`, or `None` if it always
    /// does. A deadly tile does not stop a body that lacks its item, but kills it.
    pub(super) fn opening(&self, from: Cell, to: Cell) -> Option<Vec<Literal>> {
        let mut literals = self.entry(from, to)?;
        if self.map.tile(to).deadly && self.need_of(to).is_some() {
            literals.remove(0);
        }
        Some(literals)
    }

    /// Whether a cell is open from every side.
    pub fn is_open(&self, cell: Cell, inventory: &Inventory) -> bool {
        self.entry(cell, cell).is_some_and(|literals| inventory.meets(&literals))
    }

    /// Calls `each` with every move from a cell that the walls leave room for, and with whether it
    /// is *plain*: always allowed, and without effect. [`Self::rule`] decides about the others.
    #[inline]
    pub(super) fn possible_moves(&self, from: Cell, mut each: impl FnMut(Move, bool)) {
        checkpoint();
        if let Some((step, is_forced)) = self.way_through_portal(from) {
            each(step, false);
            if is_forced {
                return;
            }
        }
        if !self.body.is_cell() {
            return self.possible_wide_moves(from, each);
        }
        if let Some(view) = self.side_view() {
            return view.possible_moves(from, self.has_luck, each);
        }
        let (touch, needs_way_round) = match self.map.moves {
            Moves::Eight(Diagonals { squeeze }) => (Touch::Corners, !squeeze),
            _ => (Touch::Edges, false),
        };
        for to in self.map.grid.around(from, touch) {
            match self.terrain(to) {
                Footing::Solid => {}
                _ if needs_way_round && !self.has_way_round_corner(from, to) => {}
                terrain => each(Move::step(from, to), terrain == Footing::Plain),
            }
        }
    }

    /// Whether a step is straight, or two straight steps would come to the same. The proof can then
    /// leave the diagonals out.
    fn has_way_round_corner(&self, from: Cell, to: Cell) -> bool {
        let (map, fixture) = (&self.map, |cell| self.fixtures.at(cell));
        let is_clear = |side: Cell| {
            let needs_no_more = match self.terrain(side) {
                Footing::Solid => false,
                Footing::Plain => true,
                Footing::Special => {
                    fixture(side).is_none() && self.need_of(side) == self.need_of(to)
                }
            };
            needs_no_more && map.entity_on(side).is_none_or(|it| it.kind() != EntityKind::Exit)
        };
        let is_directed = || map.entity_on(to).is_some_and(|door| door.role.is_directed());
        from.x == to.x
            || from.y == to.y
            || (is_clear(Cell::new(from.x, to.y)) || is_clear(Cell::new(to.x, from.y)))
                && !is_directed()
    }

    /// The uses that are within reach of a cell, whether or not they are allowed. A player flips any
    /// switch that their body covers, and opens any door beside it.
    pub(super) fn possible_uses(&self, from: Cell) -> impl Iterator<Item = Action> {
        let (covered, touch) = (self.covered(from), self.map.touch());
        let is_within_reach = move |&target: &Cell| {
            self.terrain(target) == Footing::Special
                && self.fixtures.at(target).is_some_and(|fixture| fixture.usage.is_some())
                && match covered.nearest(target) {
                    nearest if self.is_switch(target) => nearest == target,
                    nearest if nearest == target => covered.size() != (1, 1),
                    nearest => self.map.grid.around(nearest, touch).any(|it| it == target),
                }
                && self
                    .side_view()
                    .map_or_else(|| self.is_off_the_walls(from), |it| it.is_resting(from))
        };
        // One cell's neighbours keep their order, since the route takes the first use that helps.
        let (near, wide) = match covered.size() {
            (1, 1) => (Some(self.map.grid.around(from, touch).chain([from])), None),
            _ => (None, Some(covered.grown(1).cells())),
        };
        let targets = near.into_iter().flatten().chain(wide.into_iter().flatten());
        targets.filter(is_within_reach).map(move |target| Action::Use { from, target })
    }

    pub(super) fn is_switch(&self, cell: Cell) -> bool {
        self.map.entity_on(cell).is_some_and(|entity| entity.kind() == EntityKind::Switch)
    }

    /// The cells that a move brings the player on to, in order.
    pub fn cells(&self, step: Move) -> impl Iterator<Item = Cell> + use<> {
        let (mut own, mut wide, mut flown) = (None, None, Vec::new());
        match self.side_view() {
            _ if step.is_through_portal => flown = self.covered(step.to).cells().collect(),
            Some(view) => flown = view.cells(step),
            None if self.body.is_cell() => own = (step.to != step.from).then_some(step.to),
            None => wide = Some(self.body.entered(step.from, step.to)),
        }
        own.into_iter().chain(wide.into_iter().flatten()).chain(flown)
    }

    /// The condition and the effect of a possible action, or `None` if it is never allowed.
    pub(super) fn rule(&self, action: Action) -> Option<ActionRule> {
        let step = match (action, self.side_view()) {
            (Action::Use { target, .. }, _) => return self.fixtures.at(target)?.usage.clone(),
            (Action::Move(step), _) if step.is_through_portal => {
                return Some(self.portal_rule(step));
            }
            (Action::Move(step), Some(view)) => return view.rule(step),
            (Action::Move(step), None) if !self.body.is_cell() => return self.wide_rule(step),
            (Action::Move(step), None) => step,
        };
        let condition = Condition { all: self.entry(step.from, step.to)?, ..Condition::default() };
        let gains = self.fixtures.at(step.to).map_or(Vec::new(), |fixture| fixture.gives.clone());
        Some(ActionRule { condition, effect: Effect::Gain(gains) })
    }

    /// The effect of a possible action, if a player with this inventory may take it.
    fn effect(&self, action: Action, inventory: &Inventory) -> Option<Effect> {
        let ActionRule { condition: Condition { all, not_all, spare_key, .. }, effect } =
            self.rule(action)?;
        let is_allowed = inventory.meets(&all)
            && !not_all.iter().any(|literals| inventory.meets(literals))
            && spare_key.is_none_or(|pool| self.pools()[pool].spare_keys(inventory) > 0);
        is_allowed.then_some(effect)
    }

    /// Calls `each` with every move that a player may make, and with whether it would change their
    /// inventory.
    #[inline]
    pub fn moves(&self, from: Cell, inventory: &Inventory, mut each: impl FnMut(Move, bool)) {
        self.possible_moves(from, |step, is_plain| {
            if is_plain {
                each(step, false);
            } else if let Some(effect) = self.effect(Action::Move(step), inventory) {
                each(step, effect.changes(inventory));
            }
        });
    }

    /// The uses that a player may make. Each would change their inventory.
    pub fn uses(&self, from: Cell, inventory: &Inventory) -> impl Iterator<Item = Action> {
        self.possible_uses(from).filter(|&action| self.effect(action, inventory).is_some())
    }

    /// Takes an action that [`Self::moves`] or [`Self::uses`] gave, and returns the facts that it
    /// changed.
    pub fn step(&self, state: &mut State, action: Action) -> Vec<Fact> {
        if let Action::Move(Move { to, .. }) = action
            && self.body.is_cell()
            && !self.map.is_side_view()
            && self.terrain(to) == Footing::Plain
        {
            state.at = to;
            return Vec::new();
        }
        let effect = self.effect(action, &state.inventory).expect("the action is an allowed one");
        let before = state.inventory.clone();
        effect.apply(&mut state.inventory);
        state.at = action.as_move().map_or(state.at, |step| step.to);
        before.0.symmetric_difference(&state.inventory.0).map(Fact).collect()
    }

    /// The least [length](Move::length) of a way from a cell to every other, by plain moves only.
    pub fn moves_from(&self, origin: Cell) -> Layer<u32> {
        match self.side_view() {
            Some(view) => view.distances(origin),
            None if !self.body.is_cell() => self.wide_moves_from(origin),
            None => {
                let is_plain = self.terrain.scan(|terrain| terrain == Footing::Plain);
                distances(self.map.grid, self.map.touch(), [origin], is_plain)
            }
        }
    }
}
