//! One level as it stands during play.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    sync::Arc,
};

use super::{LootDrop, Track, guards::Guard, sight::Silhouettes};
use crate::{
    grid::{Block, Bounds, Cell, Layer, Point, Visibility},
    level::{Entity, EntityId, EntityKind, Map, PerEntity, Recorder, TileId},
    params::{Property, words::spaced},
    passes::Enemy,
    progression::{Action, Fact, Inventory, Move, Rules, State},
    project::Project,
    rules::Trait,
};

#[derive(Clone)]
pub struct Foe {
    /// The id of the enemy's entity. Hatched enemies get new ids after the level's last.
    pub id: EntityId,
    pub kind: Enemy,
    /// The top left one of its cells.
    pub cell: Cell,
    pub block: Block,
    pub hp: u32,
    /// Whether it has seen the player.
    pub is_awake: bool,
    /// Whether it waits for a plate or the like, and does not wake at the sight of the player.
    pub(super) lies_in_wait: bool,
    /// The turn that it hatched in, in which it does not act.
    pub(super) born: u32,
    /// How far it is from the middle of its cell, to which it glides in a side view.
    pub offset: Point,
    /// How fast it glides, in cells a turn.
    pub(super) pace: f32,
    /// The side toward which it patrols in a side view: -1 or 1.
    pub(super) heading: i32,
}

impl Foe {
    /// An enemy that is asleep.
    pub(super) fn new(id: EntityId, kind: Enemy, cell: Cell, block: Block) -> Self {
        Self {
            id,
            cell,
            block,
            hp: kind.hp,
            kind,
            is_awake: false,
            lies_in_wait: false,
            born: 0,
            offset: Point::default(),
            pace: 0.0,
            heading: -1,
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.block.at(self.cell)
    }

    pub fn covered(&self) -> impl Iterator<Item = Cell> + use<> {
        self.block.cells(self.cell)
    }

    pub fn name(&self) -> String {
        spaced(&self.kind.name)
    }

    pub(super) fn blast_radius(&self) -> Option<f32> {
        self.kind.traits.iter().find_map(|ability| {
            if let Trait::Explodes(blast) = ability { Some(blast.radius) } else { None }
        })
    }

    pub fn is_threat(&self) -> bool {
        self.is_awake && self.kind.damage > 0
    }
}

pub struct World {
    /// The map, in which tiles that were cut down are floor. Its entities stay where they began.
    pub map: Recorder,
    pub rules: Rules,
    /// The rules for a body of one cell, if the player's is larger.
    pub(super) narrow_rules: Option<Rules>,
    /// The player's cell, which is the top left one of a wide body.
    pub player: Cell,
    pub inventory: Inventory,
    pub track: Track,
    /// The living enemies, sorted by id.
    pub foes: Vec<Foe>,
    /// The living enemies that a gate waits for.
    pub(super) guards: Vec<Guard>,
    pub drops: Vec<LootDrop>,
    /// For each of the level's entities, whether it is gone from its cell.
    pub(super) is_gone: PerEntity<bool>,
    pub(super) next_id: EntityId,
    /// The hits that tiles have taken.
    pub(super) wear: BTreeMap<Cell, i64>,
    /// The cells that the player sees now. The hash map's order must not affect play.
    pub visible: HashMap<Cell, Visibility>,
    pub is_known: Layer<bool>,
    pub(super) silhouettes: Arc<Silhouettes>,
}

fn whole(property: Option<&Property>) -> Option<i64> {
    if let Property::Whole(number) = property? { Some(*number) } else { None }
}

/// The project's enemy of that name, with the numbers that the entity itself carries.
fn kind_of(project: &Project, entity: &Entity) -> Enemy {
    let mut kind =
        project.enemies.iter().find(|enemy| enemy.name == entity.name).cloned().unwrap_or_default();
    for (name, value, range) in [
        ("hp", &mut kind.hp, 1..=1_000_000),
        ("damage", &mut kind.damage, 0..=1_000_000),
        ("speed", &mut kind.speed, 0..=100),
    ] {
        *value = whole(entity.properties.get(name))
            .filter(|number| range.contains(number))
            .map_or(*value, |number| number as u32);
    }
    Enemy { name: entity.name.clone(), icon: entity.icon, colour: entity.colour, ..kind }
}

impl World {
    pub(super) fn new(project: &Project, map: &Map, player: Cell) -> Self {
        let (entities, rules) = (map.entities(), Rules::of(map));
        let linked = BTreeSet::from_iter(
            entities.iter().filter(|it| it.kind() != EntityKind::Enemy).flat_map(|it| &it.links),
        );
        let foe = |(id, entity): (EntityId, &Entity)| Foe {
            lies_in_wait: linked.contains(&id),
            ..Foe::new(id, kind_of(project, entity), entity.cell, entity.block)
        };
        let body = map.player_block();
        let enemies = entities.iter_enumerated().filter(|(_, it)| {
            it.kind() == EntityKind::Enemy && !body.at(player).overlaps(it.bounds())
        });
        Self {
            map: Recorder::scratch(map),
            inventory: rules.new_player(player).inventory,
            guards: Guard::all(map, &rules),
            narrow_rules: (!body.is_cell()).then(|| rules.clone().for_one_cell()),
            rules,
            player,
            track: Track::default(),
            foes: enemies.map(foe).collect(),
            drops: Vec::new(),
            is_gone: entities.iter().map(|entity| entity.kind() == EntityKind::Enemy).collect(),
            next_id: entities.next_key(),
            wear: BTreeMap::new(),
            visible: HashMap::new(),
            is_known: Layer::zeroed(map.grid),
            silhouettes: Silhouettes::of(map).into(),
        }
    }

