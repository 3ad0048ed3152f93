//! Everything that a designer can ask for. Menus, buttons and shortcuts all come from here.

mod availability;
mod queue;
mod shortcuts;

use std::path::PathBuf;

use super::state::Knob;
use crate::{grid::Cell, import::View, params::Answer, passes::AnyPass, render::Overlay};
pub use availability::Availability;
pub use queue::{CommandQueue, Commands};
pub use shortcuts::{CLIPBOARD, SHORTCUTS};

use super::state::{EntryId, FileRequest, PaintEdit, Tab, Tool, UnsavedWork};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenProject(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    Reload,
    Restore(Box<UnsavedWork>),
    Gallery,
    Export,
    ChooseExportPath,
    ExportTo(PathBuf),
    ExportAgain,
    /// Repeats the last export, and lets it replace files that are not ours.
    ExportReplacing,
    FillPath(FileRequest, PathBuf),
    Import,
    ImportFrom(PathBuf),
    ImportWorld(PathBuf),
    SeeMapsFrom(View),
    ChooseTileset,
    UseTileset(PathBuf),
    UseBuiltInTileset,
    /// Opens, imports or draws with a file, by its kind.
    Drop(PathBuf),
    Play,
    PlayFromHere,
    StopPlaying,
    Quit,
    /// Applies the inner command without asking about unsaved work.
    Discarding(Box<Command>),
    Undo,
    Redo,
    Reroll,
    PreviousSeed,
    NextSeed,
    /// Shows the level of a seed at a depth.
    OpenSeed(u64, u32),
    ToggleStar(u64),
    AddPass(Box<AnyPass>),
    /// Replaces the stack, by switching it off, with a flow of the level in view.
    MakeFlow,
    StartFlow,
    SelectPass(usize),
    DuplicatePass,
    CopyPass,
    /// Requests the clipboard's text, which arrives later as `PasteText`.
    Paste,
    PasteText(String),
    RemovePass,
    /// Removes the selected entity, or else the selected pass.
    Delete,
    UseTool(Tool),
    Paint(PaintEdit),
    RenamePass,
    MovePassUp,
    MovePassDown,
    PinSeed,
    GroupPass,
    Ungroup,
    /// Makes the selected group one that the stack can use again.
    ShareGroup,
    ChooseGroupFile,
    MoveGroupTo(PathBuf),
    /// These three act on the selected part of the level, or else on the room of what is picked.
    KeepPart,
    RerollPart,
    ReleasePart,
    ReleaseAll,
    /// Adds to the selected rooms all that can be reached only through them.
    SelectWing,
    /// Moves the laid-out room on the first cell, so that this cell comes to the second.
    MoveRoom(Cell, Cell),
    /// Builds the laid-out room on a cell from another prefab.
    RebuildRoom(Cell, String),
    LayOutAfresh,
    /// Shows levels across the range of a number.
    Explore(Knob),
    Turn(Knob, Answer),
    /// Shows the level beside that of a seed, or else of the last save.
    Compare(Option<u64>),
    FindBestSeeds,
    ExportStarred,
    Deselect,
    Fit,
    ShowWitness,
    HideWitness,
    KeepFinalInView,
    ToggleOverlay(Overlay),
    ToggleArt,
    ToggleSight,
    ToggleJumps,
    ToggleChanges,
    ToggleTheme,
    ScaleUp,
    ScaleDown,
    ResetScale,
    ShowTab(Tab),
    /// Shows the Library, with this entry open.
    OpenEntry(EntryId),
    OpenPalette,
    CancelGeneration,
    ResumeGeneration,
    FirstFrame,
    PreviousPass,
    PreviousFrame,
    PlayOrPause,
    NextFrame,
    NextPass,
    LastFrame,
    Shortcuts,
    About,
}

