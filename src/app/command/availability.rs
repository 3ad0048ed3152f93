//! Which commands are enabled.

use super::Command;
use crate::app::state::{Document, Pick, Preview, Selection, Tab};
use crate::project::Home;

/// The facts that decide which commands are enabled. They are copied out of the state, so that a
/// panel can show any command without borrowing all that the command depends on.
#[derive(Clone, Copy)]
pub struct Availability {
    can_undo: bool,
    can_redo: bool,
    can_delete: bool,
    has_selected_cell: bool,
    has_witness: bool,
    can_make_flow: bool,
    has_art: bool,
    has_jumps: bool,
    has_part: bool,
    has_kept: bool,
    has_arrangement: bool,
    has_stars: bool,
    has_world_tab: bool,
    has_pass: bool,
    /// Whether the selected pass is written in the project, and whether it can move up and down.
    can_edit_pass: bool,
    can_move_pass: [bool; 2],
    /// Whether it is a group with passes of its own, and whether it is one whose passes the project has.
    is_own_group: bool,
    is_project_group: bool,
    seed: u64,
}

impl Availability {
    pub fn of(document: &Document, preview: &Preview, selection: &Selection, tab: Tab) -> Self {
        let (project, stack) = (&document.project, document.project.stack());
        let pass = selection.pass().filter(|&index| index < stack.len());
        let is_own_group = pass.is_some_and(|index| stack.own_group(index).is_some());
        let uses_own = |index: usize| {
            stack.get(index + 1).is_some_and(|it| it.parent == Some(index) && it.home != Home::File)
        };
        Self {
            can_undo: document.undo_label().is_some(),
            can_redo: document.redo_label().is_some(),
            can_delete: match selection.picked {
                Some(Pick::Flow(..) | Pick::World(_)) => true,
                Some(_) => selection.entity_cell(preview).is_some(),
                // In an editor the Delete key is aimed at what is being edited, so it must not
                // remove a pass by accident.
                None => {
                    selection.pass().is_some()
                        && !matches!(tab, Tab::Flow | Tab::Library | Tab::World)
                }
            },
            has_selected_cell: selection.cell().is_some(),
            has_witness: preview.outcome().is_some_and(|it| it.analysis.witness().is_some()),
            can_make_flow: !project.is_whole_world()
                && preview.outcome().is_some_and(|it| !it.analysis.rooms().regions.is_empty()),
            has_art: project.has_pictures(),
            has_jumps: project.moves.physics().is_some(),
            has_part: selection.part_or_room(preview).is_some(),
            has_kept: project.kept_on(project.floor()).is_some(),
            has_arrangement: project.arrangement().is_some(),
            has_world_tab: Tab::World.suits(project),
            has_stars: !project.starred.is_empty(),
            has_pass: pass.is_some(),
            can_edit_pass: pass.is_some_and(|index| stack[index].home != Home::File),
            can_move_pass: [false, true]
                .map(|down| pass.and_then(|it| stack.place_beside(it, down)).is_some()),
            is_own_group,
            is_project_group: is_own_group || pass.is_some_and(uses_own),
            seed: project.seed,
        }
    }

    pub fn allows(&self, command: &Command) -> bool {
        match command {
            Command::Undo => self.can_undo,
            Command::Redo => self.can_redo,
            Command::Delete => self.can_delete,
            Command::PlayFromHere => self.has_selected_cell,
            Command::ShowWitness => self.has_witness,
            Command::MakeFlow => self.can_make_flow,
            Command::ToggleArt => self.has_art,
            Command::ToggleJumps => self.has_jumps,
            Command::PreviousSeed => self.seed > 0,
            Command::CopyPass => self.has_pass,
            Command::DuplicatePass
            | Command::RemovePass
            | Command::RenamePass
            | Command::PinSeed
            | Command::GroupPass => self.can_edit_pass,
            Command::MovePassUp => self.can_move_pass[0],
            Command::MovePassDown => self.can_move_pass[1],
            Command::Ungroup | Command::ShareGroup => self.is_own_group,
            Command::ChooseGroupFile | Command::MoveGroupTo(_) => self.is_project_group,
            Command::KeepPart | Command::RerollPart | Command::SelectWing => self.has_part,
            Command::ReleasePart => self.has_part && self.has_kept,
            Command::ReleaseAll => self.has_kept,
            Command::LayOutAfresh => self.has_arrangement,
            Command::ExportStarred => self.has_stars,
            Command::ShowTab(Tab::World) => self.has_world_tab,
            Command::MoveRoom(..)
            | Command::RebuildRoom(..)
            | Command::Explore(_)
            | Command::Turn(..)
            | Command::Compare(_)
            | Command::FindBestSeeds
            | Command::ShowTab(_)
            | Command::New
            | Command::Open
            | Command::OpenProject(_)
            | Command::Save
            | Command::SaveAs
            | Command::SaveTo(_)
            | Command::Reload
            | Command::Restore(_)
            | Command::Gallery
            | Command::Export
            | Command::ChooseExportPath
            | Command::ExportTo(_)
            | Command::ExportAgain
            | Command::ExportReplacing
            | Command::FillPath(..)
            | Command::Import
            | Command::ImportFrom(_)
            | Command::ImportWorld(_)
            | Command::SeeMapsFrom(_)
            | Command::ChooseTileset
            | Command::UseTileset(_)
            | Command::UseBuiltInTileset
            | Command::Drop(_)
            | Command::OpenEntry(_)
            | Command::Play
            | Command::StopPlaying
            | Command::Quit
            | Command::Discarding(_)
            | Command::Reroll
            | Command::NextSeed
            | Command::OpenSeed(..)
            | Command::ToggleStar(_)
            | Command::AddPass(_)
            | Command::StartFlow
            | Command::SelectPass(_)
            | Command::Paste
            | Command::PasteText(_)
            | Command::UseTool(_)
            | Command::Paint(_)
            | Command::Deselect
            | Command::Fit
            | Command::HideWitness
            | Command::KeepFinalInView
            | Command::ToggleOverlay(_)
            | Command::ToggleSight
            | Command::ToggleChanges
            | Command::ToggleTheme
            | Command::ScaleUp
            | Command::ScaleDown
            | Command::ResetScale
            | Command::OpenPalette
            | Command::CancelGeneration
            | Command::ResumeGeneration
            | Command::FirstFrame
            | Command::PreviousPass
            | Command::PreviousFrame
            | Command::PlayOrPause
            | Command::NextFrame
            | Command::NextPass
            | Command::LastFrame
            | Command::Shortcuts
            | Command::About => true,
        }
    }
}
