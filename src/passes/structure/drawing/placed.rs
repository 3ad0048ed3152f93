//! An entity that a drawing or a prefab places by hand.

use std::collections::BTreeMap;

use crate::{
    grid::{Cell, Grid},
    level::{DEFAULT_CHANNEL, DEFAULT_POOL, Entity, Heading, Role, RoleName, Tie},
    params::{Names, PlacedBy, Problem, Properties, Step, params},
    passes::{Instance, Library, Placeable},
    random::Stream,
};

const MOST_PAIRS: u32 = 1024;

params! {
    /// An entity that is placed by hand.
    pub struct Placed {
        /// `start`, `exit`, `key`, `lock`, a mechanism such as `small_key`, an enemy, an item, a prop,
        /// or a table to draw from.
        [always] what: String = "key".into() => placed_by(PlacedBy::Drawing),
        /// Its cell, or the top left one of several, counted from the drawing's own.
        [always] at: (i32, i32) = (0, 0) => within(-16384, 16384),
        /// A key opens the locks of its pair: 1 is red, 2 blue, 3 yellow and so on.
        pair: u32 = 1 => within(1, MOST_PAIRS).usually(1, 8),
        /// A small key opens any one small lock of its pool.
        pool: String = DEFAULT_POOL.into(),
        /// A switch flips the blocks of its channel. One named after a colour has that colour.
        channel: String = DEFAULT_CHANNEL.into(),
        /// Whether a switch block is open while its channel is on, or while it is off.
        open_when: bool = true,
        /// The way through a one-way door or a shortcut.
        heading: Heading = Heading::Right,
        /// The way that a prop or an enemy faces, if not as its definition says.
        facing: Option<Heading> = None,
        /// The prop that a key or an item lies in, such as `chest`.
        container: String = String::new() => names(Names::Container),
        /// Values of its own for the game, over those of its definition.
        properties: Properties = Properties::new(),
        /// If an earlier pass put such an entity on this cell, that one is moved, with its links.
        from: Option<(i32, i32)> = None => within(-16384, 16384),
    }
}

/// Those of an entity's properties that are not as its definition has them.
fn own_properties(entity: &Entity, library: Library) -> Properties {
    let usual = library
        .thing(&entity.name)
        .and_then(Placeable::entity)
        .map(|it| it.properties)
        .unwrap_or_default();
    entity
        .properties
        .clone()
        .into_iter()
        .filter(|(name, value)| usual.get(name) != Some(value))
        .collect()
}

impl Placed {
    pub fn new(what: &str, pair: u32) -> Self {
        Self { what: what.into(), pair, ..Self::default() }
    }

