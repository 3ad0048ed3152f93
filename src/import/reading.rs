//! What a project says about how a map is read.

use super::feature::Feature;
use crate::{
    level::{EntityKind, Role, role_choice},
    params::{Names, Variant, choice, params},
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
        /// Which level, of a file that holds several. With no name it is the first, and `*` is all of them as one world.
        level: String = String::new(),
        /// What each layer is for. With none listed, a cell takes the topmost tile of all layers.
        layers: Vec<LayerRole> = Vec::new(),
        /// What the objects of a class, or the cells of a glyph, become. One that is not listed is read
        /// only if its class is a kind of entity.
        objects: Vec<ObjectUse> = Vec::new(),
        /// What stands between the values of a CSV file.
        separator: Separator = Separator::Comma,
        /// The part of a CSV file that only names its columns and rows.
        header: Header = Header::Absent,
    }
}

impl Reading {
    /// Only the settings that choose the map's cells from the file, and none that give them a meaning.
    pub fn without_meanings(self) -> Self {
        Self { layers: Vec::new(), objects: Vec::new(), ..self }
    }
}

choice! {
    /// What stands between the values of a CSV file.
    #[derive(Copy)]
    pub enum Separator {
        /// As in `0,1,0`.
        Comma,
        /// As in `0;1;0`.
        Semicolon,
        /// As in text that is copied from a spreadsheet.
        Tab,
    }
}

choice! {
    /// The part of a CSV file that holds no cells.
    #[derive(Copy)]
    pub enum Header {
        /// Every value is a cell.
        Absent,
        /// The first row names the columns.
        Row,
        /// The first row names the columns, and the first column numbers the rows.
        RowAndColumn,
    }
}

params! {
    /// What a layer of an imported map is for.
    pub tuple LayerRole {
        /// Its name, after those of its groups and a slash.
        layer: String = String::new(),
        /// What it is for.
        role: LayerUse = LayerUse::Ignored,
    }
}

choice! {
    /// What a layer of an imported map is for.
    #[derive(Copy)]
    pub enum LayerUse {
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
        /// Its tiles and shapes are platforms, which a player jumps through from below.
        Platforms,
        /// Its tiles and shapes kill.
        Deadly,
        /// Its tiles and shapes are water, in which a player swims or drowns.
        Liquid,
    }
}

impl LayerUse {
    /// What all of such a layer's tiles and shapes are, if that is one kind of open ground.
    pub(super) fn lays(self) -> Option<Use> {
        match self {
            Self::Ladders => Some(Use::Ladder),
            Self::Platforms => Some(Use::Platform),
            Self::Deadly => Some(Use::Deadly),
            Self::Liquid => Some(Use::Liquid),
            Self::Ignored | Self::Ground | Self::Collision | Self::Objects => None,
        }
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

role_choice! {
    /// What an imported object becomes.
    pub enum Use {
        /// It is left out on purpose.
        Nothing,
        /// The cells that it covers are wall.
        Wall,
        /// The cells that it covers can be climbed.
        Ladder,
        /// As a ladder, which also makes a hatch in each floor of one cell that it is drawn over.
        LadderWithHatches,
        /// The cells along its top are a platform, which a player jumps through from below.
        Platform,
        /// The cells that it covers kill.
        Deadly,
        /// The cells that it covers are water, in which a player swims or drowns.
        Liquid,
    }
    offered: |role: Role| Some(Variant::from(role))
}

impl Use {
    /// Whether a shape in a collision layer can be this, and not a wall. A mere door there may be shut
    /// for good.
    pub(super) fn can_be_among_walls(self) -> bool {
        matches!(self.role(), Some(Role::Start | Role::Exit | Role::Key | Role::Lock))
            || self.feature().is_some()
    }

    pub(super) fn feature(self) -> Option<Feature> {
        match self {
            Self::Platform => Some(Feature::Platform),
            Self::Deadly => Some(Feature::Deadly),
            Self::Liquid => Some(Feature::Liquid),
            _ => None,
        }
    }

    pub(super) fn of_kind(kind: EntityKind) -> Self {
        Self::Entity(Role::of_kind(kind))
    }
}
