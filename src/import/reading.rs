//! What a project says about how a map is read.

use crate::{
    level::EntityKind,
    params::{Names, choice, params},
};

params! {
    /// Which of the project's tiles a kind of imported cell becomes.
    pub tuple Mapped {
        /// Its name in the imported map.
        source: String = String::new(),
        /// The project's tile.
        tile: String = "floor".into() => names(Names::Tile),
    }
}

params! {
    /// How a map file's layers and objects are read.
    pub struct Reading {
        /// Which level, of a file that holds several. With no name it is the first.
        level: String = String::new(),
        /// What each layer is for. With none listed, a cell takes the topmost tile of all layers.
        layers: Vec<LayerRole> = Vec::new(),
        /// What the objects of a class, or the cells of a glyph, become. One that is not listed is read
        /// only if its class is a kind of entity.
        objects: Vec<ObjectUse> = Vec::new(),
        /// Makes locks and doors as wide as they are drawn, and finds what opens them. A lock for which
        /// no key is found stays shut. Without this it is only a prop.
        link_locks: bool = false,
    }
}

params! {
    /// What a layer of an imported map is for.
    pub tuple LayerRole {
        /// Its name, after those of its groups and a slash.
        layer: String = String::new(),
        /// What it is for.
        role: Role = Role::Ignored,
    }
}

choice! {
    /// What a layer of an imported map is for.
    #[derive(Copy)]
    pub enum Role {
        /// It is only to look at, as roofs, decoration and drafts are.
        Ignored,
        /// Its tiles are floor, except those that have collision or are named like a wall.
        Ground,
        /// Its tiles and shapes are wall, except tiles that the mapping calls something else.
        Collision,
        /// Its tiles and shapes can be climbed.
        Ladders,
        /// It holds the start, keys, enemies and the like.
        Objects,
    }
}

params! {
    /// What the objects of one class become.
    pub tuple ObjectUse {
        /// Their class. For objects with none it is their name, their tile's or their layer's.
        label: String = String::new(),
        /// What they become.
        becomes: Use = Use::Nothing,
    }
}

choice! {
    /// What an imported object becomes.
    #[derive(Copy)]
    pub enum Use {
        /// It is left out on purpose.
        Nothing,
        /// The cells that it covers are wall.
        Wall,
        /// The cells that it covers can be climbed.
        Ladder,
        /// Where the player begins.
        Start,
        /// Where the level ends.
        Exit,
        /// Opens locks, and is not used up.
        Key,
        /// Bars the way until its key is held.
        Lock,
        /// Something to fight.
        Enemy,
        /// Something to collect.
        Item,
        /// Scenery, or a lever if it refers to a door.
        Prop,
        /// Bars nothing, unless a lever refers to it.
        Door,
        /// Opens one small lock, and is used up.
        SmallKey,
        /// Bars the way until a small key is spent.
        SmallLock,
        /// Is passed in the direction of its `heading` property.
        OneWay,
        /// Bars the way until it is found.
        SecretDoor,
        /// Flips the blocks of its `channel`.
        Switch,
        /// Bars the way in one state of its `channel`.
        SwitchBlock,
    }
}

impl Use {
    /// What a shape in a collision layer can be besides a wall. A mere door there may be shut for good.
    pub(super) const AMONG_WALLS: [Self; 4] = [Self::Start, Self::Exit, Self::Key, Self::Lock];

    pub(super) fn kind(self) -> Option<EntityKind> {
        Some(match self {
            Self::Nothing | Self::Wall | Self::Ladder => return None,
            Self::Start => EntityKind::Start,
            Self::Exit => EntityKind::Exit,
            Self::Key => EntityKind::Key,
            Self::Lock => EntityKind::Lock,
            Self::Enemy => EntityKind::Enemy,
            Self::Item => EntityKind::Item,
            Self::Prop => EntityKind::Prop,
            Self::Door => EntityKind::Door,
            Self::SmallKey => EntityKind::SmallKey,
            Self::SmallLock => EntityKind::SmallLock,
            Self::OneWay => EntityKind::OneWay,
            Self::SecretDoor => EntityKind::SecretDoor,
            Self::Switch => EntityKind::Switch,
            Self::SwitchBlock => EntityKind::SwitchBlock,
        })
    }

    pub(super) fn of_kind(kind: EntityKind) -> Self {
        Self::all().find(|it| it.kind() == Some(kind)).expect("each kind of entity has a use")
    }
}