    /// A `Placed` that creates an entity like this one, or `None` if the project defines no such
    /// entity.
    pub fn like(entity: &Entity, grid: Grid, library: Library) -> Option<Self> {
        let what = match entity.role {
            role if role.is_thing() && entity.name == role.word() => role.word().into(),
            role if role.is_thing() || role.tie() == Tie::Link => {
                let own = Some((role.kind().name(), entity.name.as_str()));
                library.named_definitions().find(|(_, it)| it.qualified() == own)?.0
            }
            Role::SunkenBlock => Role::SwitchBlock.word().into(),
            role => role.word().into(),
        };
        let placed = Self {
            what,
            pair: entity.pair().map_or(1, |pair| pair % MOST_PAIRS + 1),
            pool: entity.pool().unwrap_or(DEFAULT_POOL).into(),
            channel: entity.channel().unwrap_or(DEFAULT_CHANNEL).into(),
            open_when: entity.open_when().unwrap_or(true),
            heading: entity.way_through(grid).map(Heading::nearest).unwrap_or_default(),
            facing: entity.facing,
            container: entity.container().unwrap_or_default().into(),
            properties: own_properties(entity, library),
            ..Self::default()
        };
        Some(placed.without_idle_settings())
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.at.0, self.at.1)
    }

    pub fn on(self, cell: Cell) -> Self {
        Self { at: (cell.x, cell.y), ..self }
    }

    /// The role that `what` names, unless it names an enemy, an item or a prop.
    pub fn role(&self) -> Option<Role> {
        Placeable::reserved(&self.what)?.role()
    }

    /// Whether a level has at most one such entity, so that placing it again moves the existing
    /// one.
    pub fn is_unique(&self) -> bool {
        self.role().is_some_and(Role::is_unique)
    }

    /// Whether both place the same thing. Keys must also be of the same pair.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.what == other.what && (self.role() != Some(Role::Key) || self.pair == other.pair)
    }

    pub fn instance(&self) -> Instance<'_> {
        Instance {
            what: &self.what,
            facing: self.facing,
            container: &self.container,
            properties: &self.properties,
        }
    }

    /// The problem of the first entity whose facing, container or properties cannot work.
    pub fn first_problem(all: &[Self], library: Library) -> Option<Problem> {
        all.iter().enumerate().find_map(|(index, placed)| {
            let (field, message) = library.instance_problem(placed.instance())?;
            Some(Problem::new(
                [Step::Field("entities"), Step::Item(index), Step::Field(field)],
                message,
            ))
        })
    }

    /// The entity, unless a table has nothing to draw at this depth.
    pub fn draw(&self, grid: Grid, library: Library, rng: &mut Stream) -> Option<Entity> {
        let mut entity = library.draw(&self.what, rng)?.on(self.cell());
        entity.is_pinned = true;
        library.customise(&mut entity, self.instance());
        entity.set_flags(false, self.open_when);
        if self.names_no_group() {
            entity.join(&self.pool, &self.channel);
            if entity.role.tie() == Tie::Pair {
                entity.join_pair(self.pair - 1);
            }
        }
        if entity.role.is_directed() {
            entity.from = self.heading.behind(grid, entity.cell);
        }
        Some(entity)
    }

    /// An entity that this may place, to show in the workbench.
    pub fn entity(&self, grid: Grid, library: Library) -> Entity {
        let drawn = self.draw(grid, library, &mut Stream::new(0));
        drawn.unwrap_or_else(|| Entity::new(Role::Prop, self.cell()))
    }

    /// Whether `what` is a role's bare word, so that `pair`, `pool` or `channel` gives the group.
    fn names_no_group(&self) -> bool {
        RoleName::parse(&self.what).is_some_and(|name| name.group.is_empty())
    }

    /// A copy in which each setting that does not apply to the placed thing has its default.
    pub fn without_idle_settings(self) -> Self {
        let role = self.role().unwrap_or(Role::Prop);
        let tie = if self.names_no_group() { role.tie() } else { Tie::Nothing };
        let Self {
            what,
            at,
            pair,
            pool,
            channel,
            open_when,
            heading,
            from,
            facing,
            container,
            properties,
        } = self;
        let open_when = open_when || role != Role::SwitchBlock;
        let plain =
            Self { what, at, from, open_when, facing, container, properties, ..Self::default() };
        match tie {
            Tie::Pair => Self { pair, ..plain },
            Tie::Pool => Self { pool, ..plain },
            Tie::Channel => Self { channel, ..plain },
            _ if role.is_directed() => Self { heading, ..plain },
            _ => plain,
        }
    }

    /// The index of the first entity that is ignored or has an ignored setting, with the reason.
    pub fn first_ignored(all: &[Self]) -> Option<(usize, String)> {
        let mut owners = BTreeMap::new();
        all.iter().enumerate().find_map(|(index, placed)| {
            let (owner, what, cell) =
                (*owners.entry(placed.at).or_insert(placed), &placed.what, placed.cell());
            let reason = match owner.is_like(placed) {
                true => {
                    format!("`{}` has no effect on the `{what}` at {cell}", placed.idle_setting()?)
                }
                false => format!(
                    "the `{what}` at {cell} is left out, since the `{}` stands there",
                    owner.what
                ),
            };
            Some((index, reason))
        })
    }

    fn idle_setting(&self) -> Option<&'static str> {
        let kept = self.clone().without_idle_settings();
        let settings = [
            ("pair", kept.pair != self.pair),
            ("pool", kept.pool != self.pool),
            ("channel", kept.channel != self.channel),
            ("open_when", kept.open_when != self.open_when),
            ("heading", kept.heading != self.heading),
        ];
        settings.into_iter().find_map(|(name, is_idle)| is_idle.then_some(name))
    }

    /// Whether both place the same thing in the same way, wherever they do.
    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { at: self.at, from: self.from, ..other.clone() }
    }

    pub(super) fn moved(&self, by: impl Fn((i32, i32)) -> Cell) -> Self {
        let from = self.from.map(&by).map(|cell| (cell.x, cell.y));
        Self { from, ..self.clone().on(by(self.at)) }
    }
}
