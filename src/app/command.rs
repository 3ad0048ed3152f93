//! Everything that a designer can ask for. Menus, buttons and shortcuts all come from here.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::{passes::AnyPass, render::Overlay};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenProject(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    Export,
    ChooseExportPath,
    ExportTo(PathBuf),
    ExportAgain,
    Import,
    ImportFrom(PathBuf),
    PickSprites,
    Quit,
    /// Does it even though unsaved work is lost.
    Discarding(Box<Command>),
    Undo,
    Redo,
    Reroll,
    PreviousSeed,
    NextSeed,
    AddPass(AnyPass),
    DuplicatePass,
    RemovePass,
    RenamePass,
    MovePassUp,
    MovePassDown,
    PinSeed,
    Deselect,
    Fit,
    KeepFinalInView,
    ToggleOverlay(Overlay),
    ToggleSight,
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

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(SHIFT);

/// egui ignores an extra Shift or Alt, so a shortcut comes before the same key without them.
pub const SHORTCUTS: [(Command, Modifiers, Key); 29] = [
    (Command::New, COMMAND, Key::N),
    (Command::Open, COMMAND, Key::O),
    (Command::SaveAs, COMMAND_SHIFT, Key::S),
    (Command::Save, COMMAND, Key::S),
    (Command::Import, COMMAND, Key::I),
    (Command::ExportAgain, COMMAND_SHIFT, Key::E),
    (Command::Export, COMMAND, Key::E),
    (Command::Quit, COMMAND, Key::Q),
    (Command::Redo, COMMAND_SHIFT, Key::Z),
    (Command::Undo, COMMAND, Key::Z),
    (Command::DuplicatePass, COMMAND, Key::D),
    (Command::RemovePass, PLAIN, Key::Delete),
    (Command::RenamePass, PLAIN, Key::F2),
    (Command::MovePassUp, ALT, Key::ArrowUp),
    (Command::MovePassDown, ALT, Key::ArrowDown),
    (Command::Deselect, PLAIN, Key::Escape),
    (Command::Reroll, PLAIN, Key::R),
    (Command::PreviousSeed, PLAIN, Key::PageUp),
    (Command::NextSeed, PLAIN, Key::PageDown),
    (Command::Fit, PLAIN, Key::F),
    (Command::KeepFinalInView, PLAIN, Key::P),
    (Command::ToggleSight, PLAIN, Key::V),
    (Command::FirstFrame, PLAIN, Key::Home),
    (Command::PreviousPass, SHIFT, Key::ArrowLeft),
    (Command::PreviousFrame, PLAIN, Key::ArrowLeft),
    (Command::PlayOrPause, PLAIN, Key::Space),
    (Command::NextPass, SHIFT, Key::ArrowRight),
    (Command::NextFrame, PLAIN, Key::ArrowRight),
    (Command::LastFrame, PLAIN, Key::End),
];

impl Command {
    pub fn label(&self) -> &'static str {
        match self {
            Self::New => "New",
            Self::Open | Self::OpenProject(_) => "Open…",
            Self::Save | Self::SaveTo(_) => "Save",
            Self::SaveAs => "Save as…",
            Self::Export | Self::ChooseExportPath | Self::ExportTo(_) => "Export…",
            Self::ExportAgain => "Export again",
            Self::Import | Self::ImportFrom(_) => "Import a map…",
            Self::PickSprites => "Pick sprites…",
            Self::Quit => "Quit",
            Self::Discarding(command) => command.label(),
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Reroll => "Reroll",
            Self::PreviousSeed => "Previous seed",
            Self::NextSeed => "Next seed",
            Self::AddPass(_) => "Add a pass",
            Self::DuplicatePass => "Duplicate pass",
            Self::RemovePass => "Remove pass",
            Self::RenamePass => "Rename pass",
            Self::MovePassUp => "Move pass up",
            Self::MovePassDown => "Move pass down",
            Self::PinSeed => "Pin or unpin the pass's seed",
            Self::Deselect => "Deselect",
            Self::Fit => "Fit to window",
            Self::KeepFinalInView => "Keep the final level in view",
            Self::ToggleOverlay(_) => "Overlay",
            Self::ToggleSight => "Sight from the pointer",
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

    /// Its shortcut as this platform writes it.
    pub fn shortcut(&self, ctx: &egui::Context) -> Option<String> {
        let (_, modifiers, key) = SHORTCUTS.iter().find(|(command, ..)| command == self)?;
        let is_mac = ctx.os().is_mac();
        Some(KeyboardShortcut::new(*modifiers, *key).format(&egui::ModifierNames::NAMES, is_mac))
    }

    pub fn tooltip(&self, ctx: &egui::Context) -> String {
        let shortcut = self.shortcut(ctx).map(|keys| format!(" ({keys})"));
        format!("{}{}", self.label(), shortcut.unwrap_or_default())
    }

    /// The commands whose shortcuts were pressed, less those that belong to a focused widget.
    pub fn pressed(ctx: &egui::Context) -> Vec<Self> {
        let is_busy =
            ctx.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ctx);
        let is_typing = ctx.text_edit_focused();
        let applies = |(command, modifiers, _): &(Self, Modifiers, Key)| match command {
            Self::Undo | Self::Redo => !is_typing,
            _ => modifiers.command || !is_busy,
        };
        let was_pressed = |(_, modifiers, key): &(Self, Modifiers, Key)| {
            ctx.input_mut(|input| input.consume_key(*modifiers, *key))
        };
        SHORTCUTS
            .into_iter()
            .filter(applies)
            .filter(was_pressed)
            .map(|(command, ..)| command)
            .collect()
    }
}

#[test]
fn no_shortcut_hides_a_later_one() {
    for (index, (command, modifiers, key)) in SHORTCUTS.iter().enumerate() {
        let hides = |(_, earlier, same): &(_, Modifiers, Key)| {
            same == key && modifiers.matches_logically(*earlier)
        };
        assert!(!SHORTCUTS[..index].iter().any(hides), "{command:?}");
    }
}
