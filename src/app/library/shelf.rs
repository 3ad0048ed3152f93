//! What the Library says of each kind of entry, and where a project keeps it.

use crate::app::state::{Owner, Shelf};

impl Shelf {
    pub const ALL: [Self; 12] = [
        Self::Prefabs,
        Self::SpawnPoints,
        Self::Elements,
        Self::Patterns,
        Self::Biomes,
        Self::Tiles,
        Self::Enemies,
        Self::Items,
        Self::Props,
        Self::Tables,
        Self::Colours,
        Self::Art,
    ];

    /// Whether the Library edits this field of the project.
    pub fn holds_field(name: &str) -> bool {
        Self::ALL.iter().any(|shelf| shelf.field() == name)
    }

    /// The field of the project that holds the entries.
    pub(super) fn field(self) -> &'static str {
        match self {
            Self::Prefabs => "prefabs",
            Self::SpawnPoints => "spawn_points",
            Self::Elements => "elements",
            Self::Patterns => "patterns",
            Self::Biomes => "biomes",
            Self::Tiles => "tiles",
            Self::Enemies => "enemies",
            Self::Items => "items",
            Self::Props => "props",
            Self::Tables => "tables",
            Self::Colours => "palette",
            Self::Art => "art",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Prefabs => "prefab",
            Self::SpawnPoints => "spawn point",
            Self::Elements => "element",
            Self::Patterns => "pattern",
            Self::Biomes => "biome",
            Self::Tiles => "tile",
            Self::Enemies => "enemy",
            Self::Items => "item",
            Self::Props => "prop",
            Self::Tables => "table",
            Self::Colours => "palette",
            Self::Art => "tileset",
        }
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Self::Prefabs => {
                "All that is drawn: rooms for Layout and Vaults, templates for a Template grid, \
                 chunks to put into both, and furniture for Furnish. A pass that asks for a tag gets the project's prefabs if \
                 any has it, or else built-in ones."
            }
            Self::SpawnPoints => {
                "Glyphs to paint into rooms, each of which becomes a tile, a chunk or an entity by \
                 chance."
            }
            Self::Elements => {
                "Map Elements: content that an Element pass puts in the rooms that suit it."
            }
            Self::Patterns => {
                "Small flows that a Cycles pass puts in the place of a link, to make a loop."
            }
            Self::Biomes => {
                "Kinds of country for a Landscape pass. A room of a flow asks for one by a tag."
            }
            Self::Tiles => "Kinds of cell besides wall and floor.",
            Self::Enemies => "The kinds of enemy that passes can place.",
            Self::Items => "Things to collect. The solver makes sure that each can be reached.",
            Self::Props => "Scenery and devices, which a player need not reach.",
            Self::Tables => "Weighted lists of enemies, items and props to draw from.",
            Self::Colours => "The colours of wall and floor.",
            Self::Art => "Your own tileset in place of the diagram, here and in every export.",
        }
    }

    pub(super) fn has_sheet(self) -> bool {
        matches!(self, Self::Enemies | Self::Items | Self::Props)
    }

    /// Whether an owner may have any number of entries, and not just one.
    pub(super) fn is_list(self) -> bool {
        !matches!(self, Self::Colours | Self::Art)
    }

    /// The owners that may define entries on this shelf, in the order that they are listed.
    pub(super) fn owners(self) -> &'static [Owner] {
        match self {
            Self::Prefabs
            | Self::Elements
            | Self::Patterns
            | Self::Biomes
            | Self::Items
            | Self::Props
            | Self::Tables => &[Owner::Project, Owner::SharedFile, Owner::BuiltIn],
            Self::SpawnPoints | Self::Tiles | Self::Enemies | Self::Colours | Self::Art => {
                &[Owner::Project]
            }
        }
    }
}