impl Command {
    pub fn label(&self) -> &'static str {
        match self {
            Self::New => "New",
            Self::Open | Self::OpenProject(_) => "Open…",
            Self::Save | Self::SaveTo(_) => "Save",
            Self::Reload => "Reload",
            Self::Restore(_) => "Restore",
            Self::Gallery => "Samples and recent files…",
            Self::SelectPass(_) => "Select a pass",
            Self::CopyPass => "Copy pass",
            Self::Paste | Self::PasteText(_) => "Paste passes",
            Self::Delete => "Delete what is selected",
            Self::UseTool(tool) => tool.name(),
            Self::Paint(_) => "Paint",
            Self::ToggleChanges => "Changes by the selected pass",
            Self::ToggleTheme => "Light or dark theme",
            Self::ScaleUp => "Larger interface",
            Self::ScaleDown => "Smaller interface",
            Self::ResetScale => "Interface at 100%",
            Self::ShowTab(tab) => tab.name(),
            Self::OpenPalette => "Command palette…",
            Self::SaveAs => "Save as…",
            Self::Export | Self::ChooseExportPath | Self::ExportTo(_) => "Export…",
            Self::ExportAgain | Self::ExportReplacing => "Export again",
            Self::FillPath(..) => "Choose a file",
            Self::Import | Self::ImportFrom(_) => "Import a map…",
            Self::ImportWorld(_) => "Import the whole world",
            Self::SeeMapsFrom(View::Above) => "From above",
            Self::SeeMapsFrom(View::Side) => "From the side",
            Self::ChooseTileset | Self::UseTileset(_) => "Use a tileset…",
            Self::UseBuiltInTileset => "Use the built-in tileset",
            Self::Drop(_) => "Drop a file",
            Self::ToggleArt => "Art or diagram",
            Self::OpenEntry(_) => "Open in the Library",
            Self::Play => "Playtest",
            Self::PlayFromHere => "Play from here",
            Self::StopPlaying => "Back to the editor (Escape)",
            Self::Quit => "Quit",
            Self::Discarding(command) => command.label(),
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Reroll => "Reroll",
            Self::PreviousSeed => "Previous seed",
            Self::NextSeed => "Next seed",
            Self::OpenSeed(..) => "Open a seed",
            Self::ToggleStar(_) => "Star or unstar this seed",
            Self::CancelGeneration => "Cancel",
            Self::ResumeGeneration => "Resume",
            Self::AddPass(_) => "Add a pass",
            Self::StartFlow => "Start a flow",
            Self::MakeFlow => "Make a flow from this level",
            Self::DuplicatePass => "Duplicate pass",
            Self::RemovePass => "Remove pass",
            Self::RenamePass => "Rename pass",
            Self::MovePassUp => "Move pass up",
            Self::MovePassDown => "Move pass down",
            Self::PinSeed => "Pin or unpin the pass's seed",
            Self::GroupPass => "Put into a new group",
            Self::Ungroup => "Ungroup",
            Self::ShareGroup => "Share this group",
            Self::ChooseGroupFile | Self::MoveGroupTo(_) => "Move this group to a shared file…",
            Self::KeepPart => "Keep this part through rerolls and edits",
            Self::RerollPart => "Reroll this part, and keep the rest",
            Self::ReleasePart => "Release this part",
            Self::ReleaseAll => "Release all that is kept",
            Self::SelectWing => "Select all that lies behind",
            Self::MoveRoom(..) => "Move a room",
            Self::RebuildRoom(..) => "Give a room another prefab",
            Self::LayOutAfresh => "Lay the rooms out afresh",
            Self::Explore(_) => "What does this do?",
            Self::Turn(..) => "Take a value",
            Self::Compare(_) => "Compare…",
            Self::FindBestSeeds => "Find the best seeds",
            Self::ExportStarred => "Export the starred seeds…",
            Self::Deselect => "Deselect",
            Self::ShowWitness => "Show how a player gets stuck",
            Self::HideWitness => "Close the replay",
            Self::Fit => "Fit to window",
            Self::KeepFinalInView => "Keep the final level in view",
            Self::ToggleOverlay(_) => "Overlay",
            Self::ToggleSight => "Sight from the pointer",
            Self::ToggleJumps => "Jumps from the pointer",
            Self::FirstFrame => "First frame",
            Self::PreviousPass => "Previous pass",
            Self::PreviousFrame => "Previous frame",
            Self::PlayOrPause => "Play or pause",
            Self::NextFrame => "Next frame",
            Self::NextPass => "Next pass",
            Self::LastFrame => "Last frame",
            Self::Shortcuts => "Shortcuts",
            Self::About => "About Levelloom",
        }
    }

    /// Whether the command saves, exports or leaves the project.
    pub fn takes_whole_project(&self) -> bool {
        self.discards_project()
            || matches!(self, Self::Save | Self::SaveAs | Self::Export | Self::ExportAgain)
    }

    /// Whether the command replaces the open project or closes the window.
    pub fn discards_project(&self) -> bool {
        matches!(
            self,
            Self::New
                | Self::OpenProject(_)
                | Self::ImportFrom(_)
                | Self::ImportWorld(_)
                | Self::Restore(_)
                | Self::Quit
        )
    }
}
