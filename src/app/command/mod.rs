//! Everything that a designer can ask for. Menus, buttons and shortcuts all come from here.

mod availability;
mod queue;
mod shortcuts;

use std::path::PathBuf;

use crate::{import::View, passes::AnyPass, render::Overlay};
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
            Self::New | Self::OpenProject(_) | Self::ImportFrom(_) | Self::Restore(_) | Self::Quit
        )
    }
}
