//! The enemies, items and props that a project defines for its passes to place.

use crate::{
    grid::Cell,
    level::{Ability, Entity, Heading, Icon, LONGEST_THING, Role},
    params::{Colour, Names, Problem, Properties, Property, Shown, Span, Step, params},
    rules::{Cache, Trait},
};

params! {
    /// Enemies that follow a leader.
    pub tuple Followers {
        /// The enemy.
        name: String = String::new() => names(Names::Enemy),
        /// How many.
        count: Span = Span(2, 3) => within(0, 64).usually(0, 8),
    }
}

/// An entity with the size and the facing of a definition.
fn sized(entity: Entity, size: (u32, u32), facing: Option<Heading>) -> Entity {
    let facing = facing.or((size != (1, 1)).then_some(Heading::Down));
    Entity { block: size.into(), facing, ..entity }
}

/// The problem of the first choice that lists nothing, or that lacks the definition's own value.
fn choice_problem(choices: &Properties, properties: &Properties) -> Option<Problem> {
    choices.iter().enumerate().find_map(|(index, (name, values))| {
        let message = match values {
            Property::List(values) if !values.is_empty() => {
                unlisted(choices, name, properties.get(name)?)?
            }
            _ => format!(
                r#"`{name}` needs a list of the values that it may have, such as ["calm", "angry"]"#
            ),
        };
        Some(Problem::new([Step::Field("choices"), Step::Item(index)], message))
    })
}

/// A message if a property has choices, and a value is not among them. A list may hold any of them.
pub fn unlisted(choices: &Properties, name: &str, value: &Property) -> Option<String> {
    let allowed = choices.get(name)?;
    let stray = value.items().iter().find(|it| !allowed.items().contains(it))?;
    Some(format!("`{name}` cannot be `{stray}`: its choices are {allowed}"))
}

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
        /// The depths at which it is drawn, if not at all of them. At others it is placed only by name.
        depths: Option<Span> = None => within(1, 1_000_000).usually(1, 20),
        /// The pack that a Spawner places round it, and pays for.
        followers: Vec<Followers> = Vec::new(),
        /// How many cells it covers, across and down. On hexes that is always one.
        size: (u32, u32) = (1, 1) => within(1, LONGEST_THING).usually(1, 4),
        /// The way that it faces at that size, if it has a front. One that is larger than a cell always has.
        facing: Option<Heading> = None,
        /// Its picture on the map.
        icon: Icon = Icon::Skull,
        /// Its colour on the map.
        colour: Colour = Colour::hex(0xb990ff),
        /// Free values for the game.
        properties: Properties = Properties::new(),
        /// Lists of the values that some properties may have. A placed one that is given none draws one.
        choices: Properties = Properties::new(),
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

    /// A warning if one of the enemy's properties is hidden by a parameter of the same name.
    pub fn warning(&self) -> Option<String> {
        self.statistics().into_iter().find_map(|(name, value)| {
            let own = self.properties.get(name).filter(|own| **own != Property::Whole(value.into()))?;
            Some(format!(
                "enemy `{}`: its property `{name}` is {own}, but exports get its parameter `{name}`, \
                 which is {value}; set the parameter, or rename the property",
                self.name
            ))
        })
    }

    pub fn entity(&self) -> Entity {
        let (icon, colour, mut properties) = (self.icon, self.colour, self.properties.clone());
        for (name, value) in self.statistics() {
            properties.insert(name.into(), Property::Whole(value.into()));
        }
        let name = self.name.clone();
        sized(
            Entity { name, properties, icon, colour, ..Entity::new(Role::Enemy, Cell::default()) },
            self.size,
            self.facing,
        )
    }

    pub fn problem(&self) -> Option<Problem> {
        choice_problem(&self.choices, &self.properties)
    }
}

params! {
    /// A kind of item or prop.
    pub struct Thing {
        /// What passes and exports call it.
        [always] name: String = "thing".into() => identifier(),
        /// How often it is drawn, against the others. At 0 it is placed only by name.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 4),
        /// The depths at which it is drawn, if not at all of them. At others it is placed only by name.
        depths: Option<Span> = None => within(1, 1_000_000).usually(1, 20),
        /// Whether a prop keeps a player out of its cell.
        solid: bool = false,
        /// How many cells it covers, across and down. On hexes that is always one.
        size: (u32, u32) = (1, 1) => within(1, LONGEST_THING).usually(1, 4),
        /// The way that it faces at that size, if it has a front. One that is larger than a cell always has.
        facing: Option<Heading> = None,
        /// The abilities that an item gives the player of a side view.
        grants: Vec<Ability> = Vec::new() => shown(Shown::AsToggles),
        /// Its picture on the map.
        icon: Icon = Icon::Gem,
        /// Its colour on the map.
        colour: Colour = Colour::hex(0x6fd3ff),
        /// Free values for the game.
        properties: Properties = Properties::new(),
        /// Lists of the values that some properties may have. A placed one that is given none draws one.
        choices: Properties = Properties::new(),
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

    /// The entity of an item or of a prop, as `role` says.
    pub fn entity(&self, role: Role) -> Entity {
        let Self { name, icon, colour, properties, solid, grants, .. } = self.clone();
        let plain = Entity::new(role.narrowed_by(&name), Cell::default());
        sized(
            Entity { name, icon, colour, properties, solid, grants, ..plain },
            self.size,
            self.facing,
        )
    }

    /// The first problem of an item or a prop, as `role` says.
    pub fn problem(&self, role: Role) -> Option<Problem> {
        let is_stepped_on = role.narrowed_by(&self.name) != Role::Prop;
        let (field, what) = match self {
            Self { solid: true, .. } if is_stepped_on => ("solid", "solid"),
            Self { size, .. } if is_stepped_on && *size != (1, 1) => ("size", "larger than a cell"),
            _ => return choice_problem(&self.choices, &self.properties),
        };
        let message = format!("`{}` cannot be {what}, since a player must step on it", self.name);
        Some(Problem::new([Step::Field(field)], message))
    }
}
