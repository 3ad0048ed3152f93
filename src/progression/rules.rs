//! The one definition of what a player may do, and of what comes of it.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::{
    Action, Fact, FactKind, Inventory, Move, State,
    fact::{ActionRule, Condition, Effect, Literal, Pool},
    fixtures::Fixtures,
};
use crate::{
    grid::{Block, Cell, Layer, Touch, UNREACHED, distances},
    level::{Diagonals, Entity, EntityId, EntityKind, Map, Moves, Physics, TileId},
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
    /// Whether the level is a side view in which a fall may end on a deadly tile.
    has_deadly_falls: bool,
}

impl Rules {
    pub fn of(map: &Map) -> Self {
        Self::with(map, Fixtures::of(map), Entity::is_solid)
    }

    /// The rules of the ground alone, as if every door were open and no tile needed an item. A solid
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
            terrain[entity.cell] = Footing::Solid;
        }
        let has_deadly_falls = map.is_side_view() && map.tiles.has_deadly();
        Self { map: map.clone(), terrain, fixtures, body: map.player_block(), has_deadly_falls }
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
        self.terrain[cell] = Footing::Solid;
    }

    /// Makes a solid cell open.
    pub fn clear(&mut self, cell: Cell) {
        if self.terrain[cell] == Footing::Solid {
            self.terrain[cell] = Footing::Plain;
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// A player on a cell, who has only what lies under them.
    pub fn new_player(&self, at: Cell) -> State {
        let mut facts = FixedBitSet::with_capacity(self.fixtures.facts.len());
        let under = self.body.cells(at).filter_map(|cell| self.fixtures.at(cell));
        facts.extend(under.flat_map(|it| &it.gives).map(|fact| fact.0));
        State { at, inventory: Inventory(facts) }
    }

    pub fn facts(&self) -> impl ExactSizeIterator<Item = Fact> + use<> {
        (0..self.fixtures.facts.len()).map(Fact)
    }

    pub fn kind(&self, fact: Fact) -> FactKind {
        self.fixtures.facts[fact.0].0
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
        self.need_of(cell).into_iter().chain(entry.into_iter().flatten().map(|&(fact, _)| fact))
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

    /// Whether a cell is open from every side.
    pub fn is_open(&self, cell: Cell, inventory: &Inventory) -> bool {
        self.entry(cell, cell).is_some_and(|literals| inventory.meets(&literals))
    }

    /// The cell below, if there is nothing to stand on or to hold on to.
    pub fn fall_from(&self, from: Cell, inventory: &Inventory) -> Option<Cell> {
        self.fall_condition(from).filter(|it| inventory.meets(it)).map(|_| from.shifted(0, 1))
    }

    /// What must be so for a player on a cell to fall, or `None` if they never do.
    fn fall_condition(&self, from: Cell) -> Option<Vec<Literal>> {
        let entry = self.map.is_side_view().then(|| self.entry(from, from.shifted(0, 1)))??;
        (!self.has_handhold(from)).then_some(entry)
    }

    /// Whether a cell, or the open cell below it, can be held on to.
    fn has_handhold(&self, cell: Cell) -> bool {
        self.map.tile(cell).climbable || self.map.tile(cell.shifted(0, 1)).climbable
    }

    /// Calls `each` with every move from a cell that the walls leave room for, and with whether it
    /// is *plain*: always allowed, and without effect. [`Self::rule`] decides about the others.
    #[inline]
    pub(super) fn possible_moves(&self, from: Cell, mut each: impl FnMut(Move, bool)) {
        checkpoint();
        if !self.body.is_cell() {
            return self.possible_wide_moves(from, each);
        }
        let (touch, needs_way_round) = match &self.map.moves {
            Moves::Four => (Touch::Edges, false),
            Moves::Eight(Diagonals { squeeze }) => (Touch::Corners, !squeeze),
            Moves::Platformer(jump) if !self.has_deadly_falls => {
                return self.possible_platformer_moves(from, jump, each);
            }
            Moves::Platformer(_) if self.falls_to_death(from) => return,
            Moves::Platformer(jump) => {
                return self.possible_platformer_moves(from, jump, |step, is_plain| {
                    if !self.falls_to_death(step.to) {
                        each(step, is_plain);
                    }
                });
            }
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

    /// Whether a player on a cell of a side view drops on to a deadly tile, whatever they hold.
    fn falls_to_death(&self, mut cell: Cell) -> bool {
        while self.map.grid.contains(cell.shifted(0, 1)) && !self.map.tile(cell).climbable {
            cell = cell.shifted(0, 1);
            let tile = self.map.tile(cell);
            match self.terrain(cell) {
                Footing::Solid => return tile.kills_anyone() && !self.map.has_solid_on(cell),
                Footing::Special if self.entry(cell, cell).is_none_or(|it| !it.is_empty()) => break,
                _ => {}
            }
        }
        false
    }

    fn possible_platformer_moves(
        &self,
        from: Cell,
        jump: &Physics,
        mut each: impl FnMut(Move, bool),
    ) {
        let (below, mut is_plain) = (from.shifted(0, 1), true);
        let ground = self.terrain(below);
        if ground != Footing::Solid {
            each(Move::step(from, below), ground == Footing::Plain);
            is_plain = self.has_handhold(from);
            if !is_plain && ground == Footing::Plain {
                return;
            }
        }
        for rise in 0..=(jump.jump_height() * 0.9) as i32 {
            let (top, is_jump) = (from.shifted(0, -rise), rise > 0);
            if is_jump {
                match self.terrain(top) {
                    Footing::Solid => return,
                    terrain => is_plain &= terrain == Footing::Plain,
                }
                each(Move { from, to: top, is_jump }, is_plain);
            }
            let width = if is_jump { (jump.jump_length() / 1.49) as i32 } else { 1 };
            for side in [1, -1] {
                let mut is_plain = is_plain;
                for to in (1..=width).map(|run| top.shifted(side * run, 0)) {
                    match self.terrain(to) {
                        Footing::Solid => break,
                        terrain => is_plain &= terrain == Footing::Plain,
                    }
                    each(Move { from, to, is_jump }, is_plain);
                }
            }
        }
    }

    /// The uses that are within reach of a cell, whether or not they are allowed.
    pub(super) fn possible_uses(&self, from: Cell) -> impl Iterator<Item = Action> {
        let is_within_reach = move |&target: &Cell| {
            self.terrain(target) == Footing::Special
                && self.fixtures.at(target).is_some_and(|fixture| fixture.usage.is_some())
                && self.is_switch(target) == (target == from)
                && self.body.is_cell()
        };
        let near = self.map.grid.around(from, self.map.touch()).chain([from]);
        let wide = if self.body.is_cell() { Vec::new() } else { self.possible_wide_uses(from) };
        near.filter(is_within_reach).map(move |target| Action::Use { from, target }).chain(wide)
    }

    pub(super) fn is_switch(&self, cell: Cell) -> bool {
        self.map.entity_on(cell).is_some_and(|entity| entity.kind() == EntityKind::Switch)
    }

    /// The cells that a move brings the player on to, in order.
    pub fn cells(&self, step: Move) -> impl Iterator<Item = Cell> + use<> {
        let (own, wide) = match self.body.is_cell() {
            true => (Some(step.cells()), None),
            false => (None, Some(self.body.entered(step.from, step.to))),
        };
        own.into_iter().flatten().chain(wide.into_iter().flatten())
    }

    /// The condition and the effect of a possible action, or `None` if it is never allowed.
    pub(super) fn rule(&self, action: Action) -> Option<ActionRule> {
        let step = match action {
            Action::Move(step) if !self.body.is_cell() => return self.wide_rule(step),
            Action::Move(step) => step,
            Action::Use { target, .. } => return self.fixtures.at(target)?.usage.clone(),
        };
        let (mut condition, mut gains, mut at) = (Condition::default(), Vec::new(), step.from);
        if step.to != step.from.shifted(0, 1) {
            condition.not_all = self.fall_condition(step.from);
        }
        for cell in step.cells() {
            condition.all.extend(self.entry(std::mem::replace(&mut at, cell), cell)?);
            gains.extend(self.fixtures.at(cell).into_iter().flat_map(|fixture| &fixture.gives));
        }
        let always_falls = condition.not_all.as_ref().is_some_and(Vec::is_empty);
        (!always_falls).then_some(ActionRule { condition, effect: Effect::Gain(gains) })
    }

    /// The effect of a possible action, if a player with this inventory may take it.
    fn effect(&self, action: Action, inventory: &Inventory) -> Option<Effect> {
        let ActionRule { condition: Condition { all, not_all, spare_key }, effect } =
            self.rule(action)?;
        let is_allowed = inventory.meets(&all)
            && not_all.is_none_or(|literals| !inventory.meets(&literals))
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
        let effect = self.effect(action, &state.inventory).expect("the action is an allowed one");
        let before = state.inventory.clone();
        effect.apply(&mut state.inventory);
        state.at = action.as_move().map_or(state.at, |step| step.to);
        before.0.symmetric_difference(&state.inventory.0).map(Fact).collect()
    }

    /// The fewest moves from a cell to every other, over plain cells only.
    pub fn moves_from(&self, origin: Cell) -> Layer<u32> {
        if !self.body.is_cell() {
            return self.wide_moves_from(origin);
        } else if !self.map.is_side_view() {
            let is_plain = self.terrain.scan(|terrain| terrain == Footing::Plain);
            return distances(self.map.grid, self.map.touch(), [origin], is_plain);
        }
        let mut moves = Layer::filled(self.map.grid, UNREACHED);
        moves[origin] = 0;
        let mut queue = VecDeque::from([origin]);
        while let Some(cell) = queue.pop_front() {
            self.possible_moves(cell, |Move { to, .. }, is_plain| {
                if is_plain && moves[to] == UNREACHED {
                    moves[to] = moves[cell] + 1;
                    queue.push_back(to);
                }
            });
        }
        moves
    }
}
