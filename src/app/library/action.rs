//! What the designer asks of the Library's list.

use crate::{app::state::EntryId, passes::PrefabKind};

/// A change to the list. It waits for the end of the frame, so that what was typed into the open
/// entry is stored first.
#[derive(Clone, Copy)]
pub enum ListAction {
    Open(EntryId),
    /// Adds an entry to the open shelf. A new prefab is of this kind.
    Add(PrefabKind),
    /// Shows all the entries of the shelf as one sheet, or else the open one again.
    ToggleSheet,
    Duplicate,
    CopyIntoProject,
    Remove,
    BrowseForTileset,
    UseBuiltInTileset,
}