    /// A copy of what the player knows, which lacks the enemies that are still asleep.
    pub(super) fn as_known(&self) -> Self {
        Self {
            map: Recorder::scratch(&self.map),
            rules: self.rules.clone(),
            narrow_rules: self.narrow_rules.clone(),
            inventory: self.inventory.clone(),
            track: Track::default(),
            foes: self.foes.iter().filter(|foe| foe.is_awake).cloned().collect(),
            drops: self.drops.clone(),
            guards: self
                .guards
                .iter()
                .filter(|guard| self.foes.iter().any(|foe| foe.id == guard.id && foe.is_awake))
                .copied()
                .collect(),
            is_gone: self.is_gone.clone(),
            wear: self.wear.clone(),
            visible: self.visible.clone(),
            is_known: self.is_known.clone(),
            silhouettes: self.silhouettes.clone(),
            ..*self
        }
    }

    pub fn foe_at(&self, cell: Cell) -> Option<usize> {
        self.foes.iter().position(|foe| foe.bounds().contains(cell))
    }

    /// What stands on a cell now. A barrier is gone once it is open for good.
    pub fn thing_at(&self, cell: Cell) -> Option<(EntityId, &Entity)> {
        let id = self.map.entity_at(cell).filter(|&id| !self.is_gone[id])?;
        let thing = &self.map.entities()[id];
        let is_opened =
            thing.is_barrier() && thing.kind() != EntityKind::SwitchBlock && self.is_open(cell);
        (!is_opened).then_some((id, thing))
    }

    /// Whether a cell is open to the player from every side.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.rules.is_open(cell, &self.inventory)
    }

    pub fn state(&self) -> State {
        State { at: self.player, inventory: self.inventory.clone() }
    }

    /// Takes an allowed action, and returns the facts that it changed.
    pub(super) fn take(&mut self, action: Action) -> Vec<Fact> {
        let mut state = self.state();
        let changed = self.rules.step(&mut state, action);
        (self.player, self.inventory) = (state.at, state.inventory);
        self.without_guards(changed)
    }

    pub(super) fn blocks_sight(&self, cell: Cell) -> bool {
        let is_shut_door = self.thing_at(cell).is_some_and(|(_, thing)| thing.role.blocks_sight());
        !self.covers(cell) && (self.map.tile(cell).opaque || is_shut_door)
    }

    pub fn is_beside_player(&self, cell: Cell) -> bool {
        self.map.are_beside(self.nearest_own(cell), cell)
    }

    /// Whether an enemy would be beside the player if its top left cell were `place`.
    pub fn would_touch(&self, foe: &Foe, place: Cell) -> bool {
        self.is_beside_player(foe.block.at(place).nearest(self.nearest_own(place)))
    }

    /// Whether no other enemy is on the cells that one would cover from `place`.
    pub(super) fn is_vacant_for(&self, foe: &Foe, place: Cell) -> bool {
        self.foes
            .iter()
            .all(|other| other.id == foe.id || !other.bounds().overlaps(foe.block.at(place)))
    }

    pub fn sees(&self, cell: Cell) -> bool {
        self.visible.contains_key(&cell)
    }

    /// The hits that a cell's tile can still take, if it is one that can be cut. One that needs an
    /// item cannot, or a player would not need the item.
    pub fn hits_left(&self, cell: Cell) -> Option<i64> {
        let tile = &self.map.tiles[self.map.cells().get(cell)?];
        let hp = whole(tile.properties.get("hp"))
            .filter(|&hp| hp > 0 && tile.needs.is_none() && !self.map.has_solid_on(cell))?;
        Some(hp - self.wear.get(&cell).unwrap_or(&0))
    }

    /// Deals hits to a cell's tile, and returns whether that cuts it down.
    pub(super) fn wear_down(&mut self, cell: Cell, hits: i64) -> bool {
        let Some(left) = self.hits_left(cell) else { return false };
        *self.wear.entry(cell).or_default() += hits.min(left);
        if hits >= left {
            self.map.release(cell);
            self.map.set_tile(cell, TileId::FLOOR);
            self.clear(cell);
        }
        hits >= left
    }

    /// The fewest moves by some rules to a goal through cells that are `open`, looking at no more
    /// than `limit` cells.
    pub fn way(
        &self,
        rules: &Rules,
        from: Cell,
        is_goal: impl Fn(Cell) -> bool,
        open: impl Fn(Cell) -> bool,
        limit: usize,
    ) -> Option<VecDeque<Move>> {
        let (mut came_by, mut queue) = (HashMap::<Cell, Move>::new(), VecDeque::from([from]));
        while let Some(cell) = queue.pop_front().filter(|_| came_by.len() < limit) {
            if is_goal(cell) {
                let back =
                    std::iter::successors(came_by.get(&cell), |step| came_by.get(&step.from));
                return Some(Vec::from_iter(back).into_iter().rev().copied().collect());
            }
            let mut moves = Vec::new();
            rules.moves(cell, &self.inventory, |step, _| moves.push(step));
            // Of equally short ways, the one with the shortest moves looks the most natural.
            moves.sort_by_cached_key(|step| self.map.grid.steps_between(step.from, step.to));
            for step in
                moves.into_iter().filter(|&step| step.to != from && rules.cells(step).all(&open))
            {
                came_by.entry(step.to).or_insert_with(|| {
                    queue.push_back(step.to);
                    step
                });
            }
        }
        None
    }
}
