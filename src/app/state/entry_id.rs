//! Names one entry of the Library.

/// A kind of project data. The Library lists one at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shelf {
    #[default]
    Prefabs,
    SpawnPoints,
    Elements,
    Patterns,
    Biomes,
    Tiles,
    Enemies,
    Items,
    Props,
    Tables,
    Colours,
    Art,
}

/// Where an entry is defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Owner {
    #[default]
    Project,
    /// Any of the files that the project includes.
    SharedFile,
    BuiltIn,
}

impl Owner {
    pub fn is_editable(self) -> bool {
        self == Self::Project
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntryId {
    pub shelf: Shelf,
    pub owner: Owner,
    /// The entry's index among its owner's entries on that shelf.
    pub index: usize,
}

impl EntryId {
    pub fn first(shelf: Shelf, owner: Owner) -> Self {
        Self { shelf, owner, index: 0 }
    }
}
