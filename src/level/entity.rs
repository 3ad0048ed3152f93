//! The things that stand in a level.

use bytemuck::TransparentWrapper;

use super::{
    Ability, ElementId, EntityId, EntityKind, Heading, Icon, Role, RoleName, Tie, pairs,
    role::DEFAULT_POOL,
};
use crate::{
    grid::{Block, Cell, Grid, Point},
    params::{Colour, Properties, words::spaced},
};

/// The pool of the locks for which a level has no key.
const MISSING_KEYS: &str = "missing";

/// What an entity shares with the others that it works with.
#[derive(Clone, Debug, PartialEq)]
pub enum Group {
    None,
    /// The number of a key and its locks.
    Pair(u32),
    /// The name of a pool or of a channel.
    Named(String),
}

/// Something that stands on walkable cells of its own. A large prop or enemy is one entity, and a wide
/// door has an entity for each cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub(crate) role: Role,
    pub(crate) group: Group,
    pub(crate) name: String,
    pub(crate) icon: Icon,
    pub(crate) colour: Colour,
    pub(crate) properties: Properties,
    /// The top left one of the cells that it covers.
    pub(crate) cell: Cell,
    pub(crate) block: Block,
    /// The way that a prop or an enemy faces, if it has a front.
    pub(crate) facing: Option<Heading>,
    /// The prop that a key or an item lies in, and looks like.
    pub(crate) container: Option<Box<Entity>>,
    /// The enemy in whose pack this one is.
    pub(crate) leader: Option<EntityId>,
    /// The first entity of this one's [`Footprint`](super::Footprint), if all cells of that open
    /// together.
    pub(crate) door: Option<EntityId>,
    /// The cells from which a one-way door can be entered.
    pub(crate) from: Vec<Cell>,
    pub(crate) element: Option<ElementId>,
    /// The entities that the player must reach before this one stops blocking its cell.
    pub(crate) opened_by: Vec<EntityId>,
    /// The entities that this one opens or sets off.
    pub(crate) links: Vec<EntityId>,
    /// Whether the entity's definition is solid. [`Self::is_solid`] says whether that counts.
    pub(crate) solid: bool,
    /// The abilities that a player gets by taking the item.
    pub(crate) grants: Vec<Ability>,
    /// Whether the designer chose the entity's cell, so that it stays even if it is in the way.
    pub(crate) is_pinned: bool,
    pub(crate) tie: Option<Box<super::WorldTie>>,
}

impl Entity {
    /// An entity with the usual name and look of its role, in the default pool or channel.
    pub(crate) fn new(role: Role, cell: Cell) -> Self {
        let (icon, colour) = role.look();
        // Exports tell the two blocks apart by `open_when`, and give both one name.
        let name = if role == Role::SunkenBlock { role.kind().name() } else { role.word() };
        let group = match RoleName::from(role).group_or_default() {
            "" => Group::None,
            name => Group::Named(name.into()),
        };
        Self {
            role,
            group,
            name: name.into(),
            icon,
            colour,
            properties: Properties::new(),
            cell,
            block: Block::CELL,
            facing: None,
            container: None,
            leader: None,
            door: None,
            from: Vec::new(),
            element: None,
            opened_by: Vec::new(),
            links: Vec::new(),
            solid: false,
            grants: Vec::new(),
            is_pinned: false,
            tie: None,
        }
    }

    /// The entity that a name such as `key:blue` or `small_lock:crypt` stands for. A key or a lock whose
    /// pair is not named has none yet.
    pub(crate) fn named(RoleName { role, group }: RoleName) -> Self {
        let mut entity = Self::new(role, Cell::default());
        match role.tie() {
            Tie::Pair if !group.is_empty() => {
                entity.join_named_pair(pairs::number_of(group), group)
            }
            Tie::Pool | Tie::Channel => entity.join(group, group),
            Tie::Level => entity.mark_level(group),
            _ => {}
        }
        entity
    }

    pub(crate) fn on(self, cell: Cell) -> Self {
        Self { cell, ..self }
    }

    /// Applies the two flags of level JSON: a one-way door that `stays_open` is a shortcut, and a block
    /// that is not `open_when` its channel is on is a sunken one.
    pub(crate) fn set_flags(&mut self, stays_open: bool, open_when: bool) {
        let role = match self.role {
            Role::OneWay if stays_open => Role::Shortcut,
            Role::SwitchBlock if !open_when => Role::SunkenBlock,
            _ => return,
        };
        let usual = Self::new(role, self.cell);
        if self.name == self.role.word() {
            self.name = usual.name;
        }
        (self.role, self.icon) = (role, usual.icon);
    }

