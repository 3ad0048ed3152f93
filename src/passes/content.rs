//! The enemies, items and props that a project defines for its passes to place.

use super::{Chunk, CyclePattern, Definition, Include, Prefab, SpawnPoint, Stairs, Table};
use crate::{
    grid::Cell,
    level::{Entity, EntityKind, Icon, SHORTCUT, Settings},
    params::{Colour, Properties, Property, Span, params},
    rules::{Cache, Play, Trait},
};

/// The names by which drawings and Map Elements place mechanisms. Each is the name of a kind, apart
/// from the shortcut, which is a one-way door that stays open.
pub const MECHANISMS: [&str; 8] = [
    "door",
    "small_key",
    "small_lock",
    "one_way",
    SHORTCUT,
    "secret_door",
    "switch",
    "switch_block",
];

params! {
    /// A kind of enemy.
    pub struct Enemy {
        /// What passes and exports call it.
        [always] name: String = "enemy".into() => identifier(),
        /// How much damage it takes to slay.
        hp: u32 = 3 => within(1, 1_000_000).usually(1, 40),
        /// How much damage it deals.
        damage: u32 = 1 => within(0, 1_000_000).usually(0, 10),
        /// Steps a turn; 0 never moves.
        speed: u32 = 1 => within(0, 100).usually(0, 4),
        /// Its tier: what it takes from a spawner's budget.
        cost: u32 = 1 => within(1, 1_000_000).usually(1, 12),
        /// An attack that cannot hit all that it touches takes the highest first.
        priority: i32 = 0 => within(-1000, 1000).usually(0, 5),
        /// What it does besides walking up and biting.
        traits: Vec<Trait> = Vec::new(),
        /// How often it is drawn, against the others. At 0 it is placed only by name.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 4),
        /// Its picture on the map.
        icon: Icon = Icon::Skull,
        /// Its colour on the map.
        colour: Colour = Colour::hex(0xb990ff),
        /// Free values for the game.
        properties: Properties = Properties::new(),
    }
}

impl Enemy {
    pub fn built_in() -> Vec<Self> {
        let enemy = |name: &str, [hp, damage, speed, cost]: [u32; 4], icon, colour| Self {
            name: name.into(),
            hp,
            damage,
            speed,
            cost,
            icon,
            colour: Colour::hex(colour),
            ..Self::default()
        };
        let (explodes, rams, eggs) = Default::default();
        let cache = |prizes, enemy| Self {
            weight: 0.0,
            traits: vec![Trait::Cache(Cache { prizes })],
            ..enemy
        };
        vec![
            Self {
                weight: 3.0,
                priority: 1,
                traits: vec![Trait::Flies],
                ..enemy("pest", [2, 1, 1, 1], Icon::Bat, 0xe48fd0)
            },
            Self {
                weight: 2.0,
                priority: 2,
                traits: vec![Trait::Explodes(explodes)],
                ..enemy("kamikaze", [1, 3, 2, 2], Icon::Bomb, 0xff9f5a)
            },
            Self {
                priority: 1,
                traits: vec![Trait::Rams(rams), Trait::Eggs(eggs)],
                ..enemy("rammer", [12, 3, 1, 4], Icon::Horns, 0xb990ff)
            },
            cache(2, enemy("server", [12, 0, 0, 4], Icon::Rack, 0x4fe0ff)),
            cache(5, enemy("data_haven", [24, 0, 0, 8], Icon::Star, 0xffe14d)),
        ]
    }

