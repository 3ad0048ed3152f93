//! What the Library says of each kind of entry, and where a project keeps it.

use crate::{
    app::state::{Owner, Shelf},
    passes::AnyPass,
    project::Project,
};

impl Shelf {
    pub const ALL: [Self; 13] = [
        Self::Prefabs,
        Self::Templates,
        Self::Chunks,
        Self::SpawnPoints,
        Self::Elements,
        Self::Patterns,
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

    /// The field of the project, or of a pass, that holds the entries.
    pub(super) fn field(self) -> &'static str {
        match self {
            Self::Prefabs => "prefabs",
            Self::Templates => "templates",
            Self::Chunks => "chunks",
            Self::SpawnPoints => "spawn_points",
            Self::Elements => "elements",
            Self::Patterns => "patterns",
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
            Self::Templates => "template",
            Self::Chunks => "chunk",
            Self::SpawnPoints => "spawn point",
            Self::Elements => "element",
            Self::Patterns => "pattern",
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
                "Drawn rooms, which Layout and Vaults put into levels. A flow that asks for a tag \
                 gets the project's prefabs if any has it, or else built-in ones."
            }
            Self::Templates => {
                "The equal rooms that a Template grid pass builds a level from. They belong to that \
                 pass, and come with it."
            }
            Self::Chunks => {
                "Small pieces that a spawn point of the kind \"Tile or chunk\" puts into a room."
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
            Self::Tiles => "Kinds of cell besides wall and floor.",
            Self::Enemies => "The kinds of enemy that passes can place.",
            Self::Items => "Things to collect. The solver makes sure that each can be reached.",
            Self::Props => "Scenery and devices, which a player need not reach.",
            Self::Tables => "Weighted lists of enemies, items and props to draw from.",
            Self::Colours => "The colours of wall and floor.",
            Self::Art => "Your own tileset in place of the diagram, here and in every export.",
        }
    }

    /// Whether an owner may have any number of entries, and not just one.
    pub(super) fn is_list(self) -> bool {
        !matches!(self, Self::Colours | Self::Art)
    }

    /// All that may define entries of this kind, in the order that they are listed.
    pub(super) fn owners(self, project: &Project) -> Vec<Owner> {
        let has_templates =
            |&index: &usize| matches!(project.passes[index].pass, AnyPass::TemplateGrid(_));
        let passes = (0..project.passes.len()).filter(has_templates).map(Owner::Pass);
        match self {
            Self::Templates => passes.collect(),
            Self::Chunks | Self::SpawnPoints => passes.chain([Owner::Project]).collect(),
            Self::Prefabs
            | Self::Elements
            | Self::Patterns
            | Self::Items
            | Self::Props
            | Self::Tables => vec![Owner::Project, Owner::SharedFile, Owner::BuiltIn],
            Self::Tiles | Self::Enemies | Self::Colours | Self::Art => vec![Owner::Project],
        }
    }
}