    /// Puts the entity into `pool` or `channel`, whichever its role has. An empty name changes
    /// nothing.
    pub(crate) fn join(&mut self, pool: &str, channel: &str) {
        let name = match self.role.tie() {
            Tie::Pool => pool,
            Tie::Channel => channel,
            _ => "",
        };
        if !name.is_empty() {
            self.group = Group::Named(name.into());
            self.colour = self.symbol().map_or(self.role.look().1, pairs::colour);
        }
    }

    /// Gives a key or a lock a pair, with that pair's colour and name, such as `red_key` for 0.
    pub(crate) fn join_pair(&mut self, pair: u32) {
        self.role = Role::of_kind(self.role.kind());
        (self.group, self.colour) = (Group::Pair(pair), pairs::colour(pair));
        self.name = pairs::name(pair, Some(self.noun_in_pair()));
    }

    /// Like [`Self::join_pair`], but a `name` that is not a colour becomes part of the entity's
    /// name.
    pub(crate) fn join_named_pair(&mut self, pair: u32, name: &str) {
        self.join_pair(pair);
        if !name.is_empty() && pairs::named(name).is_none() {
            self.name = format!("{name}_{}", self.noun_in_pair());
        }
    }

    fn noun_in_pair(&self) -> &'static str {
        if self.role == Role::Key { "key" } else { "door" }
    }

    pub(crate) fn pair(&self) -> Option<u32> {
        if let Group::Pair(pair) = self.group { Some(pair) } else { None }
    }

    /// The name of the entity's pool or channel, or an empty string if it has neither.
    pub(crate) fn group_name(&self) -> &str {
        if let Group::Named(name) = &self.group { name } else { "" }
    }

    /// The number of the colour and symbol that the entity shares with its group. The symbol tells
    /// groups apart without colour. The default pool has no number.
    pub(crate) fn symbol(&self) -> Option<u32> {
        let named = self.channel().or(self.pool().filter(|&pool| pool != DEFAULT_POOL));
        self.pair().or(named.map(pairs::number_of))
    }

    /// Moves the entity to another cell. A one-way door keeps its direction.
    pub(crate) fn move_to(&mut self, grid: Grid, cell: Cell) {
        let offset = grid.axial(cell) - grid.axial(self.cell);
        self.from.iter_mut().for_each(|from| *from = grid.offset(*from, offset));
        self.cell = cell;
    }

    /// The unit vector along which a player goes through a one-way door.
    pub(crate) fn way_through(&self, grid: Grid) -> Option<Point> {
        let steps = self.from.iter().map(|&from| grid.centre(self.cell) - grid.centre(from));
        steps.reduce(|sum, step| sum + step).filter(|sum| sum.length() > 0.1).map(Point::unit)
    }

    /// Whether the entity can keep a player out of its cell.
    pub(crate) fn is_barrier(&self) -> bool {
        !self.opened_by.is_empty() || self.role.bars_unlinked()
    }

    /// Whether the entity is a barrier or a plain door.
    pub(crate) fn is_in_doorway(&self) -> bool {
        self.is_barrier() || self.role == Role::Door
    }

    /// Whether the entity is a lock that no key is linked to yet. Later passes can reach what lies
    /// behind it, since one of them may supply the key. In a finished level it is shut for good.
    pub(crate) fn is_keyless_lock(&self) -> bool {
        self.role.kind() == EntityKind::Lock && self.opened_by.is_empty() && self.needs().is_empty()
    }

    /// Whether the entity is a barrier, or will be one once its key or its lever is there.
    pub(crate) fn is_meant_to_bar(&self) -> bool {
        self.is_barrier() || self.role.opener().is_some()
    }

    /// Turns a lock that nothing opens into a small lock whose pool has no keys, which is how exports
    /// say that a door stays shut.
    pub(crate) fn shut_for_good(&mut self) {
        (self.role, self.group) = (Role::SmallLock, Group::Named(MISSING_KEYS.into()));
    }

    /// Whether the entity is a prop that works nothing, so that no player needs to step on it.
    pub(crate) fn is_scenery(&self) -> bool {
        self.role == Role::Prop && self.links.is_empty() && self.opened_by.is_empty()
    }

    /// Whether the entity is a prop whose cell no player can enter.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.solid && self.is_scenery()
    }

    /// Whether the entity is a solid prop that stays where it is, even in a player's way.
    #[inline]
    pub(crate) fn is_fixed_solid(&self) -> bool {
        self.is_solid() && self.is_pinned
    }

    /// Whether a level is solvable only if a player can reach this entity.
    pub(crate) fn must_be_reached(&self) -> bool {
        use Role::{BossKey, Exit, Item, Key, SmallKey, SmallLock};
        matches!(self.role, Exit | Key | BossKey | Item | SmallKey | SmallLock)
            || !self.opened_by.is_empty()
    }

    /// Whether two entities look and open alike, as the cells of one wide door do.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.role, &self.name, &self.opened_by, self.door, self.group_name())
            == (other.role, &other.name, &other.opened_by, other.door, other.group_name())
    }

    /// The first entry for the entity's name, or else the first for its kind.
    pub(crate) fn entry_in<'a, T>(
        &self,
        entries: &'a [T],
        name: fn(&T) -> &String,
    ) -> Option<&'a T> {
        let named = |wanted: &str| entries.iter().find(|entry| name(entry) == wanted);
        named(&self.name).or_else(|| named(self.kind().name()))
    }

    /// The entity's name in words, with the container that it lies in.
    pub(crate) fn spoken_name(&self) -> String {
        match self.container() {
            Some(container) => format!("{} in the {}", spaced(&self.name), spaced(container)),
            None => spaced(&self.name),
        }
    }

    /// The entity's name and cell, as messages give them.
    pub(crate) fn describe(&self) -> String {
        let name = if self.name == Role::OneWay.word() { "one-way door" } else { &self.name };
        format!("the {} at {}", spaced(name), self.cell)
    }

    /// The entity's kind. A lock that has no key is a prop while a level is being generated, and
    /// then a small lock of the pool `missing`.
    #[inline]
    pub fn kind(&self) -> EntityKind {
        if self.is_keyless_lock() { EntityKind::Prop } else { self.role.kind() }
    }

    /// The entity's name, such as `red_key` or `rammer`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The entity's column and row. If it covers several [cells](Self::cells), this is the top left one.
    pub fn position(&self) -> (u32, u32) {
        self.cell.position()
    }

    /// The id of the [Map Element](crate::Level::elements) that placed it, if one did.
    pub fn element(&self) -> Option<usize> {
        self.element.map(ElementId::index)
    }

    /// The entities that a player must have reached to pass this one, as indices into the level's
    /// list of entities. For a lock this is its key.
    pub fn opened_by(&self) -> &[usize] {
        EntityId::peel_slice(&self.opened_by)
    }

    /// The entities that this one opens or sets off, such as a lever's gate, as indices into the
    /// level's list of entities.
    pub fn links(&self) -> &[usize] {
        EntityId::peel_slice(&self.links)
    }

    /// The name of the prop that this key or item lies in, such as `chest`.
    pub fn container(&self) -> Option<&str> {
        self.container.as_ref().map(|container| container.name())
    }

    /// For an enemy of a pack, the index of its leader in the level's list of entities.
    pub fn leader(&self) -> Option<usize> {
        self.leader.map(EntityId::index)
    }

    pub(crate) fn can_lie_in_a_container(&self) -> bool {
        matches!(self.role.kind(), EntityKind::Key | EntityKind::SmallKey | EntityKind::Item)
    }

    /// What a player sees on the entity's cell.
    pub(crate) fn outside(&self) -> &Self {
        self.container.as_deref().unwrap_or(self)
    }

    /// The abilities that a player of a side view gets by taking this item.
    pub fn grants(&self) -> &[Ability] {
        &self.grants
    }

    /// The entity's values for the game, such as an enemy's `hp`.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The pool of a small key or a small lock. Any key of a pool opens any lock of it.
    pub fn pool(&self) -> Option<&str> {
        (self.role.tie() == Tie::Pool).then(|| self.group_name())
    }

    /// The channel of a switch or a switch block. Every channel begins off.
    pub fn channel(&self) -> Option<&str> {
        (self.role.tie() == Tie::Channel).then(|| self.group_name())
    }

    /// For a small lock, a one-way door or a secret door, the index of its door's first entity.
    /// The cells of a wide door share it, and open together.
    pub fn door(&self) -> Option<usize> {
        self.door.map(EntityId::index)
    }

    /// The columns and rows from which a one-way door can be entered.
    pub fn entered_from(&self) -> impl Iterator<Item = (u32, u32)> {
        self.from.iter().filter_map(|cell| Some((cell.x.try_into().ok()?, cell.y.try_into().ok()?)))
    }

    /// For a one-way door, whether it is a shortcut: open both ways once it has been entered.
    pub fn stays_open(&self) -> Option<bool> {
        self.role.is_directed().then_some(self.role == Role::Shortcut)
    }

    /// For a switch block, the state of its channel in which a player can pass.
    pub fn open_when(&self) -> Option<bool> {
        (self.kind() == EntityKind::SwitchBlock).then_some(self.role == Role::SwitchBlock)
    }
}

/// One placed Map Element. Its entities refer to it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapElement {
    pub name: String,
    /// A cell of each room that it was placed in.
    pub rooms: Vec<Cell>,
}