    /// The parameters that exports carry as properties.
    fn statistics(&self) -> [(&'static str, u32); 4] {
        [("hp", self.hp), ("damage", self.damage), ("speed", self.speed), ("cost", self.cost)]
    }

    /// Says so if one of its properties is lost to a parameter of the same name.
    pub fn remark(&self) -> Option<String> {
        self.statistics().into_iter().find_map(|(name, value)| {
            let own = self.properties.get(name).filter(|own| **own != Property::Whole(value.into()))?;
            Some(format!(
                "enemy `{}`: its property `{name}` is {own}, but exports get its parameter `{name}`, \
                 which is {value}; set the parameter, or rename the property",
                self.name
            ))
        })
    }

    pub fn at(&self, cell: Cell) -> Entity {
        let (icon, colour, mut properties) = (self.icon, self.colour, self.properties.clone());
        for (name, value) in self.statistics() {
            properties.insert(name.into(), Property::Whole(value.into()));
        }
        let name = self.name.clone();
        Entity { name, properties, icon, colour, ..Entity::new(EntityKind::Enemy, cell) }
    }
}

params! {
    /// A kind of item or prop.
    pub struct Thing {
        /// What passes and exports call it.
        [always] name: String = "thing".into() => identifier(),
        /// Its picture on the map.
        icon: Icon = Icon::Gem,
        /// Its colour on the map.
        colour: Colour = Colour::hex(0x6fd3ff),
        /// Free values for the game.
        properties: Properties = Properties::new(),
    }
}

impl Thing {
    fn new(name: &str, icon: Icon, colour: u32) -> Self {
        Self { name: name.into(), icon, colour: Colour::hex(colour), ..Self::default() }
    }

    pub fn built_in_items() -> Vec<Self> {
        vec![
            Self::new("treasure", Icon::Chest, 0xffcf5c),
            Self::new("gem", Icon::Gem, 0x6fd3ff),
            Self::new("health_box", Icon::Heart, 0xff8fa8),
        ]
    }

    pub fn at(&self, kind: EntityKind, cell: Cell) -> Entity {
        let Self { name, icon, colour, properties } = self.clone();
        Entity { name, icon, colour, properties, ..Entity::new(kind, cell) }
    }
}

/// What a pass may read of its project.
#[derive(Clone, Copy, Default)]
pub struct Library<'a> {
    pub depth: u32,
    pub floors: u32,
    pub stairs: Stairs,
    pub enemies: &'a [Enemy],
    pub items: &'a [Thing],
    pub props: &'a [Thing],
    pub elements: &'a [Definition],
    pub tables: &'a [Table],
    pub prefabs: &'a [Prefab],
    pub spawn_points: &'a [SpawnPoint],
    pub chunks: &'a [Chunk],
    pub patterns: &'a [CyclePattern],
    pub includes: &'a [Include],
    pub play: Option<&'a Play>,
    /// Whether the project requires `NeverStuck`, so that no Map Element may strand a player.
    pub keeps_never_stuck: bool,
    pub is_side_view: bool,
}

impl<'a> Library<'a> {
    /// The names of the enemies, the items and the props.
    pub fn thing_names(self) -> impl Iterator<Item = &'a str> {
        let things = self.all_items().chain(self.all_props()).map(|thing| thing.name.as_str());
        self.enemies.iter().map(|enemy| enemy.name.as_str()).chain(things)
    }

    /// Why a range of depths is not all within a dungeon's floors, if it is not.
    pub fn beyond_the_floors(&self, depths: Span) -> Option<String> {
        (self.floors > 1 && depths.1 > self.floors)
            .then(|| format!("there is no floor {}: the project has {}", depths.1, self.floors))
    }

    /// Creates the enemy, item or prop with this name. Panics on an unknown name, which the
    /// project's check rules out.
    pub fn entity(&self, name: &str, cell: Cell) -> Entity {
        self.find(name, cell).expect("names are checked before a pass runs")
    }

    pub fn find(&self, name: &str, cell: Cell) -> Option<Entity> {
        let is_named = |thing: &&Thing| thing.name == name;
        (self.enemies.iter().find(|enemy| enemy.name == name).map(|enemy| enemy.at(cell)))
            .or_else(|| {
                self.items.iter().find(is_named).map(|item| item.at(EntityKind::Item, cell))
            })
            .or_else(|| self.all_props().find(is_named).map(|prop| prop.at(EntityKind::Prop, cell)))
            .or_else(|| self.all_items().find(is_named).map(|item| item.at(EntityKind::Item, cell)))
    }

    /// Creates the mechanism with this name, unless the project gives the name to something else.
    pub fn mechanism(&self, name: &str, cell: Cell) -> Option<Entity> {
        let is_free = MECHANISMS.contains(&name) && self.find(name, cell).is_none();
        let kind = is_free.then(|| EntityKind::named(name).unwrap_or(EntityKind::OneWay))?;
        let mut entity = Entity::new(kind, cell);
        entity.configure(Settings {
            pool: "",
            channel: "",
            stays_open: name == SHORTCUT,
            open_when: true,
        });
        Some(entity)
    }
}
